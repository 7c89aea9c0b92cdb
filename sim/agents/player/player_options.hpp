#pragma once

// What an environment with `"interface": "player"` is opened with. docs/environment.md has the JSON.

#include "sim/agents/env/options.hpp"

namespace rc {

/// In JSON, a number or [least, most].
struct Between {
    i32 least = 0;
    i32 most = 0;

    i32 draw(Random& random) const { return least == most ? least : random.between(least, most); }

    RC_FIELDS(Between, least, most);
};
void from_json(JsonView view, Between& between);

/// In JSON, an object. The entries are in the order of their names.
template <class T>
struct ByName {
    std::vector<std::pair<std::string, T>> entries;

    bool operator==(const ByName&) const = default;
};
template <class T>
void from_json(JsonView view, ByName<T>& table) {
    for (const auto& [name, value] : view.members()) table.entries.emplace_back(name, value.template as<T>());
}

/// In JSON, an item's name or id, or [item, count].
struct NamedStack {
    std::string item;
    i32 count = 1;

    bool operator==(const NamedStack&) const = default;
};
void from_json(JsonView view, NamedStack& stack);

/// In JSON, the name of one of the encounter's loadouts, or an object as in an encounter's file.
struct KitOptions {
    /// Empty is the encounter's first, unless it is `bare`.
    std::string like;
    ByName<i32> levels;
    std::vector<NamedStack> worn;
    std::optional<std::vector<NamedStack>> inventory;
    std::optional<i32> style;
    std::string autocast;
    /// Whether it starts from nothing.
    bool is_bare = false;

    RC_FIELDS(KitOptions, like, levels, worn, inventory, style, autocast);
};
void from_json(JsonView view, KitOptions& kit);

/// In JSON, one kit or a list of them.
struct KitChoices {
    std::vector<KitOptions> all{KitOptions()};

    bool operator==(const KitChoices&) const = default;
};
void from_json(JsonView view, KitChoices& kits);

/// What is drawn anew for each episode.
struct StartOptions {
    Between wave{1, 1};
    KitChoices loadout;
    ByName<Between> levels;
    ByName<Between> levels_now;
    ByName<Between> supplies;

    /// These, but for the members that the JSON object has.
    StartOptions with(std::string_view json) const;

    RC_FIELDS(StartOptions, wave, loadout, levels, levels_now, supplies);
};

/// One player of a world.
struct SeatOptions {
    i32 team = 0;
    /// In an encounter it counts from the arena's south-west tile.
    std::optional<std::array<i16, 2>> at;
    std::optional<KitOptions> loadout;
    /// Whether the policy plays it, and which of its responses are then left out.
    bool scripted = false;
    std::vector<std::string> without;

    RC_FIELDS(SeatOptions, team, at, loadout, scripted, without);
};

/// In JSON, a list, or the number of agents in one team.
struct Seats {
    std::vector<SeatOptions> all{SeatOptions()};

    bool operator==(const Seats&) const = default;
};
void from_json(JsonView view, Seats& seats);

/// How many rows there are of each sort. Where one is not given, it follows from the world.
struct SightOptions {
    std::optional<u8> npcs;
    std::optional<u8> locs;
    std::optional<u8> ground;
    std::optional<u8> hazards;
    std::optional<u8> entries;
    u8 range = 64;
    u8 grid = 2;
    /// Items that get features and choices of their own, beside those that the players start with.
    std::vector<std::string> items;
    bool privileged = false;

    RC_FIELDS(SightOptions, npcs, locs, ground, hazards, entries, range, grid, items, privileged);
};

struct PlayerOptions {
    /// Only those of its fields are read that both interfaces have alike.
    EnvOptions shared;
    StartOptions start;
    Seats players;
    SightOptions observation;
    /// Empty is all.
    std::vector<std::string> heads;
    Between latency;
    float misclicks = 0;
    bool expert = false;
    std::string policy;

    /// Formulas of the script language.
    ByName<std::string> features;
    ByName<std::string> counts;
    ByName<std::string> gains;
    std::string goal;
    std::string failure;
    /// It stands for a set-up line and a goal.
    std::string quest;
    /// For `counts`, and then for `gains`.
    std::vector<float> formula_weights;

    /// Whether the options are for this interface. It fails if they are not, but have a member that needs it.
    static bool are_in(std::string_view json);
    /// Errors give the JSON path.
    static PlayerOptions parse(std::string_view json);

    bool needs_policy() const;
    bool has_formulas() const {
        return !(features.entries.empty() && counts.entries.empty() && gains.entries.empty() && goal.empty() &&
                 failure.empty());
    }

    RC_FIELDS(PlayerOptions, players, observation, heads, latency, misclicks, expert, policy, features, counts, gains,
              goal, failure, quest);
};

}  // namespace rc
