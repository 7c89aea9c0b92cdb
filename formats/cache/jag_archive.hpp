#pragma once

// Revision 317 keeps its definitions, pictures and sounds in JAG archives: lists of entries that are found by the hash
// of a name. Either the whole archive is compressed with bzip2, or each entry is.

#include <optional>

#include "formats/cache/name_hash.hpp"

namespace rc {

struct JagArchive {
    struct Entry {
        i32 name_hash = 0;
        Bytes bytes;
    };

    bool is_compressed_whole = false;
    std::vector<Entry> entries;

    static JagArchive decode(ByteSpan stored);
    Bytes encode() const;

    /// The first of that name, as in the client.
    std::optional<size_t> position_of(i32 name_hash) const;
    /// Empty if there is none.
    ByteSpan find(std::string_view name) const;
    /// Adds it at the end, if there is none.
    Bytes& entry(i32 name_hash);
    Bytes& entry(std::string_view name) { return entry(entry_hash(name)); }
};

}  // namespace rc
