#include "cmds/loading/loading.hpp"

#include "cmds/embedded/embedded.hpp"
#include "cmds/loading/released.hpp"
#include "formats/compile/compile_content.hpp"
#include "formats/compile/content/built_in.hpp"
#include "formats/compile/encounter/encounter_compiler.hpp"
#include "formats/pack/encounter_map.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/json/schema.hpp"
#include "libs/text/strings.hpp"
#include "sim/replay/encounter_name.hpp"

namespace rc {
namespace {

struct NamedDocument {
    std::string name;
    JsonDocument document;
    /// Empty unless it is built in.
    BuiltInContent::File built_in;
};

ContentFile with_script(const NamedDocument& source, const BuiltInContent& built_in) {
    const JsonView root = source.document.root();
    if (source.built_in.text.empty()) return {root, source.name, rcs::program_of(root, source.name)};
    return {root, std::string(source.built_in.path), built_in.program_of(source.built_in, root)};
}

NamedDocument find_policy(const PackRequest& request, const NamedDocument& encounter, const BuiltInContent& built_in) {
    if (request.policy) return {request.policy->string(), JsonDocument::load(*request.policy)};
    const auto own = built_in.policies.find(encounter.document.root().at("name").string());
    if (encounter.built_in.text.empty() || own == built_in.policies.end())
        fail("{}: only a built-in encounter has a policy of its own; give --policy", encounter.name);
    return {"the policy of " + encounter.name, JsonDocument(own->second.text), own->second};
}

/// Takes the encounter files out of the paths, and gives them.
std::vector<NamedDocument> take_encounters(std::vector<Path>& paths) {
    std::vector<NamedDocument> found;
    std::erase_if(paths, [&](const Path& path) {
        const bool names_folder = is_folder(path);
        for (const Path& file : names_folder ? files_under(path) : std::vector{path}) {
            if (lower_case(file.extension().string()) != ".json" ||
                read_text_file(file, Reading::glance).find(kEncounterFormat) == std::string::npos)
                continue;
            const JsonDocument document = JsonDocument::load(file);
            if (format_of(document.root()) != kEncounterFormat) continue;
            found.push_back({file.string(), document});
            if (!names_folder) return true;
        }
        return false;
    });
    return found;
}

NamedDocument find_encounter(const std::string& name, std::span<const NamedDocument> given,
                             const BuiltInContent& built_in) {
    if (is_encounter_path(name)) return {name, JsonDocument::load(name)};
    for (const NamedDocument& one : given) {
        const auto own = one.document.root().find("name");
        if (own && own->is_string() && name_key(own->string()) == name_key(name)) return one;
    }
    const BuiltInContent::File file = built_in_encounter(name, built_in);
    return {name, within(name, [&] { return JsonDocument(file.text); }), file};
}

void add_content(ContentCompiler& compiler, std::span<const Path> paths, const Notes& notes) {
    if (paths.empty()) return;
    const std::vector<Reference> references = load_references(paths, notes);
    for (const Reference& reference : references) {
        if (reference.published) fail("{}: a published source has to go through rc-export", reference.name);
        if (notes && (!reference.npc_spawns.empty() || reference.start))
            notes(fmt::format("{}: \"npc_spawns\" and \"start\" only count in an export; use the set-up lines",
                              reference.name));
    }
    add_references(compiler, references);
}

/// For a world without an encounter. Both `own` and the result are null where they are the pack's content.
std::shared_ptr<const Content> with_more(const Pack& base, std::shared_ptr<const Content> own,
                                         const PackRequest& request, std::span<const Path> paths, const Notes& notes) {
    if (paths.empty() && !request.add_more) return own;
    ContentCompiler compiler(own ? *own : base.content());
    add_content(compiler, paths, notes);
    if (request.add_more) request.add_more(compiler, nullptr);
    return std::make_shared<const Content>(compiler.finish());
}

/// With `is_released`, our own content is that of format version 1.
std::shared_ptr<const Pack> compile_on_load(const PackRequest& request, const Notes& notes, bool is_released) {
    auto base = request.pack ? request.pack : pack_or_demo(std::nullopt);
    const BuiltInContent& built_in = is_released ? released_content() : built_in_content();
    Pack::Loader load_released;
    if (!is_released && (!request.pack || !request.encounter.empty()))
        load_released = [again = PackRequest{request.pack, request.content, request.encounter, request.policy}] {
            return compile_on_load(again, {}, true);
        };
    std::vector<Path> content = request.content;
    const std::vector<NamedDocument> given = take_encounters(content);
    if (request.encounter.empty()) {
        if (content.empty() && request.pack && !request.add_more) return base;
        auto compiled = with_more(*base, is_released ? released_demo_content() : nullptr, request, content, notes);
        return std::make_shared<const Pack>(base->file(), std::move(compiled), nullptr, load_released);
    }
    const NamedDocument source = find_encounter(request.encounter, given, built_in);
    // The demo's ids are its own, and a pack from before the rules has none of them.
    const bool has_rules = request.pack && !base->content().prayers.empty();
    ContentCompiler compiler(has_rules ? base->content() : is_released ? Content() : compiled_rules());
    if (!has_rules && is_released) add_built_in_rules(compiler, built_in);
    auto made = std::make_shared<Encounters>();
    const auto in_file = [&](const std::string& file, bool is_reviewed, FunctionRef<void()> work) {
        Catalogue& catalogue = compiler.catalogue();
        if (request.review == nullptr || !is_reviewed) return catalogue.with_script_errors([&] { within(file, work); });
        compiler.catalogue().review = request.review;
        request.review->in_file(file, [&] {
            request.review->attempt([&] {
                catalogue.with_script_errors([&] {
                    if (request.review->attempt(work)) request.review->run_deferred();
                });
            });
        });
        compiler.catalogue().review = nullptr;
        if (!request.review->faults().empty()) throw AlreadyReported();
    };
    in_file(source.name, !request.policy, [&] {
        made->encounter = compile_encounter(compiler, with_script(source, built_in),
                                            {enum_names(EventType{}), enum_names(Subsystem{})}, built_in);
    });
    add_content(compiler, content, notes);
    if (request.policy || request.wants_policy) {
        const NamedDocument policy = find_policy(request, source, built_in);
        in_file(policy.name, request.policy.has_value(),
                [&] { made->policy = compile_policy(compiler, made->encounter, with_script(policy, built_in)); });
    }
    if (request.add_more) request.add_more(compiler, &made->encounter);
    auto compiled = std::make_shared<Content>(within(source.name, [&] { return compiler.finish(); }));
    compiled->encounters = std::move(made);
    return pack_for_encounter(*base, std::move(compiled), load_released);
}

}  // namespace

std::shared_ptr<const Pack> pack_if_given(const std::optional<Path>& path) {
    return path ? Pack::open(*path) : nullptr;
}

std::shared_ptr<const Pack> load_pack(const PackRequest& request, const Notes& notes) {
    return compile_on_load(request, notes, false);
}

std::shared_ptr<const Pack> load_pack(PackRequest request, const ActionFile& file, const Notes& notes) {
    if (!file.encounter) return load_pack(request, notes);
    const Path beside = Path(file.name).parent_path() / file.encounter->name;
    request.encounter =
        is_encounter_path(file.encounter->name) && is_there(beside) ? beside.string() : file.encounter->name;
    if (file.encounter->line == 0) return load_pack(request, notes);
    return within(file.place(file.encounter->line), [&] { return load_pack(request, notes); });
}

ActionFile encounter_actions(const std::string& name_or_file) {
    ActionFile file = ActionFile::parse(Path(name_or_file).filename().string(), "encounter any");
    file.encounter = {.name = name_or_file};
    return file;
}

}  // namespace rc
