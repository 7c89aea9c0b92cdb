#pragma once

// Every record type T has a `kKind`, and either `describe` (a definition) or `void transfer(Io&, T&)` beside it.

#include "formats/assets/kind.hpp"
#include "formats/assets/opcode_table.hpp"

namespace rc {

/// Takes untrusted bytes, and uses up every one of them or fails with the offset.
template <class T>
T decode(Io& io) {
    T record;
    transfer(io, record);
    io.in->expect_done();
    return record;
}

template <class T>
T decode(ByteSpan bytes, Build build, i32 id = 0) {
    ByteReader in(bytes);
    Io io{.in = &in, .build = build, .id = id};
    return decode<T>(io);
}

template <class T>
Bytes encode(const T& record, Build build, i32 id = 0) {
    ByteWriter out;
    Io io{.out = &out, .build = build, .id = id};
    transfer(io, const_cast<T&>(record));  // Writing changes nothing.
    return out.take();
}

/// All that is stored, into the object that is open.
template <class T>
void write_stored(JsonWriter& out, const T& record) {
    if constexpr (Definition<T>) {
        opcode_table<T>().write_json(out, &record);
    } else {
        out.fields(record);
    }
}

/// The inverse of write_stored. Absent members keep their defaults.
template <class T>
T read_stored(JsonView view, std::vector<std::string_view> other_keys = {"id"}) {
    T record;
    if constexpr (Definition<T>) {
        opcode_table<T>().read_json(view, &record, std::move(other_keys));
    } else {
        view.read_fields(record, std::move(other_keys));
    }
    return record;
}

/// What a person wants to see: a type's `summarise`, or its `resolved` values, or else all that is stored.
template <class T>
void write_summary(JsonWriter& out, const T& record) {
    if constexpr (requires { summarise(out, record); }) {
        summarise(out, record);
    } else if constexpr (requires { resolved(record); }) {
        write_stored(out, resolved(record));
    } else {
        write_stored(out, record);
    }
}

/// Each type's source file instantiates this, which spreads the cost of compiling.
template <class T>
Codec make_codec() {
    Codec codec;
    codec.check = [](Io& io) { decode<T>(io); };
    codec.decode_shared = [](ByteSpan bytes, Build build, i32 id) -> std::shared_ptr<const void> {
        return std::make_shared<const T>(decode<T>(bytes, build, id));
    };
    codec.write_json = [](Io& io, JsonWriter& out, bool full) {
        const T record = decode<T>(io);
        full ? write_stored(out, record) : write_summary(out, record);
    };
    codec.encode_json = [](JsonView view, Build build, i32 id) { return encode(read_stored<T>(view), build, id); };
    codec.transcode = [](Io& io, Build target, std::vector<std::string_view>& dropped) {
        T record = decode<T>(io);
        if constexpr (requires { adapt(record, target, dropped); }) adapt(record, target, dropped);
        if constexpr (Definition<T>) {
            for (const std::string_view name : opcode_table<T>().restrict_to(target, &record)) dropped.push_back(name);
        }
        return encode(record, target, io.id);
    };
    codec.walk_links = [](Io* io, LinkWalk& walk) {
        const T record = io != nullptr ? decode<T>(*io) : T();
        if constexpr (Definition<T>) {
            opcode_table<T>().walk_links(&record, walk);
        } else {
            walk.through(record);
        }
    };
    if constexpr (Definition<T>) codec.table = &opcode_table<T>;
    return codec;
}

}  // namespace rc
