#pragma once

// What an environment is opened with. docs/environment.md has the JSON.

#include "libs/json/view.hpp"
#include "sim/agents/env/terms.hpp"
#include "sim/replay/action_file.hpp"

namespace rc {

struct ObservationOptions {
    static constexpr size_t kMostNpcs = 32;

    u8 npcs = 8;
    u8 range = 64;
    /// The grid's radius. 0 is no grid.
    u8 grid = 0;
    std::vector<std::string> variables;
    std::vector<std::string> cues;
    /// Whether each cue also has its amount and the place of its source.
    bool cue_details = false;

    RC_FIELDS(ObservationOptions, npcs, range, grid, variables, cues, cue_details);
};

enum class Interface : u8 { compact, player };
RC_ENUM_NAMES(Interface, "compact", "player");

enum class BuiltInHead : u8 { move, attack, prayer, eat, drink };
RC_ENUM_NAMES(BuiltInHead, "move", "attack", "prayer", "eat", "drink");

struct OwnHead {
    std::string name;
    /// After the first, which does nothing. Each is the actions of an action file, with semicolons between them.
    std::vector<std::string> choices;

    RC_FIELDS(OwnHead, name, choices);
};

struct EnvOptions {
    std::string encounter;
    u16 wave = 1;
    bool one_wave = false;
    std::string loadout;
    std::string pack;
    std::vector<std::string> content;
    std::vector<std::string> set_up;

    i32 worlds = 1;
    i32 threads = 1;
    i64 seed = 0;
    i32 max_ticks = 30'000;
    bool auto_reset = true;
    bool record = false;

    ObservationOptions observation;
    std::vector<BuiltInHead> heads = {BuiltInHead::move, BuiltInHead::attack, BuiltInHead::prayer, BuiltInHead::eat,
                                      BuiltInHead::drink};
    std::vector<OwnHead> own_heads;
    Terms rewards = usual_weights();
    Interface interface = Interface::compact;

    /// Errors give the JSON path.
    static EnvOptions parse(std::string_view json);

    /// The set-up lines of every episode, but for its seed.
    std::string set_up_lines() const;
    ActionFile action_file() const;
    /// The first line of a saved episode, if running it needs any flags.
    std::string flags_comment() const;

    RC_FIELDS(EnvOptions, encounter, wave, one_wave, loadout, pack, content, set_up, worlds, threads, seed, max_ticks,
              auto_reset, record, observation, heads, own_heads, rewards, interface);
};

}  // namespace rc
