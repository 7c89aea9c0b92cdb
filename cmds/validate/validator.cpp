#include "cmds/validate/validator.hpp"

#include "cmds/loading/loading.hpp"
#include "cmds/validate/references.hpp"
#include "formats/audit/fixtures.hpp"
#include "formats/audit/validate_pack.hpp"
#include "formats/compile/world_source.hpp"
#include "formats/encounter/encounter_compiler.hpp"
#include "formats/reference/reference.hpp"
#include "libs/json/schema.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"
#include "sim/replay/replay.hpp"
#include "sim/world/snapshot.hpp"

namespace rc {
namespace {

/// Also when its start is damaged, so that the message is about a pack.
bool looks_like_pack(const Path& file) {
    std::array<u8, kPackMagic.size()> start{};
    const bool is_file = std::filesystem::is_regular_file(file) && InputFile(file).read_at(0, start) > 0;
    return (is_file && text_of(start) == kPackMagic) || lower_case(file.extension().string()) == ".rcpack";
}

bool looks_like_json(const Path& file, std::string_view text) {
    const std::string_view start = trim(text);
    return start.starts_with('{') || start.starts_with('[') || start.starts_with('/') ||
           lower_case(file.extension().string()) == ".json";
}

/// So that it is not taken for a built-in encounter's name.
std::string as_path(const Path& file) {
    return (file.has_extension() ? file : "." / file).string();
}

void skip_without_pack(std::string name, FileReport& report) {
    report.checks.push_back({std::move(name), Outcome::skipped, "give --pack to check these"});
}

}  // namespace

void Validator::check(const Path& file, std::span<const Path> fixtures, Report& report) const {
    FileReport own{file.string(), "unknown"};
    std::shared_ptr<const Pack> pack;
    FileReport reading{file.string()};
    reading.run("reading", [&] {
        if (looks_like_pack(file)) {
            pack = check_pack(file, own);
        } else if (const Bytes bytes = read_file(file); text_of(bytes).starts_with(kSnapshotMagic)) {
            check_snapshot_file(bytes, own);
        } else if (check_published_file(file, bytes, jobs_, own)) {
            return "";
        } else if (const std::string text = decode_text(bytes); looks_like_json(file, text)) {
            check_json(file, JsonDocument(text).root(), own);
        } else if (trim(text).empty()) {
            fail("the file is empty");
        } else {
            check_actions(text, own);
        }
        return "";
    });
    if (reading.checks.front().outcome == Outcome::failed) own.checks.push_back(reading.checks.front());
    report.files.push_back(own);
    for (const Path& path : pack ? fixtures : std::span<const Path>()) check_fixtures_at(*pack, path, report);
}

std::shared_ptr<const Pack> Validator::check_pack(const Path& file, FileReport& report) const {
    report.type = "pack";
    auto pack = Pack::open(file);
    return validate_pack(*pack, jobs_, report) ? pack : nullptr;
}

void Validator::check_fixtures_at(const Pack& pack, const Path& path, Report& report) {
    const bool names_folder = is_folder(path);
    size_t used = 0;
    for (const Path& file : names_folder ? files_under(path) : std::vector{path}) {
        if (names_folder && lower_case(file.extension().string()) != ".json") continue;
        FileReport own{file.string(), fmt::format("fixtures, on {}", pack.file().name())};
        std::optional<Fixtures> fixtures;
        own.run("format", [&] {
            const JsonDocument document = JsonDocument::load(file);
            if (!names_folder || format_of(document.root()) == kFixturesFormat)
                fixtures = parse_fixtures(document.root());
            return fixtures ? fixtures->title.value_or("") : "";
        });
        if (!fixtures && own.checks.back().outcome == Outcome::passed) continue;
        if (const auto why = fixtures ? why_unrelated(pack, *fixtures) : std::nullopt) {
            own.checks.push_back({"facts", names_folder ? Outcome::skipped : Outcome::failed, *why});
        } else if (fixtures) {
            check_fixtures(pack, *fixtures, own);
            ++used;
        }
        report.files.push_back(own);
    }
    if (names_folder && used == 0)
        report.files.push_back(
            {path.string(), "fixtures", {{"facts", Outcome::failed, "none of its files is about this pack"}}});
}

void Validator::check_snapshot_file(ByteSpan bytes, FileReport& report) const {
    report.type = "snapshot";
    if (!report.run("format", [&] { return fmt::format("at tick {}", check_snapshot(bytes)); })) return;
    if (!pack_) return skip_without_pack("places", report);
    report.run("places", [&] { return fmt::format("hash {}", hash_text(load_snapshot(pack_, bytes))); });
}

void Validator::check_json(const Path& file, JsonView root, FileReport& report) const {
    const std::string format = format_of(root);
    if (format == kFixturesFormat) {
        report.type = "fixtures";
        const Fixtures fixtures = parse_fixtures(root);
        report.checks.push_back({"format", Outcome::passed, count_of(fixtures.facts.size(), "fact")});
        pack_ ? check_fixtures(*pack_, fixtures, report) : skip_without_pack("facts", report);
    } else if (format == kReferenceFormat) {
        check_reference_file(file, root, pack_, report);
    } else if (format == kEncounterFormat) {
        check_encounter(file, report);
    } else if (format == kPolicyFormat) {
        check_policy(file, root, report);
    } else if (format == kWorldFormat) {
        report.type = "world file";
        report.run("contents", [&] {
            return fmt::format("it fills {} of a cache's indexes", compile_world(file, kTargetBuild).size());
        });
    } else if (format.empty()) {
        report.type = "key file";
        report.run("format", [&] {
            Keys keys;
            within("it has no \"format\" member, and is not a key file either", [&] { keys.add_json(root); });
            return count_of(keys.size(), "key");
        });
    } else {
        fail("the format \"{}\" is unknown{}", format,
             suggest(format,
                     std::array{kFixturesFormat, kReferenceFormat, kWorldFormat, kEncounterFormat, kPolicyFormat}));
    }
}

void Validator::check_encounter(const Path& file, FileReport& report) const {
    report.type = "encounter";
    std::shared_ptr<const Pack> pack;
    const bool compiles = report.run("contents", [&] {
        pack = load_pack({.pack = pack_, .content = content_, .encounter = as_path(file)});
        const Encounter& made = *encounter_in(pack->content());
        return fmt::format("{}, {}, {}, {}", count_of(made.roles.size(), "NPC"),
                           count_of(made.hazards.size(), "hazard"), count_of(made.phases.size(), "phase"),
                           count_of(made.waves.size(), "wave"));
    });
    if (!compiles) return;
    const Encounter& encounter = *encounter_in(pack->content());
    report.run("start", [&] {
        const Replay replay(encounter_actions(as_path(file)), pack);
        const World& world = replay.world();
        for (const NpcState& npc : world.npcs()) {
            if (npc.id && pack->has_own_map() && !encounter.arena.contains(npc.at.point()))
                fail("start: {} spawns at {}, outside the arena", world.content().find(npc.id)->name,
                     to_string(npc.at));
        }
        for (const Event& event : world.events()) {
            if (event.type == EventType::overflow)
                fail(
                    "start: it overflows in {}: a spawn is off the map, \"room\" is too small, or a script does not "
                    "end",
                    name_of(static_cast<Overflow>(event.id)));
        }
        if (!pack->has_own_map() &&
            world.map().has_any(encounter.arena.start.x, encounter.arena.start.y, encounter.arena.start.level, kSolid))
            fail("arena.start: that tile is blocked in {}", pack->file().name());
        return fmt::format("on {}, in a world of {}", pack->has_own_map() ? "its own grid" : "the pack's squares",
                           count_of(world.size_in_bytes(), "byte"));
    });
    for (const std::string& text : encounter.estimates) report.checks.push_back({"estimate", Outcome::gap, text});
    for (const std::string& text : encounter.left_out) report.checks.push_back({"left out", Outcome::gap, text});
}

void Validator::check_policy(const Path& file, JsonView root, FileReport& report) const {
    report.type = "policy";
    const auto name = root.get<std::string>("encounter", "");
    if (name.empty()) return report.checks.push_back({"contents", Outcome::skipped, "it names no \"encounter\""});
    const Path beside = file.parent_path() / (name.ends_with(".json") ? name : name + ".json");
    const bool is_beside = is_there(beside) && format_of(JsonDocument::load(beside).root()) == kEncounterFormat;
    report.run("contents", [&] {
        const auto pack = load_pack(
            {.pack = pack_, .content = content_, .encounter = is_beside ? as_path(beside) : name, .policy = file});
        const Policy& policy = *pack->content().encounters->policy;
        return fmt::format("{}, {}", count_of(policy.responses.size(), "response"),
                           count_of(policy.tests.size(), "test"));
    });
}

void Validator::check_actions(const std::string& text, FileReport& report) const {
    report.type = "action file";
    const ActionFile actions = ActionFile::parse(report.file, text);
    report.checks.push_back({"grammar", Outcome::passed,
                             fmt::format("{}, {}", count_of(actions.actions.size(), "action"),
                                         count_of(actions.expectations.size(), "expectation"))});
    // Without a pack, a file that stays in the demo town can still be checked there.
    const auto pack = load_pack({pack_, content_}, actions);
    const auto start = actions.players.front().start;
    if (!pack_ && start && !pack->collision().is_loaded(*start)) return skip_without_pack("names and places", report);
    report.run("names and places",
               [&] { return fmt::format("all are in {}", Replay(actions, pack).world().pack().file().name()); });
}

}  // namespace rc
