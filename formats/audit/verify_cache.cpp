#include "formats/audit/verify_cache.hpp"

#include <algorithm>

#include "formats/assets/jag_view.hpp"
#include "formats/assets/record.hpp"
#include "formats/assets/vorbis.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

constexpr int kConfigIndex = 2;

std::string_view why_opaque(int index, Build build) {
    if (build.era() != Era::old_school) {
        if (index == kMapIndex) return "no square has it";
        return index == jag::kLooseEntries ? "entries that are no records" : "an index that the client does not have";
    }
    if (index == info_of(Kind::recording).home.index) return "recorded audio that is no Vorbis";
    if (index == info_of(Kind::script).home.index)
        return "version.dat, the number that the client checks its scripts by";
    if (index == 10) return "pictures and tables that the client loads by name";
    if (index == 20) return "pictures for the world map";
    return index == kMapIndex ? "data of a square besides its terrain and locs" : "no public layout";
}

class GroupVerifier {
public:
    GroupVerifier(const CacheSource& source, CacheReport& report) : source_(source), report_(report) {}

    void verify(int index, const GroupEntry& entry) {
        ++report_.groups;
        // Detection has unpacked the definitions already.
        const auto kept = index == kConfigIndex ? source_.group(index, entry) : nullptr;
        if (!kept) source_.cache().read(index, entry, reused_);
        const Group& group = kept ? *kept : reused_;
        if (group.state == GroupState::absent) {
            ++report_.absent;
        } else if (group.state == GroupState::damaged) {
            report_.damaged.push_back({index, entry.id, "", group.cause});
        } else if (group.locked()) {
            auto& list = group.state == GroupState::missing_key ? report_.locked : report_.damaged;
            list.push_back({index, entry.id, describe(nullptr, entry, 0), group.cause});
        } else {
            verify_files(index, entry, group);
        }
    }

private:
    std::string describe(const KindInfo* kind, const GroupEntry& entry, size_t position) const {
        if (kind != nullptr)
            return fmt::format("{} {}", kind->singular, record_id(kind->kind, entry, position).value_or(-1));
        const auto part = source_.maps().part_at(entry.id, position);
        return part ? fmt::format("the {} of square {}", part->second == MapPart::terrain ? "terrain" : "locs",
                                  to_string(part->first))
                    : "";
    }

    /// Gives false if the file has no public layout.
    bool decode_file(int index, const KindInfo* kind, const GroupEntry& entry, size_t position, ByteSpan bytes) const {
        ByteReader in(bytes);
        if (kind != nullptr && kind->kind == Kind::recording && !is_vorbis_recording(bytes)) return false;
        if (const auto id = kind != nullptr ? record_id(kind->kind, entry, position) : std::nullopt) {
            Io io{.in = &in, .build = source_.build_of(kind->kind), .id = *id};
            kind->codec.check(io);
            return true;
        }
        if (const auto part = index == kMapIndex ? source_.maps().part_at(entry.id, position) : std::nullopt) {
            Io io{.in = &in, .build = source_.dialect().terrain};
            part->second == MapPart::terrain ? void(decode<Terrain>(io)) : void(decode<Placements>(io));
            return true;
        }
        // The types that only the server uses are there, but with no opcodes.
        return index == kConfigIndex && bytes.size() == 1 && bytes.front() == 0;
    }

    void verify_files(int index, const GroupEntry& entry, const Group& group) {
        const KindInfo* kind = source_.kind_of(index, entry);
        size_t opaque = 0;
        for (size_t i = 0; i < group.files.size(); ++i) {
            if (index == info_of(Kind::sound).home.index) kind = source_.kind_of(index, entry, i);
            try {
                ++(decode_file(index, kind, entry, i, group.files[i]) ? report_.records : opaque);
            } catch (const Error& error) {
                report_.gaps.push_back({index, entry.id, describe(kind, entry, i), error.what()});
            }
        }
        if (opaque > 0)
            report_.opaque.push_back(
                {index, entry.id, "",
                 fmt::format("{}: {}", count_of(opaque, "file"), why_opaque(index, source_.dialect().build))});
    }

    const CacheSource& source_;
    CacheReport& report_;
    Group reused_;
};

/// Counts the groups that are stored, in place of those of the view, and gives each finding its stored place.
void verify_behind_view(const Cache& cache, CacheReport& report) {
    report.groups = report.absent = 0;
    report.damaged.clear();
    for (auto* list : {&report.gaps, &report.opaque}) {
        for (CacheFinding& finding : *list)
            std::tie(finding.index, finding.group) = cache.origin(finding.index, finding.group);
    }
    Group group;
    for (const auto& [index, table] : cache.stored().indexes()) {
        for (const GroupEntry& entry : table.groups) {
            cache.stored().read(index, entry, group);
            ++report.groups;
            if (group.state == GroupState::absent) {
                ++report.absent;
            } else if (!group.cause.empty()) {
                (group.ok() ? report.misstated : report.damaged).push_back({index, entry.id, "", group.cause});
            }
        }
    }
    for (const CacheView::Flaw& flaw : cache.view()->flaws) {
        const CacheFinding finding{flaw.index, flaw.group, "", flaw.cause};
        if (std::ranges::count(report.damaged, finding) == 0) report.gaps.push_back(finding);
    }
}

}  // namespace

std::string CacheFinding::text() const {
    return record.empty() ? fmt::format("group {}/{}: {}", index, group, cause)
                          : fmt::format("{} (group {}/{}): {}", record, index, group, cause);
}

CacheReport verify_cache(const CacheSource& source, const Jobs& jobs) {
    constexpr size_t kBatch = 64;
    std::vector<std::pair<int, std::span<const GroupEntry>>> batches;
    for (const auto& [index, table] : source.cache().indexes()) {
        for (size_t at = 0; at < table.groups.size(); at += kBatch) {
            batches.emplace_back(index,
                                 std::span(table.groups).subspan(at, std::min(kBatch, table.groups.size() - at)));
        }
    }
    const auto verify_batch = [&](size_t batch) {
        CacheReport part;
        GroupVerifier verifier(source, part);
        for (const GroupEntry& entry : batches[batch].second) verifier.verify(batches[batch].first, entry);
        return part;
    };
    CacheReport report;
    for (const auto& [index, cause] : source.cache().damaged_tables())
        report.damaged.push_back({kTableIndex, index, "", cause});
    for (const CacheReport& part : jobs.map("Verifying", batches.size(), verify_batch)) {
        report.groups += part.groups;
        report.absent += part.absent;
        report.records += part.records;
        for (const auto list :
             {&CacheReport::damaged, &CacheReport::gaps, &CacheReport::opaque, &CacheReport::locked}) {
            std::ranges::copy(part.*list, std::back_inserter(report.*list));
        }
    }
    if (source.cache().view() != nullptr) verify_behind_view(source.cache(), report);
    return report;
}

}  // namespace rc
