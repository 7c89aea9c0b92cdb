#pragma once

#include <unordered_map>

#include "formats/assets/library.hpp"
#include "formats/pack/collision_map.hpp"
#include "formats/pack/contents.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/jobs/jobs.hpp"

namespace rc {

/// What of a square its own and its neighbours' collision depends on.
struct Obstacles {
    SquareId id;
    /// On their visual levels.
    std::array<BitPlane, kLevels> blocked_floor{};
    std::optional<std::vector<PackedLoc>> locs;

    /// The square must have terrain.
    static Obstacles of(const Square& square);
};

/// Looks up the floors of a square that has terrain, so that the library has a gap for each that is missing.
void find_floors(const Square& square, const Library& library);

/// Works out collision by the game client's rules. It is thread safe.
class CollisionBuilder {
public:
    /// A loc without a definition blocks nothing, and is a gap in the library.
    explicit CollisionBuilder(const Library& library);

    /// Those of a neighbour's locs that block some of the square.
    std::vector<PackedLoc> spilling_into(SquareId square, std::span<const PackedLoc> neighbours_locs) const;
    /// A square whose locs are unknown is solid throughout.
    SquareCollision build(const Obstacles& own, std::span<const PackedLoc> spilled) const;

private:
    template <class Mark>
    void mark(SquareId square, const PackedLoc& loc, Mark&& mark_tile) const;

    const Library& library_;
    std::unordered_map<i32, LocBlocking> blocking_;
};

struct CompiledSquare {
    SquareId id;
    std::optional<std::vector<PackedLoc>> locs;
    std::vector<PackedLoc> spilled;
    SquareCollision collision;
};

/// Reads squares and their neighbours, and then gives each chosen one's collision.
class MapCompiler {
public:
    /// Fails if the source has none of the chosen squares.
    MapCompiler(const Library& library, const Regions& regions, const Jobs& jobs);

    /// The chosen squares and those around them, which all have to be passed to `read`.
    std::span<const SquareId> wanted() const { return wanted_; }
    bool is_chosen(SquareId square) const { return regions_.contains(square); }
    /// Reads `wanted()[index]`. It is thread safe for different indexes. What is missing goes to the library's gaps.
    Square read(size_t index);

    /// Calls `use` for each chosen square that has terrain, in order. Fails if there is none.
    void finish(FunctionRef<void(const CompiledSquare&)> use) const;

private:
    const Library& library_;
    const Regions& regions_;
    const Jobs& jobs_;
    std::vector<SquareId> wanted_;
    std::vector<std::optional<Obstacles>> obstacles_;
};

/// The collision of some squares in memory, without a pack.
class CompiledCollision {
public:
    CompiledCollision(const Library& library, const Regions& regions, const Jobs& jobs);
    CompiledCollision(const CompiledCollision&) = delete;
    CompiledCollision& operator=(const CompiledCollision&) = delete;

    const CollisionMap& map() const { return *map_; }

private:
    CollisionTables tables_;
    std::vector<BitPlane> planes_;
    std::optional<CollisionMap> map_;
};

}  // namespace rc
