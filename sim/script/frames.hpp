#pragma once

// Suspends scripts into the world's frames, and resumes them. None of this allocates.

#include <cstring>

#include "sim/script/interpreter.hpp"
#include "sim/world/script_state.hpp"

namespace rc {

/// Those of one running script or routine. Only the first `count` values are set.
struct Locals {
    std::array<i32, kMostLocals> values;
    size_t count;

    void start_with(const std::array<i32, kLocalsPerFrame>& first) {
        std::memcpy(values.data(), first.data(), sizeof first);
        count = kLocalsPerFrame;
    }
    /// To whole frames. The new ones are 0.
    void grow_to(size_t wanted) {
        for (; count < std::min(wanted, kMostLocals); count += kLocalsPerFrame)
            std::fill_n(&values[count], kLocalsPerFrame, 0);
    }
    /// Any number is safe.
    i32& operator[](i32 number) { return values[std::min<size_t>(static_cast<u32>(number), count - 1)]; }
};

/// How a script or a routine has come to return.
enum class Flow : u8 {
    ended,
    /// It has put its frames at the end of the world's, and its caller has to add its own.
    suspended,
    /// It was to wait, but its NPC is gone or there was no room. Its callers end too.
    dropped,
    /// For a fault. Its caller adds itself to the backtrace.
    stopped,
};

struct ScriptResult {
    i32 value = 0;
    Flow flow = Flow::ended;
};

/// Runs from any instruction. Unlike run_script, it may change the context's `self`, `target` and `is_detached`.
ScriptResult run_from(Context& context, i32 address, Locals& locals);

/// Appends `frame`, with the context's actors and these locals. If it cannot, it takes back the script's other frames.
Flow suspend(const Context& context, ScriptFrame frame, const Locals& locals);

/// The effects run after that many ticks, and never in the same one. Those with a name take the place of the ones of
/// that name that `self` has. Unless they are bound, they outlive their NPC.
void schedule(const Context& context, Effects effects, i32 ticks, TagId name, bool is_bound, const Locals& locals);

void cancel_script(World& world, Actor self, TagId name);
/// For an NPC that has died or gone.
void end_scripts_of(World& world, Actor npc);
void end_dialogue_script(World& world, PlayerId reader);

/// The locals of the routine whose frame is the first of these.
void read_locals(std::span<const ScriptFrame> frames, Locals& locals);

/// Takes the script whose first frame has this place out of the world, and runs it from `address`.
void resume_script(Game& game, size_t first, i32 address);

/// Those whose tick has come, in the order in which they began to wait.
void resume_due_scripts(Game& game);

}  // namespace rc
