#include "sim/agents/player/features.hpp"

#include "sim/agents/env/grid.hpp"
#include "sim/agents/player/feature_rows.hpp"
#include "sim/systems/encounter/encounter.hpp"

namespace rc {
namespace {

float lowest_of(std::string_view feature) {
    constexpr std::array<std::string_view, 11> kSigned = {"x",
                                                          "y",
                                                          "dx",
                                                          "dy",
                                                          "boost",
                                                          "heading_x",
                                                          "heading_y",
                                                          "amount",
                                                          "defence.melee",
                                                          "defence.ranged",
                                                          "defence.magic"};
    return std::ranges::count(kSigned, feature) > 0 ? -kFeatureBound : 0;
}

template <class Row>
void add_units(Scaling& scaling, const Row& units) {
    for_each_feature(units, [&](const std::string& name, i32 unit) {
        scaling.add(static_cast<float>(std::max(unit, 1)), lowest_of(name), kFeatureBound);
    });
}

template <class Table>
i32 rows_in(const Table& table) {
    return static_cast<i32>(table.size());
}

}  // namespace

size_t PlayerObserver::add(const std::string& prefix, std::span<const std::string> names) {
    const size_t first = features_.size();
    for (const std::string& name : names) features_.push_back({prefix + name, lowest_of(name), kFeatureBound});
    return first;
}

template <class Row>
size_t PlayerObserver::add_row(const std::string& prefix) {
    std::vector<std::string> names;
    for_each_feature(Row(), [&](const std::string& name, auto /*value*/) { names.push_back(name); });
    return add(prefix + '.', names);
}

template <class Row>
size_t PlayerObserver::add_rows(std::string_view sort, size_t count) {
    const size_t first = features_.size();
    for (size_t row = 0; row < count; ++row) add_row<Row>(fmt::format("{}{}", sort, row));
    return first;
}

PlayerObserver::PlayerObserver(const PlayerOptions& options, const PlayerLayout& layout, const World& start)
    : origin_(start.player(PlayerId(0)).at.point()),
      skills_(start.has(Subsystem::skills) ? kSkillCount : static_cast<size_t>(Skill::magic) + 1),
      grid_(options.observation.grid),
      is_privileged_(options.observation.privileged) {
    const Content& content = start.content();
    OwnRow own_units{
        .autocast = rows_in(content.spells), .line = rows_in(content.texts), .time = options.shared.max_ticks};
    ActorRow actor_units{.kind = layout.looks.kinds()};
    if (const Encounter* encounter = encounter_of(start)) {
        cues_ = encounter->cues;
        own_units.wave = rows_in(encounter->waves);
        actor_units.last_attack = rows_in(encounter->attack_names);
    }
    places_.player = add_row<OwnRow>("player");
    add_units(own_scaling_, own_units);
    add_units(actor_scaling_, actor_units);
    for (const std::string_view skill : enum_names(Skill{}).first(skills_)) {
        add_row<SkillRow>(std::string(skill));
        add_units(own_scaling_, SkillRow());
    }
    std::vector<std::string> prayers;
    std::vector<std::string> carried;
    std::vector<std::string> wearable;
    for (const Prayer& prayer : content.prayers) prayers.push_back(prayer.name);
    for (const KnownItem& item : layout.items.all()) {
        carried.push_back(item.name);
        if (item.slot != Slot::none) wearable.push_back(item.name);
    }
    places_.prayers = add("praying.", prayers);
    places_.carried = add("carries.", carried);
    places_.wears = add("wears.", wearable);
    places_.worn = features_.size();
    for (const std::string_view slot : enum_names(Slot{}).first(kSlotCount))
        add_row<SlotRow>(fmt::format("worn.{}", slot));
    places_.inventory = add_rows<SlotRow>("slot", Inventory::kSlots);
    places_.npcs = add_rows<ActorRow>("npc", layout.rows.npcs);
    places_.players = features_.size();
    for (size_t row = 0; row < layout.rows.players; ++row) {
        add_row<ActorRow>(fmt::format("other{}", row));
        add_row<OutfitRow>(fmt::format("other{}", row));
    }
    places_.hazards = add_rows<HazardRow>("hazard", layout.rows.hazards);
    places_.locs = add_rows<ThingRow>("loc", layout.rows.locs);
    places_.ground = add_rows<ThingRow>("ground", layout.rows.ground);
    places_.entries = add_rows<EntryRow>("entry", layout.rows.entries);
    places_.cues = features_.size();
    for (const TagId cue : cues_) add_row<CueRow>("cue." + content.tags[static_cast<size_t>(cue.value)]);
    places_.grid = add("", grid_names(grid_));
    places_.after_grid = features_.size();
    if (is_privileged_) {
        places_.hidden = add_row<HiddenRow>("privileged");
        places_.hidden_npcs = add_rows<HiddenActorRow>("privileged.npc", layout.rows.npcs);
        places_.hidden_players = add_rows<HiddenActorRow>("privileged.other", layout.rows.players);
    }
    for (const auto& formula : options.features.entries)
        features_.push_back({"formula." + formula.first, -0x1p31F, 0x1p31F});
}

}  // namespace rc
