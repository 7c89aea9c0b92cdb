#pragma once

// A thin front to CLI11, so that only one source file pays for its header.

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "libs/base/fields.hpp"
#include "libs/base/function_ref.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): the library's name.
class App;
class Option;
}  // namespace CLI

namespace rc {

enum ExitStatus { kSuccess = 0, kFailure = 1, kWrongUsage = 2 };

class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}
    Option& required();
    /// What the help calls the value, such as "FILE".
    Option& label(const std::string& text);

private:
    CLI::Option* option_;
};

/// A program or one of its subcommands. An option's names are like "-o,--output", or a bare word for a positional one.
/// The variables that options fill must live until the command has run: see `keep`.
class Command {
public:
    /// What all commands of a program share.
    struct Program {
        std::function<int()> chosen;
        std::vector<std::shared_ptr<void>> kept;
    };

    Command(CLI::App& app, Program& program) : app_(&app), program_(&program) {}

    Command subcommand(const std::string& name, const std::string& summary);
    /// Shown at the end of --help.
    void examples(std::initializer_list<std::string_view> lines);
    /// What the command does. It gives the exit status.
    void on_run(std::function<int()> action);

    /// A new T that lives as long as the command.
    template <class T>
    T& keep() {
        auto value = std::make_shared<T>();
        program_->kept.push_back(value);
        return *value;
    }

    void flag(const std::string& names, bool& value, const std::string& help);
    /// Calls `take` for each value given. An Error from it is wrong usage.
    Option parsed(const std::string& names, std::function<void(const std::string&)> take, const std::string& help,
                  bool repeats = false);

    /// For strings, paths and named enums, and optionals and lists of them.
    template <class T>
    Option option(const std::string& names, T& value, const std::string& help) {
        return parsed(
            names, [&value](const std::string& text) { store(value, text); }, help, kIsA<T, std::vector>);
    }

    /// For integers, and optionals and lists of them.
    template <class T>
    Option number(const std::string& names, T& value, i64 least, i64 most, const std::string& help) {
        const auto take = [&value, least, most](const std::string& text) {
            const i64 parsed_value = number_between(text, least, most);
            if constexpr (kIsA<T, std::vector>) {
                value.push_back(static_cast<typename T::value_type>(parsed_value));
            } else if constexpr (kIsA<T, std::optional>) {
                value = static_cast<typename T::value_type>(parsed_value);
            } else {
                value = static_cast<T>(parsed_value);
            }
        };
        return parsed(names, take, help, kIsA<T, std::vector>).label("N");
    }

    Option real(const std::string& names, double& value, double least, double most, const std::string& help);

    static i64 number_between(std::string_view text, i64 least, i64 most);

private:
    template <class T>
    static void store(T& value, const std::string& text) {
        if constexpr (kIsA<T, std::vector>) {
            store(value.emplace_back(), text);
        } else if constexpr (kIsA<T, std::optional>) {
            store(value.emplace(), text);
        } else if constexpr (NamedEnum<T>) {
            value = static_cast<T>(choice(text, enum_names(value)));
        } else {
            value = text;
        }
    }
    static size_t choice(const std::string& text, std::span<const std::string_view> names);
    CLI::App* app_;
    Program* program_;
};

/// The whole of a `main`: declares, parses, runs, and turns every failure into a message and an exit status.
int run_program(const std::string& name, const std::string& summary, int argc, char** argv,
                FunctionRef<void(Command)> declare);

}  // namespace rc
