#include "formats/compile/content/built_in.hpp"

#include "formats/compile/content/reading.hpp"
#include "formats/compile/content/stories_compiler.hpp"
#include "libs/text/strings.hpp"

namespace rc {

ByteSpan built_in_paths();
ByteSpan built_in_texts();

namespace {

constexpr std::string_view kShopDefaults = "shops/defaults.json";

const std::map<std::string_view, std::string_view>& built_in_files() {
    static const auto kFiles = [] {
        std::map<std::string_view, std::string_view> files;
        const auto texts = split(text_of(built_in_texts()), '\0');
        for (const std::string_view path : split(trim(text_of(built_in_paths())), ';'))
            files.emplace(path, texts.at(files.size()));
        return files;
    }();
    return kFiles;
}

}  // namespace

std::shared_ptr<const rcs::Program> BuiltInContent::program_of(const File& file, JsonView root) const {
    return rcs::program_of(root, file.path, [&](const Path& path) {
        const auto found = scripts.find(path.generic_string());
        if (found == scripts.end()) fail("{} is not built in", path.string());
        return std::string(found->second);
    });
}

const BuiltInContent& built_in_content() {
    static const BuiltInContent kContent = [] {
        BuiltInContent content;
        for (const auto& [path, text] : built_in_files()) {
            const auto parts = split(path, '/');
            if (path.ends_with(rcs::kExtension)) {
                content.scripts.emplace(path, text);
            } else if (parts.size() == 3) {
                (parts[2] == "policy.json" ? content.policies : content.encounters)[parts[1]] = {path, text};
            } else if (parts[0] == "bosses") {
                (parts[1] == "equipment.json" ? content.equipment : content.policy_routines) = {path, text};
            } else if (path != kShopDefaults) {
                content.rules.push_back({path, text});
            }
        }
        // The rules are compiled in the order of their files' names, whatever their folders.
        std::ranges::sort(content.rules, {},
                          [](const BuiltInContent::File& file) { return split(file.path, '/').back(); });
        return content;
    }();
    return kContent;
}

const std::string& usual_currency() {
    static const JsonDocument kDefaults(built_in_files().at(kShopDefaults));
    return kDefaults.root().at("currency").string();
}

void declare_built_in_names(ContentCompiler& compiler) {
    Catalogue& catalogue = compiler.catalogue();
    for (const BuiltInContent::File& file : built_in_content().rules) {
        const JsonDocument document = within("the built-in rules", [&] { return JsonDocument(file.text); });
        declare_rows(catalogue, document.root(), "weapon_types", catalogue.content().weapon_types);
        declare_rows(catalogue, document.root(), "prayers", catalogue.content().prayers);
        declare_rows(catalogue, document.root(), "spells", catalogue.content().spells);
        compiler.add_pins(document.root());
    }
}

void add_built_in_rules(ContentCompiler& compiler, const BuiltInContent& built_in) {
    std::vector<JsonDocument> documents;
    std::vector<ContentFile> files;
    within("the built-in rules", [&] {
        for (const BuiltInContent::File& file : built_in.rules) {
            const JsonView root = documents.emplace_back(file.text).root();
            // Most worlds have none of the game's towns, and so are spared the compiling of them.
            const bool is_of_the_map = file.path.starts_with("towns/") || file.path.starts_with("quests/");
            if (is_of_the_map && !meets_needs(compiler.catalogue(), root)) continue;
            files.push_back({root, std::string(file.path), built_in.program_of(file, root)});
        }
        compiler.add(files);
    });
}

}  // namespace rc
