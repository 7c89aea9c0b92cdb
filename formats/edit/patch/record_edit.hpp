#pragma once

#include "formats/edit/patch/patch_files.hpp"
#include "formats/edit/patch/patched_source.hpp"

namespace rc {

/// All that a patch says about one record.
struct RecordEdit {
    Kind kind{};
    i32 id = 0;
    /// Of its first line or file.
    std::string place;
    std::vector<const PatchLine*> lines;
    /// By frame.
    std::map<size_t, Path> files;
    EditedValues values;

    std::optional<i32> like;
    bool removes = false;
    /// Its gameval, and the name whose hash finds it.
    std::string named;
    double units_per_tile = 1;

    /// Where a fault of this field is reported.
    std::string place_of(const std::string& field) const;
};

/// The record that the edit's files give. `earlier` is the one that it replaces or is like, if there is one. A texture
/// also puts its sprite.
Bytes import_record(const RecordEdit& edit, std::optional<ByteSpan> earlier, PatchedSource& source, const Notes& notes);

}  // namespace rc
