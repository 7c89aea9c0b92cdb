#include "tests/fuzz/targets.hpp"

#include <fstream>

#include "tests/support/support.hpp"

namespace rc::test {

bool FuzzTarget::accepts(ByteSpan input) const {
    try {
        run(input);
        return true;
    } catch (const Error&) {
        return false;
    }
}

const std::vector<FuzzTarget>& fuzz_targets() {
    static const std::vector<FuzzTarget> kTargets = [] {
        std::vector<FuzzTarget> all;
        for (const auto make : {cache_targets, jag_targets, patch_targets, record_targets, pack_targets,
                                content_targets, script_targets, play_targets})
            std::ranges::move(make(), std::back_inserter(all));
        return all;
    }();
    return kTargets;
}

void require(bool holds, std::string_view promise) {
    if (!holds) throw std::logic_error(fmt::format("it does not hold that {}", promise));
}

Path scratch_file(const Path& name, ByteSpan bytes) {
    static const TempFolder kFolder;
    Path path = kFolder / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << text_of(bytes);
    return path;
}

std::vector<Bytes> source_files(const Path& relative, std::string_view ending) {
    std::vector<Bytes> files;
    for (const Path& path : files_under(in_source(relative))) {
        if (path.string().ends_with(ending)) files.push_back(read_file(path));
    }
    return files;
}

std::vector<Bytes> texts(std::initializer_list<std::string_view> list) {
    std::vector<Bytes> all;
    for (const std::string_view text : list) all.push_back(copy_of(bytes_of(text)));
    return all;
}

size_t take_choice(ByteSpan& input, size_t count) {
    if (input.empty()) fail("the input is too short");
    const size_t choice = input.front() % count;
    input = input.subspan(1);
    return choice;
}

Bytes with_choices(std::initializer_list<size_t> choices, ByteSpan rest) {
    Bytes bytes(choices.begin(), choices.end());
    bytes.insert(bytes.end(), rest.begin(), rest.end());
    return bytes;
}

}  // namespace rc::test
