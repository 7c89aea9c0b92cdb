#include "sim/agents/perception.hpp"

#include "sim/world/actors.hpp"
#include "sim/world/holdings.hpp"

namespace rc {
namespace {

constexpr SeenAttack kNeverSeen;

/// The tick that has just run. For the events of an encounter's start, it is -1.
i32 tick_of_events(const World& world) {
    return world.now() - 1;
}

/// It takes a bow to be on its rapid option.
u8 interval_of_player(const World& world, PlayerId id, SpellId cast, Style style) {
    const Content& content = world.content();
    if (const Spell* spell = content.find(cast)) return spell->speed;
    const ItemStats* weapon = content.find(world.part<Equipment>(id)[Slot::weapon].item);
    return static_cast<u8>(
        std::max((weapon != nullptr ? weapon->speed : ItemStats().speed) - (style == Style::ranged ? 1 : 0), 1));
}

}  // namespace

Style style_of_weapon(const Content& content, const ItemStats* weapon) {
    const WeaponType* type = weapon != nullptr ? content.find(weapon->type) : nullptr;
    if (type == nullptr) return Style::crush;
    return type->autocasts ? Style::magic : type->option(0).style;
}

int tell_reach_of(const NpcStats& stats) {
    int reach = 0;
    for (const NpcAttack& attack : stats.attacks)
        reach = std::max(reach, attack.weight > 0 && attack.reach() > 1 ? attack.reach() : 0);
    return reach;
}

void Perception::reset(const World& world, size_t cue_count) {
    attacks.assign(static_cast<size_t>(world.capacities().npcs), {});
    own_attack = {};
    of_players.assign(static_cast<size_t>(world.capacities().players), {});
    cues.assign(cue_count, Fighter::kLongAgo);
    cue_amounts.assign(cue_count, 0);
    cue_sources.assign(cue_count, {});
    scripted_at = Fighter::kLongAgo;
}

void Perception::fit(const World& world, size_t cue_count) {
    const auto is_past = [&](i32 tick) { return tick >= Fighter::kLongAgo && tick <= world.now(); };
    const auto was_seen = [&](const SeenAttack& seen) { return is_past(seen.tick) && is_past(seen.scripted_at); };
    if (!is_past(scripted_at) || !std::ranges::all_of(cues, is_past) || !was_seen(own_attack) ||
        !std::ranges::all_of(attacks, was_seen) || !std::ranges::all_of(of_players, was_seen))
        fail("it remembers a tick that is out of range");
    attacks.resize(static_cast<size_t>(world.capacities().npcs));
    of_players.resize(static_cast<size_t>(world.capacities().players));
    cues.resize(cue_count, Fighter::kLongAgo);
    cue_amounts.resize(cue_count);
    cue_sources.resize(cue_count);
}

void Perception::see(const World& world, PlayerId player, const Event& event, std::span<const TagId> watched_cues) {
    if (event.type == EventType::attacked) return see_attack(world, player, event);
    if (event.type == EventType::hit) return see_hit(world, player, event);
    if (event.type == EventType::despawned && event.npc) memory_of(event.npc) = {.generation = event.npc.generation};
    for (size_t i = 0; i < watched_cues.size() && event.type == EventType::cue; ++i) {
        if (watched_cues[i].value != event.id) continue;
        cues[i] = tick_of_events(world);
        cue_amounts[i] = event.amount;
        cue_sources[i] = event.subject();
    }
}

const SeenAttack& Perception::last_attack(NpcHandle npc) const {
    const bool is_known = npc && npc.slot < attacks.size() && attacks[npc.slot].generation == npc.generation;
    return is_known ? attacks[npc.slot] : kNeverSeen;
}

const SeenAttack& Perception::last_attack(PlayerId other) const {
    return other && std::cmp_less(other.value, of_players.size()) ? of_players[static_cast<size_t>(other.value)]
                                                                  : kNeverSeen;
}

int Perception::ready_in(const World& world, NpcHandle npc) const {
    const SeenAttack& last = last_attack(npc);
    return std::max(last.tick + last.interval - world.now(), 0);
}

SeenAttack& Perception::memory_of(NpcHandle npc) {
    SeenAttack& seen = attacks[npc.slot];
    if (seen.generation != npc.generation) seen = {.generation = npc.generation};
    return seen;
}

void Perception::see_attack(const World& world, PlayerId player, const Event& event) {
    SeenAttack& seen = event.npc                ? memory_of(event.npc)
                       : event.player == player ? own_attack
                                                : of_players[static_cast<size_t>(event.player.value)];
    const i32 due = seen.tick + std::exchange(seen.interval, 0);
    seen.tick = tick_of_events(world);
    seen.style = static_cast<Style>(event.detail);
    seen.against = protection_against(seen.style);
    seen.npc = {};
    if (&seen != &own_attack && !event.npc)
        seen.interval = interval_of_player(world, event.player, SpellId(event.id), seen.style);
    const NpcState* npc = world.find(event.npc);
    if (npc == nullptr) return;
    const NpcStats& stats = stats_of(world, *npc);
    const NpcAttack* made = Content::row(stats.attacks, Id<NpcAttack>(event.id));
    if (made == nullptr) return;
    seen.npc = npc->id;
    seen.attack = static_cast<i16>(event.id);
    // One that only scripts make, in the middle of the usual interval, does not start another.
    const bool is_extra = made->weight == 0 && due > seen.tick;
    seen.interval = static_cast<u8>(is_extra ? due - seen.tick : (made->speed != 0 ? made->speed : stats.speed));
    if (made->weight == 0 && event.other == Actor::of(player) && seen.against != Protection::none &&
        tell_reach_of(stats) == 0)
        see_scripted(world, event.npc, seen.against);
}

/// A hit with a style, of which its source has no attack, is a script's.
void Perception::see_hit(const World& world, PlayerId player, const Event& event) {
    const Protection against = protection_against(static_cast<Style>(event.id));
    if (event.player != player || against == Protection::none) return;
    if (event.other.is_player() && event.other != Actor::of(player)) return;
    const NpcState* npc = npc_of(world, event.other);
    if (npc == nullptr && event.other.is_npc()) return;
    const auto is_such = [&](const NpcAttack& attack) { return protection_against(attack.style) == against; };
    if (npc == nullptr || std::ranges::none_of(stats_of(world, *npc).attacks, is_such))
        see_scripted(world, event.other.npc(), against);
}

void Perception::see_scripted(const World& world, NpcHandle npc, Protection against) {
    scripted_at = tick_of_events(world);
    if (world.find(npc) == nullptr) return;
    memory_of(npc).scripted_at = scripted_at;
    memory_of(npc).scripted = against;
}

}  // namespace rc
