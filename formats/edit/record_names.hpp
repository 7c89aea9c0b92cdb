#pragma once

// What to call a record when it is shown to a person.

#include "formats/assets/cache_source.hpp"

namespace rc {

/// The name that players see, or else its gameval. Empty if it has neither.
std::string record_name(const Source& source, Kind kind, i32 id);
/// "loc 1276 (Tree)".
std::string record_title(const Source& source, Kind kind, i32 id);

/// A cache has no list of these. They are the titles in the music player's table, and else any text of its interfaces
/// or enums whose hash a song's group has.
std::map<i32, std::string> song_names(const CacheSource& source);

}  // namespace rc
