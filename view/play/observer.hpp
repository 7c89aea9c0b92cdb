#pragma once

#include "view/play/rig.hpp"
#include "view/play/session.hpp"
#include "view/play/staging.hpp"

namespace rc::view {

/// How the scene is drawn. The field names are the keys in the file of remembered settings.
struct SceneSettings {
    static constexpr int kAutomatic = -1;
    static constexpr int kMostDistance = 100;

    /// Automatic is the camera's own level under a roof, and else all.
    i32 top_level = kAutomatic;
    bool roofs = true;
    /// In tiles.
    i32 draw_distance = 40;
    bool cull_back_faces = true;
    bool cull_frustum = true;
    bool cull_occluded = true;
    bool smooth_textures = true;
    bool sky = true;

    RC_FIELDS(SceneSettings, top_level, roofs, draw_distance, cull_back_faces, cull_frustum, cull_occluded,
              smooth_textures, sky);
};

/// Watches a session on a pack, and works out each frame what is to be drawn. It needs no graphics.
class Observer {
public:
    struct Limits {
        size_t memory_bytes = size_t{768} << 20;
        /// 0 is one for each core but one.
        int threads = 0;
        /// A browser has none.
        bool has_threads = true;
    };

    Observer(std::shared_ptr<const Pack> shown, Session played, Limits limits, double brightness = kUsualBrightness);

    /// Lets time pass for the world and the camera.
    void advance(double seconds);
    /// What the rig and the settings ask for.
    CameraShot aim(int width, int height);
    /// Fills `shot`, `squares`, `staged` and `list`. With `waits` no square is missing from them.
    void compose(const CameraShot& wanted, bool waits, bool is_bare = false);
    /// Makes the camera orbit the player.
    void follow_player();

    Moment moment() const { return {session.world(), session.cast(), session.art(), player, session.phase()}; }
    /// Where a thing is now, on the level where it is walked.
    Tile walked_tile(const Thing& thing);
    /// The name that players see, or else the kind and the id.
    std::string name_of(const Thing& thing) const;
    /// Those of the pack, and those met since.
    std::vector<Gap> gaps() const;

    const std::shared_ptr<const Pack> pack;
    /// What is drawn: the same, or for an arena that is played on its grid the game's squares there.
    const std::shared_ptr<const Pack> scenery;
    const Library library;
    const Materials materials;
    const size_t memory_bytes;
    Land land;
    Streamer streamer;
    Session session;
    /// Whom the user plays.
    PlayerId player{0};
    Rig rig;
    SceneSettings settings;

    CameraShot shot;
    Streamer::Squares squares;
    Staged staged;
    DrawList list;

private:
    Staging staging_;
    Composer composer_;
};

}  // namespace rc::view
