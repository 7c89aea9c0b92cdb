// A module's constants, variables and procedures.

#include "formats/language/module.hpp"

#include "formats/language/compiler.hpp"
#include "formats/language/parser.hpp"
#include "libs/text/strings.hpp"

namespace rc::rcs {
namespace {

/// `calls` gets the name of each call that stands as a statement.
bool may_wait(const Node& node, FunctionRef<bool(const std::string&)> calls) {
    if (node.form == Form::wait || node.form == Form::say || node.form == Form::choice) return true;
    if (node.form == Form::after || node.form == Form::fork) return false;
    if (node.form == Form::effect || node.form == Form::go_to) return calls(node.parts[0].text);
    return std::ranges::any_of(node.parts, [&](const Node& part) { return may_wait(part, calls); });
}

bool takes_the_same(const Routine& one, const Routine& other) {
    const auto type_of = [](const std::string& text) { return parse_parameter(text).type; };
    return one.is_formula == other.is_formula && one.self_type == other.self_type && one.result == other.result &&
           std::ranges::equal(one.parameters, other.parameters, {}, type_of, type_of);
}

/// An untyped routine may have the name of a typed one by chance.
bool may_replace(const Routine& known, const Routine& untyped) {
    return known.self_type == "any" ||
           (known.is_formula == untyped.is_formula && known.parameters.size() == untyped.parameters.size());
}

}  // namespace

Module::Module(Catalogue& catalogue, JsonView root, std::string name, std::shared_ptr<const Program> program)
    : all_may_be_new(root.get("new", false)),
      leaves_out(root.get("optional", false)),
      catalogue_(catalogue),
      root_(root),
      name_(std::move(name)),
      program_(std::move(program)),
      is_version_1_(root.get("version", 1) == 1),
      is_typed_(!is_version_1_ && root.get("typed", true)) {}

std::span<const ScriptFile> Module::files() const {
    return program_ ? program_->files : std::span<const ScriptFile>();
}

bool Module::has(const SourceText& source) const {
    return source.name == name_ ||
           std::ranges::any_of(files(), [&](const ScriptFile& file) { return file.source.get() == &source; });
}

void Module::refuse_members(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : {"script", "typed"}) {
        if (const auto member = is_version_1_ ? root_.find(key) : std::nullopt)
            member->reject("this needs \"version\": 2; rc-export upgrade rewrites a file of version 1");
    }
    for (const std::string_view key : keys) {
        if (const auto member = is_version_1_ ? std::nullopt : root_.find(key))
            member->reject(
                "in version 2 these are in the file's \"script\"; rc-export upgrade moves those of version 1");
    }
}

bool Module::attempt(const ScriptFile& file, Position at, FunctionRef<void()> work) {
    std::vector<Diagnostic>& errors = catalogue_.workspace.errors;
    try {
        work();
        return true;
    } catch (const Fault& fault) {
        if (!fault.cause.empty()) errors.push_back({file.site(fault.at.line != 0 ? fault.at : at), fault.cause});
    } catch (const Error& error) {
        errors.push_back({file.site(at), error.what()});
    }
    return false;
}

void Module::claim_name(const ScriptFile& file, const std::string& name, Position at) {
    constexpr std::array<std::string_view, 10> kFixed = {"self", "target", "player",  "true",   "false",
                                                         "none", "not",    "players", "skills", "npcs"};
    if (!is_typed_) return;
    if (enum_named<Register>(name)) reject(at, "{} is the name of a register", name);
    if (std::ranges::count(kFixed, name) > 0 || is_keyword(name)) reject(at, "{} is a word of the language", name);
    const auto [earlier, is_new] = declared_.emplace(name, file.site(at));
    if (!is_new) reject(at, "{} is declared already, at {}", name, earlier->second.place());
}

void Module::declare() {
    for (const ScriptFile& file : files()) {
        std::ranges::copy(file.errors, std::back_inserter(catalogue_.workspace.errors));
        broken_.insert(file.broken_names.begin(), file.broken_names.end());
        for (const Node& tag : file.tags) catalogue_.resolve("tag", tag.text);
        for (const Binding& binding : file.constants) {
            const bool is_sound = attempt(file, binding.at, [&] {
                claim_name(file, binding.name, binding.at);
                const Type type = binding.type.empty() ? Type() : checked_type(binding.type, binding.at);
                constants_[binding.name] = {&binding, file.source, type};
            });
            if (!is_sound) broken_.insert(binding.name);
        }
    }
    for (const ScriptFile& file : files()) {
        for (const Binding& binding : file.variables) {
            if (!attempt(file, binding.at, [&] { declare_variable(file, binding); })) broken_.insert(binding.name);
        }
        for (const Procedure& procedure : file.procedures) {
            if (!attempt(file, procedure.at, [&] { declare_procedure(file, procedure); }))
                broken_.insert(procedure.name);
        }
    }
}

void Module::declare_variable(const ScriptFile& file, const Binding& binding) {
    claim_name(file, binding.name, binding.at);
    Variable variable{binding.name, enum_named<Scope>(binding.scope).value_or(Scope::world)};
    variable.type = binding.type.empty() && is_typed_ ? "int" : binding.type;
    if (!variable.type.empty() && checked_type(variable.type, binding.at).is(Type::Sort::any)) variable.type.clear();
    if (first_own_routine && variable.scope != Scope::world) reject(binding.at, "a policy has only plain variables");
    if (binding.value) {
        const i32 length = constant_of(file, binding.value, kInt).value_or(1);
        if (length < 1 || length > UINT8_MAX) reject(binding.value.at, "an array has from 1 to {} elements", UINT8_MAX);
        variable.length = static_cast<u8>(length);
    }
    catalogue_.declare_variable(std::move(variable), first_own_routine.has_value());
}

size_t Module::routine_row(const Routine& routine) {
    std::vector<Routine>& routines = catalogue_.content().routines;
    NameTable& names = catalogue_.names(Routine::kNoun);
    const std::span<const i32> known = names.all(routine.name);
    const size_t row = known.empty() ? routines.size() : static_cast<size_t>(known.front());
    if (row < routines.size() && row >= first_own_routine.value_or(0) &&
        (is_typed_ ? takes_the_same(routines[row], routine) : may_replace(routines[row], routine))) {
        const i32 address = routines[row].address;
        (routines[row] = routine).address = address;
        return row;
    }
    names.add(routine.name, static_cast<i32>(routines.size()), true);
    routines.push_back(routine);
    return routines.size() - 1;
}

void Module::declare_procedure(const ScriptFile& file, const Procedure& procedure) {
    claim_name(file, procedure.name, procedure.at);
    if (procedure.parameters.size() > kLocalsPerFrame)
        reject(procedure.at, "a procedure has {} parameters at most", kLocalsPerFrame);
    const auto stated_or = [&](const std::string& type, const char* usual, Position at) {
        if (!type.empty() && is_typed_) checked_type(type, at);
        return !type.empty() ? type : is_typed_ ? usual : "any";
    };
    Routine routine{.name = procedure.name,
                    .is_formula = procedure.is_function,
                    .self_type = stated_or(procedure.self_type, "none", procedure.at),
                    .result = stated_or(procedure.result, procedure.is_function ? "int" : "", procedure.at)};
    if (!procedure.self_type.empty() && !type_named(routine.self_type).is(Type::Sort::place))
        reject(procedure.at, "only player, npc, actor, tile or place can stand before the dot");
    std::set<std::string_view> names{"who"};
    for (const Binding& parameter : procedure.parameters) {
        if (!names.insert(parameter.name).second && is_typed_)
            reject(parameter.at, "no further parameter can be called {}", parameter.name);
        routine.parameters.push_back(fmt::format("{}: {}{}{}", parameter.name,
                                                 stated_or(parameter.type, "int", parameter.at),
                                                 parameter.fallback.empty() ? "" : " = ", parameter.fallback));
    }
    procedures_.emplace_back(Found<Procedure>{file, procedure}, routine_row(routine));
}

void Module::find_waiting_procedures() {
    std::vector<Routine>& routines = catalogue_.content().routines;
    const auto waits = [&](const std::string& name) {
        const std::span<const i32> found = catalogue_.names(Routine::kNoun).all(name);
        return !found.empty() && routines[static_cast<size_t>(found.front())].waits;
    };
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (const auto& [procedure, row] : procedures_) {
            if (!routines[row].waits && may_wait(procedure.own.body, waits)) routines[row].waits = has_changed = true;
        }
    }
}

/// Gives false if it is left out.
bool Module::compile_procedure(const ScriptFile& file, const Procedure& procedure, size_t row) {
    Routine& routine = catalogue_.content().routines[row];
    Signature signature{type_named(routine.self_type), {}};
    for (const std::string& text : routine.parameters) {
        const Parameter parameter = parse_parameter(text);
        signature.locals.push_back({std::string(parameter.name), type_named(parameter.type)});
    }
    std::vector<Diagnostic> errors;
    routine.address =
        Compiler(catalogue_, file.source, signature, errors).routine(procedure, type_named(routine.result));
    if (leaves_out && !errors.empty() && std::ranges::all_of(errors, &Diagnostic::is_unknown_name)) {
        routine.address = 0;
        return false;
    }
    std::ranges::move(errors, std::back_inserter(catalogue_.workspace.errors));
    return true;
}

void Module::compile_procedures() {
    std::set<i32>& left_out = catalogue_.workspace.left_out;
    find_waiting_procedures();
    if (!leaves_out) check_constants();
    for (const auto& [procedure, row] : procedures_) left_out.erase(static_cast<i32>(row));
    // One that is left out takes its callers with it, and those may have been compiled before it.
    for (bool is_settled = false; !std::exchange(is_settled, true);) {
        for (const auto& [procedure, row] : procedures_) {
            if (left_out.contains(static_cast<i32>(row)) || compile_procedure(procedure.file, procedure.own, row))
                continue;
            left_out.insert(static_cast<i32>(row));
            is_settled = false;
        }
    }
}

/// A text, or `none`, without a type means something only where it is used.
void Module::check_constants() {
    for (auto next = constants_.begin(); next != constants_.end();) {
        const Constant& known = next->second;
        const Node& whole = known.binding->value;
        std::vector<Diagnostic> errors;
        Compiler compiler(catalogue_, known.source, {{}, {}}, errors);
        for (const Node& one : whole.form == Form::list ? std::span(whole.parts) : std::span(&whole, 1)) {
            if (known.type || one.form != Form::quoted) compiler.constant(one, known.type ? known.type : kAny);
        }
        std::ranges::copy(errors, std::back_inserter(catalogue_.workspace.errors));
        if (!errors.empty()) broken_.insert(next->first);
        next = errors.empty() ? std::next(next) : constants_.erase(next);
    }
}

const Module::Constant* Module::constant(const std::string& name) const {
    const auto found = constants_.find(name);
    return found != constants_.end() ? &found->second : nullptr;
}

void Module::add_constant_names(std::vector<std::string_view>& names) const {
    for (const auto& [name, known] : constants_) names.emplace_back(name);
}

bool Module::has_procedure(const std::string& name) const {
    return std::ranges::any_of(procedures_, [&](const auto& one) { return one.first.own.name == name; });
}

bool Module::is_broken(const std::string& name) const {
    return broken_.contains(name);
}

}  // namespace rc::rcs
