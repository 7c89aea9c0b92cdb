#pragma once

// Decides what a shot draws.

#include "libs/base/function_ref.hpp"
#include "view/stage/streamer.hpp"

namespace rc::view {

/// A posed mesh that is somewhere for one frame.
struct Prop {
    Thing thing;
    int level = 0;
    std::shared_ptr<const Mesh> mesh;
    Vec at{};
    /// At 0 it faces south, and at 512 west.
    double yaw = 0;
    double pitch = 0;
    /// The tiles that it stands on, or none.
    Point size;
};

/// What a world adds to the map, and takes from it.
struct Dressing {
    std::vector<Prop> props;
    std::vector<Thing> removed_locs;
};

struct DrawList {
    struct Selection {
        std::shared_ptr<const StagedSquare> square;
        /// In rising order.
        std::vector<u32> parts;
        /// Those with translucent faces, from far to near.
        std::vector<u32> translucent;
    };

    /// Of static triangles within reach.
    struct Counts {
        size_t outside_frustum = 0;
        size_t occluded = 0;
        size_t occluders = 0;
    };

    /// From far to near.
    std::vector<Selection> squares;
    /// Animated locs and props, from far to near.
    Batch moving;
    Counts counts;

    /// Calls `visit(batch, part)` for all that is drawn.
    void for_each_part(FunctionRef<void(const Batch&, const Part&)> visit) const;
    /// How many triangles face away. It looks at each one.
    size_t count_back_faces(Vec eye) const;
};

/// It remembers the last poses of animated locs, and nothing else.
class Composer {
public:
    DrawList compose(const CameraShot& shot, const Streamer::Squares& squares, const Dressing& dressing);

private:
    struct Pose {
        size_t step = 0;
        std::shared_ptr<const Mesh> mesh;
    };
    using Poses = std::map<std::pair<SquareId, size_t>, Pose>;

    Prop posed(const StagedSquare& square, size_t index, double frames, Poses& kept);

    Poses poses_;
};

}  // namespace rc::view
