#include "sim/tick/tick.hpp"

#include "sim/script/frames.hpp"
#include "sim/systems/activities/activities.hpp"
#include "sim/systems/combat/death.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/combat/npc_combat.hpp"
#include "sim/systems/combat/player_combat.hpp"
#include "sim/systems/encounter/encounter.hpp"
#include "sim/systems/encounter/primitives.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/loot/ground.hpp"
#include "sim/systems/prayer/prayer.hpp"
#include "sim/tick/core_primitives.hpp"
#include "sim/tick/npc_turns.hpp"
#include "sim/tick/player_input.hpp"
#include "sim/tick/player_movement.hpp"
#include "sim/tick/stories.hpp"

namespace rc {
namespace {

[[gnu::noinline]] i32 call_other_primitive(Context& context, i32 primitive, const i32* arguments) {
    const auto place = static_cast<int>(static_cast<u32>(primitive) % kFamilySize);
    switch (static_cast<Family>(static_cast<u32>(primitive) / kFamilySize)) {
        case Family::activities: return call_activity_primitive(context, place, arguments);
        case Family::stories: return call_story_primitive(context, static_cast<StoryPrimitive>(place), arguments);
        case Family::encounters:
            return call_encounter_primitive(context, static_cast<EncounterPrimitive>(place), arguments);
        default: return 0;
    }
}

i32 call_primitive(Context& context, i32 primitive, const i32* arguments) {
    if (primitive >= kFamilySize) return call_other_primitive(context, primitive, arguments);
    return core_call_of(static_cast<CorePrimitive>(primitive))(context, static_cast<CorePrimitive>(primitive),
                                                               arguments);
}

[[gnu::noinline]] void pass_on(Game& game, u64 wanted) {
    game.world.bus().deliver([&](const Event& event) {
        if ((wanted & event_bit(event.type)) == 0) return;
        hear_for_stories(game.world, event);
        if (encounter_state(game.world).is_on) react_in_encounter(game, event);
    });
}

void deliver_events(Game& game) {
    const u64 wanted = event_bit(EventType::died) | events_for_encounter(game.content);
    if (!game.world.bus().pass_over(wanted)) pass_on(game, wanted);
}

void run_all_timers(Game& game) {
    World& world = game.world;
    if (world.is_due(Chore::scripts)) resume_due_scripts(game);
    if (world.has(Subsystem::combat)) run_combat_timers(game);
    if (world.is_due(Chore::regeneration)) regenerate_players(world);
    if (!world.all<GroundItem>().empty()) age_ground_items(world);
    if (!world.all<LocChange>().empty()) undo_due_loc_changes(world);
    deliver_events(game);
    run_story_timers(game);
}

}  // namespace

Game game_of(World& world, TickScratch& scratch) {
    return {world,          world.content(),  call_primitive,       {world.random()},
            scratch.routes, scratch.journeys, scratch.players_near, scratch.log};
}

// docs/simulation.md describes the phases.
[[gnu::noinline]] void tick(World& world, TickScratch& scratch) noexcept {
    Game game = game_of(world, scratch);
    const bool fights = world.has(Subsystem::combat);
    const bool in_encounter = encounter_state(world).is_on;
    world.bus().clear();
    if (take_player_input(game)) find_player_routes(game);
    if (!world.all<WaitingAction>().empty()) world.admit_waiting_actions();
    if (world.is_due(Chore::activities)) steer_activities(game);
    if (fights && world.is_due(Chore::tracking)) track_players(world);
    take_npc_turns(game);
    if (fights) take_npc_attacks(game);
    if (in_encounter) {
        deliver_events(game);
        advance_encounter(game);
    }
    move_players(game);
    if (fights) take_player_attacks(game);
    if (world.is_due(Chore::activities)) work_at_activities(game);
    if (fights) land_hits(game);
    if (world.has(Subsystem::prayer)) drain_prayers(world);
    if (world.rules().subsystems.bits != 0) run_all_timers(game);
    if (in_encounter) settle_encounter(game);
    world.end_tick();
}

}  // namespace rc
