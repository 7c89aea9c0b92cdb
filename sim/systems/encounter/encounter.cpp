#include "sim/systems/encounter/encounter.hpp"

#include "sim/systems/combat/hits.hpp"
#include "sim/systems/encounter/hazards.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/world/script_state.hpp"

namespace rc {
namespace {

constexpr Actor kFirstPlayer = Actor::of(PlayerId(0));

EncounterState& state_of(World& world) {
    return world.all<EncounterState>().front();
}

/// The dead come along.
void gather_players(World& world, const Arena& arena) {
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        if (!arena.contains(world.player(id).at.point())) teleport(world, Actor::of(id), arena.start);
    }
}

void begin_wave(Game& game, const Encounter& encounter, int number) {
    EncounterState& state = state_of(game.world);
    state.next_wave = EncounterState::kNever;
    if (number < 1 || number > std::ssize(encounter.waves)) return;
    state.wave = static_cast<u16>(number);
    announce(game.world, EventType::wave, kFirstPlayer, number);
    if (!encounter.more_arenas.empty()) gather_players(game.world, encounter.arena_of_wave(number));
    run(game, encounter.before_wave, kFirstPlayer);
    const Wave& wave = encounter.waves[static_cast<size_t>(number - 1)];
    for (size_t i = 0; i < wave.npcs.size(); ++i) {
        Context context{.game = game, .self = kFirstPlayer, .arguments = {wave.npcs[i].value, static_cast<i32>(i)}};
        run(context, encounter.spawn_in_wave);
    }
    run(game, wave.effects, kFirstPlayer);
}

/// `phase` is the one in which the event or the tick came up. A trigger that leaves it silences the rest of its own.
bool is_armed(const EncounterState& state, const Trigger& trigger, int phase) {
    return state.is_on && (state.spent & trigger.once) == 0 &&
           (trigger.phase < 0 || (trigger.phase == phase && phase == state.phase));
}

void fire(Context& context, const Trigger& trigger) {
    if (!holds(context, trigger.when)) return;
    state_of(context.game.world).spent |= trigger.once;
    run(context, trigger.effects);
}

/// The first tick from `from` on in which a trigger of the clock is due.
i32 next_firing(const EncounterState& state, const Trigger& trigger, i32 from) {
    const i64 first = i64{trigger.first} + (trigger.phase >= 0 ? state.phase_began : 0);
    if (from > first && trigger.every == 0) return EncounterState::kNever;
    const i64 periods = from > first ? (from - first + trigger.every - 1) / trigger.every : 0;
    return static_cast<i32>(std::min<i64>(first + periods * trigger.every, EncounterState::kNever));
}

void run_clock(Game& game, const Encounter& encounter) {
    EncounterState& state = state_of(game.world);
    const i32 now = game.world.now();
    if (now >= state.next_wave) begin_wave(game, encounter, state.wave + 1);
    const int phase = state.phase;
    for (const Trigger& trigger : encounter.triggers) {
        if (trigger.on >= 0 || !is_armed(state, trigger, phase) || next_firing(state, trigger, now) != now) continue;
        Context context{game, kFirstPlayer};
        fire(context, trigger);
    }
    state.next_due = state.next_wave;
    for (const Trigger& trigger : encounter.triggers) {
        if (trigger.on < 0 && is_armed(state, trigger, state.phase))
            state.next_due = std::min(state.next_due, next_firing(state, trigger, now + 1));
    }
}

bool is_about(const World& world, const Trigger& trigger, const Event& event) {
    if (!trigger.about_player && trigger.about.empty()) return true;
    if (!event.npc) return trigger.about_player && event.player;
    const bool names_kind = event.type >= EventType::died && event.type <= EventType::transformed;
    const NpcState* npc = world.find(event.npc);
    const NpcId kind = names_kind ? NpcId(event.id) : (npc != nullptr ? npc->id : NpcId());
    return std::find(trigger.about.begin(), trigger.about.end(), kind) != trigger.about.end();
}

void fire_triggers(Game& game, const Encounter& encounter, const Event& event) {
    const EncounterState& state = state_of(game.world);
    const int phase = state.phase;
    for (const Trigger& trigger : encounter.triggers) {
        if (trigger.on != static_cast<int>(event.type) || !is_armed(state, trigger, phase) ||
            !is_about(game.world, trigger, event))
            continue;
        Context context{.game = game,
                        .self = event.subject(),
                        .target = event.other,
                        .arguments = {event.id, tile_value(event.at)}};
        context[Register::amount] = context[Register::damage] = event.amount;
        context[Register::style] = event.type == EventType::hit ? event.id : event.detail;
        fire(context, trigger);
    }
}

void check_win(Game& game, const Encounter& encounter) {
    World& world = game.world;
    EncounterState& state = state_of(world);
    if (!state.is_on || state.next_wave != EncounterState::kNever) return;
    if (encounter.win ? !holds(game, encounter.win, kFirstPlayer) : count_foes(world, true) > 0) return;
    if (!encounter.waves.empty()) announce(world, EventType::wave_won, kFirstPlayer, state.wave);
    if (state.wave >= encounter.waves.size()) return end_encounter(world, Ending::won);
    if (encounter.wave_pause == 0) return begin_wave(game, encounter, state.wave + 1);
    state.next_wave = world.after(encounter.wave_pause);
    state.next_due = std::min(state.next_due, state.next_wave);
}

void check_loss(World& world) {
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        if (is_alive(world, Actor::of(id))) return;
    }
    end_encounter(world, Ending::lost);
}

}  // namespace

void outfit(World& world, PlayerId id, const Loadout& loadout) {
    Player& player = world.player(id);
    for (size_t skill = 0; skill < kSkillCount; ++skill) {
        if (player.base_levels[skill] == 0)
            player.set_level(static_cast<Skill>(skill), loadout.level(static_cast<Skill>(skill)));
    }
    player.running = true;
    for (const ItemStack& stack : loadout.inventory) add_item(world, id, stack);
    if (!world.has(Subsystem::equipment)) return;
    for (const ItemStack& stack : loadout.worn)
        world.edit<Equipment>(id)[world.content().find(stack.item)->slot] = stack;
    refresh_equipment(world, id);
    PlayerFighter& fighter = world.edit<PlayerFighter>(id);
    fighter.option = loadout.style;
    fighter.autocast = loadout.autocast;
    fighter.retaliates = loadout.retaliate;
}

void open_encounter(World& world, int wave) {
    state_of(world) = {.is_on = true, .wave = static_cast<u16>(encounter_of(world)->waves.empty() ? 0 : wave)};
}

void begin_encounter(Game& game, int wave) {
    const Encounter& encounter = *encounter_of(game.world);
    run(game, encounter.start, kFirstPlayer);
    if (state_of(game.world).phase == 0) begin_phase(game, 0);
    begin_wave(game, encounter, wave);
    game.world.bus().deliver([&](const Event& event) { react_in_encounter(game, event); });
    settle_encounter(game);
}

void advance_encounter(Game& game) {
    World& world = game.world;
    const EncounterState& state = state_of(world);
    if (world.now() >= state.next_due) run_clock(game, *encounter_in(game.content));
    if (!world.all<Hazard>().empty()) advance_hazards(game);
}

void react_in_encounter(Game& game, const Event& event) {
    const Encounter& encounter = *encounter_in(game.content);
    if ((encounter.awaited[0] & event_bit(event.type)) != 0) fire_triggers(game, encounter, event);
    if (event.type == EventType::despawned) check_win(game, encounter);
    if (event.type == EventType::died && event.player) check_loss(game.world);
}

void settle_encounter(Game& game) {
    World& world = game.world;
    if (!world.all<Hazard>().empty()) sweep_hazards(world);
    // The event that ends it may be among those for which there was no room.
    if (world.dropped_events() == 0) return;
    check_loss(world);
    check_win(game, *encounter_in(game.content));
}

void begin_phase(Game& game, size_t phase) {
    const Encounter& encounter = *encounter_in(game.content);
    EncounterState& state = state_of(game.world);
    if (phase >= encounter.phases.size() || !state.is_on) return;
    state.phase = static_cast<u8>(phase);
    state.phase_began = state.next_due = game.world.now();
    state.spent &= ~encounter.phases[phase].once;
    announce(game.world, EventType::phase, kFirstPlayer, static_cast<i32>(phase));
    run(game, encounter.phases[phase].enter, kFirstPlayer);
}

void end_encounter(World& world, Ending ending) {
    EncounterState& state = state_of(world);
    if (!state.is_on) return;
    state.is_on = false;
    state.ending = ending;
    announce(world, ending == Ending::won ? EventType::won : EventType::lost, kFirstPlayer);
    for (Hazard& hazard : world.all<Hazard>()) end_hazard(world, hazard);
    for (PendingHit& hit : world.all<PendingHit>()) hit.target = {};
    for (ScriptFrame& frame : world.all<ScriptFrame>()) frame.effects = {};
    for (size_t slot = 0; slot < world.npcs().size(); ++slot) {
        set_target(world, Actor::of(world.handle_of(slot)), {});
        world.npcs()[slot].hunt_range = 0;
    }
}

int count_foes(const World& world, bool with_the_dying) {
    const TagId bystander = encounter_in(world.content())->bystander;
    return static_cast<int>(std::count_if(world.npcs().begin(), world.npcs().end(), [&](const NpcState& npc) {
        return npc.is_present() && (with_the_dying || npc.mode < NpcMode::dying) &&
               !stats_of(world, npc).has(bystander);
    }));
}

}  // namespace rc
