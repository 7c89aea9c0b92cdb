#pragma once

// Writes a cache that differs from another in a few groups. All others keep their bytes.

#include "formats/cache/cache_builder.hpp"
#include "libs/base/function_ref.hpp"

namespace rc {

/// By index and group. None removes the group.
using CacheEdits = std::map<std::pair<int, i32>, std::optional<GroupDraft>>;

/// A group as a draft, with its files, its compression, its key and its version. Fails unless it can be read.
GroupDraft draft_of(const Cache& cache, int index, const GroupEntry& entry);

/// The edited groups as they are stored, and their tables with the next revision. A removed group has no bytes.
Containers pack_edits(const Cache& base, const CacheEdits& edits, const Jobs& jobs);

/// Writes the base with what `make_changes` gives in place of its own containers, and `beside` with it. Into a folder
/// in the base's layout, the base's files are copied while `make_changes` runs. Nothing is written if that fails.
void write_updated_cache(const Cache& base, FunctionRef<Containers()> make_changes, Layout layout,
                         const FileMap& beside, const Path& output, const Jobs& jobs);

}  // namespace rc
