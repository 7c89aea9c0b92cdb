#include "formats/compile/compile_pack.hpp"

#include <algorithm>
#include <future>

#include "formats/compile/collision.hpp"
#include "formats/compile/compile_content.hpp"
#include "formats/compile/flat_world.hpp"
#include "formats/compile/used_art.hpp"
#include "formats/pack/content_chunks.hpp"
#include "formats/pack/lands.hpp"
#include "libs/base/tagged.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// Every record of these kinds goes into every pack.
constexpr std::array kDefinitionKinds = {Kind::underlay, Kind::overlay, Kind::loc,    Kind::npc,
                                         Kind::item,     Kind::varbit,  Kind::gameval};

/// And these, unless the pack is headless.
constexpr std::array kRenderKinds = {Kind::seq,
                                     Kind::spotanim,
                                     Kind::kit,
                                     Kind::hitsplat,
                                     Kind::health_bar,
                                     Kind::map_element,
                                     Kind::graphics_defaults,
                                     Kind::model,
                                     Kind::skeleton,
                                     Kind::frame,
                                     Kind::curves,
                                     Kind::sprite,
                                     Kind::font,
                                     Kind::texture,
                                     Kind::component,
                                     Kind::sound,
                                     Kind::song,
                                     Kind::jingle,
                                     Kind::recording,
                                     Kind::vorbis_setup,
                                     Kind::vorbis_sample};

class PackCompiler {
public:
    /// `cache` is the source again, or null if that is no cache.
    PackCompiler(const Source& source, const CacheSource* cache, const PackOptions& options, const Jobs& jobs,
                 const Path& output)
        : source_(source),
          cache_(cache),
          options_(options),
          jobs_(jobs),
          library_(source),
          map_(library_, options.regions, jobs),
          writer_(output) {}

    PackSummary run() {
        for (const Kind kind : kDefinitionKinds) add_records(kind, source_.ids(kind));
        add_terrain();
        add_locs_and_collision();
        // Most of compiling content takes one thread, so the others pack the art meanwhile.
        auto content = std::async(jobs_.threads() > 1 ? std::launch::async : std::launch::deferred,
                                  [&] { return make_content(); });
        if (options_.render_data && options_.art == Art::all) add_render_data({});
        const CompiledContent compiled = content.get();
        if (options_.render_data && options_.art == Art::used)
            add_render_data(find_used_art(source_, compiled, placed_kinds_));
        add_content(compiled);
        add_tagged(Section::manifest, manifest(), Storage::plain);
        summary_.squares = squares_.size();
        summary_.gaps = library_.gaps().sorted();
        if (options_.strict && !summary_.gaps.empty()) {
            fail("{}, and --strict allows none; the first: {}", count_of(summary_.gaps.size(), "gap"),
                 summary_.gaps.front().text());
        }
        add_tagged(Section::gaps, summary_.gaps, Storage::lz4);
        summary_.bytes = writer_.commit();
        return summary_;
    }

private:
    template <class T>
    void add_tagged(Section section, const T& value, Storage storage, u32 id = 0) {
        writer_.add({section, id, to_tagged(value), storage});
    }

    CompiledContent make_content() {
        return compile_content(options_.references,
                               {library_, cache_ != nullptr, squares_, options_.notes, &*collision_},
                               std::move(placed_));
    }

    void add_content(const CompiledContent& compiled) {
        const auto& [content, spawns] = compiled;
        add_tagged(Section::npc_spawns, spawns, Storage::plain);
        for (const PackedChunk& chunk : content_chunks(content)) writer_.add(chunk);
        summary_.npc_spawns = spawns.size();
        summary_.items = content.items.size();
        for (const NpcStats& npc : content.npcs) summary_.fighting_npcs += npc.hitpoints > 0 ? 1 : 0;
        summary_.incomplete_npcs =
            static_cast<size_t>(std::ranges::count(content.npcs, true, &NpcStats::is_incomplete));
    }

    void add_render_data(const UsedArt& used) {
        const auto is_packed = [&](Kind kind, i32 id) { return !used.contains(kind) || used.at(kind).contains(id); };
        for (const Kind kind : kRenderKinds) {
            std::vector<i32> ids = source_.ids(kind);
            std::erase_if(ids, [&](i32 id) { return !is_packed(kind, id); });
            add_records(kind, ids);
        }
        for (const Kind kind : {Kind::sprite, Kind::song}) {
            HashedNames names;
            for (const GroupEntry* group : cache_->groups_of(kind)) {
                if (cache_->cache().find(info_of(kind).home.index)->named && is_packed(kind, group->id))
                    names.push_back({group->name_hash, group->id});
            }
            add_tagged(Section::hashed_names, names, Storage::lz4, static_cast<u32>(kind));
        }
    }

    /// A damaged group of definitions ends the export, since the world would be wrong without them. Any other is a gap.
    std::optional<RecordBytes> stored_record(Kind kind, i32 id) const {
        try {
            return source_.record(kind, id);
        } catch (const Error& error) {
            if (std::ranges::count(kDefinitionKinds, kind) > 0)
                fail("{}: {}", cache_->cache().path().string(), error.what());
            library_.gaps().add({GapType::damaged, fmt::format("{} {}", info_of(kind).singular, id), error.what()});
            return std::nullopt;
        }
    }

    /// Only records that decode are packed, so a reader meets no surprises.
    std::optional<std::string> checked_record(Kind kind, i32 id) const {
        const auto record = stored_record(kind, id);
        if (!record) return std::nullopt;
        try {
            ByteReader in(record->bytes);
            Io io{.in = &in, .build = source_.build_of(kind), .id = id};
            info_of(kind).codec.check(io);
            return std::string(text_of(record->bytes));
        } catch (const Error& error) {
            library_.gaps().add({GapType::undecodable, fmt::format("{} {}", info_of(kind).singular, id), error.what()});
            return std::nullopt;
        }
    }

    void add_records(Kind kind, const std::vector<i32>& ids) {
        // Kinds with few records have large ones, which several threads should share too.
        constexpr size_t kBatches = 32;
        const size_t batch_size = std::clamp<size_t>(ids.size() / kBatches, 16, 1024);
        const auto pack_batch = [&](size_t batch) {
            std::vector<PackedChunk> chunks;
            RecordBlock block;
            size_t size = 0;
            const size_t end = std::min(ids.size(), (batch + 1) * batch_size);
            for (size_t i = batch * batch_size; i < end; ++i) {
                if (auto record = checked_record(kind, ids[i])) {
                    size += record->size();
                    block.ids.push_back(ids[i]);
                    block.records.push_back(std::move(*record));
                }
                if (block.ids.empty() || (size < RecordBlock::kUsualSize && i + 1 < end)) continue;
                chunks.emplace_back(section_of(kind), block.ids.front(), to_tagged(block), Storage::lz4);
                block = {};
                size = 0;
            }
            return chunks;
        };
        jobs_.stream(fmt::format("Packing {}", info_of(kind).name), (ids.size() + batch_size - 1) / batch_size,
                     pack_batch, [&](const std::vector<PackedChunk>& chunks) {
                         for (const PackedChunk& chunk : chunks) writer_.add(chunk);
                     });
    }

    void add_terrain() {
        const auto pack_square = [&](size_t index) -> std::optional<PackedChunk> {
            const Square square = map_.read(index);
            if (!square.terrain || !map_.is_chosen(square.id)) return std::nullopt;
            find_floors(square, library_);
            return PackedChunk(Section::terrain, square.id.value, encode_terrain_chunk(square), Storage::lz4);
        };
        jobs_.stream("Reading squares", map_.wanted().size(), pack_square,
                     [&](const std::optional<PackedChunk>& chunk) {
                         if (chunk) writer_.add(*chunk);
                     });
    }

    void add_locs_and_collision() {
        map_.finish([&](const CompiledSquare& square) {
            squares_.push_back(square.id);
            collision_tables_.add(square.id, square.collision);
            if (square.locs) {
                summary_.locs += square.locs->size();
                for (const PackedLoc& loc : *square.locs) placed_.push_back(placed_loc(loc));
                for (const PackedLoc& loc :
                     options_.art == Art::used ? std::span(*square.locs) : std::span<const PackedLoc>())
                    placed_kinds_.insert(loc.placement.loc);
                writer_.add({Section::locs, square.id.value, encode_locs_chunk(*square.locs), Storage::lz4});
            }
            if (!square.spilled.empty())
                writer_.add({Section::spilled_locs, square.id.value, encode_locs_chunk(square.spilled), Storage::lz4});
        });
        planes_ = collision_tables_.planes();
        collision_.emplace(planes_, collision_tables_.entries());
        writer_.add({Section::collision_planes, 0, memory_of(planes_), Storage::plain});
        writer_.add({Section::collision_squares, 0, memory_of(collision_tables_.entries()), Storage::plain});
        writer_.add({Section::lands, 0, Lands(*collision_).stored(), Storage::plain});
    }

    Manifest manifest() const {
        Manifest manifest{kTargetBuild, kTargetBuild, kTargetBuild, {}, FlatWorld::kStart};
        if (cache_ != nullptr)
            manifest = {cache_->detection().range.first, cache_->detection().range.last, cache_->dialect().build};
        manifest.has_render_data = options_.render_data;
        for (const KindInfo& kind : all_kinds()) manifest.record_builds.push_back(source_.build_of(kind.kind));
        for (const Reference& reference : options_.references) {
            if (reference.start && std::ranges::binary_search(squares_, SquareId::of(reference.start->point())))
                manifest.start = *reference.start;
        }
        return manifest;
    }

    const Source& source_;
    const CacheSource* cache_;
    const PackOptions& options_;
    const Jobs& jobs_;
    Library library_;
    MapCompiler map_;
    PackWriter writer_;
    std::vector<SquareId> squares_;
    CollisionTables collision_tables_;
    std::vector<BitPlane> planes_;
    std::optional<CollisionMap> collision_;
    std::vector<PlacedLoc> placed_;
    /// Only for Art::used.
    std::set<LocId> placed_kinds_;
    PackSummary summary_;
};

}  // namespace

PackSummary compile_pack(const CacheSource& cache, const PackOptions& options, const Jobs& jobs, const Path& output) {
    cache.expect_index(kMapIndex);
    return PackCompiler(cache, &cache, options, jobs, output).run();
}

PackSummary compile_rules_pack(PackOptions options, const Jobs& jobs, const Path& output) {
    options.render_data = false;
    const FlatWorld world;
    return PackCompiler(world, nullptr, options, jobs, output).run();
}

}  // namespace rc
