#include "sim/agents/player/known_items.hpp"

#include <cstring>

#include "formats/rules/content_names.hpp"

namespace rc {
namespace {

/// An item, and what is left of it after each portion. Bad content could go round in a circle.
std::vector<const ItemStats*> portions_of(const Content& content, const ItemStats* item) {
    constexpr size_t kMostPortions = 8;
    std::vector<const ItemStats*> chain{item};
    for (const ItemStats* next = content.find(item->leaves);
         item->consumable && next != nullptr && next->consumable && chain.size() < kMostPortions;
         next = content.find(next->leaves))
        chain.push_back(next);
    return chain;
}

/// "Prayer potion" for "Prayer potion(4)".
std::string without_doses(std::string name) {
    const size_t open = name.rfind('(');
    if (open != std::string::npos && open + 3 == name.size() && name[open + 1] >= '1' && name[open + 1] <= '9')
        name.erase(name.find_last_not_of(' ', open - 1) + 1);
    return name;
}

}  // namespace

KnownItems::KnownItems(std::span<const World> worlds, std::span<const std::string> names) {
    const Content& content = worlds.front().content();
    entries_.resize(content.items.size() + 1);
    for (const World& world : worlds) {
        for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
            for (const ItemStack& stack : world.part<Equipment>(id).worn) add(content, stack.item);
            for (const ItemStack& stack : world.part<Inventory>(id).slots) add(content, stack.item);
        }
    }
    ContentNames table(content);
    for (const std::string& name : names)
        add(content, ItemId(within("observation.items", [&] { return table.resolve("item", name); })));
    // All doses of a potion end in the same last one.
    std::map<ItemId, i32> by_last;
    for (size_t i = 0; i < items_.size(); ++i)
        by_last[portions_of(content, content.find(items_[i].id)).back()->id] = static_cast<i32>(i);
    for (size_t i = 0; i < content.items.size(); ++i) {
        const auto chain = portions_of(content, &content.items[i]);
        const auto known = by_last.find(chain.back()->id);
        entries_[i + 1] = {known != by_last.end() ? known->second : -1, static_cast<i32>(chain.size()),
                           content.items[i].slot == Slot::weapon,
                           static_cast<float>(i + 1) / static_cast<float>(content.items.size())};
    }
    learn_runes(content);
}

void KnownItems::add(const Content& content, ItemId item) {
    const ItemStats* stats = content.find(item);
    if (stats == nullptr) return;
    const ItemStats* last = portions_of(content, stats).back();
    if (std::ranges::any_of(items_,
                            [&](auto& one) { return portions_of(content, content.find(one.id)).back() == last; }))
        return;
    const Consumable* consumable = content.find(stats->consumable);
    std::string name = consumable != nullptr ? without_doses(stats->name) : name_of(content, item);
    if (std::ranges::count(items_, name, &KnownItem::name) > 0) name += fmt::format(" #{}", item.value);
    items_.push_back(
        {name, item, stats->slot, consumable != nullptr ? std::optional(consumable->course) : std::nullopt});
}

void KnownItems::learn_runes(const Content& content) {
    constexpr size_t kMostRunes = 64;
    std::vector<ItemId> runes;
    for (const Spell& spell : content.spells) {
        u64& needed = spell_runes_.emplace_back();
        for (const ItemStack& rune : spell.runes) {
            const auto place = static_cast<size_t>(std::ranges::find(runes, rune.item) - runes.begin());
            if (place == runes.size()) runes.push_back(rune.item);
            if (place < kMostRunes) needed |= u64{1} << place;
        }
    }
    for (size_t i = 0; i < content.items.size(); ++i) {
        const ItemStats& item = content.items[i];
        for (size_t place = 0; place < std::min(runes.size(), kMostRunes); ++place) {
            const ItemId rune = runes[place];
            if (item.id == rune || content.is_in(item.counts_as, rune)) entries_[i + 1].pays |= u64{1} << place;
            if (content.is_in(item.provides, rune)) entries_[i + 1].provides |= u64{1} << place;
        }
    }
}

void KnownItems::look_through(const World& world, PlayerId id, Belongings& found) const {
    const Content& content = world.content();
    const Inventory& inventory = world.part<Inventory>(id);
    const auto& worn = world.part<Equipment>(id).worn;
    static_assert(std::has_unique_object_representations_v<Inventory>);
    if (found.changes > 0 && std::memcmp(&found.inventory, &inventory, sizeof inventory) == 0 &&
        std::memcmp(&found.worn, &worn, sizeof worn) == 0)
        return;
    found.inventory = inventory;
    found.worn = worn;
    ++found.changes;
    found.first.assign(items_.size(), {});
    u32 filled = 0;
    u64 runes = world.has(Subsystem::inventory) ? 0 : ~u64{0};
    u64 if_worn = 0;
    bool has_weapon = false;
    ItemId before;
    for (size_t slot = 0; slot < Inventory::kSlots; ++slot) {
        const ItemStack& stack = inventory.slots[slot];
        if (!stack.item) continue;
        filled |= 1u << slot;
        // Most slots hold what the one before does.
        if (std::exchange(before, stack.item) == stack.item) continue;
        const Entry& entry = entry_of(content, stack.item);
        runes |= entry.pays;
        if_worn |= entry.provides;
        has_weapon |= entry.is_weapon;
        if (entry.place >= 0 && !found.first[static_cast<size_t>(entry.place)])
            found.first[static_cast<size_t>(entry.place)] = stack.item;
    }
    for (const ItemStack& stack : inventory.pouch) runes |= stack.item ? entry_of(content, stack.item).pays : 0;
    for (const ItemStack& stack : worn) runes |= stack.item ? entry_of(content, stack.item).provides : 0;
    found.runes = runes;
    found.runes_after_switch = runes | if_worn;
    found.filled = filled;
    found.has_weapon = has_weapon;
    found.free_slots = static_cast<int>(Inventory::kSlots) - std::popcount(filled);
}

}  // namespace rc
