// Turns an action into a pursuit.

#include "formats/assets/name_table.hpp"
#include "sim/systems/activities/pursuit.hpp"
#include "sim/systems/skills/skills.hpp"
#include "sim/systems/travel/transports.hpp"

namespace rc {
namespace {

/// Kinds that differ only in their ids, as trees and bankers do, are the same to a player.
bool is_namesake(const World& world, LocId one, LocId other) {
    const LocKind* first = activities_of(world).find(one);
    const LocKind* second = activities_of(world).find(other);
    return one == other ||
           (first != nullptr && second != nullptr && !first->name.empty() && is_same_name(first->name, second->name));
}

bool is_namesake(const World& world, NpcId one, NpcId other) {
    const NpcStats* first = world.content().find(one);
    const NpcStats* second = world.content().find(other);
    return one == other || (first != nullptr && second != nullptr && is_same_name(first->name, second->name));
}

/// The thing that an action names. Of several by that name, it is the nearest to which the action does anything.
Refusal find_named(Game& game, PlayerId id, const Action& action, bool is_loc, Pursuit& pursuit) {
    const World& world = game.world;
    Refusal reason = is_loc ? Refusal::no_such_loc : Refusal::no_such_npc;
    const auto fits = [&](const ThingRef& thing, ThingKind kind) {
        const bool is_named = is_loc ? thing.loc.id == action.loc || is_namesake(world, kind.loc, action.loc)
                                     : is_namesake(world, kind.npc, action.npc_kind);
        if (!is_named) return false;
        const DeedChoice choice = choose_deed(game, id, thing, pursuit.option, pursuit.with, action.way);
        if (reason == Refusal::no_such_loc || reason == Refusal::no_such_npc) reason = Refusal::nothing_happens;
        keep_best_reason(reason, choice.refusal);
        return static_cast<bool>(choice);
    };
    NearestThing nearest(game, id);
    if (is_loc && action.goal.area.at != Point()) {
        // Any tile of a large loc will do, but one that starts there comes first.
        constexpr int kLargestLoc = 8;
        for_each_loc(world, action.tile(), kLargestLoc, [&](const PlacedLoc& loc) {
            if (pursuit.thing.loc && pursuit.thing.loc.at == action.tile()) return;
            if (goal_of(world, loc).area.overlaps({action.goal.area.at}) && fits({loc}, kind_of(world, id, {loc})))
                pursuit.thing.loc = loc;
        });
        return reason;
    }
    is_loc ? nearest.offer_locs(fits) : nearest.offer_npcs(fits);
    pursuit.thing = nearest.best();
    return reason;
}

Refusal find_interaction(Game& game, PlayerId id, const Action& action, Pursuit& pursuit) {
    const bool is_use = action.type == ActionType::use;
    if (is_use && (!action.item || !has_item(game.world, id, action.item))) return Refusal::no_such_item;
    pursuit.option = is_use ? TagId() : TagId(action.choice);
    pursuit.with = is_use ? action.item : ItemId();
    // A name can be that of an item, an NPC and a loc at once. Then it means the first of them that is at hand.
    const ItemId item = is_use ? action.other_item : action.item;
    if (action.npc) {
        pursuit.thing.npc = action.npc;
    } else if ((!action.loc && !action.npc_kind) || (item && has_item(game.world, id, item))) {
        pursuit.thing.item = item;
        if (!item) return Refusal::wrong_target;
    } else {
        Refusal reason = action.npc_kind ? find_named(game, id, action, false, pursuit) : Refusal::no_such_npc;
        if (reason == Refusal::no_such_npc && action.loc) reason = find_named(game, id, action, true, pursuit);
        if (item && (reason == Refusal::no_such_npc || reason == Refusal::no_such_loc)) return Refusal::no_such_item;
        if (reason != Refusal::none) return reason;
    }
    if (const Refusal reason = check_presence(game.world, id, pursuit.thing); reason != Refusal::none) return reason;
    if (tile_of(game.world, id, pursuit.thing).level != game.world.player(id).at.level) return Refusal::other_level;
    const DeedChoice choice = choose_deed(game, id, pursuit.thing, pursuit.option, pursuit.with, action.way);
    pursuit.deed = choice.deed;
    if (!is_use) pursuit.left = pursuit.thing.item ? 1 : Action::kAll;
    return choice.refusal;
}

/// The action's recipe, or else the first that gives its item and can be made here. Of several with the same inputs, as
/// for a fire and a range, it is the one with the shortest walk.
Refusal find_recipe(Game& game, PlayerId id, const Action& action, Pursuit& pursuit) {
    const Activities& tables = activities_of(game.world);
    Refusal best = Refusal::nothing_happens;
    const Recipe* chosen = nullptr;
    const auto steps_for = [&](const ThingRef& thing) {
        // It is -1 if there is no way, which is then the most.
        return static_cast<u32>(steps_to(game, id, goal_of(game.world, id, thing)));
    };
    for (i32 row = 0; row < std::ssize(tables.recipes); ++row) {
        const Recipe& recipe = tables.recipes[static_cast<size_t>(row)];
        const bool gives_it = !recipe.outputs.empty() && recipe.outputs.front().item == action.item;
        if (action.item ? !gives_it : row != action.choice) continue;
        if (chosen != nullptr && (recipe.inputs != chosen->inputs || recipe.facilities.empty())) continue;
        Refusal reason = check_recipe(game, id, recipe);
        NearestThing nearest(game, id);
        for (const FacilityId facility :
             reason == Refusal::none ? std::span(recipe.facilities) : std::span<const FacilityId>())
            nearest.offer_those_of(*tables.find(facility));
        if (reason == Refusal::none && !recipe.facilities.empty() && nearest.is_empty()) reason = Refusal::no_facility;
        if (chosen == nullptr) keep_best_reason(best, reason);
        if (reason != Refusal::none) continue;
        const ThingRef thing = nearest.best();
        if (chosen != nullptr && steps_for(thing) >= steps_for(pursuit.thing)) continue;
        chosen = &recipe;
        pursuit.thing = thing;
        pursuit.deed = {DeedType::recipe, row};
        if (recipe.facilities.empty()) break;
    }
    return best;
}

bool is_wanted(const Resource& resource, i32 row, const Action& action) {
    if (!action.item) return row == action.choice;
    const auto is_it = [&](const auto& one) { return one.item == action.item; };
    return std::any_of(resource.yields.begin(), resource.yields.end(), is_it) ||
           std::any_of(resource.loot.begin(), resource.loot.end(), [&](const DropTable& table) {
               return std::any_of(table.one_of.begin(), table.one_of.end(), is_it);
           });
}

/// Whether one of its locs near the player is used up, and will be back.
bool will_be_back(const World& world, PlayerId id, const Resource& resource) {
    const Tile at = world.player(id).at;
    const auto changes = world.all<LocChange>();
    return std::any_of(changes.begin(), changes.end(), [&](const LocChange& change) {
        return change.until != INT32_MAX && resource.loc.contains(morphed(world, id, change.removed)) &&
               change.at.level == at.level &&
               distance_between({change.at.point()}, {at.point()}) <= NearestThing::kRange;
    });
}

}  // namespace

Refusal find_gathering(Game& game, PlayerId id, const Action& action, Pursuit& pursuit) {
    const std::vector<Resource>& resources = activities_of(game.world).resources;
    pursuit = {.left = pursuit.left};
    Refusal best = Refusal::nothing_happens;
    int fewest = INT32_MAX;
    for (i32 row = 0; row < std::ssize(resources); ++row) {
        const Resource& resource = resources[static_cast<size_t>(row)];
        if (!is_wanted(resource, row, action)) continue;
        NearestThing nearest(game, id);
        nearest.offer_those_of(resource);
        if (nearest.is_empty() && !will_be_back(game.world, id, resource)) continue;
        const ThingRef thing = nearest.best();
        const Refusal reason = check_gathering(game, id, resource, thing);
        keep_best_reason(best, reason);
        if (reason != Refusal::none || nearest.is_empty()) continue;
        const int steps = steps_to(game, id, goal_of(game.world, id, thing));
        if (pursuit.deed.type != DeedType::none && (steps < 0 || steps >= fewest)) continue;
        pursuit.thing = thing;
        pursuit.deed = {DeedType::resource, row};
        fewest = steps < 0 ? INT32_MAX : steps;
    }
    aim(game, id, pursuit);
    return best == Refusal::nothing_happens ? Refusal::no_such_loc : best;
}

void aim(Game& game, PlayerId id, Pursuit& pursuit) {
    const Deed deed = pursuit.deed;
    pursuit.goal = goal_of(game.world, id, pursuit.thing);
    if (deed.type == DeedType::interaction && !pursuit.thing.item)
        pursuit.range = activities_of(game.world).interactions[static_cast<size_t>(deed.row)].range;
    if (deed.type != DeedType::transport || !pursuit.thing.loc) return;
    // Tables of another build may start on a tile that is blocked in this one.
    const Goal start = Goal::tile(passage_numbered(game.world, deed.row)->from.point());
    if (steps_to(game, id, start) >= 0) pursuit.goal = start;
}

Refusal start_activity(Game& game, PlayerId id, const Action& action) {
    World& world = game.world;
    if (world.all<Pursuit>().empty()) return Refusal::subsystem_off;
    const bool is_skill = action.type == ActionType::gather || action.type == ActionType::make;
    if (is_skill && !world.has(Subsystem::skills)) return Refusal::subsystem_off;
    Player& player = world.player(id);
    // Asking again for what is under way does not start its wait anew.
    if (action == player.intent) return Refusal::none;
    Pursuit pursuit{.left = std::max(action.count, 1)};
    Refusal reason = Refusal::none;
    switch (action.type) {
        case ActionType::travel: reason = plan_journey(game, id, action); break;
        case ActionType::gather: reason = find_gathering(game, id, action, pursuit); break;
        case ActionType::make: reason = find_recipe(game, id, action, pursuit); break;
        default: reason = find_interaction(game, id, action, pursuit);
    }
    if (reason != Refusal::none) return reason;
    aim(game, id, pursuit);
    stop_player(player);
    player.intent = action;
    world.agenda().wake(Chore::activities);
    world.edit<Pursuit>(id) = pursuit;
    world.edit<Itinerary>(id).setbacks = 0;
    if (action.type == ActionType::travel) player.running = action.count != 0 && player.energy > 0;
    return Refusal::none;
}

}  // namespace rc
