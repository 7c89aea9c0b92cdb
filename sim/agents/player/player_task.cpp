#include "sim/agents/player/player_task.hpp"

#include "libs/json/writer.hpp"
#include "sim/replay/set_up.hpp"

namespace rc {
namespace {

std::vector<TimedAction> own_lines_of(const EnvOptions& options, const std::shared_ptr<const Pack>& pack) {
    if (options.own_heads.empty()) return {};
    ActionFile file = options.action_file();
    file.actions = own_head_lines(options);
    Tags tags;
    set_up(file, pack, tags, {});
    return file.actions;
}

PlayerLayout layout_of(const PlayerOptions& options, const Starts& starts) {
    const World& start = starts.fullest().front();
    std::vector<std::string> items = options.observation.items;
    for (const auto& entry : options.start.supplies.entries) items.push_back(entry.first);
    PlayerLayout layout{RowCounts::of(options.observation, start), KnownItems(starts.fullest(), items),
                        NpcLooks(start)};
    for (const SeatOptions& seat : options.players.all) layout.teams.push_back(seat.team);
    return layout;
}

void write_kinds(JsonWriter& out, const World& start) {
    const Content& content = start.content();
    const Encounter* encounter = encounter_of(start);
    const auto list = [&](std::string_view key, const auto& rows, auto&& name_of_row) {
        out.key(key).list([&] {
            for (const auto& row : rows) out.value(name_of_row(row));
        });
    };
    const auto own_name = [](const auto& row) { return row.name; };
    list("items", content.items, own_name);
    list("locs", activities_of(content).loc_kinds, own_name);
    if (encounter == nullptr) return list("npcs", content.npcs, own_name);
    list("npcs", encounter->roles, [&](const Role& role) { return content.find(role.npc)->name; });
    list("hazards", encounter->hazards, own_name);
    out.field("attacks", encounter->attack_names);
}

}  // namespace

PlayerTask::PlayerTask(PlayerOptions given, std::shared_ptr<const Pack> loaded, TaskFormulas compiled)
    : options(std::move(given)),
      pack(std::move(loaded)),
      formulas(std::move(compiled)),
      starts(std::make_shared<const Starts>(options, options.start, pack)),
      supplies(pack, start()),
      layout(layout_of(options, *starts)),
      observer(options, layout, start()),
      controls(options, layout, start(), own_lines_of(options.shared, pack)) {
    for (const SeatOptions& wanted : options.players.all) {
        Seat& seat = seats.emplace_back(Seat{PlayerId(static_cast<i32>(seats.size()))});
        if (!wanted.scripted) agents.push_back(seat.id);
        if (wanted.scripted || options.expert) {
            within(fmt::format("players[{}].without", seat.id.value),
                   [&] { seat.policy.emplace(pack, 0, wanted.without, seat.id, layout.teams); });
        }
        has_rivals = has_rivals || layout.are_rivals(seat.id, PlayerId(0));
    }
}

std::string PlayerTask::describe() const {
    std::vector<std::string> terms(enum_names(Term{}).begin(), enum_names(Term{}).end());
    for (const auto* table : {&options.counts, &options.gains}) {
        for (const auto& entry : table->entries) terms.push_back(entry.first);
    }
    std::vector<float> weights(options.shared.rewards.values.begin(), options.shared.rewards.values.end());
    weights.insert(weights.end(), options.formula_weights.begin(), options.formula_weights.end());
    JsonWriter out;
    out.object([&] {
        out.field("worlds", options.shared.worlds);
        out.field("world_bytes", start().size_in_bytes());
        out.field("agents", agents);
        out.field("features", observer.features());
        out.field("heads", controls.names);
        out.field("terms", terms);
        out.field("weights", weights);
        out.key("kinds").object([&] { write_kinds(out, start()); });
    });
    return out.take();
}

}  // namespace rc
