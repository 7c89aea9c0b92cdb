#pragma once

// What a player knows from watching, beyond what the world shows right now: the attacks and the cues that were seen.
// Policies and the RL environment both take it from here, and so see the same.

#include "formats/rules/content.hpp"
#include "sim/world/fighters.hpp"
#include "sim/world/world.hpp"

namespace rc {

/// The last attack that someone was seen to make. Snapshots store this: see tagged.hpp before changing a field list.
struct SeenAttack {
    i32 tick = Fighter::kLongAgo;
    /// Of the NPC's slot.
    u16 generation = 0;
    Protection against = Protection::none;
    /// With what a script last had it attack or hurt the player, which it may do from anywhere, and when.
    Protection scripted = Protection::none;
    i32 scripted_at = Fighter::kLongAgo;
    /// What the NPC then was, and which of that kind's attacks it made. They are none for a player.
    NpcId npc;
    i16 attack = -1;
    /// The ticks from this attack until its next is likely.
    u8 interval = 0;
    Style style = Style::typeless;

    RC_FIELDS(SeenAttack, tick, generation, against, scripted_at, scripted, npc, attack, interval, style);
};

/// One player's memory of a fight.
struct Perception {
    /// A script's attack counts as a threat for so many ticks.
    static constexpr int kScriptedTicks = 8;

    /// By the NPC's slot.
    std::vector<SeenAttack> attacks;
    SeenAttack own_attack;
    /// Those of the other players, by their numbers.
    std::vector<SeenAttack> of_players;
    /// For each of the cues that are watched, when it came last, with what amount and from whom.
    std::vector<i32> cues;
    std::vector<i32> cue_amounts;
    std::vector<Actor> cue_sources;
    /// The latest of all SeenAttack::scripted_at, also of a hit that is from no NPC.
    i32 scripted_at = Fighter::kLongAgo;

    /// Forgets everything, and makes room for a world's NPCs and so many cues.
    void reset(const World& world, size_t cue_count);
    /// The same for one that was read from untrusted bytes, which keeps what it knows. It fails if that cannot be.
    void fit(const World& world, size_t cue_count);
    /// Takes in an event of the tick that has just run. Only those of kEvents matter.
    void see(const World& world, PlayerId player, const Event& event, std::span<const TagId> watched_cues);
    static constexpr u64 kEvents = event_bit(EventType::attacked) | event_bit(EventType::hit) |
                                   event_bit(EventType::cue) | event_bit(EventType::despawned);

    /// One that was never seen to attack did so long ago.
    const SeenAttack& last_attack(NpcHandle npc) const;
    const SeenAttack& last_attack(PlayerId other) const;
    /// Ticks until the NPC can attack, going by its last attack.
    int ready_in(const World& world, NpcHandle npc) const;
    bool fears_scripts(const World& world) const { return world.now() - scripted_at <= kScriptedTicks; }

    RC_FIELDS(Perception, attacks, own_attack, of_players, cues, cue_amounts, cue_sources, scripted_at);

private:
    SeenAttack& memory_of(NpcHandle npc);
    void see_attack(const World& world, PlayerId player, const Event& event);
    void see_hit(const World& world, PlayerId player, const Event& event);
    void see_scripted(const World& world, NpcHandle npc, Protection against);
};

/// How far the attacks reach that an NPC chooses by itself, and after which a script may have it strike. It is 0 if
/// none reaches beyond melee.
int tell_reach_of(const NpcStats& stats);

/// What one who sees the weapon expects of it. Null is bare hands.
Style style_of_weapon(const Content& content, const ItemStats* weapon);

}  // namespace rc
