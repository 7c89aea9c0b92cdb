#include "formats/audit/validate_pack.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "formats/assets/npc.hpp"
#include "formats/audit/validate_content.hpp"
#include "formats/compile/collision.hpp"
#include "formats/pack/lands.hpp"
#include "formats/rules/content.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

std::string check_bytes(const PackFile& file, const Jobs& jobs) {
    std::vector<std::pair<Section, const ChunkEntry*>> chunks;
    for (const SectionEntry& section : file.sections()) {
        for (const ChunkEntry& chunk : file.chunks(section.section)) chunks.emplace_back(section.section, &chunk);
    }
    jobs.for_each("Checking bytes", chunks.size(), [&](size_t i) { file.read(chunks[i].first, *chunks[i].second); });
    file.check_coverage();
    return fmt::format("format version {}, {} in {}", file.version(), count_of(file.size(), "byte"),
                       count_of(chunks.size(), "chunk"));
}

std::string check_records(const Pack& pack, const Jobs& jobs) {
    std::atomic<size_t> total = 0;
    jobs.for_each("Checking records", all_kinds().size(), [&](size_t index) {
        const KindInfo& kind = all_kinds()[index];
        pack.for_each_id(kind.kind, [&](i32 id) {
            const auto record = pack.record(kind.kind, id);
            ByteReader in(record->bytes);
            Io io{.in = &in, .build = pack.build_of(kind.kind), .id = id};
            within(fmt::format("{} {}", kind.singular, id), [&] { kind.codec.check(io); });
            ++total;
        });
    });
    return fmt::format("{} decode", count_of(total, "record"));
}

/// Checks what depends on several chunks. What a square or a spawn refers to goes through the library, whose gaps must
/// then all be declared by the pack.
class WorldChecker {
public:
    WorldChecker(const Pack& pack, const Jobs& jobs) : pack_(pack), jobs_(jobs), library_(pack) {}

    std::string squares() const {
        const CollisionBuilder builder(library_);
        std::atomic<size_t> locs = 0;
        each_square("Checking squares", [&](SquareId id) {
            const Square square = pack_.square(id);
            if (!square.terrain) fail("it has collision, but no terrain");
            if (!square.placements)
                library_.gaps().add({.subject = fmt::format("the locs of square {}", to_string(id))});
            find_floors(square, library_);
            const Obstacles obstacles = Obstacles::of(square);
            if (obstacles.locs != pack_.locs(id))
                fail("a loc's visual level or square does not follow from the terrain");
            locs += obstacles.locs ? obstacles.locs->size() : 0;
            check_collision(id, builder.build(obstacles, pack_.spilled_locs(id)));
        });
        return fmt::format("the collision of {} follows from their terrain and {}",
                           count_of(pack_.squares().size(), "square"), count_of(locs, "loc"));
    }

    std::string walls() const {
        std::atomic<size_t> total = 0;
        each_square("Checking walls", [&](SquareId id) {
            const auto flags = pack_.collision().square(id).flags();
            const CollisionMap& map = pack_.collision();
            for (size_t i = 0; i < flags.size(); ++i) {
                if ((flags[i] & (0xFF | for_projectiles(0xFF))) == 0) continue;
                const Tile tile = Tile(id.origin(), static_cast<int>(i / kTilesPerLevel))
                                      .moved(i % kSquareSize, i / kSquareSize % kSquareSize);
                total += check_walls(map, tile, flags[i]);
            }
        });
        return fmt::format("{} each have their other side", count_of(total, "wall flag"));
    }

    std::string lands() const {
        const Lands stored = pack_.lands();
        if (stored.stored() != Lands(pack_.collision()).stored()) fail("they do not follow from the collision");
        return count_of(stored.end() - 1, "land");
    }

    std::string spawns() const {
        const std::vector<NpcSpawn> all = pack_.npc_spawns();
        for (const NpcSpawn& spawn : all) {
            const NpcStats* stats = pack_.content().find(spawn.npc);
            const Npc* npc = stats == nullptr ? library_.find(spawn.npc) : nullptr;
            const int size = stats != nullptr ? stats->size : (npc != nullptr ? std::max(npc->size, 1) : 0);
            if (!pack_.collision().is_loaded(spawn.at))
                fail("NPC {} spawns at {}, outside the pack", spawn.npc.value, to_string(spawn.at));
            if (size != spawn.size) fail("the spawn at {} does not fit NPC {}", to_string(spawn.at), spawn.npc.value);
        }
        const Tile start = pack_.manifest().start;
        if (start.level != -1 && !pack_.collision().is_loaded(start))
            fail("the start, {}, is outside the pack", to_string(start));
        return count_of(all.size(), "NPC spawn");
    }

    std::string references() const {
        std::set<std::string> declared;
        for (const Gap& gap : pack_.gaps()) declared.insert(gap.subject);
        for (const Gap& gap : library_.gaps().sorted()) {
            if (!declared.contains(gap.subject))
                fail("{} is needed, but is neither in the pack nor among its gaps", gap.subject);
        }
        return "all that is needed is there, or is a listed gap";
    }

private:
    void each_square(std::string_view task, FunctionRef<void(SquareId)> check) const {
        const auto all = pack_.squares();
        jobs_.for_each(task, all.size(),
                       [&](size_t i) { within(fmt::format("square {}", to_string(all[i])), [&] { check(all[i]); }); });
    }

    void check_collision(SquareId id, const SquareCollision& expected) const {
        const SquareCollision stored = pack_.collision().square(id);
        if (stored == expected) return;
        const auto ours = stored.flags();
        const auto theirs = expected.flags();
        const auto [at, other] = std::ranges::mismatch(ours, theirs);
        if (at == ours.end()) fail("its plane of solid tiles does not follow from its flags");
        const auto i = static_cast<int>(at - ours.begin());
        const Tile tile =
            Tile(id.origin(), i / kSquareSize / kSquareSize).moved(i % kSquareSize, i / kSquareSize % kSquareSize);
        fail("tile {} has the flags {:#x}, but its terrain and locs give {:#x}", to_string(tile), *at, *other);
    }

    static size_t check_walls(const CollisionMap& map, Tile tile, CollisionFlags flags) {
        size_t count = 0;
        for (int i = 0; i < 18; ++i) {
            const int dx = i % 3 - 1;
            const int dy = i / 3 % 3 - 1;
            const auto of_kind = [&](CollisionFlags wall) { return i < 9 ? wall : for_projectiles(wall); };
            if ((flags & of_kind(wall_toward(dx, dy))) == 0) continue;
            ++count;
            if (map.has_any(tile.x + dx, tile.y + dy, tile.level, of_kind(wall_toward(-dx, -dy)))) continue;
            fail("tile {} has {}, but tile {} lacks its other side", to_string(tile),
                 flag_names(of_kind(wall_toward(dx, dy))).front(), to_string(tile.moved(dx, dy)));
        }
        return count;
    }

    const Pack& pack_;
    const Jobs& jobs_;
    Library library_;
};

}  // namespace

bool validate_pack(const Pack& pack, const Jobs& jobs, FileReport& report) {
    if (!report.run("bytes", [&] { return check_bytes(pack.file(), jobs); })) return false;
    report.run("records", [&] { return check_records(pack, jobs); });
    const WorldChecker world(pack, jobs);
    report.run("squares", [&] { return world.squares(); });
    report.run("walls", [&] { return world.walls(); });
    report.run("lands", [&] { return world.lands(); });
    report.run("spawns", [&] { return world.spawns(); });
    validate_content(pack, report);
    if (!report.run("references", [&] { return world.references(); })) return true;
    for (const Gap& gap : pack.gaps())
        report.checks.push_back({gap.subject, Outcome::gap, gap.text().substr(gap.subject.size() + 2)});
    return true;
}

}  // namespace rc
