#include "formats/edit/patch/patched_source.hpp"

#include <algorithm>
#include <set>

#include "formats/assets/record.hpp"
#include "formats/edit/draft.hpp"

namespace rc {

void PatchedSource::put(Kind kind, i32 id, std::optional<Bytes> bytes, std::string_view name) {
    records_[{kind, id}] = std::move(bytes);
    if (!name.empty()) name_hashes_[{kind, id}] = record_name_hash(name, base_.dialect().build);
}

void PatchedSource::put(Square square) {
    std::erase(squares_, square.id);
    if (square.terrain) {
        squares_.insert(std::ranges::lower_bound(squares_, square.id), square.id);
        square.heights = terrain_heights(*square.terrain, square.id);
    }
    changed_squares_[square.id] = std::move(square);
}

std::vector<i32> PatchedSource::ids(Kind kind) const {
    const std::vector<i32> stored = base_.ids(kind);
    std::set<i32> all(stored.begin(), stored.end());
    for (const auto& [key, bytes] : records_) {
        if (key.first == kind) bytes ? void(all.insert(key.second)) : void(all.erase(key.second));
    }
    return {all.begin(), all.end()};
}

std::optional<RecordBytes> PatchedSource::record(Kind kind, i32 id) const {
    const auto found = records_.find({kind, id});
    if (found == records_.end()) return base_.record(kind, id);
    return found->second ? std::optional(RecordBytes{*found->second}) : std::nullopt;
}

bool PatchedSource::lists(Kind kind, i32 id) const {
    const auto found = records_.find({kind, id});
    return found != records_.end() ? found->second.has_value() : base_.lists(kind, id);
}

std::optional<i32> PatchedSource::id_named(Kind kind, std::string_view name) const {
    for (const auto& [key, hash] : name_hashes_) {
        if (key.first == kind && hash == record_name_hash(name, base_.dialect().build)) return key.second;
    }
    const auto id = base_.id_named(kind, name);
    return id && !name_hashes_.contains({kind, *id}) ? id : std::nullopt;
}

Square PatchedSource::square(SquareId id) const {
    const auto found = changed_squares_.find(id);
    return found != changed_squares_.end() ? found->second : base_.square(id);
}

/// Puts records and squares into drafts of their groups. A group is drafted only once something in it differs.
class PatchedSource::Grouper {
public:
    explicit Grouper(const CacheSource& base) : base_(base) {}

    void put(Kind kind, i32 id, const std::optional<Bytes>& bytes, const i32* name_hash) {
        const Home& home = info_of(kind).home;
        const GroupEntry* entry = base_.group_for(kind, id);
        const auto stored = base_.record(kind, id);
        if (bytes && stored && std::ranges::equal(*bytes, stored->bytes) &&
            (name_hash == nullptr || *name_hash == entry->name_hash))
            return;
        const int index = base_.index_of(kind);
        const i32 group = entry != nullptr ? entry->id : home.group_of(id);
        // A sound's group may have had only its recording.
        if (const GroupEntry* other = base_.cache().find(index, group);
            other != nullptr && entry == nullptr && kind != Kind::recording)
            fail("its {} holds something else", base_.cache().name_of(index, group));
        GroupDraft& draft = drafted(index, group, home.file_of(id));
        bytes ? void(draft.files[home.file_of(id)].bytes = *bytes) : void(draft.files.erase(home.file_of(id)));
        if (name_hash != nullptr) draft.name_hash = *name_hash;
    }

    void put(const Square& square) {
        const Square stored = base_.square(square.id);
        if (base_.dialect().build >= kFirstUnnamedMapBuild && !square.terrain)
            return drafted(kMapIndex, square.id.value, 0).files.clear();
        if (square.terrain != stored.terrain)
            put(square.id, MapPart::terrain,
                square.terrain ? std::optional(encode_terrain(*square.terrain, base_.dialect())) : std::nullopt);
        const auto encoded = [&](const Square& one) {
            return one.placements ? std::optional(encode(*one.placements, base_.dialect().terrain)) : std::nullopt;
        };
        if (!square.terrain || encoded(square) != encoded(stored)) put(square.id, MapPart::locs, encoded(square));
    }

    CacheEdits finish() {
        CacheEdits edits;
        for (auto& [place, draft] : drafts_) {
            if (!draft.files.empty()) {
                edits[place] = std::move(draft);
            } else if (base_.cache().find(place.first, place.second) != nullptr) {
                edits[place];
            }
        }
        return edits;
    }

private:
    /// A group whose one file is `replaced` need not be readable.
    GroupDraft& drafted(int index, i32 id, i32 replaced) {
        if (const auto found = drafts_.find({index, id}); found != drafts_.end()) return found->second;
        base_.expect_index(index);
        const GroupEntry* entry = base_.cache().find(index, id);
        GroupDraft draft{.version = version_stamp(base_.dialect().build).value_or(1)};
        if (entry != nullptr) {
            const bool is_unneeded =
                entry->files.size() == 1 && entry->files[0].id == replaced && !base_.cache().read(index, *entry).ok();
            draft = is_unneeded ? GroupDraft{entry->name_hash} : draft_of(base_.cache(), index, *entry);
            draft.version = next_version(entry->version);
        }
        return drafts_[{index, id}] = std::move(draft);
    }

    i32 unused_map_group() const {
        const Index* maps = base_.cache().find(kMapIndex);
        i32 last = maps != nullptr && !maps->groups.empty() ? maps->groups.back().id : -1;
        for (const auto& [place, draft] : drafts_)
            last = place.first == kMapIndex ? std::max(last, place.second) : last;
        return last + 1;
    }

    void put(SquareId square, MapPart part, const std::optional<Bytes>& bytes) {
        const bool is_named = base_.dialect().build < kFirstUnnamedMapBuild;
        if (!is_named && square.value == info_of(Kind::world_area).home.group)
            fail("this square's id is reserved from build 237 on");
        const FilePlace place = base_.maps().place(square, part);
        const i32 file = place                                ? place.group->files[place.position].id
                         : !is_named && part == MapPart::locs ? kLocsFile
                                                              : 0;
        GroupDraft& draft = drafted(kMapIndex,
                                    place      ? place.group->id
                                    : is_named ? unused_map_group()
                                               : square.value,
                                    file);
        bytes ? void(draft.files[file].bytes = *bytes) : void(draft.files.erase(file));
        if (is_named) draft.name_hash = name_hash(map_group_name(square, part));
        if (!is_named && !place) complete_square(draft);
    }

    const CacheSource& base_;
    std::map<std::pair<int, i32>, GroupDraft> drafts_;
};

CacheEdits PatchedSource::edits() const {
    Grouper grouper(base_);
    for (const auto& record : records_) {
        const Key key = record.first;
        const i32* hash = name_hashes_.contains(key) ? &name_hashes_.at(key) : nullptr;
        within(fmt::format("{}: {} {}", base_.cache().path().string(), info_of(key.first).singular, key.second),
               [&] { grouper.put(key.first, key.second, record.second, hash); });
    }
    for (const auto& changed : changed_squares_)
        within(fmt::format("{}: square {}", base_.cache().path().string(), to_string(changed.first)),
               [&] { grouper.put(changed.second); });
    return grouper.finish();
}

}  // namespace rc
