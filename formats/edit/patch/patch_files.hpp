#pragma once

// The folder of a patch, read but not yet understood. docs/patches.md describes it.

#include <map>

#include "formats/assets/kind.hpp"
#include "formats/assets/name_table.hpp"
#include "libs/json/view.hpp"

namespace rc {

struct PatchLine {
    /// "FILE: line 3".
    std::string place;
    JsonDocument json;
};

/// A model, a picture or a script.
struct PatchAsset {
    Kind kind{};
    Path path;
    /// The id or the name of its record, as its file's name has it.
    std::string record;
    size_t frame = 0;
};

struct PatchFiles {
    std::map<Kind, std::vector<PatchLine>> records;
    std::vector<PatchLine> squares;
    std::vector<PatchLine> placements;
    std::vector<PatchLine> tiles;
    std::vector<PatchAsset> assets;

    /// Fails on a file that looks like a part of a patch and is none, and on a folder with no parts at all.
    static PatchFiles read(const Path& folder, const Notes& notes);
};

/// Which line has set each value, so that no two do.
class EditedValues {
public:
    /// Fails if another line has it.
    void claim(const std::string& value, const std::string& place);
    /// The line that set the value, or one within it. Null if there is none.
    const std::string* place_of(const std::string& value) const;
    const std::map<std::string, std::string>& places() const { return places_; }

private:
    std::map<std::string, std::string> places_;
};

}  // namespace rc
