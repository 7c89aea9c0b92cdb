#pragma once

// Compiles encounters and policies. Errors give the JSON path. Those of script files stay in the catalogue, so the
// caller has to work inside Catalogue::with_script_errors.

#include "formats/compile/content/built_in.hpp"
#include "formats/compile/content/content_compiler.hpp"
#include "formats/rules/encounter.hpp"

namespace rc {

inline constexpr std::string_view kEncounterFormat = "rc-encounter";
inline constexpr std::string_view kPolicyFormat = "rc-policy";
/// Of both.
inline constexpr int kEncounterVersion = 2;

/// The names of the simulator's enums, which this layer cannot see.
struct SimulatorWords {
    std::span<const std::string_view> events;
    std::span<const std::string_view> subsystems;
};

/// Adds the shared equipment and the file's tables to content that has the built-in rules.
Encounter compile_encounter(ContentCompiler& compiler, const ContentFile& file, SimulatorWords words,
                            const BuiltInContent& built_in = built_in_content());

/// After its encounter, whose tables it adds to. It changes nothing that the encounter runs.
Policy compile_policy(ContentCompiler& compiler, Encounter& encounter, const ContentFile& file);

/// One expression about a player, who is its `self`. It gives the address. `encounter` may be null.
i32 compile_question(ContentCompiler& compiler, const Encounter* encounter, const std::string& text, rcs::Type type);

/// The names of the folders in sim/content/bosses/, which are built into the program, in order.
std::vector<std::string> built_in_encounters();
/// An unknown name is an error.
BuiltInContent::File built_in_encounter(std::string_view name, const BuiltInContent& built_in = built_in_content());

}  // namespace rc
