#pragma once

#include "formats/assets/loc.hpp"
#include "formats/scene/scenery.hpp"
#include "view/stage/occluders.hpp"

namespace rc::view {

/// A square, ready to be drawn.
struct StagedSquare {
    /// Neighbouring parts, which are culled together first.
    struct Zone {
        Bounds bounds;
        u32 first_part = 0;
        u32 end_part = 0;
    };

    struct MovingLoc {
        SceneLoc loc;
        std::shared_ptr<const Clip> clip;
        /// Of all its poses.
        Bounds bounds;
        /// How many client frames it is ahead, so that a row of torches does not flicker as one.
        int lead = 0;
    };

    /// A loc that makes a sound.
    struct Emitter {
        const Loc* loc = nullptr;
        /// With the level on which it is walked.
        Tile at;
        Point size;
    };

    SquareId id;
    /// All that stands still.
    Batch batch;
    std::vector<Zone> zones;
    std::vector<Occluder> occluders;
    std::vector<MovingLoc> moving;
    std::vector<Emitter> emitters;
    /// The locs whose form depends on a variable. They are staged in the form for 0.
    std::vector<Thing> morphing;
    /// By `tile_index`: the heights of the locs that items lie on.
    std::map<size_t, int> tables;

    /// 0 for a tile without a table, and for one of another square.
    int table_height(Tile stored) const;

    /// With the copy that the graphics driver holds.
    size_t size_in_bytes() const;
};

/// It is thread safe. The result lives no longer than the materials' library.
StagedSquare stage_square(const Surroundings& map, const Materials& materials, const GameState& state);

}  // namespace rc::view
