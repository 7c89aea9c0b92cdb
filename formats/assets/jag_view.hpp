#pragma once

// Shows a revision 317 cache with its records where an Old School cache has them: items in group 2/10, a model in index
// 7, and so on. So all that reads or edits records works on both eras.

#include "formats/cache/jag_files.hpp"

namespace rc::jag {

/// The view's index for the entries that are no records. A group is an archive, and its files are in their order there.
/// Among sprites a file's id is its position.
inline constexpr int kLooseEntries = 10;
/// An index from kFirstExtraIndex on has this added to its number.
inline constexpr int kExtraIndexes = 100;
/// A sprite's id is this times its archive, plus its position there or the number of its texture. The four fonts, by
/// the numbers that components give them, are the sprites 0 to 3.
inline constexpr i32 kSpritesPerArchive = 1000;
inline constexpr std::array<std::string_view, 4> kFontNames = {"p11_full", "p12_full", "b12_full", "q8_full"};
inline constexpr i32 kFirstTextureSprite = kTextures * kSpritesPerArchive;

/// A cache of any other layout is given back as it is.
Cache with_old_school_groups(Cache cache);

}  // namespace rc::jag
