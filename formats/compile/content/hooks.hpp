#pragma once

// What the scripts of each kind of row are run for, and the events under which a script file has them.

#include "formats/language/module.hpp"
#include "libs/base/function_ref.hpp"

namespace rc {

struct HazardKind;
struct Quest;
struct Recipe;
struct Resource;

using HookPoints = std::vector<rcs::HookPoint>;

/// These replace the workspace's signature while a field of such a row is read. Other fields keep that of the row
/// around them.
rcs::Signature signature_in(const NpcStats& row, std::string_view field);
rcs::Signature signature_in(const NpcRule& row, std::string_view field);
rcs::Signature signature_in(const Consumable& row, std::string_view field);
rcs::Signature signature_in(const Quest& row, std::string_view field);
rcs::Signature hazard_signature(rcs::Type target);

/// Gives a row the handlers that the script in hand has for its name.
void attach_handlers(Catalogue& catalogue, NpcStats& row);
void attach_handlers(Catalogue& catalogue, GearEffect& row);
void attach_handlers(Catalogue& catalogue, NpcRule& row);
void attach_handlers(Catalogue& catalogue, Special& row);
void attach_handlers(Catalogue& catalogue, Spell& row);
void attach_handlers(Catalogue& catalogue, Prayer& row);
void attach_handlers(Catalogue& catalogue, Consumable& row);
void attach_handlers(Catalogue& catalogue, Resource& row);
void attach_handlers(Catalogue& catalogue, Recipe& row);
void attach_handlers(Catalogue& catalogue, Quest& row);
void attach_handlers(Catalogue& catalogue, HazardKind& row);

/// For the sections that name no row of their own file: `attach` gets the number of each other row that fits, and the
/// rest are errors. `noun` is that of the table of names.
void attach_remaining_handlers(Catalogue& catalogue, std::string_view section, std::string_view noun,
                               FunctionRef<void(i32)> attach);

template <class T>
void attach_remaining_handlers(Catalogue& catalogue, std::string_view section, std::vector<T>& table) {
    attach_remaining_handlers(catalogue, section, T::kNoun,
                              [&](i32 row) { attach_handlers(catalogue, table[static_cast<size_t>(row)]); });
}

}  // namespace rc
