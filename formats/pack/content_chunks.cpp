#include "formats/pack/content_chunks.hpp"

#include <future>
#include <thread>

#include "formats/assets/names.hpp"
#include "formats/pack/pack.hpp"
#include "formats/rules/activities.hpp"
#include "formats/rules/stories.hpp"
#include "libs/base/tagged.hpp"

namespace rc {
namespace {

/// Packs store these numbers.
enum Chunk : u32 { kCoreChunk, kActivitiesChunk, kStoriesChunk };

template <class T>
void add(std::vector<PackedChunk>& chunks, Chunk id, const T* tables) {
    if (tables != nullptr) chunks.emplace_back(Section::content, id, to_tagged(*tables), Storage::lz4);
}

/// Null if the pack has no such chunk.
template <class T>
std::shared_ptr<T> read(const PackFile& file, Chunk id) {
    const ChunkEntry* chunk = file.find(Section::content, id);
    if (chunk == nullptr) return nullptr;
    const Bytes bytes = file.read(Section::content, *chunk);
    return within(fmt::format("{}: chunk {} of content", file.name(), static_cast<u32>(id)),
                  [&] { return std::make_shared<T>(from_tagged<T>(bytes)); });
}

std::shared_ptr<Activities> read_activities(const PackFile& file) {
    auto activities = read<Activities>(file, kActivitiesChunk);
    if (activities) activities->index();
    return activities;
}

}  // namespace

std::vector<PackedChunk> content_chunks(const Content& content) {
    std::vector<PackedChunk> chunks;
    add(chunks, kCoreChunk, &content);
    add(chunks, kActivitiesChunk, content.activities.get());
    add(chunks, kStoriesChunk, content.stories.get());
    return chunks;
}

Content read_content(const PackFile& file) {
    // They hold every loc that can be used, and take longer to read than all the rest.
    auto activities = std::async(std::thread::hardware_concurrency() > 1 ? std::launch::async : std::launch::deferred,
                                 [&] { return read_activities(file); });
    const auto core = read<Content>(file, kCoreChunk);
    Content content = core ? std::move(*core) : Content();
    content.stories = read<Stories>(file, kStoriesChunk);
    content.activities = activities.get();
    for (Routine& routine : content.routines) {
        if (!routine.self_type.empty()) continue;
        routine.self_type = routine.result = "any";
        for (std::string& parameter : routine.parameters) parameter = upgraded_parameter(parameter);
    }
    if (!file.chunks(section_of(Kind::gameval)).empty())
        content.gamevals = std::make_shared<const Gamevals>(std::make_shared<const Pack>(file));
    within(file.name(), [&] { content.link(); });
    return content;
}

}  // namespace rc
