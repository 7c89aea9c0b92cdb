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
    /// Something was lost for want of room. `id` is an Overflow. For a script that was stopped, `detail` is a
    /// ScriptFault and `amount` the address at which it was.
    overflow,
    /// It attacked `other`. `detail` is the Style, and `id` the spell or the place of the NPC's attack in its list.
    attacked,
    /// A hit from `other` took `amount`. `detail` is the Splat, and `id` the Style.
    hit,
    healed,
    /// It lost its last hitpoint. `other` did most of the damage, and `id` is an NPC's id.
    died,
    /// An NPC came into the world or back, or left it. `id` is its id. A player came back.
    spawned,
    despawned,
    transformed,
    /// For `amount` ticks.
    frozen,
    poisoned,
    /// `id` is the prayer.
    prayer_on,
    prayer_off,
    /// `id` is the spell.
    cast,
    /// For these, `id` is the item and `amount` how many. Only the first two change how many there are in the world.
    item_created,
    item_destroyed,
    equipped,
    unequipped,
    consumed,
    dropped,
    taken,
    deposited,
    withdrawn,
    /// `id` is the Skill, and `amount` the tenths of a point or the new level.
    experience,
    level_up,
    /// `id` is one of the content's texts.
    message,
    said,
    /// These are only for the eye and the ear, and `id` is a seq, a spotanim or a sound. A spotanim is on its subject
    /// or else on the tile, after `amount` ticks. A projectile flies from there to `other`, whose value may be a
    /// tile's, in `amount` ticks.
    animation,
    spotanim,
    projectile,
    sound,
    /// `id` is the shop, and then the item, of which `amount` changed hands.
    shop_opened,
    bought,
    sold,
    /// A line of a dialogue with `other`. `id` is its text, and `detail` the Speaker.
    spoke,
    /// `id` is the quest or the slayer task. `amount` is the stage or the count, and then the points.
    quest_stage,
    quest_finished,
    task_assigned,
    task_finished,
    /// A player opened a door or set off a script. `other` is the NPC or the tile, and `id` the option's tag.
    interacted,
    /// `id` is the resource, the recipe or the transport.
    gathered,
    made,
    transported,
    /// A success roll failed. `id` is the Skill.
    failed,
    /// `id` is the loc that is on the tile now, if any.
    loc_changed,
    /// `id` is the varp, and `amount` its value.
    varp_changed,
    /// Of an encounter. `id` is the phase's place or the wave's number.
    phase,
    wave,
    wave_won,
    won,
    lost,
    /// A tell. `id` is its name's tag.
    cue,
    /// These follow the overflow of a script, one for each caller, outward. `amount` is the address of the call.
    called_from,
};
RC_ENUM_NAMES(EventType, "refused", "arrived", "stopped_short", "teleported", "exhausted", "wander", "overflow",
              "attacked", "hit", "healed", "died", "spawned", "despawned", "transformed", "frozen", "poisoned",
              "prayer_on", "prayer_off", "cast", "item_created", "item_destroyed", "equipped", "unequipped", "consumed",
              "dropped", "taken", "deposited", "withdrawn", "experience", "level_up", "message", "said", "animation",
              "spotanim", "projectile", "sound", "shop_opened", "bought", "sold", "spoke", "quest_stage",
              "quest_finished", "task_assigned", "task_finished", "interacted", "gathered", "made", "transported",
              "failed", "loc_changed", "varp_changed", "phase", "wave", "wave_won", "won", "lost", "cue",
              "called_from");

/// For sets of types.
constexpr u64 event_bit(EventType type) {
    static_assert(static_cast<int>(EventType::called_from) < 64);
    return u64{1} << static_cast<int>(type);
}

/// What there was no room for.
enum class Overflow : u8 { hits, timers, npcs, ground_items, inventory, loc_changes, script, varps, hazards, charges };
RC_ENUM_NAMES(Overflow, "hits", "timers", "npcs", "ground_items", "inventory", "loc_changes", "script", "varps",
              "hazards", "charges");

/// Why a script was stopped.
enum class ScriptFault : u8 { endless, too_deep, damaged };

struct Event {
    EventType type = EventType::refused;
    /// For a refusal: of what, and why.
    ActionType action = ActionType::stop;
    Refusal reason = Refusal::none;
    u8 detail = 0;
    /// Whom it is about. The other is none.
    PlayerId player;
    NpcHandle npc;
    Tile at;
    /// For a hit: the tag of the hazard or the mechanic that made it, if any.
    i16 cause = -1;
    Actor other;
    i32 id = -1;
    i32 amount = 0;

    bool is_script_fault() const { return type == EventType::overflow && id == static_cast<i32>(Overflow::script); }
    Actor subject() const { return npc ? Actor::of(npc) : Actor::of(player); }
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
        /// The bits of the types of those that are not yet delivered.
        u64 waiting = 0;
    };

    EventBus(State& state, std::span<Event> storage) : state_(state), storage_(storage) {}

    void clear() { state_ = {}; }

    void emit(const Event& event) {
        if (state_.count < storage_.size()) {
            storage_[state_.count++] = event;
            state_.waiting |= event_bit(event.type);
        } else {
            ++state_.dropped;
        }
    }

    /// The same for `event_of` each subject. The events have to be of one type.
    template <class Subject, class EventOf>
    void emit_each(std::span<Subject> subjects, EventOf&& event_of) {
        const std::span<Event> room = storage_.subspan(state_.count);
        const size_t count = std::min(subjects.size(), room.size());
        for (size_t i = 0; i < count; ++i) room[i] = event_of(subjects[i]);
        if (count > 0) state_.waiting |= event_bit(room.front().type);
        state_.count += static_cast<u32>(count);
        state_.dropped += static_cast<u32>(subjects.size() - count);
    }

    /// Counts all new events as delivered, unless any is of a type that is `wanted`. Gives whether it did.
    bool pass_over(u64 wanted) {
        if ((state_.waiting & wanted) != 0 || state_.is_delivering) return false;
        state_.delivered = state_.count;
        return true;
    }

    /// Passes each new event to `handle` once and in order, also those that `handle` itself emits. A call from inside a
    /// handler does nothing, so handlers never nest, and the capacity bounds a chain of events that cause each other.
    template <class Handle>
    void deliver(Handle&& handle) {
        if (std::exchange(state_.is_delivering, true)) return;
        for (u32 next = state_.delivered; next < state_.count; state_.delivered = next)
            handle(std::as_const(storage_[next++]));
        state_.is_delivering = false;
        state_.waiting = 0;
    }

private:
    State& state_;
    std::span<Event> storage_;
};

}  // namespace rc
