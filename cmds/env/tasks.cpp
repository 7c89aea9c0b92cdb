#include "cmds/env/tasks.hpp"

#include "cmds/loading/loading.hpp"
#include "formats/compile/encounter/encounter_compiler.hpp"

namespace rc {

namespace {

TaskFormulas compile_formulas(const PlayerOptions& options, ContentCompiler& compiler, const Encounter* encounter) {
    const auto compile = [&](const std::string& place, const std::string& text, rcs::Type type) {
        return within("options: " + place, [&] { return compile_question(compiler, encounter, text, type); });
    };
    const auto compile_all = [&](std::string_view key, const ByName<std::string>& table) {
        std::vector<Formula> formulas;
        for (const auto& [name, text] : table.entries)
            formulas.push_back({compile(fmt::format("{}.{}", key, name), text, rcs::kInt)});
        return formulas;
    };
    const auto condition = [&](const std::string& key, const std::string& text) {
        return text.empty() ? Condition() : Condition{compile(key, text, rcs::kTruth)};
    };
    return {compile_all("features", options.features), compile_all("counts", options.counts),
            compile_all("gains", options.gains), condition("goal", options.goal),
            condition("failure", options.failure)};
}

}  // namespace

std::shared_ptr<const PlayerTask> load_task(PlayerOptions options, std::shared_ptr<const Pack> pack) {
    const EnvOptions& shared = options.shared;
    if (!pack && !shared.pack.empty()) pack = Pack::open(shared.pack);
    PackRequest request{.pack = pack,
                        .content = {shared.content.begin(), shared.content.end()},
                        .wants_policy = options.needs_policy()};
    if (!options.policy.empty()) request.policy = options.policy;
    TaskFormulas formulas;
    if (options.has_formulas()) {
        request.add_more = [&](ContentCompiler& compiler, const Encounter* encounter) {
            formulas = compile_formulas(options, compiler, encounter);
        };
    }
    pack = load_pack(request, shared.action_file());
    return std::make_shared<const PlayerTask>(std::move(options), std::move(pack), std::move(formulas));
}

std::shared_ptr<const Task> load_task(EnvOptions options, std::shared_ptr<const Pack> pack) {
    if (!pack && !options.pack.empty()) pack = Pack::open(options.pack);
    pack = load_pack({pack, {options.content.begin(), options.content.end()}}, options.action_file());
    return std::make_shared<const Task>(std::move(options), std::move(pack));
}

}  // namespace rc
