#pragma once

// Each panel draws the inside of its window. A class is one that keeps something between frames.

#include "view/panels/ui.hpp"
#include "view/play/menu.hpp"

namespace rc::view {

/// The keys and the pointer, where they act on the scene.
class SceneInput {
public:
    /// Before a frame is composed.
    void steer(Ui& ui, double seconds);
    /// After it: hovering, clicks and the right-click menu.
    void point(Ui& ui);

private:
    void hover(Ui& ui);
    void draw_menu(Ui& ui);
    void choose(Ui& ui, const Choice& choice);

    /// Whether the button that is down went down on the scene, and whether it has been dragged since.
    bool is_held_ = false;
    bool is_dragged_ = false;
    std::vector<Picked> picked_;
    std::vector<Choice> choices_;
    ImVec2 click_;
    double click_time_ = -1;
    bool click_was_walk_ = true;
};

/// Flags, borders, spawns, routes, the probe and the selection, over the scene.
class Overlays {
public:
    void draw(Ui& ui);

private:
    void draw_probe(Ui& ui);

    RouteFinder routes_;
};

/// An encounter's telegraphs and hazards, and how far it has got.
void draw_arena(Ui& ui);

/// Names, health bars, prayers and hitsplats.
void draw_overheads(Ui& ui);

void draw_replay(Ui& ui);
void draw_help();
void draw_player(Ui& ui);
void draw_journal(Ui& ui);
/// What the player is at, the way to the next levels, and what can be gathered nearby or made from the inventory.
void draw_skills(Ui& ui);
/// The bank, shop or dialogue that the player has open, in a window of its own.
void draw_screen(Ui& ui);

class EventsPanel {
public:
    void draw(Ui& ui);

private:
    std::string filter_;
    bool shows_routine_ = false;
    i64 shown_tick_ = -1;
};

class MapPanel {
public:
    void draw(Ui& ui);

private:
    /// Pixels along a tile's side, before the display's scale.
    float zoom_ = 4;
    bool is_dragged_ = false;
};

class InspectorPanel {
public:
    void draw(Ui& ui);

private:
    std::optional<Thing> inspected_;
    i64 tick_ = -1;
    Inspection inspection_;
};

class FindPanel {
public:
    void draw(Ui& ui);

    bool wants_focus = false;

private:
    struct Match {
        Kind kind = Kind::loc;
        Catalogue::Entry entry;
    };

    void search(Ui& ui);
    void draw_matches(Ui& ui);
    void choose(Ui& ui, size_t match);
    void draw_gaps(Ui& ui);

    std::string text_;
    std::string searched_;
    std::optional<Tile> place_;
    std::string why_no_place_;
    std::vector<Match> matches_;
    std::optional<size_t> chosen_;
    std::vector<Thing> places_;
    std::vector<Gap> gaps_;
    double gaps_time_ = -10;
};

/// All shortcuts but those that steer the camera.
void take_keys(Ui& ui, FindPanel& find);

class AssetsPanel {
public:
    void draw(Ui& ui);

private:
    void turn_to(Kind kind, i32 id);
    void draw_grid(Ui& ui);
    void draw_details(Ui& ui);
    void draw_figure(Ui& ui);
    void draw_sprite(Ui& ui);
    void draw_interface(Ui& ui);

    Kind kind_ = Kind::npc;
    std::string filter_;
    /// What `entries_` was found for.
    std::optional<std::pair<Kind, std::string>> listed_;
    std::vector<Catalogue::Entry> entries_;
    std::optional<i32> chosen_;
    bool scrolls_to_chosen_ = false;
    std::string fields_;
    Pictures::ModelView view_;
    std::optional<std::vector<std::pair<std::string, SeqId>>> seqs_;
    double seconds_ = 0;
    bool is_playing_ = true;
    bool is_side_panel_ = false;
};

class SettingsPanel {
public:
    void draw(Ui& ui);

private:
    size_t back_faces_ = 0;
    double counted_time_ = -10;
};

}  // namespace rc::view
