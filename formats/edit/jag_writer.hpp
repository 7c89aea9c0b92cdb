#pragma once

// The inverse of jag_view.hpp.

#include "formats/cache/cache_update.hpp"

namespace rc::jag {

/// The stored files that edits of a view's groups change, with the version list. A removed file has no bytes.
Containers pack_edits(const Cache& view, const CacheEdits& edits);
/// All files of a cache.
Containers pack_cache(CacheDraft draft);

}  // namespace rc::jag
