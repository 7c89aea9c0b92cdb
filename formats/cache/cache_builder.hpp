#pragma once

#include "formats/cache/cache.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/files/output.hpp"
#include "libs/jobs/jobs.hpp"

namespace rc {

/// A group that is still to be packed.
struct GroupDraft {
    struct File {
        i32 name_hash = 0;
        Bytes bytes;
    };

    i32 name_hash = 0;
    i32 version = 1;
    Compression compression = Compression::gzip;
    std::map<i32, File> files;
    /// What it is encrypted with.
    std::optional<XteaKey> key;
    /// For a group whose key was not known: its container without the version, and what its table gives as its unpacked
    /// size. These are used while it has no files.
    Bytes locked;
    u32 locked_size = 0;
};

struct IndexDraft {
    i32 protocol = 7;
    i32 revision = 1;
    bool named = false;
    bool has_sizes = true;
    std::map<i32, GroupDraft> groups;
};

/// A whole cache as plain files, by index.
using CacheDraft = std::map<int, IndexDraft>;

struct PackedGroup {
    GroupEntry entry;
    /// With a version of two bytes.
    Bytes stored;
};

PackedGroup pack_group(i32 id, const GroupDraft& draft);

constexpr i32 next_version(i32 version) {
    return static_cast<i32>(static_cast<u32>(version) + 1);
}

/// Packs every group and makes the reference tables.
Containers pack_cache(const CacheDraft& draft, const Jobs& jobs);

/// Writes a store's files into a folder, or into an archive if `path` names one. Files of an earlier cache in that
/// folder are removed. The installed game's folder is refused.
void write_cache_files(const Path& path, const FileMap& files);
/// The same for a folder that `fill` fills.
void write_cache_folder(const Path& path, FunctionRef<void(const OutputFolder&)> fill);

}  // namespace rc
