// No command replaces or removes what it was not asked to.

#include <set>

#include "libs/text/strings.hpp"
#include "tests/cmds/shell.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

namespace fs = std::filesystem;

Finished run_in(const TempFolder& folder, std::string_view line) {
    const auto words = split(line, ' ');
    std::vector<std::string> arguments(words.begin() + 1, words.end());
    return run_in_shell(fmt::format(R"(cd '{}' && "$@")", folder.path().string()), std::string(words.front()),
                        arguments);
}

/// A word that starts with "in/" is an input, and the output is always "out".
constexpr std::array kCommandsThatWrite = {
    "rc-cache-decode dump npcs --cache in/cache -o out",
    "rc-cache-decode extract --cache in/cache -o out",
    "rc-export regions --cache in/cache --headless --reference in/items.json -o out",
    "rc-export rules --reference in/bank.tsv --reference in/items.json -o out",
    "rc-export reference --reference in/bank.tsv -o out",
    "rc-export upgrade in/items.json -o out",
    "rc-export collision --cache in/cache -o out",
    "rc-export fixtures in/town.rcpack -o out",
    "rc-export cache --cache in/cache --layout flat -o out",
    "rc-export scene --cache in/cache --regions 1,1 --level 3 -o out",
    "rc-export model --cache in/cache --npc cow -o out",
    "rc-export map --cache in/cache --scale 1 --trace in/walk.jsonl -o out",
    "rc-export icons --cache in/cache -o out",
    "rc-export sprites --cache in/cache -o out",
    "rc-export textures --cache in/cache -o out",
    "rc-export interface --cache in/cache --id 0 -o out",
    "rc-export sounds --cache in/cache -o out",
    "rc-export samples --cache in/cache -o out",
    "rc-export songs --cache in/cache -o out",
    "rc-export jingles --cache in/cache -o out",
    "rc-export scripts --cache in/cache -o out",
    "rc-simulate run in/walk.actions --pack in/town.rcpack --content in/items.json --trace out",
    "rc-simulate run in/walk.actions --pack in/town.rcpack --resume in/walk.rcsnap --save out",
    "rc-simulate play in/golem.json --policy in/golem-policy.json --ticks 5 --save out",
};

void make_inputs(const TempFolder& folder) {
    folder.write("in/items.json",
                 R"({"format": "rc-reference", "version": 1, "new": true, "items": [{"name": "Mine"}]})");
    folder.write("in/bank.tsv", "# Destination\tInfo\tSkills\n");
    folder.write("in/walk.actions", "@0 walk 122 126\n");
    fs::copy(demo_cache_path(), folder / "in/cache");
    fs::copy(demo_pack_path(), folder / "in/town.rcpack");
    fs::copy(in_source("fixtures/own-boss"), folder / "in");
    ASSERT_EQ(
        run_in(folder,
               "rc-simulate run in/walk.actions --pack in/town.rcpack --trace in/walk.jsonl --save in/walk.rcsnap")
            .status,
        0);
}

TEST(Inputs, EverySubcommandThatWritesIsInTheListAbove) {
    size_t seen = 0;
    for (const std::string program : {"rc-cache-decode", "rc-export", "rc-simulate"}) {
        const std::string help = run(program, {"--help"}).out;
        for (const std::string_view line : split(std::string_view(help).substr(help.find("Subcommands:")), '\n')) {
            if (line.empty()) break;
            if (!line.starts_with("  ") || line[2] == ' ') continue;
            const std::string name(split(line.substr(2), ' ').front());
            const std::string own = run(program, {name, "--help"}).out;
            const bool writes = own.find("--output") != std::string::npos || own.find(" FILE.") != std::string::npos;
            const auto is_it = [&](std::string_view one) {
                return one.starts_with(fmt::format("{} {} ", program, name));
            };
            EXPECT_EQ(writes, std::ranges::any_of(kCommandsThatWrite, is_it)) << program << " " << name;
            ++seen;
        }
    }
    EXPECT_GT(seen, kCommandsThatWrite.size());
}

TEST(Inputs, NoOutputReplacesOneThroughALinkOfEitherKind) {
    const TempFolder folder;
    make_inputs(folder);
    for (const std::string_view line : kCommandsThatWrite) {
        SCOPED_TRACE(line);
        fs::remove_all(folder / "out");
        // The demo town has none of these.
        if (line.starts_with("rc-export samples") || line.starts_with("rc-export jingles") ||
            line.starts_with("rc-export scripts"))
            continue;
        ASSERT_EQ(run_in(folder, line).status, 0);
        const auto written = is_folder(folder / "out") ? files_under(folder / "out") : std::vector{folder / "out"};
        ASSERT_FALSE(written.empty());
        for (const std::string_view word : split(line, ' ')) {
            if (!word.starts_with("in/")) continue;
            const Path input = word == "in/cache" ? folder / word / "main_file_cache.dat2" : folder / word;
            const Bytes before = read_file(input);
            for (const bool is_hard : {false, true}) {
                fs::remove(written.front());
                is_hard ? fs::create_hard_link(input, written.front()) : fs::create_symlink(input, written.front());
                const Finished finished = run_in(folder, line);
                EXPECT_EQ(finished.status, 1) << word;
                EXPECT_THAT(finished.err, HasSubstr("this command reads it")) << word;
                ASSERT_EQ(read_file(input), before) << word;
            }
        }
    }
}

TEST(Inputs, ACachesFolderGetsNoFileThatWouldBecomePartOfIt) {
    const TempFolder folder;
    make_inputs(folder);
    ASSERT_EQ(run_in(folder, "rc-export cache --cache in/cache --layout flat -o flat").status, 0);
    for (const char* line :
         {"rc-cache-decode extract --cache flat -o ./flat/", "rc-export cache --cache flat -o in/../flat",
          "rc-export regions --cache in/cache -o in/cache/main_file_cache.idx99"})
        EXPECT_THAT(run_in(folder, line).err, HasSubstr("this command reads it")) << line;
    EXPECT_EQ(run_in(folder, "rc-export regions --cache in/cache -o in/cache/town.rcpack").status, 0);
    EXPECT_EQ(run_in(folder, "rc-simulate run in/walk.actions --trace same --save ./same").status, 2);
}

TEST(Outputs, AnEndingIsHonouredOrRefused) {
    const TempFolder folder;
    make_inputs(folder);
    for (const char* line :
         {"rc-export model --cache in/cache --npc cow -o cow.fbx", "rc-export map --cache in/cache -o map.JPG",
          "rc-export cache --cache in/cache -o cache.7z", "rc-export icons --cache in/cache -o icon.png",
          "rc-simulate run in/walk.actions --trace walk.csv"}) {
        const Finished finished = run_in(folder, line);
        EXPECT_EQ(finished.status, 2) << line;
        EXPECT_THAT(finished.err, HasSubstr("this writes no ."));
    }
    EXPECT_EQ(run_in(folder, "rc-export model --cache in/cache --npc cow -o cow.v2").status, 0);
}

TEST(Outputs, ACacheRemovesOnlyFilesOfAnEarlierCacheAndFollowsNoLink) {
    const TempFolder folder;
    make_inputs(folder);
    ASSERT_EQ(run_in(folder, "rc-export cache --cache in/cache --layout flat -o out").status, 0);
    const std::array others = {"out/2024/1.dat", "out/99/1.dat", "out/2/007.dat", "out/main_file_cache.idx255.bak",
                               "elsewhere/5.dat"};
    for (const char* name : others) folder.write(name, "mine");
    fs::create_directory_symlink("../elsewhere", folder / "out/200");
    ASSERT_EQ(run_in(folder, "rc-export cache --cache in/cache -o out").status, 0);
    for (const char* name : others) EXPECT_TRUE(is_there(folder / name)) << name;
    EXPECT_FALSE(is_there(folder / "out/255/2.dat"));

    fs::remove_all(folder / "out/2");
    fs::create_directory_symlink("../elsewhere", folder / "out/2");
    EXPECT_THAT(run_in(folder, "rc-export cache --cache in/cache --layout flat -o out").err, HasSubstr("is a link"));
    EXPECT_EQ(files_under(folder / "elsewhere").size(), 1u);
}

TEST(Outputs, RunsToOneFolderLeaveOneWholeCache) {
    const TempFolder folder;
    const Finished finished = run_in_shell(
        R"(for round in 1 2 3 4 5 6; do "$@" --layout flat & "$@" --layout disk & "$@" --layout flat; wait; done)",
        "rc-export", {"cache", "--cache", demo_cache_path(), "-o", folder / "out"});
    EXPECT_THAT(finished.err, Not(HasSubstr("cannot")));
    EXPECT_NE(is_there(folder / "out/main_file_cache.dat2"), is_there(folder / "out/255/2.dat"));
    EXPECT_EQ(run("rc-cache-decode", {"diff", demo_cache_path(), folder / "out"}).status, 0);
}

TEST(Keys, ARebuiltCacheKeepsThemAndADumpWithoutThemAsks) {
    const TempFolder folder;
    CacheDraft draft = small_world(R"({"box": [70, 70, 75, 75], "walls": "@wall"})", 100);
    const XteaKey key{1, 2, 3, 4};
    for (auto& [id, group] : draft[kMapIndex].groups) {
        if (group.name_hash == name_hash("l1_1")) group.key = key;
    }
    write_cache_files(folder / "locked", store_files(pack_cache(draft, Jobs()), Layout::disk));
    folder.write("secret/k.json", R"({"257": [1, 2, 3, 4]})");
    const auto locked_groups = [&](const std::string& cache) {
        fs::remove(folder / cache / "keys.json");
        return JsonDocument(run_in(folder, "rc-cache-decode verify --json --cache " + cache).out)
            .root()
            .at("locked")
            .size();
    };
    ASSERT_EQ(locked_groups("locked"), 1u);
    for (const std::string keys : {" --keys secret/k.json", ""}) {
        run_in(folder, "rc-cache-decode dump all --full --cache locked -o dump" + keys);
        ASSERT_EQ(run_in(folder, "rc-export cache --from dump -o again").status, 0);
        EXPECT_EQ(is_there(folder / "again/keys.json"), !keys.empty());
        EXPECT_EQ(locked_groups("again"), 1u);
        EXPECT_THAT(run_in(folder, "rc-cache-decode dump squares --id 1,1 --cache again --keys secret/k.json").out,
                    run_in(folder, "rc-cache-decode dump squares --id 1,1 --cache locked --keys secret/k.json").out);
    }

    run_in(folder, "rc-cache-decode dump all --full --cache locked --keys secret/k.json -o dump");
    ASSERT_EQ(run_in(folder, "rc-export cache --from dump --unencrypted -o open").status, 0);
    EXPECT_EQ(locked_groups("open"), 0u);
    // As format version 1 wrote it.
    run_in_shell(R"(sed -i -E 's/,"key":(null|\[[^]]*\])//' "$2")", "rc-export", {folder / "dump/groups.jsonl"});
    EXPECT_THAT(run_in(folder, "rc-export cache --from dump -o old").err, HasSubstr("--keys, or choose --unencrypted"));
    ASSERT_EQ(run_in(folder, "rc-export cache --from dump --keys secret/k.json -o old").status, 0);
    EXPECT_EQ(locked_groups("old"), 1u);

    ASSERT_EQ(run_in(folder, "rc-export regions --cache locked -o closed.rcpack").status, 0);
    const std::string answers = run("rc-simulate", {"query", "--pack", folder / "closed.rcpack"},
                                    R"({"op":"route","from":[68,72],"to":[72,72]})"
                                    "\n"
                                    R"({"op":"line_of_sight","from":[129,100],"to":[100,129]})")
                                    .out;
    EXPECT_THAT(answers, testing::ContainsRegex("closed to routes.*key.*\n.*\"clear\":false"));
}

}  // namespace
}  // namespace rc::test
