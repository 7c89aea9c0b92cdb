#include "view/panels/item_cells.hpp"

#include "view/panels/plain_icons.hpp"

namespace rc::view {
namespace {

void draw_small_text(ImVec2 corner, ImVec2 size, const std::string& words, ImU32 colour) {
    const ImVec4 clip(corner.x, corner.y, corner.x + size.x, corner.y + size.y);
    ImGui::GetWindowDrawList()->AddText(nullptr, em(0.78F), corner + ImVec2(2, 1), colour, words.c_str(), nullptr,
                                        size.x - 2, &clip);
}

/// The use of an item first waits for its target.
void take_up(Ui& ui, const Offer& offer, const std::string& name) {
    if (offer.action != Action{.type = ActionType::use, .item = offer.action.item}) return ui.act(offer.action);
    ui.aimed = Offer{fmt::format("Use {} on", name), offer.action};
}

Offer aimed_at(Offer offer, ItemId item) {
    if (offer.action.type == ActionType::use) return {offer.verb, use_on(offer.action.item, {.item = item})};
    offer.action.item = item;
    return offer;
}

}  // namespace

ImVec2 item_cell_size() {
    return {std::floor(em(4.1F)), std::floor(em(2.45F))};
}

void item_cell(Ui& ui, ItemStack stack, FunctionRef<std::vector<Offer>()> offers, std::string_view empty_label) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = item_cell_size();
    if (!stack.item) {
        ImGui::Dummy(size);
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, ImGui::GetColorU32(ImGuiCol_FrameBg, 0.6F),
                                                  em(0.2F));
        return draw_small_text(corner, size, std::string(empty_label), ImGui::GetColorU32(ImGuiCol_TextDisabled));
    }
    const bool is_clicked = ImGui::Button("##item", size);
    if (!ImGui::IsItemVisible()) return;
    const Thing thing{ThingType::item, stack.item.value, ui.observer.session.world().player(ui.observer.player).at};
    const std::string name = ui.observer.name_of(thing);
    if (const Picture icon = stack.item.value < kFirstOwnId ? ui.pictures.icon(stack.item, stack.count) : Picture()) {
        icon.draw(*ImGui::GetWindowDrawList(), corner, size, std::max(std::floor(size.y / icon.size.y * 2) / 2, 1.0F));
    } else {
        draw_plain_item(*ImGui::GetWindowDrawList(), corner, size, ui.observer.session.world().content(), stack, name);
    }
    if (ImGui::IsItemHovered() || is_clicked) {
        const std::vector<Offer> all = ui.aimed ? std::vector{aimed_at(*ui.aimed, stack.item)} : offers();
        tooltip(fmt::format("{}{}{}", all.empty() ? "" : all.front().verb + " ", name,
                            stack.count > 1 ? fmt::format(" x {}", stack.count) : ""));
        if (is_clicked && ImGui::GetIO().KeyShift) {
            ui.select(thing);
        } else if (is_clicked && !all.empty()) {
            take_up(ui, all.front(), name);
        }
    }
    if (!ImGui::BeginPopupContextItem("offers")) return;
    for (const Offer& offer : offers()) {
        if (menu_entry(offer.verb, name, ThingType::item)) take_up(ui, offer, name);
    }
    if (menu_entry("Inspect", name, ThingType::item)) ui.select(thing);
    ImGui::EndPopup();
}

void item_grid(Ui& ui, std::span<const ItemStack> stacks, FunctionRef<std::vector<Offer>(ItemId)> offers) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const auto columns =
        static_cast<size_t>(std::max((ImGui::GetContentRegionAvail().x + gap) / (item_cell_size().x + gap), 1.0F));
    for (size_t i = 0; i < stacks.size(); ++i) {
        if (i % columns != 0) ImGui::SameLine();
        ImGui::PushID(static_cast<int>(i));
        item_cell(ui, stacks[i], [&] { return offers(stacks[i].item); });
        ImGui::PopID();
    }
}

}  // namespace rc::view
