#include "libs/text/strings.hpp"
#include "view/app/app.hpp"
#include "view/panels/desk.hpp"

namespace rc::view {

void ViewOptions::apply(SceneSettings& settings) const {
    settings.draw_distance = draw_distance.value_or(settings.draw_distance);
    settings.top_level = top_level.value_or(settings.top_level);
}

void ViewOptions::apply(Preferences& preferences) const {
    preferences.panels = panels.value_or(preferences.panels);
    preferences.overlays = overlays.value_or(preferences.overlays);
}

void ViewOptions::apply_to_picture(Desk& desk, Point picture_size) const {
    desk.ui.preferences.panels = 0;
    apply(desk.ui.preferences);
    desk.has_menu_bar = desk.ui.preferences.panels != 0;
    ImGui::GetIO().DisplaySize = {static_cast<float>(picture_size.x), static_cast<float>(picture_size.y)};
}

Screenshot take_screenshot(Observer& observer, const ViewOptions& view_options, const ScreenshotOptions& options) {
    const HeadlessContext context;
    check_driver();
    view_options.apply(observer.settings);
    const Point size = view_options.size.value_or(kUsualSize);
    CameraShot shot = options.camera ? options.camera->shot : observer.aim(size.x, size.y);
    if (options.camera && view_options.size) shot.camera.fit(size.x, size.y);
    shot.top_level = view_options.top_level.value_or(shot.top_level);
    shot.reach = view_options.draw_distance ? *view_options.draw_distance * kTileSize : shot.reach;
    shot.frames = options.is_bare ? 0 : observer.session.frames();
    shot.smooths_textures = !options.is_bare;
    const Canvas canvas(shot.camera.width, shot.camera.height);
    observer.compose(shot, true, options.is_bare);
    if (const size_t missing = observer.streamer.status().over_budget; missing > 0)
        fail("{} of the picture do not fit in {} MB; raise --memory, or lower --distance", count_of(missing, "square"),
             observer.memory_bytes >> 20);

    Screenshot result;
    std::optional<Thing> selected;
    if (options.pick) {
        if (options.pick->x >= shot.camera.width || options.pick->y >= shot.camera.height)
            fail("--pick: the picture has only {} by {} pixels", shot.camera.width, shot.camera.height);
        const auto picked = pick(observer.list, shot, observer.land, Vec2(options.pick->x, options.pick->y) + 0.5);
        if (!picked.empty()) selected = picked.front().thing;
        result.picked = selected ? inspect(observer, *selected).text(*observer.pack) : "Nothing is drawn there.\n";
    }
    if (options.is_bare) {
        Renderer(observer.materials).draw(observer.list, shot);
    } else {
        Soundscape silence(observer.library, Speakers::Output::none);
        Desk desk(observer, silence, static_cast<float>(view_options.scale.value_or(1)));
        view_options.apply_to_picture(desk, {shot.camera.width, shot.camera.height});
        desk.ui.selected = selected;
        // Dear ImGui lays windows out over their first frames.
        for (int frame = 0; frame < (desk.has_menu_bar ? 3 : 1); ++frame) desk.frame(0, shot);
    }
    result.image = canvas.read();
    return result;
}

}  // namespace rc::view
