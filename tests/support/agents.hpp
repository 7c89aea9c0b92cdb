#pragma once

#include "sim/agents/env/batch.hpp"
#include "sim/agents/player/player_batch.hpp"

namespace rc::test {

/// Whether a slow test of each built-in encounter takes this one: all of them, unless there are fewer than 100 cases.
bool is_among_encounters(std::string_view name);

/// An environment with all its buffers, reset.
struct Agents {
    Batch batch;
    std::vector<i64> actions;
    std::vector<float> observations;
    std::vector<float> final_observations;
    std::vector<float> rewards;
    std::vector<float> terms;
    std::vector<u8> masks;
    std::vector<u8> terminated;
    std::vector<u8> truncated;
    std::vector<RcEnvEpisode> episodes;
    RcEnvBuffers buffers{};

    /// The members of the options, without their braces.
    explicit Agents(std::string_view members);
    explicit Agents(std::shared_ptr<const Task> task);

    /// Steps with `actions`.
    void step() { batch.step(actions.data(), buffers); }
    /// The first world makes these choices, such as "prayer magic", and no others.
    void step(std::initializer_list<std::string_view> choices);
    /// A world's choices depend only on the number that it is given.
    void choose_at_random(size_t world, u64 number);

    // These are of the first world.
    const World& world() const { return batch.episode(0).world(); }
    float feature(std::string_view name) const;
    bool allows(std::string_view choice) const;
    float term(Term which) const { return terms[static_cast<size_t>(which)]; }
};

/// The same for the player interface. `agent` is a row of the first world.
struct Players {
    PlayerBatch batch;
    std::vector<i64> actions;
    std::vector<float> observations;
    std::vector<float> rewards;
    std::vector<float> terms;
    std::vector<u8> masks;
    std::vector<u8> terminated;
    std::vector<RcEnvEpisode> episodes;
    RcEnvBuffers buffers{};

    explicit Players(std::string_view members);
    explicit Players(std::shared_ptr<const PlayerTask> task);

    void step() { batch.step(actions.data(), buffers); }
    /// That agent makes these choices, and the others none.
    void step(std::initializer_list<std::string_view> choices, size_t agent = 0);
    /// In each row a few heads get a choice that their masks allow.
    void choose_at_random(u64 number);

    const World& world() const { return batch.episode(0).world(); }
    const Player& player(i32 number = 0) const { return world().player(PlayerId(number)); }
    float feature(std::string_view name, size_t agent = 0) const;
    bool allows(std::string_view choice, size_t agent = 0) const;
    float term(Term which) const { return terms[static_cast<size_t>(which)]; }
};

}  // namespace rc::test
