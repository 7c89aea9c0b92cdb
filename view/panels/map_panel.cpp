#include "view/panels/panels.hpp"

namespace rc::view {
namespace {

/// North is up.
struct MapFrame {
    ImVec2 middle;
    Vec2 focus{};
    /// Of a tile.
    float pixels = 1;

    ImVec2 pixel_of(Vec2 place) const {
        const Vec2 offset = (place - focus) / double{kTileSize};
        // Whole pixels, or a seam would show between two squares.
        return {std::floor(middle.x + static_cast<float>(offset.x) * pixels),
                std::floor(middle.y - static_cast<float>(offset.y) * pixels)};
    }
    Vec2 place_of(ImVec2 pixel) const {
        return focus + Vec2(pixel.x - middle.x, middle.y - pixel.y) * double{kTileSize} / double{pixels};
    }
};

void draw_squares(Ui& ui, const MapFrame& frame, ImVec2 corner, ImVec2 size) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const SquareId first = SquareId::of(tile_under(frame.place_of({corner.x, corner.y + size.y})));
    const SquareId last = SquareId::of(tile_under(frame.place_of({corner.x + size.x, corner.y})));
    // The atlas has room for 64 squares at 4 pixels a tile.
    const int count = (last.x() - first.x() + 1) * (last.y() - first.y() + 1);
    const int scale = frame.pixels > 2 && count <= 56 ? 4 : frame.pixels > 1 && count <= 200 ? 2 : 1;
    for (const SquareId id : ui.observer.scenery->squares()) {
        if (id.x() < first.x() || id.x() > last.x() || id.y() < first.y() || id.y() > last.y()) continue;
        const Vec2 low = Vec2(id.origin().x, id.origin().y) * double{kTileSize};
        const ImVec2 top = frame.pixel_of(low + Vec2(0, kSquareSize * kTileSize));
        const ImVec2 bottom = frame.pixel_of(low + Vec2(kSquareSize * kTileSize, 0));
        if (const Picture picture = ui.pictures.map(id, ui.observer.rig.level, scale))
            list.AddImage(picture.texture, top, bottom, picture.from, picture.to);
        if (ui.shows(Marks::squares)) list.AddRect(top, bottom, kAccentColour);
    }
}

void draw_dots(Ui& ui, const MapFrame& frame) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Observer& observer = ui.observer;
    const Camera& camera = observer.shot.camera;
    const double spread = std::atan(camera.width / 2.0 / camera.focal_length) / radians_of(1);
    const auto edge = [&](double by) {
        return frame.pixel_of(
            Vec2(camera.eye + Camera{.pitch = 0, .yaw = camera.yaw + by}.forward() * observer.shot.reach));
    };
    list.AddTriangleFilled(frame.pixel_of(camera.eye), edge(spread), edge(-spread), IM_COL32(255, 255, 255, 36));
    for (const Prop& prop : observer.staged.props) {
        const ThingType type = prop.thing.type;
        if (prop.level != observer.rig.level || type == ThingType::loc || type == ThingType::effect) continue;
        const ImU32 colour = type == ThingType::item ? IM_COL32(255, 40, 30, 255) : colour_of(type);
        list.AddCircleFilled(frame.pixel_of(prop.at), em(0.2F), IM_COL32_BLACK, 8);
        list.AddCircleFilled(frame.pixel_of(prop.at), em(0.15F), colour, 8);
    }
}

}  // namespace

void MapPanel::draw(Ui& ui) {
    Rig& rig = ui.observer.rig;
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 size(std::max(room.x, 1.0F), std::max(room.y - ImGui::GetFrameHeightWithSpacing(), 1.0F));
    const MapFrame frame{corner + size * 0.5F, rig.focus, zoom_ * em(1) / 15};
    ImGui::InvisibleButton("map", size);
    if (ImGui::IsItemHovered()) zoom_ = std::clamp(zoom_ * std::pow(1.2F, io.MouseWheel), 0.4F, 12.0F);
    if (ImGui::IsItemActivated()) is_dragged_ = false;
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0)) {
        is_dragged_ = true;
        rig.focus = {frame.place_of(frame.middle - io.MouseDelta), rig.focus.z};
        rig.move({});
    }
    if (ImGui::IsItemDeactivated() && !is_dragged_)
        rig.go_to({tile_under(frame.place_of(io.MousePos)), rig.level}, ui.observer.land);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(corner, corner + size, true);
    list.AddRectFilled(corner, corner + size, IM_COL32_BLACK);
    draw_squares(ui, frame, corner, size);
    draw_dots(ui, frame);
    list.PopClipRect();

    ImGui::AlignTextToFramePadding();
    text(to_string(ImGui::IsItemHovered() ? Tile(tile_under(frame.place_of(io.MousePos)), rig.level)
                                          : ui.hovered.value_or(rig.tile())));
    ImGui::SameLine(std::max(room.x - em(8.2F), 0.0F));
    ImGui::SetNextItemWidth(em(4.4F));
    if (ImGui::SliderInt("##level", &rig.level, 0, kLevels - 1, "level %d", ImGuiSliderFlags_AlwaysClamp))
        rig.follows = false;
    ImGui::SameLine();
    if (ImGui::Button("Player", {-1, 0})) ui.observer.follow_player();
}

}  // namespace rc::view
