#include "sim/agents/env/options.hpp"

#include "libs/json/schema.hpp"
#include "sim/replay/encounter_name.hpp"

namespace rc {

ByteSpan env_schema();

EnvOptions EnvOptions::parse(std::string_view json) {
    return within("options", [&] {
        const JsonDocument document(json);
        // Reading comes first, since its errors suggest what was meant.
        auto options = document.root().as<EnvOptions>();
        JsonSchema(env_schema()).check(document.root());
        for (const std::string_view key : {"wave", "one_wave", "loadout"}) {
            const auto given = document.root().find(key);
            if (given && options.encounter.empty()) given->reject("it needs an \"encounter\"");
        }
        if (options.heads.empty() && options.own_heads.empty()) fail("heads: there has to be at least one head");
        if (options.encounter.empty() && !document.root().find("rewards")) options.rewards = open_world_weights();
        return options;
    });
}

std::string EnvOptions::set_up_lines() const {
    std::string text;
    if (!encounter.empty()) {
        // A saved episode has to find the file from any folder.
        const bool is_file = is_encounter_path(encounter);
        text = fmt::format("encounter \"{}\"", is_file ? std::filesystem::absolute(encounter).string() : encounter);
        if (wave != 1) text += fmt::format(" wave {}", wave);
        if (!loadout.empty()) text += fmt::format(" loadout \"{}\"", loadout);
        text += '\n';
    }
    for (const std::string& line : set_up) text += line + '\n';
    return text.empty() ? "spawns on\n" : text;
}

std::string EnvOptions::flags_comment() const {
    std::string flags = pack.empty() ? "" : " --pack " + pack;
    for (const std::string& path : content) flags += " --content " + path;
    return flags.empty() ? "" : fmt::format("# Run this with{}\n", flags);
}

ActionFile EnvOptions::action_file() const {
    // Errors are to count the lines as the list does, so the encounter's line is line 0.
    ActionFile file = ActionFile::parse("set_up", set_up_lines(), encounter.empty() ? 1 : 0);
    if (!file.actions.empty() || !file.expectations.empty()) fail("set_up: a line cannot have a tick");
    if (file.seed != 0) fail("set_up: a line cannot give the seed; use the option \"seed\"");

    return file;
}

}  // namespace rc
