#include "formats/edit/dump.hpp"

#include <algorithm>
#include <numeric>

#include "formats/assets/gameval.hpp"
#include "formats/assets/sound.hpp"
#include "formats/edit/record_names.hpp"

namespace rc {
namespace {

template <class Fill>
DumpLine line_of(i64 order, std::string subject, Fill&& fill) {
    JsonWriter out;
    out.object([&] { fill(out); });
    return {order, std::move(subject), out.take()};
}

DumpLine record_line(const KindInfo& kind, i32 id, ByteSpan bytes, Build build, bool full,
                     std::optional<bool> is_recorded, const std::optional<std::string>* name = nullptr) {
    return line_of(id, fmt::format("{} {}", kind.singular, id), [&](JsonWriter& out) {
        out.field("id", id);
        if (name != nullptr) out.field("name", *name);
        if (!full && kind.home.file_bits > 0) {
            out.field("group", kind.home.group_of(id));
            out.field("file", kind.home.file_of(id));
        }
        ByteReader in(bytes);
        Io io{.in = &in, .build = build, .id = id};
        kind.codec.write_json(io, out, full);
        if (is_recorded) out.field("recorded", *is_recorded);
    });
}

void write_square_summary(JsonWriter& out, const CacheSource& source, const Square& square) {
    const FilePlace locs = source.maps().place(square.id, MapPart::locs);
    out.field("terrain_group", source.maps().place(square.id, MapPart::terrain).group->id);
    out.field("loc_group", locs ? locs.group->id : -1);
    out.field("has_key", locs && !source.cache().keys().candidates(kMapIndex, *locs.group).empty());
    const auto counts = [&](std::string_view name, std::optional<std::array<i64, kLevels>> levels) {
        out.field(name, levels ? std::optional(std::accumulate(levels->begin(), levels->end(), i64{0})) : std::nullopt);
        out.field(fmt::format("{}_per_level", name), levels);
    };
    const auto tiles = [&](auto value_of) {
        std::array<i64, kLevels> levels{};
        for (size_t i = 0; i < square.heights.size(); ++i)
            levels[i / kTilesPerLevel] += value_of(square.terrain->tiles[i], i);
        return square.terrain ? std::optional(levels) : std::nullopt;
    };
    std::array<i64, kLevels> placed{};
    for (const Placement& placement : square.placements.value_or(Placements())) ++placed[placement.level];
    counts("locs", square.placements ? std::optional(placed) : std::nullopt);
    counts("link_below", tiles([](const TerrainTile& tile, size_t) { return (tile.flags & kTileLinkBelow) != 0; }));
    counts("blocked", tiles([](const TerrainTile& tile, size_t) { return (tile.flags & kTileBlocked) != 0; }));
    counts("overlay", tiles([](const TerrainTile& tile, size_t) { return tile.overlay != 0; }));
    counts("underlay", tiles([](const TerrainTile& tile, size_t) { return tile.underlay != 0; }));
    out.field("height_sum_per_level", tiles([&](const TerrainTile&, size_t i) { return square.heights[i]; }));
}

DumpLine build_line(const CacheSource& source) {
    return line_of(0, "the build", [&](JsonWriter& out) {
        out.field("build", source.dialect().build);
        out.field("terrain", source.dialect().terrain);
        out.key("exceptions").object([&] {
            for (const auto& [kind, build] : source.dialect().exceptions) out.field(info_of(kind).name, build);
        });
    });
}

DumpLine index_line(int index, const Index& table) {
    return line_of(index, fmt::format("index {}", index), [&](JsonWriter& out) {
        size_t files = 0;
        for (const GroupEntry& group : table.groups) files += group.files.size();
        out.field("index", index);
        out.field("protocol", table.protocol);
        out.field("revision", table.revision);
        out.field("named", table.named);
        out.field("has_sizes", table.has_sizes);
        out.field("groups", table.groups.size());
        out.field("files", files);
    });
}

DumpLine group_line(int index, bool named, const GroupEntry& entry, const Group& group, bool full) {
    return line_of(i64{index} << 32 | entry.id, fmt::format("group {}/{}", index, entry.id), [&](JsonWriter& out) {
        out.field("index", index);
        out.field("group", entry.id);
        out.field("name_hash", named ? std::optional(entry.name_hash) : std::nullopt);
        out.field("version", entry.version);
        out.field("compression",
                  group.ok() || group.locked() ? std::optional(number_in(group.compression)) : std::nullopt);
        if (full) {
            out.key("file_name_hashes").list([&] {
                for (const FileEntry& file : entry.files) {
                    if (file.name_hash != 0) out.value(std::array{file.id, file.name_hash});
                }
            });
            if (index == kMapIndex && named && group.ok()) out.field("key", group.key);
            if (!group.locked()) return;
            out.field("locked", Blob{copy_of(Container::parse(group.stored).body)});
            out.field("size", entry.size);
            return;
        }
        out.field("state", group.state);
        out.field("stored_size", group.stored.size());
        out.field("crc", entry.crc);
        out.field("files", entry.files.size());
        out.field("size", group.ok() ? std::optional(group.data.size()) : std::nullopt);
    });
}

std::vector<DumpLine> raw_lines(const CacheSource& source, int index, const GroupEntry& entry, bool full,
                                GapLog& gaps) {
    std::optional<Group> group;
    std::vector<DumpLine> lines;
    for (size_t i = 0; i < entry.files.size(); ++i) {
        const KindInfo* kind = source.kind_of(index, entry, i);
        if (kind != nullptr ? record_id(kind->kind, entry, i).has_value()
                            : index == kMapIndex && source.maps().part_at(entry.id, i))
            continue;
        if (!group) group = source.cache().read(index, entry);
        if (!group->ok()) {
            if (group->state != GroupState::absent)
                gaps.add(gap_of(*group, "raw files", source.cache().name_of(index, entry.id)));
            break;
        }
        const i32 file = entry.files[i].id;
        const i64 order = i64{index} << 55 | i64{entry.id} << 24 | (file & 0xFFFFFF);
        lines.push_back(line_of(order, fmt::format("file {}/{}/{}", index, entry.id, file), [&](JsonWriter& out) {
            out.field("index", index);
            out.field("group", entry.id);
            out.field("file", file);
            full ? out.field("raw", Blob{copy_of(group->files[i])}) : out.field("size", group->files[i].size());
        }));
    }
    return lines;
}

}  // namespace

std::vector<std::string_view> dump_subjects() {
    std::vector<std::string_view> subjects = {"build", "indexes", "groups", "squares"};
    for (const KindInfo& kind : all_kinds()) subjects.push_back(kind.name);
    subjects.emplace_back("raw");
    return subjects;
}

Dumper::Dumper(const CacheSource& source, std::string_view subject, DumpOptions options, GapLog& gaps)
    : source_(source), options_(std::move(options)), gaps_(gaps) {
    std::ranges::sort(options_.ids);
    if (const KindInfo* kind = find_kind(subject)) {
        add_kind(*kind);
    } else if (subject == "squares") {
        add_squares();
    } else if (subject == "build") {
        pieces_.emplace_back([this] { return std::vector{build_line(source_)}; });
    } else {
        add_container(subject);
    }
}

bool Dumper::wants(i32 id) const {
    return options_.ids.empty() || std::ranges::binary_search(options_.ids, id);
}

template <class Names>
const typename Names::mapped_type* name_among(const Names& names, i32 id) {
    return names.contains(id) ? &names.at(id) : nullptr;
}

/// The names of songs or of jingles, which their records do not hold.
template <class Names>
void add_music_names(const CacheSource& source, Kind kind, Names& names) {
    if (kind == Kind::song) {
        for (const auto& [id, name] : song_names(source)) names[id] = name;
    }
    for (const i32 id : source.ids(kind)) {
        const std::string name = gameval_name(source, kind, id);
        names.try_emplace(id, name.empty() ? std::nullopt : std::optional(name));
    }
}

void Dumper::add_kind(const KindInfo& kind) {
    const int index = source_.index_of(kind.kind);
    source_.expect_index(index);
    if (!options_.full && (kind.kind == Kind::song || kind.kind == Kind::jingle))
        add_music_names(source_, kind.kind, names_);
    const auto lines_of = [this, &kind, index](const GroupEntry* entry) {
        std::vector<DumpLine> lines;
        if (skips(index, entry)) return lines;
        // The summary of sounds also lists those that have nothing but a recording.
        std::optional<bool> is_recorded;
        if (kind.kind == Kind::sound && !options_.full)
            is_recorded = entry->position_of(info_of(Kind::recording).home.only_file).has_value();
        if (is_recorded == true && entry->files.size() == 1 && wants(entry->id))
            lines.push_back(record_line(kind, entry->id, encode(Sound(), kNewestBuild), kNewestBuild, false, true));
        std::optional<Group> group;
        for (size_t i = 0; i < entry->files.size(); ++i) {
            const auto id = record_id(kind.kind, *entry, i);
            if (!id || !wants(*id)) continue;
            if (!group) group = source_.cache().read(index, *entry);
            if (group->state == GroupState::absent) break;
            if (!group->ok()) {
                gaps_.add(gap_of(*group, std::string(kind.name), source_.cache().name_of(index, entry->id)));
                break;
            }
            try {
                lines.push_back(record_line(kind, *id, group->files[i], source_.build_of(kind.kind), options_.full,
                                            is_recorded, name_among(names_, *id)));
            } catch (const Error& error) {
                const std::string subject = fmt::format("{} {}", kind.singular, *id);
                gaps_.add({GapType::undecodable, subject, error.what()});
                if (!options_.full) continue;
                lines.push_back(line_of(*id, subject, [&](JsonWriter& out) {
                    out.field("id", *id);
                    out.field("raw", Blob{copy_of(group->files[i])});
                }));
            }
        }
        return lines;
    };
    for (const GroupEntry* entry : source_.groups_of(kind.kind)) pieces_.emplace_back([=] { return lines_of(entry); });
}

void Dumper::add_squares() {
    source_.expect_index(kMapIndex);
    for (const SquareId id : source_.squares()) {
        if (!wants(id.value)) continue;
        pieces_.emplace_back([this, id] {
            const auto skips_part = [&](MapPart part) {
                return skips(kMapIndex, source_.maps().place(id, part).group);
            };
            if (skips_part(MapPart::terrain) && skips_part(MapPart::locs)) return std::vector<DumpLine>();
            const Square square = source_.square(id);
            for (const Gap& gap : square.gaps) {
                if (gap.type != GapType::absent) gaps_.add(gap);
            }
            return std::vector{line_of(id.value, fmt::format("square {}", to_string(id)), [&](JsonWriter& out) {
                out.field("region", id.value);
                out.field("x", id.x());
                out.field("y", id.y());
                if (!options_.full) return write_square_summary(out, source_, square);
                out.field("terrain", square.terrain);
                out.field("placements", square.placements);
            })};
        });
    }
}

void Dumper::add_container(std::string_view subject) {
    for (const auto& numbered : source_.cache().indexes()) {
        const int index = numbered.first;
        const Index& table = numbered.second;
        if (!wants(index)) continue;
        if (subject == "indexes") {
            pieces_.emplace_back([index, &table] { return std::vector{index_line(index, table)}; });
            continue;
        }
        for (const GroupEntry& entry : table.groups) {
            pieces_.emplace_back([this, index, &table, &entry, is_raw = subject == "raw"] {
                if (is_raw && skips(index, &entry)) return std::vector<DumpLine>();
                if (is_raw) return raw_lines(source_, index, entry, options_.full, gaps_);
                return std::vector{
                    group_line(index, table.named, entry, source_.cache().read(index, entry), options_.full)};
            });
        }
    }
}

}  // namespace rc
