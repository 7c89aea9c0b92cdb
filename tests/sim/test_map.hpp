#pragma once

#include <map>
#include <optional>

#include "formats/pack/collision_map.hpp"

namespace rc::test {

/// The squares 1,1 to 3,3, with whatever flags a test gives them.
class TestMap {
public:
    void add(int x, int y, CollisionFlags flags) {
        squares_[SquareId::of({x, y})].add(0, x % kSquareSize, y % kSquareSize, flags);
    }
    void wall(int x, int y, int dx, int dy) {
        add(x, y, wall_toward(dx, dy));
        add(x + dx, y + dy, wall_toward(-dx, -dy));
    }

    const CollisionMap& build() {
        for (int i = 0; i < 9; ++i)
            tables_.add(SquareId::at(1 + i / 3, 1 + i % 3), squares_[SquareId::at(1 + i / 3, 1 + i % 3)]);
        planes_ = tables_.planes();
        return map_.emplace(planes_, tables_.entries());
    }

private:
    std::map<SquareId, SquareCollision> squares_;
    CollisionTables tables_;
    std::vector<BitPlane> planes_;
    std::optional<CollisionMap> map_;
};

}  // namespace rc::test
