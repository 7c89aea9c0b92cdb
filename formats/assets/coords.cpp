#include "formats/assets/coords.hpp"

#include <algorithm>

#include "libs/json/view.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

SquareId parse_square(std::string_view text) {
    const auto parts = split(text, text.find('_') != std::string_view::npos ? '_' : ',');
    const auto x = parse_unsigned(trim(parts.front()));
    const auto y = parse_unsigned(trim(parts.back()));
    if (x && parts.size() == 1 && *x <= 0xFFFF) return {static_cast<u16>(*x)};
    if (!x || !y || parts.size() != 2)
        fail("\"{}\" is not a square: write 50,53 or 12853, or a block as 48,51:52,55", text);
    if (*x >= kWorldSquares || *y >= kWorldSquares) {
        fail("square {},{} is outside the world; if that is a tile, its square is {},{}", *x, *y, *x / kSquareSize,
             *y / kSquareSize);
    }
    return SquareId::at(static_cast<int>(*x), static_cast<int>(*y));
}

bool in_block(SquareId square, const std::pair<SquareId, SquareId>& block) {
    return square.x() >= block.first.x() && square.x() <= block.second.x() && square.y() >= block.first.y() &&
           square.y() <= block.second.y();
}

int coordinate(JsonView view, int limit) {
    return static_cast<int>(view.integer(0, limit - 1));
}

}  // namespace

std::optional<SquareId> SquareId::moved(int dx, int dy) const {
    const int new_x = x() + dx;
    const int new_y = y() + dy;
    if (new_x < 0 || new_y < 0 || new_x >= kWorldSquares || new_y >= kWorldSquares) return std::nullopt;
    return at(new_x, new_y);
}

std::vector<SquareId> SquareId::with_neighbours() const {
    std::vector<SquareId> squares;
    for (int i = 0; i < 9; ++i) {
        if (const auto square = moved(i / 3 - 1, i % 3 - 1)) squares.push_back(*square);
    }
    return squares;
}

void Regions::add(std::string_view text) {
    const size_t colon = text.find(':');
    add(parse_square(text.substr(0, colon)), parse_square(text.substr(colon + 1)));
}

void Regions::add(SquareId corner, SquareId opposite) {
    blocks_.emplace_back(SquareId::at(std::min(corner.x(), opposite.x()), std::min(corner.y(), opposite.y())),
                         SquareId::at(std::max(corner.x(), opposite.x()), std::max(corner.y(), opposite.y())));
}

bool Regions::contains(SquareId square) const {
    return is_all() || std::ranges::any_of(blocks_, [&](const auto& block) { return in_block(square, block); });
}

std::vector<SquareId> Regions::select(std::span<const SquareId> present) const {
    for (const auto& block : blocks_) {
        if (std::ranges::any_of(present, [&](SquareId square) { return in_block(square, block); })) continue;
        if (block.first == block.second) fail("there is no square {}", to_string(block.first));
        fail("there is no square in {}:{}", to_string(block.first), to_string(block.second));
    }
    std::vector<SquareId> chosen;
    std::ranges::copy_if(present, std::back_inserter(chosen), [&](SquareId square) { return contains(square); });
    return chosen;
}

std::string to_string(Tile tile) {
    return fmt::format("{},{},{}", tile.x, tile.y, tile.level);
}

std::string to_string(SquareId square) {
    return fmt::format("{},{}", square.x(), square.y());
}

void to_json(JsonWriter& out, Point point) {
    out.value(std::array{point.x, point.y});
}

void to_json(JsonWriter& out, Tile tile) {
    out.value(std::array{tile.x, tile.y, tile.level});
}

void from_json(JsonView view, Point& point) {
    if (view.size() != 2) view.reject("expected [x, y]");
    point = {coordinate(view[0], kWorldSize), coordinate(view[1], kWorldSize)};
}

void from_json(JsonView view, Tile& tile) {
    if (view.size() != 3) view.reject("expected [x, y, level]");
    tile = {coordinate(view[0], kWorldSize), coordinate(view[1], kWorldSize), coordinate(view[2], kLevels)};
}

}  // namespace rc
