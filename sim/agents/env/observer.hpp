#pragma once

#include "sim/agents/env/knowledge.hpp"
#include "sim/agents/env/npc_looks.hpp"
#include "sim/agents/env/scaling.hpp"
#include "sim/agents/lowest.hpp"

namespace rc {

/// A number of the observation, with its bounds.
struct Feature {
    std::string name;
    float low = 0;
    float high = 1;

    RC_FIELDS(Feature, name, low, high);
};

/// A list for melee, ranged and magic, with the value at that one's place.
template <class T>
std::array<T, 3> one_of_three(Protection which, T value) {
    return {static_cast<T>(which == Protection::melee) * value, static_cast<T>(which == Protection::ranged) * value,
            static_cast<T>(which == Protection::magic) * value};
}

/// Calls `visit(name, value)` for each of a row's features. Such a list has three.
template <class Row, class Visit>
void for_each_feature(const Row& row, Visit&& visit) {
    for_each_field(row, [&]<class T>(std::string_view name, const T& value) {
        if constexpr (kIsArray<T>) {
            for (size_t i = 0; i < value.size(); ++i)
                visit(fmt::format("{}.{}", name, enum_names(Protection{})[i + 1]), value[i]);
        } else {
            visit(std::string(name), value);
        }
    });
}

/// Turns a world into the numbers that an agent sees. docs/compact-interface.md lists them.
class Observer {
public:
    /// For worlds that begin like this one.
    Observer(const EnvOptions& options, const World& start);

    const std::vector<Feature>& features() const { return features_; }
    std::span<const TagId> cues() const { return cues_; }

    /// Writes a float for each feature. Of the situation, it reads the provisions, and fills what concerns NPCs.
    void observe(const World& world, const EpisodeMemory& memory, Situation& situation, float* out) const;

private:
    struct Counts;
    /// A key is an NPC's rank, its distance and then its slot. Its offset comes along.
    using Nearest = Lowest<u64, ObservationOptions::kMostNpcs>;

    template <class Units>
    void add_features(const std::string& prefix, const Units& units);
    Nearest find_nearest(const World& world) const;
    void observe_npcs(const World& world, const EpisodeMemory& memory, std::span<const u64> keys, Situation& situation,
                      Counts& counts) const;

    size_t rows_;
    /// How many of the last features are about other players.
    size_t of_other_players_ = 0;
    int range_;
    int grid_;
    Point origin_;
    bool has_more_arenas_ = false;
    Scaling scaling_;
    NpcLooks looks_;
    std::vector<Variable> variables_;
    std::vector<TagId> cues_;
    bool has_cue_details_ = false;
    std::vector<Feature> features_;
};

}  // namespace rc
