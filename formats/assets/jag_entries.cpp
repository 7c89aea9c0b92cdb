#include "formats/assets/jag_entries.hpp"

#include "formats/assets/animation.hpp"
#include "formats/assets/component.hpp"
#include "formats/assets/floor.hpp"
#include "formats/assets/kit.hpp"
#include "formats/assets/record.hpp"
#include "formats/assets/seq.hpp"
#include "formats/assets/sound.hpp"
#include "formats/assets/spotanim.hpp"
#include "formats/assets/variables.hpp"

namespace rc::jag {
namespace {

constexpr int kNoId = 0xFFFF;

template <class T>
void skip_record(Io& io) {
    T record;
    if constexpr (Definition<T>) {
        transfer_opcodes(io, record);
    } else {
        transfer(io, record);
    }
}

/// The bytes that `read` goes past.
template <class Read>
ByteSpan bytes_read(ByteReader& in, Read&& read) {
    ByteReader start = in;
    Io io{.in = &in, .build = kRevision317};
    read(io);
    return start.read_bytes(in.offset() - start.offset());
}

/// One more than the highest id.
i64 extent_of(const Records& records) {
    const i64 extent = records.empty() ? 0 : i64{records.rbegin()->first} + 1;
    if (extent > kNoId) fail("build {} has no id above {}", kRevision317, kNoId - 1);
    return extent;
}

}  // namespace

std::span<const DefinitionFile> definition_files() {
    static constexpr std::array<DefinitionFile, 9> kFiles = {{{Kind::overlay, "flo", skip_record<Overlay>},
                                                              {Kind::kit, "idk", skip_record<Kit>},
                                                              {Kind::loc, "loc"},
                                                              {Kind::npc, "npc"},
                                                              {Kind::item, "obj"},
                                                              {Kind::seq, "seq", skip_record<Seq>},
                                                              {Kind::spotanim, "spotanim", skip_record<Spotanim>},
                                                              {Kind::varbit, "varbit", skip_record<Varbit>},
                                                              {Kind::varp, "varp", skip_record<Varp>}}};
    return kFiles;
}

void split_definitions(const DefinitionFile& file, ByteSpan data, ByteSpan sizes, Records& records) {
    ByteReader in(data);
    ByteReader size(sizes);
    i32 count = in.read_u16();
    if (file.skip == nullptr) count = within("its sizes", [&] { return size.read_u16(); });
    for (i32 id = 0; id < count; ++id) {
        records[id] = within(fmt::format("{} {}", info_of(file.kind).singular, id), [&] {
            return copy_of(file.skip != nullptr ? bytes_read(in, file.skip) : in.read_bytes(size.read_u16()));
        });
    }
}

std::array<Bytes, 2> join_definitions(const Records& records) {
    ByteWriter data;
    ByteWriter sizes;
    const i64 count = extent_of(records);
    data.write_u16(count);
    sizes.write_u16(count);
    const Bytes blank{0};
    for (i32 id = 0; id < count; ++id) {
        const Bytes& record = records.contains(id) ? records.at(id) : blank;
        data.write_bytes(record);
        sizes.write_u16(std::ssize(record));
    }
    return {data.take(), sizes.take()};
}

void split_components(ByteSpan data, Records& records) {
    // Each record is read in place, behind its interface's id, which is put where its own was.
    Bytes bytes = copy_of(data);
    ByteReader in(bytes);
    in.read_u16();
    for (int interface = kNoId; !in.done();) {
        if (ByteReader(in).read_u16() == kNoId) interface = static_cast<u16>(in.read_u32());
        const i32 id = ByteReader(in).read_u16();
        bytes[in.offset()] = static_cast<u8>(interface >> 8);
        bytes[in.offset() + 1] = static_cast<u8>(interface);
        records[id] =
            within(fmt::format("component {}", id), [&] { return copy_of(bytes_read(in, skip_record<Component>)); });
    }
}

Bytes join_components(const Records& records) {
    ByteWriter out;
    out.write_u16(extent_of(records));
    int interface = kNoId;
    for (const auto& [id, record] : records) {
        ByteReader in(record);
        if (const int own = in.read_u16(); own != std::exchange(interface, own)) {
            out.write_u16(kNoId);
            out.write_u16(own);
        }
        out.write_u16(id);
        out.write_bytes(in.read_rest());
    }
    return out.take();
}

void split_sounds(ByteSpan data, Records& records) {
    ByteReader in(data);
    for (i32 id = in.read_u16(); id != kNoId; id = in.read_u16())
        records[id] = within(fmt::format("sound {}", id), [&] { return copy_of(bytes_read(in, skip_record<Sound>)); });
}

Bytes join_sounds(const Records& records) {
    extent_of(records);
    ByteWriter out;
    for (const auto& [id, record] : records) {
        out.write_u16(id);
        out.write_bytes(record);
    }
    out.write_u16(kNoId);
    return out.take();
}

// The order is: the number of frames; each one's id and number of transforms; their axes; their values; their lengths;
// the skeleton; and the sizes of those four lists. A frame's record is its length, its skeleton and then the rest.
AnimationSet split_animation_set(ByteSpan data, i32 id) {
    ByteReader in(data);
    ByteReader sizes = in.take_last(8);
    const size_t count = in.read_u16();
    ByteReader heads = in.take(sizes.read_u16());
    ByteReader axes = in.take(sizes.read_u16());
    ByteReader values = in.take(sizes.read_u16());
    ByteReader lengths = in.take(sizes.read_u16());
    AnimationSet set{copy_of(in.read_rest())};
    for (size_t i = 0; i < count; ++i) {
        const i32 frame = heads.read_u16();
        const ByteSpan own_axes = axes.read_bytes(heads.read_u8());
        ByteWriter out;
        out.write_u8(lengths.read_u8());
        out.write_u16(id);
        out.write_u8(std::ssize(own_axes));
        out.write_bytes(own_axes);
        out.write_bytes(bytes_read(values, [&](Io& io) {
            for (const u8 bits : own_axes) {
                for (int axis = std::popcount(bits & 7u); axis > 0; --axis) io.in->read_signed_smart();
            }
        }));
        set.frames[frame] = out.take();
    }
    for (const ByteReader& list : {heads, axes, values, lengths}) list.expect_done();
    return set;
}

Bytes join_animation_set(const AnimationSet& set) {
    std::array<ByteWriter, 4> lists;
    auto& [heads, axes, values, lengths] = lists;
    for (const auto& [id, record] : set.frames) {
        ByteReader in(record);
        lengths.write_u8(in.read_u8());
        in.read_u16();
        const size_t transforms = in.read_u8();
        if (transforms == 0 && !in.done()) fail("frame {}: it has more than {} transforms", id, UINT8_MAX);
        heads.write_u16(id);
        heads.write_u8(static_cast<i64>(transforms));
        axes.write_bytes(in.read_bytes(transforms));
        values.write_bytes(in.read_rest());
    }
    ByteWriter out;
    out.write_u16(std::ssize(set.frames));
    for (const ByteWriter& list : lists) out.write_bytes(list.bytes());
    out.write_bytes(set.skeleton);
    for (const ByteWriter& list : lists) out.write_u16(static_cast<i64>(list.size()));
    return out.take();
}

i32 skeleton_of_frame(ByteSpan record) {
    return ByteReader(record).read_u24() & kNoId;
}

Sprite split_sprite(ByteSpan entry, ByteSpan index) {
    using namespace wire;
    ByteReader pixels(entry);
    ByteReader head(index);
    head.read_bytes(pixels.read_u16());
    Io head_io{.in = &head};
    Io pixel_io{.in = &pixels};
    Sprite sprite;
    each(uint16, uint16, list(plus(1, uint8), uint24))(head_io, sprite.width, sprite.height, sprite.palette);
    while (!pixels.done()) {
        Sprite::Picture& frame = sprite.frames.emplace_back();
        each(uint8, uint8, uint16, uint16, boolean)(head_io, frame.x, frame.y, frame.width, frame.height,
                                                    frame.stored_by_column);
        transfer_plane(pixel_io, frame, frame.indexes);
    }
    return sprite;
}

Bytes join_sprite(const Sprite& sprite, Bytes& index) {
    using namespace wire;
    if (sprite.palette.size() > most_sprite_colours(kRevision317))
        fail("it has {} colours, and build {} takes {}", sprite.palette.size(), kRevision317,
             most_sprite_colours(kRevision317));
    if (index.size() > UINT16_MAX) fail("its archive has no room for another sprite");
    ByteWriter pixels;
    ByteWriter head;
    pixels.write_u16(std::ssize(index));
    Io head_io{.out = &head};
    Io pixel_io{.out = &pixels};
    Sprite own = sprite;
    each(uint16, uint16, list(plus(1, uint8), uint24))(head_io, own.width, own.height, own.palette);
    for (Sprite::Picture& frame : own.frames) {
        if (frame.alphas) fail("build {} has no way to store alphas", kRevision317);
        // Only its pixels show that a frame is there.
        if (frame.indexes.bytes.empty()) frame = {.width = 1, .height = 1, .indexes = {{0}}};
        each(uint8, uint8, uint16, uint16, boolean)(head_io, frame.x, frame.y, frame.width, frame.height,
                                                    frame.stored_by_column);
        transfer_plane(pixel_io, frame, frame.indexes);
    }
    index.insert(index.end(), head.bytes().begin(), head.bytes().end());
    return pixels.take();
}

std::vector<MapRow> split_map_index(ByteSpan data) {
    constexpr size_t kRowSize = 7;
    std::vector<MapRow> rows;
    for (ByteReader in(data); in.remaining() >= kRowSize;)
        rows.push_back({{in.read_u16()}, in.read_u16(), in.read_u16(), in.read_u8()});
    return rows;
}

Bytes join_map_index(std::span<const MapRow> rows) {
    ByteWriter out;
    for (const MapRow& row : rows) {
        for (const i32 number : {i32{row.square.value}, row.terrain_file, row.locs_file}) out.write_u16(number);
        out.write_u8(row.is_prefetched);
    }
    return out.take();
}

}  // namespace rc::jag
