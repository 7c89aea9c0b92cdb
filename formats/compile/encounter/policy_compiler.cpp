#include <set>

#include "formats/compile/encounter/encounter_compiler.hpp"
#include "formats/compile/encounter/parts.hpp"
#include "formats/rules/code.hpp"
#include "formats/rules/encounter_primitives.hpp"
#include "libs/json/schema.hpp"
#include "libs/text/strings.hpp"

namespace rc {

ByteSpan policy_schema();

namespace {

/// Says why a policy cannot have an instruction: it reads what a player cannot see, or it changes the world.
class Fairness {
public:
    explicit Fairness(const Content& content)
        : content_(content),
          first_memory_(static_cast<i32>(content.variable_count(Scope::world))),
          first_routine_(content.routines.size()) {}

    std::string operator()(Operation operation) const {
        std::set<i32> seen;
        for (std::vector<Operation> waiting{operation}; !waiting.empty();) {
            const Operation next = waiting.back();
            waiting.pop_back();
            if (std::string why = why_unfair(next); !why.empty()) return why;
            // The policy's own routines are checked as they are compiled.
            const auto row = static_cast<size_t>(next.operand);
            if (calls_routine(next.opcode) && row < first_routine_ && seen.insert(next.operand).second)
                std::ranges::copy(script_at(content_, content_.routines[row].address), std::back_inserter(waiting));
        }
        return "";
    }

private:
    std::string why_unfair(Operation operation) const {
        if (const auto scope = scope_of(operation.opcode);
            scope && (scope != Scope::world || operation.operand < first_memory_))
            return "a policy has only its own memory; the encounter's variables are hidden from it";
        if (operation.opcode != Opcode::primitive) return "";
        const PrimitiveInfo& info = *primitive_numbered(operation.operand);
        if (operation.operand / kFamilySize != static_cast<int>(Family::policies) && info.has_effect())
            return fmt::format("{} changes the world; a policy can only submit actions, such as do_attack", info.name);
        return info.name == "in_phase" || info.name == "phase_ticks" ? fmt::format("a player cannot see {}", info.name)
                                                                     : "";
    }

    const Content& content_;
    i32 first_memory_;
    size_t first_routine_;
};

void add_shared_routines(ContentCompiler& compiler, size_t first_own) {
    const BuiltInContent& built_in = built_in_content();
    const BuiltInContent::File& file = built_in.policy_routines;
    const JsonDocument shared(file.text);
    rcs::Module module(compiler.catalogue(), shared.root(), std::string(file.path),
                       built_in.program_of(file, shared.root()));
    module.first_own_routine = first_own;
    compiler.add(module);
}

void read_responses(Catalogue& catalogue, rcs::Module& module, Policy& policy) {
    const rcs::Override own(catalogue.workspace.signature, {rcs::kPlayer, {}});
    catalogue.each_row(module.root(), "responses", [&](JsonView entry) {
        Response& response = policy.responses.emplace_back(Response{entry.at("name").string()});
        if (const auto when = entry.find("when")) read_content(catalogue, *when, response.when);
        read_content(catalogue, entry.at("do"), response.effects);
    });
    for (const auto& found : module.take(&rcs::ScriptFile::responses)) {
        const rcs::Handler& handler = found.own;
        module.attempt(found.file, handler.at, [&] {
            if (handler.once || handler.actor || !handler.arguments.empty())
                fail(R"(a response can have only a "when")");
        });
        policy.responses.push_back({handler.event,
                                    module.condition_of(found.file, handler, catalogue.workspace.signature),
                                    module.effects_of(found.file, handler, catalogue.workspace.signature)});
    }
}

MechanicTest read_test(JsonView source, const Policy& policy, const Encounter& encounter) {
    MechanicTest test{.ticks = policy.wins.ticks, .loadout = policy.loadout};
    source.read_fields(test, {"without"});
    NameTable responses("response");
    add_rows(responses, policy.responses);
    const JsonView without = source.at("without");
    for (const JsonView name : without.is_list() ? without.items() : std::vector{without}) {
        at_path(name, [&] { return responses.resolve(name.string()); });
        test.without.push_back(name.string());
    }
    if (test.wave > encounter.waves.size())
        source.at("wave").reject("the encounter has {}", count_of(encounter.waves.size(), "wave"));
    at_path(source, [&] { encounter.loadout(test.loadout); });
    return test;
}

}  // namespace

Policy compile_policy(ContentCompiler& compiler, Encounter& encounter, const ContentFile& file) {
    static const JsonSchema kSchema(policy_schema());
    const JsonView root = file.root;
    check_json_file(root, kPolicyFormat, kEncounterVersion, kSchema);
    Catalogue& catalogue = compiler.catalogue();
    rcs::Workspace& workspace = catalogue.workspace;
    const rcs::Override veto(workspace.veto, {Fairness(catalogue.content())});
    const rcs::Override<const Arena*> arena(workspace.arena, &encounter.arena);
    rcs::Module module(catalogue, root, file.name, file.program);
    module.first_own_routine = catalogue.content().routines.size();
    within("the built-in routines", [&] {
        const auto add_ours = [&] { add_shared_routines(compiler, *module.first_own_routine); };
        catalogue.review != nullptr ? catalogue.review->in_file("", add_ours) : add_ours();
    });
    const rcs::Override in_hand(workspace.module, &module);
    module.forbid_rules();
    for (const JsonView name : root.items_of("memory")) catalogue.declare_variable({name.string()}, true);
    declare_tables(catalogue, encounter, root);
    fill_tables(catalogue, encounter, root);
    compiler.add(module);
    Policy policy{.loadout = root.get<std::string>("loadout", ""), .wins = root.get("wins", WinGoal())};
    if (const auto loadout = root.find("loadout")) at_path(*loadout, [&] { encounter.loadout(policy.loadout); });
    for (const JsonView loadout : root.items_of("team")) {
        if (root.find("loadout")) loadout.reject(R"(a policy has either "loadout" or "team")");
        policy.team.push_back(at_path(loadout, [&] { return encounter.loadout(loadout.string()).name; }));
    }
    read_responses(catalogue, module, policy);
    module.report_the_rest({});
    workspace.calls.clear();
    workspace.scripts.clear();
    // A test may name a response that had a syntax error.
    if (!workspace.errors.empty()) return policy;
    catalogue.each_row(root, "tests",
                       [&](JsonView entry) { policy.tests.push_back(read_test(entry, policy, encounter)); });
    return policy;
}

}  // namespace rc
