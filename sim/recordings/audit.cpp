#include "sim/recordings/audit.hpp"

#include <set>

#include "libs/base/function_ref.hpp"
#include "libs/text/strings.hpp"
#include "sim/replay/replay.hpp"
#include "sim/systems/combat/death.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/combat/rolls.hpp"
#include "sim/systems/encounter/encounter.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/levels/levels.hpp"

namespace rc {
namespace {

using Type = LogEntry::Type;

constexpr Actor kOwn = Actor::of(PlayerId(0));
/// A longer silence is a logout or a new recording.
constexpr i32 kLongestPause = 1000;

const Arena* arena_with(const Encounter& encounter, Tile at) {
    const Arena& arena = encounter.arena_at(at.point());
    return arena.contains(at.point()) && arena.origin.level == at.level ? &arena : nullptr;
}

/// The first wave that is fought there, or 0.
int wave_in(const Encounter& encounter, const Arena& arena) {
    for (int wave = 1; wave <= std::max<i64>(std::ssize(encounter.waves), 1); ++wave) {
        if (&encounter.arena_of_wave(wave) == &arena) return wave;
    }
    return 0;
}

/// Runs a world beside a stretch. After each tick it compares the two, and then makes the world as recorded.
class Follower {
public:
    Follower(const Stretch& stretch, const std::shared_ptr<const Pack>& pack, Audit& audit)
        : stretch_(stretch),
          encounter_(*encounter_in(pack->content())),
          audit_(audit),
          world_(Replay(ActionFile::parse("the audit", set_up()), pack).world()),
          weapon_(stretch.weapon) {
        world_.edit<PlayerFighter>(PlayerId(0)).retaliates = false;
        is_complete_ = has_all_tiles();
    }

    void run() {
        ++audit_.stretches;
        audit_.incomplete += is_complete_ ? 0 : 1;
        std::span<const LogEntry> rest = stretch_.entries;
        for (tick_ = rest.front().tick; !rest.empty() && encounter_state(world_).is_on; ++tick_) {
            const auto end = std::ranges::find_if(rest, [&](const LogEntry& entry) { return entry.tick > tick_; });
            const std::span<const LogEntry> entries(rest.begin(), end);
            line_ = rest.front().line;
            rest = rest.subspan(entries.size());
            if (tick_ > stretch_.entries.front().tick) play_tick(entries);
            follow(entries);
            for (const LogEntry& entry : entries) {
                if (entry.type == Type::attack) compare_delay(entry, rest);
            }
        }
    }

private:
    struct Followed {
        Actor actor;
        Tile at;
    };

    std::string set_up() const {
        return fmt::format("encounter {} wave {}\ncapacity npcs 128\nstart {} {} {}", encounter_.name, stretch_.wave,
                           stretch_.at.x, stretch_.at.y, stretch_.at.level);
    }

    NpcId kind_of(LoggedNpc npc) const {
        const auto other = encounter_.other_ids.find(npc.id);
        const NpcId id = other != encounter_.other_ids.end() ? other->second : NpcId(npc.id);
        return encounter_.role_of(id) != nullptr ? id : NpcId();
    }

    /// Without them, the hits on the player cannot be compared.
    bool has_all_tiles() const {
        std::set<i32> placed;
        for (const LogEntry& entry : stretch_.entries) {
            if (entry.type == Type::position && kind_of(entry.npc)) placed.insert(entry.npc.index);
        }
        return !placed.empty() && std::ranges::all_of(stretch_.entries, [&](const LogEntry& entry) {
            return entry.type != Type::targeted || !kind_of(entry.npc) || placed.contains(entry.npc.index);
        });
    }

    void count(Agreement& agreement, bool is_equal, FunctionRef<std::string()> describe) {
        ++agreement.all;
        agreement.equal += is_equal ? 1 : 0;
        if (!is_equal) audit_.differences.push_back({line_, tick_, stretch_.wave, describe()});
    }

    void play_tick(std::span<const LogEntry> entries) {
        Player& player = world_.player(PlayerId(0));
        player.levels[static_cast<size_t>(Skill::hitpoints)] = UINT8_MAX;
        const Point stood = player.at.point();
        tick(world_, scratch_);
        for (auto& [index, npc] : npcs_) {
            const Tile before = npc.at;
            for (const LogEntry& entry : entries) {
                if (entry.type == Type::position && entry.npc.index == index) npc.at = entry.at;
            }
            compare_step(npc, before, stood);
        }
        const bool was_hit =
            std::ranges::any_of(entries, [](const LogEntry& one) { return one.type == Type::hit && !one.npc; });
        const bool is_hit = std::ranges::any_of(world_.events(), [](const Event& one) {
            return one.type == EventType::hit && one.player && static_cast<Splat>(one.detail) == Splat::damage;
        });
        if (is_complete_ && (was_hit || is_hit)) {
            count(audit_.attacks, was_hit == is_hit, [&] {
                return was_hit ? "the player was hit, and here is not" : "the player is hit here, and was not";
            });
        }
    }

    /// One that stands on the player steps away at random.
    void compare_step(const Followed& npc, Tile before, Point player) {
        const Place here = place_of_living(world_, npc.actor);
        if (!here || (npc.at == before && here.tile() == before) ||
            Area::square(before.point(), here.area.width).overlaps({player}))
            return;
        const std::string& name = stats_of(world_, *npc_of(world_, npc.actor)).name;
        count(audit_.steps[name], here.tile() == npc.at, [&] {
            return fmt::format("{} went from {} to {}, and here to {}", name, to_string(before), to_string(npc.at),
                               to_string(here.tile()));
        });
    }

    bool is_followed(Actor actor) const {
        return std::ranges::any_of(npcs_, [&](const auto& one) { return one.second.actor == actor; });
    }

    /// One that the encounter has just brought itself keeps what its scripts have done to it.
    Actor bring(Game& game, NpcId kind, Tile at) {
        Actor nearest;
        int least = INT32_MAX;
        for (size_t slot = 0; slot < world_.npc_end(); ++slot) {
            const NpcState& npc = world_.npcs()[slot];
            const Actor actor = Actor::of(world_.handle_of(slot));
            const int distance = distance_between({npc.at.point()}, {at.point()});
            if (npc.id != kind || is_followed(actor) || distance >= least) continue;
            nearest = actor;
            least = distance;
        }
        return nearest ? nearest : spawn_npc(game, kind, at);
    }

    void follow(std::span<const LogEntry> entries) {
        Game game = game_of(world_, scratch_);
        for (const LogEntry& entry : entries) {
            const auto known = npcs_.find(entry.npc.index);
            if (entry.type == Type::weapon) weapon_ = entry.number;
            if (entry.type == Type::position && world_.map().is_loaded(entry.at)) {
                if (!entry.npc) world_.move_player(PlayerId(0), entry.at);
                if (known == npcs_.end() && kind_of(entry.npc))
                    npcs_[entry.npc.index] = {bring(game, kind_of(entry.npc), entry.at), entry.at};
            }
            if (known == npcs_.end()) continue;
            if (entry.type == Type::targeted) set_target(world_, known->second.actor, kOwn);
            if (entry.type == Type::died) kill(game, known->second.actor);
            if (entry.type == Type::despawned) npcs_.erase(known);
        }
        for (const auto& [index, npc] : npcs_) {
            if (npc_of(world_, npc.actor) != nullptr && world_.map().is_loaded(npc.at))
                world_.move_npc(npc.actor.npc().slot, npc.at);
        }
        for (size_t slot = 0; slot < world_.npc_end(); ++slot) {
            const NpcState& npc = world_.npcs()[slot];
            const Actor actor = Actor::of(world_.handle_of(slot));
            if (npc.id && !is_followed(actor) && !stats_of(world_, npc).has(encounter_.bystander))
                despawn_npc(world_, actor);
        }
        // The recording says when the wave ends.
        world_.all<EncounterState>().front().next_wave = EncounterState::kNever - 1;
    }

    void kill(Game& game, Actor npc) {
        if (!is_alive(world_, npc)) return;
        npc_of(world_, npc)->is_affected = true;
        world_.all<NpcFighter>()[npc.npc().slot].damage = base_level_of(world_, npc, Skill::hitpoints);
        start_dying(game, npc, kOwn);
    }

    /// Spells that share an animation fly alike. A powered staff has the animation of a spell too.
    SpellId spell_with(i32 animation, const WeaponType& weapon) const {
        if (weapon.option(0).style == Style::magic && weapon.option(0).animation.value == animation) return {};
        const std::vector<Spell>& spells = world_.content().spells;
        const auto found = std::ranges::find_if(spells, [&](const Spell& one) {
            return one.on == SpellTarget::opponent && one.looks.animation.value == animation;
        });
        return found != spells.end() ? SpellId(static_cast<i32>(found - spells.begin())) : SpellId();
    }

    void compare_delay(const LogEntry& attack, std::span<const LogEntry> later) {
        constexpr i32 kLongestFlight = 8;
        const auto known = npcs_.find(attack.npc.index);
        const ItemStats* weapon = world_.content().find(ItemId(weapon_));
        const SpellId spell = spell_with(attack.number, type_of(world_.content(), weapon));
        if (known == npcs_.end() || (!spell && (weapon == nullptr || weapon->slot != Slot::weapon)))
            return void(++audit_.unknown_attacks);
        if (!is_alive(world_, known->second.actor)) return;
        World trial = world_;
        trial.edit<Equipment>(PlayerId(0))[Slot::weapon] = weapon != nullptr ? ItemStack{weapon->id} : ItemStack();
        trial.edit<PlayerFighter>(PlayerId(0)).autocast = {};
        refresh_equipment(trial, PlayerId(0));
        Game game = game_of(trial, scratch_);
        Context context{game, kOwn, known->second.actor};
        const PlayerAttack planned(context, manner_of(trial, PlayerId(0), spell));
        const i32 delay = context[Register::delay] + 1;
        std::vector<i32> landed;
        for (const LogEntry& entry : later) {
            if (entry.tick > tick_ + kLongestFlight) break;
            if (entry.npc.index != attack.npc.index) continue;
            if (entry.type == Type::hit) landed.push_back(entry.tick - tick_);
            // An earlier hit got there first.
            if (entry.type == Type::died && entry.tick < tick_ + delay) return;
        }
        if (landed.empty()) return;
        const std::string& name = spell ? "spells" : weapon->name;
        count(audit_.delays[name], std::ranges::count(landed, delay) > 0, [&] {
            return fmt::format("a hit of {} lands after {} here, and the next came after {}", name,
                               count_of(static_cast<size_t>(delay), "tick"), landed.front());
        });
    }

    const Stretch& stretch_;
    const Encounter& encounter_;
    Audit& audit_;
    World world_;
    TickScratch scratch_;
    /// By their index in the game.
    std::map<i32, Followed> npcs_;
    i32 weapon_;
    bool is_complete_ = false;
    i32 tick_ = 0;
    size_t line_ = 0;
};

}  // namespace

std::vector<Stretch> stretches_in(std::span<const LogEntry> log, const Encounter& encounter) {
    std::vector<Stretch> stretches;
    Stretch next{.at = {0, 0, -1}};
    const Arena* arena = nullptr;
    const LogEntry* first = nullptr;
    const auto close = [&](const LogEntry* end) {
        if (first != nullptr && first < end) stretches.back().entries = {first, end};
        first = nullptr;
    };
    for (const LogEntry& entry : log) {
        const bool is_break =
            &entry != log.data() && (entry.tick < (&entry)[-1].tick || entry.tick - (&entry)[-1].tick > kLongestPause);
        if (entry.type == Type::weapon) next.weapon = entry.number;
        if (entry.type == Type::position && !entry.npc) next.at = entry.at;
        const Arena* before = std::exchange(arena, arena_with(encounter, next.at));
        const bool is_new_wave =
            entry.type == Type::wave && entry.number >= 1 && entry.number <= std::ssize(encounter.waves);
        if (!is_break && !is_new_wave &&
            (arena == before || (arena != nullptr && before != nullptr && wave_in(encounter, *arena) == 0)))
            continue;
        close(&entry);
        if (arena == nullptr || wave_in(encounter, *arena) == 0) continue;
        next.wave = is_new_wave ? entry.number : wave_in(encounter, *arena);
        stretches.push_back(next);
        first = &entry;
    }
    close(log.data() + log.size());
    // The way in is no fight, and a wave's message can come twice.
    std::erase_if(stretches, [](const Stretch& one) {
        return std::ranges::none_of(one.entries, [](const LogEntry& entry) { return entry.type == Type::hit; });
    });
    return stretches;
}

Audit audit(std::span<const LogEntry> log, const std::shared_ptr<const Pack>& pack) {
    Audit found;
    for (const Stretch& stretch : stretches_in(log, *encounter_in(pack->content())))
        Follower(stretch, pack, found).run();
    return found;
}

}  // namespace rc
