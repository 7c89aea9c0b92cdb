#include <algorithm>

#include "sim/systems/encounter/encounter.hpp"
#include "sim/systems/encounter/hazards.hpp"
#include "view/panels/ground_pen.hpp"
#include "view/panels/panels.hpp"

namespace rc::view {
namespace {

ImU32 tinted(u32 rgb, u32 alpha) {
    return IM_COL32(rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF, alpha);
}

/// A warning is outlined, and counts its ticks down.
void draw_hazard(const GroundPen& pen, const World& world, const Arena& arena, const Hazard& hazard,
                 const HazardKind& kind, const HazardArt& art) {
    const bool warns = hazard.stage == Hazard::Stage::warning;
    if (art.is_hidden || (art.likeness && !warns)) return;
    // A shower of projectiles says more than as many labels would.
    const bool is_labelled = !art.looks.projectile;
    for (int x = 0; x < arena.width; ++x) {
        for (int y = 0; y < arena.height; ++y) {
            const Point tile = arena.origin.moved(x, y).point();
            if (!covers(kind, hazard, tile)) continue;
            pen.fill(tile, tinted(kind.colour, warns ? 70 : 150), warns ? 0.08 : 0);
            if (warns && is_labelled) pen.outline(vec_of(tile), Vec2(1), kAccentColour);
        }
    }
    if (is_labelled)
        pen.label(vec_of(hazard.at) + hazard.size / 2.0,
                  warns ? fmt::format("{} in {}", kind.name, hazard.first - world.now() + 1) : kind.name,
                  IM_COL32_WHITE);
}

/// A map of its own has no locs, so its walls and pits are drawn as tiles.
void draw_bounds(const GroundPen& pen, const Arena& arena) {
    for (int i = 0; i < std::ssize(arena.tiles); ++i) {
        const char tile = arena.tiles[static_cast<size_t>(i)];
        if (tile == Arena::kFloor) continue;
        pen.fill(arena.origin.moved(i % arena.width, i / arena.width).point(),
                 tile == Arena::kWall ? IM_COL32(120, 116, 110, 150) : IM_COL32(40, 80, 160, 130));
    }
}

}  // namespace

void draw_arena(Ui& ui) {
    const World& world = ui.observer.session.world();
    const Encounter* encounter = encounter_of(world);
    if (encounter == nullptr) return;
    for (const Arena* arena : encounter->arenas()) {
        const auto is_in_it = [&](const Player& player) { return &encounter->arena_at(player.at.point()) == arena; };
        if (std::ranges::none_of(world.players(), is_in_it)) continue;
        const GroundPen pen(ui, arena->origin.level);
        if (ui.observer.scenery->has_own_map()) draw_bounds(pen, *arena);
        for (const Hazard& hazard : world.all<Hazard>()) {
            const HazardKind* kind = kind_of(world, hazard);
            if (kind != nullptr && &encounter->arena_at(hazard.at) == arena)
                draw_hazard(pen, world, *arena, hazard, *kind, ui.observer.session.art().of(*kind));
        }
    }
    const EncounterState& state = encounter_state(world);
    std::string banner = encounter->title.empty() ? encounter->name : encounter->title;
    if (!encounter->waves.empty()) banner += fmt::format(", wave {} of {}", state.wave, encounter->waves.size());
    if (encounter->phases.size() > 1 && state.phase < encounter->phases.size())
        banner += ", " + encounter->phases[state.phase].name;
    if (state.ending != Ending::none) banner += fmt::format(": {}", name_of(state.ending));
    std::ranges::replace(banner, '_', ' ');
    draw_label(*ImGui::GetBackgroundDrawList(), {ImGui::GetIO().DisplaySize.x / 2, em(2.6F)}, banner, kAccentColour);
}

}  // namespace rc::view
