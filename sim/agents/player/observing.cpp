// Writes an observation of the player interface.

#include <cstring>

#include "sim/agents/env/grid.hpp"
#include "sim/agents/lowest.hpp"
#include "sim/agents/player/feature_rows.hpp"
#include "sim/agents/player/features.hpp"
#include "sim/route/line.hpp"
#include "sim/route/step.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/combat/player_combat.hpp"
#include "sim/systems/encounter/hazards.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/interaction/things.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/prayer/prayer.hpp"

namespace rc {
namespace {

float signed_share(i64 count, i64 unit) {
    return std::clamp(static_cast<float>(count) / static_cast<float>(std::max<i64>(unit, 1)), -kFeatureBound,
                      kFeatureBound);
}

float share(i64 count, i64 unit) {
    if (count <= 0) return 0;
    return std::min(static_cast<float>(count) / static_cast<float>(std::max<i64>(unit, 1)), kFeatureBound);
}

float one_if(bool holds) {
    return holds ? 1.0F : 0.0F;
}

/// Exact for a few, and still rising at thousands.
float amount_of(i64 count) {
    constexpr float kHalfAt = 16;
    const auto amount = static_cast<float>(std::max<i64>(count, 0));
    return amount / (amount + kHalfAt);
}

/// What differs between NPCs and players in where it is found.
struct SeenActor {
    Actor actor;
    Area area;
    const Fighter* fighter = nullptr;
    Actor target;
    Protection protection = Protection::none;
};

template <class Row>
constexpr size_t kWidth = sizeof(Row) / sizeof(float);

}  // namespace

/// Writes one observation, over zeros.
class PlayerObserver::Writer {
public:
    Writer(const PlayerObserver& observer, const World& world, const PlayerLayout& layout, Seat& seat, float* out)
        : observer_(observer),
          places_(observer.places_),
          world_(world),
          content_(world.content()),
          layout_(layout),
          seat_(seat),
          id_(seat.id),
          player_(world.player(seat.id)),
          encounter_(encounter_of(world)),
          reach_(world.has(Subsystem::combat) ? attack_range(world, seat.id, Action::attack({})) : 0),
          sight_(world.map(), player_.at),
          out_(out) {}

    void write() {
        seat_.situation.attackable = seat_.situation.threats = 0;
        write_own();
        std::vector<float>& kept = seat_.kept.holdings;
        if (std::exchange(seat_.kept.holdings_for, seat_.belongings.changes) != seat_.belongings.changes) {
            write_holdings();
            kept.assign(out_ + places_.carried, out_ + places_.npcs);
        } else {
            std::ranges::copy(kept, out_ + places_.carried);
        }
        for (u64 rows = seat_.around.used_npc_rows; rows != 0; rows &= rows - 1) {
            const auto row = static_cast<size_t>(std::countr_zero(rows));
            write_npc(row, world_.npcs()[seat_.around.npcs[row].slot]);
        }
        for (size_t row = 0; row < layout_.rows.players; ++row) write_player(row, player_in_row(id_, row));
        write_things();
        write_cues();
        if (layout_.rows.hazards > 0) write_hazards();
        if (observer_.grid_ > 0)
            draw_grid(world_, player_.at, observer_.grid_, out_ + places_.grid, observer_.is_privileged_);
        if (observer_.is_privileged_) write_hidden();
    }

private:
    template <class Row>
    void put(size_t first, size_t row, const Row& values) {
        std::memcpy(out_ + first + row * kWidth<Row>, &values, sizeof values);
    }

    /// An actor's hitpoints have a unit of their own.
    void put(size_t first, const ActorRow& row, Health health) {
        observer_.actor_scaling_.apply(&row, kWidth<ActorRow>, out_ + first);
        out_[first + offsetof(ActorRow, hitpoints) / sizeof(i32)] = share(health.left, health.full);
    }

    float ticks_until(i32 tick) const { return share(i64{tick} - world_.now(), kTicksUnit); }
    /// A whole unit just after a tick, and then one less in each.
    i32 freshness_of(i32 tick) const { return tick + kTicksUnit + 1 - world_.now(); }
    float kind_of_item(ItemId item) const { return layout_.items.entry_of(content_, item).kind; }
    Offset offset_to(Area area) const { return offset_from(player_.at, {area.at, 0}, area.width, area.height); }
    /// A hit that a script has queued, with no style, has no projectile.
    bool is_seen_coming(const PendingHit& hit) const {
        return hit.target == Actor::of(id_) && hit.splat != Splat::heal &&
               (hit.is_attack || hit.style != Style::typeless);
    }

    Point origin() const {
        return encounter_ != nullptr ? encounter_->arena_at(player_.at.point()).origin.point() : observer_.origin_;
    }

    /// Without the hits on their way.
    OwnRow own_row() const {
        const PlayerFighter& own = world_.part<PlayerFighter>(id_);
        const Prayers& prayers = world_.part<Prayers>(id_);
        const auto& ready_at = world_.part<Appetite>(id_).ready_at;
        const i32 now = world_.now();
        const Point corner = origin();
        const bool has_target = static_cast<bool>(target_of(world_, Actor::of(id_)));
        const Protection style = reach_ > 0 ? protection_against(manner_of(world_, id_).style) : Protection::none;
        return {.alive = !seat_.is_out,
                .hitpoints = player_.level(Skill::hitpoints),
                .prayer = player_.level(Skill::prayer),
                .x = player_.at.x - corner.x,
                .y = player_.at.y - corner.y,
                .energy = player_.energy,
                .running = player_.running,
                .moving = !player_.route.empty(),
                .special_energy = own.special_energy,
                .special_armed = own.special_is_armed,
                .attack_wait = own.fighter.next_attack - now,
                .food_wait = ready_at[static_cast<size_t>(Course::food)] - now,
                .potion_wait = ready_at[static_cast<size_t>(Course::potion)] - now,
                .combination_wait = ready_at[static_cast<size_t>(Course::combination)] - now,
                .spell_wait = player_.next_spell - now,
                .frozen = own.fighter.frozen_until - now,
                .stunned = std::max(own.fighter.stunned_until, player_.busy_until) - now,
                .overheads_blocked = prayers.overheads_blocked_until - now,
                .poisoned = own.fighter.poison != 0,
                .envenomed = own.fighter.venom != 0,
                .stamina = player_.stamina_until - now,
                .antifire = own.fire_resistance_until - now,
                .antipoison = std::max(own.poison_immune_until, own.venom_immune_until) - now,
                .protected_from = one_of_three(prayers.protection, 1),
                .attacks_with = one_of_three(style, 1),
                .reach = reach_,
                .style = own.option + 1,
                .autocast = own.autocast.value + 1,
                .retaliates = own.retaliates,
                .target = has_target,
                .working = player_.has_intent() && !has_target,
                .free_slots = seat_.belongings.free_slots,
                .damage_taken = seat_.memory.damage_taken,
                .delayed = static_cast<i32>(seat_.delayed.size()),
                .screen = static_cast<i32>(seat_.around.screen),
                .line = seat_.around.line.value + 1,
                .wave = encounter_state(world_).wave,
                .wave_won = seat_.memory.has_won_wave,
                .time = now,
                .hits_in_1 = {},
                .hits_in_2 = {},
                .hits_in_3 = {},
                .hits_later = {}};
    }

    void write_own() {
        struct Rows {
            OwnRow own;
            std::array<std::array<i32, kWidth<SkillRow>>, kSkillCount> skills;

            // NOLINTNEXTLINE(*-member-init): the skills are filled as far as they are shown.
            explicit Rows(const Writer& writer) : own(writer.own_row()) {}
        } rows(*this);
        const i32 now = world_.now();
        static constexpr std::array kByWait = {&OwnRow::hits_in_1, &OwnRow::hits_in_2, &OwnRow::hits_in_3,
                                               &OwnRow::hits_later};
        for (const PendingHit& hit : world_.all<PendingHit>()) {
            const auto against = static_cast<size_t>(protection_against(hit.style));
            if (is_seen_coming(hit) && against != 0)
                ++(rows.own.*kByWait[static_cast<size_t>(std::clamp(hit.due - now, 0, 3))])[against - 1];
        }
        const size_t skills = observer_.skills_;
        for (size_t i = 0; i < skills; ++i)
            rows.skills[i] = {player_.base_levels[i], player_.levels[i] - player_.base_levels[i]};
        observer_.own_scaling_.apply(&rows, kWidth<OwnRow> + skills * kWidth<SkillRow>, out_ + places_.player);
        // A snapshot can have bits that stand for no prayer.
        const u64 known = bits_between(0, static_cast<int>(content_.prayers.size()));
        for (u64 left = world_.part<Prayers>(id_).active & known; left != 0; left &= left - 1)
            out_[places_.prayers + static_cast<size_t>(std::countr_zero(left))] = 1;
    }

    void write_holdings() {
        const auto& slots = world_.part<Inventory>(id_).slots;
        float* carried = out_ + places_.carried;
        std::fill(carried, out_ + places_.npcs, 0.0F);
        const auto count = [&](const ItemStack& stack, const KnownItems::Entry& entry) {
            if (entry.place >= 0)
                carried[entry.place] += static_cast<float>(stack.count) * static_cast<float>(entry.portions);
        };
        for (u32 left = seat_.belongings.filled; left != 0; left &= left - 1) {
            const auto slot = static_cast<size_t>(std::countr_zero(left));
            const ItemStack stack = slots[slot];
            const KnownItems::Entry& entry = layout_.items.entry_of(content_, stack.item);
            put(places_.inventory, slot, SlotRow{entry.kind, amount_of(stack.count)});
            count(stack, entry);
        }
        for (const ItemStack& stack : world_.part<Inventory>(id_).pouch)
            count(stack, layout_.items.entry_of(content_, stack.item));
        const std::span<const KnownItem> known = layout_.items.all();
        for (size_t i = 0; i < known.size(); ++i) carried[i] = amount_of(static_cast<i64>(carried[i]));

        const Equipment& equipment = world_.part<Equipment>(id_);
        for (size_t slot = 0; slot < kSlotCount; ++slot) {
            const ItemStack& stack = equipment.worn[slot];
            if (stack.item) put(places_.worn, slot, SlotRow{kind_of_item(stack.item), amount_of(stack.count)});
        }
        float* wears = out_ + places_.wears;
        for (const KnownItem& item : known) {
            if (item.slot != Slot::none) *wears++ = one_if(equipment[item.slot].item == item.id);
        }
    }

    /// It leaves `kind`, `hitpoints`, `last_attack` and `threatens` at 0.
    ActorRow row_of(const SeenActor& other, const SeenAttack& last) const {
        const i32 now = world_.now();
        const Offset offset = offset_to(other.area);
        const int distance = offset.distance;
        const bool is_in_sight = sight_.reaches_by(offset);
        const bool is_beside = distance == 1 && touches(world_.map(), player_.at, 1, other.area);
        const PendingHit* soonest = nullptr;
        for (const PendingHit& hit : world_.all<PendingHit>()) {
            if (hit.source == other.actor && is_seen_coming(hit) && (soonest == nullptr || hit.due < soonest->due))
                soonest = &hit;
        }
        const Protection style = soonest != nullptr ? protection_against(soonest->style) : Protection::none;
        return {.present = 1,
                .kind = 0,
                .hitpoints = 0,
                .size = other.area.width,
                .dx = offset.dx(),
                .dy = offset.dy(),
                .distance = distance,
                .beside = is_beside,
                .in_sight = is_in_sight,
                .in_reach = reach_ == 1 ? is_beside : is_in_sight && distance > 0 && distance <= reach_,
                .frozen = other.fighter != nullptr ? other.fighter->frozen_until - now : 0,
                .is_target = player_.intent.target() == other.actor,
                .attacks_agent = other.target == Actor::of(id_),
                .attacks_other = other.target && other.target != Actor::of(id_),
                .ready_in = last.tick + last.interval - now,
                .last_attack = 0,
                .tell = one_of_three(last.against, freshness_of(last.tick)),
                .threatens = {},
                .protected_from = one_of_three(other.protection, 1),
                .hit_style = soonest == nullptr ? 0 : (style != Protection::none ? static_cast<i32>(style) : 4),
                .hit_wait = soonest != nullptr ? std::max(soonest->due - now, 0) + 1 : 0};
    }

    void write_npc(size_t row, const NpcState& npc) {
        const NpcHandle handle = seat_.around.npcs[row];
        const NpcLooks::Entry& looks = layout_.looks.of(npc);
        const NpcStats& stats = stats_of(world_, npc);
        const SeenAttack& last = seat_.memory.last_attack(handle);
        const NpcFighter* fighter = world_.has(Subsystem::combat) ? &world_.all<NpcFighter>()[handle.slot] : nullptr;
        ActorRow seen = row_of({Actor::of(handle), npc.area(), fighter != nullptr ? &fighter->fighter : nullptr,
                                fighter != nullptr ? fighter->target : Actor(), stats.protection},
                               last);
        seen.kind = looks.kind;
        const Role* role = encounter_ != nullptr && last.npc ? encounter_->role_of(last.npc) : nullptr;
        if (role != nullptr && static_cast<size_t>(last.attack) < role->attacks.size())
            seen.last_attack = role->attacks[static_cast<size_t>(last.attack)] + 1;
        // A reach of 1 does not go across a corner.
        const int needed =
            seen.beside != 0 ? 1 : (seen.in_sight != 0 && seen.distance > 0 ? std::max(seen.distance, 2) : INT32_MAX);
        for (size_t style = 0; style < seen.threatens.size(); ++style)
            seen.threatens[style] = looks.reach[style] >= needed;
        if (world_.now() - last.scripted_at <= Perception::kScriptedTicks && last.scripted != Protection::none)
            seen.threatens[static_cast<size_t>(last.scripted) - 1] = 1;
        seat_.situation.threats |= 2 * seen.threatens[0] + 4 * seen.threatens[1] + 8 * seen.threatens[2];
        seat_.situation.attackable |= static_cast<u32>(looks.is_attackable);
        put(places_.npcs + row * kWidth<ActorRow>, seen, health_of(world_, handle.slot, stats));
    }

    void write_player(size_t row, PlayerId other) {
        const Player& player = world_.player(other);
        if (!player.is_alive() || player.at.level != player_.at.level) return;
        const Actor actor = Actor::of(other);
        ActorRow seen = row_of({actor, place_of(player).area, fighter_of(world_, actor), target_of(world_, actor),
                                protection_of(world_, actor)},
                               seat_.memory.last_attack(other));
        const ItemStats* weapon = weapon_of(world_, other);
        const Equipment& worn = world_.part<Equipment>(other);
        const bool is_rival = layout_.are_rivals(id_, other);
        OutfitRow outfit{.is_rival = one_if(is_rival),
                         .weapon = kind_of_item(worn[Slot::weapon].item),
                         .defence = {signed_share(worn.defence.slash, 200), signed_share(worn.defence.ranged, 200),
                                     signed_share(worn.defence.magic, 200)}};
        if (world_.has(Subsystem::combat)) {
            const Protection style = protection_against(style_of_weapon(content_, weapon));
            outfit.wields = one_of_three(style, 1.0F);
            if (is_rival && (style == Protection::melee ? seen.beside : seen.in_sight) != 0) {
                seen.threatens = one_of_three(style, 1);
                seat_.situation.threats |= 1 << static_cast<int>(style);
            }
        }
        seat_.situation.attackable |= static_cast<u32>(is_rival);
        const size_t first = places_.players + row * (kWidth<ActorRow> + kWidth<OutfitRow>);
        put(first, seen, {player.level(Skill::hitpoints), player.base_level(Skill::hitpoints)});
        put(first + kWidth<ActorRow>, 0, outfit);
    }

    ThingRow thing_at(Area area, float kind, i32 count, bool is_target) const {
        const Offset offset = offset_to(area);
        return {1,
                kind,
                amount_of(count),
                signed_share(offset.dx(), kTilesUnit),
                signed_share(offset.dy(), kTilesUnit),
                one_if(is_target)};
    }

    void write_things() {
        const Nearby& around = seat_.around;
        for (size_t row = 0; row < around.locs.size(); ++row) {
            const Activities& tables = activities_of(world_);
            const PlacedLoc& loc = around.locs[row];
            const LocKind* kind = tables.find(kind_of(world_, id_, {loc}).loc);
            put(places_.locs, row,
                thing_at(goal_of(world_, loc).area,
                         kind != nullptr ? share(kind - tables.loc_kinds.data() + 1, std::ssize(tables.loc_kinds)) : 0,
                         1, player_.has_intent() && world_.part<Pursuit>(id_).thing.loc == loc));
        }
        for (size_t row = 0; row < around.ground.size(); ++row) {
            const GroundItem& item = around.ground[row];
            put(places_.ground, row,
                thing_at({item.at.point()}, kind_of_item(item.stack.item), item.stack.count,
                         player_.intent.type == ActionType::take && player_.intent.tile() == item.at));
        }
        for (size_t row = 0; row < around.entries.size(); ++row) {
            const ScreenEntry& entry = around.entries[row];
            // An endless stock is below 0.
            put(places_.entries, row,
                EntryRow{1, kind_of_item(entry.stack.item), entry.stack.count < 0 ? 1 : amount_of(entry.stack.count),
                         share(entry.text.value + 1, std::ssize(content_.texts))});
        }
    }

    void write_cues() {
        const EpisodeMemory& memory = seat_.memory;
        for (size_t row = 0; row < memory.cues.size(); ++row) {
            if (memory.cues[row] == Fighter::kLongAgo) continue;
            const Place source = place_of(world_, memory.cue_sources[row]);
            const Offset offset = source ? offset_to(source.area) : Offset();
            put(places_.cues, row,
                CueRow{share(freshness_of(memory.cues[row]), kTicksUnit), signed_share(memory.cue_amounts[row], 32),
                       signed_share(offset.dx(), kTilesUnit), signed_share(offset.dy(), kTilesUnit)});
        }
    }

    /// Those that cover the player come first, then the nearest, and harmless ones last.
    void write_hazards() {
        const std::span<const Hazard> hazards = world_.all<Hazard>();
        Lowest<u32, UINT8_MAX> lowest(layout_.rows.hazards);
        for (size_t i = 0; i < hazards.size(); ++i) {
            const HazardKind* kind = kind_of(world_, hazards[i]);
            if (kind == nullptr || (kind->unmarked && !observer_.is_privileged_)) continue;
            const int distance = std::min(distance_between({hazards[i].at}, {player_.at.point()}), UINT8_MAX - 1) + 1;
            const u32 key = static_cast<u32>(kind->harmless) << 24 |
                            static_cast<u32>(covers(*kind, hazards[i], player_.at.point()) ? 0 : distance) << 16 |
                            static_cast<u32>(i);
            lowest.add(key);
        }
        const std::span<const u32> best = lowest.keys();
        for (size_t row = 0; row < best.size(); ++row) {
            const Hazard& hazard = hazards[static_cast<u16>(best[row])];
            const Offset offset = offset_to(Area::square(hazard.at, hazard.size));
            put(places_.hazards, row,
                HazardRow{1, share(hazard.kind + 1, std::ssize(encounter_->hazards)),
                          signed_share(offset.dx(), kTilesUnit), signed_share(offset.dy(), kTilesUnit),
                          signed_share(hazard.heading.x, 1), signed_share(hazard.heading.y, 1),
                          ticks_until(hazard.first), one_if((best[row] >> 16 & UINT8_MAX) == 0)});
        }
    }

    float damage_coming_to(Actor actor) const {
        i64 damage = 0;
        for (const PendingHit& hit : world_.all<PendingHit>())
            damage += hit.target == actor && hit.splat != Splat::heal ? hit.damage : 0;
        return share(damage, 64);
    }

    HiddenActorRow hidden_of(Actor actor) const {
        const Fighter* fighter = fighter_of(world_, actor);
        HiddenActorRow seen{fighter != nullptr ? ticks_until(fighter->next_attack) : 0, damage_coming_to(actor)};
        if (const Player* other = player_of(world_, actor)) {
            seen.prayer = share(other->level(Skill::prayer), 100);
            seen.special_energy = share(world_.part<PlayerFighter>(actor.player()).special_energy, kMostSpecialEnergy);
            seen.free_slots = share(free_slots(world_.part<Inventory>(actor.player())), Inventory::kSlots);
        }
        return seen;
    }

    void write_hidden() {
        const EncounterState& state = encounter_state(world_);
        put(places_.hidden, 0,
            HiddenRow{share(state.phase, encounter_ != nullptr ? std::ssize(encounter_->phases) : 1),
                      share(world_.now() - state.phase_began, 100), share(world_.part<Prayers>(id_).drain_counter, 128),
                      damage_coming_to(Actor::of(id_))});
        for (size_t row = 0; row < layout_.rows.npcs; ++row) {
            if (seat_.around.npcs[row]) put(places_.hidden_npcs, row, hidden_of(Actor::of(seat_.around.npcs[row])));
        }
        for (size_t row = 0; row < layout_.rows.players; ++row)
            put(places_.hidden_players, row, hidden_of(Actor::of(player_in_row(id_, row))));
    }

    const PlayerObserver& observer_;
    const Places& places_;
    const World& world_;
    const Content& content_;
    const PlayerLayout& layout_;
    Seat& seat_;
    PlayerId id_;
    const Player& player_;
    const Encounter* encounter_;
    int reach_;
    Sight sight_;
    float* out_;
};

[[gnu::noinline, gnu::flatten]] void PlayerObserver::observe(const World& world, const PlayerLayout& layout, Seat& seat,
                                                             float* out) const {
    // The first rows, the holdings and the grid are written whole.
    std::fill(out + places_.prayers, out + places_.carried, 0.0F);
    std::fill(out + places_.npcs, out + places_.grid, 0.0F);
    std::fill(out + places_.after_grid, out + features_.size(), 0.0F);
    Writer(*this, world, layout, seat, out).write();
}

}  // namespace rc
