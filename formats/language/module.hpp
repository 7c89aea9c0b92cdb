#pragma once

// One JSON file of content with its script, while they are compiled. The JSON has the rows, and whoever reads a table
// asks here for the handlers that belong to it.

#include <deque>

#include "formats/language/catalogue.hpp"
#include "formats/language/program.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/json/value.hpp"

namespace rc::rcs {

/// A field of a row that a handler can fill.
struct HookPoint {
    std::string_view event;
    Effects* effects = nullptr;
    Signature signature;
    /// The number in `on stage(2)`, or 0 if the event has no argument.
    i32 number = 0;
};

class Module {
public:
    struct Constant {
        const Binding* binding = nullptr;
        std::shared_ptr<const SourceText> source;
        /// Nothing if it is not stated.
        Type type;
    };
    /// A declaration, with the file that has it.
    template <class T>
    struct Found {
        const ScriptFile& file;
        const T& own;
    };

    /// `program` may be null. The root's document has to outlive the module.
    Module(Catalogue& catalogue, JsonView root, std::string name, std::shared_ptr<const Program> program);

    JsonView root() const { return root_; }
    const std::string& name() const { return name_; }
    /// Whether its fields hold the blocks of format version 1.
    bool is_version_1() const { return is_version_1_; }
    bool is_typed() const { return is_typed_; }
    bool has(const SourceText& source) const;
    /// Fails if the file is of version 2 and has one of these members, which belong in its script.
    void refuse_members(std::initializer_list<std::string_view> keys) const;

    /// Whether its items and NPCs may be new without saying so.
    bool all_may_be_new = false;
    /// Whether a script that names an unknown thing is left out, in place of being an error.
    bool leaves_out = false;
    /// For a policy: its variables are its own, and its procedures replace no routine before this one.
    std::optional<size_t> first_own_routine;

    /// For a policy: nobody gets its handlers, sections and dialogues, so they are reported as out of place.
    void forbid_rules() { has_rules_ = false; }
    /// Adds the names of its tags, constants, variables and procedures.
    void declare();
    /// Once all names are known. It checks the constants too.
    void compile_procedures();
    /// The row of a routine that it defines. It is a new one unless it can take the place of one of that name.
    size_t routine_row(const Routine& routine);

    const Constant* constant(const std::string& name) const;
    void add_constant_names(std::vector<std::string_view>& names) const;
    /// Whether a declaration of that name had a syntax error.
    bool is_broken(const std::string& name) const;
    bool has_procedure(const std::string& name) const;

    /// These give the declarations, which are then no longer reported as out of place.
    std::vector<Found<Handler>> take_handlers(FunctionRef<bool(std::string_view event)> is_wanted);
    std::vector<Found<Handler>> take(std::vector<Handler> ScriptFile::*list);
    std::vector<Found<Section>> take_sections(std::string_view noun);
    /// The `name` of each `on talk` that has one.
    std::vector<std::string> names_of_talks() const;
    bool has_stories() const;
    bool has_activities() const;

    /// The sections that name this row.
    std::vector<Found<Section>> sections_for(std::string_view noun, std::string_view row);
    /// The names in sections that have fitted no row so far.
    std::vector<Found<Node>> names_left(std::string_view noun) const;
    /// Sets the fields that the section has handlers for.
    void attach(const ScriptFile& file, const Section& section, std::span<const HookPoint> points);

    /// A handler's block. Its `when` is part of it unless the condition is asked for apart.
    Effects effects_of(const ScriptFile& file, const Handler& handler, const Signature& signature,
                       bool with_when = false);
    Condition condition_of(const ScriptFile& file, const Handler& handler, const Signature& signature);
    /// These give none after an error.
    std::optional<i32> constant_of(const ScriptFile& file, const Node& node, Type type);
    /// A number, a text, a tile or a list of those, for a reader of JSON rows.
    JsonValue json_of(const ScriptFile& file, const Node& node);
    /// Keeps it for as long as the module, since a deferred check may look at it.
    JsonView keep(JsonValue value) { return kept_.emplace_back(std::move(value)).view(); }

    /// Keeps a Fault or an Error of `work` as an error at that place, and then gives false.
    bool attempt(const ScriptFile& file, Position at, FunctionRef<void()> work);
    /// Reports what nobody has taken. `events` are those that could have stood at the top of a file.
    void report_the_rest(std::span<const std::string_view> events);

private:
    std::span<const ScriptFile> files() const;
    /// Those whose handlers, sections and dialogues count.
    std::span<const ScriptFile> files_of_rules() const { return has_rules_ ? files() : std::span<const ScriptFile>(); }
    void claim_name(const ScriptFile& file, const std::string& name, Position at);
    void declare_variable(const ScriptFile& file, const Binding& binding);
    void declare_procedure(const ScriptFile& file, const Procedure& procedure);
    void find_waiting_procedures();
    bool compile_procedure(const ScriptFile& file, const Procedure& procedure, size_t row);
    void check_constants();
    void settle(std::vector<Diagnostic> errors);

    Catalogue& catalogue_;
    JsonView root_;
    std::string name_;
    std::shared_ptr<const Program> program_;
    bool is_version_1_;
    bool is_typed_;
    struct NamedSection {
        Found<Section> section;
        const Node& name;
        std::string pattern;
    };
    /// By their noun, once they are asked for.
    std::map<std::string, std::vector<NamedSection>> sections_;
    bool has_rules_ = true;

    std::map<std::string, Site> declared_;
    std::map<std::string, Constant> constants_;
    std::set<std::string> broken_;
    std::vector<std::pair<Found<Procedure>, size_t>> procedures_;
    /// Handlers, sections and their names.
    std::set<const void*> taken_;
    std::map<const Handler*, Effects> compiled_;
    std::deque<JsonValue> kept_;
};

}  // namespace rc::rcs
