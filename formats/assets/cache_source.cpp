#include "formats/assets/cache_source.hpp"

#include <algorithm>

#include "formats/assets/jag_view.hpp"
#include "formats/assets/library.hpp"
#include "formats/assets/seq.hpp"

namespace rc {
namespace {

constexpr int kFrameIndex = 0;
constexpr Build kFirstAmbienceBuild = 238;
constexpr Build kFirstUnknownGeographyBuild = 238;

/// The world map's groups are found by name where they have one.
std::string_view group_name_of(Kind kind) {
    return kind == Kind::map_area ? "details" : kind == Kind::map_composite ? "compositemap" : "";
}

}  // namespace

CacheSource::CacheSource(Cache cache, std::optional<Build> build)
    : cache_(jag::with_old_school_groups(std::move(cache))), maps_(cache_.find(kMapIndex)) {
    if (const bool is_jag = cache_.view() != nullptr; is_jag && build == kRevision317.number()) {
        build = kRevision317;
    } else if (build && is_jag != (build->era() == Era::runescape_2)) {
        fail("{}: it is in the {} layout, which build {} does not have", cache_.path().string(),
             name_of(cache_.store().layout()), *build);
    }
    detection_ = build ? Detection{{*build, *build}, {}, Dialect::of(*build)} : detect_build(*this);
    if (dialect().build >= 140 && cache_.find(info_of(Kind::curves).home.index) == nullptr) find_curve_groups();
}

void CacheSource::find_curve_groups() {
    if (cache_.find(kFrameIndex) == nullptr || groups_of(Kind::seq).empty()) return;
    const Library library(*this);
    for (const i32 id : ids(Kind::seq)) {
        const auto seq = library.take(SeqId(id));
        if (seq && seq->curves) curves_among_frames_.insert(info_of(Kind::curves).home.group_of(seq->curves.value));
    }
    if (curves_among_frames_.empty()) return;
    // Some are named by no seq.
    std::set<i32> of_frames;
    for (const i32 id : ids(Kind::seq)) {
        const auto seq = library.take(SeqId(id));
        for (const FrameId frame : seq ? std::span(seq->frames) : std::span<const FrameId>())
            of_frames.insert(info_of(Kind::frame).home.group_of(frame.value));
    }
    for (const GroupEntry* group : groups_of(Kind::frame)) {
        if (!of_frames.contains(group->id) && reads_as_curves(*group)) curves_among_frames_.insert(group->id);
    }
}

bool CacheSource::reads_as_curves(const GroupEntry& group) const {
    const Group read = cache_.read(kFrameIndex, group);
    const auto decodes = [&](Kind kind) {
        try {
            for (const ByteSpan bytes : read.files) {
                ByteReader in(bytes);
                Io io{.in = &in, .build = dialect().build};
                info_of(kind).codec.check(io);
            }
            return true;
        } catch (const Error&) {
            return false;
        }
    };
    return !decodes(Kind::frame) && decodes(Kind::curves);
}

int CacheSource::index_of(Kind kind) const {
    return kind == Kind::curves && !curves_among_frames_.empty() ? kFrameIndex : info_of(kind).home.index;
}

const KindInfo* CacheSource::kind_of(int index, const GroupEntry& group) const {
    if (index == kFrameIndex) return &info_of(curves_among_frames_.contains(group.id) ? Kind::curves : Kind::frame);
    const bool named = cache_.indexes().at(index).named;
    for (const KindInfo& kind : all_kinds()) {
        if (kind.home.index != index) continue;
        if (kind.kind == Kind::varc_string && dialect().build >= kFirstAmbienceBuild) continue;
        if (kind.kind == Kind::map_geography && dialect().build >= kFirstUnknownGeographyBuild) continue;
        if (kind.kind == Kind::world_area && named) continue;
        // It holds the build's number for the client, and is no script.
        if (kind.kind == Kind::script && named && group.name_hash == name_hash("version.dat")) continue;
        const std::string_view name = named ? group_name_of(kind.kind) : "";
        if (name.empty() ? kind.home.group < 0 || kind.home.group == group.id : name_hash(name) == group.name_hash)
            return &kind;
    }
    return nullptr;
}

const KindInfo* CacheSource::kind_of(int index, const GroupEntry& group, size_t position) const {
    const KindInfo& recordings = info_of(Kind::recording);
    return index == recordings.home.index && group.files[position].id == recordings.home.only_file
               ? &recordings
               : kind_of(index, group);
}

bool CacheSource::holds(Kind kind, const GroupEntry& group) const {
    if (kind == Kind::recording) return group.position_of(info_of(kind).home.only_file).has_value();
    return kind_of(index_of(kind), group) == &info_of(kind);
}

std::vector<const GroupEntry*> CacheSource::groups_of(Kind kind) const {
    std::vector<const GroupEntry*> groups;
    if (const Index* index = cache_.find(index_of(kind))) {
        for (const GroupEntry& group : index->groups) {
            if (holds(kind, group)) groups.push_back(&group);
        }
    }
    return groups;
}

std::optional<i32> record_id(Kind kind, const GroupEntry& group, size_t position) {
    const Home& home = info_of(kind).home;
    return home.group >= 0 ? group.files[position].id : home.id_of(group.id, group.files[position].id);
}

void CacheSource::expect_index(int index) const {
    if (const auto damaged = cache_.damaged_tables().find(index); damaged != cache_.damaged_tables().end()) {
        if (cache_.view() != nullptr) fail("{}: {}", cache_.path().string(), damaged->second);
        fail("{}: the table of index {} (group 255/{}) is damaged: {}", cache_.path().string(), index, index,
             damaged->second);
    }
}

std::vector<i32> CacheSource::ids(Kind kind) const {
    expect_index(index_of(kind));
    std::vector<i32> all;
    for (const GroupEntry* group : groups_of(kind)) {
        for (size_t i = 0; i < group->files.size(); ++i) {
            if (const auto id = record_id(kind, *group, i)) all.push_back(*id);
        }
    }
    return all;
}

std::shared_ptr<const Group> CacheSource::group(int index, const GroupEntry& entry) const {
    if (entry.files.size() <= 1) return std::make_shared<const Group>(cache_.read(index, entry));
    std::unique_lock lock(mutex_);
    if (const auto found = kept_.find({index, entry.id}); found != kept_.end()) return found->second;
    lock.unlock();
    auto read = std::make_shared<const Group>(cache_.read(index, entry));
    lock.lock();
    return kept_.try_emplace({index, entry.id}, std::move(read)).first->second;
}

const GroupEntry* CacheSource::group_for(Kind kind, i32 id) const {
    const Index* index = cache_.find(index_of(kind));
    if (index == nullptr) return nullptr;
    const std::string_view name = index->named ? group_name_of(kind) : "";
    const GroupEntry* entry = name.empty() ? index->find(info_of(kind).home.group_of(id)) : index->find_named(name);
    return entry != nullptr && holds(kind, *entry) ? entry : nullptr;
}

std::optional<RecordBytes> CacheSource::record(Kind kind, i32 id) const {
    expect_index(index_of(kind));
    const GroupEntry* entry = group_for(kind, id);
    const auto position = entry != nullptr ? entry->position_of(info_of(kind).home.file_of(id)) : std::nullopt;
    if (!position) return std::nullopt;
    const auto read = group(index_of(kind), *entry);
    if (read->state == GroupState::absent) return std::nullopt;
    if (!read->ok()) fail("{}: {}", cache_.name_of(index_of(kind), entry->id), read->cause);
    return RecordBytes{read->files[*position], read};
}

bool CacheSource::lists(Kind kind, i32 id) const {
    const GroupEntry* entry = id >= 0 ? group_for(kind, id) : nullptr;
    return entry != nullptr && entry->position_of(info_of(kind).home.file_of(id));
}

std::optional<i32> CacheSource::id_named(Kind kind, std::string_view name) const {
    const Home& home = info_of(kind).home;
    const Index* index = home.group < 0 && home.file_bits == 0 ? cache_.find(home.index) : nullptr;
    if (index == nullptr || !index->named) return std::nullopt;
    const auto group =
        std::ranges::find(index->groups, record_name_hash(name, dialect().build), &GroupEntry::name_hash);
    return group != index->groups.end() ? std::optional(group->id) : std::nullopt;
}

Square CacheSource::square(SquareId id) const {
    Square square{id};
    if (!maps_.place(id, MapPart::terrain)) return square;
    Group group;
    const GroupEntry* held = nullptr;
    const auto read_part = [&]<class T>(MapPart part, std::optional<T>& value) {
        const FilePlace place = maps_.place(id, part);
        Gap gap{.cause = "the cache does not list them"};
        if (place && place.group != std::exchange(held, place.group)) cache_.read(kMapIndex, *place.group, group);
        if (place && !group.ok()) gap = gap_of(group, "", cache_.name_of(kMapIndex, place.group->id));
        try {
            if (place && group.ok()) value = decode<T>(group.files[place.position], dialect().terrain);
        } catch (const Error& error) {
            gap = {.type = GapType::undecodable,
                   .cause = fmt::format("{}: {}", cache_.name_of(kMapIndex, place.group->id), error.what())};
        }
        if (value) return;
        gap.subject = fmt::format("the {} of square {}", part == MapPart::terrain ? "terrain" : "locs", to_string(id));
        gap.at = Tile(id.origin(), 0).moved(kSquareSize / 2, kSquareSize / 2);
        square.gaps.push_back(gap);
    };
    read_part(MapPart::terrain, square.terrain);
    read_part(MapPart::locs, square.placements);
    if (square.terrain) square.heights = terrain_heights(*square.terrain, id);
    return square;
}

Gap gap_of(const Group& group, std::string subject, std::string_view group_name) {
    const GapType type = group.state == GroupState::missing_key ? GapType::missing_key
                         : group.state == GroupState::wrong_key ? GapType::wrong_key
                         : group.state == GroupState::absent    ? GapType::absent
                                                                : GapType::damaged;
    return {type, std::move(subject), fmt::format("{}: {}", group_name, group.cause)};
}

}  // namespace rc
