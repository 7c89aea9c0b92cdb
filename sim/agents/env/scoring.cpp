#include "sim/agents/env/scoring.hpp"

#include <cstring>

#include "sim/world/actors.hpp"

namespace rc {
namespace {

class EventScorer {
public:
    EventScorer(const Supplies& supplies, std::span<const TagId> cues, const World& world, PlayerId id,
                Supplies::Gain room, EpisodeMemory& memory, Terms& terms)
        : supplies_(supplies), cues_(cues), world_(world), id_(id), room_(room), memory_(memory), terms_(terms) {}

    TickSummary score() {
        memory_.damage_taken = 0;
        memory_.has_won_wave = false;
        summary_.supplies_changed = summary_.foes_changed = world_.dropped_events() > 0;
        // Most events are of no interest, and a test of a bit is easier to predict than a switch.
        constexpr u64 kPassedOver = event_bit(EventType::arrived) | event_bit(EventType::wander) |
                                    event_bit(EventType::prayer_on) | event_bit(EventType::prayer_off) |
                                    event_bit(EventType::animation) | event_bit(EventType::spotanim) |
                                    event_bit(EventType::projectile);
        for (const Event& event : world_.events()) {
            if ((Perception::kEvents & event_bit(event.type)) != 0) memory_.see(world_, id_, event, cues_);
            if ((kPassedOver & event_bit(event.type)) == 0) event.npc ? score_npc(event) : score_other(event);
        }
        return summary_;
    }

private:
    void add(Term term, int amount = 1) { terms_[term] += static_cast<float>(amount); }

    void score_npc(const Event& event) {
        if (event.type == EventType::attacked) return score_attack(event);
        summary_.foes_changed = true;
        if (event.type == EventType::healed) return add(Term::npc_healing, event.amount);
        score_victim(event);
    }

    /// For an event about an NPC or another player.
    void score_victim(const Event& event) {
        if (event.other != Actor::of(id_)) return;
        if (event.type == EventType::died) add(Term::kills);
        if (event.type != EventType::hit) return;
        add(Term::damage_dealt, event.amount);
        memory_.progress = event.amount > 0 ? world_.now() : memory_.progress;
    }

    void score_other(const Event& event) {
        // An encounter's own events name the first player, and are about all.
        const bool is_of_encounter = event.type >= EventType::phase && event.type <= EventType::lost;
        if (event.player != id_ && event.type == EventType::attacked) return score_attack(event);
        if (event.player != id_ && !is_of_encounter) return event.player ? score_victim(event) : void();
        switch (event.type) {
            case EventType::refused: add(Term::invalid); break;
            case EventType::attacked: summary_.has_attacked = true; break;
            case EventType::experience: terms_[Term::experience] += static_cast<float>(event.amount) * 0.1F; break;
            case EventType::wave: memory_.progress = world_.now(); [[fallthrough]];
            case EventType::phase:
            case EventType::won: summary_.foes_changed = true; break;
            case EventType::hit:
                add(Term::damage_taken, event.amount);
                memory_.damage_taken += event.amount;
                break;
            case EventType::wave_won:
                add(Term::waves);
                memory_.has_won_wave = summary_.foes_changed = true;
                break;
            default:
                if (event.type >= EventType::item_created && event.type <= EventType::withdrawn) see_item(event);
                if (event.type == EventType::bought || event.type == EventType::sold) summary_.supplies_changed = true;
        }
    }

    void score_attack(const Event& event) {
        const Protection against = protection_against(static_cast<Style>(event.detail));
        const NpcState* npc = world_.find(event.npc);
        if (event.other != Actor::of(id_) || against == Protection::none || (npc == nullptr && !event.player)) return;
        const NpcAttack* made =
            npc != nullptr ? Content::row(stats_of(world_, *npc).attacks, Id<NpcAttack>(event.id)) : nullptr;
        // One without hits only tells of another.
        if (made != nullptr && made->hits == 0) return;
        add(world_.part<Prayers>(id_).protection == against ? Term::protected_from : Term::unprotected);
    }

    void see_item(const Event& event) {
        const Supplies::Gain* gain = supplies_.gain_of(world_.content(), ItemId(event.id));
        if (gain == nullptr) return;
        summary_.supplies_changed = true;
        if (event.type != EventType::consumed) return;
        const auto use = [&](Term waste, int given, int& room) {
            add(waste, std::max(given - room, 0));
            room = std::max(room - given, 0);
        };
        use(Term::food_wasted, gain->hitpoints, room_.hitpoints);
        use(Term::prayer_wasted, gain->prayer, room_.prayer);
    }

    const Supplies& supplies_;
    std::span<const TagId> cues_;
    const World& world_;
    PlayerId id_;
    Supplies::Gain room_;
    EpisodeMemory& memory_;
    Terms& terms_;
    TickSummary summary_;
};

}  // namespace

Supplies::Gain room_of(const Player& player) {
    const auto room = [&](Skill skill) { return std::max(player.base_level(skill) - player.level(skill), 0); };
    return {room(Skill::hitpoints), room(Skill::prayer)};
}

TickSummary score_events(const Supplies& supplies, std::span<const TagId> cues, const World& world, PlayerId id,
                         Supplies::Gain room, EpisodeMemory& memory, Terms& terms) {
    return EventScorer(supplies, cues, world, id, room, memory, terms).score();
}

void score_position(const World& world, PlayerId id, const EpisodeMemory& memory, const Situation& situation,
                    bool has_attacked, Terms& terms) {
    constexpr int kStallTicks = 100;
    const auto both = [](bool one, bool other) {
        return static_cast<float>(static_cast<int>(one) & static_cast<int>(other));
    };
    const bool has_foes = situation.attackable != 0;
    const bool is_in_melee = situation.is_threatened(Protection::melee);
    terms[Term::tick] = 1;
    terms[Term::needless_prayer] =
        both(world.part<Prayers>(id).protection != Protection::none,
             situation.threats == 0 && terms[Term::protected_from] == 0 && !memory.fears_scripts(world));
    terms[Term::melee_threat] = both(is_in_melee, true);
    terms[Term::idle] = both(has_foes, world.part<PlayerFighter>(id).fighter.next_attack < world.now());
    terms[Term::distant_attack] = both(has_attacked, !is_in_melee);
    terms[Term::safe_attack] = both(has_attacked, situation.threats == 0);
    terms[Term::stall] = both(has_foes, world.now() - memory.progress > kStallTicks);
}

float weighted_sum(const Terms& terms, const Terms& weights) {
    using Floats = float __attribute__((vector_size(16)));
    static_assert(Terms::kCount % 4 == 2);
    Floats sums{};
#pragma GCC unroll 8
    for (size_t i = 0; i + 4 <= Terms::kCount; i += 4) {
        Floats term;
        Floats weight;
        std::memcpy(&term, &terms.values[i], sizeof term);
        std::memcpy(&weight, &weights.values[i], sizeof weight);
        sums += term * weight;
    }
    const auto product = [&](size_t from_end) {
        return terms.values[Terms::kCount - from_end] * weights.values[Terms::kCount - from_end];
    };
    return (sums[0] + sums[1]) + (sums[2] + sums[3]) + (product(2) + product(1));
}

}  // namespace rc
