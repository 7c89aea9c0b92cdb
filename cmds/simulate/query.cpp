#include "sim/replay/query.hpp"

#include <iostream>

#include "cmds/common/options.hpp"
#include "cmds/loading/loading.hpp"
#include "cmds/simulate/commands.hpp"
#include "libs/cli/console.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"

namespace rc::simulate {
namespace {

struct Options {
    std::optional<Path> pack;
    std::vector<Path> content;
};

int run(const Options& options) {
    QueryEngine engine(load_pack({pack_if_given(options.pack), options.content}, note));
    const auto answer = [&](std::string_view line) {
        if (!trim(line).empty()) write_output(engine.answer(line) + '\n');
    };
    std::ios::sync_with_stdio(false);
    bool is_first = true;
    for (std::string line; std::getline(std::cin, line); is_first = false) {
        if (is_first && line.find('\0') != std::string::npos) {
            // UTF-16, as some shells pipe it, has no lines until it is decoded as a whole.
            line.append(std::cin.eof() ? "" : "\n").append(std::istreambuf_iterator<char>(std::cin), {});
            const std::string text = decode_text(bytes_of(line));
            for (const std::string_view decoded : split(text, '\n')) answer(decoded);
            break;
        }
        for (const std::string_view part : split(line, '\r')) answer(part);
        // A program at the other end may wait for this answer before it sends more.
        if (std::cin.rdbuf()->in_avail() <= 0) flush_output();
    }
    return kSuccess;
}

}  // namespace

void declare_query(Command program) {
    Command command =
        program.subcommand("query", "Answer one JSON query a line: routes, journeys, sight, tiles and fights");
    auto& options = command.keep<Options>();
    command.option("--pack", options.pack, "The world to ask about (default: the built-in demo town)").label("PACK");
    command.option("--content", options.content, "A reference file or folder to compile on top").label("PATH");
    command.examples(
        {R"(echo '{"op":"route","level":0,"from":[3212,3424],"to":[3222,3428]}' | rc-simulate query --pack varrock.rcpack)",
         R"(echo '{"op":"tile","level":0,"at":[3212,3428]}' | rc-simulate query --pack varrock.rcpack)"});
    command.on_run([&] { return run(options); });
}

}  // namespace rc::simulate
