#include "sim/systems/levels/levels.hpp"
#include "view/panels/hitmarks.hpp"
#include "view/panels/panels.hpp"
#include "view/panels/plain_icons.hpp"
#include "view/play/looks.hpp"

namespace rc::view {
namespace {

void draw_prayer(Ui& ui, int icon, ImVec2 bottom) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    if (const Picture picture = ui.pictures.named_sprite("headicons_prayer", icon))
        return picture.draw(list, bottom - ImVec2(game_pixels(12.5F), game_pixels(25)),
                            ImVec2(25, 25) * game_pixels(1));
    draw_plain_prayer(list, bottom - ImVec2(0, game_pixels(12.5F)), game_pixels(11), icon);
}

void draw_overhead(Ui& ui, const Staged::Standing& standing) {
    const Moment moment = ui.observer.moment();
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    auto top = ui.on_screen(standing.feet + Vec(0, 0, standing.height + 15));
    const auto middle = ui.on_screen(standing.feet + Vec(0, 0, standing.height / 2.0));
    if (!top || !middle) return;
    const auto add_line = [&](std::string_view words, ImU32 colour) {
        draw_label(list, *top, words, colour, {0.5F, 1});
        top->y -= em(1.1F);
    };
    if (standing.is_plain || ui.shows(Marks::names))
        add_line(ui.observer.name_of(standing.thing), colour_of(standing.thing.type));
    const Performer* performer = moment.cast.find(standing.thing);
    if (performer == nullptr) return;
    const Actor actor = actor_of(moment.world, standing.thing);
    if (const int full = base_level_of(moment.world, actor, Skill::hitpoints); full > 0) {
        const auto left = static_cast<float>(std::clamp(level_of(moment.world, actor, Skill::hitpoints), 0, full));
        top->y -= draw_health_bar(ui, left / static_cast<float>(full), performer->size, performer->last_hit, *top);
    }
    if (const int icon = prayer_icon_of(moment.world, actor); icon >= 0) {
        draw_prayer(ui, icon, *top);
        top->y -= game_pixels(26);
    }
    for (const Speech& speech : moment.cast.speeches) {
        if (moment.cast.find(speech.by) == performer)
            add_line(moment.world.content().text(speech.text), IM_COL32(255, 255, 0, 255));
    }
    for (const Hitmark& splat : moment.cast.splats) {
        if (moment.cast.find(splat.on) == performer) draw_hitsplat(ui, splat, *middle);
    }
}

}  // namespace

void draw_overheads(Ui& ui) {
    for (const Staged::Standing& standing : ui.observer.staged.standing) {
        if (standing.thing.at.level == ui.observer.rig.level) draw_overhead(ui, standing);
    }
}

}  // namespace rc::view
