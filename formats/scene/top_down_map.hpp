#pragma once

#include "formats/assets/colour.hpp"
#include "formats/assets/loc.hpp"
#include "formats/scene/map_view.hpp"
#include "formats/scene/surroundings.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/image/image.hpp"

namespace rc {

struct MapStyle {
    int level = 0;
    bool walls = true;
    bool scenes = true;
    bool icons = true;
    double brightness = kUsualBrightness;
};

/// Draws squares from above, as the game's minimap does. Any windows fit together. It is thread safe.
class TopDownMap {
public:
    /// Fails if the source has none of the squares.
    TopDownMap(const Library& library, const Regions& regions, MapStyle style);

    /// In rising order.
    std::span<const SquareId> squares() const { return chosen_; }
    /// It is transparent where there is no floor, but holes in the ground are black.
    Image draw(const MapView& view) const;

private:
    void draw_floors(const Surroundings& map, const MapView& view, Image& image) const;
    std::optional<Rgba> overlay_colour(u16 stored, Tile at) const;
    bool is_shown(const Terrain& terrain, int level, int x, int y) const;
    void for_each_loc(const Square& square, FunctionRef<void(const Loc&, const Placement&, Tile)> visit) const;
    void draw_scene(const Loc& loc, Tile at, const MapView& view, Image& image) const;
    void draw_icon(const Loc& loc, Tile at, const MapView& view, Image& image) const;
    /// Null, and a gap, if the sprite lacks the frame or is too large.
    const Image* picture(SpriteId sprite, i32 frame, Tile at) const;

    const Library& library_;
    MapStyle style_;
    Palette palette_;
    std::vector<SquareId> chosen_;
    SquareCache cache_;
    /// Each is looked for when it is first needed, so that it is a gap only then.
    mutable std::once_flag found_scenes_;
    mutable std::once_flag found_icons_;
    mutable SpriteId scenes_;
    mutable SpriteId icons_;
    mutable std::mutex mutex_;
    mutable std::map<std::pair<SpriteId, i32>, Image> pictures_;
};

}  // namespace rc
