#pragma once

#include <map>

#include "libs/files/input.hpp"

namespace rc {

/// Whether the name ends in .zip, .tar.gz or .tgz.
bool names_an_archive(const Path& path);

/// Writes the kind of archive that the name asks for. Equal files give equal bytes.
void write_archive(const Path& path, const std::map<std::string, Bytes>& files);

}  // namespace rc
