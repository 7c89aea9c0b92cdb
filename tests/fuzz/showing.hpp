#pragma once

#include "formats/assets/source.hpp"

namespace rc::test {

/// Does with a record what exports and the viewer do: lights, poses, draws or plays it, or the first that uses it.
void show_record(const Source& source, Kind kind, i32 id);

/// Works out a square's collision, meshes and map.
void show_square(const Source& source, SquareId id);

}  // namespace rc::test
