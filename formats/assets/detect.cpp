#include "formats/assets/detect.hpp"

#include <algorithm>

#include "formats/assets/cache_source.hpp"
#include "formats/assets/record.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

constexpr i32 kDay = 24 * 60 * 60;
/// When each build came out. Its groups are stamped about a day earlier.
constexpr std::array<std::pair<Build, i32>, 7> kReleases = {{{235, 1761696000},
                                                             {236, 1770163200},
                                                             {237, 1774396800},
                                                             {238, 1778025600},
                                                             {239, 1782259200},
                                                             {240, 1785888000},
                                                             {241, 1790726400}}};
/// The version of the newest real group that has been seen, from 10 November 2026.
constexpr i32 kNewestKnownStamp = 1794321364;

/// Tries the layouts of one kind on its records, and keeps those under which the fewest fail.
class Trial {
public:
    Trial(const std::vector<Build>& breaks, void (*check)(Io&)) : check_(check) {
        for (size_t i = 0; i <= breaks.size(); ++i) {
            layouts_.push_back({i == 0 ? kOldSchool.first : breaks[i - 1],
                                i == breaks.size() ? kOldSchool.last : Build(breaks[i] - 1)});
        }
        failures_.resize(layouts_.size());
    }

    /// Gives false once more records cannot change the outcome.
    bool add(ByteSpan bytes, i32 id) {
        constexpr int kClearLead = 8;
        const int best = std::ranges::min(failures_);
        int alive = 0;
        for (size_t i = 0; i < layouts_.size(); ++i) {
            if (failures_[i] >= best + kClearLead) continue;
            ++alive;
            ByteReader in(bytes);
            Io io{.in = &in, .build = layouts_[i].first, .id = id};
            try {
                check_(io);
            } catch (const Error&) {
                ++failures_[i];
            }
        }
        return alive > 1;
    }

    /// All builds, if the records do not tell the layouts apart.
    Builds outcome() const {
        const int best = std::ranges::min(failures_);
        auto first = static_cast<size_t>(std::ranges::find(failures_, best) - failures_.begin());
        size_t last = first;
        while (last + 1 < layouts_.size() && failures_[last + 1] == best) ++last;
        return {layouts_[first].first, layouts_[last].last};
    }

private:
    void (*check_)(Io&);
    std::vector<Builds> layouts_;
    std::vector<int> failures_;
};

/// Calls `visit(bytes, id)` for readable records, until it gives false.
template <class Visit>
void sample(const CacheSource& source, Kind kind, Visit&& visit) {
    constexpr size_t kMostGroups = 400;
    const int index = info_of(kind).home.index;
    size_t groups = 0;
    for (const GroupEntry* entry : source.groups_of(kind)) {
        const auto group = source.group(index, *entry);
        if (group->ok() && ++groups > kMostGroups) return;
        for (size_t i = 0; i < group->files.size(); ++i) {
            const auto id = record_id(kind, *entry, i);
            if (id && !visit(group->files[i], *id)) return;
        }
    }
}

Builds try_kind(const CacheSource& source, const KindInfo& kind) {
    Trial trial(kind.breaks, kind.codec.check);
    sample(source, kind.kind, [&](ByteSpan bytes, i32 id) { return trial.add(bytes, id); });
    return trial.outcome();
}

Builds try_terrain(const CacheSource& source) {
    Trial trial({kFirstWideTerrainBuild}, [](Io& io) { decode<Terrain>(io); });
    for (const SquareId square : source.squares()) {
        const FilePlace place = source.maps().place(square, MapPart::terrain);
        const Group group = source.cache().read(kMapIndex, *place.group);
        if (group.ok() && !trial.add(group.files[place.position], 0)) break;
    }
    return trial.outcome();
}

void add_shape(const Cache& cache, std::vector<Evidence>& evidence) {
    if (const Index* maps = cache.find(kMapIndex); maps != nullptr && !maps->groups.empty()) {
        evidence.push_back(maps->named ? Evidence{{1, kFirstUnnamedMapBuild - 1}, "map groups have names"}
                                       : Evidence{since(kFirstUnnamedMapBuild), "map groups have no names"});
    }
    struct Sign {
        int index;
        i32 group;
        Build first;
        std::string_view what;
    };
    constexpr std::array<Sign, 7> kSigns = {{{2, 73, 236, "water types"},
                                             {2, 72, 235, "world entities"},
                                             {24, 14, 232, "wide component names"},
                                             {24, 0, 230, "gameval names"},
                                             {2, 39, 206, "database tables"},
                                             {2, 34, 140, "structs"},
                                             {2, 32, 118, "hitsplats"}}};
    for (const Sign& sign : kSigns) {
        if (cache.find(sign.index, sign.group) == nullptr) continue;
        evidence.push_back(
            {since(sign.first), fmt::format("there are {} (group {}/{})", sign.what, sign.index, sign.group)});
        break;
    }
}

void add_opcodes(const CacheSource& source, const Dialect& dialect, std::vector<Evidence>& evidence) {
    for (const Kind kind : {Kind::item, Kind::npc, Kind::loc, Kind::spotanim, Kind::kit}) {
        Io io{.build = dialect.build_of(kind)};
        sample(source, kind, [&](ByteSpan bytes, i32 /*id*/) {
            const auto before_record = io.newest_opcode;
            ByteReader in(bytes);
            io.in = &in;
            try {
                info_of(kind).codec.check(io);
            } catch (const Error&) {
                io.newest_opcode = before_record;  // A broken record proves nothing.
            }
            return true;
        });
        const auto [first, opcode] = io.newest_opcode;
        if (first > 1) evidence.push_back({since(first), fmt::format("{} use opcode {}", info_of(kind).name, opcode)});
    }
}

i32 newest_version_in(const Cache& cache) {
    i32 newest = 0;
    for (const auto& [number, index] : cache.indexes()) {
        for (const GroupEntry& group : index.groups) newest = std::max(newest, group.version);
    }
    return newest;
}

void add_time_stamps(const Cache& cache, std::vector<Evidence>& evidence) {
    const i32 newest = newest_version_in(cache);
    const auto next =
        std::ranges::find_if(kReleases, [&](const auto& release) { return release.second - 2 * kDay > newest; });
    if (next == kReleases.begin()) return;
    const Build build = std::prev(next)->first;
    evidence.push_back({next == kReleases.end() ? since(build) : Builds{build, build},
                        fmt::format("the newest group has the Unix time {} as its version", newest)});
}

/// Narrows the range by each piece of evidence that fits it.
void weigh(Detection& detection) {
    detection.range = kOldSchool;
    for (Evidence& evidence : detection.evidence) {
        const Builds both{std::max(detection.range.first, evidence.builds.first),
                          std::min(detection.range.last, evidence.builds.last)};
        evidence.fits = both.first <= both.last;
        if (evidence.fits) detection.range = both;
    }
}

}  // namespace

Build Dialect::build_of(Kind kind) const {
    const auto found = exceptions.find(kind);
    return found != exceptions.end() ? found->second : build;
}

Detection detect_build(const CacheSource& source) {
    if (source.cache().store().layout() == Layout::jag)
        return {kOnly317, {{kOnly317, "it has main_file_cache.dat and JAG archives"}}, Dialect::of(kRevision317)};
    Detection detection;
    const auto add_trial = [&](std::string_view name, Builds builds) {
        if (builds != kOldSchool) detection.evidence.push_back({builds, fmt::format("the layout of {} fits", name)});
        return builds;
    };
    const Builds terrain = add_trial("terrain", try_terrain(source));
    std::map<Kind, Builds> tried;
    for (const KindInfo& kind : all_kinds()) {
        // The geography's layout from build 238 on is not public, so its trial would mislead.
        if (!kind.breaks.empty() && kind.kind != Kind::map_geography)
            tried[kind.kind] = add_trial(kind.name, try_kind(source, kind));
    }
    const auto settle = [&] {
        weigh(detection);
        const Build build = detection.range.first;
        detection.dialect = {build, std::clamp(build, terrain.first, terrain.last)};
        for (const auto& [kind, builds] : tried) {
            if (!builds.contains(build))
                detection.dialect.exceptions[kind] = std::clamp(build, builds.first, builds.last);
        }
    };
    add_shape(source.cache(), detection.evidence);
    settle();
    add_opcodes(source, detection.dialect, detection.evidence);
    add_time_stamps(source.cache(), detection.evidence);
    settle();
    return detection;
}

std::string to_string(Builds builds) {
    if (builds.is_open()) return builds.first == 1 ? "any" : fmt::format("{} or later", builds.first);
    return builds.first == builds.last ? builds.first.name() : fmt::format("{} to {}", builds.first, builds.last);
}

std::optional<std::string> why_newer_than_known(const CacheSource& source) {
    const std::string outcome =
        fmt::format("it is read as build {}, and what has changed since shows as gaps", kNewestBuild);
    if (source.dialect().build > kNewestBuild)
        return fmt::format("build {} is newer than this rc-tools knows; {}", source.dialect().build, outcome);
    const i32 newest = newest_version_in(source.cache());
    if (source.dialect().build < kNewestBuild || newest <= kNewestKnownStamp) return std::nullopt;
    return fmt::format(
        "the cache is {} newer than the newest that this rc-tools knows, so it may be of a later build; {}",
        count_of(static_cast<size_t>((newest - kNewestKnownStamp - 1) / kDay + 1), "day"), outcome);
}

std::optional<i32> version_stamp(Build build) {
    std::optional<i32> stamp;
    for (const auto& [first, time] : kReleases) {
        if (build >= first) stamp = time - kDay;
    }
    return stamp;
}

}  // namespace rc
