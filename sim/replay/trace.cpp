#include "sim/replay/trace.hpp"

#include <fstream>

#include "libs/json/view.hpp"
#include "libs/text/strings.hpp"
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

std::string_view tag_of(const Tags& tags, NpcHandle npc) {
    return npc.slot < tags.npcs.size() && tags.npcs[npc.slot].first == npc ? tags.npcs[npc.slot].second
                                                                           : std::string_view();
}

void write_player(JsonWriter& out, const Player& player, std::string_view tag) {
    write_tag(out, tag);
    write_tile(out, player.at);
    out.field("hitpoints", player.level(Skill::hitpoints));
    out.field("energy", player.energy);
    out.field("running", player.running);
    out.field("route", player.route);
}

void write_event(JsonWriter& out, const Event& event) {
    out.field("type", event.type);
    if (event.player) out.field("player", event.player);
    if (event.npc) out.field("npc", event.npc.slot);
    write_tile(out, event.at);
    if (event.type != EventType::refused) return;
    if (event.reason != Refusal::too_many_actions) out.field("action", event.action);
    out.field("reason", event.reason);
}

/// A trace's lines one by one, since it may be far larger than memory.
class TraceReader {
public:
    explicit TraceReader(const Path& path) : path_(path), must_be_a_file_(path), stream_(path) {}

    /// False at the end.
    bool next() {
        while (std::getline(stream_, text_)) {
            ++line_;
            if (!trim(text_).empty()) return true;
        }
        if (stream_.bad()) fail_on_file(path_, "read");
        text_.clear();
        return false;
    }

    const std::string& text() const { return text_; }

    template <class Use>
    auto with_line(Use&& use) const {
        return within(fmt::format("{}: line {}", path_.string(), line_), [&] { return use(JsonDocument(text_)); });
    }

    JsonDocument document() const {
        return with_line([](const JsonDocument& line) {
            line.root().at("tick").integer();
            return line;
        });
    }

private:
    Path path_;
    InputFile must_be_a_file_;
    std::ifstream stream_;
    std::string text_;
    size_t line_ = 0;
};

std::optional<TraceDifference> compare(JsonView first, JsonView second) {
    if (first == second) return std::nullopt;
    if (first.is_list() && second.is_list()) {
        for (size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
            if (auto difference = compare(first[i], second[i])) return difference;
        }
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
        if (auto difference = ours && theirs ? compare(*ours, *theirs) : std::nullopt) return difference;
    }
    return std::nullopt;
}

}  // namespace

std::string hash_text(const World& world) {
    return fmt::format("{:016x}", hash_of(world));
}

std::string trace_line(const World& world, const Tags& tags) {
    JsonWriter out;
    out.object([&] {
        out.field("tick", world.ticks());
        out.field("hash", hash_text(world));
        out.key("players").list([&] {
            for (size_t i = 0; i < world.players().size(); ++i) {
                out.object(
                    [&] { write_player(out, world.players()[i], i < tags.players.size() ? tags.players[i] : ""); });
            }
        });
        out.key("npcs").list([&] {
            for (size_t slot = 0; slot < world.npcs().size(); ++slot) {
                if (!world.npcs()[slot].id) continue;
                out.object([&] {
                    out.field("slot", slot);
                    out.field("id", world.npcs()[slot].id);
                    write_tag(out, tag_of(tags, world.handle_of(slot)));
                    write_tile(out, world.npcs()[slot].at);
                });
            }
        });
        out.key("events").list([&] {
            for (const Event& event : world.events()) out.object([&] { write_event(out, event); });
        });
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
        auto difference = has_line[0] && has_line[1] ? compare(line.root(), traces[1].document().root())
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
