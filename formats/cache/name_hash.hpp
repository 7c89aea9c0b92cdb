#pragma once

#include "libs/base/bytes.hpp"

namespace rc {

/// The hash by which an index knows a name: Java's string hash of its lower-case CP1252 bytes.
constexpr i32 name_hash(std::string_view name, i32 prefix_hash = 0) {
    auto hash = static_cast<u32>(prefix_hash);
    for (const char letter : name)
        hash = hash * 31 + static_cast<u8>(letter >= 'A' && letter <= 'Z' ? letter + 32 : letter);
    return static_cast<i32>(hash);
}

/// The hash by which an archive of revision 317 knows an entry.
constexpr i32 entry_hash(std::string_view name, i32 prefix_hash = 0) {
    auto hash = static_cast<u32>(prefix_hash);
    for (const char letter : name)
        hash = hash * 61 + static_cast<u8>(letter >= 'a' && letter <= 'z' ? letter - 32 : letter) - 32;
    return static_cast<i32>(hash);
}

}  // namespace rc
