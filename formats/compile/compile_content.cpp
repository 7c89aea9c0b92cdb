#include "formats/compile/compile_content.hpp"

#include "formats/assets/item.hpp"
#include "formats/compile/bank_floors.hpp"
#include "formats/compile/collision.hpp"
#include "formats/compile/content/built_in.hpp"
#include "formats/compile/content/cache_stats.hpp"
#include "formats/compile/content/definitions.hpp"
#include "formats/compile/content/ladders.hpp"
#include "formats/compile/content/open_air.hpp"
#include "formats/compile/content/scenery.hpp"
#include "formats/compile/spawns.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

std::vector<const PublishedFile*> published_in(std::span<const Reference> references) {
    std::vector<const PublishedFile*> files;
    for (const Reference& reference : references) {
        if (reference.published) files.push_back(reference.published.get());
    }
    // Then the order on the command line makes no difference.
    std::stable_sort(files.begin(), files.end(),
                     [](const auto* one, const auto* other) { return one->path.filename() < other->path.filename(); });
    return files;
}

void add_sources_and_rules(ContentCompiler& compiler, Import& job, std::vector<PlacedLoc> locs) {
    add_scenery(compiler.catalogue(), job.library(), std::move(locs));
    declare_built_in_names(compiler);
    job.run(Stage::items);
    add_item_stats(compiler.catalogue(), job.library());
    // Without a cache, there were no items to prefer before.
    declare_built_in_names(compiler);
    job.run(Stage::npcs);
    add_npc_stats(compiler.catalogue(), job.library());
    job.run(Stage::rest);
    add_built_in_rules(compiler);
    job.run(Stage::last);
}

/// An export without any stats is about the map alone, and has none of these gaps. One with the cache's own, or a
/// user's few, has them for the NPCs that it spawns.
void find_npcs_without_stats(const CompiledContent& compiled, const Import& job) {
    const std::vector<NpcStats>& npcs = compiled.content.npcs;
    const bool wants_all = job.has_source("the wiki's monsters") || job.has_source("osrsbox's monsters");
    const auto fights = [](const NpcStats& npc) { return npc.id.value < kFirstOwnId && npc.hitpoints > 0; };
    if (!wants_all && std::none_of(npcs.begin(), npcs.end(), fights)) return;
    const auto check = [&](const NpcStats& npc, Tile at) {
        if (!npc.attackable || npc.hitpoints > 0) return;
        job.library().gaps().add(
            {GapType::missing, fmt::format("NPC {} ({})", npc.id.value, npc.name),
             fmt::format("it can be attacked, but no source has stats for its level, {}", npc.level), at});
    };
    for (const NpcSpawn& spawn : compiled.npc_spawns) check(*compiled.content.find(spawn.npc), spawn.at);
    for (const NpcStats& npc : wants_all ? std::span(npcs) : std::span<const NpcStats>()) check(npc, Gap().at);
}

void find_items_without_stats(const Content& content, Import& job) {
    if (!job.has_source("the wiki's equipment") && !job.has_source("osrsbox's items")) return;
    for (const ItemStats& stats : content.items) {
        if (stats.slot != Slot::none || stats.note_of || !job.has_record(Kind::item, stats.id.value)) continue;
        const Item* item = job.library().find(stats.id);
        // The game keeps the records of items that it has taken out, without their names.
        if (item == nullptr || !offers_to_wear(*item) || lower_case(item->name) == kNoName) continue;
        job.library().gaps().add({GapType::missing, fmt::format("item {} ({})", stats.id.value, stats.name),
                                  "it can be worn, but no source has its slot and bonuses"});
    }
}

}  // namespace

PlacedLoc placed_loc(const PackedLoc& loc) {
    const Placement& own = loc.placement;
    return {{loc.stored_tile().point(), loc.visual_level}, own.loc, own.shape, own.rotation};
}

void add_references(ContentCompiler& compiler, std::span<const Reference> references) {
    std::vector<ContentFile> files;
    for (const Reference& reference : references) {
        if (reference.document) files.push_back({reference.document->root(), reference.name, reference.program});
    }
    compiler.add(files);
}

CompiledContent compile_content(std::span<const Reference> references, const ImportTarget& target,
                                std::vector<PlacedLoc> locs) {
    ContentCompiler compiler(content_of_definitions(target.library));
    Import job(compiler, target, published_in(references));
    add_sources_and_rules(compiler, job, std::move(locs));
    std::optional<OpenAir> air;
    if (target.has_cache && target.collision != nullptr) air.emplace(*target.collision);
    // A user's own rows are taken as they are meant.
    if (air) remove_ways_into_the_air(compiler.catalogue().activities(), *air, target.library.gaps());
    add_references(compiler, references);
    if (air) {
        Catalogue& catalogue = compiler.catalogue();
        add_ladders(catalogue.activities(), catalogue.content(), *air);
        for (MapArea& area : bank_floors(catalogue.activities(), target.library.source()))
            catalogue.content().areas.push_back(std::move(area));
    }
    CompiledContent compiled{compiler.finish()};
    compiled.content.is_after_version_1 = true;
    std::vector<Reference> spawning{job.spawns()};
    spawning.insert(spawning.end(), references.begin(), references.end());
    compiled.npc_spawns = compile_spawns(spawning, target.squares, target.library, target.notes, compiled.content);
    find_npcs_without_stats(compiled, job);
    find_items_without_stats(compiled.content, job);
    return compiled;
}

std::string imported_reference(std::span<const Reference> references, const ImportTarget& target) {
    ContentCompiler compiler(content_of_definitions(target.library));
    const auto files = published_in(references);
    if (files.empty()) fail("none of the references is a published source; docs/sources.md lists them");
    std::vector<PlacedLoc> locs;
    for (const SquareId id : target.squares) {
        const Square square = target.library.source().square(id);
        if (!square.terrain) continue;
        for (const PackedLoc& loc : Obstacles::of(square).locs.value_or(std::vector<PackedLoc>()))
            locs.push_back(placed_loc(loc));
    }
    Import job(compiler, target, files);
    job.keep_entries();
    add_sources_and_rules(compiler, job, std::move(locs));
    return job.reference_text();
}

}  // namespace rc
