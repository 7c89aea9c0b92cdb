// From choices to actions.

#include "sim/agents/player/controls.hpp"
#include "sim/replay/replay.hpp"
#include "sim/systems/activities/offers.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/prayer/prayer.hpp"

namespace rc {
namespace {

using A = ActionType;
using C = Control;

class ActionWriter {
public:
    ActionWriter(const World& world, const PlayerLayout& layout, const Controls& controls, const Seat& seat,
                 std::vector<Action>& actions)
        : world_(world),
          content_(world.content()),
          layout_(layout),
          controls_(controls),
          seat_(seat),
          id_(seat.id),
          actions_(actions) {}

    int write(const i64* choices) {
        read(choices);
        add_prayers();
        for (size_t course = 0; course < kMealControls.size(); ++course) {
            if (const i32 choice = chosen_[kMealControls[course]]; choice != 0) {
                const i32 place = controls_.meals[course][static_cast<size_t>(choice - 1)];
                actions_.push_back({.type = A::consume, .item = seat_.belongings.first[static_cast<size_t>(place)]});
            }
        }
        add_outfit();
        add_handling();
        add_switches();
        const i64* own = choices + (controls_.sizes.size() - controls_.own.size());
        for (const auto& head : controls_.own) {
            for (TimedAction line : head[seat_.is_out ? 0 : static_cast<size_t>(*own++)]) {
                line.player = static_cast<size_t>(id_.value);
                actions_.push_back(aimed(world_, line));
            }
        }
        const bool is_paced = !add_target() && add_move();
        // It comes first, so that it holds for the way to a target.
        if (const i32 pace = chosen_[C::pace]; pace != 0 && !is_paced)
            actions_.insert(actions_.begin(), {.type = A::pace, .count = pace == Controls::kOn ? 1 : 0});
        return invalid_;
    }

private:
    void read(const i64* choices) {
        const Allowance* allowed = seat_.allowed.data();
        size_t valid = 0;
        // A head that was left out has the very first choice, which is always allowed.
#pragma GCC unroll 64
        for (size_t control = 0; control < kControlCount; ++control) {
            const Controls::Place& place = controls_.places[control];
            const size_t choice = static_cast<size_t>(choices[place.head]) & place.kept;
            const size_t is_allowed = allowed[place.first_choice + choice];
            chosen_.values[control] = static_cast<i32>(choice * is_allowed);
            valid += is_allowed;
        }
        invalid_ = static_cast<int>(kControlCount - valid);
    }

    bool works_alone(Control control) const {
        return seat_.works_alone[controls_[control].first_choice + static_cast<size_t>(chosen_[control])] != 0;
    }

    template <class T>
    const T& listed(const std::vector<T>& list, Control control, i32 first) const {
        return list[static_cast<size_t>(chosen_[control] - first)];
    }

    ItemId item_in(Control control) const {
        return chosen_[control] != 0 ? world_.part<Inventory>(id_).slots[static_cast<size_t>(chosen_[control] - 1)].item
                                     : ItemId();
    }

    i32 amount() const {
        return Controls::kAmounts[static_cast<size_t>(chosen_[C::amount])];
    }

    void add_prayers() {
        const auto bit_of_prayer = [](PrayerId prayer) { return u64{1} << prayer.value; };
        const u64 active = world_.part<Prayers>(id_).active;
        const u64 overheads = controls_.overhead_bits;
        u64 off = chosen_[C::overhead] == Controls::kOff ? overheads : 0;
        if (const i32 choice = chosen_[C::prayer_off]; choice != 0)
            off |= choice == Controls::kOff
                       ? ~overheads
                       : bit_of_prayer(listed(controls_.prayers, C::prayer_off, Controls::kAfterOff));
        u64 on = chosen_[C::overhead] > Controls::kOff
                     ? bit_of_prayer(listed(controls_.overheads, C::overhead, Controls::kAfterOff))
                     : 0;
        for (const Control control : {C::prayer, C::prayer2})
            on |= chosen_[control] != 0 ? bit_of_prayer(listed(controls_.prayers, control, 1)) : 0;
        off &= ~on;

        u64 flicked = chosen_[C::flick] == 0
                          ? 0
                          : active & ~off & (chosen_[C::flick] == Controls::kFlickAll ? ~u64{0} : overheads);
        for_each_prayer(content_, on & ~active,
                        [&](PrayerId /*id*/, const Prayer& coming) { flicked &= ~coming.excluded; });
        const auto add = [&](u64 prayers, i32 count) {
            for_each_prayer(content_, prayers, [&](PrayerId id, const Prayer& /*prayer*/) {
                actions_.push_back({.type = A::pray, .choice = id.value, .count = count});
            });
        };
        add((off & active) | flicked, 0);
        add(on | flicked, 1);
    }

    /// The weapon goes first, since one of two hands makes room for a shield.
    void add_outfit() {
        const auto add = [&](Slot slot) {
            const Control control = control_of(slot);
            if (chosen_[control] == 0) return;
            if (chosen_[control] == Controls::kOff)
                return actions_.push_back({.type = A::unequip, .item = world_.part<Equipment>(id_)[slot].item});
            const Controls::Wearing& wanted =
                listed(controls_.outfits[static_cast<size_t>(slot)], control, Controls::kAfterOff);
            actions_.push_back({.type = A::equip, .item = wanted.item});
            if (wanted.with_special) chosen_[C::special] = Controls::kOn;
            switches_weapon_ |= slot == Slot::weapon && wanted.item != world_.part<Equipment>(id_)[slot].item;
        };
        add(Slot::weapon);
#pragma GCC unroll 16
        for (size_t slot = 0; slot < kSlotCount; ++slot) {
            if (static_cast<Slot>(slot) != Slot::weapon) add(static_cast<Slot>(slot));
        }
    }

    const Spell* spell() const {
        return content_.find(SpellId(chosen_[C::spell] - 1));
    }

    /// The entry of the thing's menu that the head `option` names.
    void add_option(const ThingRef& thing) {
        const std::vector<Offer> offers = activity_offers(world_, id_, thing);
        if (chosen_[C::option] > std::ssize(offers)) return void(++invalid_);
        Action& action = actions_.emplace_back(listed(offers, C::option, 1).action);
        if (action.type == A::make && chosen_[C::amount] != 0) action.count = amount();
    }

    void add_click(ItemId item) {
        const bool is_free = chosen_[C::target] == 0;
        if (spell() != nullptr && spell()->on == SpellTarget::item) {
            actions_.push_back({.type = A::cast, .item = item, .choice = chosen_[C::spell] - 1});
        } else if (is_free && chosen_[C::use] != 0) {
            actions_.push_back(use_on(item_in(C::use), {.item = item}));
        } else if (is_free && chosen_[C::option] != 0) {
            add_option({.item = item});
        } else if (works_alone(C::click)) {
            const ActionType type = click_on(world_, seat_, item);
            actions_.push_back(
                {.type = type, .item = item, .count = type == A::deposit || type == A::sell ? amount() : 1});
            switches_weapon_ |= type == A::equip;
        }
    }

    void add_handling() {
        if (const ItemId item = item_in(C::click)) add_click(item);
        if (const ItemId item = item_in(C::drop)) {
            const ItemStack& stack = world_.part<Inventory>(id_).slots[static_cast<size_t>(chosen_[C::drop] - 1)];
            actions_.push_back({.type = A::drop, .item = item, .count = stack.count});
        }
        if (spell() != nullptr && spell()->on == SpellTarget::self)
            actions_.push_back({.type = A::cast, .choice = chosen_[C::spell] - 1});
        const i32 choice = chosen_[C::screen];
        if (choice == 0) return;
        if (choice == Controls::kContinue) return actions_.push_back({.type = A::proceed});
        const Screen screen = seat_.around.screen;
        if (screen == Screen::dialogue)
            return actions_.push_back({.type = A::choose, .choice = choice - Controls::kAfterOff});
        actions_.push_back({.type = screen == Screen::bank ? A::withdraw : A::buy,
                            .item = listed(seat_.around.entries, C::screen, Controls::kAfterOff).stack.item,
                            .count = amount()});
    }

    void add_switches() {
        const i32 style = chosen_[C::style];
        const bool is_defensive = style == Controls::kCastDefensively;
        if (style != 0 && !is_defensive) actions_.push_back({.type = A::style, .choice = style - 1});
        if (const i32 choice = chosen_[C::autocast]; choice != 0 || is_defensive) {
            SpellId spell = choice == 0 ? world_.part<PlayerFighter>(id_).autocast : SpellId();
            if (choice > Controls::kOff) spell = listed(controls_.autocasts, C::autocast, Controls::kAfterOff);
            actions_.push_back({.type = A::autocast, .choice = spell.value, .count = spell && is_defensive ? 2 : 1});
        }
        for (const auto& [control, type] : {std::pair(C::special, A::special), std::pair(C::retaliate, A::retaliate)}) {
            if (chosen_[control] != 0)
                actions_.push_back({.type = type, .count = chosen_[control] == Controls::kOn ? 1 : 0});
        }
    }

    /// Gives whether the head has a choice.
    bool add_target() {
        if (chosen_[C::target] == 0) return false;
        const Target target = Controls::target_in(layout_, seat_, static_cast<size_t>(chosen_[C::target] - 1));
        const NpcState* npc = npc_of(world_, target.actor);
        const bool is_opponent = target.actor.is_player() || (npc != nullptr && layout_.looks.of(*npc).is_attackable);
        if (target.item != nullptr) {
            actions_.push_back(
                {.type = A::take, .goal = Goal::tile(target.item->at.point()), .item = target.item->stack.item});
        } else if (is_opponent && spell() != nullptr && spell()->on == SpellTarget::opponent) {
            Action& cast = actions_.emplace_back(Action::attack(target.actor));
            cast.type = A::cast;
            cast.choice = chosen_[C::spell] - 1;
        } else if (!target.actor.is_player() && chosen_[C::use] != 0) {
            actions_.push_back(use_on(item_in(C::use), target.thing()));
        } else if (!target.actor.is_player() && chosen_[C::option] != 0) {
            add_option(target.thing());
        } else if (is_opponent) {
            if (works_alone(C::target) || switches_weapon_) actions_.push_back(Action::attack(target.actor));
        } else if (works_alone(C::target)) {
            actions_.push_back(left_click_on(target.thing()));
        }
        return true;
    }

    /// Gives whether it is a walk or a run, which sets the pace.
    bool add_move() {
        const i32 choice = chosen_[C::move];
        if (choice == Controls::kOff) actions_.push_back({.type = A::stop});
        if (choice <= Controls::kOff) return false;
        const Point offset = choice == Controls::kFar ? Point(Controls::far_offset(chosen_[C::far_x]),
                                                              Controls::far_offset(chosen_[C::far_y]))
                                                      : Controls::near_offset(choice);
        if (offset == Point()) return false;
        const Player& player = world_.player(id_);
        const bool runs = chosen_[C::pace] != 0 ? chosen_[C::pace] == Controls::kOn : player.running;
        actions_.push_back({runs ? A::run : A::walk, Goal::tile(player.at.moved(offset.x, offset.y).point())});
        return true;
    }

    const World& world_;
    const Content& content_;
    const PlayerLayout& layout_;
    const Controls& controls_;
    const Seat& seat_;
    PlayerId id_;
    std::vector<Action>& actions_;
    Choices chosen_;
    bool switches_weapon_ = false;
    int invalid_ = 0;
};

}  // namespace

int actions_of(const World& world, const PlayerLayout& layout, const Controls& controls, const Seat& seat,
               const i64* choices, std::vector<Action>& actions) {
    return ActionWriter(world, layout, controls, seat, actions).write(choices);
}

}  // namespace rc
