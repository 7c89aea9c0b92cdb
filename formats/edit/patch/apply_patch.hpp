#pragma once

#include "formats/edit/patch/patch_names.hpp"
#include "formats/edit/patch/patched_source.hpp"

namespace rc {

/// Applies the patch in a folder. An Error names the file and the line.
void apply_patch(const Path& folder, PatchedSource& source, const Jobs& jobs, const Notes& notes);

/// The containers or files that then differ from the base's, for write_updated_cache.
Containers pack_patch(const PatchedSource& source, const Jobs& jobs);

// The steps of apply_patch.

/// Gives the place of each record that is removed.
std::map<PatchedSource::Key, std::string> patch_records(const PatchFiles& files, PatchNames& names,
                                                        PatchedSource& source, const Notes& notes);
void patch_map(const PatchFiles& files, PatchNames& names, PatchedSource& source);
/// The client finds a table's rows through indexes. This makes anew those of each table whose rows have changed.
void update_database_indexes(PatchedSource& source);

}  // namespace rc
