#include <set>

#include "formats/edit/record_links.hpp"
#include "libs/base/function_ref.hpp"

namespace rc {
namespace {

class UseFinder {
public:
    UseFinder(const Source& source, std::span<const std::pair<Kind, i32>> targets, GapLog& gaps)
        : source_(source),
          targets_(targets.begin(), targets.end()),
          gaps_(gaps),
          script_types_(source),
          finder_(source, &script_types_) {}

    bool wants(Kind kind) const {
        const auto first = targets_.lower_bound({kind, 0});
        return first != targets_.end() && first->first == kind;
    }

    /// Spares reading the bulk of a cache, which refers to one kind or to none.
    bool can_refer(Kind kind) const {
        switch (kind) {
            case Kind::model: return wants(Kind::texture);
            case Kind::frame:
            case Kind::curves: return wants(Kind::skeleton);
            case Kind::map_geography: return wants(Kind::loc);
            case Kind::skeleton:
            case Kind::sprite:
            case Kind::gameval:
            case Kind::sound:
            case Kind::song:
            case Kind::jingle:
            case Kind::recording:
            case Kind::vorbis_sample: return false;
            default: return true;
        }
    }

    std::vector<RecordUse> in_record(Kind kind, i32 id) const {
        std::vector<RecordUse> uses;
        try {
            const auto record = source_.record(kind, id);
            for (RecordLink& link : record ? finder_.links_of(kind, id, record->bytes) : std::vector<RecordLink>()) {
                if (targets_.contains({link.kind, link.id})) uses.push_back({std::move(link), kind, id});
            }
        } catch (const Error& error) {
            gaps_.add({GapType::undecodable, fmt::format("{} {}", info_of(kind).singular, id), error.what()});
        }
        return uses;
    }

    std::vector<RecordUse> in_square(SquareId id) const {
        const Square square = source_.square(id);
        for (const Gap& gap : square.gaps) {
            if (gap.type != GapType::absent) gaps_.add(gap);
        }
        std::vector<RecordUse> uses;
        for (const Placement& placement : square.placements.value_or(Placements())) {
            if (targets_.contains({Kind::loc, placement.loc.value}))
                uses.push_back(
                    {{"placements", Kind::loc, placement.loc.value}, {}, id.value, square.tile_of(placement)});
        }
        std::set<std::pair<Kind, i32>> seen;
        const auto add_floor = [&](const char* field, Kind kind, i32 floor, size_t tile) {
            if (targets_.contains({kind, floor}) && seen.emplace(kind, floor).second)
                uses.push_back({{field, kind, floor}, {}, id.value, square.tile_at(tile)});
        };
        for (size_t i = 0; (wants(Kind::underlay) || wants(Kind::overlay)) && i < square.heights.size(); ++i) {
            add_floor("terrain.underlays", Kind::underlay, square.terrain->tiles[i].underlay - 1, i);
            add_floor("terrain.overlays", Kind::overlay, square.terrain->tiles[i].overlay - 1, i);
        }
        return uses;
    }

private:
    const Source& source_;
    std::set<std::pair<Kind, i32>> targets_;
    GapLog& gaps_;
    cs2::ScriptTypes script_types_;
    LinkFinder finder_;
};

}  // namespace

std::vector<RecordUse> find_uses(const Source& source, std::span<const std::pair<Kind, i32>> targets, const Jobs& jobs,
                                 GapLog& gaps) {
    const UseFinder finder(source, targets, gaps);
    std::vector<RecordUse> uses;
    const auto search = [&](std::string_view what, size_t count, FunctionRef<std::vector<RecordUse>(size_t)> find) {
        for (const auto& found : jobs.map(fmt::format("Searching {}", what), count, find))
            uses.insert(uses.end(), found.begin(), found.end());
    };
    for (const KindInfo& kind : all_kinds()) {
        const std::vector<i32> ids = finder.can_refer(kind.kind) ? source.ids(kind.kind) : std::vector<i32>();
        search(kind.name, ids.size(), [&](size_t i) { return finder.in_record(kind.kind, ids[i]); });
    }
    if (finder.wants(Kind::loc) || finder.wants(Kind::underlay) || finder.wants(Kind::overlay))
        search("squares", source.squares().size(), [&](size_t i) { return finder.in_square(source.squares()[i]); });
    return uses;
}

}  // namespace rc
