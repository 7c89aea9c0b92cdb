#include "view/play/staging.hpp"

#include <algorithm>

#include "sim/systems/encounter/encounter.hpp"
#include "sim/systems/encounter/hazards.hpp"
#include "sim/systems/loot/ground.hpp"
#include "view/play/client_state.hpp"
#include "view/play/looks.hpp"

namespace rc::view {
namespace {

/// A projectile leaves and arrives at about a person's chest, and rises at this slope.
constexpr double kProjectileHeight = 140;
constexpr double kProjectileSlope = 0.3;
constexpr int kPlainSpotFrames = 15;
/// Without a seq for it, an attack is a lunge, and a death a fall onto the back.
constexpr double kLungeFrames = 16;
constexpr double kLungeLength = 40;
constexpr double kFallFrames = 20;

bool is_within_reach(const CameraShot& shot, Point tile) {
    const Vec2 offset = glm::abs(middle_of(tile) - shot.middle);
    return std::max(offset.x, offset.y) <= shot.reach + 4 * kTileSize;
}

void clear_locs(Land& land, SquareId id, std::span<const LocId> cleared, Dressing& dressing) {
    const Surroundings* map = cleared.empty() ? nullptr : land.around(id);
    const Square* square = map != nullptr ? map->square(0, 0) : nullptr;
    if (square == nullptr || !square->placements) return;
    for (const Placement& placement : *square->placements) {
        if (std::ranges::count(cleared, placement.loc) > 0)
            dressing.removed_locs.push_back(Thing::loc(placement, id.origin()));
    }
}

void mime(const Performer& performer, double now, Prop& prop) {
    if (performer.death) {
        prop.pitch = std::min((now - static_cast<double>(*performer.death)) / kFallFrames, 1.0) * kFullTurn / 4;
    } else if (const double share = (now - static_cast<double>(performer.last_attack)) / kLungeFrames; share < 1) {
        prop.at -= Vec(std::sin(radians_of(prop.yaw)), std::cos(radians_of(prop.yaw)), 0) * kLungeLength *
                   std::sin(share * std::numbers::pi);
    }
}

}  // namespace

void Staging::add_noises(Costume& costume, SeqId id, double frames, Tile at, Staged& staged) const {
    const Clip* clip = elapsed_ > 0 ? costume.clip(id) : nullptr;
    if (clip == nullptr) return;
    const Seq& seq = *library_.find(id);
    for (auto frame = static_cast<i64>(std::floor(frames - elapsed_)) + 1;
         frame <= static_cast<i64>(frames) && !seq.sounds.empty(); ++frame) {
        if (frame < 0 || (frame > 0 && clip->step_at(frame) == clip->step_at(frame - 1))) continue;
        const auto sound = std::ranges::find(seq.sounds, static_cast<i32>(clip->step_at(frame)), &SeqSound::frame);
        if (sound != seq.sounds.end())
            staged.noises.push_back({sound->sound, at, sound->range > 0 ? sound->range : Noise().range});
    }
}

const Performer::Gesture* Staging::gesture_of(const Moment& moment, const Performer& performer,
                                              Costume& costume) const {
    const Performer::Gesture* chosen = nullptr;
    for (const Performer::Gesture& gesture : performer.gestures) {
        const Clip* clip = costume.clip(gesture.seq);
        if (clip == nullptr) continue;
        if (performer.death)
            return &gesture == performer.gestures.data() && gesture.start >= *performer.death ? &gesture : nullptr;
        const bool is_over = moment.frames() >= static_cast<double>(gesture.start + clip->duration()) ||
                             (performer.steps() > 0 && gesture.start < moment.cast.tick_start);
        if (!is_over &&
            (chosen == nullptr || library_.find(gesture.seq)->priority > library_.find(chosen->seq)->priority))
            chosen = &gesture;
    }
    return chosen;
}

void Staging::add_performer(const Moment& moment, const Performer& performer, Staged& staged) {
    const Thing& thing = performer.thing;
    const auto costume_for = [&](SeqId seq) {
        if (thing.type == ThingType::npc) {
            const NpcId form = performer.form ? performer.form : NpcId(thing.id);
            return wardrobe_.npc(form, moment.art.of(form).likeness, performer.size, state_);
        }
        const PlayerId player(thing.index);
        return &wardrobe_.player(outfit_of(library_, moment.world, player, library_.find(seq)),
                                 moment.art.gaits_with(moment.world.part<Equipment>(player)[Slot::weapon].item));
    };
    Costume* costume = costume_for({});
    if (costume == nullptr) return;
    const Performer::Gesture* gesture = gesture_of(moment, performer, *costume);
    const NpcArt* art = thing.type == ThingType::npc ? &moment.art.of(NpcId(thing.id)) : nullptr;
    if (art != nullptr) clear_locs(land_, SquareId::of(thing.at.point()), art->cleared, staged);
    if (art != nullptr && art->is_hidden && (gesture == nullptr || gesture->seq != art->enter)) return;
    Prop prop{thing,
              thing.at.level,
              nullptr,
              land_.on_ground(performer.place(moment.phase), thing.at.level),
              performer.yaw_at(moment.phase),
              0,
              {performer.size, performer.size}};
    const bool is_scenery = art != nullptr && art->likeness.kind == Kind::loc;
    if (is_scenery) prop.yaw = 0;
    staged.standing.push_back({thing, prop.at, costume->standing_height(), costume->is_plain()});
    SeqId seq;
    double frames = 0;
    if (gesture != nullptr) {
        seq = gesture->seq;
        frames = std::min(moment.frames() - static_cast<double>(gesture->start),
                          static_cast<double>(costume->clip(seq)->duration() - 1));
        costume = costume_for(seq);
    } else {
        const SeqId run = performer.steps() > 1 ? costume->seq_for("run") : SeqId();
        const SeqId walk = performer.steps() > 0 ? costume->seq_for("walk") : SeqId();
        seq = run ? run : walk ? walk : costume->seq_for("stand");
        // A crowd does not breathe as one.
        frames = moment.frames() * (performer.steps() > 1 && !run ? 2 : 1) + thing.index * 37 % 101;
        if (!is_scenery) mime(performer, moment.frames(), prop);
    }
    prop.mesh = costume->pose(seq, static_cast<i64>(frames));
    staged.props.push_back(std::move(prop));
    add_noises(*costume, seq, frames, thing.at, staged);
}

void Staging::add_hazard(const Moment& moment, const Hazard& hazard, Staged& staged) {
    const HazardKind* kind = hazard.stage == Hazard::Stage::active ? kind_of(moment.world, hazard) : nullptr;
    const Likeness likeness = kind != nullptr ? moment.art.of(*kind).likeness : Likeness();
    Costume* costume = likeness ? wardrobe_.npc({}, likeness, hazard.size, state_) : nullptr;
    if (costume == nullptr || costume->is_plain()) return;
    const Tile at = tile_of(moment.world, hazard);
    const SeqId seq = costume->seq_for(likeness.kind == Kind::spotanim ? "play" : "stand");
    staged.props.push_back({{ThingType::effect, likeness.id, at},
                            at.level,
                            costume->pose(seq, static_cast<i64>(moment.frames())),
                            land_.on_ground(middle_of(hazard.at, hazard.size), at.level)});
}

void Staging::add_spot(const Moment& moment, const Spot& spot, Staged& staged) {
    Costume& costume = wardrobe_.spotanim(spot.spotanim);
    const SeqId seq = costume.seq_for("play");
    const Clip* clip = costume.clip(seq);
    const double frames = moment.frames() - static_cast<double>(spot.start);
    if (frames < 0 || frames >= static_cast<double>(clip != nullptr ? clip->duration() : kPlainSpotFrames)) return;
    const Performer* owner = spot.owner ? moment.cast.find(*spot.owner) : nullptr;
    const Tile at = owner != nullptr ? owner->thing.at : spot.at;
    const Vec feet = land_.on_ground(owner != nullptr ? owner->place(moment.phase) : middle_of(at.point()), at.level);
    const Spotanim* definition = library_.find(Id<Spotanim>(spot.spotanim));
    const double yaw = (owner != nullptr ? owner->yaw_at(moment.phase) : 0) +
                       (definition != nullptr ? definition->rotation * kFullTurn / 360.0 : 0);
    staged.props.push_back({{ThingType::effect, spot.spotanim, at},
                            at.level,
                            costume.pose(seq, static_cast<i64>(frames)),
                            feet + Vec(0, 0, spot.height),
                            yaw});
    add_noises(costume, seq, frames, at, staged);
}

void Staging::add_projectile(const Moment& moment, const Projectile& projectile, Staged& staged) {
    const double frames = moment.frames() - static_cast<double>(projectile.start);
    const double share = frames / static_cast<double>(std::max<i64>(projectile.end - projectile.start, 1));
    if (share < 0 || share >= 1) return;
    const int level = projectile.to.level;
    const Performer* target = projectile.target ? moment.cast.find(*projectile.target) : nullptr;
    const Vec from = land_.on_ground(projectile.from, level);
    const Vec way =
        land_.on_ground(target != nullptr ? target->place(moment.phase) : middle_of(projectile.to.point()), level) -
        from;
    const double length = std::max(glm::length(Vec2(way)), 1.0);
    const double height =
        kProjectileHeight * (projectile.target ? 1 : 1 - share) + kProjectileSlope * length * share * (1 - share);
    Costume& costume = wardrobe_.spotanim(projectile.spotanim);
    staged.props.push_back({{ThingType::effect, projectile.spotanim, projectile.to},
                            level,
                            costume.pose(costume.seq_for("play"), static_cast<i64>(frames)),
                            from + way * share + Vec(0, 0, height),
                            std::atan2(-way.x, -way.y) / radians_of(1),
                            std::atan(way.z / length + kProjectileSlope * (1 - 2 * share)) / radians_of(1)});
}

void Staging::add_ground_items(const Moment& moment, const CameraShot& shot, const Streamer::Squares& squares,
                               Staged& staged) {
    for (const GroundItem& item : ground_items_near(moment.world, moment.player, tile_under(shot.middle),
                                                    static_cast<int>(shot.reach / kTileSize))) {
        const Thing thing{ThingType::item, item.stack.item.value, item.at};
        Vec at = land_.on_ground(middle_of(item.at.point()), item.at.level);
        for (const auto& square : squares) at.z += square->table_height({item.at.point(), land_.stored_level(item.at)});
        Costume& costume = wardrobe_.item(item.stack.item, item.stack.count);
        staged.props.push_back({thing, item.at.level, costume.pose({}, 0), at, 0, 0, {1, 1}});
        if (costume.is_plain()) staged.standing.push_back({thing, at, costume.height(), true});
    }
}

Staged Staging::stage(const Moment& moment, const CameraShot& shot, const Streamer::Squares& squares) {
    wardrobe_.tidy();
    state_ = client_state(moment.world, moment.player);
    const double last = std::exchange(last_frames_, moment.frames());
    elapsed_ = moment.frames() > last && moment.frames() - last < kFramesPerTick ? moment.frames() - last : 0;
    Staged staged;
    if (elapsed_ > 0 && last <= static_cast<double>(moment.cast.tick_start)) staged.noises = moment.cast.noises;
    for (const auto* performers : {&moment.cast.players, &moment.cast.npcs}) {
        for (const Performer& performer : *performers) {
            if (performer.is_there() && is_within_reach(shot, performer.thing.at.point()))
                add_performer(moment, performer, staged);
        }
    }
    for (const Hazard& hazard : moment.cast.hazards) add_hazard(moment, hazard, staged);
    for (const Spot& spot : moment.cast.spots) {
        if (is_within_reach(shot, spot.at.point())) add_spot(moment, spot, staged);
    }
    for (const Projectile& projectile : moment.cast.projectiles) {
        if (is_within_reach(shot, projectile.to.point())) add_projectile(moment, projectile, staged);
    }
    add_ground_items(moment, shot, squares, staged);
    changes_.dress(moment.world.all<LocChange>(), state_, squares, moment.frames(), staged);
    return staged;
}

}  // namespace rc::view
