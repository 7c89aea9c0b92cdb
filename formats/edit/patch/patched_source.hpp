#pragma once

#include "formats/assets/cache_source.hpp"
#include "formats/cache/cache_update.hpp"

namespace rc {

/// A cache with some records and squares replaced, added or removed. It is thread safe while nothing changes it.
class PatchedSource final : public Source {
public:
    using Key = std::pair<Kind, i32>;

    explicit PatchedSource(const CacheSource& base)
        : base_(base), squares_(base.squares().begin(), base.squares().end()) {}

    const CacheSource& base() const { return base_; }
    /// None removes it. `name` is the one that it is found by, as a sprite is; without one it keeps its own.
    void put(Kind kind, i32 id, std::optional<Bytes> bytes, std::string_view name = {});
    /// One without terrain is removed.
    void put(Square square);
    const std::map<Key, std::optional<Bytes>>& records() const { return records_; }
    const std::map<SquareId, Square>& changed_squares() const { return changed_squares_; }

    /// The groups whose contents now differ. Each keeps its compression and its key, and has the next version.
    CacheEdits edits() const;

    std::string_view noun() const override { return "cache or the patch"; }
    Build build_of(Kind kind) const override { return base_.build_of(kind); }
    std::vector<i32> ids(Kind kind) const override;
    std::optional<RecordBytes> record(Kind kind, i32 id) const override;
    bool lists(Kind kind, i32 id) const override;
    std::optional<i32> id_named(Kind kind, std::string_view name) const override;
    std::span<const SquareId> squares() const override { return squares_; }
    Square square(SquareId id) const override;

private:
    class Grouper;

    const CacheSource& base_;
    std::map<Key, std::optional<Bytes>> records_;
    std::map<Key, i32> name_hashes_;
    std::map<SquareId, Square> changed_squares_;
    std::vector<SquareId> squares_;
};

}  // namespace rc
