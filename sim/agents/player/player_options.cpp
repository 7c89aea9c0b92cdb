#include "sim/agents/player/player_options.hpp"

#include <cmath>

#include "libs/json/schema.hpp"

namespace rc {

ByteSpan player_env_schema();

namespace {

constexpr i64 kMostSeats = 16;
constexpr i32 kMostLatency = 10;

template <class Record>
std::vector<std::string_view> keys_of(const Record& record) {
    std::vector<std::string_view> keys;
    for_each_field(record, [&](std::string_view name, const auto& /*field*/) { keys.push_back(name); });
    return keys;
}

/// Reads those of the record's fields that the object has and `is_wanted` accepts.
template <class Record, class Predicate>
void read_members(JsonView root, Record& record, Predicate&& is_wanted) {
    for_each_field(record, [&]<class T>(std::string_view name, T& field) {
        if (const auto member = root.find(name); member && is_wanted(name)) {
            field = T();
            member->read(field);
        }
    });
}

void read_weights(JsonView root, PlayerOptions& options) {
    std::vector<std::string_view> names(enum_names(Term{}).begin(), enum_names(Term{}).end());
    for (const auto& [key, table] : {std::pair("counts", &options.counts), std::pair("gains", &options.gains)}) {
        for (const auto& [name, formula] : table->entries) {
            if (std::ranges::count(names, name) > 0) root.at(key).at(name).reject("there is a term of that name");
            names.push_back(name);
        }
    }
    std::vector<float> weights(names.size());
    if (const auto given = root.find("rewards")) {
        given->allow_only(names);
        for (const auto& [name, weight] : given->members()) {
            if (!std::isfinite(weight.single())) weight.reject("a weight has to be a finite number");
            weights[static_cast<size_t>(std::ranges::find(names, name) - names.begin())] = weight.single();
        }
    } else {
        const bool can_be_won = !options.shared.encounter.empty() || !options.goal.empty() ||
                                std::ranges::any_of(options.players.all,
                                                    [&](auto& one) { return one.team != options.players.all[0].team; });
        std::ranges::fill(weights, 1.0F);
        std::ranges::copy((can_be_won ? usual_weights() : open_world_weights()).values, weights.begin());
    }
    std::copy_n(weights.begin(), Terms::kCount, options.shared.rewards.values.begin());
    options.formula_weights.assign(weights.begin() + Terms::kCount, weights.end());
}

void check_together(JsonView root, const PlayerOptions& options) {
    for (const std::string_view key : {"wave", "one_wave", "expert", "policy"}) {
        const auto given = root.find(key);
        if (given && options.shared.encounter.empty() && given->text() != "false")
            given->reject("it needs an \"encounter\"");
    }
    if (options.latency.least < 0 || options.latency.most > kMostLatency)
        root.at("latency").reject("it has to be from 0 to {} ticks", kMostLatency);
    if (std::ranges::all_of(options.players.all, &SeatOptions::scripted))
        root.at("players").reject("at least one has to be an agent");
    if (options.needs_policy() && options.shared.encounter.empty())
        root.at("players").reject("a scripted one needs an \"encounter\"");
}

}  // namespace

void from_json(JsonView view, Between& between) {
    const auto ends = view.is_list() ? view.as<std::array<i32, 2>>() : std::array{view.as<i32>(), view.as<i32>()};
    if (ends[0] < 0 || ends[0] > ends[1] || ends[1] == INT32_MAX)
        view.reject("expected a number from 0, or [least, most]");
    between = {ends[0], ends[1]};
}

void from_json(JsonView view, NamedStack& stack) {
    if (view.is_list() && view.size() != 2) view.reject("expected an item, or [item, count]");
    const JsonView item = view.is_list() ? view[0] : view;
    stack.item = item.is_number() ? std::to_string(item.as<i32>()) : item.string();
    stack.count = view.is_list() ? static_cast<i32>(view[1].integer(1, INT32_MAX)) : 1;
}

void from_json(JsonView view, KitOptions& kit) {
    if (view.is_string()) return void(kit = {.like = view.string()});
    view.read_fields(kit, {});
    kit.is_bare = kit.like.empty();
}

void from_json(JsonView view, KitChoices& kits) {
    kits.all = view.is_list() ? view.as<std::vector<KitOptions>>() : std::vector{view.as<KitOptions>()};
    if (kits.all.empty()) view.reject("there has to be at least one");
}

void from_json(JsonView view, Seats& seats) {
    seats.all = view.is_list() ? view.as<std::vector<SeatOptions>>()
                               : std::vector<SeatOptions>(static_cast<size_t>(view.integer(1, kMostSeats)));
    if (seats.all.empty() || std::ssize(seats.all) > kMostSeats) view.reject("expected 1 to {} players", kMostSeats);
}

StartOptions StartOptions::with(std::string_view json) const {
    const JsonDocument document(json);
    StartOptions changed = *this;
    document.root().allow_only(keys_of(changed));
    read_members(document.root(), changed, [](std::string_view /*name*/) { return true; });
    return changed;
}

bool PlayerOptions::are_in(std::string_view json) {
    return within("options", [&] {
        const JsonDocument document(json);
        if (document.root().get("interface", Interface::compact) == Interface::player) return true;
        const std::vector<std::string_view> compact = keys_of(EnvOptions());
        for (const auto& keys : {keys_of(PlayerOptions()), keys_of(StartOptions())}) {
            for (const std::string_view key : keys) {
                const auto given = document.root().find(key);
                if (given && std::ranges::count(compact, key) == 0) given->reject(R"(it needs "interface": "player")");
            }
        }
        return false;
    });
}

PlayerOptions PlayerOptions::parse(std::string_view json) {
    return within("options", [&] {
        const JsonDocument document(json);
        const JsonView root = document.root();
        PlayerOptions options;
        std::vector<std::string_view> own = keys_of(options.start);
        std::ranges::copy(keys_of(options), std::back_inserter(own));
        own.emplace_back("rewards");
        std::vector<std::string_view> all = keys_of(options.shared);
        all.insert(all.end(), own.begin(), own.end());
        root.allow_only(all);
        const auto is_any = [](std::string_view /*name*/) { return true; };
        read_members(root, options.shared, [&](std::string_view name) { return std::ranges::count(own, name) == 0; });
        read_members(root, options.start, is_any);
        read_members(root, options, is_any);
        JsonSchema(player_env_schema()).check(root);
        if (!options.quest.empty()) {
            if (options.quest.find('"') != std::string::npos) root.at("quest").reject("no quest has such a name");
            options.shared.set_up.push_back(fmt::format("ready_for \"{}\"", options.quest));
            if (options.goal.empty()) options.goal = fmt::format("finished(\"{}\")", options.quest);
        }
        check_together(root, options);
        read_weights(root, options);
        return options;
    });
}

bool PlayerOptions::needs_policy() const {
    return expert || !policy.empty() || std::ranges::any_of(players.all, &SeatOptions::scripted);
}

}  // namespace rc
