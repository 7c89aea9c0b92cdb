#pragma once

// A cache as JSON Lines, and back. Besides a subject for each kind of record, there are "squares", and those that
// describe the container: "build", "indexes", "groups", and "raw" for files that have no public layout.

#include "formats/assets/cache_source.hpp"
#include "formats/assets/names.hpp"
#include "formats/edit/draft.hpp"

namespace rc {

std::vector<std::string_view> dump_subjects();

struct DumpOptions {
    /// Everything as it is stored, instead of a summary.
    bool full = false;
    /// Empty for all. For "squares" these are squares; for "indexes", "groups" and "raw" they are indexes.
    std::vector<i32> ids;
    /// Whether to leave out the records, squares or raw files of a group. It may be empty, and has to be thread safe.
    std::function<bool(int index, const GroupEntry& group)> skips;
};

struct DumpLine {
    /// Lines come in rising order of this.
    i64 order = 0;
    /// Such as "loc 1276".
    std::string subject;
    /// One object, without a line end.
    std::string json;
};

/// The lines of one subject, made piece by piece, so that a large cache needs little memory.
class Dumper {
public:
    /// What cannot be read goes to `gaps`. In a full dump, a record that does not decode keeps its bytes as "raw".
    Dumper(const CacheSource& source, std::string_view subject, DumpOptions options, GapLog& gaps);

    size_t pieces() const { return pieces_.size(); }
    /// It is thread safe.
    std::vector<DumpLine> piece(size_t index) const { return pieces_[index](); }

private:
    void add_kind(const KindInfo& kind);
    void add_squares();
    void add_container(std::string_view subject);
    bool wants(i32 id) const;
    bool skips(int index, const GroupEntry* group) const {
        return options_.skips && group != nullptr && options_.skips(index, *group);
    }

    const CacheSource& source_;
    DumpOptions options_;
    GapLog& gaps_;
    /// For songs and jingles, whose records have none.
    std::map<i32, std::optional<std::string>> names_;
    std::vector<std::function<std::vector<DumpLine>()>> pieces_;
};

struct RebuildOptions {
    /// Without one, the folder's own is used, or else the target build.
    std::optional<Build> build;
    /// These take the place of the keys in the dump. A dump of format version 1 has none, and then needs these, key
    /// files in or beside its folder, or `is_unencrypted`.
    std::optional<Path> keys;
    bool is_unencrypted = false;
};

/// Builds a cache from a folder of SUBJECT.jsonl files of a full dump. Any of them may be missing.
Draft read_dump(const Path& folder, const RebuildOptions& options, const Jobs& jobs, const Notes& notes);

}  // namespace rc
