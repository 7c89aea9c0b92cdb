#pragma once

// What all panels share.

#include "libs/base/function_ref.hpp"
#include "view/audio/soundscape.hpp"
#include "view/panels/messages.hpp"
#include "view/panels/pictures.hpp"
#include "view/play/catalogue.hpp"
#include "view/play/inspection.hpp"
#include "view/play/menu_options.hpp"
#include "view/render/renderer.hpp"

namespace rc::view {

/// The remembered settings hold these numbers, so new ones go at the end of both lists.
enum class Panel : u8 { replay, map, player, inspector, find, assets, events, settings, help };
RC_ENUM_NAMES(Panel, "replay", "map", "player", "inspector", "find", "assets", "events", "settings", "help");

enum class Marks : u8 { walk, projectiles, bridges, squares, spawns, routes, names };
RC_ENUM_NAMES(Marks, "walk", "projectiles", "bridges", "squares", "spawns", "routes", "names");

template <class Enum>
constexpr i32 bit_of(Enum value) {
    return 1 << static_cast<int>(value);
}

/// What is remembered from run to run, beside the scene's settings and the places of windows.
struct Preferences {
    i32 panels = bit_of(Panel::replay) | bit_of(Panel::map) | bit_of(Panel::player);
    i32 overlays = 0;
    /// In percent.
    i32 music = 40;
    i32 effects = 80;
    i32 ambience = 80;
    bool plays_songs = true;
    bool runs = false;
    /// 0 until a window was open.
    i32 width = 0;
    i32 height = 0;

    RC_FIELDS(Preferences, panels, overlays, music, effects, ambience, plays_songs, runs, width, height);
};

/// Asks for a route and a line of sight from one tile to another.
struct Probe {
    Tile from;
    /// None follows the pointer.
    std::optional<Point> to;
    int size = 1;
};

struct Ui {
    Ui(Observer& watched, Soundscape& heard)
        : observer(watched), sound(heard), pictures(watched.materials), catalogue(*watched.pack) {}

    bool is_open(Panel panel) const { return (preferences.panels & bit_of(panel)) != 0; }
    void open(Panel panel) { preferences.panels |= bit_of(panel); }
    bool shows(Marks marks) const { return (preferences.overlays & bit_of(marks)) != 0; }
    /// Opens the inspector on it.
    void select(const Thing& thing);
    /// The same, and takes the camera there.
    void visit(const Thing& thing);
    /// For the user's player.
    void act(const Action& action);
    /// Shows a line for a few seconds.
    void tell(std::string text, bool is_trouble = false);
    /// Writes the session to `save_path`, and tells how that went.
    void save();
    /// Where a place is in the window. None if it is behind the camera.
    std::optional<ImVec2> on_screen(Vec place) const;

    Observer& observer;
    Soundscape& sound;
    Pictures pictures;
    Catalogue catalogue;
    Preferences preferences;
    std::optional<Thing> selected;
    /// The tile under the pointer, on the level where it is walked.
    std::optional<Tile> hovered;
    std::optional<Probe> probe;
    /// A spell or the use of an item that waits for a click on its target.
    std::optional<Offer> aimed;
    /// A record for the asset browser to turn to.
    std::optional<Inspection::Record> browsed;
    std::string save_path;
    Messages messages;
    /// Of the last frame.
    Renderer::Counts counts;
    bool wants_to_quit = false;
};

inline constexpr ImU32 kTroubleColour = IM_COL32(255, 120, 100, 255);
inline constexpr ImU32 kAccentColour = IM_COL32(255, 208, 96, 255);
ImU32 colour_of(ThingType type);

/// A length that follows the font's size, and so the display's scale.
float em(float count);
inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}
inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}
inline ImVec2 operator*(ImVec2 a, float by) {
    return {a.x * by, a.y * by};
}

/// These take text as it is, with no format or "##" in it.
void text(std::string_view words, ImU32 colour = 0);
void wrapped_text(std::string_view words, ImU32 colour = 0);
void faint_text(std::string_view words);
void tooltip(std::string_view words);
bool selectable_text(std::string_view words, bool is_selected = false, ImU32 colour = 0);
/// A row of a right-click menu. Gives whether it was chosen.
bool menu_entry(std::string_view verb, std::string_view target = "", ThingType type = ThingType::tile);
/// With a shadow. `anchor` is the share of the text's size that lies left of and above the place.
void draw_label(ImDrawList& list, ImVec2 at, std::string_view words, ImU32 colour, ImVec2 anchor = {0.5F, 0.5F});
/// Gives whether Enter was pressed.
bool text_field(const char* label, const char* hint, std::string& value);
/// Draws only the rows that show.
void for_each_row(size_t count, FunctionRef<void(size_t)> draw_row, float height = -1);
/// A key by its capital letter or sign, unless text is being typed.
bool is_pressed(int key, bool with_control = false);

}  // namespace rc::view
