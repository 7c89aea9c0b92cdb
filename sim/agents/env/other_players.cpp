#include "sim/agents/env/other_players.hpp"

#include "sim/systems/combat/hits.hpp"

namespace rc {
namespace {

constexpr std::array kNames = {"present",
                               "hitpoints",
                               "dx",
                               "dy",
                               "attack_wait",
                               "protected_from.melee",
                               "protected_from.ranged",
                               "protected_from.magic",
                               "is_target",
                               "attacks_agent"};
constexpr float kBound = 4;

}  // namespace

std::vector<Feature> features_of_other_players(const World& world) {
    std::vector<Feature> features;
    for (size_t number = 1; number < world.players().size(); ++number) {
        for (const std::string_view name : kNames)
            features.push_back(
                {fmt::format("player{}.{}", number, name), name == "dx" || name == "dy" ? -kBound : 0, kBound});
    }
    return features;
}

void observe_other_players(const World& world, float* out) {
    const Player& agent = world.player(kAgent);
    const auto part_of = [](int count, int unit) {
        return std::clamp(static_cast<float>(count) / static_cast<float>(unit), -kBound, kBound);
    };
    const auto flag = [](bool holds) { return holds ? 1.0F : 0.0F; };
    for (PlayerId id(1); id.value < std::ssize(world.players()); ++id.value, out += kNames.size()) {
        const Player& other = world.player(id);
        std::fill_n(out, kNames.size(), 0.0F);
        if (!other.is_alive() || other.at.level != agent.at.level) continue;
        const Protection protection = world.part<Prayers>(id).protection;
        const std::array<float, kNames.size()> seen = {
            1,
            part_of(other.level(Skill::hitpoints), other.base_level(Skill::hitpoints)),
            part_of(other.at.x - agent.at.x, 32),
            part_of(other.at.y - agent.at.y, 32),
            part_of(std::max(world.part<PlayerFighter>(id).fighter.next_attack - world.now(), 0), 8),
            flag(protection == Protection::melee),
            flag(protection == Protection::ranged),
            flag(protection == Protection::magic),
            flag(target_of(world, Actor::of(kAgent)) == Actor::of(id)),
            flag(target_of(world, Actor::of(id)) == Actor::of(kAgent))};
        std::ranges::copy(seen, out);
    }
}

}  // namespace rc
