#include "sim/recordings/combat_log.hpp"

#include "libs/base/error.hpp"
#include "libs/files/line_reader.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

using Type = LogEntry::Type;

constexpr std::string_view kLogin = "Logged in player is ";

std::optional<i32> number_in(std::string_view text) {
    const auto number = parse_integer(trim(text));
    return number && std::in_range<i32>(*number) ? std::optional(static_cast<i32>(*number)) : std::nullopt;
}

/// From "7691-41844". A player's name gives none.
LoggedNpc npc_in(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, '-');
    const auto id = parts.size() == 2 ? number_in(parts[0]) : std::nullopt;
    const auto index = id ? number_in(parts[1]) : std::nullopt;
    return id && index ? LoggedNpc{*id, *index} : LoggedNpc();
}

/// From "(1, 2, 3)" or "[1, 2, 3]".
std::vector<i32> numbers_in(std::string_view text) {
    std::vector<i32> numbers;
    for (const std::string_view part : split(text.substr(std::min<size_t>(text.size(), 1), text.size() - 2), ',')) {
        const auto number = number_in(part);
        if (!number) fail("expected a list of numbers, found \"{:.40}\"", text);
        numbers.push_back(*number);
    }
    return numbers;
}

/// What stands before and after some words, if they are there.
std::optional<std::pair<std::string_view, std::string_view>> around(std::string_view text, std::string_view words) {
    const size_t place = text.find(words);
    if (place == std::string_view::npos) return std::nullopt;
    return std::pair(text.substr(0, place), text.substr(place + words.size()));
}

std::optional<LogEntry> entry_in_sentence(std::span<const std::string_view> fields, std::string_view player) {
    if (const auto wave = around(fields[0], ">Wave: ")) {
        const auto number = number_in(wave->second.substr(0, wave->second.find('<')));
        return number ? std::optional(LogEntry{.type = Type::wave, .number = *number}) : std::nullopt;
    }
    if (const auto death = around(fields[0], " dies"); death && npc_in(death->first))
        return LogEntry{.type = Type::died, .npc = npc_in(death->first)};
    if (const auto turn = around(fields[0], " changes target to ");
        turn && npc_in(turn->first) && turn->second == player)
        return LogEntry{.type = Type::targeted, .npc = npc_in(turn->first)};
    if (fields.size() < 2) return std::nullopt;
    if (fields[1] == "DESPAWNED" && npc_in(fields[0]))
        return LogEntry{.type = Type::despawned, .npc = npc_in(fields[0])};
    const auto attack = around(fields[0], " attack animation ");
    if (!attack || attack->first != player || !npc_in(fields[1])) return std::nullopt;
    return LogEntry{.type = Type::attack, .npc = npc_in(fields[1]), .number = number_in(attack->second).value_or(-1)};
}

std::optional<LogEntry> entry_in(std::span<const std::string_view> fields, std::string_view player) {
    constexpr size_t kWeaponSlot = 3;
    if (fields.size() < 3) return entry_in_sentence(fields, player);
    const bool is_own = fields[0] == player;
    if (fields[1] == "POSITION" && (is_own || npc_in(fields[0]))) {
        const std::vector<i32> at = numbers_in(fields[2]);
        if (at.size() != 3) fail("expected x, y and level, found \"{:.40}\"", fields[2]);
        return LogEntry{.npc = npc_in(fields[0]), .at = {at[0], at[1], at[2]}};
    }
    if (fields[1] == "EQUIPMENT" && is_own && fields[2] != "null") {
        const std::vector<i32> worn = numbers_in(fields[2]);
        return LogEntry{.type = Type::weapon, .number = worn.size() > kWeaponSlot ? worn[kWeaponSlot] : -1};
    }
    const bool is_splat =
        fields[1].starts_with("DAMAGE") || fields[1].starts_with("BLOCK") || fields[1].starts_with("SPLASH");
    if (!is_splat || !(fields[2] == player || (is_own && npc_in(fields[2])))) return std::nullopt;
    return LogEntry{.type = Type::hit, .npc = npc_in(fields[2])};
}

}  // namespace

std::vector<LogEntry> read_combat_log(const Path& path) {
    std::vector<LogEntry> entries;
    std::string player;
    for (LineReader reader(path); reader.next();) {
        within(fmt::format("{}: line {}", path.string(), reader.number()), [&] {
            std::vector<std::string_view> fields = split(reader.text(), '\t');
            for (std::string_view& field : fields) field = trim(field);
            const auto tick = number_in(fields[0].substr(0, fields[0].find(' ')));
            if (!tick || *tick < 0 || fields.size() < 2)
                fail("expected a tick, a time and a tab, as RuneLite's Combat Logger writes them");
            if (fields[1].starts_with(kLogin)) player = fields[1].substr(kLogin.size());
            // Some logs begin after the login. Only the recording player has these lines.
            if (player.empty() && fields.size() > 2 && (fields[2] == "BASE_STATS" || fields[2] == "BOOSTED_STATS"))
                player = fields[1];
            if (auto entry = entry_in(std::span(fields).subspan(1), player)) {
                entry->tick = *tick;
                entry->line = reader.number();
                entries.push_back(*entry);
            }
        });
    }
    return entries;
}

}  // namespace rc
