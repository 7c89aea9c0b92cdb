// The small sources that only say where things are: mejrs's NPC spawns, parsed-osrs's item spawns, rsmod's
// multi-combat areas and shortest-path's banks.

#include "formats/assets/parts.hpp"
#include "formats/reference/import.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

Point point_of(JsonView row, std::string_view north) {
    return {integer_of(row, "x", 0, kWorldSize - 1), integer_of(row, north, 0, kWorldSize - 1)};
}

/// An NPC that morphs has no name of its own.
std::string name_or_morphs(JsonView row) {
    std::string name = text_of(row, "name");
    for (const std::string_view key : {"morphs_names", "morphs_2_names"}) {
        for (const JsonView morph : row.items_of(key)) {
            if ((name.empty() || name == kNoName) && morph.is_string()) name = morph.string();
        }
    }
    return without_tags(name);
}

void add_bank(Import& job, JsonView row) {
    const Tile at = tile_named_by(row.at("destination"));
    if (!job.is_exported(at)) return;
    for (const auto& [column, cell] : row.members()) {
        if (column == "destination" || column == "info") continue;
        job.gap("area", fmt::format("{} at {}", text_of(row, "info"), to_string(at)),
                fmt::format("it is open to all, but has {:.60} in the column \"{:.40}\"", cell.text(), column), at);
    }
    Entry bank = Entry().set("name", text_of(row, "info")).set("kind", AreaKind::bank);
    job.add("areas", bank.set("levels", std::array{at.level}).set("corners", std::array{at.point(), at.point()}));
}

}  // namespace

void import_mejrs_spawns(Import& job) {
    job.each_row("NPC spawn", [&](JsonView row) {
        const Tile at(point_of(row, "y"), integer_of(row, "p", 0, kLevels - 1));
        const i32 id = integer_of(row, "id");
        if (!job.is_exported(at)) return;
        const std::string name = name_or_morphs(row);
        std::optional<i32> level;
        if (name == without_tags(text_of(row, "name")))
            level = std::max(optional_integer(row, "combatLevel").value_or(0), i64{0});
        NpcSpawnOffer spawn{job.npcs().find(IdEra::today, id, name, level), fmt::format("{} ({})", name, id), at};
        if (!row.find("walkingAnimation") || text_of(row, "walkingAnimation") == text_of(row, "standingAnimation"))
            spawn.wander = 0;
        job.offer(spawn);
    });
}

void import_parsed_item_spawns(Import& job) {
    job.each_row("item spawn", [&](JsonView row) {
        const Tile at(point_of(row, "y"), integer_of(row, "plane", 0, kLevels - 1));
        const auto count = static_cast<i32>(optional_integer(row, "quantity", 1).value_or(1));
        if (job.is_exported(at))
            job.offer({job.need_item(IdEra::today, integer_of(row, "id"), text_of(row, "name")), count, at}, false);
    });
}

void import_multiway(Import& job) {
    job.each_row("area", [&](JsonView row) {
        std::vector<Entry> areas;
        for (const JsonView polygon : row.at("polygons").items()) {
            std::vector<Point> corners;
            for (const JsonView vertex : polygon.at("vertices").items()) corners.push_back(point_of(vertex, "z"));
            if (corners.size() < 3) polygon.reject("a polygon needs three vertices");
            Entry& area = areas.emplace_back().set("name", row.at("name").string()).set("corners", corners);
            area.set("kind", AreaKind::multi_combat).set("levels", row.at("levels").as<std::vector<u8>>());
        }
        for (const Entry& area : areas) job.add("areas", area);
    });
}

void import_banks(Import& job) {
    job.each_row("area", [&](JsonView row) { add_bank(job, row); });
}

// Tables of altars and anvils have the same columns as those of banks had until 2026. The map has their locs.
void import_places(Import& job) {
    Path passed_over;
    job.each_row("area", [&](JsonView row) {
        if (lower_case(job.path().filename().string()).find("bank") != std::string::npos) return add_bank(job, row);
        if (std::exchange(passed_over, job.path()) != job.path() && job.target().notes)
            job.target().notes(fmt::format("skipped {}: a table of places is used only if it is named for banks",
                                           job.path().string()));
    });
}

}  // namespace rc
