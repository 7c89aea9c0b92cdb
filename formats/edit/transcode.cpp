#include "formats/edit/transcode.hpp"

#include <algorithm>

#include "formats/assets/library.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/map_element.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/sprite.hpp"
#include "formats/edit/from_317.hpp"

namespace rc {
namespace {

constexpr Build kFirstMapElementBuild = 140;
constexpr Build kFirstHeadIconListBuild = 210;

class Transcoder {
public:
    Transcoder(const CacheSource& source, Build target, const Jobs& jobs, GapLog& gaps)
        : source_(source), target_(target), jobs_(jobs), gaps_(gaps), library_(source), draft_(Dialect::of(target)) {}

    CacheDraft run() {
        for (const auto& [index, cause] : source_.cache().damaged_tables()) source_.expect_index(index);
        for (const auto& [index, table] : source_.cache().indexes()) copy_index(index, table);
        copy_squares();
        if (target_ >= kFirstMapElementBuild) add_map_elements();
        for (const Gap& gap : library_.gaps().sorted()) gaps_.add(gap);
        return std::move(draft_.files());
    }

private:
    /// Whether a kind's bytes can differ between builds at all.
    static bool can_differ(const KindInfo& kind) { return kind.codec.table != nullptr || !kind.breaks.empty(); }

    /// Values that moved to another field, or to another record, between the two builds.
    Bytes carry_over(Kind kind, i32 id, ByteSpan bytes, Build& build) const {
        if (kind == Kind::loc && build < kFirstMapElementBuild && target_ >= kFirstMapElementBuild) {
            Loc loc = decode<Loc>(bytes, build);
            if (loc.map_function >= 0) loc.map_element = MapElementId(std::exchange(loc.map_function, -1));
            return encode(loc, build = kFirstMapElementBuild, id);
        }
        if (kind == Kind::npc && build < kFirstHeadIconListBuild && target_ >= kFirstHeadIconListBuild) {
            Npc npc = decode<Npc>(bytes, build);
            if (npc.head_icon >= 0)
                npc.head_icons = {{0, library_.named<Sprite>("headicons_prayer"), std::exchange(npc.head_icon, -1)}};
            return encode(npc, build = kFirstHeadIconListBuild, id);
        }
        return copy_of(bytes);
    }

    std::optional<Bytes> convert(const KindInfo& kind, i32 id, ByteSpan stored) const {
        // Models gained one flag byte, and only in their two newest formats.
        const bool is_new_model = kind.kind == Kind::model &&
                                  (text_of(stored).ends_with("\xFF\xFE") || text_of(stored).ends_with("\xFF\xFD"));
        if (!can_differ(kind) && !is_new_model) return copy_of(stored);
        const std::string subject = fmt::format("{} {}", kind.singular, id);
        try {
            Build build = source_.build_of(kind.kind);
            const Bytes bytes = carry_over(kind.kind, id, stored, build);
            ByteReader in(bytes);
            Io io{.in = &in, .build = build, .id = id};
            std::vector<std::string_view> dropped;
            Bytes converted = kind.codec.transcode(io, target_, dropped);
            for (const std::string_view field : dropped) {
                gaps_.add({GapType::misfit, subject, fmt::format("build {} has no place for its {}", target_, field)});
            }
            return converted;
        } catch (const Error& error) {
            gaps_.add({GapType::undecodable, subject, fmt::format("it is left out: {}", error.what())});
            return std::nullopt;
        }
    }

    std::optional<GroupDraft> convert_group(int index, const GroupEntry& entry) const {
        const KindInfo* kind = source_.kind_of(index, entry);
        const bool same_maps = (source_.dialect().build < kFirstUnnamedMapBuild) == (target_ < kFirstUnnamedMapBuild);
        const bool is_square = index == kMapIndex && source_.maps().part_at(entry.id, 0);
        if (is_square && (!same_maps || entry.files.size() == 1)) return std::nullopt;  // copy_squares makes it anew.
        const Group group = source_.cache().read(index, entry);
        const std::string subject = fmt::format("group {}/{}", index, entry.id);
        if (!group.ok()) {
            gaps_.add({gap_of(group, subject, subject).type, subject, group.cause});
            return std::nullopt;
        }
        if (index == kMapIndex && !same_maps) {
            gaps_.add(
                {GapType::misfit, subject, fmt::format("the map layout of build {} has no place for it", target_)});
            return std::nullopt;
        }
        GroupDraft draft{.name_hash = entry.name_hash, .version = entry.version, .compression = group.compression};
        for (size_t i = 0; i < entry.files.size(); ++i) {
            const auto id = kind != nullptr ? record_id(kind->kind, entry, i) : std::nullopt;
            auto bytes = id ? convert(*kind, *id, group.files[i]) : copy_of(group.files[i]);
            if (bytes) draft.files[entry.files[i].id] = {entry.files[i].name_hash, std::move(*bytes)};
        }
        return draft.files.empty() ? std::nullopt : std::optional(std::move(draft));
    }

    void copy_index(int index, const Index& table) {
        // Other tools tell layouts apart by versions, so those must be the target's. The world map's stay counters.
        const bool keeps_versions = index >= 18 && index <= 20;
        auto groups = jobs_.map("Converting groups", table.groups.size(),
                                [&](size_t i) { return convert_group(index, table.groups[i]); });
        for (size_t i = 0; i < groups.size(); ++i) {
            if (!groups[i]) continue;
            GroupDraft& group = draft_.group(index, table.groups[i].id);
            if (!keeps_versions && (version_stamp(target_) || version_stamp(source_.dialect().build)))
                groups[i]->version = group.version;
            group = std::move(*groups[i]);
            draft_.files()[index].named = table.named;
            if (keeps_versions) draft_.files()[index].revision = table.revision;
        }
    }

    /// The locs keep their key, or without one their bytes, which are the same in all these builds.
    void keep_encryption(SquareId id) {
        const FilePlace place = source_.maps().place(id, MapPart::locs);
        if (!place || source_.dialect().build >= kFirstUnnamedMapBuild) return;
        const Group group = source_.cache().read(kMapIndex, *place.group);
        if (!group.key && !group.locked()) return;
        GroupDraft& own = draft_.named_map_group(map_group_name(id, MapPart::locs));
        own.key = group.key;
        if (group.locked()) own.locked = copy_of(Container::parse(group.stored).body);
        own.locked_size = place.group->size;
    }

    void copy_squares() {
        const auto squares = source_.squares();
        const auto put = [&](const Square& square) {
            for (const Gap& gap : square.gaps) gaps_.add(gap);
            try {
                if (square.terrain) draft_.put_square(square.id, square.terrain, square.placements);
                if (square.terrain && target_ < kFirstUnnamedMapBuild) keep_encryption(square.id);
            } catch (const Error& error) {
                gaps_.add({GapType::misfit, fmt::format("square {}", to_string(square.id)), error.what()});
            }
        };
        jobs_.stream(
            "Converting squares", squares.size(), [&](size_t i) { return source_.square(squares[i]); }, put);
    }

    /// Each frame of the sprite "mapfunction" becomes a sprite of its own, and the map element of the frame's number.
    void add_map_elements() {
        const auto sheet_id = source_.id_named(Kind::sprite, "mapfunction");
        if (source_.build_of(Kind::loc) >= kFirstMapElementBuild || !sheet_id) return;
        const Sprite* sheet = library_.find(SpriteId(*sheet_id));
        i32 next_sprite = source_.ids(Kind::sprite).back() + 1;
        for (size_t frame = 0; sheet != nullptr && frame < sheet->frames.size(); ++frame) {
            draft_.put(static_cast<i32>(frame), MapElement{.sprite = SpriteId(next_sprite), .shown_on = 3});
            draft_.put(next_sprite++, Sprite{sheet->width, sheet->height, sheet->palette, {sheet->frames[frame]}},
                       fmt::format("mapfunction,{}", frame));
        }
    }

    const CacheSource& source_;
    Build target_;
    const Jobs& jobs_;
    GapLog& gaps_;
    Library library_;
    Draft draft_;
};

}  // namespace

Containers copy_containers(const Cache& any_cache, GapLog& gaps) {
    const Cache& cache = any_cache.stored();
    if (!cache.damaged_tables().empty()) {
        const auto& [index, cause] = *cache.damaged_tables().begin();
        fail("{}: the table of index {} is damaged: {}", cache.path().string(), index, cause);
    }
    Containers containers;
    Group group;
    for (const auto& [index, table] : cache.indexes()) {
        if (cache.store().layout() != Layout::jag)
            cache.store().read(kTableIndex, index, containers[{kTableIndex, index}]);
        for (const GroupEntry& entry : table.groups) {
            cache.read(index, entry, group);
            if (group.ok() || group.locked()) containers[{index, entry.id}] = group.stored;
            if (group.state == GroupState::damaged)
                gaps.add({GapType::damaged, fmt::format("group {}/{}", index, entry.id), group.cause});
        }
    }
    return containers;
}

CacheDraft transcode(const CacheSource& source, Build target, const Jobs& jobs, GapLog& gaps) {
    if (target.era() != Era::old_school)
        fail("{}: a cache of Old School cannot be written as build {}", source.cache().path().string(), target);
    if (source.dialect().build.era() == Era::old_school) return Transcoder(source, target, jobs, gaps).run();
    for (const auto& [index, cause] : source.cache().damaged_tables()) source.expect_index(index);
    FileMap files = store_files(pack_cache(as_build_1(source, jobs, gaps), jobs), Layout::flat);
    return transcode(CacheSource(Cache(FileTree("its records as build 1", std::move(files))), 1), target, jobs, gaps);
}

std::string key_file(const CacheSource& source) {
    CacheDraft keyed;
    for (const SquareId square : source.squares()) {
        const FilePlace place = source.maps().place(square, MapPart::locs);
        if (!place || source.dialect().build >= kFirstUnnamedMapBuild) continue;
        keyed[kMapIndex].groups[place.group->id] = {.name_hash = place.group->name_hash,
                                                    .key = source.cache().read(kMapIndex, *place.group).key};
    }
    return key_file(keyed);
}

}  // namespace rc
