#pragma once

#include "sim/script/interpreter.hpp"
#include "sim/systems/equipment/equipment.hpp"

namespace rc {

/// For any occasion but `check` and `attack`, which have more to them than one script.
constexpr Effects script_for(const GearEffect& effect, Occasion occasion) {
    switch (occasion) {
        case Occasion::hit: return effect.attack.on_hit;
        case Occasion::kill: return effect.on_kill;
        case Occasion::defend: return effect.on_defend;
        case Occasion::damaged: return effect.on_damaged;
        case Occasion::wounded: return effect.on_wounded;
        default: return {};
    }
}

/// Whether the condition is just a variable of `self` that is 0. An effect that every player has, such as Vengeance,
/// so costs no run of a script while it is off.
inline bool is_switched_off(const Context& context, const GearEffect& effect) {
    if (effect.switch_variable < 0) return false;
    const i32* value = variable_of(context.game.world, Scope::player, effect.switch_variable, context.self);
    return value == nullptr || *value == 0;
}

/// Runs the occasion's script of each gear effect that the context's `self` has, if that is a player.
inline void run_gear(Context& context, Occasion occasion) {
    if (!context.self.is_player()) return;
    for_each_effect(context.game.world, context.self.player(), occasion, [&](const GearEffect& effect) {
        if (!is_switched_off(context, effect) && holds(context, effect.when))
            run(context, script_for(effect, occasion));
    });
}

}  // namespace rc
