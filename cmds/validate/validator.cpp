#include "cmds/validate/validator.hpp"

#include "cmds/validate/references.hpp"
#include "formats/audit/fixtures.hpp"
#include "formats/audit/validate_pack.hpp"
#include "formats/compile/encounter/encounter_compiler.hpp"
#include "formats/edit/world_source.hpp"
#include "formats/reference/reference.hpp"
#include "libs/json/schema.hpp"
#include "libs/text/strings.hpp"
#include "sim/replay/event_text.hpp"
#include "sim/replay/replay.hpp"
#include "sim/world/snapshot.hpp"

namespace rc {
namespace {

/// So that it is not taken for a built-in encounter's name.
std::string as_path(const Path& file) {
    return (file.has_extension() ? file : "." / file).string();
}

void skip_without_pack(std::string name, FileReport& report) {
    report.checks.push_back({std::move(name), Outcome::skipped, "give --pack to check these"});
}

bool is_same_file(const Path& one, const Path& other) {
    std::error_code absent;
    return std::filesystem::equivalent(one, other, absent);
}

/// Null unless another world file of the set includes it.
const Candidate* world_including(const Candidate& part, std::span<const Candidate> all) {
    for (const Candidate& file : all) {
        const auto listed =
            file.format == kWorldFormat && &file != &part ? file.document->root().find("include") : std::nullopt;
        for (const JsonView name : listed && listed->is_list() ? listed->items() : std::vector<JsonView>()) {
            if (name.is_string() && is_same_file(file.path.parent_path() / name.string(), part.path)) return &file;
        }
    }
    return nullptr;
}

void check_fixtures_at(const Pack& pack, const Path& path, Report& report) {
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

std::string check_start(const std::shared_ptr<const Pack>& pack, const Path& file) {
    const Encounter& encounter = *encounter_in(pack->content());
    const Replay replay(encounter_actions(as_path(file)), pack);
    const World& world = replay.world();
    for (const NpcState& npc : world.npcs()) {
        if (npc.id && pack->has_own_map() && !encounter.arena_at(npc.at.point()).contains(npc.at.point()))
            fail("start: {} spawns at {}, outside the arena", world.content().find(npc.id)->name, to_string(npc.at));
    }
    for (const Event& event : world.events()) {
        if (event.is_script_fault()) fail("start: {}", backtrace_of(world, event));
        if (event.type == EventType::overflow)
            fail("start: it overflows in {}: a spawn is off the map, or \"room\" is too small",
                 name_of(static_cast<Overflow>(event.id)));
    }
    if (!pack->has_own_map() &&
        world.map().has_any(encounter.arena.start.x, encounter.arena.start.y, encounter.arena.start.level, kSolid))
        fail("arena.start: that tile is blocked in {}", pack->file().name());
    return fmt::format("on {}, in a world of {}", pack->has_own_map() ? "its own grid" : "the pack's squares",
                       count_of(world.size_in_bytes(), "byte"));
}

}  // namespace

void Validator::check(std::span<const Path> paths, std::span<const Path> fixtures, Report& report) {
    std::vector<Candidate> files = read_candidates(paths);
    std::map<const Candidate*, std::shared_ptr<const Pack>> packs;
    for (Candidate& file : files) {
        if (file.type != FileType::pack) continue;
        file.report.type = "pack";
        try {
            const auto pack = Pack::open(file.path);
            if (validate_pack(*pack, jobs_, file.report)) packs[&file] = pack;
        } catch (const Error& error) {
            file.add_failures("reading", error.what());
        }
    }
    const auto pack_count = std::ranges::count(files, FileType::pack, &Candidate::type);
    if (pack_count == 0 && !pack_ && !fixtures.empty() &&
        std::ranges::count(files, FileType::unreadable, &Candidate::type) == 0)
        throw UsageError("--fixtures needs a pack, among the files or as --pack");
    if (!pack_ && pack_count == 1 && !packs.empty()) pack_ = packs.begin()->second;
    check_references(files);
    for (Candidate& file : files) {
        try {
            check_file(file, files);
        } catch (const Error& error) {
            file.add_failures("reading", error.what());
        }
        file.find_lines();
        report.files.push_back(file.report);
        for (const Path& path : packs.contains(&file) ? fixtures : std::span<const Path>())
            check_fixtures_at(*packs[&file], path, report);
    }
    for (const Path& path : pack_count == 0 && pack_ ? fixtures : std::span<const Path>())
        check_fixtures_at(*pack_, path, report);
}

void Validator::check_references(std::span<Candidate> files) {
    std::vector<Candidate*> references;
    for (Candidate& file : files) {
        if (file.format != kReferenceFormat) continue;
        references.push_back(&file);
        std::erase_if(content_, [&](const Path& path) { return is_same_file(path, file.path); });
    }
    if (!references.empty()) check_reference_files(references, *load_pack({pack_, content_}), pack_ != nullptr);
    for (const Candidate& file : files) {
        const bool is_reference = file.format == kReferenceFormat;
        if (is_reference && file.report.has_failure()) broken_reference_ = file.report.file;
        const bool can_be_named =
            file.format == kEncounterFormat && lower_case(file.path.extension().string()) == ".json";
        if ((is_reference && !file.report.has_failure()) || can_be_named) content_.push_back(file.path);
    }
}

bool Validator::is_held_up(Candidate& file, const std::string& check) const {
    if (!broken_reference_.empty())
        file.report.checks.push_back({check, Outcome::skipped, broken_reference_ + " has to be mended first"});
    return !broken_reference_.empty();
}

void Validator::check_file(Candidate& file, std::span<const Candidate> all) const {
    if (file.type == FileType::snapshot) check_snapshot_file(file);
    if (file.type == FileType::published) check_published_file(file);
    if (file.type == FileType::json && file.format != kReferenceFormat) check_json(file, all);
    if (file.type == FileType::actions) check_actions(file);
}

void Validator::check_snapshot_file(Candidate& file) const {
    FileReport& report = file.report;
    report.type = "snapshot";
    if (!report.run("format", [&] { return fmt::format("at tick {}", check_snapshot(file.bytes)); })) return;
    if (!pack_) return skip_without_pack("places", report);
    report.run("places", [&] {
        try {
            return fmt::format("hash {}", hash_text(load_snapshot(pack_, file.bytes)));
        } catch (const Error&) {
            if (content_.empty()) throw;
            return fmt::format("hash {}", hash_text(load_snapshot(load_pack({pack_, content_}), file.bytes)));
        }
    });
}

void Validator::check_json(Candidate& file, std::span<const Candidate> all) const {
    FileReport& report = file.report;
    const JsonView root = file.document->root();
    if (file.format == kFixturesFormat) {
        report.type = "fixtures";
        const Fixtures fixtures = parse_fixtures(root);
        report.checks.push_back({"format", Outcome::passed, count_of(fixtures.facts.size(), "fact")});
        pack_ ? check_fixtures(*pack_, fixtures, report) : skip_without_pack("facts", report);
    } else if (file.format == kEncounterFormat) {
        check_encounter(file);
    } else if (file.format == kPolicyFormat) {
        check_policy(file);
    } else if (file.format == kWorldFormat) {
        report.type = "world file";
        if (const Candidate* whole = world_including(file, all))
            return report.checks.push_back({"contents", Outcome::skipped, "it is a part of " + whole->report.file});
        report.run("contents", [&] {
            return fmt::format("it fills {} of a cache's indexes", compile_world(file.path, kTargetBuild).size());
        });
    } else if (file.format.empty()) {
        report.type = "key file";
        report.run("format", [&] {
            Keys keys;
            within("it has no \"format\" member, and is not a key file either", [&] { keys.add_json(root); });
            return count_of(keys.size(), "key");
        });
    } else {
        fail("the format \"{}\" is unknown{}", file.format,
             suggest(file.format,
                     std::array{kFixturesFormat, kReferenceFormat, kWorldFormat, kEncounterFormat, kPolicyFormat}));
    }
}

std::shared_ptr<const Pack> Validator::compile(Candidate& file, PackRequest request) const {
    Review review(pack_.get());
    request.review = &review;
    std::shared_ptr<const Pack> pack;
    review.in_file(file.report.file, [&] { review.attempt([&] { pack = load_pack(request); }); });
    for (const Review::Fault& fault : review.faults()) {
        const bool is_own = is_same_file(fault.file, file.path);
        const std::string own_prefix = as_path(file.path) + ": ";
        file.add_failures("contents", !is_own                               ? fault.file + ": " + fault.cause
                                      : fault.cause.starts_with(own_prefix) ? fault.cause.substr(own_prefix.size())
                                                                            : fault.cause);
    }
    return pack;
}

void Validator::check_encounter(Candidate& file) const {
    FileReport& report = file.report;
    report.type = "encounter";
    if (is_held_up(file, "contents")) return;
    const auto pack = compile(file, {.pack = pack_, .content = content_, .encounter = as_path(file.path)});
    if (!pack) return;
    const Encounter& made = *encounter_in(pack->content());
    report.checks.push_back(
        {"contents", Outcome::passed,
         fmt::format("{}, {}, {}, {}", count_of(made.roles.size(), "NPC"), count_of(made.hazards.size(), "hazard"),
                     count_of(made.phases.size(), "phase"), count_of(made.waves.size(), "wave"))});
    report.run("start", [&] { return check_start(pack, file.path); });
    for (const std::string& text : made.estimates) report.checks.push_back({"estimate", Outcome::gap, text});
    for (const std::string& text : made.left_out) report.checks.push_back({"left out", Outcome::gap, text});
}

void Validator::check_policy(Candidate& file) const {
    FileReport& report = file.report;
    report.type = "policy";
    const auto name = file.document->root().get<std::string>("encounter", "");
    if (name.empty()) return report.checks.push_back({"contents", Outcome::skipped, "it names no \"encounter\""});
    if (is_held_up(file, "contents")) return;
    const Path beside = file.path.parent_path() / (name.ends_with(".json") ? name : name + ".json");
    const bool is_beside = is_there(beside) && format_of(JsonDocument::load(beside).root()) == kEncounterFormat;
    const auto pack = compile(
        file,
        {.pack = pack_, .content = content_, .encounter = is_beside ? as_path(beside) : name, .policy = file.path});
    if (!pack) return;
    const Policy& policy = *pack->content().encounters->policy;
    report.checks.push_back(
        {"contents", Outcome::passed,
         fmt::format("{}, {}", count_of(policy.responses.size(), "response"), count_of(policy.tests.size(), "test"))});
}

void Validator::check_actions(Candidate& file) const {
    FileReport& report = file.report;
    report.type = "action file";
    std::string stage = "grammar";
    const ActionFile actions = ActionFile::parse(report.file, file.text, 1,
                                                 [&](const std::string& error) { file.add_failures(stage, error); });
    if (!report.has_failure()) {
        report.checks.push_back({stage, Outcome::passed,
                                 fmt::format("{}, {}", count_of(actions.actions.size(), "action"),
                                             count_of(actions.expectations.size(), "expectation"))});
    }
    stage = "names and places";
    if (is_held_up(file, stage)) return;
    // Without a pack, a file that stays in the demo town can still be checked there.
    const auto pack = load_pack({pack_, content_}, actions);
    const auto start = actions.players.front().start;
    if (!pack_ && start && !pack->collision().is_loaded(*start)) return skip_without_pack(stage, report);
    try {
        const Replay replay(actions, pack);
    } catch (const Error& error) {
        file.add_failures(stage, error.what());
    }
    if (!report.has_failure()) report.checks.push_back({stage, Outcome::passed, "all are in " + pack->file().name()});
}

}  // namespace rc
