#pragma once

// Runs compiled scripts. Any code is safe to run: one that leaves its bounds or does not end is stopped, and reported
// as an overflow.

#include "libs/base/cleared.hpp"
#include "sim/script/dice.hpp"
#include "sim/world/actors.hpp"
#include "sim/world/script_state.hpp"

namespace rc {

class PlayerIndex;

class JourneyPlanner;
class RouteFinder;
class ScriptLog;
struct Context;

/// Carries out a primitive. There are always kMostArguments arguments.
using Primitives = i32 (*)(Context& context, i32 primitive, const i32* arguments);

/// A world while rules run on it. Primitives reach into every subsystem, and subsystems run scripts, so the tick, which
/// knows them all, hands the primitives down.
struct Game {
    World& world;
    const Content& content;
    Primitives primitives = nullptr;
    Dice dice;
    RouteFinder& routes;
    JourneyPlanner& journeys;
    PlayerIndex& players_near;
    /// Null unless someone wants to know which line causes each event.
    ScriptLog* log = nullptr;
    /// Of scripts that run scripts.
    int depth = 0;
    /// How many loops and calls the outermost of them has made.
    int work = 0;
};

/// A script's value as an enum. One that is out of range is the last value.
template <NamedEnum E>
E enum_in(i32 value) {
    return static_cast<E>(std::min<size_t>(static_cast<u32>(value), enum_names(E{}).size() - 1));
}

/// What a script is run for.
struct Context {
    Game& game;
    Actor self;
    Actor target;
    std::array<i32, kRegisterCount> registers = cleared<std::array<i32, kRegisterCount>>();
    /// The values that its first locals start with.
    std::array<i32, kLocalsPerFrame> arguments{};
    /// Whether the running script is to outlive its NPC.
    bool is_detached = false;

    i32& operator[](Register which) { return registers[static_cast<size_t>(which)]; }
    i32 operator[](Register which) const { return registers[static_cast<size_t>(which)]; }
    /// `self` or else `target` if it is a player, or else nobody.
    Actor player() const;
    /// Where a value is: a tile, or a player or an NPC.
    Place place(i32 value) const;
};

/// Runs it until it ends or is suspended, and gives the value that it leaves.
[[gnu::noinline]] i32 run_script(Context& context, i32 address);

/// None unless the formula is just a number.
inline std::optional<i32> constant_in(const Content& content, Formula formula) {
    if (static_cast<u32>(formula.address) >= content.code.size()) return std::nullopt;
    const Operation* code = &content.code[static_cast<u32>(formula.address)];
    return code[0].opcode == Opcode::push && code[1].opcode == Opcode::end ? std::optional(code->operand)
                                                                           : std::nullopt;
}
inline i32 value_of(Context& context, Formula formula) {
    if (const auto constant = constant_in(context.game.content, formula)) return *constant;
    return formula ? run_script(context, formula.address) : 0;
}

inline bool holds(Context& context, Condition condition) {
    return !condition || run_script(context, condition.address) != 0;
}

inline void run(Context& context, Effects effects) {
    if (effects) run_script(context, effects.address);
}

/// The same for scripts that need no registers.
inline bool holds(Game& game, Condition condition, Actor self, Actor target = {}) {
    if (!condition) return true;
    Context context{game, self, target};
    return holds(context, condition);
}

inline void run(Game& game, Effects effects, Actor self, Actor target = {}) {
    if (!effects) return;
    Context context{game, self, target};
    run(context, effects);
}

/// A variable's value, or null if the world or the owner has none such. The world's have no owner.
inline i32* variable_of(World& world, Scope scope, i32 index, Actor owner = {}) {
    const auto place = static_cast<size_t>(index);
    if (scope == Scope::world) {
        const std::span<WorldVariable> all = world.all<WorldVariable>();
        return place < all.size() ? not_null(&all[place].value) : nullptr;
    }
    if (scope == Scope::npc) {
        const size_t each = world.variables_per_npc();
        if (place >= each || npc_of(world, owner) == nullptr) return nullptr;
        return not_null(&world.all<NpcVariable>()[static_cast<u16>(owner.value) * each + place].value);
    }
    const size_t each = world.variables_per_player();
    if (place >= each || player_of(world, owner) == nullptr) return nullptr;
    return not_null(&world.all<PlayerVariable>()[~static_cast<u32>(owner.value) * each + place].value);
}
i32 value_of(const World& world, const Variable& variable, Actor owner = {});

}  // namespace rc
