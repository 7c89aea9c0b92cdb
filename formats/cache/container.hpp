#pragma once

// A container wraps each stored group: method, stored length, [plain length,] data, and then an optional version.

#include <optional>

#include "libs/base/fields.hpp"
#include "libs/codec/xtea.hpp"

namespace rc {

enum class Compression : u8 { none, bzip2, gzip };
RC_ENUM_NAMES(Compression, "none", "bzip2", "gzip");

/// The most that one group may unpack to. The largest real ones hold a few megabytes.
inline constexpr size_t kMostGroupBytes = size_t{128} << 20;

/// A view of stored bytes whose lengths have been checked.
struct Container {
    Compression compression = Compression::none;
    /// All but the version: what the index's checksum covers.
    ByteSpan body;
    /// 0, 2 or 4 bytes.
    ByteSpan version;

    static Container parse(ByteSpan stored);

    /// Whether there is a version, and it is not this one.
    bool has_other_version(i32 expected) const;
    /// Replaces `out`'s contents. A wrong key shows as an Error, unless the container is uncompressed.
    void unpack(const XteaKey* key, Bytes& out) const;
};

/// Makes a container without a version.
Bytes pack_container(ByteSpan data, Compression compression, const XteaKey* key = nullptr);

}  // namespace rc
