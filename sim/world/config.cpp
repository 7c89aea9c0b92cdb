#include "sim/world/config.hpp"

#include "libs/base/error.hpp"

namespace rc {

Subsystems Subsystems::of(std::initializer_list<Subsystem> list) {
    Subsystems all;
    for (const Subsystem one : list) all.set(one, true);
    return all;
}

Subsystems Subsystems::of(Preset preset) {
    using S = Subsystem;
    switch (preset) {
        case Preset::base_only: return {};
        case Preset::combat_only:
            return of({S::combat, S::prayer, S::equipment, S::inventory, S::consumables, S::encounter});
        case Preset::skilling_only: return of({S::equipment, S::inventory, S::skills});
        default: return {static_cast<u16>((1 << enum_names(S{}).size()) - 1)};
    }
}

void Subsystems::set(Subsystem one, bool on) {
    const int bit = 1 << static_cast<int>(one);
    bits = static_cast<u16>(on ? bits | bit : bits & ~bit);
}

void Subsystems::check() const {
    using S = Subsystem;
    constexpr std::array<std::pair<S, S>, 7> kNeeds = {{{S::equipment, S::inventory},
                                                        {S::consumables, S::inventory},
                                                        {S::loot, S::inventory},
                                                        {S::skills, S::inventory},
                                                        {S::shops, S::inventory},
                                                        {S::slayer, S::combat},
                                                        {S::encounter, S::combat}}};
    if ((bits & ~of(Preset::full_game).bits) != 0) fail("an unknown subsystem is on");
    for (const auto& [one, needed] : kNeeds) {
        if (has(one) && !has(needed)) fail("the subsystem {} needs {}, which is off", name_of(one), name_of(needed));
    }
}

}  // namespace rc
