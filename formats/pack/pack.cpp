#include "formats/pack/pack.hpp"

#include <algorithm>

#include "formats/assets/library.hpp"
#include "formats/assets/loc.hpp"
#include "formats/cache/name_hash.hpp"
#include "formats/pack/content_chunks.hpp"
#include "formats/pack/land_graph.hpp"
#include "formats/rules/legend.hpp"
#include "libs/base/tagged.hpp"

namespace rc {

template <class Decode>
auto Pack::decode_chunk(Section section, u32 id, Decode&& decode) const -> std::optional<decltype(decode(ByteSpan()))> {
    const bool is_of_map =
        (section >= Section::npc_spawns && section <= Section::spilled_locs) || section == Section::lands;
    const ChunkEntry* chunk = own_map_ && is_of_map ? nullptr : file_.find(section, id);
    if (chunk == nullptr) return std::nullopt;
    const Bytes bytes = file_.read(section, *chunk);
    return within(fmt::format("{}: chunk {} of {}", file_.name(), id, to_string(section)),
                  [&] { return decode(bytes); });
}

Pack::Pack(PackFile file, std::shared_ptr<const Content> content, std::shared_ptr<const OwnMap> map,
           Loader load_released)
    : file_(std::move(file)),
      own_map_(std::move(map)),
      content_(std::move(content)),
      load_released_(std::move(load_released)) {
    const auto manifest = decode_chunk(Section::manifest, 0, from_tagged<Manifest>);
    if (!manifest) fail("{}: the pack has no manifest", file_.name());
    manifest_ = *manifest;
    if (!own_map_) return;
    manifest_.start = own_map_->start;
    squares_ = collision_.emplace(own_map_->planes, own_map_->entries).squares();
}

Pack::~Pack() = default;

std::shared_ptr<const Pack> Pack::open(const Path& path) {
    return std::make_shared<const Pack>(PackFile(path));
}

const CollisionMap& Pack::collision() const {
    const std::scoped_lock lock(mutex_);
    if (collision_) return *collision_;
    const auto table = [&](Section section, size_t entry_size) {
        const ChunkEntry* chunk = file_.find(section, 0);
        if (chunk == nullptr || chunk->size % entry_size != 0)
            fail("{}: the {} are missing or cut short", file_.name(), to_string(section));
        return file_.view(section, *chunk);
    };
    const auto planes = values_in<BitPlane>(table(Section::collision_planes, sizeof(BitPlane)));
    const auto entries = values_in<CollisionEntry>(table(Section::collision_squares, sizeof(CollisionEntry)));
    collision_entries_.assign(entries.begin(), entries.end());
    // The first release left these open.
    for (CollisionEntry& entry : collision_entries_) {
        for (size_t level = 0; level < kLevels && file_.find(Section::locs, entry.square) == nullptr; ++level) {
            for (const size_t plane : kClosingPlanes) entry.planes[level][plane] = CollisionMap::kFullPlane;
        }
    }
    within(file_.name(), [&] { collision_.emplace(planes, collision_entries_); });
    squares_ = collision_->squares();
    return *collision_;
}

std::optional<std::string> Pack::why_closed(Tile tile) const {
    if (own_map_ || !collision().is_loaded(tile)) return std::nullopt;
    const SquareId square = SquareId::of(tile.point());
    if (file_.find(Section::locs, square.value) != nullptr) return std::nullopt;
    const std::vector<Gap> all = gaps();
    const auto gap = std::ranges::find(all, "the locs of square " + to_string(square), &Gap::subject);
    return fmt::format("tile {} is closed to routes, since the locs of its square are unknown{}", to_string(tile),
                       gap != all.end() ? ": " + gap->cause : "");
}

const Content& Pack::content() const {
    const std::scoped_lock lock(mutex_);
    if (!content_) content_ = std::make_shared<const Content>(read_content(file_));
    return *content_;
}

Lands Pack::lands() const {
    const CollisionMap& map = collision();
    auto stored = decode_chunk(Section::lands, 0, [&](ByteSpan bytes) { return Lands(map, bytes); });
    return stored ? std::move(*stored) : Lands(map);
}

const LandGraph& Pack::land_graph() const {
    const std::scoped_lock lock(land_graph_mutex_);
    if (!land_graph_) land_graph_ = std::make_unique<const LandGraph>(lands(), content());
    return *land_graph_;
}

const Legend& Pack::legend() const {
    const Content& own = content();
    const std::scoped_lock lock(mutex_);
    if (!legend_) legend_ = std::make_shared<const Legend>(own);
    return *legend_;
}

std::shared_ptr<const Pack> Pack::as_released() const {
    if (load_released_) std::call_once(loaded_released_, [&] { released_ = load_released_(); });
    return released_;
}

std::vector<NpcSpawn> Pack::npc_spawns() const {
    return decode_chunk(Section::npc_spawns, 0, from_tagged<std::vector<NpcSpawn>>).value_or(std::vector<NpcSpawn>());
}

std::vector<Gap> Pack::gaps() const {
    return decode_chunk(Section::gaps, 0, from_tagged<std::vector<Gap>>).value_or(std::vector<Gap>());
}

std::optional<std::vector<PackedLoc>> Pack::locs(SquareId square) const {
    return decode_chunk(Section::locs, square.value, decode_locs_chunk);
}

std::vector<PackedLoc> Pack::spilled_locs(SquareId square) const {
    return decode_chunk(Section::spilled_locs, square.value, decode_locs_chunk).value_or(std::vector<PackedLoc>());
}

Build Pack::build_of(Kind kind) const {
    const auto index = static_cast<size_t>(kind);
    return index < manifest_.record_builds.size() ? manifest_.record_builds[index] : manifest_.build;
}

std::shared_ptr<const RecordBlock> Pack::block(Kind kind, u32 id) const {
    std::unique_lock lock(mutex_);
    if (auto last = blocks_[kind]; last && static_cast<u32>(last->ids.front()) == id) return last;
    lock.unlock();
    auto read = decode_chunk(section_of(kind), id, [&](ByteSpan bytes) {
        auto records = std::make_shared<const RecordBlock>(from_tagged<RecordBlock>(bytes));
        const auto& all = records->ids;
        if (all.empty() || all.front() < 0 || static_cast<u32>(all.front()) != id ||
            all.size() != records->records.size() ||
            std::ranges::adjacent_find(all, std::greater_equal()) != all.end()) {
            fail("its ids do not fit its records");
        }
        return records;
    });
    lock.lock();
    return blocks_[kind] = *read;
}

void Pack::for_each_id(Kind kind, FunctionRef<void(i32)> visit) const {
    i32 last = -1;
    for (const ChunkEntry& chunk : file_.chunks(section_of(kind))) {
        const auto records = block(kind, chunk.id);
        if (std::exchange(last, records->ids.back()) >= records->ids.front())
            fail("{}: the {} overlap", file_.name(), to_string(section_of(kind)));
        std::ranges::for_each(records->ids, visit);
    }
}

std::vector<i32> Pack::ids(Kind kind) const {
    std::vector<i32> all;
    for_each_id(kind, [&](i32 id) { all.push_back(id); });
    return all;
}

std::optional<RecordBytes> Pack::record(Kind kind, i32 id) const {
    const auto chunks = file_.chunks(section_of(kind));
    const auto after = std::ranges::upper_bound(chunks, static_cast<u32>(id), {}, &ChunkEntry::id);
    if (id < 0 || after == chunks.begin()) return std::nullopt;
    const auto records = block(kind, std::prev(after)->id);
    const auto found = std::ranges::lower_bound(records->ids, id);
    if (found == records->ids.end() || *found != id) return std::nullopt;
    return RecordBytes{bytes_of(records->records[static_cast<size_t>(found - records->ids.begin())]), records};
}

std::optional<i32> Pack::id_named(Kind kind, std::string_view name) const {
    const auto names = decode_chunk(Section::hashed_names, static_cast<u32>(kind), from_tagged<HashedNames>);
    if (!names) return std::nullopt;
    for (const auto& [hash, id] : *names) {
        if (hash == record_name_hash(name, build_of(kind))) return id;
    }
    return std::nullopt;
}

std::span<const SquareId> Pack::squares() const {
    collision();
    return squares_;
}

Square Pack::square(SquareId id) const {
    for (const Square& own : own_map_ ? std::span(own_map_->squares) : std::span<const Square>()) {
        if (own.id == id) return own;
    }
    Square square{id};
    decode_chunk(Section::terrain, id.value, [&](ByteSpan bytes) {
        decode_terrain_chunk(bytes, square);
        return true;
    });
    if (const auto own = locs(id)) {
        square.placements.emplace().reserve(own->size());
        for (const PackedLoc& loc : *own) square.placements->push_back(loc.placement);
    }
    return square;
}

std::vector<Blocker> blockers_of(const Pack& pack, Tile tile) {
    std::vector<Blocker> blockers;
    if (!pack.collision().is_loaded(tile)) return blockers;
    const SquareId square = SquareId::of(tile.point());
    const Library library(pack);
    for (const auto& locs : {pack.locs(square).value_or(std::vector<PackedLoc>()), pack.spilled_locs(square)}) {
        for (const PackedLoc& loc : locs) {
            const Tile from = loc.stored_tile();
            if (loc.visual_level != tile.level || from.x > tile.x + 1 || from.y > tile.y + 1) continue;
            const Loc* definition = library.find(loc.placement.loc);
            if (definition == nullptr) continue;
            Blocker blocker{loc};
            for_each_blocked_tile(loc.placement, LocBlocking::of(*definition, pack.build_of(Kind::loc)),
                                  [&](int dx, int dy, CollisionFlags flags) {
                                      if (from.x + dx == tile.x && from.y + dy == tile.y) blocker.flags |= flags;
                                  });
            if (blocker.flags != 0) blockers.push_back(blocker);
        }
    }
    return blockers;
}

}  // namespace rc
