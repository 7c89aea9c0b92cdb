#include "view/play/client_state.hpp"

#include "formats/assets/component.hpp"
#include "formats/assets/interfaces.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/world/holdings.hpp"

namespace rc::view {

GameState client_state(const World& world, PlayerId id) {
    const Player& player = world.player(id);
    GameState state;
    for (size_t i = 0; i < state.skills.size(); ++i)
        state.skills[i] = {player.levels[i], player.base_levels[i],
                           experience_of(world, id, static_cast<Skill>(i)) / 10};
    state.run_energy = player.energy * 100 / kMostEnergy;
    state.weight = player.weight / 1000;
    for (const PlayerVarp& varp : world.all<PlayerVarp>()) {
        if (varp.owner == id) state.varps[varp.varp.value] = varp.value;
    }
    state.position = player.at.point();
    return state;
}

void fill_interface(GameState& state, const Library& library, i32 interface, const World& world, PlayerId player) {
    // The game's numbers for each Slot. It skips those of the arms, the hair and the jaw.
    constexpr std::array<size_t, kSlotCount> kGameSlots = {0, 1, 2, 3, 4, 5, 7, 9, 10, 12, 13};
    for (const InterfacePart& part : load_interface(library, interface)) {
        if (part.component.type != ComponentType::inventory) continue;
        std::vector<GameState::Stack>& stacks = state.inventories[part.id.value];
        const auto has_picture = [](const auto& slot) { return slot && (slot->sprite || !slot->sprite_name.empty()); };
        if (std::ranges::none_of(part.component.slots, has_picture)) {
            for (const ItemStack& carried : world.part<Inventory>(player).slots)
                stacks.push_back({carried.item, carried.count});
            return;
        }
        stacks.resize(kGameSlots.back() + 1);
        for (size_t slot = 0; slot < kSlotCount; ++slot) {
            const ItemStack worn = world.part<Equipment>(player).worn[slot];
            stacks[kGameSlots[slot]] = {worn.item, worn.count};
        }
        return;
    }
}

i64 digest_of(const GameState& state) {
    Random digest;
    const auto add = [&](std::initializer_list<i32> values) {
        for (const i32 value : values) digest.state = digest.next() ^ static_cast<u32>(value);
    };
    for (const auto& skill : state.skills) add({skill.level, skill.base_level, skill.experience});
    for (const auto& [varp, value] : state.varps) add({varp, value});
    for (const auto& [component, stacks] : state.inventories) {
        for (const auto& stack : stacks) add({component, stack.item.value, stack.count});
    }
    add({state.run_energy, state.weight, state.position.x, state.position.y});
    return static_cast<i64>(digest.next());
}

}  // namespace rc::view
