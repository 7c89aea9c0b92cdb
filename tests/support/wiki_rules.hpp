#pragma once

// A pack of our rules with the wiki's items and monsters. It needs the real data.

#include "tests/support/fights.hpp"

namespace rc::test {

inline constexpr std::string_view kMaxed =
    "spawns off\nrule levels_rise off\nstart 3232 3232 0\nskill attack 99\nskill strength 99\nskill defence 99\n"
    "skill ranged 99\nskill magic 99\nskill hitpoints 99\nskill prayer 99\n";

const std::shared_ptr<const Pack>& wiki_rules();

JsonDocument ask_wiki(std::string_view query);
/// A field of the answer for a player whose combat levels are 99.
double wiki_figure(std::string_view field, std::string_view player, std::string_view rest);
/// Of an action file that begins with kMaxed.
std::vector<std::string> wiki_failures(std::string_view lines);

}  // namespace rc::test
