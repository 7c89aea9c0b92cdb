#include "formats/compile/encounter/triggers.hpp"

#include "formats/compile/encounter/parts.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// The type of the local `id` in a trigger of that event.
rcs::Type type_of_id(std::string_view event) {
    constexpr std::pair<std::string_view, std::string_view> kEventsByType[] = {
        {"npc_type", "died spawned despawned transformed"},
        {"item",
         "item_created item_destroyed equipped unequipped consumed dropped taken deposited withdrawn bought sold"},
        {"prayer", "prayer_on prayer_off"},
        {"skill", "experience level_up failed"},
        {"tag", "cue interacted"},
        {"spell", "cast"},
        {"style", "hit"},
        {"phase", "phase"}};
    for (const auto& [type, events] : kEventsByType) {
        if (std::ranges::count(split(events, ' '), event) > 0) return rcs::type_named(type);
    }
    return rcs::kInt;
}

}  // namespace

std::optional<size_t> TriggerReader::event_named(std::string_view name) const {
    const auto found = std::ranges::find(words_.events, name);
    return found != words_.events.end() ? std::optional<size_t>(found - words_.events.begin()) : std::nullopt;
}

std::vector<std::string_view> TriggerReader::events_with(std::initializer_list<std::string_view> more) const {
    std::vector<std::string_view> events{"every", "tick"};
    events.insert(events.end(), more);
    events.insert(events.end(), words_.events.begin(), words_.events.end());
    return events;
}

rcs::Signature TriggerReader::signature_of(const Trigger& trigger) const {
    if (trigger.on < 0 && module_.is_typed()) return encounter_signature();
    const std::string_view event = trigger.on >= 0 ? words_.events[static_cast<size_t>(trigger.on)] : "";
    const bool is_of_npcs = !trigger.about.empty() && !trigger.about_player;
    return {trigger.about_player && trigger.about.empty() ? rcs::kPlayer : (is_of_npcs ? rcs::kNpc : rcs::kActor),
            rcs::kActor,
            {{"id", type_of_id(event)}, {"here", rcs::kTile}},
            event == "died" || event == "despawned"};
}

void TriggerReader::add(Trigger trigger, bool once) {
    if (once && next_once_ == 0) fail("there can be 64 triggers that fire once");
    if (once) trigger.once = std::exchange(next_once_, next_once_ << 1);
    if (trigger.phase >= 0) {
        Phase& phase = made_.phases[static_cast<size_t>(trigger.phase)];
        phase.once |= trigger.once;
        trigger.name = fmt::format("in {}, ", phase.name);
    }
    if (trigger.on < 0) {
        trigger.name += fmt::format("first {}, every {}", trigger.first, trigger.every);
    } else {
        const auto event = static_cast<size_t>(trigger.on);
        made_.awaited.at(event / 64) |= u64{1} << event % 64;
        trigger.name += fmt::format("on {}{}", words_.events[event], trigger.about_player ? " of player" : "");
        for (const NpcId npc : trigger.about) trigger.name += npc ? " of " + catalogue_[npc].name : "";
    }
    made_.triggers.push_back(std::move(trigger));
}

void TriggerReader::declare_phases() {
    for (const JsonView entry : module_.root().items_of("phases"))
        phase_sites_.push_back({std::make_shared<const rcs::SourceText>(rcs::SourceText{"", "", {entry}}), {1, 1}});
    for (const auto& found : module_.take_sections("phase")) {
        for (const rcs::Node& name : found.own.names) {
            module_.attempt(found.file, name.at, [&] {
                if (!catalogue_.names("phase").all(name.text).empty()) fail("another phase has this name");
                if (made_.phases.size() == UINT8_MAX) fail("there can be {} phases", UINT8_MAX);
                catalogue_.names("phase").add(name.text, static_cast<i32>(made_.phases.size()));
                made_.phases.push_back({name.text});
                phase_sites_.push_back(found.file.site(name.at));
            });
        }
    }
}

void TriggerReader::read() {
    const JsonView root = module_.root();
    catalogue_.each_row(root, "triggers", [&](JsonView entry) { read_json(entry, -1); });
    int number = 0;
    for (const JsonView phase : root.items_of("phases")) {
        made_.phases[static_cast<size_t>(number)].enter = effects_in(catalogue_, phase, "enter", encounter_signature());
        const rcs::Override row(catalogue_.workspace.row, fmt::format("phases[{}]", number));
        catalogue_.each_row(phase, "triggers", [&](JsonView entry) { read_json(entry, number); });
        ++number;
    }
    const std::vector<std::string_view> events = events_with({"start"});
    for (const auto& [file, handler] :
         module_.take_handlers([&](auto event) { return std::ranges::count(events, event) > 0; }))
        handler.event == "start" ? read_beginning(file, handler, made_.start) : read_handler(file, handler, -1);
    for (const auto& [file, section] : module_.take_sections("phase")) {
        for (const rcs::Node& name : section.names) {
            const i32 phase = catalogue_.names("phase").meant(name.text);
            for (const rcs::Handler& handler :
                 phase >= 0 ? std::span(section.handlers) : std::span<const rcs::Handler>()) {
                handler.event == "enter" ? read_beginning(file, handler, made_.phases[static_cast<size_t>(phase)].enter)
                                         : read_handler(file, handler, phase);
            }
        }
    }
}

void TriggerReader::report_the_rest() {
    module_.report_the_rest(events_with({"start", "talk", "option", "use"}));
}

void TriggerReader::read_json(JsonView source, int phase) {
    Trigger trigger{.phase = phase, .every = source.get("every", 0)};
    trigger.first = source.get("first", trigger.every);
    const auto on = source.find("on");
    if (on.has_value() == (trigger.first > 0)) source.reject(R"(a trigger has either "on", or "every" or "first")");
    if (on) trigger.on = static_cast<int>(on->choice(words_.events));
    const auto who = source.find("who");
    if (who && !on) who->reject(R"(it needs "on")");
    for (const JsonView one : !who ? std::vector<JsonView>() : who->is_list() ? who->items() : std::vector{*who}) {
        if (one.is_string() && lower_case(one.string()) == "player") {
            trigger.about_player = true;
        } else {
            trigger.about.emplace_back(read_name(catalogue_, one, "npc"));
        }
    }
    const rcs::Override own(catalogue_.workspace.signature, signature_of(trigger));
    if (const auto when = source.find("when")) read_content(catalogue_, *when, trigger.when);
    trigger.effects = effects_in(catalogue_, source, "do", catalogue_.workspace.signature);
    at_path(source, [&] { add(trigger, source.get("once", false)); });
}

void TriggerReader::read_beginning(const rcs::ScriptFile& file, const rcs::Handler& handler, Effects& effects) {
    module_.attempt(file, handler.at, [&] {
        if (handler.once || !handler.arguments.empty()) fail(R"(this event has no arguments, and no "once")");
        if (effects) fail("there is a handler for this already");
        effects = module_.effects_of(file, handler, encounter_signature(), true);
    });
}

void TriggerReader::read_times(const rcs::ScriptFile& file, const rcs::Handler& handler, Trigger& trigger) {
    const auto ticks = [&](const rcs::Node& node, i32 least = 1) {
        const i32 number = module_.constant_of(file, node, rcs::kInt).value_or(1);
        if (number < least) rcs::reject(node.at, "expected at least {}", count_of(static_cast<size_t>(least), "tick"));
        return number;
    };
    const std::vector<rcs::Node>& given = handler.arguments;
    const bool repeats = handler.event == "every";
    const bool has_first =
        repeats && given.size() == 2 && given[1].form == rcs::Form::argument && given[1].text == "first";
    if (given.size() != 1 && !has_first) fail("expected {}", repeats ? "every(8) or every(8, first = 3)" : "tick(20)");
    trigger.first = ticks(given[0]);
    trigger.every = repeats ? trigger.first : 0;
    if (has_first) trigger.first = ticks(given[1].parts[0], 0);
}

void TriggerReader::read_handler(const rcs::ScriptFile& file, const rcs::Handler& handler, int phase) {
    module_.attempt(file, handler.at, [&] {
        Trigger trigger{.phase = phase};
        if (handler.event == "every" || handler.event == "tick") {
            read_times(file, handler, trigger);
        } else if (const auto event = event_named(handler.event)) {
            trigger.on = static_cast<int>(*event);
            for (const rcs::Node& who : handler.arguments) {
                const bool is_player = who.is_word() && who.text == "player";
                trigger.about_player = trigger.about_player || is_player;
                if (!is_player)
                    trigger.about.emplace_back(
                        module_.constant_of(file, who, rcs::type_named("npc_type")).value_or(-1));
            }
        } else {
            fail("a phase has no event \"{:.40}\"{}", handler.event, suggest(handler.event, events_with({"enter"})));
        }
        const rcs::Signature signature = signature_of(trigger);
        trigger.when = module_.condition_of(file, handler, signature);
        trigger.effects = module_.effects_of(file, handler, signature);
        add(std::move(trigger), handler.once);
    });
}

}  // namespace rc
