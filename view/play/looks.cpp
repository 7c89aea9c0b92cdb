#include "view/play/looks.hpp"

#include "formats/assets/names.hpp"
#include "libs/text/strings.hpp"
#include "sim/systems/prayer/prayer.hpp"
#include "sim/world/holdings.hpp"

namespace rc::view {
namespace {

/// A seq's held item is its id plus this.
constexpr i32 kHeldItemBase = 512;

/// Early caches leave it to the server to say what an item covers. This goes by its slot, its models and its name.
std::vector<BodyPart> parts_under(const Item& item, Slot slot) {
    if (item.wear_slots[0] >= 0 || !item.male_models[0]) return {};
    const std::string name = lower_case(item.name);
    const auto is = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    switch (slot) {
        case Slot::head:
            if (is("full helm") || is("mask")) return {BodyPart::hair, BodyPart::jaw};
            return is("med helm") || is("hood") || is("coif") ? std::vector{BodyPart::hair} : std::vector<BodyPart>();
        case Slot::body:
            return item.male_models[1] ? std::vector{BodyPart::torso, BodyPart::arms} : std::vector{BodyPart::torso};
        case Slot::legs: return {BodyPart::legs};
        case Slot::hands: return {BodyPart::hands};
        case Slot::feet: return {BodyPart::feet};
        default: return {};
    }
}

}  // namespace

Outfit outfit_of(const Library& library, const World& world, PlayerId player, const Seq* playing) {
    Outfit outfit;
    for (size_t i = 0; i < kSlotCount; ++i) {
        const auto slot = static_cast<Slot>(i);
        const i32 held = playing == nullptr     ? -1
                         : slot == Slot::weapon ? playing->right_hand
                         : slot == Slot::shield ? playing->left_hand
                                                : -1;
        const ItemId id = held < 0 ? world.part<Equipment>(player)[slot].item : ItemId(held - kHeldItemBase);
        // An item that only content defines has no looks, and that is no gap.
        const Item* item = id.value < kFirstOwnId && slot != Slot::ammo ? library.find(id) : nullptr;
        if (item == nullptr) continue;
        outfit.worn.push_back(id);
        for (const BodyPart part : parts_under(*item, slot)) outfit.hidden_parts.push_back(part);
    }
    return outfit;
}

int prayer_icon_of(const World& world, Actor actor) {
    // The first three frames protect from melee, missiles and magic.
    int icon = static_cast<int>(protection_of(world, actor)) - 1;
    for_each_prayer(world.content(), world.part<Prayers>(actor.player()).active,
                    [&](PrayerId /*id*/, const Prayer& prayer) {
                        if (prayer.overhead >= 0) icon = prayer.overhead;
                    });
    return icon;
}

}  // namespace rc::view
