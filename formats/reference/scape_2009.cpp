// 2009scape, a reconstruction of the game of 2009. Its ids are close to those of the first builds. Its stats are often
// not the game's, so we take only what no other source has.

#include "formats/assets/seq.hpp"
#include "formats/assets/spotanim.hpp"
#include "formats/reference/import.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// The groups of "{a,b,c}-{a,b,c}-".
std::vector<std::vector<i32>> groups_in(JsonView list, size_t size) {
    std::vector<std::vector<i32>> groups;
    for (const std::string_view group : split(list.string(), '}')) {
        if (group.find('{') == std::string_view::npos) continue;
        groups.push_back(numbers_in(group));
        if (groups.back().size() < size) list.reject("expected {} numbers in {:.40}}}", size, group);
    }
    return groups;
}

Tile tile_of(std::span<const i32> numbers) {
    if (numbers[0] >= kWorldSize || numbers[1] >= kWorldSize || numbers[2] >= kLevels)
        fail("{},{},{} is outside the world", numbers[0], numbers[1], numbers[2]);
    return {numbers[0], numbers[1], numbers[2]};
}

/// It writes 0 for none.
std::optional<i64> first_number(JsonView row, std::string_view key) {
    const std::string text = text_of(row, key);
    const std::vector<i32> numbers = numbers_in(text);
    if (numbers.empty() || numbers.front() == 0 || text.starts_with('-')) return std::nullopt;
    return numbers.front();
}

ItemOffer item_of(Import& job, JsonView row, std::string_view id_key) {
    ItemOffer item{integer_of(row, id_key), text_of(row, "name")};
    // It does not mark notes, and gives them their item's name.
    const ItemStats* ours = job.content().find(ItemId(item.id));
    item.is_note = ours != nullptr && ours->note_of;
    return item;
}

void offer_looks(Import& job, ItemOffer item, const Entry& looks) {
    if (!looks.empty() && !item.is_note) item.looks = looks;
    if (!item.name.empty()) job.offer(IdEra::of_2009, std::move(item));
}

}  // namespace

void import_2009_items(Import& job) {
    job.each_row("item", [&](JsonView row) {
        Entry looks;
        // An item has one animation, so those whose options differ keep their weapon type's.
        const std::vector<i32> seqs = numbers_in(text_of(row, "attack_anims"));
        if (!seqs.empty() && std::count(seqs.begin(), seqs.end(), seqs.front()) == std::ssize(seqs)) {
            if (const auto seq = job.existing<Seq>(first_number(row, "attack_anims"))) looks.set("animation", seq);
        }
        if (const auto sound = first_number(row, "attack_audios"); sound && job.has_record(Kind::sound, *sound))
            looks.set("sound", *sound);
        offer_looks(job, item_of(job, row, "id"), looks);
    });
}

void import_2009_ranged_weapons(Import& job) {
    job.each_row("item", [&](JsonView row) {
        Entry looks;
        if (const auto seq = job.existing<Seq>(first_number(row, "animation"))) looks.set("animation", seq);
        offer_looks(job, item_of(job, row, "itemId"), looks);
    });
}

void import_2009_ammunition(Import& job) {
    job.each_row("item", [&](JsonView row) {
        Entry looks;
        if (const auto id = job.existing<Spotanim>(first_number(row, "start_graphic"))) looks.set("launch", id);
        if (const auto id = job.existing<Spotanim>(first_number(row, "projectile"))) looks.set("projectile", id);
        offer_looks(job, item_of(job, row, "itemId"), looks);
    });
}

void import_2009_npcs(Import& job) {
    job.each_row("NPC", [&](JsonView row) {
        NpcOffer npc{integer_of(row, "id"), text_of(row, "name")};
        const auto seq = [&](std::string_view key) { return job.existing<Seq>(first_number(row, key)); };
        npc.animations = {seq("melee_animation"), seq("range_animation"), seq("magic_animation")};
        if (const SeqId block = seq("defence_animation")) npc.fields.set("block_animation", block);
        if (const SeqId death = seq("death_animation")) npc.fields.set("death_animation", death);
        if (const auto ticks = first_number(row, "respawn_delay")) npc.fields.set("respawn", *ticks);
        if (flag_of(row, "aggressive")) npc.fields.set("aggression", Aggression::usual);
        if (!npc.name.empty()) job.offer(IdEra::of_2009, std::move(npc));
    });
}

void import_2009_npc_spawns(Import& job) {
    if (!job.has_source("2009scape's NPCs"))
        return job.gap("NPC spawn", "list of 2009scape", "its ids cannot be checked without its npc_configs.json");
    job.each_row("NPC spawn", [&](JsonView row) {
        const i32 id = integer_of(row, "npc_id");
        const NpcJoin::Found npc = job.npcs().find(IdEra::of_2009, id);
        const std::string subject = job.npcs().describe(IdEra::of_2009, id);
        std::vector<NpcSpawnOffer> spawns;
        for (const auto& place : groups_in(row.at("loc_data"), 4))
            spawns.push_back(
                {npc, subject, tile_of(place), place[3] != 0 ? SpawnEntry().wander : 0, IdEra::of_2009, id});
        for (const NpcSpawnOffer& spawn : spawns) job.offer(spawn);
    });
}

void import_2009_item_spawns(Import& job) {
    job.each_row("item spawn", [&](JsonView row) {
        for (const auto& place : groups_in(row.at("loc_data"), 5)) {
            const Tile at = tile_of(std::span(place).subspan(1));
            if (!job.is_exported(at)) continue;
            // The upper half of the last number is the longest wait, if there is a range.
            const i32 ticks = place[4] & UINT16_MAX;
            job.offer({job.need_item(IdEra::of_2009, integer_of(row, "item_id")), std::max(place[0], 1), at, ticks},
                      true);
        }
    });
}

}  // namespace rc
