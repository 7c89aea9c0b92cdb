#include "tests/support/wiki_rules.hpp"

#include "formats/compile/compile_pack.hpp"
#include "sim/query/query.hpp"

namespace rc::test {

const std::shared_ptr<const Pack>& wiki_rules() {
    static const TempFolder kFolder;
    static const auto kPack = [] {
        compile_rules_pack({.references = load_references(std::array{shared("reference/wiki")}, {})}, Jobs(),
                           kFolder / "rules.rcpack");
        return Pack::open(kFolder / "rules.rcpack");
    }();
    return kPack;
}

JsonDocument ask_wiki(std::string_view query) {
    static QueryEngine engine(wiki_rules());
    return JsonDocument(engine.answer(query));
}

double wiki_figure(std::string_view field, std::string_view player, std::string_view rest) {
    const JsonDocument answer = ask_wiki(fmt::format(R"({{"op": "player_vs_npc", "player": {{"levels": {{"attack": 99,
        "strength": 99, "ranged": 99, "magic": 99, "hitpoints": 99, "prayer": 99}}, {}}}, {}}})",
                                                     player, rest));
    EXPECT_FALSE(answer.root().find("error")) << answer.root().text();
    return answer.root().get(field, -1.0);
}

std::vector<std::string> wiki_failures(std::string_view lines) {
    const Replay replay = play(fmt::format("{}{}", kMaxed, lines), wiki_rules());
    return replay.expectations_checked() == 0 ? std::vector<std::string>{"nothing is expected"} : replay.failures();
}

}  // namespace rc::test
