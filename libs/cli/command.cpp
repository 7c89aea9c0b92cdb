#include "libs/cli/command.hpp"

#include <algorithm>
#include <charconv>
#include <new>
#include <sstream>

#include <CLI/CLI.hpp>

#include "libs/base/error.hpp"
#include "libs/cli/console.hpp"
#include "libs/cli/outline.hpp"
#include "libs/cli/signals.hpp"
#include "libs/files/input_guard.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// CLI11 says only that a subcommand is required when one is mistyped.
std::string explain(const CLI::App& app, const CLI::ParseError& error, std::span<char*> arguments) {
    std::vector<std::string_view> names;
    for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
    const bool lacks_value = dynamic_cast<const CLI::ArgumentMismatch*>(&error) != nullptr;
    if (names.empty() || lacks_value || !app.get_subcommands().empty()) return error.what();
    if (arguments.size() < 2) return fmt::format("a command is needed: {}", join(names, ", "));
    return fmt::format("\"{}\" is not a command{}", arguments[1], suggest(arguments[1], names));
}

CommandOutline outline_of(const CLI::App& app) {
    CommandOutline outline{app.get_name(), app.get_description()};
    for (const CLI::Option* option : app.get_options()) {
        OptionOutline& one = outline.options.emplace_back();
        for (const std::string& name : option->get_snames()) one.names.push_back("-" + name);
        for (const std::string& name : option->get_lnames()) one.names.push_back("--" + name);
        if (option->get_items_expected_max() > 0)
            one.label = option->get_type_name().empty() ? "VALUE" : option->get_type_name();
        one.help = option->get_description();
        one.is_required = option->get_required();
        one.repeats = option->get_expected_max() > 1;
    }
    const std::string footer = app.get_footer();
    for (const std::string_view line : split(footer, '\n')) {
        if (line.starts_with(' ')) outline.examples.emplace_back(trim(line));
    }
    for (const CLI::App* command : app.get_subcommands({})) outline.commands.push_back(outline_of(*command));
    return outline;
}

/// Like --version, these print their text and end the parse.
void declare_self_descriptions(CLI::App& app) {
    const auto print = [](const std::string& text) { throw CLI::CallForVersion(std::string(trim(text)), kSuccess); };
    const auto print_page = [&app, print] { print(man_page(outline_of(app), RC_VERSION)); };
    const auto print_script = [&app, print](const CLI::results_t& shells) {
        print(completion_script(outline_of(app), lower_case(shells.back())));
        return true;
    };
    app.add_flag_callback("--man", print_page, "Print the man page and exit");
    app.add_option("--completion", print_script, "Print completions for bash, zsh or fish, and exit")
        ->type_name("SHELL");
}

}  // namespace

Option& Option::required() {
    option_->required();
    return *this;
}

Option& Option::label(const std::string& text) {
    option_->type_name(text);
    return *this;
}

Command Command::subcommand(const std::string& name, const std::string& summary) {
    app_->require_subcommand(1);
    CLI::App* child = app_->add_subcommand(name, summary);
    child->require_subcommand(0, 0);
    return {*child, *program_};
}

void Command::examples(std::initializer_list<std::string_view> lines) {
    app_->footer(fmt::format("Examples:\n  {}", join(lines, "\n  ")));
}

void Command::on_run(std::function<int()> action) {
    app_->final_callback([program = program_, action = std::move(action)] { program->chosen = action; });
}

void Command::flag(const std::string& names, bool& value, const std::string& help) {
    app_->add_flag_callback(
        names, [&value] { value = true; }, help);
}

Option Command::parsed(const std::string& names, std::function<void(const std::string&)> take, const std::string& help,
                       bool repeats) {
    const auto take_all = [names, take = std::move(take)](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) take(value);
        } catch (const Error& error) {
            throw CLI::ValidationError(std::string(split(names, ',').back()), error.what());
        }
        return true;
    };
    CLI::Option* option = app_->add_option(names, take_all, help);
    if (repeats) option->expected(1, -1)->allow_extra_args(!names.starts_with('-'))->take_all();
    return Option(option);
}

Option Command::real(const std::string& names, double& value, double least, double most, const std::string& help) {
    const auto take = [&value, least, most](const std::string& text) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        const bool is_in_range = value >= least && value <= most;
        if (error != std::errc() || end != text.data() + text.size() || !is_in_range)
            fail("expected a number from {} to {}, found \"{}\"", least, most, text);
    };
    return parsed(names, take, help).label("X");
}

i64 Command::number_between(std::string_view text, i64 least, i64 most) {
    const auto number = parse_integer(trim(text));
    if (!number || *number < least || *number > most) {
        fail("expected a whole number from {} to {}, found \"{}\"", least, most, text);
    }
    return *number;
}

size_t Command::choice(const std::string& text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lower_case(text));
    if (found == names.end()) fail("\"{}\" is unknown{}", text, suggest(text, names));
    return static_cast<size_t>(found - names.begin());
}

int run_program(const std::string& name, const std::string& summary, int argc, char** argv,
                FunctionRef<void(Command)> declare) {
    const auto report = [&](std::string_view message, int status) {
        tell("{}: {}", name, message);
        if (status == kWrongUsage) tell("Try `{} --help`.", name);
        return status;
    };
    set_up_signals();
    const InputGuard guard;
    try {
        CLI::App app(summary, name);
        Command::Program program;
        app.set_version_flag("--version", name + " " RC_VERSION);
        declare(Command(app, program));
        declare_self_descriptions(app);
        try {
            app.parse(argc, argv);
        } catch (const CLI::Success& request) {
            std::ostringstream text;
            const int status = app.exit(request, text);
            write_output(text.str());
            flush_output();
            return status;
        } catch (const CLI::ParseError& error) {
            return report(explain(app, error, {argv, static_cast<size_t>(argc)}), kWrongUsage);
        }
        const int status = program.chosen();
        flush_output();
        return status;
    } catch (const UsageError& error) {
        return report(error.what(), kWrongUsage);
    } catch (const std::bad_alloc&) {
        return report("out of memory", kFailure);
    } catch (const std::exception& error) {
        return report(error.what(), kFailure);
    }
}

}  // namespace rc
