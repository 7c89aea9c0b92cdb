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

/// Runs the occasion's script of each gear effect that the context's `self` has, if that is a player.
inline void run_gear(Context& context, Occasion occasion) {
    if (!context.self.is_player()) return;
    const EffectBits effects = effects_of(context.game.world, context.self.player(), occasion);
    if (is_empty(effects)) return;
    for_each_effect(context.game.content, effects, [&](const GearEffect& effect) {
        if (holds(context, effect.when)) run(context, script_for(effect, occasion));
    });
}

}  // namespace rc
