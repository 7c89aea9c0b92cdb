// For each loc: the rise of its id, and then for each placement the rise of its packed position plus one, and a byte of
// shape and rotation. A zero ends either list.

#include "formats/assets/placement.hpp"

#include <algorithm>

#include "libs/json/view.hpp"
#include "libs/json/writer.hpp"

namespace rc {
namespace {

/// A smart of this value is followed by another to add to it.
constexpr i32 kContinues = 0x7FFF;
constexpr i32 kPositions = 1 << 14;

i32 position_of(const Placement& placement) {
    return placement.level << 12 | placement.x << 6 | placement.y;
}

void read_placements(ByteReader& source, Placements& placements) {
    ByteReader in = source;  // A copy stays in registers.
    placements.reserve(in.remaining() / 2);
    for (i64 id = -1; in.peek() != 0;) {
        for (i32 rise = kContinues; rise == kContinues; id += rise) rise = in.read_smart();
        if (id < 0 || id > INT32_MAX) in.reject("the loc id {} is out of range", +id);
        for (i32 position = 0, rise = in.read_smart(); rise != 0; rise = in.read_smart()) {
            position += rise - 1;
            const u8 form = in.read_u8();
            if (position >= kPositions) in.reject("loc {} lies outside the square", +id);
            if (form >> 2 > static_cast<int>(Shape::floor_decor))
                in.reject("loc {} has the unknown shape {}", +id, form >> 2);
            placements.push_back({LocId(static_cast<i32>(id)), static_cast<u8>(position >> 12),
                                  static_cast<u8>(position >> 6 & 63), static_cast<u8>(position & 63),
                                  static_cast<Shape>(form >> 2), static_cast<u8>(form & 3)});
        }
    }
    in.read_u8();
    source = in;
}

void write_placements(ByteWriter& out, Placements placements) {
    std::ranges::stable_sort(placements, {}, [](const Placement& one) { return std::pair(one.loc, position_of(one)); });
    i64 id = -1;
    for (auto next = placements.begin(); next != placements.end();) {
        if (!next->loc) fail("a placement has no loc");
        i64 rise = next->loc.value - std::exchange(id, next->loc.value);
        for (; rise >= kContinues; rise -= kContinues) out.write_smart(kContinues);
        out.write_smart(rise);
        for (i32 position = 0; next != placements.end() && next->loc.value == id; ++next) {
            out.write_smart(position_of(*next) - std::exchange(position, position_of(*next)) + 1);
            out.write_u8(static_cast<int>(next->shape) << 2 | next->rotation);
        }
        out.write_u8(0);
    }
    out.write_u8(0);
}

}  // namespace

void transfer(Io& io, Placements& placements) {
    io.reading() ? read_placements(*io.in, placements) : write_placements(*io.out, placements);
}

void to_json(JsonWriter& out, const Placement& placement) {
    out.value(std::array<i32, 6>{placement.loc.value, placement.level, placement.x, placement.y,
                                 static_cast<i32>(placement.shape), placement.rotation});
}

void from_json(JsonView view, Placement& placement) {
    if (view.size() != 6) view.reject("expected [loc, level, x, y, shape, rotation]");
    const auto byte = [&](size_t index, int most) { return static_cast<u8>(view[index].integer(0, most)); };
    placement = {LocId(static_cast<i32>(view[0].integer(0, INT32_MAX))),
                 byte(1, kLevels - 1),
                 byte(2, kSquareSize - 1),
                 byte(3, kSquareSize - 1),
                 static_cast<Shape>(byte(4, static_cast<int>(Shape::floor_decor))),
                 byte(5, 3)};
}

}  // namespace rc
