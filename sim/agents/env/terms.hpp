#pragma once

// What a step's reward is the weighted sum of.

#include "libs/base/cleared.hpp"
#include "libs/base/fields.hpp"

namespace rc {

class JsonView;

/// The C interface shows these numbers, so new ones go at the end. docs/environment.md says what each counts.
enum class Term : u8 {
    win,
    loss,
    waves,
    kills,
    damage_dealt,
    damage_taken,
    npc_healing,
    experience,
    tick,
    invalid,
    food_wasted,
    prayer_wasted,
    protected_from,
    unprotected,
    needless_prayer,
    melee_threat,
    idle,
    distant_attack,
    safe_attack,
    stall,
    progress,
    health,
};
RC_ENUM_NAMES(Term, "win", "loss", "waves", "kills", "damage_dealt", "damage_taken", "npc_healing", "experience",
              "tick", "invalid", "food_wasted", "prayer_wasted", "protected", "unprotected", "needless_prayer",
              "melee_threat", "idle", "distant_attack", "safe_attack", "stall", "progress", "health");

struct Terms {
    static constexpr size_t kCount = static_cast<size_t>(Term::health) + 1;

    std::array<float, kCount> values = cleared<std::array<float, kCount>>();

    float& operator[](Term term) { return values[static_cast<size_t>(term)]; }
    float operator[](Term term) const { return values[static_cast<size_t>(term)]; }
    bool operator==(const Terms&) const = default;
};

/// With these, an encounter's episode that is won returns more than any that is not.
Terms usual_weights();
/// For a world without an encounter, which cannot be won.
Terms open_world_weights();

/// An object of weights by name. Those that it lacks are 0.
void from_json(JsonView view, Terms& weights);

}  // namespace rc
