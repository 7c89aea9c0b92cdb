#include "sim/agents/player/controls.hpp"

#include "sim/world/holdings.hpp"

namespace rc {
namespace {

using Texts = std::vector<std::string>;

std::string head_name(size_t control) {
    constexpr auto kWear = static_cast<size_t>(Control::wear);
    return control < kWear ? std::string(name_of(static_cast<Control>(control)))
                           : fmt::format("wear.{}", name_of(static_cast<Slot>(control - kWear)));
}

void add_numbered(Texts& names, std::string_view prefix, size_t count, size_t first = 0) {
    for (size_t i = 0; i < count; ++i) names.push_back(fmt::format("{}{}", prefix, first + i));
}

template <class Ids>
void add_named(Texts& names, const Content& content, const Ids& ids) {
    for (const auto id : ids) names.push_back(content.find(id)->name);
}

/// Those after "none".
Texts later_choices(Control control, const Controls& controls, const PlayerLayout& layout, const Content& content) {
    using C = Control;
    Texts names;
    switch (control) {
        case C::move:
            names = {"stop"};
            for (i32 choice = Controls::kAfterOff; choice < Controls::kFar; ++choice)
                names.push_back(fmt::format("{} {}", Controls::near_offset(choice).x, Controls::near_offset(choice).y));
            names.emplace_back("far");
            break;
        case C::far_x:
        case C::far_y:
            add_numbered(names, "", Controls::kMostFar, 1);
            add_numbered(names, "-", Controls::kMostFar, 1);
            break;
        case C::pace: return {"walk", "run"};
        case C::target:
            add_numbered(names, "npc", layout.rows.npcs);
            add_numbered(names, "other", layout.rows.players);
            add_numbered(names, "loc", layout.rows.locs);
            add_numbered(names, "ground", layout.rows.ground);
            break;
        case C::spell: std::ranges::transform(content.spells, std::back_inserter(names), &Spell::name); break;
        case C::option: add_numbered(names, "", Controls::kMostOptions, 1); break;
        case C::use:
        case C::click:
        case C::drop: add_numbered(names, "slot", Inventory::kSlots); break;
        case C::overhead: add_named(names = {"off"}, content, controls.overheads); break;
        case C::prayer_off: names = {"all"}; [[fallthrough]];
        case C::prayer:
        case C::prayer2: add_named(names, content, controls.prayers); break;
        case C::flick: return {"overhead", "all"};
        case C::eat:
        case C::drink:
        case C::eat_too:
            for (const i32 place : controls.meals[static_cast<size_t>(control) - static_cast<size_t>(C::eat)])
                names.push_back(layout.items.all()[static_cast<size_t>(place)].name);
            break;
        case C::special:
        case C::retaliate: return {"off", "on"};
        case C::style:
            add_numbered(names, "", Controls::kMostStyles, 1);
            names.emplace_back("cast defensively");
            break;
        case C::autocast: add_named(names = {"off"}, content, controls.autocasts); break;
        case C::screen:
            if (layout.rows.entries > 0) add_numbered(names = {"continue"}, "entry", layout.rows.entries);
            break;
        case C::amount: return {"5", "10", "50", "all"};
        default:
            names = {"off"};
            for (const auto& one : controls.outfits[static_cast<size_t>(control) - static_cast<size_t>(C::wear)])
                names.push_back(content.find(one.item)->name + (one.with_special ? " + special" : ""));
    }
    return names;
}

void sort_content(Controls& controls, const KnownItems& items, const Content& content) {
    for (PrayerId id(0); id.value < std::ssize(content.prayers); ++id.value) {
        const bool is_overhead = content.find(id)->overhead >= 0;
        std::vector<PrayerId>& list = is_overhead ? controls.overheads : controls.prayers;
        controls.overhead_bits |= u64{is_overhead} << id.value;
        controls.prayer_places.push_back(static_cast<u8>(list.size()));
        list.push_back(id);
    }
    for (SpellId id(0); id.value < std::ssize(content.spells); ++id.value) {
        if (content.find(id)->on == SpellTarget::opponent && content.find(id)->autocast)
            controls.autocasts.push_back(id);
    }
    for (size_t place = 0; place < items.all().size(); ++place) {
        const KnownItem& item = items.all()[place];
        if (item.course) controls.meals[static_cast<size_t>(*item.course)].push_back(static_cast<i32>(place));
        if (item.slot == Slot::none) continue;
        std::vector<Controls::Wearing>& outfit = controls.outfits[static_cast<size_t>(item.slot)];
        outfit.push_back({item.id, place});
        if (item.slot == Slot::weapon && content.find(item.id)->special) outfit.push_back({item.id, place, true});
    }
}

/// The built-in heads that the options name, in that order.
std::vector<size_t> picked_controls(const PlayerOptions& options) {
    NameTable all("head");
    std::vector<size_t> picked;
    for (size_t control = 0; control < kControlCount; ++control) {
        all.add(head_name(control), static_cast<i32>(control));
        if (options.heads.empty()) picked.push_back(control);
    }
    for (const std::string& name : options.heads) {
        const auto control = static_cast<size_t>(within("heads", [&] { return all.resolve(name); }));
        if (std::ranges::count(picked, control) > 0) fail("heads: \"{}\" is listed twice", name);
        picked.push_back(control);
    }
    return picked;
}

}  // namespace

Controls::Controls(const PlayerOptions& options, const PlayerLayout& layout, const World& start,
                   std::span<const TimedAction> own_lines) {
    sort_content(*this, layout.items, start.content());
    const auto add = [&](const std::string& name, const Texts& later) {
        HeadNames& head = names.emplace_back(HeadNames{name, {"none"}});
        head.choices.insert(head.choices.end(), later.begin(), later.end());
        sizes.push_back(std::ssize(head.choices));
        idle_mask.push_back(1);
        choice_count += head.choices.size();
        idle_mask.resize(choice_count);
    };
    for (const size_t control : picked_controls(options)) {
        const Texts later = later_choices(static_cast<Control>(control), *this, layout, start.content());
        places[control] = {names.size(), choice_count, later.size() + 1, SIZE_MAX};
        add(head_name(control), later);
    }
    i64 number = 0;
    for (const OwnHead& head : options.shared.own_heads) {
        auto& choices = own.emplace_back(1);
        for (size_t i = 0; i < head.choices.size(); ++i, ++number) {
            std::ranges::copy_if(own_lines, std::back_inserter(choices.emplace_back()),
                                 [&](const TimedAction& line) { return line.tick == number; });
        }
        add(head.name, head.choices);
    }
}

Point Controls::near_offset(i32 choice) {
    constexpr int kMiddle = kNearSide * kNearSide / 2;
    const int place = choice - kAfterOff + (choice - kAfterOff >= kMiddle ? 1 : 0);
    return {place % kNearSide - kNearSide / 2, place / kNearSide - kNearSide / 2};
}

Target Controls::target_in(const PlayerLayout& layout, const Seat& seat, size_t row) {
    const Nearby& around = seat.around;
    if (row < layout.rows.npcs) return {Actor::of(around.npcs[row])};
    row -= layout.rows.npcs;
    if (row < layout.rows.players) return {Actor::of(player_in_row(seat.id, row))};
    row -= layout.rows.players;
    if (row < layout.rows.locs) return {.loc = row < around.locs.size() ? &around.locs[row] : nullptr};
    row -= layout.rows.locs;
    return {.item = row < around.ground.size() ? &around.ground[row] : nullptr};
}

ActionType click_on(const World& world, const Seat& seat, ItemId item) {
    if (seat.around.screen == Screen::bank) return ActionType::deposit;
    if (seat.around.screen == Screen::shop) return ActionType::sell;
    const ItemStats* stats = world.content().find(item);
    if (stats != nullptr && stats->consumable) return ActionType::consume;
    return stats != nullptr && stats->slot != Slot::none ? ActionType::equip : ActionType::interact;
}

}  // namespace rc
