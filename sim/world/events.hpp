#pragma once

#include "formats/assets/coords.hpp"
#include "sim/world/action.hpp"

namespace rc {

enum class EventType : u8 {
    /// A player's action was not carried out.
    refused,
    /// A player got to the goal of a walk or run.
    arrived,
    /// A player's route ended short of its goal.
    stopped_short,
    teleported,
    /// A player ran out of energy, and walks on.
    exhausted,
    /// An NPC's wander roll succeeded. The tile is where it wants to go.
    wander,
};
RC_ENUM_NAMES(EventType, "refused", "arrived", "stopped_short", "teleported", "exhausted", "wander");

struct Event {
    EventType type = EventType::refused;
    /// For a refusal: of what, and why.
    ActionType action = ActionType::stop;
    Refusal reason = Refusal::none;
    /// Whom it is about. The other is none.
    PlayerId player;
    NpcHandle npc;
    Tile at;
};

/// Where subsystems meet: each emits events, and the tick delivers them. It is a view of part of a world's memory, and
/// holds the events of one tick.
class EventBus {
public:
    struct State {
        u32 count = 0;
        u32 delivered = 0;
        /// Those for which there was no room.
        u32 dropped = 0;
        bool is_delivering = false;
    };

    EventBus(State& state, std::span<Event> storage) : state_(state), storage_(storage) {}

    void clear() { state_ = {}; }

    void emit(const Event& event) {
        if (state_.count < storage_.size()) {
            storage_[state_.count++] = event;
        } else {
            ++state_.dropped;
        }
    }

    /// Passes each new event to `handle` once and in order, also those that `handle` itself emits. A call from inside a
    /// handler does nothing, so handlers never nest, and the capacity bounds a chain of events that cause each other.
    template <class Handle>
    void deliver(Handle&& handle) {
        if (std::exchange(state_.is_delivering, true)) return;
        while (state_.delivered < state_.count) handle(std::as_const(storage_[state_.delivered++]));
        state_.is_delivering = false;
    }

private:
    State& state_;
    std::span<Event> storage_;
};

}  // namespace rc
