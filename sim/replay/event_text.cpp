#include "sim/replay/event_text.hpp"

#include "formats/rules/content_names.hpp"
#include "formats/rules/encounter.hpp"
#include "sim/replay/story_lines.hpp"
#include "sim/systems/travel/transports.hpp"
#include "sim/world/actors.hpp"

namespace rc {
namespace {

template <class Row>
std::string name_of_row(const Row* row) {
    return row != nullptr ? row->name : "";
}

std::string place_in_script(const World& world, const Event& event) {
    const std::string source = world.content().source_of(event.amount);
    return source.empty() ? fmt::format("instruction {}", event.amount) : source;
}

}  // namespace

std::string name_of(const World& world, const Tags& tags, Actor actor) {
    if (const std::string_view tag = tags.of(actor); !tag.empty()) return std::string(tag);
    if (actor.is_player())
        return actor.player().value == 0 ? "the player" : fmt::format("player {}", actor.player().value);
    const NpcState* npc = npc_of(world, actor);
    const std::string name = npc != nullptr ? name_of_row(world.content().find(npc->id)) : "";
    return name.empty() ? fmt::format("npc {}", actor.npc().slot) : name;
}

std::string named_in(const World& world, const Event& event) {
    using E = EventType;
    const Content& content = world.content();
    if (event.type >= E::item_created && event.type <= E::withdrawn) return name_of(content, ItemId(event.id));
    switch (event.type) {
        case E::overflow: return std::string(name_of(static_cast<Overflow>(event.id)));
        case E::called_from: return place_in_script(world, event);
        case E::attacked: return std::string(name_of(static_cast<Style>(event.detail)));
        case E::hit: return std::string(name_of(static_cast<Splat>(event.detail)));
        case E::poisoned: return std::string(name_of(static_cast<Splat>(event.id)));
        case E::died:
        case E::spawned:
        case E::despawned:
        case E::transformed: return name_of_row(content.find(NpcId(event.id)));
        case E::prayer_on:
        case E::prayer_off: return name_of_row(content.find(PrayerId(event.id)));
        case E::cast: return name_of_row(content.find(SpellId(event.id)));
        case E::gathered: return name_of_row(activities_of(content).find(ResourceId(event.id)));
        case E::made: return name_of_row(activities_of(content).find(RecipeId(event.id)));
        case E::transported: return passage_numbered(world, event.id) ? passage_numbered(world, event.id).name() : "";
        case E::loc_changed: return name_of_row(activities_of(content).find(LocId(event.id)));
        case E::failed:
        case E::experience:
        case E::level_up: return std::string(name_of(static_cast<Skill>(event.id)));
        case E::phase: return encounter_in(content)->phases[static_cast<size_t>(event.id)].name;
        case E::interacted:
        case E::cue:
            return static_cast<size_t>(event.id) < content.tags.size() ? content.tags[static_cast<size_t>(event.id)]
                                                                       : "";
        case E::message:
        case E::said: return std::string(content.text(TextId(event.id)));
        default: return named_in_story(world, event);
    }
}

std::string event_text(const World& world, const Tags& tags, const Event& event) {
    std::string text = fmt::format(
        "{}: {}", event.subject() ? name_of(world, tags, event.subject()) : to_string(event.at), name_of(event.type));
    if (event.type == EventType::refused)
        return fmt::format("{} {}, {}", text, name_of(event.action), name_of(event.reason));
    if (event.type == EventType::called_from) return "  called from " + named_in(world, event);
    if (event.is_script_fault()) return fmt::format("{} script, at {}", text, place_in_script(world, event));
    if (event.amount != 0 || event.type == EventType::hit) text += fmt::format(" {}", event.amount);
    const std::string named = named_in(world, event);
    if (!named.empty() || event.id >= 0) text += " " + (named.empty() ? fmt::format("#{}", event.id) : named);
    if (is_tile_value(event.other.value)) text += ", " + to_string(tile_in_value(event.other.value));
    if (static_cast<size_t>(event.cause) < world.content().tags.size())
        text += ", " + world.content().tags[static_cast<size_t>(event.cause)];
    if (event.other) text += ", " + name_of(world, tags, event.other);
    return text;
}

std::string backtrace_of(const World& world, const Event& overflow) {
    // By ScriptFault.
    constexpr std::array kCauses = {"it loops for too long without a wait", "its calls nest too deep",
                                    "it jumps out of the code"};
    std::string text = fmt::format("a script was stopped, since {}\n  at {}", kCauses.at(overflow.detail),
                                   place_in_script(world, overflow));
    for (const Event& event : world.events().subspan(static_cast<size_t>(&overflow - world.events().data()) + 1)) {
        if (event.is_script_fault()) break;
        if (event.type == EventType::called_from) text += "\n  called from " + place_in_script(world, event);
    }
    return text;
}

}  // namespace rc
