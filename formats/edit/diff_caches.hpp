#pragma once

#include "formats/edit/dump.hpp"
#include "libs/base/function_ref.hpp"

namespace rc {

/// One value that differs, as JSON text. It is none on the side that lacks it.
struct FieldChange {
    std::string field;
    std::optional<std::string> before;
    std::optional<std::string> after;
    /// If it is an id, the names of the records that it stands for.
    std::string name_before;
    std::string name_after;
};

enum class ChangeType : u8 { added, removed, changed };
RC_ENUM_NAMES(ChangeType, "added", "removed", "changed");

struct RecordChange {
    ChangeType type = ChangeType::changed;
    /// As `dump` calls it, and as messages do: "locs", "loc 1276".
    std::string_view kind;
    std::string record;
    i64 id = 0;
    /// Its name, if it has one.
    std::string name;
    std::vector<FieldChange> fields;
};

/// The values in which two JSON values differ. Lists of different lengths are compared as sets if they are long.
std::vector<FieldChange> diff_json(JsonView before, JsonView after);

/// A group that both caches have.
struct GroupChange {
    /// As it is stored in the later cache.
    std::pair<int, i32> place;
    /// The square, if the group is a part of one.
    std::optional<SquareId> square;
    std::array<i32, 2> versions{};
    std::array<bool, 2> is_encrypted{};
    bool has_other_key = false;
    bool has_other_bytes = false;
};

/// Those whose version, encryption or bytes differ.
std::vector<GroupChange> diff_groups(const CacheSource& before, const CacheSource& after);

/// Compares the values of one subject of `dump`, so that a mere change of layout is no difference.
void diff_caches(const CacheSource& before, const CacheSource& after, std::string_view subject, const Jobs& jobs,
                 GapLog& gaps, FunctionRef<void(const RecordChange&)> report);

}  // namespace rc
