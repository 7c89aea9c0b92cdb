#pragma once

#include "formats/assets/cache_source.hpp"
#include "formats/cache/cache_builder.hpp"

namespace rc {

/// The records of a revision 317 cache in the layouts of Old School build 1, from where `transcode` takes them on.
/// Frames and components get the ids that those have there. Each frame of a sprite that an interface shows becomes a
/// sprite of its own, with a name such as "magicon,3".
CacheDraft as_build_1(const CacheSource& source, const Jobs& jobs, GapLog& gaps);

}  // namespace rc
