#include "tests/support/agents.hpp"

#include "cmds/env/tasks.hpp"
#include "formats/compile/encounter/encounter_compiler.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

struct ChoicePlace {
    size_t head = 0;
    size_t choice = 0;
    size_t in_mask = 0;
};

ChoicePlace place_of_choice(const std::vector<HeadNames>& heads, std::string_view wanted) {
    ChoicePlace place;
    for (const HeadNames& head : heads) {
        for (place.choice = 0; place.choice < head.choices.size(); ++place.choice, ++place.in_mask) {
            if (head.name + " " + head.choices[place.choice] == wanted) return place;
        }
        ++place.head;
    }
    fail("there is no choice {}", wanted);
}

}  // namespace

bool is_among_encounters(std::string_view name) {
    const std::vector<std::string> all = built_in_encounters();
    return is_among_cases(static_cast<u64>(std::ranges::find(all, name) - all.begin()));
}

Agents::Agents(std::string_view members) : Agents(load_task(EnvOptions::parse(fmt::format("{{{}}}", members)))) {}

Agents::Agents(std::shared_ptr<const Task> task)
    : batch(std::move(task)),
      actions(batch.size() * batch.task().heads.sizes().size()),
      observations(batch.size() * batch.task().observer.features().size()),
      final_observations(observations.size()),
      rewards(batch.size()),
      terms(batch.size() * Terms::kCount),
      masks(batch.size() * batch.task().heads.choice_count()),
      terminated(batch.size()),
      truncated(batch.size()),
      episodes(batch.size()) {
    buffers = {sizeof buffers, observations.data(),       masks.data(),
               rewards.data(), terminated.data(),         truncated.data(),
               terms.data(),   final_observations.data(), episodes.data()};
    batch.reset(nullptr, nullptr, buffers);
}

void Agents::step(std::initializer_list<std::string_view> choices) {
    std::ranges::fill(actions, 0);
    for (const std::string_view choice : choices) {
        const ChoicePlace place = place_of_choice(batch.task().heads.names(), choice);
        actions[place.head] = static_cast<i64>(place.choice);
    }
    step();
}

void Agents::choose_at_random(size_t world, u64 number) {
    Random random{number};
    const std::span<const i64> sizes = batch.task().heads.sizes();
    for (size_t head = 0; head < sizes.size(); ++head)
        actions[world * sizes.size() + head] = random.below(static_cast<int>(sizes[head]));
}

float Agents::feature(std::string_view name) const {
    const std::vector<Feature>& features = batch.task().observer.features();
    return observations.at(static_cast<size_t>(std::ranges::find(features, name, &Feature::name) - features.begin()));
}

bool Agents::allows(std::string_view choice) const {
    return masks[place_of_choice(batch.task().heads.names(), choice).in_mask] != 0;
}

Players::Players(std::string_view members)
    : Players(load_task(PlayerOptions::parse(fmt::format(R"({{"interface": "player", {}}})", members)))) {}

Players::Players(std::shared_ptr<const PlayerTask> task)
    : batch(std::move(task)),
      rewards(batch.size() * batch.task().agents.size()),
      terminated(rewards.size()),
      episodes(rewards.size()) {
    const size_t rows = rewards.size();
    actions.resize(rows * batch.task().controls.sizes.size());
    observations.resize(rows * batch.task().observer.features().size());
    terms.resize(rows * batch.task().term_count());
    masks.resize(rows * batch.task().controls.choice_count);
    buffers = {sizeof buffers, observations.data(), masks.data(), rewards.data(), terminated.data(),
               nullptr,        terms.data(),        nullptr,      episodes.data()};
    batch.reset(nullptr, nullptr, buffers);
}

void Players::step(std::initializer_list<std::string_view> choices, size_t agent) {
    std::ranges::fill(actions, 0);
    const std::vector<HeadNames>& heads = batch.task().controls.names;
    for (const std::string_view choice : choices) {
        const ChoicePlace place = place_of_choice(heads, choice);
        actions[agent * heads.size() + place.head] = static_cast<i64>(place.choice);
    }
    step();
}

void Players::choose_at_random(u64 number) {
    Random random{number};
    const std::vector<i64>& sizes = batch.task().controls.sizes;
    const u8* mask = masks.data();
    for (size_t i = 0; i < actions.size(); mask += sizes[i++ % sizes.size()]) {
        int found = 0;
        const i64 size = random.chance(1, 8) ? sizes[i % sizes.size()] : 1;
        for (i64 choice = 0; choice < size; ++choice) {
            if (mask[choice] != 0 && random.chance(1, ++found)) actions[i] = choice;
        }
    }
}

float Players::feature(std::string_view name, size_t agent) const {
    const std::vector<Feature>& features = batch.task().observer.features();
    const auto found = std::ranges::find(features, name, &Feature::name);
    if (found == features.end()) fail("there is no feature {}", name);
    return observations.at(agent * features.size() + static_cast<size_t>(found - features.begin()));
}

bool Players::allows(std::string_view choice, size_t agent) const {
    const Controls& controls = batch.task().controls;
    return masks[agent * controls.choice_count + place_of_choice(controls.names, choice).in_mask] != 0;
}

}  // namespace rc::test
