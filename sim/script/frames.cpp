#include "sim/script/frames.hpp"

namespace rc {
namespace {

/// How many frames the script has that starts with the first of these.
size_t size_of_script(std::span<const ScriptFrame> frames) {
    size_t size = 1;
    while (size < frames.size() && frames[size].role != ScriptFrame::Role::first) ++size;
    return size;
}

/// Ends each script that has such a frame.
template <class Predicate>
void end_scripts_if(World& world, Predicate&& is_doomed) {
    const ScriptFrame* end = world.all<ScriptFrame>().data() + world.all<ScriptFrame>().size();
    bool is_ending = false;
    world.erase_if<ScriptFrame>([&](const ScriptFrame& frame) {
        const std::span rest(&frame, end);
        if (frame.role == ScriptFrame::Role::first)
            is_ending = std::ranges::any_of(rest.first(size_of_script(rest)), is_doomed);
        return is_ending;
    });
}

void end_last_script(World& world) {
    const std::span<const ScriptFrame> frames = world.all<ScriptFrame>();
    if (!frames.empty())
        end_scripts_if(world, [last = &frames.back()](const ScriptFrame& frame) { return &frame == last; });
}

/// For a script that has just been suspended again, with the callers that it had before.
void put_back(World& world, std::span<const ScriptFrame> callers) {
    const bool has_room = world.room_for<ScriptFrame>() >= callers.size();
    if (!has_room) report_overflow(world, Overflow::timers, callers.front().self);
    const auto has_lost_npc = [&](const ScriptFrame& frame) {
        return frame.is_bound && frame.self.is_npc() && !is_alive(world, frame.self);
    };
    if (!has_room || std::ranges::any_of(callers, has_lost_npc)) return end_last_script(world);
    for (const ScriptFrame& frame : callers) world.append(frame);
}

void name_last_script(World& world, TagId name) {
    const std::span<ScriptFrame> frames = world.all<ScriptFrame>();
    std::find_if(frames.rbegin(), frames.rend(), [](const ScriptFrame& frame) {
        return frame.role != ScriptFrame::Role::more_locals;
    })->name = name;
}

}  // namespace

Flow suspend(const Context& context, ScriptFrame frame, const Locals& locals) {
    World& world = context.game.world;
    if (context.game.dice.branches != nullptr) return Flow::dropped;
    frame.self = context.self;
    frame.target = context.target;
    frame.is_bound = !context.is_detached;
    const bool has_lost_npc = frame.is_bound && frame.self.is_npc() && !is_alive(world, frame.self);
    if (has_lost_npc || world.room_for<ScriptFrame>() * kLocalsPerFrame < locals.count) {
        if (!has_lost_npc) report_overflow(world, Overflow::timers, context.self);
        if (frame.role != ScriptFrame::Role::first) end_last_script(world);
        return Flow::dropped;
    }
    // A dialogue ends as soon as its reader leaves.
    if (frame.role == ScriptFrame::Role::first) world.agenda().wake(Chore::scripts, frame.reader ? 0 : frame.due);
    for (size_t first = 0; first < locals.count;
         first += kLocalsPerFrame, frame = {.role = ScriptFrame::Role::more_locals}) {
        std::copy_n(&locals.values[first], kLocalsPerFrame, frame.locals.begin());
        world.append(frame);
    }
    return Flow::suspended;
}

void schedule(const Context& context, Effects effects, i32 ticks, TagId name, bool is_bound, const Locals& locals) {
    World& world = context.game.world;
    if (context.game.dice.branches != nullptr) return;
    if (name) cancel_script(world, context.self, name);
    const Context later{.game = context.game,
                        .self = context.self,
                        .target = context.target,
                        .is_detached = context.is_detached || !is_bound};
    suspend(later, {world.after(std::max(ticks, 1)), effects, name}, locals);
}

void cancel_script(World& world, Actor self, TagId name) {
    end_scripts_if(world, [&](const ScriptFrame& frame) { return frame.name == name && frame.self == self; });
}

void end_scripts_of(World& world, Actor npc) {
    end_scripts_if(world, [&](const ScriptFrame& frame) { return frame.is_bound && frame.self == npc; });
}

void end_dialogue_script(World& world, PlayerId reader) {
    end_scripts_if(world, [&](const ScriptFrame& frame) { return frame.reader == reader; });
}

void read_locals(std::span<const ScriptFrame> frames, Locals& locals) {
    locals.start_with(frames.front().locals);
    for (const ScriptFrame& frame : frames.subspan(1)) {
        if (frame.role != ScriptFrame::Role::more_locals || locals.count == kMostLocals) break;
        std::copy(frame.locals.begin(), frame.locals.end(), &locals.values[locals.count]);
        locals.count += kLocalsPerFrame;
    }
}

void resume_script(Game& game, size_t first, i32 address) {
    World& world = game.world;
    const std::span<const ScriptFrame> taken = world.all<ScriptFrame>().subspan(first);
    const size_t size = size_of_script(taken);
    // Most scripts have one frame, so the rest of the room is not cleared.
    alignas(ScriptFrame) std::array<std::byte, sizeof(ScriptFrame) * kMostFramesPerWait> room;  // NOLINT(*-member-init)
    auto* copy = reinterpret_cast<ScriptFrame*>(room.data());
    std::span<const ScriptFrame> frames(
        copy, std::uninitialized_copy_n(taken.data(), std::min(size, kMostFramesPerWait), copy));
    world.erase<ScriptFrame>(first, size);
    if (size > kMostFramesPerWait) return report_overflow(world, Overflow::timers, frames.front().self);
    while (!frames.empty()) {
        const ScriptFrame& frame = frames.front();
        Context context{.game = game, .self = frame.self, .target = frame.target, .is_detached = !frame.is_bound};
        Locals locals;  // NOLINT(*-member-init)
        read_locals(frames, locals);
        frames = frames.subspan(locals.count / kLocalsPerFrame);
        const Flow flow = run_from(context, address, locals).flow;
        if (flow == Flow::suspended)
            return frames.empty() ? name_last_script(world, frame.name) : put_back(world, frames);
        for (const ScriptFrame& caller : flow == Flow::stopped ? frames : std::span<const ScriptFrame>()) {
            if (caller.role == ScriptFrame::Role::caller)
                announce(world, EventType::called_from, caller.self, -1, caller.effects.address - 1);
        }
        if (flow != Flow::ended || frames.empty()) return;
        address = frames.front().effects.address;
    }
}

void resume_due_scripts(Game& game) {
    World& world = game.world;
    const i32 now = world.now();
    // A script can start and end others, so the search begins anew after each.
    i32 soonest = Agenda::kNever;
    for (size_t place = 0; place < world.all<ScriptFrame>().size();) {
        const ScriptFrame& frame = world.all<ScriptFrame>()[place++];
        if (frame.role != ScriptFrame::Role::first) continue;
        if (frame.due <= now) {
            resume_script(game, std::exchange(place, 0) - 1, frame.effects.address);
            soonest = Agenda::kNever;
        } else if (!frame.reader) {
            soonest = std::min(soonest, frame.due);
        } else if (const Player* reader = player_of(world, Actor::of(frame.reader));
                   reader == nullptr || reader->screen != Screen::dialogue) {
            end_dialogue_script(world, frame.reader);
            place = 0;
        } else {
            soonest = now;
        }
    }
    world.agenda().put_off(Chore::scripts);
    world.agenda().wake(Chore::scripts, soonest);
}

}  // namespace rc
