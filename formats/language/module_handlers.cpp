// A module's handlers, and the rows that they belong to.

#include "formats/language/compiler.hpp"
#include "formats/language/module.hpp"
#include "formats/language/parser.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/text/strings.hpp"

namespace rc::rcs {
namespace {

const HookPoint& point_for(const Section& section, const Handler& handler, i32 number,
                           std::span<const HookPoint> points) {
    std::vector<std::string_view> events;
    for (const HookPoint& one : points) {
        if (one.event == handler.event && one.number == number) return one;
        if (events.empty() || events.back() != one.event) events.push_back(one.event);
    }
    if (handler.event == "stage") reject(handler.at, "it has no stage {}", number);
    reject(handler.at, "{} has no event \"{:.40}\"{}", section.noun, handler.event, suggest(handler.event, events));
}

}  // namespace

std::vector<Module::Found<Handler>> Module::take_handlers(FunctionRef<bool(std::string_view)> is_wanted) {
    std::vector<Found<Handler>> found;
    for (const ScriptFile& file : files_of_rules()) {
        for (const Handler& handler : file.handlers) {
            if (is_wanted(handler.event) && taken_.insert(&handler).second) found.push_back({file, handler});
        }
    }
    return found;
}

std::vector<Module::Found<Handler>> Module::take(std::vector<Handler> ScriptFile::*list) {
    std::vector<Found<Handler>> found;
    for (const ScriptFile& file : list == &ScriptFile::responses ? files() : files_of_rules()) {
        for (const Handler& handler : file.*list) {
            taken_.insert(&handler);
            found.push_back({file, handler});
        }
    }
    return found;
}

std::vector<Module::Found<Section>> Module::take_sections(std::string_view noun) {
    std::vector<Found<Section>> found;
    for (const ScriptFile& file : files_of_rules()) {
        for (const Section& section : file.sections) {
            if (section.noun != noun) continue;
            taken_.insert(&section);
            found.push_back({file, section});
        }
    }
    return found;
}

std::vector<std::string> Module::names_of_talks() const {
    std::vector<std::string> names;
    for (const ScriptFile& file : files_of_rules()) {
        for (const Handler& handler : file.handlers) {
            for (const Node& argument : handler.arguments) {
                const bool is_name =
                    handler.event == "talk" && argument.form == Form::argument && argument.text == "name";
                if (is_name && argument.parts[0].form == Form::quoted) names.push_back(argument.parts[0].text);
            }
        }
    }
    return names;
}

bool Module::has_stories() const {
    return std::ranges::any_of(files_of_rules(), [](const ScriptFile& file) {
        return !file.dialogues.empty() || std::ranges::count(file.handlers, "talk", &Handler::event) > 0 ||
               std::ranges::count(file.sections, "quest", &Section::noun) > 0;
    });
}

bool Module::has_activities() const {
    const auto is_handler = [](const Handler& one) {
        return one.event == "talk" || one.event == "option" || one.event == "use";
    };
    const auto is_section = [](const Section& one) { return one.noun == "resource" || one.noun == "recipe"; };
    return std::ranges::any_of(files_of_rules(), [&](const ScriptFile& file) {
        return std::ranges::any_of(file.handlers, is_handler) || std::ranges::any_of(file.sections, is_section);
    });
}

std::vector<Module::Found<Section>> Module::sections_for(std::string_view noun, std::string_view row) {
    std::vector<Found<Section>> found;
    const std::string key = name_key(row);
    auto [known, is_new] = sections_.try_emplace(std::string(noun));
    for (const Found<Section>& section : is_new ? take_sections(noun) : std::vector<Found<Section>>()) {
        for (const Node& name : section.own.names) known->second.push_back({section, name, name_key(name.text)});
    }
    for (const NamedSection& one : known->second) {
        if (!fits_pattern(key, one.pattern)) continue;
        taken_.insert(&one.name);
        if (found.empty() || &found.back().own != &one.section.own) found.push_back(one.section);
    }
    return found;
}

std::vector<Module::Found<Node>> Module::names_left(std::string_view noun) const {
    std::vector<Found<Node>> found;
    for (const ScriptFile& file : files_of_rules()) {
        for (const Section& section : file.sections) {
            for (const Node& name : section.names) {
                if (section.noun == noun && !taken_.contains(&name)) found.push_back({file, name});
            }
        }
    }
    return found;
}

void Module::attach(const ScriptFile& file, const Section& section, std::span<const HookPoint> points) {
    std::set<const HookPoint*> filled;
    for (const Handler& handler : section.handlers) {
        const HookPoint* point = nullptr;
        const bool is_found = attempt(file, handler.at, [&] {
            const bool has_number = handler.arguments.size() == 1 && handler.event == "stage";
            if (!has_number && !handler.arguments.empty())
                reject(handler.arguments[0].at, "this event has no arguments");
            if (handler.once) reject(handler.at, "only a handler of the encounter or of a phase can be \"once\"");
            const i32 number = has_number ? constant_of(file, handler.arguments[0], kInt).value_or(1) : 0;
            point = &point_for(section, handler, number, points);
            if (!filled.insert(point).second) reject(handler.at, "there is a handler for this already");
        });
        if (!is_found) continue;
        if (!compiled_.contains(&handler))
            compiled_.emplace(&handler, effects_of(file, handler, point->signature, true));
        *point->effects = compiled_.at(&handler);
    }
}

/// Where rows are left out, the reader of the row gets an Error for an unknown name.
void Module::settle(std::vector<Diagnostic> errors) {
    if (catalogue_.workspace.leaves_out && !errors.empty() && std::ranges::all_of(errors, &Diagnostic::is_unknown_name))
        fail("{}: {}", errors.front().site.place(), errors.front().cause);
    std::ranges::move(errors, std::back_inserter(catalogue_.workspace.errors));
}

Effects Module::effects_of(const ScriptFile& file, const Handler& handler, const Signature& signature, bool with_when) {
    std::vector<Diagnostic> errors;
    Compiler compiler(catalogue_, file.source, signature, errors);
    const Node guarded =
        with_when && handler.when
            ? node_of(Form::block, handler.at, "", node_of(Form::branch, handler.at, "", handler.when, handler.body))
            : Node();
    const Effects effects{compiler.effects(guarded ? guarded : handler.body, handler.actor)};
    settle(std::move(errors));
    return effects;
}

Condition Module::condition_of(const ScriptFile& file, const Handler& handler, const Signature& signature) {
    if (!handler.when && !(handler.actor && handler.once)) return {};
    std::vector<Diagnostic> errors;
    const Condition when{
        Compiler(catalogue_, file.source, signature, errors).formula(handler.when, kTruth, handler.actor)};
    settle(std::move(errors));
    return when;
}

std::optional<i32> Module::constant_of(const ScriptFile& file, const Node& node, Type type) {
    return Compiler(catalogue_, file.source, {{}, {}}, catalogue_.workspace.errors).constant(node, type);
}

JsonValue Module::json_of(const ScriptFile& file, const Node& node) {
    const Constant* known = node.is_word() ? constant(node.text) : nullptr;
    const Node& own = known != nullptr && known->binding->value.form == Form::quoted ? known->binding->value : node;
    if (own.form == Form::quoted) return JsonValue(std::string_view(own.text));
    if (own.is_word() && (own.text == "true" || own.text == "false")) return JsonValue(own.text == "true");
    JsonValue list = JsonValue::list();
    if (own.form == Form::list) {
        for (const Node& element : own.parts) list.push(json_of(file, element));
        return list;
    }
    const std::optional<i32> number = constant_of(file, own, kAny);
    if (!number) throw Fault();
    if (!is_tile_value(*number)) return JsonValue(i64{*number});
    const Tile tile = tile_in_value(*number);
    for (const i64 part : {i64{tile.x}, i64{tile.y}, i64{tile.level}}) list.push(JsonValue(part));
    return list;
}

void Module::report_the_rest(std::span<const std::string_view> events) {
    std::vector<Diagnostic>& errors = catalogue_.workspace.errors;
    for (const ScriptFile& file : files()) {
        for (const Handler& handler : file.handlers) {
            if (taken_.contains(&handler)) continue;
            errors.push_back({file.site(handler.at), fmt::format("a script of this kind has no event \"{:.40}\"{}",
                                                                 handler.event, suggest(handler.event, events))});
        }
        for (const auto& [list, word] :
             {std::pair(&file.dialogues, "dialogue"), std::pair(&file.responses, "respond")}) {
            for (const Handler& handler : *list) {
                if (!taken_.contains(&handler))
                    errors.push_back({file.site(handler.at), fmt::format("a script of this kind has no \"{}\"", word)});
            }
        }
        for (const Section& section : file.sections) {
            if (!taken_.contains(&section))
                errors.push_back(
                    {file.site(section.at), fmt::format("a script of this kind has no \"{}\"", section.noun)});
        }
    }
}

}  // namespace rc::rcs
