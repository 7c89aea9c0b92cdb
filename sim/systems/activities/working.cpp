// Follows a pursuit from the player's arrival to its last result.

#include "sim/systems/activities/pursuit.hpp"
#include "sim/systems/skills/skills.hpp"
#include "sim/systems/travel/transports.hpp"

namespace rc {
namespace {

/// How often a gatherer who waits for a resource looks around.
constexpr int kWaitingTicks = 2;

/// Shows the player at work, and gives the ticks that the deed takes.
int start_round(Game& game, PlayerId id, const Pursuit& pursuit) {
    World& world = game.world;
    const Activities& tables = activities_of(world);
    const auto row = static_cast<size_t>(pursuit.deed.row);
    if (pursuit.deed.type == DeedType::resource) return start_gathering(game, id, tables.resources[row]);
    if (pursuit.deed.type == DeedType::interaction) {
        animate(world, id, tables.interactions[row].animation);
        return tables.interactions[row].ticks;
    }
    const Recipe& recipe = tables.recipes[row];
    const Facility* facility = facility_among(world, recipe, kind_of(world, id, pursuit.thing));
    animate(world, id, facility != nullptr && !recipe.animation ? facility->animation : recipe.animation);
    return std::max<int>(recipe.ticks, 1);
}

void announce_interaction(World& world, PlayerId id, const Pursuit& pursuit) {
    Event event = event_about(world, EventType::interacted, Actor::of(id));
    event.other = pursuit.thing.loc ? Actor{tile_value(pursuit.thing.loc.at)} : Actor::of(pursuit.thing.npc);
    event.id = pursuit.option.value;
    world.bus().emit(event);
}

/// The script may give the player something else to do, so the intent ends first.
void run_interaction(Game& game, PlayerId id, Pursuit pursuit) {
    give_up(game.world, id, Refusal::none);
    announce_interaction(game.world, id, pursuit);
    Context context = context_for(game, id, pursuit.thing, pursuit.with);
    run(context, activities_of(game.world).interactions[static_cast<size_t>(pursuit.deed.row)].effects);
}

void finish_transport(Game& game, PlayerId id) {
    World& world = game.world;
    const Pursuit pursuit = std::exchange(world.edit<Pursuit>(id), {});
    Player& player = world.player(id);
    const Passage passage = passage_numbered(world, pursuit.deed.row);
    const bool is_journey = player.intent.type == ActionType::travel;
    if (!passage || !is_alive(world, Actor::of(id)) || player.at.point() != pursuit.goal.area.at) {
        if (is_activity(player.intent.type)) stop_player(player);
        return;
    }
    is_journey ? end_journey(player) : stop_player(player);
    Itinerary& itinerary = world.edit<Itinerary>(id);
    if (end_transport(game, id, passage, pursuit.thing) && is_journey && !itinerary.legs.empty())
        itinerary.legs.pop_front();
}

void finish_round(Game& game, PlayerId id) {
    World& world = game.world;
    Pursuit& pursuit = world.edit<Pursuit>(id);
    const Action intent = world.player(id).intent;
    Refusal reason = check_presence(world, id, pursuit.thing);
    if (reason == Refusal::none) reason = check_deed(game, id, pursuit.deed, pursuit.thing, pursuit.with);
    if (reason != Refusal::none) return give_up(world, id, reason);
    if (pursuit.deed.type == DeedType::interaction) return run_interaction(game, id, pursuit);
    if (pursuit.deed.type < DeedType::resource) return give_up(world, id, Refusal::nothing_happens);

    const WorkOutcome outcome = pursuit.deed.type == DeedType::resource
                                    ? roll_gathering(game, id, ResourceId(pursuit.deed.row), pursuit.thing)
                                    : make_recipe(game, id, RecipeId(pursuit.deed.row), pursuit.thing);
    if (world.player(id).intent != intent) return;
    const bool has_result = outcome == WorkOutcome::result || outcome == WorkOutcome::last_result;
    if (has_result && pursuit.left != Action::kAll) --pursuit.left;
    const bool is_last = outcome == WorkOutcome::last_result || outcome == WorkOutcome::stopped;
    if (pursuit.left <= 0 || (is_last && intent.type != ActionType::gather)) return give_up(world, id, Refusal::none);
    reason = check_deed(game, id, pursuit.deed, pursuit.thing, pursuit.with);
    // Running out of inputs or of room is the natural end of "all".
    if (reason != Refusal::none) return give_up(world, id, pursuit.left == Action::kAll ? Refusal::none : reason);
    if (is_last) {
        pursuit = {.left = pursuit.left};
    } else {
        pursuit.due = world.after(start_round(game, id, pursuit));
    }
}

void steer_gatherer(Game& game, PlayerId id) {
    World& world = game.world;
    Pursuit& pursuit = world.edit<Pursuit>(id);
    const bool has_thing = pursuit.deed.type != DeedType::none;
    if (has_thing ? check_presence(world, id, pursuit.thing) == Refusal::none : world.now() < pursuit.due) return;
    end_journey(world.player(id));
    const Refusal reason = find_gathering(game, id, world.player(id).intent, pursuit);
    if (reason != Refusal::none) return give_up(world, id, reason);
    if (pursuit.deed.type == DeedType::none) pursuit.due = world.after(kWaitingTicks);
}

/// For a player whose pursuit is due.
void work_at(Game& game, PlayerId id) {
    const Pursuit& pursuit = game.world.part<Pursuit>(id);
    if (pursuit.is_committed) {
        finish_transport(game, id);
    } else if (pursuit.present == game.world.now() && is_activity(game.world.player(id).intent.type)) {
        finish_round(game, id);
    }
}

}  // namespace

void give_up(World& world, PlayerId id, Refusal reason) {
    if (reason != Refusal::none) refuse(world, id, world.player(id).intent.type, reason);
    stop_player(world.player(id));
    world.edit<Pursuit>(id) = {};
    world.edit<Itinerary>(id) = {};
}

void steer_activities(Game& game) {
    for (PlayerId id(0); id.value < std::ssize(game.world.players()); ++id.value) {
        const ActionType type = game.world.player(id).intent.type;
        if (type == ActionType::gather) steer_gatherer(game, id);
        if (type == ActionType::travel && !game.world.part<Pursuit>(id).is_committed) steer_journey(game, id);
    }
}

Refusal locate_activity(const World& world, PlayerId id, Goal& goal, int& range) {
    if (world.all<Pursuit>().empty()) return Refusal::subsystem_off;
    const Pursuit& pursuit = world.part<Pursuit>(id);
    goal = pursuit.goal;
    if (pursuit.is_committed || world.player(id).intent.type == ActionType::travel) return Refusal::none;
    if (!pursuit.thing.loc) goal = goal_of(world, id, pursuit.thing);
    // What works from afar also works from beside, where a wall or a tree may block the line of sight.
    range = pursuit.range > 1 && !has_reached(world.map(), world.player(id).at, 1, goal) ? pursuit.range : 0;
    if (tile_of(world, id, pursuit.thing).level != world.player(id).at.level) return Refusal::other_level;
    return check_presence(world, id, pursuit.thing);
}

void begin_deed(Game& game, PlayerId id) {
    World& world = game.world;
    Pursuit& pursuit = world.edit<Pursuit>(id);
    if (pursuit.deed.type == DeedType::door) {
        announce_interaction(world, id, pursuit);
        swing_door(world, id, pursuit.thing.loc);
        return give_up(world, id, Refusal::none);
    }
    int ticks = 0;
    if (pursuit.deed.type == DeedType::transport) {
        const Passage passage = passage_numbered(world, pursuit.deed.row);
        begin_transport(game, id, passage, pursuit.thing);
        pursuit.is_committed = true;
        pursuit.goal = Goal::tile(world.player(id).at.point());
        ticks = std::max(passage.ticks(), 1);
    } else {
        ticks = start_round(game, id, pursuit);
    }
    // The tick of the arrival is the first of them.
    pursuit.due = world.after(ticks - 1);
    if (ticks == 0) run_interaction(game, id, pursuit);
}

void arrive_at_activity(Game& game, PlayerId id) {
    World& world = game.world;
    Pursuit& pursuit = world.edit<Pursuit>(id);
    const ActionType type = world.player(id).intent.type;
    if (pursuit.is_committed) return;
    if (type == ActionType::travel) return finish_walk(game, id);
    if (pursuit.deed.type == DeedType::none || std::exchange(pursuit.present, world.now()) >= 0) return;
    // Much can have changed on the way.
    DeedChoice choice{check_deed(game, id, pursuit.deed, pursuit.thing, pursuit.with), pursuit.deed};
    if (!choice && (type == ActionType::interact || type == ActionType::use) &&
        pursuit.deed.type != DeedType::transport)
        choice = choose_deed(game, id, pursuit.thing, pursuit.option, pursuit.with);
    if (!choice) return give_up(world, id, choice.refusal);
    pursuit.deed = choice.deed;
    begin_deed(game, id);
}

void work_at_activities(Game& game) {
    World& world = game.world;
    world.agenda().put_off(Chore::activities);
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        const Pursuit& pursuit = world.part<Pursuit>(id);
        if (pursuit.due >= 0 && world.now() >= pursuit.due) work_at(game, id);
        if (pursuit.is_committed || is_activity(world.player(id).intent.type)) world.agenda().wake(Chore::activities);
    }
}

}  // namespace rc
