#pragma once

// The heads of the player interface. The first choice of every head does nothing.

#include "sim/agents/env/heads.hpp"
#include "sim/agents/player/features.hpp"

namespace rc {

/// A choice for every built-in head.
struct Choices {
    std::array<i32, kControlCount> values{};

    i32& operator[](Control control) { return values[static_cast<size_t>(control)]; }
    i32 operator[](Control control) const { return values[static_cast<size_t>(control)]; }
};

/// What is in a row of the head `target`.
struct Target {
    Actor actor;
    const PlacedLoc* loc = nullptr;
    const GroundItem* item = nullptr;

    ThingRef thing() const { return {loc != nullptr ? *loc : PlacedLoc(), actor.npc()}; }
};

/// Which heads there are, and what each choice stands for.
struct Controls {
    /// The second choice of several heads: `stop` of `move`, `all` of `prayer_off`, and else `off`.
    static constexpr i32 kOff = 1;
    /// Where the lists of those heads begin.
    static constexpr i32 kAfterOff = 2;
    static constexpr i32 kOn = 2;
    /// Of `flick`.
    static constexpr i32 kFlickOverhead = 1;
    static constexpr i32 kFlickAll = 2;
    /// Of `move`.
    static constexpr int kNearSide = 5;
    static constexpr i32 kFar = kAfterOff + kNearSide * kNearSide - 1;
    static constexpr int kMostFar = 32;
    /// Of `style`, after the weapon's options.
    static constexpr i32 kMostStyles = 4;
    static constexpr i32 kCastDefensively = kMostStyles + 1;
    static constexpr i32 kMostOptions = 12;
    /// Of `screen`, before its entries.
    static constexpr i32 kContinue = 1;
    static constexpr std::array<i32, 5> kAmounts = {1, 5, 10, 50, Action::kAll};

    /// A choice of a head `wear`.
    struct Wearing {
        ItemId item;
        /// Among the known items.
        size_t place = 0;
        bool with_special = false;
    };

    /// Where a built-in head is among those that were picked. One that was left out has no size.
    struct Place {
        size_t head = 0;
        size_t first_choice = 0;
        size_t size = 0;
        /// All bits, unless it was left out.
        size_t kept = 0;
    };

    /// `own_lines` are set up.
    Controls(const PlayerOptions& options, const PlayerLayout& layout, const World& start,
             std::span<const TimedAction> own_lines);

    const Place& operator[](Control control) const { return places[static_cast<size_t>(control)]; }

    static Point near_offset(i32 choice);
    /// Of `far_x` and `far_y`: 0, then 1 to 32, and then -1 to -32.
    static int far_offset(i32 choice) { return choice <= kMostFar ? choice : kMostFar - choice; }
    static Target target_in(const PlayerLayout& layout, const Seat& seat, size_t row);

    std::vector<HeadNames> names;
    std::vector<i64> sizes;
    size_t choice_count = 0;
    std::array<Place, kControlCount> places{};
    /// The mask of one who can do nothing: only the first choice of each head.
    std::vector<Allowance> idle_mask;
    /// The user's own heads come last. These are by head, and then by choice.
    std::vector<std::vector<std::vector<TimedAction>>> own;

    std::vector<PrayerId> overheads;
    std::vector<PrayerId> prayers;
    u64 overhead_bits = 0;
    /// For each prayer, its place in its one of those two lists.
    std::vector<u8> prayer_places;
    std::vector<SpellId> autocasts;
    /// Places among the known items, by Course.
    std::array<std::vector<i32>, 3> meals;
    std::array<std::vector<Wearing>, kSlotCount> outfits;
};

inline constexpr std::array kMealControls = {Control::eat, Control::drink, Control::eat_too};

/// What a left click on a carried item does.
ActionType click_on(const World& world, const Seat& seat, ItemId item);

/// Brings the seat's `allowed` up to date. Nothing of the game changes but its dice.
void work_out_masks(Game& game, const PlayerLayout& layout, const Controls& controls, Seat& seat);

/// Turns a choice for each head into actions, in the order in which they disturb each other least. Gives how many
/// choices were masked or made no sense together, which do nothing.
int actions_of(const World& world, const PlayerLayout& layout, const Controls& controls, const Seat& seat,
               const i64* choices, std::vector<Action>& actions);

/// The reverse, for the seat's wishes. What is to stay as it is, such as an overhead prayer, is chosen again. Gives how
/// many of the actions the heads cannot express.
int choices_of(const World& world, TickScratch& scratch, const PlayerLayout& layout, const Controls& controls,
               const Seat& seat, i64* choices);

}  // namespace rc
