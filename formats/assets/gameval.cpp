#include "formats/assets/gameval.hpp"

#include <algorithm>

#include "formats/assets/library.hpp"
#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

enum GamevalGroup { kTables = 10, kOldInterfaces = 13, kInterfaces = 14 };

/// A flag, the name, and the columns up to a 0. The byte before a column counts up from 2, and only its not being 0
/// matters.
void table_names(Io& io, Gameval& gameval) {
    bool named = !gameval.name.empty() || !gameval.members.empty();
    boolean(io, named);
    if (!named) return;
    text(io, gameval.name);
    i32 next = 0;
    until(0, [&](Io& inner, Gameval::Member& column) {
        int count = std::min(next + 2, 0xFF);
        uint8(inner, count);
        fields(constant(next++), text)(inner, column);
    })(io, gameval.members);
}

/// Only the low byte of each id is stored, and 255 also ends the list, so only the end of the record tells them apart.
void old_component_names(Io& io, Gameval& gameval) {
    i32 high = 0;
    const auto has_next = [](Io& inner) {
        ByteReader ahead = *inner.in;
        return ahead.read_u8() != 0xFF || (!ahead.done() && ahead.peek() != 0);
    };
    repeat(has_next, [&](Io& inner, Gameval::Member& component) {
        fields(plus(-high, uint8), text)(inner, component);
        if (component.id == high + 0xFF) high += 0x100;
    })(io, gameval.members);
    marker(io, 0xFF);
    while (io.reading() && !io.in->done()) marker(io, 0);  // Real records may be padded.
}

void component_names(Io& io, Gameval& gameval) {
    repeat([](Io& inner) { return ByteReader(*inner.in).read_u16() != 0xFFFF; }, fields(id16, text))(io,
                                                                                                     gameval.members);
    marker(io, 0xFF);
    marker(io, 0xFF);
}

}  // namespace

void transfer(Io& io, Gameval& gameval) {
    const i32 group = info_of(Kind::gameval).home.group_of(io.id);
    if (group == kTables) return table_names(io, gameval);
    if (group == kOldInterfaces || group == kInterfaces) {
        text(io, gameval.name);
        return group == kInterfaces ? component_names(io, gameval) : old_component_names(io, gameval);
    }
    if (io.reading()) {
        gameval.name = text_of(io.in->read_rest());
    } else {
        io.out->write_bytes(bytes_of(gameval.name));
    }
}

std::optional<i32> gameval_group(Kind kind, Build build) {
    switch (kind) {
        case Kind::component: return build >= 232 ? kInterfaces : kOldInterfaces;
        case Kind::item: return 0;
        case Kind::npc: return 1;
        case Kind::inventory: return 2;
        case Kind::varp: return 3;
        case Kind::varbit: return 4;
        case Kind::loc: return 6;
        case Kind::seq: return 7;
        case Kind::spotanim: return 8;
        case Kind::db_row: return 9;
        case Kind::db_table: return kTables;
        case Kind::jingle: return 11;
        case Kind::sprite: return 12;
        case Kind::varc: return 15;
        default: return std::nullopt;
    }
}

std::optional<i32> gameval_id(Kind kind, i32 id, Build build) {
    const auto group = gameval_group(kind, build);
    return group ? info_of(Kind::gameval).home.id_of(*group, id) : std::nullopt;
}

Gameval gameval_of(const Source& source, Kind kind, i32 id) {
    const auto own = gameval_id(kind, id, source.build_of(Kind::gameval));
    const auto gameval = own && source.lists(Kind::gameval, *own) ? Library(source).take(Id<Gameval>(*own)) : nullptr;
    return gameval ? *gameval : Gameval();
}

std::string gameval_name(const Source& source, Kind kind, i32 id) {
    if (kind != Kind::component) return gameval_of(source, kind, id).name;
    const Gameval interface = gameval_of(source, kind, id >> 16);
    const auto member = std::ranges::find(interface.members, id & 0xFFFF, &Gameval::Member::id);
    return member != interface.members.end() ? fmt::format("{}:{}", interface.name, member->name) : "";
}

template Codec make_codec<Gameval>();

}  // namespace rc
