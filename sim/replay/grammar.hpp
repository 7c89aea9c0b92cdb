#pragma once

// The forms of actions in action files. One table serves reading and writing.

#include "formats/rules/content_names.hpp"
#include "sim/replay/trace.hpp"
#include "sim/replay/words.hpp"

namespace rc {

/// Whom an action is done to, as it was typed: a tag or an NPC's name, `npc SLOT`, or `player NUMBER`.
struct TargetWords {
    enum class Type : u8 { word, npc_slot, player_number };

    Type type = Type::word;
    std::string word;
    i32 number = 0;
    /// The kind that a gameval means, which comes before others of its name.
    NpcId kind;
};

/// The count of a `take` whose tile is looked for when its line's turn comes.
inline constexpr i32 kTakesNearest = -1;

/// An action, and the names in it that have yet to be looked up.
struct TypedAction {
    Action action;
    std::optional<TargetWords> target;
    /// Each is an id or a name, or empty. The loc is on the action's tile.
    std::string loc;
    std::string item;
    std::string choice;
    std::string_view choice_noun;
    /// What an activity is done to, and "loc", "npc" or "item" if the line says which; and where it is to lead.
    std::string thing;
    std::string thing_noun;
    std::string way;
};

/// The first words of all forms.
std::span<const std::string_view> action_verbs();

/// Reads the rest of a line, from its verb on. Of the forms that do not fit, the error is of the one that got furthest.
TypedAction read_action(Words& words);

/// Reads a tile into the action's goal and level.
void read_tile(Words& words, Action& action);

/// These write a name in quotes if it means the same when it is read again, and else a number.
std::string item_text(const World& world, ContentNames& names, ItemId item);
std::string target_text(const Tags& tags, const Action& action);

/// The line, without its end, that submits this action in the world's next tick.
std::string action_line(const World& world, ContentNames& names, const Tags& tags, PlayerId actor,
                        const Action& action);

}  // namespace rc
