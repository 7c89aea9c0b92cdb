#include "formats/edit/jag_writer.hpp"

#include <algorithm>
#include <set>

#include "formats/assets/floor.hpp"
#include "formats/assets/jag_entries.hpp"
#include "formats/assets/jag_view.hpp"
#include "formats/assets/map_index.hpp"
#include "formats/assets/record.hpp"
#include "formats/assets/source.hpp"
#include "formats/edit/draft.hpp"

namespace rc::jag {
namespace {

class Writer {
public:
    Writer(const Cache* base, const CacheEdits& edits) : base_(base), edits_(edits) {}

    Containers run() {
        for (const auto& [place, group] : edits_) expect_a_place(place.first, place.second);
        write_loose_entries_and_sprites();
        for (const DefinitionFile& file : definition_files()) write_definitions(file);
        if (is_edited(Kind::component)) entry(kInterface, "data") = join_components(records(Kind::component));
        if (is_edited(Kind::sound)) entry(kSounds, "sounds.dat") = join_sounds(records(Kind::sound));
        if (is_edited(Kind::frame) || is_edited(Kind::skeleton)) write_animation_sets();
        write_maps();
        for (const auto& [place, group] : edits_) {
            const auto [index, id] = place;
            if (index == info_of(Kind::model).home.index) write_file(kModels, id, group);
            if (index == info_of(Kind::song).home.index) write_file(kMidi, id, group);
            if (index >= kExtraIndexes) files_[{index - kExtraIndexes, id}] = group ? only_file(*group) : Bytes();
        }
        if (archives_.contains(kVersionList)) complete_version_list();
        for (const auto& [id, own] : archives_) files_[{kArchives, id}] = own.encode();
        return std::move(files_);
    }

private:
    static const Bytes& only_file(const GroupDraft& group) {
        if (group.files.size() != 1) fail("a file of build {} is made of {} files", kRevision317, group.files.size());
        return group.files.begin()->second.bytes;
    }

    static bool is_home(Kind kind, int index, i32 group) {
        const Home& home = info_of(kind).home;
        return home.index == index && (home.group < 0 || home.group == group);
    }

    static void expect_a_place(int index, i32 group) {
        const auto is_here = [&](Kind kind) { return is_home(kind, index, group); };
        constexpr std::array kOthers = {Kind::underlay, Kind::model,   Kind::skeleton,  Kind::frame, Kind::sprite,
                                        Kind::font,     Kind::texture, Kind::component, Kind::sound, Kind::song};
        if (index == kMapIndex || index == kLooseEntries || index >= kExtraIndexes + kFirstExtraIndex ||
            std::ranges::any_of(kOthers, is_here) ||
            std::ranges::any_of(definition_files(), is_here, &DefinitionFile::kind))
            return;
        const auto kind = std::ranges::find_if(all_kinds(), is_here, &KindInfo::kind);
        fail("build {} has no {}", kRevision317,
             kind != all_kinds().end() ? std::string(kind->name) : fmt::format("index {}", index));
    }

    bool is_edited(Kind kind) const {
        return std::ranges::any_of(
            edits_, [&](const auto& edit) { return is_home(kind, edit.first.first, edit.first.second); });
    }

    Records records(Kind kind, bool is_after_edits = true) const {
        const Home& home = info_of(kind).home;
        Records all;
        const auto add = [&](i32 id, const GroupDraft& group) {
            for (const auto& [file, one] : group.files) all[home.id_of(id, file).value_or(INT32_MAX)] = one.bytes;
        };
        const Index* table = base_ != nullptr ? base_->find(home.index) : nullptr;
        for (const GroupEntry& group : table != nullptr ? std::span(table->groups) : std::span<const GroupEntry>()) {
            if (is_home(kind, home.index, group.id) && !(is_after_edits && edits_.contains({home.index, group.id})))
                add(group.id, draft_of(*base_, home.index, group));
        }
        for (const auto& [place, group] : edits_) {
            if (is_after_edits && group && is_home(kind, place.first, place.second)) add(place.second, *group);
        }
        return all;
    }

    JagArchive& archive(i32 id) {
        if (archives_.contains(id)) return archives_[id];
        Bytes stored;
        return archives_[id] = within(fmt::format("group 0/{}", id), [&] {
                   const bool is_there = base_ != nullptr && base_->store().read(kArchives, id, stored);
                   return is_there ? JagArchive::decode(stored) : JagArchive{id == kInterface || id == kVersionList};
               });
    }

    /// For an entry that is made of records. If it is also a loose one, some of its records were never read.
    Bytes& entry(i32 id, std::string_view name) {
        const GroupEntry* loose = base_ != nullptr ? base_->find(kLooseEntries, id) : nullptr;
        const bool is_loose = base_ == nullptr ? archive(id).position_of(entry_hash(name)).has_value()
                                               : loose != nullptr && std::ranges::count(loose->files, entry_hash(name),
                                                                                        &FileEntry::name_hash) > 0;
        if (is_loose) fail("{} cannot be written, since it could not be read to its end", name);
        return archive(id).entry(name);
    }

    /// A sprite's id is its position among all entries, so new ones of both sorts are added in that order.
    void write_loose_entries_and_sprites() {
        std::map<std::pair<i32, i32>, JagArchive::Entry> changed;
        std::map<i32, Bytes> indexes;
        for (const auto& [place, group] : edits_) {
            if (place.first != kLooseEntries || !group) continue;
            for (const auto& [position, file] : group->files) {
                changed[{place.second, position}] = {file.name_hash, file.bytes};
                if (file.name_hash == entry_hash("index.dat")) indexes[place.second] = file.bytes;
            }
        }
        for (const auto& edit : edits_) {
            const i32 id = edit.first.second;
            if (edit.first.first != info_of(Kind::sprite).home.index) continue;
            within(fmt::format("sprite {}", id), [&] {
                const i32 holder = archive_of_sprite(id);
                const i32 hash = edit.second ? sprite_hash(id, *edit.second) : 0;
                const GroupEntry* earlier = base_ != nullptr ? base_->find(edit.first.first, id) : nullptr;
                if (earlier != nullptr && earlier->name_hash != hash)
                    std::erase_if(archive(holder).entries,
                                  [&](const auto& one) { return one.name_hash == earlier->name_hash; });
                if (!edit.second) return;
                Bytes& index = indexes.try_emplace(holder, copy_of(archive(holder).find("index.dat"))).first->second;
                changed[{holder, id % kSpritesPerArchive}] = {
                    hash, join_sprite(decode<Sprite>(only_file(*edit.second), kRevision317), index)};
            });
        }
        for (auto& [place, one] : changed) {
            // The index has a position too.
            if (indexes.contains(place.first) && place.first != kTextures &&
                std::ssize(archive(place.first).entries) < place.second)
                archive(place.first).entry("index.dat");
            archive(place.first).entry(one.name_hash) = std::move(one.bytes);
        }
        for (auto& [holder, index] : indexes) archive(holder).entry("index.dat") = std::move(index);
    }

    static i32 archive_of_sprite(i32 id) {
        const i32 holder = id < std::ssize(kFontNames) ? kTitle : id / kSpritesPerArchive;
        if (holder != kTitle && holder != kMedia && holder != kTextures)
            fail("build {} has sprites from 0 to 3, and from 1000, 4000 and 6000 on", kRevision317);
        return holder;
    }

    static i32 sprite_hash(i32 id, const GroupDraft& group) {
        if (id < std::ssize(kFontNames)) return record_name_hash(kFontNames[static_cast<size_t>(id)], kRevision317);
        if (id >= kFirstTextureSprite) return record_name_hash(std::to_string(id - kFirstTextureSprite), kRevision317);
        if (group.name_hash == 0) fail("build {} finds a sprite by its name, and this one has none", kRevision317);
        return group.name_hash;
    }

    /// A floor is one record. Of its underlay and its overlay, the one whose colour has changed gives that.
    Records floors() const {
        Records all = records(Kind::overlay);
        const Records before = records(Kind::underlay, false);
        for (const auto& [id, bytes] : records(Kind::underlay)) {
            const auto rgb_of = [](ByteSpan underlay) { return decode<Underlay>(underlay, kRevision317).rgb; };
            const i32 earlier = before.contains(id) ? rgb_of(before.at(id)) : -1;
            Overlay overlay = all.contains(id) ? decode<Overlay>(all[id], kRevision317) : Overlay();
            if (rgb_of(bytes) == earlier || (all.contains(id) && rgb_of(bytes) == overlay.rgb)) continue;
            if (all.contains(id) && overlay.rgb != earlier)
                fail("underlay {0} and overlay {0} differ in their rgb, and build {1} stores them as one floor", id,
                     kRevision317);
            overlay.rgb = rgb_of(bytes);
            all[id] = encode(overlay, kRevision317);
        }
        return all;
    }

    void write_definitions(const DefinitionFile& file) {
        const bool is_floor = file.kind == Kind::overlay;
        if (!is_edited(file.kind) && !(is_floor && is_edited(Kind::underlay))) return;
        auto [data, sizes] =
            within(info_of(file.kind).name, [&] { return join_definitions(is_floor ? floors() : records(file.kind)); });
        entry(kConfig, fmt::format("{}.dat", file.name)) = std::move(data);
        entry(kConfig, fmt::format("{}.idx", file.name)) = std::move(sizes);
    }

    void write_file(int index, i32 id, ByteSpan data, i32 version) {
        files_[{index, id}] = within(fmt::format("group {}/{}", index, id),
                                     [&] { return pack_file(index, id, data, version, archive(kVersionList)); });
    }

    void write_file(int index, i32 id, const std::optional<GroupDraft>& group) {
        if (group) return write_file(index, id, only_file(*group), group->version);
        unlist_file(index, id, archive(kVersionList));
        files_[{index, id}] = {};
    }

    std::map<i32, AnimationSet> animation_sets(bool is_after_edits) const {
        std::map<i32, AnimationSet> sets;
        for (auto& [id, bytes] : records(Kind::skeleton, is_after_edits)) sets[id].skeleton = std::move(bytes);
        for (auto& [id, bytes] : records(Kind::frame, is_after_edits)) {
            const i32 skeleton = skeleton_of_frame(bytes);
            if (!sets.contains(skeleton)) fail("frame {}: there is no skeleton {}", id, skeleton);
            sets[skeleton].frames[id] = std::move(bytes);
        }
        return sets;
    }

    void write_animation_sets() {
        const auto before = animation_sets(false);
        const auto after = animation_sets(true);
        const int skeletons = info_of(Kind::skeleton).home.index;
        for (const auto& [id, set] : before) {
            if (!after.contains(id)) write_file(kAnimations, id, std::nullopt);
        }
        for (const auto& numbered : after) {
            const i32 id = numbered.first;
            if (before.contains(id) && before.at(id) == numbered.second) continue;
            const auto edit = edits_.find({skeletons, id});
            const i32 version =
                edit != edits_.end() ? edit->second->version : next_version(base_->find(skeletons, id)->version);
            write_file(kAnimations, id,
                       within(fmt::format("skeleton {}", id), [&] { return join_animation_set(numbered.second); }),
                       version);
            // For each frame, one more than its set. The client makes room for as many frames as this has.
            Bytes& index = archive(kVersionList).entry("anim_index");
            for (const auto& [frame, bytes] : numbered.second.frames) {
                const size_t at = static_cast<size_t>(frame) * 2;
                index.resize(std::max(index.size(), at + 2));
                index[at] = static_cast<u8>((id + 1) >> 8);
                index[at + 1] = static_cast<u8>(id + 1);
            }
        }
    }

    /// A square that shared an edited file with another keeps what it had, in a file of its own.
    CacheEdits map_edits() const {
        CacheEdits edits(edits_.lower_bound({kMapIndex, 0}), edits_.lower_bound({kMapIndex + 1, 0}));
        const Index* maps = base_ != nullptr ? base_->find(kMapIndex) : nullptr;
        for (const GroupEntry& group : maps != nullptr ? std::span(maps->groups) : std::span<const GroupEntry>()) {
            if (!edits.contains({kMapIndex, group.id}) &&
                edits_.contains({kMapIndex, base_->origin(kMapIndex, group.id).second}))
                edits[{kMapIndex, group.id}] = draft_of(*base_, kMapIndex, group);
        }
        return edits;
    }

    void write_maps() {
        const CacheEdits edits = map_edits();
        if (edits.empty()) return;
        const std::map<i32, std::pair<SquareId, MapPart>> parts = map_parts_by_hash();
        std::vector<MapRow> rows = split_map_index(archive(kVersionList).find("map_index"));
        for (const auto& [place, group] : edits) {
            write_file(kMaps, place.second, group);
            const auto part = parts.find(group ? group->name_hash : base_->find(kMapIndex, place.second)->name_hash);
            if (part == parts.end()) continue;
            const SquareId square = part->second.first;
            auto row = std::ranges::find(rows, square, &MapRow::square);
            if (group && row == rows.end()) row = rows.insert(row, {square, UINT16_MAX, UINT16_MAX});
            if (group) (part->second.second == MapPart::terrain ? row->terrain_file : row->locs_file) = place.second;
            if (!group) std::erase_if(rows, [&](const MapRow& one) { return one.square == square; });
        }
        archive(kVersionList).entry("map_index") = join_map_index(rows);
    }

    /// The client expects every entry, and a flag for each song.
    void complete_version_list() {
        JagArchive& list = archive(kVersionList);
        for (const auto& names :
             {kVersionEntries, kCrcEntries,
              std::array<std::string_view, 4>{"model_index", "anim_index", "midi_index", "map_index"}}) {
            for (const std::string_view name : names) list.entry(name);
        }
        Bytes& flags = list.entry("midi_index");
        flags.resize(std::max(flags.size(), list.find("midi_version").size() / 2));
    }

    const Cache* base_;
    const CacheEdits& edits_;
    std::map<i32, JagArchive> archives_;
    Containers files_;
};

}  // namespace

Containers pack_edits(const Cache& view, const CacheEdits& edits) {
    return Writer(&view, edits).run();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): its groups are moved from.
Containers pack_cache(CacheDraft draft) {
    CacheEdits edits;
    for (auto& [index, table] : draft) {
        for (auto& [id, group] : table.groups) edits[{index, id}] = std::move(group);
    }
    return Writer(nullptr, edits).run();
}

}  // namespace rc::jag
