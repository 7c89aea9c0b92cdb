#include "view/play/observer.hpp"

#include <algorithm>

#include "libs/jobs/jobs.hpp"
#include "view/play/client_state.hpp"
#include "view/play/looks.hpp"

namespace rc::view {
namespace {

constexpr int kSkyRgb = 0xA9C4DC;
constexpr int kMostThreads = 6;

template <class T>
std::string name_in(const T* record) {
    return record != nullptr && record->name != kNoName ? without_tags(record->name) : "";
}

}  // namespace

Observer::Observer(std::shared_ptr<const Pack> shown, Session played, Limits limits, double brightness)
    : pack(std::move(shown)),
      scenery(played.art().has_scenery() ? std::make_shared<const Pack>(pack->file()) : pack),
      library(*scenery),
      materials(library, brightness),
      memory_bytes(limits.memory_bytes),
      land(library),
      streamer(materials, limits.memory_bytes,
               !limits.has_threads  ? 0
               : limits.threads > 0 ? limits.threads
                                    : std::clamp(Jobs().threads() - 1, 1, kMostThreads)),
      session(std::move(played)),
      staging_(library, land) {
    follow_player();
}

void Observer::follow_player() {
    rig.go_to(session.world().player(player).at, land);
    rig.follows = true;
}

void Observer::advance(double seconds) {
    session.advance(seconds);
    if (rig.follows) {
        const Performer& actor = session.cast().players[static_cast<size_t>(player.value)];
        const Vec2 place = actor.place(session.phase());
        if (glm::distance(place, Vec2(rig.focus)) > 8 * kTileSize) follow_player();
        rig.focus = {place, rig.focus.z};
        rig.level = actor.thing.at.level;
    }
    rig.settle(land, seconds);
}

CameraShot Observer::aim(int width, int height) {
    CameraShot result{
        rig.camera(), rig.focus,
        static_cast<double>(std::clamp(settings.draw_distance, 8, SceneSettings::kMostDistance) * kTileSize)};
    result.camera.fit(width, height);
    result.haze = std::min(result.reach / 5, 8.0 * kTileSize);
    const bool is_indoors = !rig.is_flying && (land.tile(rig.tile()).flags & kTileUnderRoof) != 0;
    result.top_level = settings.top_level >= 0 ? settings.top_level : is_indoors ? rig.level : kLevels - 1;
    result.roofs = settings.roofs;
    result.culls_back_faces = settings.cull_back_faces;
    result.culls_frustum = settings.cull_frustum;
    result.culls_occluded = settings.cull_occluded;
    result.smooths_textures = settings.smooth_textures;
    // Many arenas are caves that the map keeps among the land.
    const bool has_sky = !is_underground(rig.focus) && encounter_in(session.world().content()) == nullptr;
    result.background_rgb = settings.sky && has_sky ? kSkyRgb : 0;
    result.frames = session.frames();
    return result;
}

void Observer::compose(const CameraShot& wanted, bool waits, bool is_bare) {
    shot = wanted;
    squares = streamer.around(shot.middle, shot.reach);
    if (waits) {
        streamer.wait();
        squares = streamer.around(shot.middle, shot.reach);
    }
    staged = is_bare ? Staged() : staging_.stage(moment(), shot, squares);
    list = composer_.compose(shot, squares, staged);
}

Tile Observer::walked_tile(const Thing& thing) {
    if (const Performer* performer = session.cast().find(thing)) return performer->thing.at;
    const bool is_stored = thing.type == ThingType::tile || thing.type == ThingType::loc;
    return {thing.at.point(), is_stored ? std::max(land.walked_level(thing.at), 0) : thing.at.level};
}

std::string Observer::name_of(const Thing& thing) const {
    const Content& content = session.world().content();
    const auto shown = [&](auto id) {
        return client_state(session.world(), player).morphed(library, library.find(id));
    };
    std::string name;
    switch (thing.type) {
        case ThingType::tile: return fmt::format("Tile {}", to_string(thing.at));
        case ThingType::loc: name = name_in(shown(LocId(thing.id))); break;
        case ThingType::npc:
            if (const Likeness own = session.art().of(NpcId(thing.id)).likeness;
                own.kind == Kind::npc && own.id == thing.id)
                name = name_in(shown(NpcId(thing.id)));
            if (name.empty()) name = name_in(content.find(NpcId(thing.id)));
            break;
        case ThingType::player: {
            const std::string& tag = session.tags().players.at(static_cast<size_t>(thing.index));
            return tag.empty() ? "Player" : tag;
        }
        case ThingType::item:
            name = content.find(ItemId(thing.id)) != nullptr ? rc::name_of(content, ItemId(thing.id))
                                                             : name_in(library.find(ItemId(thing.id)));
            break;
        case ThingType::effect: break;
    }
    return name.empty() ? fmt::format("{} {}", rc::name_of(thing.type), thing.id) : name;
}

std::vector<Gap> Observer::gaps() const {
    GapLog all;
    for (const auto& some : {pack->gaps(), library.gaps().sorted()}) {
        for (const Gap& gap : some) all.add(gap);
    }
    return all.sorted();
}

}  // namespace rc::view
