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

enum class Use : u8 { none, works, needs_another };

constexpr Use works_if(bool holds) {
    return holds ? Use::works : Use::none;
}

constexpr u64 all_if(bool holds) {
    return holds ? ~u64{0} : 0;
}

/// Up to 63.
constexpr u64 lowest_bits(i64 count) {
    return (u64{1} << count) - 1;
}

/// Stores the value, and gives whether it is new.
template <class Kept, class Value>
bool is_new(Kept& kept, const Value& value) {
    if (kept == value) return false;
    kept = value;
    return true;
}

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
          kept_(seat.kept.masks),
          id_(seat.id),
          player_(world_.player(id_)),
          is_free_(world_.now() >= player_.busy_until),
          can_act_(is_free_ && !is_stunned(world_, id_)),
          fights_(world_.has(Subsystem::combat)),
          is_open_world_(encounter_of(world_) == nullptr && !world_.all<Pursuit>().empty()),
          runes_(seat.belongings.runes) {}

    void write() {
        using Freedom = MaskInputs::Freedom;
        const Freedom freedom = seat_.is_out ? Freedom::out : (can_act_ ? Freedom::free : Freedom::held);
        const bool is_anew = kept_.freedom != freedom;
        if (is_anew) start_anew(freedom);
        if (seat_.is_out) return;
        const bool has_new_levels = is_new(kept_.base_levels, player_.base_levels) || is_anew;
        show(Control::pace, 1, player_.energy > 0 ? 0b11 : 0b01);
        if (fights_) write_styles();
        if (world_.has(Subsystem::prayer)) write_prayers(has_new_levels);
        write_meals();
        if (!can_act_) return;
        write_moves();
        const bool has_new_gear = is_new(kept_.belongings, seat_.belongings.changes) || has_new_levels;
        if (world_.has(Subsystem::equipment) && has_new_gear) write_outfits();
        if (fights_) write_specials();
        write_spells();
        write_targets();
        write_slots(has_new_gear);
        each(Control::screen, [&](i32 choice) { return can_take_entry(choice); });
        const Screen screen = seat_.around.screen;
        show(Control::amount, 1, all_if(screen == Screen::bank || screen == Screen::shop || is_open_world_));
        show(Control::option, 1, all_if(is_open_world_ || has_usable_npc_));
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
        for (size_t choice = 1; choice < choices.size(); ++choice) choices[choice] = rule(static_cast<i32>(choice));
    }

    std::span<Allowance> choices_of(Control control) const {
        return {seat_.allowed.data() + controls_[control].first_choice, controls_[control].size};
    }

    /// A bit for each choice from `first` on, if the head is there.
    void show(Control control, size_t first, u64 bits) {
        if (is_new(kept_.bits[static_cast<size_t>(control)], bits)) spread(choices_of(control), first, bits);
    }

    [[gnu::noinline]] static void spread(std::span<Allowance> choices, size_t first, u64 bits) {
        if (choices.size() > first) spread_bits(bits, choices.size() - first, &choices[first]);
    }

    /// For a head that is there.
    void put(Control control, size_t choice, Use use) const {
        const size_t place = controls_[control].first_choice + choice;
        seat_.allowed[place] = use != Use::none;
        seat_.works_alone[place] = use == Use::works;
    }

    /// Forgets all, and allows what does not depend on more than the freedom.
    void start_anew(MaskInputs::Freedom freedom) {
        kept_ = {.freedom = freedom};
        seat_.allowed = controls_.idle_mask;
        seat_.works_alone.resize(seat_.allowed.size());
        if (seat_.is_out) return;
        // The user's own heads come last.
        const auto own_sizes = std::span(controls_.sizes).last(controls_.own.size());
        std::fill_n(seat_.allowed.rbegin(), std::reduce(own_sizes.begin(), own_sizes.end()), 1);
        show(Control::retaliate, 1, all_if(fights_));
        for (const Control control : {Control::overhead, Control::prayer_off})
            each(control, [&](i32 choice) { return choice == Controls::kOff && world_.has(Subsystem::prayer); });
    }

    void write_styles() {
        const SpellId autocast = world_.part<PlayerFighter>(id_).autocast;
        const ItemId weapon = world_.part<Equipment>(id_)[Slot::weapon].item;
        if (!is_new(kept_.styles_for, std::tuple(weapon, autocast, runes_, player_.level(Skill::magic)))) return;
        const WeaponType& type = type_of(content_, content_.find(weapon));
        show(Control::style, 1,
             lowest_bits(std::min<int>(std::ssize(type.options), Controls::kMostStyles)) |
                 u64{autocast && can_autocast(autocast)} << Controls::kMostStyles);
        const std::span<Allowance> choices = choices_of(Control::autocast);
        if (choices.empty()) return;
        choices[Controls::kOff] = 1;
        const std::span<Allowance> spells = choices.subspan(Controls::kAfterOff);
        std::ranges::fill(spells, Allowance{0});
        for (size_t i = 0; type.autocasts && i < spells.size(); ++i) spells[i] = can_autocast(controls_.autocasts[i]);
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

    void write_prayers(bool has_new_levels) {
        const Prayers& prayers = world_.part<Prayers>(id_);
        const bool has_points = player_.level(Skill::prayer) > 0;
        if (is_new(kept_.prayers_for, std::pair(has_points, world_.now() < prayers.overheads_blocked_until)) ||
            has_new_levels) {
            u64 possible = 0;
            for (size_t i = 0; i < content_.prayers.size(); ++i)
                possible |= u64{check_prayer(world_, id_, content_.prayers[i]) == Refusal::none} << i;
            std::tie(kept_.overheads, kept_.prayers) = by_list(possible);
            show(Control::flick, 1, all_if(has_points));
        }
        // A snapshot can have bits that stand for no prayer.
        const u64 known = bits_between(0, static_cast<int>(controls_.prayer_places.size()));
        const auto [overheads, others] = by_list(prayers.active & known);
        show(Control::overhead, Controls::kAfterOff, overheads | kept_.overheads);
        show(Control::prayer, 1, others | kept_.prayers);
        show(Control::prayer2, 1, others | kept_.prayers);
        show(Control::prayer_off, Controls::kAfterOff, others);
    }

    void write_meals() {
        for (size_t course = 0; course < kMealControls.size(); ++course) {
            each(kMealControls[course], [&](i32 choice) {
                return can_consume(at(seat_.belongings.first, at(controls_.meals[course], choice - 1)));
            });
        }
    }

    bool can_consume(ItemId item) const {
        return item && is_free_ && world_.has(Subsystem::consumables) &&
               check_consuming(game_, id_, item) == Refusal::none;
    }

    void write_moves() {
        const LiveMap& map = world_.map();
        const bool is_held = is_frozen(world_, id_);
        const std::optional<Tile> tile = is_held || map.is_patched() ? std::nullopt : std::optional(player_.at);
        if (!is_new(kept_.moves_for, tile) && tile) return;
        const StepsAround around(map, player_.at);
        const Steps first = is_held ? 0 : around.from({});
        u32 near = kNearOfSteps[first];
#pragma GCC unroll 8
        for (size_t i = 0; i < kSteps.size(); ++i) {
            if ((first >> i & 1) != 0)
                near |=
                    std::rotl(kNearOfSteps[around.from(kSteps[i])], kSteps[i].y * Controls::kNearSide + kSteps[i].x);
        }
        // The choices leave out the player's own tile, and have `stop` before them and `far` after.
        near = (near & ((1u << kOwnTile) - 1)) | near >> (kOwnTile + 1) << kOwnTile;
        const u32 moves = near << Controls::kAfterOff | 1u << Controls::kOff | u32{first != 0} << Controls::kFar;
        show(Control::move, 1, moves >> 1);
        const auto [far_x, far_y] = first != 0 ? far_moves(map) : std::pair<u64, u64>();
        show(Control::far_x, 1, far_x);
        show(Control::far_y, 1, far_y);
    }

    std::pair<u64, u64> far_moves(const LiveMap& map) const {
        const Tile at = player_.at;
        const Encounter* encounter = encounter_of(world_);
        const Arena* arena = encounter != nullptr ? &encounter->arena_at(at.point()) : nullptr;
        if (arena != nullptr && arena->contains(at.point())) {
            const auto within = [](int own, int first, int size) {
                return lowest_bits(std::min(first + size - 1 - own, Controls::kMostFar)) |
                       lowest_bits(std::min(own - first, Controls::kMostFar)) << Controls::kMostFar;
            };
            return {within(at.x, arena->origin.x, arena->width), within(at.y, arena->origin.y, arena->height)};
        }
        const auto is_there = [&](Tile to) {
            return arena != nullptr ? arena->contains(to.point()) : map.is_loaded(to);
        };
        std::pair<u64, u64> bits;
        for (int bit = 0; bit < 2 * Controls::kMostFar; ++bit) {
            bits.first |= u64{is_there(at.moved(Controls::far_offset(bit + 1), 0))} << bit;
            bits.second |= u64{is_there(at.moved(0, Controls::far_offset(bit + 1)))} << bit;
        }
        return bits;
    }

    /// Most spells are ruled out by the kinds of their runes alone.
    void write_spells() {
        const std::span<Allowance> choices = choices_of(Control::spell);
        if (choices.empty()) return;
        if (const u64 runes = seat_.belongings.runes_after_switch; is_new(kept_.spells_for, runes)) {
            std::ranges::fill(choices.subspan(1), Allowance{0});
            kept_.spells.clear();
            for (SpellId spell(0); spell.value < std::ssize(content_.spells); ++spell.value) {
                if (KnownItems::may_pay(runes, layout_.items.runes_of(spell))) kept_.spells.push_back(spell);
            }
        }
        for (const SpellId spell : kept_.spells) choices[static_cast<size_t>(spell.value) + 1] = can_choose(spell);
    }

    bool can_use_special(const ItemStats* weapon) const {
        const Special* special = weapon != nullptr ? content_.find(weapon->special) : nullptr;
        return special != nullptr && check_special(game_, id_, *special) == Refusal::none;
    }

    /// All but the choices that use a special attack too.
    void write_outfits() {
        const Equipment& equipment = world_.part<Equipment>(id_);
        const Inventory& inventory = world_.part<Inventory>(id_);
        const ItemId* carried = seat_.belongings.first.data();
        for (size_t slot = 0; slot < kSlotCount; ++slot) {
            const std::span<Allowance> choices = choices_of(control_of(static_cast<Slot>(slot)));
            if (choices.empty()) continue;
            const ItemStack worn = equipment.worn[slot];
            choices[Controls::kOff] =
                worn.item && room_for(content_, inventory, worn.item, seat_.belongings.free_slots) >= worn.count;
            Allowance* next = choices.data() + Controls::kAfterOff;
            for (const Controls::Wearing& wanted : controls_.outfits[slot]) {
                const bool is_asked = !wanted.with_special && wanted.item != worn.item && carried[wanted.place];
                const bool fits = is_asked && check_equipping(world_, id_, wanted.item) == Refusal::none;
                *next++ = fits || (!wanted.with_special && wanted.item == worn.item);
                if (fits && wanted.place < 64) fitting_ |= u64{1} << wanted.place;
            }
        }
    }

    void write_specials() {
        const std::span<Allowance> choices = choices_of(control_of(Slot::weapon));
        const auto& weapons = controls_.outfits[static_cast<size_t>(Slot::weapon)];
        // Each follows the choice of the same weapon alone.
        for (size_t choice = Controls::kAfterOff; choice < choices.size(); ++choice) {
            if (const Controls::Wearing& wanted = weapons[choice - Controls::kAfterOff]; wanted.with_special)
                choices[choice] = choices[choice - 1] != 0 && can_use_special(content_.find(wanted.item));
        }
        if (controls_[Control::special].size > 0)
            show(Control::special, 1, can_use_special(weapon_of(world_, id_)) ? 0b11 : 0b01);
    }

    bool can_choose(SpellId id) {
        const Spell& spell = *content_.find(id);
        const bool is_attack = spell.on == SpellTarget::opponent;
        if (!world_.has(is_attack ? Subsystem::combat : Subsystem::skills) ||
            (!is_attack && spell.speed != 0 && world_.now() < player_.next_spell))
            return false;
        Context context{game_, Actor::of(id_)};
        context[Register::spell] = id.value;
        context[Register::item] = -1;
        if (spell.on == SpellTarget::self) return check_spell(context, spell) == Refusal::none;
        // Its own condition may ask about what it is cast on, which is another head's choice.
        const Refusal reason = check_spell_means(world_, id_, spell);
        // A staff can be put on in the same step.
        const bool is_ready =
            reason == Refusal::none ||
            (reason == Refusal::no_runes && !KnownItems::may_pay(runes_, layout_.items.runes_of(id))) ||
            (reason == Refusal::wrong_weapon && first_carried(world_, id_, spell.worn));
        can_cast_ = can_cast_ || (is_ready && is_attack);
        return is_ready;
    }

    /// Whether the player is there, or a route leads there.
    bool can_get_to(const Approach& approach) const {
        const LiveMap& map = world_.map();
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

    bool has_means_for(Actor actor) {
        // Only the scripts of gear and of spells can ask about the target.
        if (!has_means_ || has_gear_for(world_, id_, Occasion::check) || world_.part<PlayerFighter>(id_).autocast)
            has_means_ = check_means_of_attack(game_, id_, Action::attack(actor)) == Refusal::none;
        return *has_means_;
    }

    [[gnu::flatten]] Use use_of_opponent(Actor actor, Point corner) {
        if (!fights_ || check_target(world_, id_, actor) != Refusal::none) return Use::none;
        const bool is_near = knows_land_ && seat_.kept.land.surely_touches(corner);
        if (has_means_for(actor) && (is_near || can_get_in_range(actor))) return Use::works;
        return (can_cast_ || seat_.belongings.has_weapon) && (is_near || can_get_in_range(actor, kSpellRange))
                   ? Use::needs_another
                   : Use::none;
    }

    /// The weapon's, unless one is given.
    [[gnu::noinline]] bool can_get_in_range(Actor actor, std::optional<int> range = {}) const {
        Approach approach = approach_of(world_, id_, Action::attack(actor));
        approach.range = range.value_or(approach.range);
        return can_get_to(approach);
    }

    /// For a thing on which a left click does nothing.
    Use use_without_click() const {
        const auto has = [&](Control control) { return controls_[control].size > 0; };
        return is_open_world_ && (has(Control::use) || has(Control::option)) ? Use::needs_another : Use::none;
    }

    Use use_of_thing(const ThingRef& thing) const {
        const DeedChoice choice = world_.all<Pursuit>().empty() ? DeedChoice() : choose_deed(game_, id_, thing, {}, {});
        if (!choice) return use_without_click();
        if (thing.item) return Use::works;
        const int range = choice.deed.type == DeedType::interaction
                              ? at(activities_of(world_).interactions, choice.deed.row).range
                              : 0;
        // A transport has a tile of its own to start from.
        return works_if(choice.deed.type == DeedType::transport ||
                        can_get_to({Refusal::none, goal_of(world_, id_, thing), player_.at.level, range}));
    }

    /// For one that is no NPC.
    Use use_of(const Target& target) {
        if (target.item != nullptr) {
            const ItemId item = target.item->stack.item;
            const Action take{ActionType::take,
                              Goal::tile(target.item->at.point()),
                              {},
                              static_cast<i8>(target.item->at.level),
                              {},
                              item};
            return works_if(room_for(content_, world_.part<Inventory>(id_), item) > 0 &&
                            can_get_to(approach_of(world_, id_, take)));
        }
        if (target.loc != nullptr) return use_of_thing(target.thing());
        if (target.actor.is_player())
            return layout_.are_rivals(id_, target.actor.player())
                       ? use_of_opponent(target.actor, world_.player(target.actor.player()).at.point())
                       : Use::none;
        return Use::none;
    }

    Use use_of(NpcHandle npc) {
        const NpcLooks::Entry& looks = layout_.looks.of(world_.npcs()[npc.slot]);
        if (looks.is_attackable) return use_of_opponent(Actor::of(npc), world_.npcs()[npc.slot].at.point());
        has_usable_npc_ = has_usable_npc_ || looks.is_usable;
        return looks.is_usable || is_open_world_ ? use_of_thing({.npc = npc}) : Use::none;
    }

    void write_targets() {
        const std::span<Allowance> choices = choices_of(Control::target);
        if (choices.empty()) return;
        knows_land_ = seat_.kept.land.move_to(world_.map(), player_.at);
        const u64 used = seat_.around.used_npc_rows;
        const u64 before = std::exchange(kept_.bits[static_cast<size_t>(Control::target)], used);
        for (u64 rows = used | before; rows != 0; rows &= rows - 1) {
            const auto row = static_cast<size_t>(std::countr_zero(rows));
            put(Control::target, row + 1, (used >> row & 1) != 0 ? use_of(seat_.around.npcs[row]) : Use::none);
        }
        for (size_t row = layout_.rows.npcs; row + 1 < choices.size(); ++row)
            put(Control::target, row + 1, use_of(Controls::target_in(layout_, seat_, row)));
    }

    bool can_equip(ItemId item) const {
        const auto place = static_cast<size_t>(layout_.items.entry_of(content_, item).place);
        return (place < 64 && (fitting_ >> place & 1) != 0 && layout_.items.all()[place].id == item) ||
               check_equipping(world_, id_, item) == Refusal::none;
    }

    Use use_of_click(ActionType type, ItemId item) const {
        bool works = false;
        switch (type) {
            case ActionType::deposit:
                works = world_.room_for<BankEntry>() > 0 || count_banked(world_, id_, item) > 0;
                break;
            case ActionType::sell: works = selling_price(world_, shop_open_to(world_, id_), item).has_value(); break;
            case ActionType::consume: works = can_consume(item); break;
            case ActionType::equip: works = world_.has(Subsystem::equipment) && can_equip(item); break;
            default: return use_of_thing({.item = item});
        }
        return works ? Use::works : use_without_click();
    }

    void write_clicks(bool has_new_gear) {
        const auto& slots = world_.part<Inventory>(id_).slots;
        if (is_new(kept_.screen, seat_.around.screen) || has_new_gear) {
            std::fill_n(&choices_of(Control::click)[1], Inventory::kSlots, Allowance{0});
            kept_.open_clicks = seat_.belongings.filled;
        }
        // Most slots hold what the one before does.
        ItemId before;
        Use use = Use::none;
        bool is_settled = false;
        for (u32 left = kept_.open_clicks; left != 0; left &= left - 1) {
            const auto slot = static_cast<size_t>(std::countr_zero(left));
            if (const ItemId item = slots[slot].item; std::exchange(before, item) != item) {
                const ActionType type = click_on(world_, seat_, item);
                use = use_of_click(type, item);
                is_settled = type == ActionType::equip;
            }
            put(Control::click, slot + 1, use);
            if (is_settled) kept_.open_clicks &= ~(1u << slot);
        }
    }

    void write_slots(bool has_new_gear) {
        const u32 filled = seat_.belongings.filled;
        if (controls_[Control::click].size > 0) write_clicks(has_new_gear);
        show(Control::drop, 1, !world_.has(Subsystem::loot) || world_.room_for<GroundItem>() > 0 ? filled : 0);
        show(Control::use, 1, is_open_world_ || has_usable_npc_ ? filled : 0);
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
    MaskInputs& kept_;
    PlayerId id_;
    const Player& player_;
    bool is_free_;
    bool can_act_;
    bool fights_;
    /// Whether there may be uses for a thing beyond its left click.
    bool is_open_world_;
    u64 runes_;
    /// These are found out on the way.
    /// A bit for each of the first known items that can be put on.
    u64 fitting_ = 0;
    bool can_cast_ = false;
    bool knows_land_ = false;
    std::optional<bool> has_means_;
    bool has_usable_npc_ = false;
};

}  // namespace

void work_out_masks(Game& game, const PlayerLayout& layout, const Controls& controls, Seat& seat) {
    MaskWriter(game, layout, controls, seat).write();
}

}  // namespace rc
