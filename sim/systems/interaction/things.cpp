#include "sim/systems/interaction/things.hpp"

#include "sim/route/route_finder.hpp"
#include "sim/systems/inventory/inventory.hpp"
#include "sim/systems/levels/levels.hpp"

namespace rc {

ThingKind kind_of(const World& world, PlayerId id, const ThingRef& thing) {
    if (thing.loc) return {morphed(world, id, thing.loc.id)};
    const NpcState* npc = thing.npc ? world.find(thing.npc) : nullptr;
    if (npc == nullptr) return {.item = thing.item};
    return {{}, stats_of(world, *npc).morphs ? morphed(world, id, npc->id) : npc->id, thing.item};
}

Refusal check_presence(const World& world, PlayerId id, const ThingRef& thing) {
    const ThingKind kind = kind_of(world, id, thing);
    if (thing.loc && (!kind.loc || !is_there(world, thing.loc))) return Refusal::no_such_loc;
    if (thing.npc && (!kind.npc || world.npcs()[thing.npc.slot].mode >= NpcMode::dying)) return Refusal::no_such_npc;
    if (thing.item && !has_item(world, id, thing.item)) return Refusal::no_such_item;
    return Refusal::none;
}

Tile tile_of(const World& world, PlayerId id, const ThingRef& thing) {
    const NpcState* npc = thing.npc ? world.find(thing.npc) : nullptr;
    return npc != nullptr ? npc->at : (thing.loc ? thing.loc.at : world.player(id).at);
}

Goal goal_of(const World& world, PlayerId id, const ThingRef& thing) {
    if (thing.loc) return goal_of(world, thing.loc);
    const NpcState* npc = thing.npc ? world.find(thing.npc) : nullptr;
    return npc != nullptr ? Goal::beside(npc->area()) : Goal::tile(world.player(id).at.point());
}

Context context_for(Game& game, PlayerId id, const ThingRef& thing, ItemId item) {
    Context context{game, Actor::of(id), thing.loc ? Actor{tile_value(thing.loc.at)} : Actor::of(thing.npc)};
    context[Register::item] = (item ? item : thing.item).value;
    return context;
}

int steps_to(Game& game, PlayerId id, const Goal& goal) {
    Point at = game.world.player(id).at.point();
    const Route route = game.routes.find(game.world.map(), {game.world.player(id).at, 1, goal, false});
    int steps = 0;
    for (const Point next : route.waypoints) steps += distance_between({std::exchange(at, next)}, {next});
    return route.end == RouteEnd::goal ? steps : -1;
}

bool NearestThing::is_in_range(const NpcState& npc) const {
    const Tile at = game_.world.player(id_).at;
    return npc.at.level == at.level && distance_between(npc.area(), {at.point()}) <= kRange && npc.id &&
           npc.mode < NpcMode::dying;
}

void NearestThing::offer(const ThingRef& thing) {
    const Candidate offered{
        thing, squared_distance(game_.world.player(id_).at.point(), goal_of(game_.world, id_, thing).area)};
    if (!closest_.full()) {
        closest_.push_back(offered);
    } else if (offered.distance >= closest_.back().distance) {
        return;
    }
    size_t place = closest_.size() - 1;
    for (; place > 0 && closest_[place - 1].distance > offered.distance; --place) closest_[place] = closest_[place - 1];
    closest_[place] = offered;
}

ThingRef NearestThing::best() const {
    if (closest_.size() < 2) return closest_.empty() ? ThingRef() : closest_.front().thing;
    ThingRef best = closest_.front().thing;
    int fewest = INT32_MAX;
    for (const Candidate& candidate : closest_) {
        const int steps = steps_to(game_, id_, goal_of(game_.world, id_, candidate.thing));
        if (steps < 0 || steps >= fewest) continue;
        best = candidate.thing;
        fewest = steps;
    }
    return best;
}

bool has_item(const World& world, PlayerId id, ItemId item) {
    const auto& worn = world.part<Equipment>(id).worn;
    return count_item(world, id, item) > 0 ||
           std::any_of(worn.begin(), worn.end(), [&](ItemStack stack) { return stack.item == item; });
}

i32 count_held(const World& world, PlayerId id, ItemSetId items) {
    i64 count = 0;
    const auto add = [&](ItemStack stack) { count += world.content().is_in(items, stack.item) ? stack.count : 0; };
    for (const ItemStack stack : world.part<Inventory>(id).slots) add(stack);
    for (const ItemStack stack : world.part<Equipment>(id).worn) add(stack);
    return static_cast<i32>(std::min<i64>(count, INT32_MAX));
}

ItemId first_carried(const World& world, PlayerId id, ItemSetId items) {
    for (const ItemStack stack : world.part<Inventory>(id).slots) {
        if (world.content().is_in(items, stack.item)) return stack.item;
    }
    return {};
}

bool has_levels(const Player& player, std::span<const Training> skills) {
    return std::all_of(skills.begin(), skills.end(), [&](const Training& one) {
        return (one.boostable ? player.level(one.skill) : player.base_level(one.skill)) >= one.level;
    });
}

void give_experience(World& world, PlayerId id, std::span<const Training> skills) {
    for (const Training& one : skills) {
        if (one.experience.tenths > 0) add_experience(world, id, one.skill, one.experience);
    }
}

bool rolls_success(Game& game, PlayerId id, Skill skill, Odds odds) {
    return game.dice.chance(odds.at(game.world.player(id).level(skill)), Odds::kOutOf);
}

void animate(World& world, PlayerId id, SeqId seq) {
    if (seq) announce(world, EventType::animation, Actor::of(id), seq.value);
}

}  // namespace rc
