#include "sim/agents/env/heads.hpp"

#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"
#include "sim/agents/env/choices.hpp"
#include "sim/replay/replay.hpp"
#include "sim/route/step.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/world/holdings.hpp"

namespace rc {
namespace {

using H = BuiltInHead;

constexpr std::array<Point, 8> kCompass = {{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}};
constexpr std::array<std::string_view, 8> kCompassNames = {"north", "north-east", "east", "south-east",
                                                           "south", "south-west", "west", "north-west"};

/// For each set of steps, a bit for each of them in the order of the compass.
constexpr auto kByCompass = [] {
    std::array<u8, kAllSteps + 1> table{};
    for (Steps steps = 0; steps <= kAllSteps; ++steps) {
        for (size_t i = 0; i < kCompass.size(); ++i)
            table[steps] |= (steps & bit_of_step(kCompass[i].x, kCompass[i].y)) != 0 ? 1u << i : 0;
    }
    return table;
}();

/// Of the head `prayer`, from its third choice on.
constexpr std::array kProtections = {Protection::magic, Protection::ranged, Protection::melee};
constexpr size_t kFirstProtection = 2;

std::vector<std::string> choices_of(BuiltInHead head, size_t npcs) {
    std::vector<std::string> names = {"none"};
    if (head == H::move) {
        for (const std::string_view pace : {"walk", "run"}) {
            for (const std::string_view way : kCompassNames) names.push_back(fmt::format("{} {}", pace, way));
        }
    }
    for (size_t row = 0; head == H::attack && row < npcs; ++row) names.push_back(fmt::format("npc{}", row));
    if (head == H::prayer) names.insert(names.end(), {"off", "magic", "ranged", "melee"});
    if (head == H::eat) names.insert(names.end(), {"food", "combination food"});
    if (head == H::drink) names.emplace_back("prayer");
    return names;
}

u64 allowed_moves(const World& world) {
    const Player& player = world.player(kAgent);
    const Fighter& fighter = world.part<PlayerFighter>(kAgent).fighter;
    if (world.now() < std::max({fighter.frozen_until, fighter.stunned_until, player.busy_until})) return 0;
    const u64 ways = kByCompass[open_steps(world.map(), player.at, 1)];
    return ways << 1 | (player.energy > 0 ? ways << 9 : 0);
}

/// A bit for each Supply that the player has, needs, and can take now.
u64 allowed_supplies(const World& world, const Provisions& provisions) {
    const Player& player = world.player(kAgent);
    const auto& ready_at = world.part<Appetite>(kAgent).ready_at;
    const auto bit = [&](Supply supply, Skill skill) {
        const auto place = static_cast<size_t>(supply);
        // The sign of each says that it holds.
        const int all = -provisions.portions[place] & (player.level(skill) - player.base_level(skill)) &
                        ~(world.now() - ready_at[static_cast<size_t>(provisions.course[place])]);
        return u64{static_cast<u32>(all) >> 31} << place;
    };
    return bit(Supply::food, Skill::hitpoints) | bit(Supply::combination, Skill::hitpoints) |
           bit(Supply::prayer, Skill::prayer);
}

/// A run ends after one tile if the second is blocked.
Action move_of(const World& world, size_t choice) {
    const Point way = kCompass[(choice - 1) % kCompass.size()];
    Tile to = world.player(kAgent).at.moved(way.x, way.y);
    if (choice <= kCompass.size()) return Action::walk(Goal::tile(to.point()));
    if (can_step(world.map(), to, way.x, way.y, 1)) to = to.moved(way.x, way.y);
    return Action::run(Goal::tile(to.point()));
}

}  // namespace

std::vector<TimedAction> own_head_lines(const EnvOptions& options) {
    std::vector<TimedAction> lines;
    i64 number = 0;
    for (size_t head = 0; head < options.own_heads.size(); ++head) {
        const std::vector<std::string>& choices = options.own_heads[head].choices;
        for (size_t choice = 0; choice < choices.size(); ++choice, ++number) {
            within(fmt::format("own_heads[{}].choices[{}]", head, choice), [&] {
                const std::string text = plain_typography(choices[choice]);
                for (const std::string_view action : split(text, ';')) {
                    Words words(action);
                    lines.push_back({read_action(words), 0, number});
                }
            });
        }
    }
    return lines;
}

Heads::Heads(const EnvOptions& options, const World& start, std::span<const TimedAction> own_lines) {
    for (const BuiltInHead head : options.heads) {
        Place& place = places_[static_cast<size_t>(head)];
        if (place.kept != 0) fail("heads: \"{}\" is listed twice", name_of(head));
        place = {static_cast<u8>(names_.size()), static_cast<u8>(choice_count_), ~u64{0}, u64{1} << choice_count_};
        add({std::string(name_of(head)), choices_of(head, options.observation.npcs)});
    }
    built_in_heads_ = names_.size();
    built_in_choices_ = choice_count_;

    i64 number = 0;
    for (const OwnHead& head : options.own_heads) {
        HeadNames names{head.name, {"none"}};
        auto& choices = own_.emplace_back(1);
        for (const std::string& choice : head.choices) {
            names.choices.push_back(choice);
            std::ranges::copy_if(own_lines, std::back_inserter(choices.emplace_back()),
                                 [&](const TimedAction& line) { return line.tick == number; });
            ++number;
        }
        add(std::move(names));
    }

    const std::vector<Prayer>& prayers = start.content().prayers;
    for (size_t i = prayers.size(); start.has(Subsystem::prayer) && i-- > 0;) {
        if (prayers[i].protection != Protection::none && meets(start.player(kAgent), prayers[i].requirements))
            prayers_[static_cast<size_t>(prayers[i].protection)] = PrayerId(static_cast<i32>(i));
    }
    for (size_t i = 0; i < kProtections.size(); ++i) {
        if (prayers_[static_cast<size_t>(kProtections[i])]) prayer_choices_ |= u64{1} << (kFirstProtection + i);
    }
}

void Heads::add(HeadNames head) {
    sizes_.push_back(std::ssize(head.choices));
    choice_count_ += head.choices.size();
    names_.push_back(std::move(head));
}

u64 Heads::allowed_prayers(const World& world) const {
    const Prayers& prayers = world.part<Prayers>(kAgent);
    const bool can_pray =
        world.player(kAgent).level(Skill::prayer) > 0 && world.now() >= prayers.overheads_blocked_until;
    return static_cast<u64>(prayers.protection != Protection::none) << 1 | (can_pray ? prayer_choices_ : 0);
}

u64 Heads::allowed(const World& world, const Situation& situation) const {
    const auto placed = [&](BuiltInHead head, u64 bits) {
        const Place& place = places_[static_cast<size_t>(head)];
        return (bits | 1) * place.first_choice;
    };
    const u64 supplies = allowed_supplies(world, situation.provisions);
    return placed(H::move, allowed_moves(world)) |
           placed(H::attack, u64{situation.attackable | situation.usable} << 1) |
           placed(H::prayer, allowed_prayers(world)) | placed(H::eat, (supplies & 3) << 1) |
           placed(H::drink, supplies >> 1);
}

void Heads::write_mask(u64 allowed, u8* out) const {
    std::fill(out + built_in_choices_, out + choice_count_, 1);
    spread_bits(allowed, built_in_choices_, out);
}

void Heads::submit_prayer(World& world, size_t choice) const {
    const Protection now = world.part<Prayers>(kAgent).protection;
    const Protection wanted = choice < kFirstProtection ? Protection::none : kProtections[choice - kFirstProtection];
    if (wanted == now) return;
    const bool is_on = wanted != Protection::none;
    world.submit(kAgent, {.type = ActionType::pray,
                          .choice = prayers_[static_cast<size_t>(is_on ? wanted : now)].value,
                          .count = is_on ? 1 : 0});
}

void Heads::submit_own(World& world, const i64* choices) const {
    for (const auto& head : own_) {
        for (const TimedAction& line : head[static_cast<size_t>(*choices++)]) world.submit(kAgent, aimed(world, line));
    }
}

// The order is that in which the actions disturb each other least: handling an item ends an attack.
int Heads::submit(World& world, const Situation& situation, const i64* choices) const {
    int masked = 0;
    // A head that is not there has the first bit too.
    const u64 allowed = situation.allowed | 1;
    const auto chosen = [&](BuiltInHead head) {
        const Place& place = places_[static_cast<size_t>(head)];
        const size_t choice = static_cast<size_t>(choices[place.head]) & place.kept;
        const size_t is_allowed = allowed >> (place.first_bit + choice) & 1;
        masked += static_cast<int>(is_allowed ^ 1);
        return choice & -is_allowed;
    };
    const auto take = [&](Supply supply) {
        world.submit(kAgent,
                     {.type = ActionType::consume, .item = situation.provisions.first[static_cast<size_t>(supply)]});
    };
    if (const size_t prayer = chosen(H::prayer); prayer != 0) submit_prayer(world, prayer);
    const size_t meal = chosen(H::eat);
    if (meal == 1) take(Supply::food);
    if (chosen(H::drink) != 0) take(Supply::prayer);
    if (meal == 2) take(Supply::combination);
    if (!own_.empty()) submit_own(world, choices + built_in_heads_);
    const size_t move = chosen(H::move);
    if (const size_t row = chosen(H::attack); row != 0) {
        const NpcHandle npc = world.handle_of(situation.rows[row - 1]);
        const Player& player = world.player(kAgent);
        // As with a left click, what cannot be attacked gets its first option that does anything.
        const ActionType type = (situation.usable >> (row - 1) & 1) != 0 ? ActionType::interact : ActionType::attack;
        const bool goes_on = player.intent.type == type && player.intent.npc == npc && player.actions.empty();
        if (!goes_on) world.submit(kAgent, {.type = type, .npc = npc});
    } else if (move != 0) {
        world.submit(kAgent, move_of(world, move));
    }
    return masked;
}

}  // namespace rc
