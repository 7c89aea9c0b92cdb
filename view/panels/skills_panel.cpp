#include <set>

#include "sim/systems/inventory/inventory.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/travel/transports.hpp"
#include "view/panels/panels.hpp"

namespace rc::view {
namespace {

std::string deed_text(const World& world, PlayerId id) {
    const Activities& tables = activities_of(world);
    const Pursuit& pursuit = world.part<Pursuit>(id);
    const Action& intent = world.player(id).intent;
    const std::string left = pursuit.left == Action::kAll ? "" : fmt::format(", {} to go", pursuit.left);
    if (intent.type == ActionType::travel) return "Travelling to " + to_string(intent.tile());
    if (intent.type < ActionType::interact || intent.type > ActionType::make) return "Not at work";
    if (const Resource* row = tables.find(ResourceId(pursuit.deed.row));
        row != nullptr && pursuit.deed.type == DeedType::resource)
        return "Gathering: " + row->name + left;
    if (const Recipe* row = tables.find(RecipeId(pursuit.deed.row));
        row != nullptr && pursuit.deed.type == DeedType::recipe)
        return "Making: " + row->name + left;
    return intent.type == ActionType::gather ? "Waiting for a resource" : "Using something";
}

void draw_legs(const World& world, PlayerId id) {
    if (world.player(id).intent.type != ActionType::travel) return;
    for (const Leg& leg : world.part<Itinerary>(id).legs) {
        if (const Passage way = passage_numbered(world, leg.transport))
            faint_text(fmt::format("{} to {}", to_string(leg.at), to_string(way.to())));
        if (leg.has_door()) faint_text("A door at " + to_string(leg.at));
    }
}

/// Only the skills that the player has begun on a level of.
void draw_progress(const World& world, PlayerId id) {
    for (size_t i = 0; i < kSkillCount; ++i) {
        const auto skill = static_cast<Skill>(i);
        const int level = world.player(id).base_level(skill);
        if (level < 1 || level >= kMostLevel) continue;
        const int gained = experience_of(world, id, skill) / 10 - experience_for_level(level);
        const int needed = experience_for_level(level + 1) - experience_for_level(level);
        if (gained <= 0) continue;
        const std::string label = fmt::format("{} {}: {}/{}", name_of(skill), level, gained, needed);
        ImGui::PushStyleColor(ImGuiCol_PlotHistogram, IM_COL32(60, 110, 60, 255));
        ImGui::ProgressBar(static_cast<float>(gained) / static_cast<float>(needed), {-1, em(1.3F)}, label.c_str());
        ImGui::PopStyleColor();
    }
}

void draw_resources(Ui& ui, const World& world, PlayerId id) {
    const Tile at = world.player(id).at;
    std::set<LocId> locs;
    std::set<NpcId> npcs;
    for_each_loc(world, at, NearestThing::kRange / 2,
                 [&](const PlacedLoc& loc) { locs.insert(morphed(world, id, loc.id)); });
    for (const NpcState& npc : world.npcs()) {
        if (npc.is_present() && npc.at.level == at.level &&
            distance_between(npc.area(), {at.point()}) <= NearestThing::kRange / 2)
            npcs.insert(morphed(world, id, npc.id));
    }
    const std::vector<Resource>& all = activities_of(world).resources;
    for (size_t i = 0; i < all.size(); ++i) {
        const Resource& row = all[i];
        if (std::none_of(locs.begin(), locs.end(), [&](LocId loc) { return row.loc.contains(loc); }) &&
            std::none_of(npcs.begin(), npcs.end(), [&](NpcId npc) { return row.npc.contains(npc); })) {
            continue;
        }
        int level = UINT8_MAX;
        for (const Yield& yield : row.yields) level = std::min<int>(level, yield.level);
        const ImU32 colour = world.player(id).level(row.skill) < level ? kTroubleColour : 0;
        if (selectable_text(fmt::format("{} ({} {})", row.name, name_of(row.skill), level), false, colour))
            ui.act({.type = ActionType::gather, .choice = static_cast<i32>(i), .count = Action::kAll});
    }
}

void draw_recipes(Ui& ui, const World& world, PlayerId id) {
    const std::vector<Recipe>& all = activities_of(world).recipes;
    const auto is_carried = [&](ItemStack input) { return count_item(world, id, input.item) >= input.count; };
    const auto is_held = [&](ItemSetId tool) { return count_held(world, id, tool) > 0; };
    for (size_t i = 0; i < all.size(); ++i) {
        const Recipe& row = all[i];
        if (!std::all_of(row.inputs.begin(), row.inputs.end(), is_carried) ||
            !std::all_of(row.tools.begin(), row.tools.end(), is_held))
            continue;
        if (selectable_text(row.name, false, has_levels(world.player(id), row.skills) ? 0 : kTroubleColour))
            ui.act({.type = ActionType::make, .choice = static_cast<i32>(i), .count = Action::kAll});
    }
}

}  // namespace

void draw_skills(Ui& ui) {
    const World& world = ui.observer.session.world();
    const PlayerId id = ui.observer.player;
    wrapped_text(deed_text(world, id), kAccentColour);
    draw_legs(world, id);
    draw_progress(world, id);
    if (ImGui::CollapsingHeader("Gather nearby", ImGuiTreeNodeFlags_DefaultOpen)) draw_resources(ui, world, id);
    if (ImGui::CollapsingHeader("Make", ImGuiTreeNodeFlags_DefaultOpen)) draw_recipes(ui, world, id);
}

}  // namespace rc::view
