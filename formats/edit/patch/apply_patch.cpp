#include "formats/edit/patch/apply_patch.hpp"

#include "formats/edit/jag_writer.hpp"
#include "formats/edit/record_links.hpp"
#include "formats/edit/record_names.hpp"

namespace rc {
namespace {

void expect_unused(const std::map<PatchedSource::Key, std::string>& removed, const PatchedSource& source,
                   const Jobs& jobs, const Notes& notes) {
    if (removed.empty()) return;
    std::vector<PatchedSource::Key> keys;
    keys.reserve(removed.size());
    for (const auto& [key, place] : removed) keys.push_back(key);
    GapLog gaps;
    const std::vector<RecordUse> uses = find_uses(source, keys, jobs, gaps);
    if (!uses.empty()) {
        const auto& [link, kind, id, at] = uses.front();
        fail("{}: {} cannot be removed, since {} has it in its {}; `rc-cache-decode uses` lists all that do",
             removed.at({link.kind, link.id}), record_title(source.base(), link.kind, link.id),
             kind ? record_title(source, *kind, id) : "the map at " + to_string(*at), link.field);
    }
    if (const std::vector<Gap> unread = gaps.sorted(); !unread.empty() && notes)
        notes(fmt::format("what is removed may still be used by {} parts that cannot be read, such as {}",
                          unread.size(), unread.front().text()));
}

}  // namespace

void apply_patch(const Path& folder, PatchedSource& source, const Jobs& jobs, const Notes& notes) {
    const PatchFiles files = PatchFiles::read(folder, notes);
    PatchNames names(source.base(), files, notes);
    const auto removed = patch_records(files, names, source, notes);
    patch_map(files, names, source);
    update_database_indexes(source);
    expect_unused(removed, source, jobs, notes);
}

Containers pack_patch(const PatchedSource& source, const Jobs& jobs) {
    const Cache& base = source.base().cache();
    return base.view() != nullptr ? jag::pack_edits(base, source.edits()) : pack_edits(base, source.edits(), jobs);
}

}  // namespace rc
