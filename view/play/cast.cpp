#include "view/play/cast.hpp"

#include <algorithm>

#include "sim/route/step.hpp"
#include "sim/world/actors.hpp"

namespace rc::view {
namespace {

constexpr double kTurnPerTick = 48 * kFramesPerTick;
constexpr int kLongestSpot = 20 * kFramesPerTick;
constexpr int kSplatPlaces = 4;

/// The world keeps only where a run ends. Of the tiles between, this is the straightest that can be walked.
Point tile_between(const LiveMap& map, Tile from, Point to, int size) {
    std::optional<Point> best;
    const auto detour = [&](Point via) {
        return std::abs(2 * via.x - from.x - to.x) + std::abs(2 * via.y - from.y - to.y);
    };
    for (int i = 0; i < 9; ++i) {
        const Tile via = from.moved(i % 3 - 1, i / 3 - 1);
        if (via == from || distance_between({via.point()}, {to}) != 1 || (best && detour(*best) <= detour(via.point())))
            continue;
        if (can_step(map, from, via.x - from.x, via.y - from.y, size) &&
            can_step(map, via, to.x - via.x, to.y - via.y, size))
            best = via.point();
    }
    return best.value_or(from.point());
}

void move(Performer& actor, const LiveMap& map, Tile to) {
    const Tile from = std::exchange(actor.thing.at, to);
    actor.yaw = static_cast<i16>(std::lround(actor.yaw_at(1)) & (kFullTurn - 1));
    const int steps = distance_between({from.point()}, {to.point()});
    actor.from = actor.via = steps > 2 || from.level != to.level ? to.point() : from.point();
    if (actor.steps() == 0) return;
    if (steps == 2 || !can_step(map, from, to.x - from.x, to.y - from.y, actor.size))
        actor.via = tile_between(map, from, to.point(), actor.size);
    actor.face(2.0 * middle_of(to.point(), actor.size) - middle_of(actor.via, actor.size));
}

}  // namespace

Vec2 Performer::place(double phase) const {
    const Vec2 end = middle_of(thing.at.point(), size);
    if (from == via) return glm::mix(middle_of(from, size), end, phase);
    return phase < 0.5 ? glm::mix(middle_of(from, size), middle_of(via, size), phase * 2)
                       : glm::mix(middle_of(via, size), end, phase * 2 - 1);
}

double Performer::yaw_at(double phase) const {
    const double turn = ((wanted_yaw - yaw + kFullTurn / 2) & (kFullTurn - 1)) - kFullTurn / 2.0;
    return yaw + std::clamp(turn, -kTurnPerTick * phase, kTurnPerTick * phase);
}

void Performer::face(Vec2 place) {
    const Vec2 away = middle_of(thing.at.point(), size) - place;
    if (away != Vec2(0))
        wanted_yaw = static_cast<i16>(std::lround(std::atan2(away.x, away.y) / radians_of(1)) & (kFullTurn - 1));
}

Actor actor_of(const World& world, const Thing& thing) {
    if (thing.type == ThingType::player) return Actor::of(PlayerId(thing.index));
    const auto slot = static_cast<size_t>(thing.index);
    return thing.type == ThingType::npc && slot < world.npcs().size() ? Actor::of(world.handle_of(slot)) : Actor();
}

void Cast::follow(const World& world) {
    tick_start = (world.ticks() - 1) * kFramesPerTick;
    for (size_t i = 0; i < world.players().size(); ++i) {
        const Tile at = world.players()[i].at;
        if (i == players.size())
            players.push_back({{.type = ThingType::player, .at = at, .index = static_cast<i32>(i)}});
        move(players[i], world.map(), at);
    }
    npcs.resize(world.npcs().size());
    for (size_t i = 0; i < npcs.size(); ++i) {
        const NpcState& npc = world.npcs()[i];
        Performer& actor = npcs[i];
        if (!actor.is_there() || actor.generation != npc.generation)
            actor = {{.type = ThingType::npc, .at = npc.at, .index = static_cast<i32>(i)}, npc.generation};
        actor.thing.id = npc.is_present() ? npc.id.value : -1;
        actor.size = npc.size;
        if (actor.is_there()) move(actor, world.map(), npc.at);
    }
    noises.clear();
    std::erase_if(speeches, [&](const Speech& speech) { return speech.start + Speech::kFrames < tick_start; });
    std::erase_if(spots, [&](const Spot& spot) { return spot.start + kLongestSpot < tick_start; });
    std::erase_if(projectiles, [&](const Projectile& projectile) { return projectile.end < tick_start; });
    std::erase_if(splats, [&](const Hitmark& splat) { return splat.start + Hitmark::kFrames < tick_start; });
}

void Cast::add_splat(const Thing& on, Hitmark::Style style, i32 amount) {
    Performer* actor = find(on);
    if (actor == nullptr) return;
    actor->last_hit = tick_start;
    std::array<i64, kSplatPlaces> taken_since{};
    taken_since.fill(INT64_MIN);
    for (const Hitmark& splat : splats) {
        if (find(splat.on) == actor) taken_since[static_cast<size_t>(splat.place)] = splat.start;
    }
    const auto place = static_cast<int>(std::ranges::min_element(taken_since) - taken_since.begin());
    std::erase_if(splats, [&](const Hitmark& splat) { return find(splat.on) == actor && splat.place == place; });
    splats.push_back({on, style, amount, tick_start, place});
}

const Performer* Cast::find(const Thing& thing) const {
    if (thing.type != ThingType::player && thing.type != ThingType::npc) return nullptr;
    const std::vector<Performer>& actors = thing.type == ThingType::player ? players : npcs;
    const auto index = static_cast<size_t>(thing.index);
    return index < actors.size() && actors[index].is_there() ? &actors[index] : nullptr;
}

}  // namespace rc::view
