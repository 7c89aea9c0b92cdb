#pragma once

// Caches, packs and expected values for tests.

#include "formats/assets/cache_source.hpp"
#include "formats/cache/cache_builder.hpp"
#include "formats/edit/draft.hpp"
#include "formats/pack/pack.hpp"
#include "libs/image/image.hpp"
#include "libs/json/view.hpp"
#include "tests/support/support.hpp"

namespace rc::test {

/// The real build 1 cache. It needs the shared data.
const CacheSource& real_cache();
/// The real cache of build 149, 227 or 237, as far as the shared data has it.
const CacheSource& modern_cache(Build build);
/// Some squares of build 237 without art, with these folders of the shared data as references.
std::shared_ptr<const Pack> modern_pack(const std::vector<std::string>& regions,
                                        const std::vector<std::string>& references = {});

Path demo_cache_path();
Path demo_pack_path();
const CacheSource& demo_cache();
std::shared_ptr<const Pack> demo_pack();

Cache cache_of(FileMap files);
std::unique_ptr<CacheSource> source_of(const CacheDraft& draft, std::optional<Build> build = std::nullopt);
std::shared_ptr<const Pack> pack_of(const CacheSource& cache, std::string_view regions = "");

/// A world of the squares 1,1 to 2,2, flat and empty but for these steps of a world file. It has the locs @wall,
/// @fence, @rock, @hall (3 by 2), @rug, @stump and @ghost, the floors @grass and @water, and the NPCs Rat and Giant
/// (size 2).
CacheDraft small_world(std::string_view map_steps, Build build = kTargetBuild);
std::shared_ptr<const Pack> small_pack(std::string_view map_steps = "");

/// A JSON Lines file, gzipped or not.
std::vector<JsonDocument> json_lines(const Path& path);
std::vector<JsonDocument> json_lines_in(std::string_view text);
/// The lines of `dump`, by their order, which is the id for most subjects.
std::map<i64, JsonDocument> dump_of(const CacheSource& source, std::string_view subject, bool full = false);

/// A cache of revision 317 with a few records of each kind, and the square 1,1.
Draft small_317_draft();
FileMap small_317_files();
/// The real one. It needs the shared data.
const CacheSource& real_317_cache();

/// The cache that a patch of these files makes of another, in its layout.
std::unique_ptr<CacheSource> patched(const CacheSource& base, const std::map<std::string, std::string>& files);

/// With a library other than our writer.
Image decode_png(ByteSpan bytes);

}  // namespace rc::test
