#pragma once

// All that a record refers to: its typed ids, and the plain numbers whose meaning a type, a param or a script gives.

#include "formats/assets/library.hpp"
#include "formats/edit/scripts/script_types.hpp"
#include "libs/jobs/jobs.hpp"

namespace rc {

struct RecordLink {
    std::string field;
    Kind kind{};
    i32 id = 0;

    auto operator<=>(const RecordLink&) const = default;
};

/// The fields of a kind that hold typed ids, such as "models" or "look.sprite".
std::map<std::string, Kind, std::less<>> link_fields(Kind kind);

/// It is thread safe.
class LinkFinder {
public:
    /// Without `script_types`, the constants of scripts and the arguments of hooks are taken for plain numbers.
    explicit LinkFinder(const Source& source, const cs2::ScriptTypes* script_types = nullptr)
        : library_(source), script_types_(script_types) {}

    /// In order, and each once. Fails if the bytes do not decode.
    std::vector<RecordLink> links_of(Kind kind, i32 id, ByteSpan bytes) const;

private:
    class Collector;

    Library library_;
    const cs2::ScriptTypes* script_types_;
};

struct RecordUse {
    RecordLink link;
    /// None for a square.
    std::optional<Kind> kind;
    i32 id = 0;
    /// For a square: a placement's tile, or the first tile with that floor.
    std::optional<Tile> at;
};

/// All that refers to one of the targets: records in order of kind and id, and then squares. What cannot be read may
/// hide a use, and is a gap.
std::vector<RecordUse> find_uses(const Source& source, std::span<const std::pair<Kind, i32>> targets, const Jobs& jobs,
                                 GapLog& gaps);

}  // namespace rc
