#pragma once

#include "formats/rules/item_tables.hpp"
#include "sim/world/world.hpp"

namespace rc {

/// What the heads `eat` and `drink` take: food, food that can follow other food in a tick, and what restores prayer.
enum class Supply : u8 { food, combination, prayer };
inline constexpr size_t kSupplyCount = 3;

/// For each Supply, the first such item in the inventory and the portions of all of them.
struct Provisions {
    std::array<ItemId, kSupplyCount> first;
    std::array<u16, kSupplyCount> portions{};
    std::array<Course, kSupplyCount> course{};
};

/// Knows what each of the content's consumables does for a player. Scripts decide that, so it finds out by trying.
class Supplies {
public:
    struct Gain {
        int hitpoints = 0;
        int prayer = 0;
    };

    /// For the first player of that world.
    Supplies(const std::shared_ptr<const Pack>& pack, const World& world);

    /// The most that one portion gives. Null if the item is not eaten or drunk.
    const Gain* gain_of(const Content& content, ItemId item) const;

    Provisions provisions_of(const World& world) const;

private:
    /// By consumable.
    std::vector<Gain> gains_;

    struct Serving {
        Supply supply = Supply::food;
        Course course = Course::food;
        /// In one of the item. It is 0 for what is no supply.
        u8 portions = 0;
    };
    /// By an item's id.
    std::vector<Serving> servings_;
};

}  // namespace rc
