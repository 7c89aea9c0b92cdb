#pragma once

// The in-game world map. A coordinate is packed as level << 28 | x << 14 | y, and a zone is 8 by 8 tiles.

#include "formats/assets/ids.hpp"
#include "formats/assets/kind.hpp"

namespace rc {

/// One page of the world map, such as the surface or a dungeon.
struct WorldMapArea {
    static constexpr Kind kKind = Kind::map_area;

    enum class SectionType : u8 { squares, square, zones, zone };

    /// A piece of the world, and where the page shows it.
    struct Section {
        SectionType type = SectionType::squares;
        i32 level = 0;
        i32 levels = 1;
        /// Each is, by type:
        /// - squares: x, y, last x, last y
        /// - square: x, y
        /// - zones: x, first zone, last zone, and the same for y
        /// - zone: x, zone, y, zone
        std::vector<i32> source;
        std::vector<i32> shown;

        RC_FIELDS(Section, type, level, levels, source, shown);
    };

    std::string key;
    std::string name;
    i32 origin = 0;
    i32 background = 0;
    i32 fill = 0;
    i32 unused = 1;
    bool is_main = false;
    i32 zoom = 100;
    std::vector<Section> sections;

    RC_FIELDS(WorldMapArea, key, name, origin, background, fill, unused, is_main, zoom, sections);
};
RC_ENUM_NAMES(WorldMapArea::SectionType, "squares", "square", "zones", "zone");

/// The pieces and the icons of the area with the same id.
struct MapComposite {
    static constexpr Kind kKind = Kind::map_composite;

    struct Piece {
        i32 level = 0;
        i32 levels = 1;
        std::array<i32, 2> source_square{};
        std::array<i32, 2> source_zone{};
        std::array<i32, 2> shown_square{};
        std::array<i32, 2> shown_zone{};
        /// The group and the file, before build 238.
        std::array<i32, 2> geography{-1, -1};

        RC_FIELDS(Piece, level, levels, source_square, source_zone, shown_square, shown_zone, geography);
    };

    struct Icon {
        MapElementId element;
        i32 position = 0;
        bool members = false;

        RC_FIELDS(Icon, element, position, members);
    };

    std::vector<Piece> squares;
    std::vector<Piece> zones;
    std::vector<Icon> icons;

    RC_FIELDS(MapComposite, squares, zones, icons);
};

/// The floors and the scenery that the world map draws for one square or zone, before build 238.
struct MapGeography {
    static constexpr Kind kKind = Kind::map_geography;

    struct Cell {
        /// Bit 0: only floors of one level. Bit 1: has overlays. Bit 2: has locs. Bits 3 and 4: levels, less one.
        i32 flags = 0;
        i32 underlay = 0;
        /// For each level: [overlay plus 1, shape times 4 plus rotation].
        std::vector<std::array<i32, 2>> overlays;
        /// For each level: [loc, shape times 4 plus rotation] pairs.
        std::vector<std::vector<std::array<i32, 2>>> locs;

        RC_FIELDS(Cell, flags, underlay, overlays, locs);
    };

    std::array<i32, 2> square{};
    std::optional<std::array<i32, 2>> zone;
    /// Column by column.
    std::vector<Cell> cells;

    RC_FIELDS(MapGeography, square, zone, cells);
};

/// A connected part of the world, and the stand-ins that are drawn beyond its edge.
struct WorldArea {
    static constexpr Kind kKind = Kind::world_area;

    struct StandIn {
        /// 1 a square, 2 a zone.
        i32 type = 1;
        i32 position = 0;
        i32 source = 0;

        RC_FIELDS(StandIn, type, position, source);
    };

    i32 rgb = 0;
    std::vector<StandIn> stand_ins;

    RC_FIELDS(WorldArea, rgb, stand_ins);
};

/// For each zone of a square, column by column, the colour of its world area. The id is the square's.
struct ZoneColours {
    static constexpr Kind kKind = Kind::zone_colours;

    std::array<i32, 64> colours{};

    RC_FIELDS(ZoneColours, colours);
};

void transfer(Io& io, WorldMapArea& area);
void transfer(Io& io, MapComposite& composite);
void transfer(Io& io, MapGeography& geography);
void transfer(Io& io, WorldArea& area);
void transfer(Io& io, ZoneColours& zones);
void summarise(JsonWriter& out, const MapGeography& geography);

}  // namespace rc
