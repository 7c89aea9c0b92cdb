#pragma once

// Taking one transport. These know nothing of getting there or of waiting.

#include "formats/rules/passage.hpp"
#include "sim/systems/interaction/things.hpp"

namespace rc {

inline Passage passage_numbered(const World& world, i32 number) {
    return passage_numbered(activities_of(world), number);
}

/// Whether a transport is by that thing, whatever the option. A trapdoor's is also by the opened trapdoor.
bool is_by(const World& world, PlayerId id, const Transport& transport, const ThingRef& thing);
/// What a player at its start would take it by. The refusal says why there is nothing.
Refusal find_thing(const World& world, PlayerId id, const Transport& transport, ThingRef& thing);
/// The same for a transport that is by an NPC, among the slots from `slot_at(0)` to `slot_at(count - 1)`.
template <class SlotAt>
Refusal find_carrier(const World& world, PlayerId id, const Transport& transport, size_t count, SlotAt&& slot_at,
                     ThingRef& thing) {
    for (size_t i = 0; i < count; ++i) {
        const size_t slot = slot_at(i);
        if (!transport.is_near(world.npcs()[slot].at)) continue;
        thing.npc = world.handle_of(slot);
        if (is_alive(world, Actor::of(thing.npc)) && is_by(world, id, transport, thing)) return Refusal::none;
    }
    return Refusal::no_such_npc;
}

/// Levels, costs, and whether its end is in the pack.
Refusal check_means(const World& world, PlayerId id, const Passage& passage);
/// Runes, charges and its own condition.
Refusal check_terms(Game& game, PlayerId id, const Passage& passage, const ThingRef& thing);
/// Both.
Refusal check_transport(Game& game, PlayerId id, const Passage& passage, const ThingRef& thing);

/// Takes what it costs, and keeps the player busy for its ticks.
void begin_transport(Game& game, PlayerId id, const Passage& passage, const ThingRef& thing);
/// Rolls its odds, and on a success moves the player and gives true.
bool end_transport(Game& game, PlayerId id, const Passage& passage, const ThingRef& thing);

}  // namespace rc
