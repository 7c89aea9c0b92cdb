#include "libs/archive/archives.hpp"
#include "libs/archive/file_tree.hpp"
#include "libs/files/output.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

size_t entries_in(const Path& folder) {
    return static_cast<size_t>(std::distance(std::filesystem::directory_iterator(folder), {}));
}

TEST(Input, TheFilesUnderAFolderComeInTheOrderOfPaths) {
    const TempFolder folder;
    std::vector<Path> written;
    for (const char* name : {"a.json", "a/b", "a-b/c", "a b", "a/b.c/d", "é", "z", "A", "a.json5"})
        written.push_back(folder.write(name, ""));
    std::ranges::sort(written);
    EXPECT_EQ(files_under(folder.path()), written);
}

TEST(Output, AnAbandonedFileLeavesTheEarlierOneAndNothingElse) {
    const TempFolder folder;
    const Path path = folder.write("out", "earlier");
    OutputFile(path).write(Bytes(1 << 20));
    EXPECT_EQ(read_text_file(path), "earlier");
    EXPECT_EQ(entries_in(folder.path()), 1u);
}

TEST(Output, AFolderGetsItsFilesOnlyAtCommitAndKeepsOthers) {
    const TempFolder folder;
    for (const char* name : {"out/mine", "out/stale", "out/a"}) folder.write(name, "earlier");
    OutputFolder(folder / "out").write("a", bytes_of("abandoned"));
    EXPECT_EQ(read_text_file(folder / "out/a"), "earlier");
    {
        OutputFolder output(folder / "out");
        output.write("a", bytes_of("new"));
        EXPECT_ERROR(output.write("../escape", {}), "leads out of the output folder");
        output.commit([](const Path& name) { return name != "mine"; });
    }
    EXPECT_EQ(read_text_file(folder / "out/a"), "new");
    EXPECT_EQ(read_text_file(folder / "out/mine"), "earlier");
    EXPECT_EQ(entries_in(folder / "out"), 2u);
}

TEST(Output, TheFileBehindALinkIsReplacedAndTheLinkStays) {
    const TempFolder folder;
    std::filesystem::create_symlink(folder.write("real", "earlier"), folder / "link");
    folder.write("link", "new");
    EXPECT_TRUE(std::filesystem::is_symlink(folder / "link"));
    EXPECT_EQ(read_text_file(folder / "real"), "new");
}

TEST(Input, AWrongPathNamesItselfAndTheCause) {
    const TempFolder folder;
    EXPECT_ERROR(read_file(folder / "absent"), "absent: cannot open: No such file");
    EXPECT_ERROR(read_file(folder.path()), "is a folder");
}

TEST(Input, LinksToFoldersAreFollowedButNotInCircles) {
    const TempFolder folder;
    folder.write("top/real/a", "");
    folder.write("outside/b", "");
    for (const char* name : {"top/one", "top/two"}) std::filesystem::create_symlink(".", folder / name);
    for (const char* name : {"top/far", "top/twin"}) std::filesystem::create_symlink("../outside", folder / name);
    std::filesystem::create_symlink("real", folder / "top/alias");
    std::filesystem::create_symlink("itself", folder / "top/itself");
    EXPECT_THAT(files_under(folder / "top"), ElementsAre(folder / "top/far/b", folder / "top/real/a"));
}

TEST(Archive, BothKindsReadBackAndFailWhenCutShort) {
    const TempFolder folder;
    Bytes noise(100000);
    for (size_t i = 0; i < noise.size(); ++i) noise[i] = static_cast<u8>(i * i >> 7);
    for (const char* name : {"a.zip", "a.tar.gz"}) {
        write_archive(folder / name, {{"top/a", noise}, {"top/empty", {}}});
        const FileTree tree(folder / name);
        EXPECT_THAT(tree.names(), ElementsAre("top/a", "top/empty"));
        EXPECT_EQ(tree.read("top/a"), noise);
        const Bytes whole = read_file(folder / name);
        EXPECT_ERROR(FileTree(folder.write(name, ByteSpan(whole).first(whole.size() / 2))).names(), name);
    }
}

}  // namespace
}  // namespace rc::test
