#pragma once

// The kinds of record, where a cache keeps each, and what can be done with one without knowing its type.

#include <memory>

#include "formats/assets/build.hpp"
#include "libs/base/fields.hpp"

namespace rc {

struct Io;
class JsonView;
class JsonWriter;
struct LinkWalk;
class OpcodeTable;

/// Packs store these numbers, so new kinds go at the end.
enum class Kind : u8 {
    underlay,
    overlay,
    loc,
    npc,
    item,
    seq,
    spotanim,
    kit,
    varbit,
    varp,
    varc,
    varc_string,
    clan_var,
    clan_setting,
    var_group,
    inventory,
    enumeration,
    structure,
    param,
    string_vector,
    hitsplat,
    health_bar,
    map_element,
    world_entity,
    water,
    ambience,
    db_table,
    db_row,
    db_index,
    gameval,
    graphics_defaults,
    model,
    skeleton,
    frame,
    curves,
    sprite,
    font,
    texture,
    component,
    script,
    sound,
    song,
    jingle,
    patch,
    vorbis_setup,
    vorbis_sample,
    map_area,
    map_composite,
    map_geography,
    world_area,
    zone_colours,
    recording,
};

struct Codec {
    /// Decodes, and drops the result.
    void (*check)(Io& io) = nullptr;
    /// Decodes for a Library.
    std::shared_ptr<const void> (*decode_shared)(ByteSpan bytes, Build build, i32 id) = nullptr;
    /// Decodes, and writes the fields into the object that is open.
    void (*write_json)(Io& io, JsonWriter& out, bool full) = nullptr;
    /// Encodes what `write_json` wrote in full.
    Bytes (*encode_json)(JsonView view, Build build, i32 id) = nullptr;
    /// Decodes, and encodes for another build. Adds the names of the fields that this build cannot hold.
    Bytes (*transcode)(Io& io, Build target, std::vector<std::string_view>& dropped) = nullptr;
    /// Decodes, and goes through the record's typed ids. Without `io` it takes a record that holds the defaults.
    void (*walk_links)(Io* io, LinkWalk& walk) = nullptr;
    /// Null unless the kind is a definition.
    const OpcodeTable& (*table)() = nullptr;
};

template <class T>
Codec make_codec();

/// How a record's id follows from its group and file.
struct Home {
    int index = 0;
    /// The one group whose files are the records, or -1 if they are spread over the index.
    i32 group = -1;
    /// For spread records: the id is the group shifted left by this, plus the file. With 0, a group is one record.
    int file_bits = 0;
    /// Where a group is one record: which of its files that is.
    i32 only_file = 0;

    /// None if the id would not tell this group and file from others.
    std::optional<i32> id_of(i32 in_group, i32 file) const;
    i32 group_of(i32 id) const { return group >= 0 ? group : id >> file_bits; }
    i32 file_of(i32 id) const { return group >= 0 ? id : (id & ((1 << file_bits) - 1)) + only_file; }
};

struct KindInfo {
    Kind kind;
    /// As `dump` takes it: "locs".
    std::string_view name;
    /// As messages say it: "loc".
    std::string_view singular;
    Home home;
    Codec codec;
    /// The builds at which its layout changes in a way that a decoder has to know.
    std::vector<Build> breaks;
};

const KindInfo& info_of(Kind kind);
std::span<const KindInfo> all_kinds();
const KindInfo* find_kind(std::string_view name);
/// For a word that a person typed: "items", "item", "Map element" or "map_elements". Null if it is no kind.
const KindInfo* kind_called(std::string_view word);
/// The singular as one word in lower case, such as "map_element".
std::string word_for(Kind kind);

}  // namespace rc
