// From the actions of a policy or an action file to choices.

#include "sim/agents/player/controls.hpp"
#include "sim/systems/activities/activities.hpp"
#include "sim/systems/activities/offers.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/prayer/prayer.hpp"

namespace rc {
namespace {

using A = ActionType;
using C = Control;

class Adviser {
public:
    Adviser(const World& world, TickScratch& scratch, const PlayerLayout& layout, const Controls& controls,
            const Seat& seat)
        : world_(world),
          scratch_(scratch),
          content_(world.content()),
          layout_(layout),
          controls_(controls),
          seat_(seat),
          id_(seat.id),
          player_(world.player(seat.id)),
          praying_(world.part<Prayers>(seat.id).active) {}

    int write(i64* choices) {
        for (const Action& action : seat_.wishes) lost_ += take(action) ? 0 : 1;
        settle_prayers();
        settle_weapon();
        if (!is_interrupted_ && player_.intent.type == A::attack) hold(C::target, row_of({player_.intent.target()}));
        std::fill_n(choices, controls_.sizes.size(), 0);
        for (size_t control = 0; control < kControlCount; ++control) {
            if (const Controls::Place& place = controls_.places[control]; place.size > 0)
                choices[place.head] = chosen_.values[control];
        }
        return lost_;
    }

private:
    bool allows(Control control, i32 choice) const {
        const Controls::Place& place = controls_[control];
        return choice > 0 && std::cmp_less(choice, place.size) &&
               seat_.allowed[place.first_choice + static_cast<size_t>(choice)] != 0;
    }

    /// Gives whether it could.
    bool choose(Control control, i32 choice) {
        if (!allows(control, choice) || (chosen_[control] != 0 && chosen_[control] != choice)) return false;
        chosen_[control] = choice;
        return true;
    }

    /// For a choice that changes nothing.
    void hold(Control control, i32 choice) { choose(control, choice); }

    /// The choice for an entry of a list that begins at `first`, or 0.
    template <class List, class Value, class Projection = std::identity>
    static i32 choice_in(const List& list, const Value& value, i32 first, Projection projection = {}) {
        const auto found = std::ranges::find(list, value, projection);
        return found != list.end() ? first + static_cast<i32>(found - list.begin()) : 0;
    }

    i32 slot_of(ItemId item) const {
        return item ? choice_in(world_.part<Inventory>(id_).slots, item, 1, &ItemStack::item) : 0;
    }

    i32 row_of(const Target& wanted) const {
        for (size_t row = 0; row < layout_.rows.targets(); ++row) {
            const Target one = Controls::target_in(layout_, seat_, row);
            const bool is_loc = one.loc != nullptr && wanted.loc != nullptr && *one.loc == *wanted.loc;
            const bool is_item = one.item != nullptr && wanted.item != nullptr && one.item->at == wanted.item->at &&
                                 one.item->stack.item == wanted.item->stack.item;
            if (is_loc || is_item || (wanted.actor && one.actor == wanted.actor)) return static_cast<i32>(row) + 1;
        }
        return 0;
    }

    /// Of a tick's moves and targets, the last counts.
    void change_course() {
        for (const Control control : {C::move, C::far_x, C::far_y, C::target}) chosen_[control] = 0;
        const Spell* spell = content_.find(SpellId(chosen_[C::spell] - 1));
        if (spell != nullptr && spell->on == SpellTarget::opponent) chosen_[C::spell] = 0;
        is_interrupted_ = true;
    }

    bool take(const Action& action) {
        const i32 on_or_off = action.count != 0 ? Controls::kOn : Controls::kOff;
        is_interrupted_ |=
            action.type == A::equip || action.type == A::unequip || action.type == A::consume || action.type == A::drop;
        switch (action.type) {
            case A::stop: change_course(); return choose(C::move, Controls::kOff);
            case A::walk:
            case A::run: return take_move(action);
            case A::pace: return choose(C::pace, on_or_off);
            case A::attack: change_course(); return choose(C::target, row_of({action.target()}));
            case A::cast: return take_cast(action);
            case A::style: return take_style(action);
            case A::autocast:
                if (action.count > 1) hold(C::style, Controls::kCastDefensively);
                return choose(C::autocast, action.choice < 0 ? Controls::kOff
                                                             : choice_in(controls_.autocasts, SpellId(action.choice),
                                                                         Controls::kAfterOff));
            case A::special: special_ = on_or_off; return true;
            case A::retaliate: return choose(C::retaliate, on_or_off);
            case A::pray: return take_prayer(PrayerId(action.choice), action.count != 0);
            case A::equip:
            case A::unequip: return take_outfit(action);
            case A::consume: return take_meal(action.item);
            case A::drop: return choose(C::drop, slot_of(action.item));
            case A::take: {
                change_course();
                const GroundItem item{{action.item},
                                      action.count != 0 ? Tile(action.goal.area.at, player_.at.level) : player_.at};
                return choose(C::target, row_of({.item = &item}));
            }
            default: return is_activity(action.type) ? take_activity(action) : take_on_screen(action);
        }
    }

    bool take_move(const Action& action) {
        change_course();
        Point to = action.goal.area.at;
        if (action.npc || action.goal.type != GoalType::tile) {
            const NpcState* npc = world_.find(action.npc);
            const Goal goal = npc != nullptr ? Goal::beside(npc->area()) : action.goal;
            const Route route = scratch_.routes.find(world_.map(), {.from = player_.at, .goal = goal});
            to = route.waypoints.empty() ? player_.at.point() : route.waypoints.back();
        }
        const Point offset(to.x - player_.at.x, to.y - player_.at.y);
        if (offset == Point()) return choose(C::move, Controls::kOff);
        if ((action.type == A::run) != player_.running)
            hold(C::pace, action.type == A::run ? Controls::kOn : Controls::kOff);
        for (i32 choice = Controls::kAfterOff; choice < Controls::kFar; ++choice) {
            if (Controls::near_offset(choice) == offset && choose(C::move, choice)) return true;
        }
        const auto choose_far = [&](Control control, int tiles) {
            const int held = std::clamp(tiles, -Controls::kMostFar, Controls::kMostFar);
            return (held == 0 || choose(control, held > 0 ? held : Controls::kMostFar - held)) && held == tiles;
        };
        if (!choose(C::move, Controls::kFar)) return false;
        const bool has_x = choose_far(C::far_x, offset.x);
        return choose_far(C::far_y, offset.y) && has_x;
    }

    bool take_cast(const Action& action) {
        if (action.target()) change_course();
        if (!choose(C::spell, action.choice + 1)) return false;
        if (action.target()) return choose(C::target, row_of({action.target()}));
        return !action.item || choose(C::click, slot_of(action.item));
    }

    bool take_style(const Action& action) {
        if (action.count <= 1) return choose(C::style, action.choice + 1);
        const auto stance_of = [](const CombatOption& option) { return static_cast<i32>(option.stance); };
        return choose(C::style,
                      choice_in(type_of(content_, weapon_of(world_, id_)).options, action.choice, 1, stance_of));
    }

    bool take_prayer(PrayerId id, bool on) {
        const Prayer* prayer = content_.find(id);
        if (prayer == nullptr) return false;
        const u64 bit = u64{1} << id.value;
        if (!on) dropped_ |= bit & praying_;
        praying_ = on ? (praying_ & ~prayer->excluded) | bit : praying_ & ~bit;
        return true;
    }

    void settle_prayers() {
        const u64 before = world_.part<Prayers>(id_).active;
        const auto has = [](u64 bits, PrayerId prayer) { return (bits >> prayer.value & 1) != 0; };
        const auto count = [&](bool is_needed, bool is_made) { lost_ += is_needed && !is_made ? 1 : 0; };
        i32 overhead = Controls::kOff;
        u64 overheads = 0;
        for (const PrayerId prayer : controls_.overheads) {
            overheads |= u64{1} << prayer.value;
            if (has(praying_, prayer)) overhead = choice_in(controls_.overheads, prayer, Controls::kAfterOff);
        }
        count(((before ^ praying_) & overheads) != 0, choose(C::overhead, overhead));
        // Those that come on take the two heads first, and those that stay on what is left.
        for (const u64 wanted : {praying_ & ~before, praying_ & before}) {
            for (const PrayerId prayer : controls_.prayers) {
                const i32 choice = choice_in(controls_.prayers, prayer, 1);
                if (has(wanted, prayer))
                    count(!has(before, prayer), choose(C::prayer, choice) || choose(C::prayer2, choice));
            }
        }
        const u64 off = dropped_ & ~praying_ & ~overheads;
        if ((praying_ & ~overheads) == 0) {
            count(off != 0, choose(C::prayer_off, Controls::kOff));
        } else {
            for_each_prayer(content_, off, [&](PrayerId prayer, const Prayer& /*row*/) {
                count(true, choose(C::prayer_off, choice_in(controls_.prayers, prayer, Controls::kAfterOff)));
            });
        }
        if (const u64 flicked = dropped_ & praying_; flicked != 0)
            count(true, choose(C::flick, (flicked & ~overheads) != 0 ? Controls::kFlickAll : Controls::kFlickOverhead));
    }

    i32 choice_of_outfit(Slot slot, ItemId item) const {
        return choice_in(controls_.outfits[static_cast<size_t>(slot)], item, Controls::kAfterOff,
                         &Controls::Wearing::item);
    }

    bool take_outfit(const Action& action) {
        const ItemStats* item = content_.find(action.item);
        if (item == nullptr || item->slot == Slot::none) return false;
        const Control control = control_of(item->slot);
        if (action.type == A::unequip) return choose(control, Controls::kOff);
        const i32 choice = choice_of_outfit(item->slot, action.item);
        // Of two for one slot, the last stays on.
        if (allows(control, choice)) chosen_[control] = 0;
        return choose(control, choice) || choose(C::click, slot_of(action.item));
    }

    void settle_weapon() {
        const Control control = control_of(Slot::weapon);
        const i32 choice = chosen_[control];
        const auto& weapons = controls_.outfits[static_cast<size_t>(Slot::weapon)];
        const auto next = static_cast<size_t>(choice + 1 - Controls::kAfterOff);
        if (special_ == Controls::kOn && choice > Controls::kOff) {
            const bool has_special = next < weapons.size() && weapons[next].with_special && allows(control, choice + 1);
            ++(has_special ? chosen_[control] : lost_);
        } else if (special_ != 0 && !choose(C::special, special_)) {
            ++lost_;
        }
        if (chosen_[control_of(Slot::shield)] == 0 && chosen_[C::click] == 0)
            hold(control, choice_of_outfit(Slot::weapon, world_.part<Equipment>(id_)[Slot::weapon].item));
    }

    bool take_meal(ItemId item) {
        const i32 place = layout_.items.entry_of(content_, item).place;
        const std::optional<Course> course =
            place >= 0 ? layout_.items.all()[static_cast<size_t>(place)].course : std::nullopt;
        if (course && seat_.belongings.first[static_cast<size_t>(place)] == item) {
            const auto number = static_cast<size_t>(*course);
            if (choose(kMealControls[number], choice_in(controls_.meals[number], place, 1))) return true;
        }
        return seat_.around.screen != Screen::bank && seat_.around.screen != Screen::shop &&
               choose(C::click, slot_of(item));
    }

    bool choose_amount(i32 count) { return count == 1 || choose(C::amount, choice_in(Controls::kAmounts, count, 0)); }

    bool take_on_screen(const Action& action) {
        const std::vector<ScreenEntry>& entries = seat_.around.entries;
        const auto item_of = [](const ScreenEntry& entry) { return entry.stack.item; };
        const auto text_of_entry = [&](const ScreenEntry& entry) { return content_.text(entry.text); };
        switch (action.type) {
            case A::proceed: return choose(C::screen, Controls::kContinue) && action.count == 1;
            case A::choose:
                return choose(C::screen, action.count == 1 ? action.choice + Controls::kAfterOff
                                                           : choice_in(entries, content_.text(TextId(action.choice)),
                                                                       Controls::kAfterOff, text_of_entry));
            case A::withdraw:
            case A::buy:
                return choose(C::screen, choice_in(entries, action.item, Controls::kAfterOff, item_of)) &&
                       choose_amount(action.count);
            case A::deposit:
            case A::sell: return choose(C::click, slot_of(action.item)) && choose_amount(action.count);
            default: return false;
        }
    }

    /// The action is tried on a copy, which finds the thing that a name or a recipe stands for.
    bool take_activity(const Action& action) {
        if (action.type == A::travel) return take_move({player_.running ? A::run : A::walk, action.goal});
        World trial = world_;
        Game game = game_of(trial, scratch_);
        Action levelled = action;
        if (levelled.level < 0) levelled.level = static_cast<i8>(player_.at.level);
        if (start_activity(game, id_, levelled) != Refusal::none) return false;
        const Pursuit& pursuit = trial.part<Pursuit>(id_);
        ThingRef thing = pursuit.thing;
        if (action.type == A::make && thing == ThingRef())
            thing.item = activities_of(world_).recipes[static_cast<size_t>(pursuit.deed.row)].inputs.front().item;
        change_course();
        if (!(thing.item ? choose(C::click, slot_of(thing.item))
                         : choose(C::target, row_of({Actor::of(thing.npc), thing.loc ? &thing.loc : nullptr}))))
            return false;
        if (action.type == A::use) return choose(C::use, slot_of(action.item));
        if (action.type == A::gather || (action.type == A::interact && action.choice < 0)) return true;
        const std::vector<Offer> offers = activity_offers(world_, id_, thing);
        const i32 wanted = action.type == A::make ? pursuit.deed.row : action.choice;
        const auto is_it = [&](const Offer& offer) {
            return offer.action.type == action.type && offer.action.choice == wanted &&
                   (action.way < 0 || offer.action.way == action.way);
        };
        return choose(C::option, choice_in(offers, true, 1, is_it));
    }

    const World& world_;
    TickScratch& scratch_;
    const Content& content_;
    const PlayerLayout& layout_;
    const Controls& controls_;
    const Seat& seat_;
    PlayerId id_;
    const Player& player_;
    Choices chosen_;
    /// A bit for each prayer that is on after the actions so far, and for each that one of them turned off.
    u64 praying_;
    u64 dropped_ = 0;
    i32 special_ = 0;
    /// Whether an action ends the attack that is under way.
    bool is_interrupted_ = false;
    int lost_ = 0;
};

}  // namespace

int choices_of(const World& world, TickScratch& scratch, const PlayerLayout& layout, const Controls& controls,
               const Seat& seat, i64* choices) {
    return Adviser(world, scratch, layout, controls, seat).write(choices);
}

}  // namespace rc
