#include "tests/support/fights.hpp"

#include "formats/compile/content/content_compiler.hpp"

namespace rc::test {

namespace {

std::shared_ptr<const Pack> demo_with_file(const std::string& json, std::shared_ptr<const rcs::Program> program) {
    const auto demo = demo_pack();
    const JsonDocument document(json);
    ContentCompiler compiler(demo->content());
    compiler.add(std::array{ContentFile{document.root(), "test.json", std::move(program)}});
    return std::make_shared<const Pack>(demo->file(), std::make_shared<const Content>(compiler.finish()));
}

}  // namespace

std::shared_ptr<const Pack> demo_with(std::string_view members) {
    return demo_with_file(fmt::format(R"({{"new": true, {}}})", members), nullptr);
}

std::shared_ptr<const Pack> demo_with_script(std::string_view script, std::string_view members) {
    return demo_with_file(fmt::format(R"({{"version": 2, "new": true{}{}}})", members.empty() ? "" : ", ", members),
                          rcs::load_program("test.rcs", [&](const Path& /*path*/) { return std::string(script); }));
}

TickScratch& shared_scratch() {
    thread_local TickScratch scratch;
    return scratch;
}

Replay play(std::string_view text, const std::shared_ptr<const Pack>& pack,
            const std::function<void(const World&)>& watch) {
    Replay replay(ActionFile::parse("test", text), pack, {}, shared_scratch());
    while (!replay.is_done()) {
        replay.step(shared_scratch());
        if (watch) watch(replay.world());
    }
    return replay;
}

std::vector<std::string> failures_in(std::string_view text, const std::shared_ptr<const Pack>& pack) {
    const Replay replay = play("spawns off\nstart 121 127 0\n" + std::string(text), pack);
    if (replay.expectations_checked() == 0) return {"the file expects nothing"};
    return replay.failures();
}

}  // namespace rc::test
