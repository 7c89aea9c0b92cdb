#include "cmds/opening/opening.hpp"

#include "view/play/catalogue.hpp"
#include "view/play/first_camera.hpp"

namespace rc::view {

std::string encounter_line(std::string_view name_or_file) {
    return fmt::format("encounter \"{}\"\n", name_or_file);
}

std::unique_ptr<Observer> open_observer(const Opening& opening, const Notes& notes) {
    const bool is_free_play = opening.actions.empty();
    ActionFile file = is_free_play ? ActionFile() : ActionFile::parse(opening.name, opening.actions);
    // The user wrote no line for an error to name.
    if (file.encounter && opening.actions == encounter_line(file.encounter->name)) file.encounter->line = 0;
    const auto pack = load_pack({pack_if_given(opening.pack), opening.content}, file, notes);
    if (!pack->manifest().has_render_data) {
        fail(
            "{}: it has no render data (models, textures and animations); make it again with \"rc-export regions\", "
            "without --headless",
            pack->file().name());
    }
    std::optional<Tile> at;
    if (opening.at) at = within("--at", [&] { return parse_place(*pack, *opening.at); });

    Session session(pack, opening.name, is_free_play ? free_play(*pack, at) : opening.actions, notes);
    if (opening.tick) session.seek(*opening.tick, opening.phase);
    // A boss should not start before its player has found the controls.
    session.is_playing = !opening.tick && !(file.encounter && file.actions.empty());
    auto observer = std::make_unique<Observer>(pack, std::move(session), opening.limits, opening.brightness);
    aim_at_fight(*observer, opening.size);
    if (at && !is_free_play) observer->rig.go_to(*at, observer->land);
    return observer;
}

}  // namespace rc::view
