#include "formats/edit/scripts/commands.hpp"

#include <algorithm>

#include "libs/base/error.hpp"
#include "libs/text/strings.hpp"

namespace rc {
ByteSpan script_commands_text();
}

namespace rc::cs2 {
namespace {

struct LinkType {
    i32 number;
    std::string_view letter;
    Kind kind;
};

constexpr std::array<LinkType, 24> kLinkTypes = {{
    {6, "A", Kind::seq},        {9, "I", Kind::component},    {10, "K", Kind::kit},         {11, "M", Kind::song},
    {13, "O", Kind::item},      {14, "P", Kind::sound},       {21, "`", Kind::map_area},    {23, "d", Kind::sprite},
    {25, "f", Kind::font},      {26, "g", Kind::enumeration}, {28, "j", Kind::jingle},      {30, "l", Kind::loc},
    {31, "m", Kind::model},     {32, "n", Kind::npc},         {33, "o", Kind::item},        {37, "t", Kind::spotanim},
    {39, "v", Kind::inventory}, {40, "x", Kind::texture},     {59, "µ", Kind::map_element}, {62, "×", Kind::hitsplat},
    {73, "J", Kind::structure}, {74, "Ð", Kind::db_row},      {118, "Ø", Kind::db_table},   {209, "7", Kind::varp},
}};

}  // namespace

bool is_branch(i32 opcode) {
    return (opcode >= 6 && opcode <= 10) || opcode == 31 || opcode == 32 || (opcode >= 68 && opcode <= 73);
}

std::optional<Kind> operand_kind(i32 opcode) {
    if (opcode == kPushVarp || opcode == kPopVarp) return Kind::varp;
    if (opcode == 25 || opcode == 27) return Kind::varbit;
    if (opcode == kCall) return Kind::script;
    if (opcode == kPushVarc || opcode == kPopVarc || (opcode >= 49 && opcode <= 52)) return Kind::varc;
    if (opcode == 47 || opcode == 48) return Kind::varc_string;
    if (opcode == 74) return Kind::clan_setting;
    return opcode == 76 ? std::optional(Kind::clan_var) : std::nullopt;
}

std::optional<Kind> kind_of_letter(std::string_view letter) {
    const auto* found = std::ranges::find(kLinkTypes, letter, &LinkType::letter);
    return found != kLinkTypes.end() ? std::optional(found->kind) : std::nullopt;
}

std::optional<Kind> kind_of_type(i32 type) {
    const auto* found = std::ranges::find(kLinkTypes, type, &LinkType::number);
    return found != kLinkTypes.end() ? std::optional(found->kind) : std::nullopt;
}

Commands::Commands(Build build) {
    for (const std::string_view line : split(text_of(script_commands_text()), '\n')) {
        if (line.empty() || line.front() == '#') continue;
        const std::vector<std::string_view> words = split(line, ' ');
        const std::vector<std::string_view> place = split(words[0], '@');
        if (place.size() > 1 && parse_integer(place[1]) > i64{build}) continue;
        const auto arrow = std::ranges::find(words, ">");
        by_opcode_[static_cast<i32>(*parse_integer(place[0]))] = {
            words[1], {words.begin() + 2, arrow}, {arrow == words.end() ? arrow : arrow + 1, words.end()}};
    }
    for (const auto& [opcode, command] : by_opcode_) by_name_.emplace(command.name, opcode);
}

const CommandInfo* Commands::find(i32 opcode) const {
    const auto found = by_opcode_.find(opcode);
    return found != by_opcode_.end() ? &found->second : nullptr;
}

std::string Commands::mnemonic(i32 opcode) const {
    const CommandInfo* command = find(opcode);
    return command != nullptr && by_name_.at(command->name) == opcode ? std::string(command->name)
                                                                      : fmt::format("op_{}", opcode);
}

i32 Commands::opcode_of(std::string_view mnemonic) const {
    const std::string word = lower_case(mnemonic);
    if (const auto found = by_name_.find(word); found != by_name_.end()) return found->second;
    const u64 number = word.starts_with("op_") ? parse_unsigned(word.substr(3)).value_or(UINT64_MAX) : UINT64_MAX;
    if (number <= UINT16_MAX) return static_cast<i32>(number);
    std::vector<std::string_view> names;
    names.reserve(by_name_.size());
    for (const auto& [name, opcode] : by_name_) names.push_back(name);
    fail("there is no command \"{:.60}\"{}", mnemonic, suggest(word, names));
}

}  // namespace rc::cs2
