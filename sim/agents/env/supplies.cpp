#include "sim/agents/env/supplies.hpp"

#include "formats/pack/pack.hpp"
#include "sim/systems/consumables/consumables.hpp"
#include "sim/systems/inventory/inventory.hpp"
#include "sim/tick/tick.hpp"

namespace rc {
namespace {

constexpr PlayerId kTaster(0);

Supplies::Gain taste(World trial, ItemId item, TickScratch& scratch) {
    add_item(trial, kTaster, {item});
    Game game = game_of(trial, scratch);
    consume(game, kTaster, item);
    const Player& player = trial.player(kTaster);
    return {std::max(player.level(Skill::hitpoints) - 1, 0), player.level(Skill::prayer)};
}

/// A potion leaves one of fewer doses. Bad content could go round in a circle.
u8 portions_in(const Content& content, const ItemStats* item) {
    constexpr int kMostPortions = 8;
    u8 portions = 0;
    for (; item != nullptr && item->consumable && portions < kMostPortions; item = content.find(item->leaves))
        ++portions;
    return portions;
}

}  // namespace

Supplies::Supplies(const std::shared_ptr<const Pack>& pack, const World& world) {
    if (!world.has(Subsystem::consumables)) return;
    World trial(pack, {world.rules(), {.npcs = 0}});
    Player& player = trial.player(trial.add_player(world.player(kTaster).at));
    player.levels = player.base_levels = world.player(kTaster).base_levels;
    player.levels[static_cast<size_t>(Skill::hitpoints)] = 1;
    player.levels[static_cast<size_t>(Skill::prayer)] = 0;

    TickScratch scratch;
    gains_.resize(world.content().consumables.size());
    std::vector<bool> is_tried(gains_.size());
    for (const ItemStats& item : world.content().items) {
        const auto row = static_cast<size_t>(item.consumable.value);
        if (row >= gains_.size() || is_tried[row]) continue;
        is_tried[row] = true;
        gains_[row] = taste(trial, item.id, scratch);
    }
    const Content& content = world.content();
    for (const ItemStats& item : content.items) {
        const Gain* gain = gain_of(content, item.id);
        if (gain == nullptr || (gain->hitpoints == 0 && gain->prayer == 0)) continue;
        const Course course = content.find(item.consumable)->course;
        const Supply meal = course == Course::combination ? Supply::combination : Supply::food;
        // Items are in rising order of id.
        servings_.resize(static_cast<size_t>(item.id.value));
        servings_.push_back(
            {gain->prayer > gain->hitpoints ? Supply::prayer : meal, course, portions_in(content, &item)});
    }
}

const Supplies::Gain* Supplies::gain_of(const Content& content, ItemId item) const {
    const ItemStats* stats = content.find(item);
    const auto row = static_cast<size_t>(stats != nullptr ? stats->consumable.value : -1);
    return row < gains_.size() ? &gains_[row] : nullptr;
}

Provisions Supplies::provisions_of(const World& world) const {
    Provisions provisions;
    std::array<i64, kSupplyCount> portions{};
    const std::span<const Serving> servings = servings_;
    const auto& slots = world.part<Inventory>(kTaster).slots;
    // Most slots hold what the one before does.
    for (const ItemStack *next = slots.data(), *end = next + slots.size(); next != end;) {
        const ItemId id = next->item;
        i64 count = 0;
        for (; next != end && next->item == id; ++next) count += next->count;
        const auto item = static_cast<size_t>(id.value);
        if (item >= servings.size() || servings[item].portions == 0) continue;
        const auto supply = static_cast<size_t>(servings[item].supply);
        portions[supply] += count * servings[item].portions;
        if (provisions.first[supply]) continue;
        provisions.first[supply] = id;
        provisions.course[supply] = servings[item].course;
    }
    for (size_t i = 0; i < kSupplyCount; ++i)
        provisions.portions[i] = static_cast<u16>(std::min<i64>(portions[i], UINT16_MAX));
    return provisions;
}

}  // namespace rc
