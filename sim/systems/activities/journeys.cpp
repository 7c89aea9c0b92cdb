// Follows a journey's legs.

#include "sim/route/route_finder.hpp"
#include "sim/route/step.hpp"
#include "sim/systems/activities/pursuit.hpp"
#include "sim/systems/travel/planner.hpp"

namespace rc {
namespace {

/// A journey that fails this often is given up, so that one against a door that someone keeps shutting ends.
constexpr int kMostSetbacks = 8;

bool is_at_end(const World& world, PlayerId id) {
    const Player& player = world.player(id);
    const Tile to = player.intent.tile();
    const int slack = world.map().has_any(to.x, to.y, to.level, kSolid) ? 1 : 0;
    return player.at.level == to.level && std::abs(player.at.x - to.x) + std::abs(player.at.y - to.y) <= slack;
}

/// Gives whether the journey goes on.
bool end_if_there(World& world, PlayerId id) {
    if (!is_at_end(world, id)) return true;
    give_up(world, id, Refusal::none);
    announce(world, EventType::arrived, Actor::of(id));
    return false;
}

void set_back(World& world, PlayerId id) {
    Itinerary& itinerary = world.edit<Itinerary>(id);
    itinerary.legs.clear();
    if (++itinerary.setbacks > kMostSetbacks) give_up(world, id, Refusal::unreachable);
}

bool is_done(const World& world, PlayerId id, const Leg& leg) {
    if (leg.at != world.player(id).at || leg.transport >= 0) return false;
    return leg.is_walk() || can_step(world.map(), leg.at, leg.through_door.x, leg.through_door.y, 1);
}

/// Keeps the route that the player has, unless something has come into its way.
bool has_route(Game& game, PlayerId id, const Leg& leg) {
    Player& player = game.world.player(id);
    const Goal goal = Goal::tile(leg.at.point());
    if (leg.at.level != player.at.level) return false;
    if (player.goal == goal && !player.route.empty() &&
        step_toward(game.world.map(), player.at, player.route.front(), 1) != Point())
        return true;
    const Route route = game.routes.find(game.world.map(), {player.at, 1, goal, false});
    player.route = route.waypoints;
    player.goal = goal;
    return route.end == RouteEnd::goal;
}

}  // namespace

Refusal plan_journey(Game& game, PlayerId id, const Action& action) {
    if (!game.world.map().is_loaded(action.tile())) return Refusal::outside_map;
    const Ways ways = action.choice == static_cast<i32>(Ways::free) ? Ways::free : Ways::all;
    if (!game.journeys.plan(game, id, action.tile(), ways)) return Refusal::unreachable;
    auto& legs = game.world.edit<Itinerary>(id).legs;
    legs.clear();
    for (const Leg& leg : game.journeys.legs()) {
        if (!legs.full()) legs.push_back(leg);
    }
    return Refusal::none;
}

void steer_journey(Game& game, PlayerId id) {
    World& world = game.world;
    Player& player = world.player(id);
    auto& legs = world.edit<Itinerary>(id).legs;
    // One who ran out of energy runs again once there is a fair amount of it.
    if (player.intent.count != 0 && player.energy >= kMostEnergy / 5) player.running = true;
    while (player.intent.type == ActionType::travel && end_if_there(world, id)) {
        if (legs.empty()) {
            if (const Refusal reason = plan_journey(game, id, player.intent); reason != Refusal::none)
                return give_up(world, id, reason);
        }
        while (legs.size() > 1 && is_done(world, id, legs.front())) legs.pop_front();
        world.edit<Pursuit>(id) = {.goal = Goal::tile(legs.front().at.point())};
        if (has_route(game, id, legs.front())) return;
        set_back(world, id);
    }
}

void finish_walk(Game& game, PlayerId id) {
    World& world = game.world;
    auto& legs = world.edit<Itinerary>(id).legs;
    if (!end_if_there(world, id) || legs.empty()) return;
    const Leg leg = legs.front();
    if (is_done(world, id, leg)) return legs.pop_front();
    if (leg.transport < 0) {
        const PlacedLoc door = door_across(world, id, leg.at, leg.through_door.point());
        return door && swing_door(world, id, door) ? legs.pop_front() : set_back(world, id);
    }
    Pursuit& pursuit = world.edit<Pursuit>(id);
    const Passage passage = passage_numbered(world, leg.transport);
    if (!passage || find_thing(world, id, *passage.transport, pursuit.thing) != Refusal::none ||
        check_transport(game, id, passage, pursuit.thing) != Refusal::none) {
        return set_back(world, id);
    }
    pursuit.deed = {DeedType::transport, leg.transport};
    begin_deed(game, id);
}

}  // namespace rc
