#include "sim/agents/player/nearby.hpp"

#include "sim/agents/lowest.hpp"
#include "sim/route/line.hpp"
#include "sim/script/pages.hpp"
#include "sim/systems/encounter/encounter.hpp"
#include "sim/systems/interaction/options.hpp"
#include "sim/systems/inventory/bank.hpp"
#include "sim/systems/loot/ground.hpp"
#include "sim/systems/shops/shops.hpp"

namespace rc {
namespace {

constexpr size_t kMostNpcRows = 64;
/// How far locs and items on the ground are looked for.
constexpr int kThingRange = 15;

/// `used` has a bit for each row that may be in use, and the result one for each that then is.
u64 update_npc_rows(const World& world, Tile at, int range, const NpcLooks& looks, std::span<NpcHandle> rows,
                    u64 used) {
    // One that has a row loses it only to one that is so many tiles nearer.
    constexpr int kHeadStart = 4;
    const auto distance_to = [&](const NpcState& npc) {
        const bool is_there = npc.id && npc.mode < NpcMode::dying && npc.at.level == at.level;
        return is_there ? offset_from(at, npc.at, npc.size, npc.size).distance : INT32_MAX;
    };
    const std::span<const NpcState> npcs = world.npcs().first(rows.empty() ? 0 : world.npc_end());
    const std::span<NpcHandle> old = rows.first(std::min<size_t>(rows.size(), std::bit_width(used)));
    const auto row_of = [&](size_t slot) {
        const auto handle = std::bit_cast<u32>(NpcHandle{static_cast<u16>(slot), npcs[slot].generation});
        size_t row = 0;
        while (row < old.size() && std::bit_cast<u32>(old[row]) != handle) ++row;
        return row;
    };
    // The rank, the distance, the tile and then the slot. The order of slots is no player's to know.
    Lowest<u64, kMostNpcRows> best(rows.size());
    u64 taken = 0;
    for (size_t slot = 0; slot < npcs.size(); ++slot) {
        const int distance = distance_to(npcs[slot]);
        if (distance > range) continue;
        const size_t row = row_of(slot);
        if (row < old.size()) taken |= u64{1} << row;
        // While there is a row for everyone, only newcomers need an order.
        if (row < old.size() && npcs.size() <= rows.size()) continue;
        best.add(u64{looks.of(npcs[slot]).rank} << 56 |
                 static_cast<u64>(distance + (row < old.size() ? 0 : kHeadStart)) << 48 |
                 u64{std::bit_cast<u32>(npcs[slot].at.point())} << 16 | slot);
    }
    if (npcs.size() > rows.size()) taken = 0;
    size_t coming = 0;
    const std::span<u64> keys = best.keys();
    for (const u64 key : keys) {
        const size_t row = row_of(static_cast<u16>(key));
        row < old.size() ? void(taken |= u64{1} << row) : void(keys[coming++] = key);
    }
    for (size_t row = 0; used != taken && row < old.size(); ++row) {
        if ((taken >> row & 1) == 0) old[row] = {};
    }
    for (const u64 key : keys.first(coming)) {
        const int row = std::countr_one(taken);
        rows[static_cast<size_t>(row)] = world.handle_of(static_cast<u16>(key));
        taken |= u64{1} << row;
    }
    return taken;
}

bool has_a_use(const World& world, ThingKind kind) {
    const auto is_about_it = [&](const auto& row) { return kind.fits(row); };
    return !options_of(world, kind).empty() || std::ranges::any_of(activities_of(world).interactions, is_about_it) ||
           std::ranges::any_of(activities_of(world).facilities, is_about_it);
}

template <class T>
void keep_nearest(std::vector<T>& things, size_t count, Tile at) {
    std::ranges::stable_sort(things, {}, [&](const T& one) { return squared_distance(one.at.point(), {at.point()}); });
    things.resize(std::min(things.size(), count));
}

void list_entries(const World& world, PlayerId id, Nearby& around) {
    if (around.screen == Screen::shop) {
        for (const ItemStack& ware : stock_of(world, shop_open_to(world, id))) around.entries.push_back({ware});
    } else if (around.screen == Screen::bank && may_withdraw(world, id)) {
        for (const BankEntry& entry : world.all<BankEntry>()) {
            if (entry.owner == id) around.entries.push_back({entry.stack});
        }
    } else if (const std::optional<Page> page = page_of(world, id)) {
        around.line = page->line.text;
        for (size_t i = 0; i < page->menu.options.size(); ++i) {
            if ((world.part<Conversation>(id).offered >> i & 1) != 0)
                around.entries.push_back({.text = page->menu.options[i].text});
        }
    }
}

}  // namespace

RowCounts RowCounts::of(const SightOptions& options, const World& start) {
    constexpr u8 kUsual = 16;
    const Encounter* encounter = encounter_of(start);
    const bool is_open_world = encounter == nullptr && start.rules().subsystems.bits != 0;
    const bool has_screens = is_open_world || start.has(Subsystem::dialogue) || start.has(Subsystem::shops);
    return {.npcs = options.npcs.value_or(encounter != nullptr ? std::min<int>(encounter->room.npcs, 32) : kUsual),
            .players = start.players().size() - 1,
            .locs = options.locs.value_or(is_open_world ? kUsual : 0),
            .ground = options.ground.value_or(start.has(Subsystem::loot) ? kUsual / 2 : 0),
            .hazards = options.hazards.value_or(encounter != nullptr && !encounter->hazards.empty() ? kUsual / 2 : 0),
            .entries = options.entries.value_or(has_screens ? kUsual : 0)};
}

void Nearby::update(const World& world, PlayerId id, const RowCounts& counts, int range, const NpcLooks& looks) {
    const Player& player = world.player(id);
    npcs.resize(counts.npcs);
    used_npc_rows = update_npc_rows(world, player.at, range, looks, npcs, used_npc_rows);
    locs.clear();
    if (counts.locs > 0) {
        for_each_loc(world, player.at, std::min(range, kThingRange), [&](const PlacedLoc& loc) {
            if (has_a_use(world, kind_of(world, id, {loc}))) locs.push_back(loc);
        });
        keep_nearest(locs, counts.locs, player.at);
    }
    if (counts.ground > 0) {
        ground = ground_items_near(world, id, player.at.point(), std::min(range, kThingRange));
        std::erase_if(ground, [&](const GroundItem& item) { return item.at.level != player.at.level; });
        keep_nearest(ground, counts.ground, player.at);
    }
    screen = player.screen;
    line = {};
    entries.clear();
    if (counts.entries == 0) return;
    if (screen == Screen::none && world.has(Subsystem::inventory) && is_at_bank(world, id)) screen = Screen::bank;
    list_entries(world, id, *this);
    entries.resize(std::min(entries.size(), counts.entries));
}

}  // namespace rc
