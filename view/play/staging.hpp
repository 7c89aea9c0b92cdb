#pragma once

// Turns a moment of a world into props.

#include "view/play/cast.hpp"
#include "view/play/fight_art.hpp"
#include "view/play/scenery_changes.hpp"
#include "view/play/wardrobe.hpp"

namespace rc::view {

/// A world at a time within its last tick, as one of its players sees it.
struct Moment {
    const World& world;
    const Cast& cast;
    FightArt& art;
    PlayerId player;
    double phase = 1;

    double frames() const { return static_cast<double>(cast.tick_start) + phase * kFramesPerTick; }
};

struct Staged : Dressing {
    /// A player or an NPC within reach, or an item without a model, for what is drawn over it.
    struct Standing {
        Thing thing;
        Vec feet{};
        int height = 0;
        /// Whether a plain piece stands in for its model.
        bool is_plain = false;
    };

    std::vector<Standing> standing;
    /// Those that began since the last staging.
    std::vector<Noise> noises;
};

class Staging {
public:
    Staging(const Library& library, Land& land)
        : library_(library), land_(land), wardrobe_(library), changes_(library, land) {}

    /// All that is within a shot's reach.
    Staged stage(const Moment& moment, const CameraShot& shot, const Streamer::Squares& squares);

private:
    const Performer::Gesture* gesture_of(const Moment& moment, const Performer& performer, Costume& costume) const;
    void add_performer(const Moment& moment, const Performer& performer, Staged& staged);
    void add_hazard(const Moment& moment, const Hazard& hazard, Staged& staged);
    void add_spot(const Moment& moment, const Spot& spot, Staged& staged);
    void add_projectile(const Moment& moment, const Projectile& projectile, Staged& staged);
    void add_noises(Costume& costume, SeqId id, double frames, Tile at, Staged& staged) const;
    void add_ground_items(const Moment& moment, const CameraShot& shot, const Streamer::Squares& squares,
                          Staged& staged);

    const Library& library_;
    Land& land_;
    Wardrobe wardrobe_;
    SceneryChanges changes_;
    GameState state_;
    double last_frames_ = 0;
    /// Client frames since the last staging, or 0 after a jump in time, which makes no sound.
    double elapsed_ = 0;
};

}  // namespace rc::view
