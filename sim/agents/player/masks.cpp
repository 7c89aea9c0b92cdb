// Which choices can be made. Each rule here asks the subsystem that would refuse the action.

#include <numeric>

#include "sim/agents/env/choices.hpp"
#include "sim/agents/player/controls.hpp"
#include "sim/route/line.hpp"
#include "sim/route/step.hpp"
#include "sim/systems/activities/deeds.hpp"
#include "sim/systems/combat/afflictions.hpp"
#include "sim/systems/combat/player_combat.hpp"
#include "sim/systems/consumables/consumables.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/inventory/bank.hpp"
#include "sim/systems/magic/magic.hpp"
#include "sim/systems/prayer/prayer.hpp"
#include "sim/systems/shops/shops.hpp"
#include "sim/tick/intents.hpp"

namespace rc {
namespace {

constexpr Allowance kWorks = 1;
constexpr Allowance kNeedsAnother = 2;
constexpr int kSpellRange = 10;

/// The tiles near a player are bits, row by row from the south-west.
constexpr int kOwnTile = Controls::kNearSide * Controls::kNearSide / 2;
/// Those that each set of steps leads to.
constexpr auto kNearOfSteps = [] {
    std::array<u32, kAllSteps + 1> near{};
    for (Steps steps = 0; steps <= kAllSteps; ++steps) {
        for (size_t i = 0; i < kSteps.size(); ++i)
            near[steps] |= (steps >> i & 1) << (kOwnTile + kSteps[i].y * Controls::kNearSide + kSteps[i].x);
    }
    return near;
}();

class MaskWriter {
public:
    MaskWriter(Game& game, const PlayerLayout& layout, const Controls& controls, Seat& seat)
        : game_(game),
          world_(game.world),
          content_(game.content),
          layout_(layout),
          controls_(controls),
          seat_(seat),
          id_(seat.id),
          player_(world_.player(id_)),
          is_free_(world_.now() >= player_.busy_until),
          can_act_(is_free_ && !is_stunned(world_, Actor::of(id_))),
          fights_(world_.has(Subsystem::combat)),
          is_open_world_(encounter_of(world_) == nullptr && !world_.all<Pursuit>().empty()),
          runes_(seat.belongings.runes) {}

    void write() {
        write_switches();
        if (world_.has(Subsystem::prayer)) write_prayers();
        for (size_t course = 0; course < kMealControls.size(); ++course) {
            each(kMealControls[course], [&](i32 choice) {
                return can_consume(at(seat_.belongings.first, at(controls_.meals[course], choice - 1)));
            });
        }
        if (!can_act_) return;
        write_moves();
        if (world_.has(Subsystem::equipment)) write_outfits();
        each(Control::special, [&](i32 choice) {
            return fights_ && (choice == Controls::kOff || can_use_special(weapon_of(world_, id_)));
        });
        write_spells();
        write_targets();
        write_slots();
        each(Control::screen, [&](i32 choice) { return can_take_entry(choice); });
        each(Control::amount, [&](i32 /*choice*/) {
            return seat_.around.screen == Screen::bank || seat_.around.screen == Screen::shop || is_open_world_;
        });
        if (is_open_world_ || has_usable_npc_) allow(Control::option, 1, Controls::kMostOptions);
    }

private:
    template <class T>
    static const T& at(const std::vector<T>& list, i32 place) {
        return list[static_cast<size_t>(place)];
    }

    /// For each choice after the first, if the head is there.
    template <class Rule>
    void each(Control control, Rule&& rule) {
        const std::span<Allowance> choices = choices_of(control);
        for (size_t choice = 1; choice < choices.size(); ++choice)
            choices[choice] = static_cast<Allowance>(rule(static_cast<i32>(choice)));
    }

    std::span<Allowance> choices_of(Control control) const {
        return std::span(seat_.allowed).subspan(controls_[control].first_choice, controls_[control].size);
    }

    /// Allows so many choices from one on, if the head is there.
    void allow(Control control, int first, int count) const {
        if (controls_[control].size > 0 && count > 0) std::fill_n(choices_of(control).begin() + first, count, kWorks);
    }

    /// Allows the choices from `first` on that have a bit, if the head is there.
    void allow_bits(Control control, size_t first, u64 bits) const {
        const std::span<Allowance> choices = choices_of(control);
        if (choices.size() > first) spread_bits(bits, choices.size() - first, &choices[first]);
    }

    void write_switches() {
        each(Control::pace, [&](i32 choice) { return choice == Controls::kOff || player_.energy > 0; });
        if (!fights_) return;
        const WeaponType& type = type_of(content_, weapon_of(world_, id_));
        const PlayerFighter& fighter = world_.part<PlayerFighter>(id_);
        each(Control::retaliate, [](i32 /*choice*/) { return true; });
        each(Control::style, [&](i32 choice) {
            return choice == Controls::kCastDefensively ? fighter.autocast && can_autocast(fighter.autocast)
                                                        : choice <= std::ssize(type.options);
        });
        allow(Control::autocast, Controls::kOff, 1);
        if (!type.autocasts) return;
        each(Control::autocast, [&](i32 choice) {
            return choice == Controls::kOff || can_autocast(at(controls_.autocasts, choice - Controls::kAfterOff));
        });
    }

    bool can_autocast(SpellId spell) const {
        return KnownItems::may_pay(runes_, layout_.items.runes_of(spell)) &&
               check_autocast(world_, id_, spell) == Refusal::none;
    }

    /// Sorts a bit for each prayer into one for each of the overheads, and one for each of the others.
    std::pair<u64, u64> by_list(u64 prayers) const {
        const auto in_list = [&](u64 left) {
            u64 places = 0;
            for (; left != 0; left &= left - 1) places |= u64{1} << at(controls_.prayer_places, std::countr_zero(left));
            return places;
        };
        return {in_list(prayers & controls_.overhead_bits), in_list(prayers & ~controls_.overhead_bits)};
    }

    void find_prayers_to_turn_on() {
        KeptAnswers& kept = seat_.kept;
        const std::tuple now(player_.base_levels, player_.level(Skill::prayer) > 0,
                             world_.now() < world_.part<Prayers>(id_).overheads_blocked_until);
        if (kept.prayers_for == now) return;
        kept.prayers_for = now;
        u64 prayers = 0;
        for (size_t i = 0; i < content_.prayers.size(); ++i)
            prayers |= u64{check_prayer(world_, id_, content_.prayers[i]) == Refusal::none} << i;
        std::tie(kept.overheads, kept.prayers) = by_list(prayers);
    }

    void write_prayers() {
        find_prayers_to_turn_on();
        // A snapshot can have bits that stand for no prayer.
        const u64 known = content_.prayers.size() < 64 ? (u64{1} << content_.prayers.size()) - 1 : ~u64{0};
        const auto [overheads, others] = by_list(world_.part<Prayers>(id_).active & known);
        allow(Control::overhead, Controls::kOff, 1);
        allow_bits(Control::overhead, Controls::kAfterOff, overheads | seat_.kept.overheads);
        allow_bits(Control::prayer, 1, others | seat_.kept.prayers);
        allow_bits(Control::prayer2, 1, others | seat_.kept.prayers);
        allow(Control::prayer_off, Controls::kOff, 1);
        allow_bits(Control::prayer_off, Controls::kAfterOff, others);
        each(Control::flick, [&](i32 /*choice*/) { return player_.level(Skill::prayer) > 0; });
    }

    bool can_consume(ItemId item) const {
        return item && is_free_ && world_.has(Subsystem::consumables) &&
               check_consuming(game_, id_, item) == Refusal::none;
    }

    void write_moves() {
        const bool can_move = !is_frozen(world_, Actor::of(id_));
        const LiveMap map = world_.map();
        const StepsAround around(map, player_.at);
        const Steps first = can_move ? around.from({}) : 0;
        allow(Control::move, Controls::kOff, 1);
        if (first == 0) return;
        u32 near = kNearOfSteps[first];
        for (Steps left = first; left != 0; left &= left - 1) {
            const Point step = kSteps[static_cast<size_t>(std::countr_zero(left))];
            near |= std::rotl(kNearOfSteps[around.from(step)], step.y * Controls::kNearSide + step.x);
        }
        // The choices leave out the player's own tile, and have `stop` before them and `far` after.
        near = (near & ((1u << kOwnTile) - 1)) | near >> (kOwnTile + 1) << kOwnTile;
        const u32 moves = near << Controls::kAfterOff | 1u << Controls::kOff | 1u << Controls::kFar;
        allow_bits(Control::move, 1, moves >> 1);
        write_far_moves(map);
    }

    void write_far_moves(const LiveMap& map) {
        const Tile at = player_.at;
        const Encounter* encounter = encounter_of(world_);
        const Arena* arena = encounter != nullptr ? &encounter->arena_at(at.point()) : nullptr;
        if (arena != nullptr && arena->contains(at.point())) {
            const auto allow_within = [&](Control control, int own, int first, int size) {
                allow(control, 1, std::min(first + size - 1 - own, Controls::kMostFar));
                allow(control, Controls::kMostFar + 1, std::min(own - first, Controls::kMostFar));
            };
            allow_within(Control::far_x, at.x, arena->origin.x, arena->width);
            return allow_within(Control::far_y, at.y, arena->origin.y, arena->height);
        }
        for (const Control control : {Control::far_x, Control::far_y}) {
            each(control, [&](i32 choice) {
                const int offset = Controls::far_offset(choice);
                const Tile to = control == Control::far_x ? at.moved(offset, 0) : at.moved(0, offset);
                return arena != nullptr ? arena->contains(to.point()) : map.is_loaded(to);
            });
        }
    }

    /// Most spells are ruled out by the kinds of their runes alone.
    void write_spells() {
        const std::span<Allowance> choices = choices_of(Control::spell);
        if (choices.empty()) return;
        KeptAnswers& kept = seat_.kept;
        if (const u64 runes = seat_.belongings.runes_after_switch; std::exchange(kept.spells_for, runes) != runes) {
            kept.spells.clear();
            for (SpellId spell(0); spell.value < std::ssize(content_.spells); ++spell.value) {
                if (KnownItems::may_pay(runes, layout_.items.runes_of(spell))) kept.spells.push_back(spell);
            }
        }
        for (const SpellId spell : kept.spells) choices[static_cast<size_t>(spell.value) + 1] = mask_of_spell(spell);
    }

    bool can_use_special(const ItemStats* weapon) const {
        const Special* special = weapon != nullptr ? content_.find(weapon->special) : nullptr;
        return special != nullptr && check_special(game_, id_, *special) == Refusal::none;
    }

    void write_outfits() {
        const Equipment& equipment = world_.part<Equipment>(id_);
        const Inventory& inventory = world_.part<Inventory>(id_);
        for (size_t slot = 0; slot < kSlotCount; ++slot) {
            const std::span<Allowance> choices = choices_of(control_of(static_cast<Slot>(slot)));
            if (choices.empty()) continue;
            const ItemStack& worn = equipment.worn[slot];
            choices[Controls::kOff] =
                worn.item && room_for(content_, inventory, worn.item, seat_.belongings.free_slots) >= worn.count;
            Allowance* next = choices.data() + Controls::kAfterOff;
            for (const Controls::Wearing& wanted : controls_.outfits[slot]) *next++ = can_wear(wanted, worn.item);
        }
    }

    bool can_wear(const Controls::Wearing& wanted, ItemId worn) const {
        if (wanted.with_special && !(fights_ && can_use_special(content_.find(wanted.item)))) return false;
        return wanted.item == worn ||
               (seat_.belongings.first[wanted.place] && check_equipping(world_, id_, wanted.item) == Refusal::none);
    }

    Allowance mask_of_spell(SpellId id) {
        const Spell& spell = *content_.find(id);
        const bool is_attack = spell.on == SpellTarget::opponent;
        if (!world_.has(is_attack ? Subsystem::combat : Subsystem::skills) ||
            (!is_attack && spell.speed != 0 && world_.now() < player_.next_spell))
            return 0;
        Context context{game_, Actor::of(id_)};
        context[Register::spell] = id.value;
        context[Register::item] = -1;
        if (spell.on == SpellTarget::self) return check_spell(context, spell) == Refusal::none ? kWorks : 0;
        // Its own condition may ask about what it is cast on, which is another head's choice.
        const Refusal reason = check_spell_means(world_, id_, spell);
        // A staff can be put on in the same step.
        const bool is_ready =
            reason == Refusal::none ||
            (reason == Refusal::no_runes && !KnownItems::may_pay(runes_, layout_.items.runes_of(id))) ||
            (reason == Refusal::wrong_weapon && first_carried(world_, id_, spell.worn));
        can_cast_ = can_cast_ || (is_ready && is_attack);
        return is_ready ? kNeedsAnother : 0;
    }

    /// Whether the player is there, or a route leads there.
    bool can_get_to(const Approach& approach) const {
        const LiveMap map = world_.map();
        if (approach.refusal != Refusal::none || approach.level != player_.at.level) return false;
        if (seat_.kept.land.surely_reaches(map, player_.at, approach.goal) || approach.is_met(map, player_.at))
            return true;
        const bool is_straight = approach.goal.type == GoalType::beside && approach.range > 1 &&
                                 has_line_of_walk(map, approach.level, {player_.at.point()}, approach.goal.area) &&
                                 !approach.goal.area.overlaps({player_.at.point()});
        if (is_straight) return true;
        const Route route = game_.routes.find_again(map, {.from = player_.at, .goal = approach.goal});
        return route.end == RouteEnd::goal ||
               (!route.waypoints.empty() && approach.is_met(map, {route.waypoints.back(), approach.level}));
    }

    bool carries_weapon() const {
        return std::ranges::any_of(world_.part<Inventory>(id_).slots, [&](const ItemStack& stack) {
            const ItemStats* item = content_.find(stack.item);
            return item != nullptr && item->slot == Slot::weapon;
        });
    }

    Allowance mask_of_attack(Actor actor) const {
        const Action attack = Action::attack(actor);
        if (!fights_ || check_target(world_, id_, actor) != Refusal::none) return 0;
        Approach approach = approach_of(world_, id_, attack);
        if (check_means_of_attack(game_, id_, attack) == Refusal::none && can_get_to(approach)) return kWorks;
        approach.range = kSpellRange;
        return (can_cast_ || carries_weapon()) && can_get_to(approach) ? kNeedsAnother : 0;
    }

    /// For a thing on which a left click does nothing.
    Allowance mask_without_click() const {
        const auto has = [&](Control control) { return controls_[control].size > 0; };
        return is_open_world_ && (has(Control::use) || has(Control::option)) ? kNeedsAnother : 0;
    }

    Allowance mask_of_thing(const ThingRef& thing) const {
        const DeedChoice choice = world_.all<Pursuit>().empty() ? DeedChoice() : choose_deed(game_, id_, thing, {}, {});
        if (!choice) return mask_without_click();
        if (thing.item) return kWorks;
        const int range = choice.deed.type == DeedType::interaction
                              ? at(activities_of(world_).interactions, choice.deed.row).range
                              : 0;
        // A transport has a tile of its own to start from.
        return choice.deed.type == DeedType::transport ||
                       can_get_to({Refusal::none, goal_of(world_, id_, thing), player_.at.level, range})
                   ? kWorks
                   : 0;
    }

    Allowance mask_of(const Target& target) {
        if (target.item != nullptr) {
            const ItemId item = target.item->stack.item;
            const Action take{ActionType::take,
                              Goal::tile(target.item->at.point()),
                              {},
                              static_cast<i8>(target.item->at.level),
                              {},
                              item};
            return room_for(content_, world_.part<Inventory>(id_), item) > 0 &&
                           can_get_to(approach_of(world_, id_, take))
                       ? kWorks
                       : 0;
        }
        if (target.loc != nullptr) return mask_of_thing(target.thing());
        if (target.actor.is_player())
            return layout_.are_rivals(id_, target.actor.player()) ? mask_of_attack(target.actor) : 0;
        const NpcState* npc = npc_of(world_, target.actor);
        if (npc == nullptr) return 0;
        const NpcLooks::Entry& looks = layout_.looks.of(npc->id);
        if (looks.is_attackable) return mask_of_attack(target.actor);
        has_usable_npc_ = has_usable_npc_ || looks.is_usable;
        return looks.is_usable || is_open_world_ ? mask_of_thing(target.thing()) : 0;
    }

    void write_targets() {
        const std::span<Allowance> choices = choices_of(Control::target);
        if (choices.empty()) return;
        const auto write_row = [&](size_t row) {
            choices[row + 1] = mask_of(Controls::target_in(layout_, seat_, row));
        };
        for (u64 rows = seat_.around.used_npc_rows; rows != 0; rows &= rows - 1)
            write_row(static_cast<size_t>(std::countr_zero(rows)));
        for (size_t row = layout_.rows.npcs; row + 1 < choices.size(); ++row) write_row(row);
    }

    Allowance mask_of_click(ItemId item) const {
        bool works = false;
        switch (click_on(world_, seat_, item, 1).type) {
            case ActionType::deposit:
                works = world_.room_for<BankEntry>() > 0 || count_banked(world_, id_, item) > 0;
                break;
            case ActionType::sell: works = selling_price(world_, shop_open_to(world_, id_), item).has_value(); break;
            case ActionType::consume: works = can_consume(item); break;
            case ActionType::equip:
                works = world_.has(Subsystem::equipment) && check_equipping(world_, id_, item) == Refusal::none;
                break;
            default: return mask_of_thing({.item = item});
        }
        return works ? kWorks : mask_without_click();
    }

    void write_slots() {
        const auto& slots = world_.part<Inventory>(id_).slots;
        const u32 filled = seat_.belongings.filled;
        const std::span<Allowance> clicks = choices_of(Control::click);
        // Most slots hold what the one before does.
        std::pair<ItemId, Allowance> last;
        for (u32 left = clicks.empty() ? 0 : filled; left != 0; left &= left - 1) {
            const auto slot = static_cast<size_t>(std::countr_zero(left));
            if (const ItemId item = slots[slot].item; item != last.first) last = {item, mask_of_click(item)};
            clicks[slot + 1] = last.second;
        }
        if (!world_.has(Subsystem::loot) || world_.room_for<GroundItem>() > 0) allow_bits(Control::drop, 1, filled);
        if (is_open_world_ || has_usable_npc_)
            each(Control::use, [&](i32 choice) { return (filled >> (choice - 1) & 1) * kNeedsAnother; });
    }

    bool can_take_entry(i32 choice) const {
        const Nearby& around = seat_.around;
        if (choice == Controls::kContinue) return around.screen == Screen::dialogue && around.entries.empty();
        const auto row = static_cast<size_t>(choice - Controls::kAfterOff);
        if (row >= around.entries.size()) return false;
        if (around.screen == Screen::dialogue) return true;
        const ItemStack& stack = around.entries[row].stack;
        if (stack.count == 0 || room_for(content_, world_.part<Inventory>(id_), stack.item) == 0) return false;
        if (around.screen == Screen::bank) return true;
        const ShopId shop = shop_open_to(world_, id_);
        const std::optional<i32> price = buying_price(world_, shop, stack.item);
        return price && count_item(world_, id_, stories_of(content_).find(shop)->currency) >= *price;
    }

    Game& game_;
    const World& world_;
    const Content& content_;
    const PlayerLayout& layout_;
    const Controls& controls_;
    Seat& seat_;
    PlayerId id_;
    const Player& player_;
    bool is_free_;
    bool can_act_;
    bool fights_;
    /// Whether there may be uses for a thing beyond its left click.
    bool is_open_world_;
    u64 runes_;
    /// These are found out on the way.
    bool can_cast_ = false;
    bool has_usable_npc_ = false;
};

}  // namespace

void work_out_masks(Game& game, const PlayerLayout& layout, const Controls& controls, Seat& seat) {
    seat.allowed = controls.idle_mask;
    if (seat.is_out) return;
    // The user's own heads come last.
    const auto own_sizes = std::span(controls.sizes).last(controls.own.size());
    std::fill_n(seat.allowed.rbegin(), std::reduce(own_sizes.begin(), own_sizes.end()), kWorks);
    MaskWriter(game, layout, controls, seat).write();
}

}  // namespace rc
