// The archives of revision 317, and the files that it packs many records into.

#include <algorithm>

#include "formats/assets/interfaces.hpp"
#include "formats/assets/jag_entries.hpp"
#include "formats/assets/jag_view.hpp"
#include "formats/audit/verify_cache.hpp"
#include "formats/edit/from_317.hpp"
#include "formats/edit/jag_writer.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

const Containers& small_jag_store() {
    static const Containers kStore = jag::pack_cache(small_317_draft().files());
    return kStore;
}

void read_archive_of_317(ByteSpan input) {
    const JagArchive archive = JagArchive::decode(input);
    const JagArchive again = JagArchive::decode(archive.encode());
    require(
        std::ranges::equal(archive.entries, again.entries, {}, &JagArchive::Entry::bytes, &JagArchive::Entry::bytes),
        "an archive survives encoding");
}

std::vector<Bytes> archive_seeds_of_317() {
    std::vector<Bytes> seeds;
    for (const auto& [place, stored] : small_jag_store()) {
        if (place.first == jag::kArchives) seeds.push_back(stored);
    }
    return seeds;
}

/// An entry of an archive, or with archive 0 the animation set.
struct JagPart {
    i32 archive = 0;
    i32 name_hash = 0;
    Bytes bytes;
};

const std::vector<JagPart>& jag_parts() {
    static const std::vector<JagPart> kParts = [] {
        const Cache cache = cache_of(small_317_files());
        std::vector<JagPart> parts = {{0, 0, cache.read(jag::kAnimations, *cache.find(jag::kAnimations, 1)).data}};
        for (const auto& [place, stored] : small_jag_store()) {
            for (auto& entry :
                 place.first == jag::kArchives ? JagArchive::decode(stored).entries : JagArchive().entries)
                parts.push_back({place.second, entry.name_hash, std::move(entry.bytes)});
        }
        return parts;
    }();
    return kParts;
}

/// The small cache with one part replaced, behind right checksums.
void read_part_of_317(ByteSpan input) {
    const JagPart& part = jag_parts()[take_choice(input, jag_parts().size())];
    Containers store = small_jag_store();
    if (part.archive == 0) {
        JagArchive unused;
        store[{jag::kAnimations, 1}] = jag::pack_file(jag::kAnimations, 1, input, 1, unused);
    } else {
        JagArchive archive = JagArchive::decode(store[{jag::kArchives, part.archive}]);
        archive.entry(part.name_hash) = copy_of(input);
        archive.is_compressed_whole = true;
        store[{jag::kArchives, part.archive}] = archive.encode();
    }
    const CacheSource source(cache_of(store_files(store, Layout::jag)));
    const bool is_sound = verify_cache(source, Jobs(1)).passed();
    const Library library(source);
    if (part.archive == jag::kInterface || part.archive == jag::kMedia || part.archive == jag::kTitle) {
        for (const i32 id : interface_ids(source)) load_interface(library, id);
    }
    GapLog gaps;
    as_build_1(source, Jobs(1), gaps);
    CacheEdits all;
    for (const auto& [index, table] : source.cache().indexes()) {
        for (const GroupEntry& group : table.groups) {
            if (source.cache().origin(index, group.id) ==
                std::pair<int, i32>(part.archive == 0 ? jag::kAnimations : jag::kArchives, std::max(part.archive, 1)))
                all[{index, group.id}] = draft_of(source.cache(), index, group);
        }
    }
    for (auto& [place, stored] : jag::pack_edits(source.cache(), all)) store[place] = std::move(stored);
    require(!is_sound || verify_cache(CacheSource(cache_of(store_files(store, Layout::jag))), Jobs(1)).passed(),
            "what is sound stays so when it is written");
}

std::vector<Bytes> part_seeds_of_317() {
    std::vector<Bytes> seeds;
    for (const JagPart& part : jag_parts()) seeds.push_back(with_choices({seeds.size()}, part.bytes));
    return seeds;
}

}  // namespace

std::vector<FuzzTarget> jag_targets() {
    return {{"jag_archive", read_archive_of_317, archive_seeds_of_317},
            {"jag_entries", read_part_of_317, part_seeds_of_317}};
}

}  // namespace rc::test
