#include "view/play/first_camera.hpp"

#include <algorithm>

#include "sim/systems/encounter/encounter.hpp"
#include "sim/tick/tick.hpp"
#include "view/stage/pick.hpp"

namespace rc::view {
namespace {

constexpr double kNearest = 1700;
constexpr double kFarthest = 9000;
constexpr double kHeightPerTile = 110;

/// Someone who has to be seen.
struct Subject {
    Vec feet{};
    int size = 1;

    Vec middle() const { return feet + Vec(0, 0, kHeightPerTile * (size + 1) / 2); }
};

/// The NPC with the most hitpoints, now or as soon as there is one.
std::optional<Subject> boss_of(Observer& observer) {
    constexpr int kTicksAhead = 12;
    World ahead = observer.session.world();
    TickScratch scratch;
    for (int ticks = 0; ticks < kTicksAhead; ++ticks, tick(ahead, scratch)) {
        const NpcState* boss = nullptr;
        std::pair<bool, i32> most;
        for (const NpcState& npc : ahead.npcs()) {
            const NpcStats* stats = npc.is_present() ? ahead.content().find(npc.id) : nullptr;
            if (stats == nullptr || (boss != nullptr && std::pair(!stats->attacks.empty(), stats->hitpoints) <= most))
                continue;
            boss = &npc;
            most = {!stats->attacks.empty(), stats->hitpoints};
        }
        if (boss != nullptr)
            return Subject{observer.land.on_ground(middle_of(boss->at.point(), boss->size), boss->at.level),
                           boss->size};
    }
    return std::nullopt;
}

/// The panels take the right and the bottom of the picture.
bool is_in_frame(const Camera& camera, const Subject& subject) {
    return std::ranges::all_of(std::array{subject.feet, 2.0 * subject.middle() - subject.feet}, [&](Vec place) {
        const Vec2 share = camera.pixel_of(place).value_or(Vec2(-1)) / Vec2(camera.width, camera.height);
        return share.x > 0.2 && share.x < 0.65 && share.y > 0.12 && share.y < 0.8;
    });
}

bool is_clear(Observer& observer, const Subject& subject) {
    const Camera& camera = observer.shot.camera;
    const double room = glm::distance(camera.eye, subject.middle()) - subject.size * kTileSize;
    const auto is_in_front = [&](const Picked& met) {
        return (met.thing.type == ThingType::tile || met.thing.type == ThingType::loc) &&
               glm::distance(camera.eye, met.at) < room;
    };
    const auto pixel = camera.pixel_of(subject.middle());
    return pixel && std::ranges::none_of(pick(observer.list, observer.shot, observer.land, *pixel), is_in_front);
}

}  // namespace

void aim_at_fight(Observer& observer, Point size) {
    if (encounter_of(observer.session.world()) == nullptr) return;
    observer.follow_player();
    Rig& rig = observer.rig;
    const Subject player{rig.focus - Vec(0, 0, Rig::kEyeLevel)};
    const Subject boss = boss_of(observer).value_or(player);
    const Vec2 way = boss.feet - player.feet;
    const double ahead = std::atan2(-way.x, way.y) / radians_of(1);
    for (const double pitch : {230.0, 320.0, 400.0, 500.0}) {
        // A little from the side, so that neither covers the other.
        for (const double turn : {-96.0, 96.0, -320.0, 1024.0}) {
            rig.pitch = pitch;
            rig.yaw = ahead;
            rig.turn(turn, 0);
            rig.distance = kNearest;
            while (rig.distance < kFarthest && !is_in_frame(observer.aim(size.x, size.y).camera, boss))
                rig.distance *= 1.1;
            observer.compose(observer.aim(size.x, size.y), true);
            if (rig.distance < kFarthest && is_clear(observer, player) && is_clear(observer, boss)) return;
        }
    }
}

}  // namespace rc::view
