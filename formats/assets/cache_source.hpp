#pragma once

#include <set>

#include "formats/assets/detect.hpp"
#include "formats/assets/map_index.hpp"
#include "formats/assets/source.hpp"
#include "formats/cache/cache.hpp"

namespace rc {

/// A cache seen as records and squares: it knows which file is what, and in which build's layout.
class CacheSource final : public Source {
public:
    /// Without `build`, it is detected.
    explicit CacheSource(Cache cache, std::optional<Build> build = std::nullopt);

    /// For revision 317 it is a view that has the records where Old School does.
    const Cache& cache() const { return cache_; }
    const MapIndex& maps() const { return maps_; }
    const Dialect& dialect() const { return detection_.dialect; }
    /// With no evidence if the build was given.
    const Detection& detection() const { return detection_; }

    /// What a group's files are. Null for squares, and for what has no public layout.
    const KindInfo* kind_of(int index, const GroupEntry& group) const;
    /// The same for the file at a position in it. Only a sound's group has files of two kinds.
    const KindInfo* kind_of(int index, const GroupEntry& group, size_t position) const;
    std::vector<const GroupEntry*> groups_of(Kind kind) const;

    /// The index that holds a kind here.
    int index_of(Kind kind) const;
    /// Groups of several records are kept after their first use.
    std::shared_ptr<const Group> group(int index, const GroupEntry& entry) const;
    /// Fails if the table of the index is damaged, so that "there are none" is never said wrongly.
    void expect_index(int index) const;

    std::string_view noun() const override { return "cache"; }
    Build build_of(Kind kind) const override { return dialect().build_of(kind); }
    std::vector<i32> ids(Kind kind) const override;
    std::optional<RecordBytes> record(Kind kind, i32 id) const override;
    bool lists(Kind kind, i32 id) const override;
    std::optional<i32> id_named(Kind kind, std::string_view name) const override;
    std::span<const SquareId> squares() const override { return maps_.squares(); }
    Square square(SquareId id) const override;

    /// The group that has a record, or would have it. Null if there is no such group.
    const GroupEntry* group_for(Kind kind, i32 id) const;

private:
    bool holds(Kind kind, const GroupEntry& group) const;
    bool reads_as_curves(const GroupEntry& group) const;
    void find_curve_groups();

    Cache cache_;
    MapIndex maps_;
    Detection detection_;
    /// Until they got an index of their own, skeletal animations were among the frames.
    std::set<i32> curves_among_frames_;
    mutable std::mutex mutex_;
    mutable std::map<std::pair<int, i32>, std::shared_ptr<const Group>> kept_;
};

/// The id of the record at a position in one of a kind's groups. None for a file that no id can name.
std::optional<i32> record_id(Kind kind, const GroupEntry& group, size_t position);

/// The gap that a group which is not `ok` leaves.
Gap gap_of(const Group& group, std::string subject, std::string_view group_name);

}  // namespace rc
