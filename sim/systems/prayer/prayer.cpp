#include "sim/systems/prayer/prayer.hpp"

#include "sim/systems/levels/levels.hpp"
#include "sim/world/holdings.hpp"

namespace rc {
namespace {

constexpr u64 bit_of(PrayerId prayer) {
    return u64{1} << prayer.value;
}

/// Announces the end of those of the prayers that are on, and gives the ones that stay on.
u64 announce_off(World& world, PlayerId id, u64 prayers) {
    const u64 active = world.part<Prayers>(id).active;
    for (u64 left = active & prayers; left != 0; left &= left - 1)
        announce(world, EventType::prayer_off, id, std::countr_zero(left));
    return active & ~prayers;
}

void drain(World& world, PlayerId id) {
    Prayers& prayers = world.edit<Prayers>(id);
    int rate = prayers.drain;
    for_each_prayer(world.content(), std::exchange(prayers.fresh, 0) & prayers.active,
                    [&](PrayerId /*which*/, const Prayer& prayer) { rate -= prayer.drain; });
    const int resistance = std::max(60 + 2 * world.part<Equipment>(id).prayer, 1);
    i64 counter = i64{prayers.drain_counter} + rate;
    if (counter > resistance) {
        const i64 points = (counter - 1) / resistance;
        counter -= points * resistance;
        lower_level(world, Actor::of(id), Skill::prayer, static_cast<int>(points));
    }
    prayers.drain_counter = static_cast<i32>(counter);
    if (world.player(id).level(Skill::prayer) > 0) return;
    prayers.drain_counter = 0;
    stop_prayers(world, id);
}

void switch_prayers(World& world, PlayerId id, u64 active) {
    const u64 switched = std::exchange(world.edit<Prayers>(id).active, active) ^ active;
    for_each_prayer(world.content(), switched & world.content().pace_prayers,
                    [&](PrayerId /*which*/, const Prayer& prayer) {
                        if (prayer.heal_ticks != 0) world.player(id).healing_since = world.now();
                        world.agenda().wake(Chore::regeneration);
                    });
}

}  // namespace

void set_active_prayers(World& world, PlayerId id, u64 active) {
    switch_prayers(world, id, active);
    add_up_prayers(world, id);
}

Refusal check_prayer(const World& world, PlayerId id, const Prayer& prayer) {
    if (!meets(world.player(id), prayer.requirements)) return Refusal::level_too_low;
    if (world.player(id).level(Skill::prayer) == 0) return Refusal::no_prayer_points;
    const bool is_blocked = prayer.overhead >= 0 && world.now() < world.part<Prayers>(id).overheads_blocked_until;
    return is_blocked ? Refusal::prayer_blocked : Refusal::none;
}

[[gnu::flatten]] Refusal set_prayer(Switches& switches, PrayerId prayer, bool on) {
    World& world = switches.world();
    const PlayerId id = switches.player();
    const Prayer* wanted = world.content().find(prayer);
    if (wanted == nullptr) return Refusal::no_such_choice;
    Prayers& prayers = world.edit<Prayers>(id);
    if (prayers.has(prayer) == on) return Refusal::none;
    switches.note_prayers();
    if (!on) {
        switch_prayers(world, id, announce_off(world, id, bit_of(prayer)));
        return Refusal::none;
    }
    if (const Refusal reason = check_prayer(world, id, *wanted); reason != Refusal::none) return reason;
    switch_prayers(world, id, announce_off(world, id, wanted->excluded) | bit_of(prayer));
    prayers.fresh |= bit_of(prayer);
    announce(world, EventType::prayer_on, id, prayer.value);
    return Refusal::none;
}

void stop_prayers(World& world, PlayerId id, bool overheads_only) {
    const u64 active = world.part<Prayers>(id).active;
    u64 ending = 0;
    for_each_prayer(world.content(), active, [&](PrayerId which, const Prayer& prayer) {
        if (!overheads_only || prayer.overhead >= 0) ending |= bit_of(which);
    });
    if (active != 0) set_active_prayers(world, id, announce_off(world, id, ending));
}

void drain_prayers(World& world) {
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        if (world.edit<Prayers>(id).active != 0) drain(world, id);
    }
}

Protection protection_of(const World& world, Actor actor) {
    const NpcState* npc = npc_of(world, actor);
    return npc != nullptr ? stats_of(world, *npc).protection : world.part<Prayers>(actor.player()).protection;
}

}  // namespace rc
