// The commands around a patch, and those of revision 317, as users run them.

#include "formats/interchange/decode_picture.hpp"
#include "libs/text/strings.hpp"
#include "tests/support/data.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

/// The words of `line` are the arguments, and one that starts with "./" is in the folder.
Finished run_line(const TempFolder& folder, std::string_view line, int status = 0) {
    std::vector<std::string> words;
    for (const std::string_view word : split(line, ' '))
        words.push_back(word == "TOWN"           ? demo_cache_path().string()
                        : word.starts_with("./") ? (folder / word.substr(2)).string()
                                                 : std::string(word));
    Finished finished = run(words.front(), {words.begin() + 1, words.end()});
    EXPECT_EQ(finished.status, status) << line << '\n' << finished.out << finished.err;
    return finished;
}

TEST(Modding, AMovedTreeIsOneLineOfTheDiffAndVersionsAreReported) {
    const TempFolder folder;
    folder.write("patch/placements.jsonl", R"({"move": {"loc": "Tree", "at": [65, 78]}, "to": [66, 128]})");
    folder.write("patch/items.jsonl", R"({"id": "Logs", "note_link": "Coins"})");
    run_line(folder, "rc-export cache --cache TOWN --patch ./patch -o ./out");
    const std::string text = run_line(folder, "rc-cache-decode diff TOWN ./out").out;
    const auto lines = split(trim(text), '\n');
    ASSERT_EQ(lines.size(), 6u) << text;
    EXPECT_THAT(std::string(lines[0]), HasSubstr("(Tree) moved from 65,78,0 to 66,128,0"));
    EXPECT_EQ(lines[2], "    note_link: -1 -> 0 (Coins)");
    EXPECT_EQ(lines[3], "~ group 2/10, version: 1774310400 -> 1774310401");
    EXPECT_THAT(run_line(folder, "rc-cache-decode diff TOWN ./out --json").out, HasSubstr(R"("old":{"at":[65,78,0],)"));
    EXPECT_EQ(run_line(folder, "rc-cache-decode uses item coins --cache ./out").out,
              "{\"kind\":\"items\",\"id\":1,\"field\":\"note_link\",\"name\":\"Logs\"}\n");
}

TEST(Modding, TheBaseStaysAndABadPatchWritesNothing) {
    const TempFolder folder;
    std::filesystem::copy(demo_cache_path(), folder / "base");
    folder.write("patch/items.jsonl", R"({"id": 0, "value": 5})");
    run_line(folder, "rc-export cache --cache ./base --patch ./patch -o ./base", 1);
    EXPECT_TRUE(read_file(folder / "base/main_file_cache.dat2") ==
                read_file(demo_cache_path() / "main_file_cache.dat2"));
    folder.write("patch/npcs.jsonl", R"({"id": 0, "walk_seq": 99})");
    EXPECT_THAT(run_line(folder, "rc-export cache --cache ./base --patch ./patch -o ./out", 1).err,
                HasSubstr("npcs.jsonl: line 1: walk_seq: there is no seq 99"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(Modding, TheDiffSaysWhenEncryptionWasLost) {
    const TempFolder folder;
    CacheDraft draft = small_world("", 1);
    write_cache_files(folder / "plain", store_files(pack_cache(draft, Jobs(1)), Layout::disk));
    draft[kMapIndex].groups[1].key = XteaKey{1, 2, 3, 4};
    write_cache_files(folder / "locked", store_files(pack_cache(draft, Jobs(1)), Layout::disk));
    folder.write("locked/keys.json", key_file(draft));
    const Finished finished = run_line(folder, "rc-cache-decode diff ./locked ./plain");
    EXPECT_EQ(finished.out, "~ group 5/1 (square 1,1), encrypted: true -> false\n");
    EXPECT_THAT(finished.err, HasSubstr("the bytes changed, but not the version, in 1 group"));
}

TEST(Modding, ADumpIsFilteredByFieldsAndWildcards) {
    const TempFolder folder;
    const std::string dump = "rc-cache-decode dump items --cache TOWN ";
    EXPECT_EQ(run_line(folder, dump + "--id bronze*xe --where model>=54 --fields name").out,
              "{\"id\":4,\"name\":\"Bronze pickaxe\"}\n");
    EXPECT_EQ(run_line(folder,
                       dump + "--where name=*OINS --where inventory_options=drop --where members!=true --fields model")
                  .out,
              "{\"id\":0,\"model\":25}\n");
    EXPECT_THAT(run_line(folder, dump + "--where nmae=a", 1).err, HasSubstr("did you mean \"name\""));
    run_line(folder, dump + "--where value>many", 2);
}

TEST(Modding, FiguresAndScenesGoOutAsObjPngAndWithNpcs) {
    const TempFolder folder;
    run_line(folder, "rc-export model --cache TOWN --npc cow --size 40x30 -o ./cow.png");
    const Image picture = decode_picture(read_file(folder / "cow.png"));
    EXPECT_EQ(std::tuple(picture.width(), picture.at(20, 15).a, picture.at(0, 0).a), std::tuple(40, 255, 0));
    run_line(folder, "rc-export model --cache TOWN --spotanim 0 -o ./effect.obj");
    EXPECT_THAT(read_text_file(folder / "effect.mtl"), HasSubstr("newmtl colour_"));
    run_line(folder, "rc-export scene --cache TOWN --regions 1,1 --level 1 --npc cow@70,71,1 -o ./a.glb");
    EXPECT_EQ(Glb(folder / "a.glb").nodes("Cow 4 at 70,71,1").at(0).at("translation")[0].real(), 7);
    folder.write("spawns.json",
                 R"({"format": "rc-reference", "version": 2, "npc_spawns": [{"npc": "Cow", "at": [80, 80, 1]}]})");
    run_line(folder, "rc-export scene --cache TOWN --regions 1,1 --level 1 --reference ./spawns.json -o ./a.obj");
    EXPECT_THAT(read_text_file(folder / "a.obj"), HasSubstr("o Cow_4_at_80,80,1\n"));
}

TEST(Revision317Programs, TutorialIslandIsPackedValidatedAndWalkedAndADumpRebuildsTheCache) {
    NEEDS_SHARED_DATA();
    const TempFolder folder;
    std::filesystem::copy(shared("r317/cache.zip"), folder / "cache.zip");
    run_line(folder, "rc-export regions --cache ./cache.zip --regions 47,47:49,48 --art used -o ./island.rcpack");
    run_line(folder, "rc-validate ./island.rcpack");
    folder.write("walk.actions",
                 "start 3094 3107\n@0 walk 3103 3095\n@20 expect not position 3103 3095 0\n"
                 "@20 open Door\n@40 walk 3103 3095\n@70 expect position 3103 3095 0\n");
    run_line(folder, "rc-simulate run ./walk.actions --pack ./island.rcpack");
    run_line(folder, "rc-cache-decode dump all --full --cache ./cache.zip -o ./dump");
    run_line(folder, "rc-export cache --from ./dump -o ./again");
    EXPECT_EQ(run_line(folder, "rc-cache-decode diff ./cache.zip ./again").out, "");
}

}  // namespace
}  // namespace rc::test
