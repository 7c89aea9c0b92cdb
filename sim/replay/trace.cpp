#include "sim/replay/trace.hpp"

#include "formats/pack/pack.hpp"
#include "formats/rules/content_names.hpp"
#include "libs/files/line_reader.hpp"
#include "libs/json/view.hpp"
#include "libs/text/strings.hpp"
#include "sim/replay/event_text.hpp"
#include "sim/replay/story_lines.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/encounter/encounter.hpp"
#include "sim/systems/encounter/hazards.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/prayer/prayer.hpp"
#include "sim/world/holdings.hpp"
#include "sim/world/snapshot.hpp"

namespace rc {
namespace {

void write_tile(JsonWriter& out, Tile at) {
    out.field("x", at.x);
    out.field("y", at.y);
    out.field("level", at.level);
}

void write_tag(JsonWriter& out, std::string_view tag) {
    out.field("tag", tag.empty() ? std::nullopt : std::optional(tag));
}

void write_holdings(JsonWriter& out, const World& world, PlayerId id) {
    const auto pair_of = [](ItemStack stack) { return std::array{stack.item.value, stack.count}; };
    out.key("inventory").list([&] {
        for (const ItemStack stack : world.part<Inventory>(id).slots) {
            if (stack.item) out.value(pair_of(stack));
        }
    });
    out.key("equipment").object([&] {
        for (size_t slot = 0; slot < kSlotCount; ++slot) {
            const ItemStack stack = world.part<Equipment>(id).worn[slot];
            if (stack.item) out.field(name_of(static_cast<Slot>(slot)), pair_of(stack));
        }
    });
}

void write_player(JsonWriter& out, const World& world, PlayerId id, std::string_view tag) {
    const Player& player = world.player(id);
    write_tag(out, tag);
    write_tile(out, player.at);
    out.field("hitpoints", player.level(Skill::hitpoints));
    out.field("energy", player.energy);
    out.field("running", player.running);
    out.field("route", player.route);
    if (world.has(Subsystem::combat)) out.field("special_energy", world.part<PlayerFighter>(id).special_energy / 10);
    if (world.has(Subsystem::inventory)) write_holdings(out, world, id);
    write_stories(out, world, id);
    if (!world.has(Subsystem::prayer)) return;
    out.field("prayer_points", player.level(Skill::prayer));
    out.key("prayers").list([&] {
        for_each_prayer(world.content(), world.part<Prayers>(id).active,
                        [&](PrayerId /*which*/, const Prayer& prayer) { out.value(prayer.name); });
    });
}

/// Which mechanic a hit is from, or which of an NPC's attacks was made.
void write_origin(JsonWriter& out, const World& world, const Event& event) {
    const std::vector<std::string>& tags = world.content().tags;
    if (static_cast<size_t>(event.cause) < tags.size()) out.field("cause", tags[static_cast<size_t>(event.cause)]);
    const NpcState* npc = event.type == EventType::attacked ? world.find(event.npc) : nullptr;
    if (npc == nullptr) return;
    if (const NpcAttack* attack = Content::row(stats_of(world, *npc).attacks, Id<NpcAttack>(event.id)))
        out.field("attack", attack->name);
}

void write_hazards(JsonWriter& out, const World& world) {
    for (const Hazard& hazard : world.all<Hazard>()) {
        const HazardKind* kind = kind_of(world, hazard);
        if (kind == nullptr) continue;
        out.object([&] {
            out.field("name", kind->name);
            write_tile(out, tile_of(world, hazard));
            out.field("first", hazard.first);
        });
    }
}

void write_event(JsonWriter& out, const World& world, const Event& event, std::span<const i32> causes) {
    out.field("type", event.type);
    const auto place = static_cast<size_t>(&event - world.events().data());
    const i32 cause = event.is_script_fault() ? event.amount : (place < causes.size() ? causes[place] : 0);
    if (const std::string source = cause != 0 ? world.content().source_of(cause) : ""; !source.empty())
        out.field("source", source);
    if (event.player) out.field("player", event.player);
    if (event.npc) out.field("npc", event.npc.slot);
    write_tile(out, event.at);
    if (event.other.is_player()) out.field("other_player", event.other.player());
    if (event.other.is_npc()) out.field("other_npc", event.other.npc().slot);
    if (event.id >= 0) out.field("id", event.id);
    if (const std::string name = named_in(world, event); !name.empty()) out.field("name", name);
    if (event.amount != 0 || event.type == EventType::hit) out.field("amount", event.amount);
    if (encounter_of(world) != nullptr) write_origin(out, world, event);
    if (event.type != EventType::refused) return;
    if (event.reason != Refusal::too_many_actions) out.field("action", event.action);
    out.field("reason", event.reason);
}

void write_npc(JsonWriter& out, const World& world, size_t slot, const Tags& tags) {
    const Actor npc = Actor::of(world.handle_of(slot));
    out.field("slot", slot);
    out.field("id", world.npcs()[slot].id);
    write_tag(out, tags.of(npc));
    write_tile(out, world.npcs()[slot].at);
    if (!world.has(Subsystem::combat)) return;
    out.field("hitpoints", level_of(world, npc, Skill::hitpoints));
    out.field("mode", world.npcs()[slot].mode);
    if (encounter_of(world) == nullptr) return;
    out.field("name", stats_of(world, world.npcs()[slot]).name);
    out.field("max_hitpoints", base_level_of(world, npc, Skill::hitpoints));
    if (const Actor target = target_of(world, npc); target.is_player()) out.field("target", target.player());
}

class TraceReader : public LineReader {
public:
    explicit TraceReader(const Path& path) : LineReader(path), name_(path.string()) {}

    template <class Use>
    auto with_line(Use&& use) const {
        return within(fmt::format("{}: line {}", name_, number()), [&] { return use(JsonDocument(text())); });
    }

    JsonDocument document() const {
        return with_line([](const JsonDocument& line) {
            line.root().at("tick").integer();
            return line;
        });
    }

private:
    std::string name_;
};

std::optional<TraceDifference> difference_between(JsonView first, JsonView second) {
    if (first == second) return std::nullopt;
    if (first.is_list() && second.is_list()) {
        for (size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
            if (auto difference = difference_between(first[i], second[i])) return difference;
        }
        if (first.size() == second.size()) return std::nullopt;
        return TraceDifference{0, first.path(), count_of(first.size(), "item"), count_of(second.size(), "item")};
    }
    if (!first.is_object() || !second.is_object()) return TraceDifference{0, first.path(), first.text(), second.text()};
    // Causes before their effects. A field that only one release writes is no difference.
    std::vector<std::string_view> keys = {"tick", "players", "npcs", "type", "id", "x", "y", "level"};
    for (const auto& [key, member] : first.members()) {
        if (key != "hash") keys.push_back(key);
    }
    keys.emplace_back("hash");
    for (const std::string_view key : keys) {
        const auto ours = first.find(key);
        const auto theirs = second.find(key);
        if (auto difference = ours && theirs ? difference_between(*ours, *theirs) : std::nullopt) return difference;
    }
    return std::nullopt;
}

}  // namespace

std::string_view Tags::of(Actor actor) const {
    if (const auto number = static_cast<size_t>(actor.player().value); number < players.size()) return players[number];
    const NpcHandle npc = actor.npc();
    return npc.slot < npcs.size() && npcs[npc.slot].first == npc ? npcs[npc.slot].second : std::string_view();
}

std::string hash_text(const World& world) {
    return fmt::format("{:016x}", hash_of(world));
}

NpcChoice NpcChoice::named(std::span<const std::string> words, const World& world, const Tags& tags) {
    NpcChoice choice{words.empty()};
    if (choice.is_all) return choice;
    ContentNames names(world.pack().content());
    for (const std::string& word : words) {
        if (std::ranges::count(tags.npcs, lower_case(word), &std::pair<NpcHandle, std::string>::second) > 0 &&
            !word.empty()) {
            choice.tags.push_back(lower_case(word));
        } else if (word != "none") {
            choice.kinds.emplace_back(names.resolve("npc", word));
            for (const i32 namesake : names.table("npc").all(word)) choice.kinds.emplace_back(namesake);
        }
    }
    std::ranges::sort(choice.kinds);
    std::ranges::sort(choice.tags);
    return choice;
}

std::string trace_line(const World& world, const Tags& tags, const NpcChoice& chosen, std::span<const i32> causes) {
    const auto is_shown = [&](Actor actor) {
        if (chosen.is_all || actor.is_player()) return true;
        const NpcState* npc = npc_of(world, actor);
        return (npc != nullptr && std::ranges::binary_search(chosen.kinds, npc->id)) ||
               std::binary_search(chosen.tags.begin(), chosen.tags.end(), tags.of(actor));
    };
    const auto is_about_one_shown = [&](const Event& event) {
        const bool is_gone = event.type == EventType::despawned || event.type == EventType::died;
        return !event.npc || is_shown(event.subject()) || is_shown(event.other) ||
               (is_gone && std::ranges::binary_search(chosen.kinds, NpcId(event.id)));
    };
    JsonWriter out;
    out.object([&] {
        out.field("tick", world.ticks());
        out.field("hash", hash_text(world));
        out.key("players").list([&] {
            for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value)
                out.object([&] { write_player(out, world, id, tags.of(Actor::of(id))); });
        });
        out.key("npcs").list([&] {
            for (size_t slot = 0; slot < world.npcs().size(); ++slot) {
                if (!world.npcs()[slot].is_present()) continue;
                const Actor npc = Actor::of(world.handle_of(slot));
                if (is_shown(npc)) out.object([&] { write_npc(out, world, slot, tags); });
            }
        });
        out.key("events").list([&] {
            for (const Event& event : world.events()) {
                if (is_about_one_shown(event)) out.object([&] { write_event(out, world, event, causes); });
            }
        });
        if (!world.all<Hazard>().empty()) out.key("hazards").list([&] { write_hazards(out, world); });
        if (world.dropped_events() > 0) out.field("dropped_events", world.dropped_events());
    });
    out.end_line();
    return out.take();
}

std::optional<TraceDifference> first_difference(const Path& first, const Path& second) {
    std::array<TraceReader, 2> traces = {TraceReader(first), TraceReader(second)};
    for (bool is_first_line = true;; is_first_line = false) {
        const std::array<bool, 2> has_line = {traces[0].next(), traces[1].next()};
        if (!has_line[0] && !has_line[1]) return std::nullopt;
        if (!is_first_line && traces[0].text() == traces[1].text()) continue;
        const JsonDocument line = traces[has_line[0] ? 0 : 1].document();
        const auto state = [&](size_t i) { return has_line[i] ? "goes on" : "has ended"; };
        auto difference = has_line[0] && has_line[1] ? difference_between(line.root(), traces[1].document().root())
                                                     : TraceDifference{0, "the trace", state(0), state(1)};
        if (!difference) continue;
        difference->tick = line.root().at("tick").integer();
        return difference;
    }
}

std::vector<std::vector<Tile>> read_player_paths(const Path& trace) {
    std::vector<std::vector<Tile>> paths;
    for (TraceReader reader(trace); reader.next();) {
        reader.with_line([&](const JsonDocument& line) {
            const JsonView players = line.root().at("players");
            paths.resize(std::max(paths.size(), players.size()));
            for (size_t i = 0; i < players.size(); ++i) {
                const auto value = [&](std::string_view key, int limit) {
                    return static_cast<int>(players[i].at(key).integer(0, limit - 1));
                };
                paths[i].emplace_back(value("x", kWorldSize), value("y", kWorldSize), value("level", kLevels));
            }
        });
    }
    return paths;
}

}  // namespace rc
