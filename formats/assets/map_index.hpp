#pragma once

// Finds squares in index 5. Before build 237 a square is two groups, named mX_Y and lX_Y. From then on it is one group,
// whose id is the square's: file 0 is its terrain, and file 1 its locs.

#include <map>

#include "formats/assets/build.hpp"
#include "formats/assets/coords.hpp"
#include "formats/cache/index.hpp"

namespace rc {

inline constexpr Build kFirstUnnamedMapBuild = 237;
inline constexpr i32 kTerrainFile = 0;
inline constexpr i32 kLocsFile = 1;

enum class MapPart : u8 { terrain, locs };

struct FilePlace {
    const GroupEntry* group = nullptr;
    /// Among the group's files.
    size_t position = 0;

    explicit operator bool() const { return group != nullptr; }
};

class MapIndex {
public:
    /// `index` may be null. It must outlive this.
    explicit MapIndex(const Index* index);

    /// Those that have terrain, in rising order.
    std::span<const SquareId> squares() const { return squares_; }
    FilePlace place(SquareId square, MapPart part) const;
    /// What a file is, if it is a square's terrain or locs.
    std::optional<std::pair<SquareId, MapPart>> part_at(i32 group, size_t position) const;

private:
    void add(SquareId square, MapPart part, FilePlace place);

    std::vector<SquareId> squares_;
    std::map<std::pair<SquareId, MapPart>, FilePlace> places_;
    std::map<std::pair<i32, size_t>, std::pair<SquareId, MapPart>> parts_;
};

/// A group's name in the older layout.
std::string map_group_name(SquareId square, MapPart part);

}  // namespace rc
