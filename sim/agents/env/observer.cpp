#include "sim/agents/env/observer.hpp"

#include <cstring>

#include "formats/rules/content_names.hpp"
#include "sim/agents/env/grid.hpp"
#include "sim/agents/env/other_players.hpp"
#include "sim/route/line.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/encounter/encounter.hpp"
#include "sim/world/actors.hpp"
#include "sim/world/holdings.hpp"

namespace rc {
namespace {

// Every feature is a whole number, which is then scaled and held within its bounds, many at a time. The defaults here
// are the units. Agents are trained on the order of the fields, so it never changes. A list of three is for melee,
// ranged and magic.

using ByProtection = std::array<i32, 3>;
/// The same with one to spare, to be worked out at once.
using Lanes = i32 __attribute__((vector_size(16)));

struct PlayerFeatures {
    i32 hitpoints = 100;
    i32 prayer = 100;
    i32 x = kSquareSize;
    i32 y = kSquareSize;
    i32 attack_wait = 8;
    i32 food_wait = 8;
    i32 potion_wait = 8;
    i32 frozen = 8;
    ByProtection protected_from = {1, 1, 1};
    i32 poisoned = 1;
    i32 food = 32;
    i32 combination_food = 32;
    i32 prayer_doses = 32;
    i32 drain_counter = 128;
    i32 energy = kMostEnergy;
    i32 special_energy = kMostSpecialEnergy;
    i32 damage_taken = 64;
    i32 target = 1;
    i32 npcs = 8;
    i32 wave = 1;
    i32 wave_won = 1;
    i32 phase = 1;
    i32 time = 1;
    ByProtection hits_in_1 = {4, 4, 4};
    ByProtection hits_in_2 = {4, 4, 4};
    ByProtection hits_in_3 = {4, 4, 4};

    RC_FIELDS(PlayerFeatures, hitpoints, prayer, x, y, attack_wait, food_wait, potion_wait, frozen, protected_from,
              poisoned, food, combination_food, prayer_doses, drain_counter, energy, special_energy, damage_taken,
              target, npcs, wave, wave_won, phase, time, hits_in_1, hits_in_2, hits_in_3);
};

constexpr int kFullHealth = NpcLooks::kFullHealth;

struct NpcFeatures {
    i32 present = 1;
    i32 kind = 1;
    i32 hitpoints = kFullHealth;
    i32 size = 8;
    i32 dx = 32;
    i32 dy = 32;
    i32 distance = 32;
    i32 attack_wait = 8;
    i32 in_sight = 1;
    ByProtection threatens = {1, 1, 1};
    ByProtection tell = {8, 8, 8};
    i32 is_target = 1;
    i32 hit_style = 4;
    i32 hit_wait = 8;

    RC_FIELDS(NpcFeatures, present, kind, hitpoints, size, dx, dy, distance, attack_wait, in_sight, threatens, tell,
              is_target, hit_style, hit_wait);
};

constexpr size_t kPlayerFeatures = sizeof(PlayerFeatures) / sizeof(i32);
constexpr size_t kNpcFeatures = sizeof(NpcFeatures) / sizeof(i32);

/// 8 just after a tick, and then one less in each.
int freshness(i32 now, i32 tick) {
    return 9 + tick - now;
}

/// Its place in a list of three. It is none of them for no protection.
size_t place_of(Protection protection) {
    return static_cast<size_t>(protection) - 1;
}

i32 share_of_health(const World& world, const NpcState& npc, const NpcFighter& fighter, const NpcLooks::Entry& looks) {
    float lost = static_cast<float>(fighter.damage) * looks.health_of_a_hitpoint;
    if (const int extra = fighter.extra_hitpoints(); extra != 0) [[unlikely]] {
        const int listed = stats_of(world, npc).hitpoints;
        lost *= static_cast<float>(std::max(listed, 1)) / static_cast<float>(std::max(listed + extra, 1));
    }
    return kFullHealth - static_cast<i32>(std::min(std::max(lost, -0x1p20F), 0x1p20F));
}

void observe_player(const World& world, const EpisodeMemory& memory, const Provisions& provisions,
                    PlayerFeatures& seen) {
    const Player& player = world.player(kAgent);
    const PlayerFighter& own = world.part<PlayerFighter>(kAgent);
    const Prayers& prayers = world.part<Prayers>(kAgent);
    const auto& ready_at = world.part<Appetite>(kAgent).ready_at;
    const EncounterState& encounter = encounter_state(world);
    const i32 now = world.now();

    seen.hitpoints = player.level(Skill::hitpoints);
    seen.prayer = player.level(Skill::prayer);
    seen.x = player.at.x;
    seen.y = player.at.y;
    seen.attack_wait = own.fighter.next_attack - now;
    seen.food_wait = ready_at[static_cast<size_t>(Course::food)] - now;
    seen.potion_wait = ready_at[static_cast<size_t>(Course::potion)] - now;
    seen.frozen = std::max(own.fighter.frozen_until, own.fighter.stunned_until) - now;
    seen.protected_from = one_of_three(prayers.protection, 1);
    seen.poisoned = (own.fighter.poison | own.fighter.venom) != 0;
    seen.food = provisions.portions[static_cast<size_t>(Supply::food)];
    seen.combination_food = provisions.portions[static_cast<size_t>(Supply::combination)];
    seen.prayer_doses = provisions.portions[static_cast<size_t>(Supply::prayer)];
    seen.drain_counter = prayers.drain_counter;
    seen.energy = player.energy;
    seen.special_energy = own.special_energy;
    seen.damage_taken = memory.damage_taken;
    seen.target = static_cast<bool>(player.intent.npc);
    seen.wave = encounter.wave;
    seen.wave_won = memory.has_won_wave;
    seen.phase = encounter.phase;
    seen.time = now;
    seen.hits_in_1 = seen.hits_in_2 = seen.hits_in_3 = {};
}

void observe_hits(const World& world, const Situation& situation, PlayerFeatures& player, NpcFeatures* npcs) {
    for (const PendingHit& hit : world.all<PendingHit>()) {
        if (hit.target != Actor::of(kAgent) || hit.splat == Splat::heal) continue;
        const size_t style = std::min<size_t>(place_of(protection_against(hit.style)), 3);
        const int wait = std::max(hit.due, world.now()) - world.now() + 1;
        static constexpr std::array kByWait = {&PlayerFeatures::hits_in_1, &PlayerFeatures::hits_in_2,
                                               &PlayerFeatures::hits_in_3};
        if (style < 3 && static_cast<u32>(wait - 1) < 3) ++(player.*kByWait[static_cast<size_t>(wait - 1)])[style];
        const NpcHandle source = hit.source.npc();
        const u16* row = std::find(situation.rows.begin(), situation.rows.end(), source.slot);
        if (row == situation.rows.end() || world.handle_of(*row) != source) continue;
        NpcFeatures& seen = npcs[row - situation.rows.begin()];
        if (seen.hit_wait != 0 && seen.hit_wait <= wait) continue;
        seen.hit_style = static_cast<i32>(style) + 1;
        seen.hit_wait = wait;
    }
}

/// The first thing to know of each row, from its key.
void look_at(const World& world, std::span<const u64> keys, NpcFeatures* seen, u16* slot) {
    const Sight sight(world.map(), world.player(kAgent).at);
    for (const u64 key : keys) {
        const Offset offset{static_cast<u32>(key), static_cast<u8>(key >> 48)};
        *slot++ = static_cast<u16>(key >> 32);
        seen->dx = offset.dx();
        seen->dy = offset.dy();
        seen->distance = offset.distance;
        seen++->in_sight = sight.reaches_by(offset);
    }
}

/// Scripts can attack from where the NPC could not.
[[gnu::noinline]] int add_scripted_threats(const World& world, const EpisodeMemory& memory, const Situation& situation,
                                           std::span<NpcFeatures> rows) {
    int threats = 0;
    for (size_t row = 0; row < rows.size(); ++row) {
        const SeenAttack& attack = memory.attacks[situation.rows[row]];
        if (attack.generation != world.npcs()[situation.rows[row]].generation || attack.scripted == Protection::none ||
            world.now() - attack.scripted_at > EpisodeMemory::kScriptedTicks)
            continue;
        rows[row].threatens[place_of(attack.scripted)] = 1;
        threats |= 1 << place_of(attack.scripted);
    }
    return threats;
}

Variable variable_named(const Content& content, const std::string& name) {
    NameTable names("variable");
    for (size_t i = 0; i < content.variables.size(); ++i) {
        if (content.variables[i].scope != Scope::npc) names.add(content.variables[i].name, static_cast<i32>(i));
    }
    return content.variables[static_cast<size_t>(names.resolve(name))];
}

}  // namespace

/// Left unset, and filled as far as there are NPCs.
struct Observer::Counts {
    union {
        struct {
            PlayerFeatures player;
            std::array<NpcFeatures, ObservationOptions::kMostNpcs> npcs;
        } all;
    };

    Counts() {}  // NOLINT(*-member-init, *-equals-default)
};

Observer::Observer(const EnvOptions& options, const World& start)
    : rows_(options.observation.npcs),
      range_(options.observation.range),
      grid_(options.observation.grid),
      origin_(start.player(kAgent).at.point()),
      looks_(start) {
    const Content& content = start.content();
    PlayerFeatures player_units{.time = options.max_ticks};
    NpcFeatures npc_units{.kind = looks_.kinds()};
    if (const Encounter* encounter = encounter_of(start)) {
        origin_ = encounter->arena.origin.point();
        has_more_arenas_ = !encounter->more_arenas.empty();
        player_units.wave = static_cast<i32>(encounter->waves.size());
        player_units.phase = static_cast<i32>(encounter->phases.size());
    }
    add_features("player", player_units);
    for (size_t row = 0; row < rows_; ++row) add_features(fmt::format("npc{}", row), npc_units);
    for (const std::string& name : options.observation.variables) {
        variables_.push_back(within("observation.variables", [&] { return variable_named(content, name); }));
        features_.push_back({"variable." + name, -0x1p31F, 0x1p31F});
    }
    for (const std::string& name : options.observation.cues) {
        cues_.emplace_back(within("observation.cues", [&] { return ContentNames(content).resolve("tag", name); }));
        features_.push_back({"cue." + name, 0, 1});
    }
    has_cue_details_ = options.observation.cue_details;
    for (const std::string& name : has_cue_details_ ? options.observation.cues : std::vector<std::string>()) {
        for (const char* detail : {"amount", "dx", "dy"})
            features_.push_back({fmt::format("cue.{}.{}", name, detail), -0x1p31F, 0x1p31F});
    }
    for (std::string& name : grid_names(grid_)) features_.push_back({std::move(name), 0, 1});
    const std::vector<Feature> others = features_of_other_players(start);
    features_.insert(features_.end(), others.begin(), others.end());
    of_other_players_ = others.size();
}

template <class Units>
void Observer::add_features(const std::string& prefix, const Units& units) {
    for_each_feature(units, [&](const std::string& name, i32 unit) {
        Feature feature{fmt::format("{}.{}", prefix, name), 0, 4};
        if (name == "dx" || name == "dy") feature.low = -feature.high;
        if (name == "x" || name == "y") feature = {feature.name, -kWorldSquares, kWorldSquares};
        scaling_.add(1 / static_cast<float>(std::max(unit, 1)), feature.low, feature.high);
        features_.push_back(feature);
    });
}

Observer::Nearest Observer::find_nearest(const World& world) const {
    const Tile at = world.player(kAgent).at;
    const int range = range_;
    const std::span<const NpcState> npcs = world.npcs().first(world.npc_end());
    // The rank chooses who is shown, and the distance alone in what order.
    const bool is_crowded = npcs.size() > rows_;
    Nearest nearest(rows_);
    for (size_t slot = 0; slot < npcs.size(); ++slot) {
        const NpcState& npc = npcs[slot];
        if (!npc.id || npc.mode >= NpcMode::dying || npc.at.level != at.level) continue;
        const Offset offset = offset_from(at, npc.at, npc.size, npc.size);
        if (offset.distance > range) continue;
        const u64 key = (static_cast<u64>(offset.distance) << 16 | slot) << 32 | offset.packed;
        is_crowded ? nearest.add(u64{looks_.of(npc).rank} << 56 | key) : nearest.add_with_room(key);
    }
    const std::span<u64> keys = nearest.keys();
    if (is_crowded && !keys.empty() && keys.front() >> 56 != keys.back() >> 56)
        std::ranges::sort(keys, {}, [](u64 key) { return key << 8; });
    return nearest;
}

[[gnu::noinline, gnu::flatten]] void Observer::observe_npcs(const World& world, const EpisodeMemory& memory,
                                                            std::span<const u64> keys, Situation& situation,
                                                            Counts& counts) const {
    static constexpr NpcFighter kAtPeace;
    const std::span<NpcFeatures> rows(counts.all.npcs.data(), keys.size());
    look_at(world, keys, rows.data(), &situation.rows[0]);

    const NpcState* npcs = world.npcs().data();
    const std::span<const NpcFighter> fighters = world.all<NpcFighter>();
    const SeenAttack* attacks = memory.attacks.data();
    const i32 now = world.now();
    const NpcState* target = world.find(world.player(kAgent).intent.npc);
    u64 uses = 0;
    Lanes threatening{};
    for (size_t row = rows.size(); row-- > 0;) {
        const size_t slot = situation.rows[row];
        const NpcState& npc = npcs[slot];
        const NpcFighter& fighter = slot < fighters.size() ? fighters[slot] : kAtPeace;
        const NpcLooks::Entry& looks = looks_.of(npc);
        NpcFeatures& seen = rows[row];
        seen.present = 1;
        seen.kind = looks.kind;
        seen.hitpoints = fighter.damage == 0 ? kFullHealth : share_of_health(world, npc, fighter, looks);
        seen.size = npc.size;
        seen.attack_wait = fighter.fighter.next_attack - now;
        // A reach of 1 does not go across a corner.
        const int needed = seen.distance > 1 ? seen.distance : (seen.dx & seen.dy & 1) + 1;
        const int too_short = (seen.in_sight != 0 && seen.distance > 0 ? needed : INT32_MAX) - 1;
        const Lanes threatens = -(std::bit_cast<Lanes>(looks.reach) > too_short);
        threatening |= threatens;
        // The lane to spare clears the first of `tell`.
        std::memcpy(reinterpret_cast<char*>(&seen) + offsetof(NpcFeatures, threatens), &threatens, sizeof threatens);
        seen.tell[1] = seen.tell[2] = seen.hit_style = seen.hit_wait = 0;
        if (const SeenAttack& attack = attacks[slot];
            attack.against != Protection::none && attack.generation == npc.generation)
            seen.tell[place_of(attack.against)] = freshness(now, attack.tick);
        seen.is_target = &npc == target;
        uses = 2 * uses + looks.uses;
    }
    situation.attackable = static_cast<u32>(uses);
    situation.usable = static_cast<u32>(uses >> 32);
    int threats = threatening[0] + 2 * threatening[1] + 4 * threatening[2];
    if (memory.fears_scripts(world)) threats |= add_scripted_threats(world, memory, situation, rows);
    situation.threats = static_cast<u8>(2 * threats);
}

[[gnu::noinline, gnu::flatten]] void Observer::observe(const World& world, const EpisodeMemory& memory,
                                                       Situation& situation, float* out) const {
    Counts counts;
    PlayerFeatures& player = counts.all.player;
    observe_player(world, memory, situation.provisions, player);
    const Point origin =
        has_more_arenas_ ? encounter_of(world)->arena_at(world.player(kAgent).at.point()).origin.point() : origin_;
    player.x -= origin.x;
    player.y -= origin.y;
    Nearest nearest = find_nearest(world);
    player.npcs = static_cast<i32>(nearest.given());
    situation.rows.resize(nearest.keys().size());
    situation.attackable = situation.usable = situation.threats = 0;
    if (!situation.rows.empty()) observe_npcs(world, memory, nearest.keys(), situation, counts);
    observe_hits(world, situation, player, counts.all.npcs.data());

    const size_t filled = kPlayerFeatures + situation.rows.size() * kNpcFeatures;
    std::fill(out + filled, out + kPlayerFeatures + rows_ * kNpcFeatures, 0.0F);
    scaling_.apply(&counts, filled, out);
    if (of_other_players_ > 0) observe_other_players(world, out + features_.size() - of_other_players_);
    out += kPlayerFeatures + rows_ * kNpcFeatures;
    for (const Variable& variable : variables_)
        *out++ = static_cast<float>(value_of(world, variable, Actor::of(kAgent)));
    for (const i32 tick : memory.cues) *out++ = static_cast<float>(std::max(freshness(world.now(), tick), 0)) / 8;
    for (size_t i = 0; has_cue_details_ && i < cues_.size(); ++i) {
        const Place source = place_of(world, memory.cue_sources[i]);
        const Tile own = world.player(kAgent).at;
        *out++ = static_cast<float>(memory.cue_amounts[i]);
        *out++ = static_cast<float>(source ? source.area.at.x - own.x : 0);
        *out++ = static_cast<float>(source ? source.area.at.y - own.y : 0);
    }
    if (grid_ > 0) draw_grid(world, world.player(kAgent).at, grid_, out);
}

}  // namespace rc
