#include "formats/assets/kind.hpp"

#include <algorithm>

#include "libs/text/strings.hpp"

namespace rc {

// The types are only named here. Each one's own source file instantiates make_codec.
struct Ambience;
struct ClanVar;
struct Component;
struct Curves;
struct DbIndex;
struct DbRow;
struct DbTable;
struct Enumeration;
struct Font;
struct Frame;
struct Gameval;
struct GraphicsDefaults;
struct HealthBar;
struct Hitsplat;
struct InventoryType;
struct Item;
struct Kit;
struct Loc;
struct WorldMapArea;
struct MapComposite;
struct MapElement;
struct MapGeography;
struct Model;
struct Npc;
struct Overlay;
struct Param;
struct Patch;
struct SoundRecording;
struct Script;
struct Seq;
struct Skeleton;
struct Song;
struct Sound;
struct Spotanim;
struct Sprite;
struct Structure;
struct Texture;
struct Underlay;
struct VarGroup;
struct Varbit;
struct Varc;
struct Varp;
struct VorbisSample;
struct VorbisSetup;
struct Water;
struct WorldArea;
struct WorldEntity;
struct ZoneColours;

namespace {

constexpr Home config(i32 group) {
    return {.index = 2, .group = group};
}

constexpr Home group_each(int index) {
    return {.index = index};
}

constexpr Home file_each(int index, int file_bits = 16) {
    return {.index = index, .file_bits = file_bits};
}

}  // namespace

std::span<const KindInfo> all_kinds() {
    static const std::vector<KindInfo> kKinds = {
        {Kind::underlay, "underlays", "underlay", config(1), make_codec<Underlay>()},
        {Kind::overlay, "overlays", "overlay", config(4), make_codec<Overlay>()},
        {Kind::loc, "locs", "loc", config(6), make_codec<Loc>(), {220}},
        {Kind::npc, "npcs", "NPC", config(9), make_codec<Npc>(), {210}},
        {Kind::item, "items", "item", config(10), make_codec<Item>()},
        {Kind::seq, "seqs", "seq", config(12), make_codec<Seq>(), {220, 226}},
        {Kind::spotanim, "spotanims", "spotanim", config(13), make_codec<Spotanim>()},
        {Kind::kit, "idks", "kit", config(3), make_codec<Kit>()},
        {Kind::varbit, "varbits", "varbit", config(14), make_codec<Varbit>()},
        {Kind::varp, "varps", "varp", config(16), make_codec<Varp>()},
        {Kind::varc, "varcs", "varc", config(19), make_codec<Varc>()},
        {Kind::varc_string, "varc_strings", "string varc", config(15), make_codec<Varc>()},
        {Kind::clan_var, "clan_vars", "clan variable", config(47), make_codec<ClanVar>()},
        {Kind::clan_setting, "clan_settings", "clan setting", config(54), make_codec<ClanVar>()},
        {Kind::var_group, "var_groups", "variable group", config(75), make_codec<VarGroup>()},
        {Kind::inventory, "invs", "inventory", config(5), make_codec<InventoryType>()},
        {Kind::enumeration, "enums", "enum", config(8), make_codec<Enumeration>()},
        {Kind::structure, "structs", "struct", config(34), make_codec<Structure>()},
        {Kind::param, "params", "param", config(11), make_codec<Param>()},
        {Kind::string_vector, "string_vectors", "string vector", config(37), make_codec<Varc>()},
        {Kind::hitsplat, "hitsplats", "hitsplat", config(32), make_codec<Hitsplat>()},
        {Kind::health_bar, "health_bars", "health bar", config(33), make_codec<HealthBar>()},
        {Kind::map_element, "map_elements", "map element", config(35), make_codec<MapElement>()},
        {Kind::world_entity, "world_entities", "world entity", config(72), make_codec<WorldEntity>()},
        {Kind::water, "waters", "water type", config(73), make_codec<Water>()},
        {Kind::ambience, "ambiences", "ambience", config(15), make_codec<Ambience>()},
        {Kind::db_table, "db_tables", "database table", config(39), make_codec<DbTable>()},
        {Kind::db_row, "db_rows", "database row", config(38), make_codec<DbRow>()},
        {Kind::db_index, "db_indexes", "database index", file_each(21), make_codec<DbIndex>()},
        {Kind::gameval, "gamevals", "gameval", file_each(24, 24), make_codec<Gameval>()},
        {Kind::graphics_defaults, "defaults", "graphics defaults", {17, 3}, make_codec<GraphicsDefaults>()},
        {Kind::model, "models", "model", group_each(7), make_codec<Model>()},
        {Kind::skeleton, "skeletons", "skeleton", group_each(1), make_codec<Skeleton>()},
        {Kind::frame, "frames", "frame", file_each(0), make_codec<Frame>()},
        {Kind::curves, "curves", "skeletal animation", file_each(22), make_codec<Curves>()},
        {Kind::sprite, "sprites", "sprite", group_each(8), make_codec<Sprite>()},
        {Kind::font, "fonts", "font", group_each(13), make_codec<Font>()},
        {Kind::texture, "textures", "texture", {9, 0}, make_codec<Texture>(), {233}},
        {Kind::component, "components", "component", file_each(3), make_codec<Component>(), {79, 237}},
        {Kind::script, "scripts", "script", group_each(12), make_codec<Script>(), {140, 237}},
        {Kind::sound, "sounds", "sound", group_each(4), make_codec<Sound>()},
        {Kind::song, "songs", "song", group_each(6), make_codec<Song>()},
        {Kind::jingle, "jingles", "jingle", group_each(11), make_codec<Song>()},
        {Kind::patch, "patches", "patch", group_each(15), make_codec<Patch>()},
        {Kind::vorbis_setup, "vorbis_setup", "Vorbis set-up", {14, 0}, make_codec<VorbisSetup>()},
        {Kind::vorbis_sample, "vorbis_samples", "Vorbis sample", group_each(14), make_codec<VorbisSample>()},
        {Kind::map_area, "map_areas", "world map area", {19, 0}, make_codec<WorldMapArea>(), {217}},
        {Kind::map_composite, "map_composites", "world map composite", {19, 1}, make_codec<MapComposite>(), {238}},
        {Kind::map_geography, "map_geography", "world map geography", file_each(18), make_codec<MapGeography>(), {209}},
        {Kind::world_area, "world_areas", "world area", {5, 25287}, make_codec<WorldArea>()},
        {Kind::zone_colours, "zone_colours", "zone colours", {17, 1}, make_codec<ZoneColours>()},
        {Kind::recording, "recordings", "recorded sound", {.index = 4, .only_file = 1}, make_codec<SoundRecording>()},
    };
    return kKinds;
}

const KindInfo& info_of(Kind kind) {
    return all_kinds()[static_cast<size_t>(kind)];
}

const KindInfo* find_kind(std::string_view name) {
    const auto kinds = all_kinds();
    const auto found = std::ranges::find(kinds, name, &KindInfo::name);
    return found != kinds.end() ? &*found : nullptr;
}

namespace {

std::string one_word(std::string_view text) {
    std::string word = lower_case(text);
    std::ranges::replace_if(
        word, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
    return word;
}

}  // namespace

const KindInfo* kind_called(std::string_view word) {
    const std::string wanted = one_word(word);
    for (const KindInfo& kind : all_kinds()) {
        const std::string singular = word_for(kind.kind);
        if (wanted == kind.name || wanted == singular || wanted == singular + "s") return &kind;
    }
    return nullptr;
}

std::string word_for(Kind kind) {
    return one_word(info_of(kind).singular);
}

std::optional<i32> Home::id_of(i32 in_group, i32 file) const {
    if (group >= 0) return in_group == group ? std::optional(file) : std::nullopt;
    file -= only_file;
    if (file >> file_bits != 0 || in_group > INT32_MAX >> file_bits) return std::nullopt;
    return in_group << file_bits | file;
}

}  // namespace rc
