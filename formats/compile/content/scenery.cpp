#include "formats/compile/content/scenery.hpp"

#include <tuple>

#include "formats/assets/gameval.hpp"
#include "formats/assets/item.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/variables.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

std::vector<TagId> tags_of(Catalogue& catalogue, const Options& options) {
    std::vector<TagId> tags;
    for (const auto& option : without_hidden(options)) {
        if (option && !option->empty()) tags.emplace_back(catalogue.resolve("tag", *option));
    }
    return tags;
}

/// Adds a line for the option in `entry.option`, of which `options` has the plain text.
void add_further(Catalogue& catalogue, const Options& options, const ConditionalOption& entry,
                 std::vector<FurtherOption>& all) {
    const auto slot = static_cast<size_t>(entry.option);
    if (slot >= options.size()) return;
    const auto plain = without_hidden(options)[slot];
    all.push_back({entry.text.empty() ? TagId() : TagId(catalogue.resolve("tag", without_tags(entry.text))),
                   plain ? TagId(catalogue.resolve("tag", *plain)) : TagId(), static_cast<u8>(slot), entry.sub_option,
                   entry.varp, entry.varbit, entry.least, entry.most});
}

template <class T>
std::vector<FurtherOption> further_options_in(Catalogue& catalogue, const T& record) {
    std::vector<FurtherOption> all;
    for (const auto* list : {&record.conditional_options, &record.conditional_sub_options}) {
        for (const ConditionalOption& entry : *list) add_further(catalogue, record.options, entry, all);
    }
    for (const SubOption& entry : record.sub_options)
        add_further(catalogue, record.options,
                    {.option = entry.option, .sub_option = entry.sub_option, .text = entry.text}, all);
    return all;
}

void add_item_kinds(Catalogue& catalogue, const Library& library) {
    for (const i32 id : library.source().ids(Kind::item)) {
        const Item* item = library.find(ItemId(id));
        if (item == nullptr || item->inventory_sub_menus.empty()) continue;
        ItemKind kind{ItemId(id)};
        for (const SubMenu& menu : item->inventory_sub_menus) {
            for (const SubMenu::Entry& entry : menu.entries)
                add_further(catalogue, item->inventory_options,
                            {.option = menu.option, .sub_option = entry.slot, .text = entry.text},
                            kind.further_options);
        }
        catalogue.activities().item_kinds.push_back(std::move(kind));
    }
}

template <class T>
Morphs morphs_of(const T& record) {
    Morphs morphs{record.morph_varbit, record.morph_varp};
    for (const auto kind : record.morphs) morphs.kinds.push_back(kind.value);
    if (!morphs.kinds.empty()) morphs.kinds.push_back(record.morph_default.value);
    return morphs;
}

LocKind kind_of(Catalogue& catalogue, LocId id, const Loc& loc, Build build) {
    const LocBlocking blocking = LocBlocking::of(loc, build);
    LocKind kind{id,
                 loc.name == kNoName ? "" : without_tags(loc.name),
                 tags_of(catalogue, loc.options),
                 blocking.size_x,
                 blocking.size_y,
                 blocking.block_walk,
                 blocking.block_range,
                 static_cast<u8>(loc.approach_mask),
                 morphs_of(loc)};
    if (!loc.models.empty()) kind.model = loc.models.front();
    if (!kind.options.empty()) kind.recolours = loc.recolours;
    kind.further_options = further_options_in(catalogue, loc);
    return kind;
}

/// A door whose open state has another model shows by its gameval, as "draynor_panelled_door_open" does.
void pair_doors_by_gameval(Catalogue& catalogue, const Library& library) {
    const Gamevals* gamevals = catalogue.content().gamevals.get();
    const TagId opening = catalogue.content().tag_named("open");
    const TagId closing = catalogue.content().tag_named("close");
    std::vector<LocKind>& kinds = catalogue.activities().loc_kinds;
    for (LocKind& closed : kinds) {
        if (gamevals == nullptr || closed.is_plain_door() || !is_among(closed.options, opening) ||
            is_among(closed.options, closing))
            continue;
        const auto own = library.take(
            Id<Gameval>(gameval_id(Kind::loc, closed.id.value, library.source().build_of(Kind::gameval)).value_or(-1)));
        if (!own) continue;
        const std::string& name = own->name;
        const size_t word = name.find("closed");
        for (const std::string& guess :
             {name + "_open", name + "open", "open" + name,
              word != std::string::npos ? std::string(name).replace(word, 6, "open") : name}) {
            const LocId id(gamevals->find(Kind::loc, guess).value_or(-1));
            const auto open = std::ranges::lower_bound(kinds, id, {}, &LocKind::id);
            if (open == kinds.end() || open->id != id || !is_among(open->options, closing) ||
                is_among(open->options, opening))
                continue;
            closed.opens_to = id;
            closed.has_own_rule = false;
            if (!open->closes_to) open->closes_to = closed.id;
            break;
        }
    }
}

/// Drawers, chests, curtains and manholes have another model once they are open, and that loc has the next id.
void pair_doors_by_id(Catalogue& catalogue) {
    const Content& content = catalogue.content();
    const TagId opening = content.tag_named("open");
    const std::array closings = {content.tag_named("close"), content.tag_named("shut")};
    // "Closed chest" becomes "Open chest".
    const auto noun_of = [](const LocKind& kind) { return lower_case(split(kind.name, ' ').back()); };
    std::vector<LocKind>& kinds = catalogue.activities().loc_kinds;
    for (size_t i = 0; i + 1 < kinds.size(); ++i) {
        LocKind& closed = kinds[i];
        LocKind& open = kinds[i + 1];
        if (closed.is_plain_door() || closed.options != std::vector{opening} || open.id.value != closed.id.value + 1 ||
            is_among(open.options, opening) ||
            std::ranges::find_first_of(open.options, closings) == open.options.end() ||
            noun_of(closed) != noun_of(open))
            continue;
        closed.opens_to = open.id;
        closed.has_own_rule = false;
        open.closes_to = closed.id;
    }
}

/// A plain door has an open state of its own, which closes to it again. One that borrows another's has a script.
void mark_doors_with_rules(Activities& tables) {
    constexpr int kSameSet = 2;
    for (LocKind& kind : tables.loc_kinds) {
        kind.has_own_rule = kind.opens_to && tables.find(kind.opens_to)->closes_to != kind.id &&
                            std::abs(kind.opens_to.value - kind.id.value) > kSameSet;
    }
}

void add_loc_kinds(Catalogue& catalogue, const Library& library) {
    using Looks = std::tuple<std::string, std::vector<ModelId>, Swaps, bool>;
    std::vector<LocKind>& kinds = catalogue.activities().loc_kinds;
    std::map<Looks, std::array<std::vector<size_t>, 2>> doors;
    for (const i32 id : library.source().ids(Kind::loc)) {
        const auto loc = library.take(LocId(id));
        if (!loc) continue;
        LocKind kind = kind_of(catalogue, LocId(id), *loc, library.source().build_of(Kind::loc));
        if (kind.name.empty() && kind.options.empty() && kind.morphs.kinds.empty()) continue;
        const auto offers = [&](const char* option) {
            return std::count(loc->options.begin(), loc->options.end(), option) > 0;
        };
        if (offers("Open") != offers("Close"))
            doors[{kind.name, loc->models, loc->recolours, loc->mirrored}][offers("Open") ? 0 : 1].push_back(
                kinds.size());
        kinds.push_back(std::move(kind));
    }
    // Of several that look alike, each takes the one with the nearest id.
    const auto nearest = [&](size_t own, const std::vector<size_t>& others) {
        const auto gap = [&](size_t other) { return std::abs(2 * (kinds[other].id.value - kinds[own].id.value) - 1); };
        // They are in rising order, so it is one of the two around this one.
        const auto after = std::ranges::lower_bound(others, own);
        const auto around =
            std::span(after == others.begin() ? after : after - 1, after == others.end() ? after : after + 1);
        return around.empty() ? LocId() : kinds[std::ranges::min(around, {}, gap)].id;
    };
    for (const auto& [looks, states] : doors) {
        for (const size_t closed : states[0]) kinds[closed].opens_to = nearest(closed, states[1]);
        for (const size_t open : states[1]) kinds[open].closes_to = nearest(open, states[0]);
    }
}

}  // namespace

void add_scenery(Catalogue& catalogue, const Library& library, std::vector<PlacedLoc> locs) {
    const Library quiet(library.source());  // A broken definition is a gap only where it is needed.
    add_loc_kinds(catalogue, quiet);
    mark_doors_with_rules(catalogue.activities());
    pair_doors_by_gameval(catalogue, quiet);
    pair_doors_by_id(catalogue);
    Activities& tables = catalogue.activities();
    for (const i32 id : library.source().ids(Kind::npc)) {
        const Npc* npc = library.find(NpcId(id));
        if (npc != nullptr)
            tables.npc_kinds.push_back(
                {NpcId(id), tags_of(catalogue, npc->options), morphs_of(*npc), further_options_in(catalogue, *npc)});
    }
    add_item_kinds(catalogue, library);
    for (const i32 id : library.source().ids(Kind::varbit)) {
        const auto varbit = id <= kMostContentId ? quiet.take(VarbitId(id)) : nullptr;
        if (!varbit || varbit->low_bit > varbit->high_bit || varbit->high_bit > 31) continue;
        tables.varbits.resize(static_cast<size_t>(id));
        tables.varbits.push_back({varbit->varp, static_cast<u8>(varbit->low_bit), static_cast<u8>(varbit->high_bit)});
    }
    std::vector<bool> is_kept(tables.loc_kinds.empty() ? 0 : static_cast<size_t>(tables.loc_kinds.back().id.value) + 1);
    for (const LocKind& kind : tables.loc_kinds) is_kept[static_cast<size_t>(kind.id.value)] = true;
    std::erase_if(locs, [&](const PlacedLoc& loc) {
        const auto id = static_cast<size_t>(loc.id.value);
        return id >= is_kept.size() || !is_kept[id] || !loc.at.in_world();
    });
    std::stable_sort(locs.begin(), locs.end(), [](const PlacedLoc& one, const PlacedLoc& other) {
        return tile_order(one.at) < tile_order(other.at);
    });
    tables.locs = std::move(locs);
}

std::vector<PlacedLoc> locs_near(const Activities& activities, Tile tile, int range,
                                 FunctionRef<bool(const LocKind&)> fits) {
    constexpr int kLargestLoc = 8;
    std::multimap<int, PlacedLoc> by_distance;
    for (int x = tile.x - range - kLargestLoc; x <= tile.x + range; ++x) {
        const Tile first(x, tile.y - range - kLargestLoc, tile.level);
        for (const PlacedLoc& loc : activities.locs_in_column(first, 2 * range + kLargestLoc + 1)) {
            const LocKind* kind = activities.find(loc.id);
            if (kind == nullptr) continue;
            const bool is_turned = loc.rotation % 2 == 1;
            const int dx =
                std::max({loc.at.x - tile.x, tile.x - loc.at.x + 1 - (is_turned ? kind->size_y : kind->size_x), 0});
            const int dy =
                std::max({loc.at.y - tile.y, tile.y - loc.at.y + 1 - (is_turned ? kind->size_x : kind->size_y), 0});
            if (std::max(dx, dy) <= range && fits(*kind)) by_distance.emplace(dx * dx + dy * dy, loc);
        }
    }
    std::vector<PlacedLoc> found;
    for (const auto& [distance, loc] : by_distance) found.push_back(loc);
    return found;
}

LocId stand_in_for(const Activities& activities, const LocKind& kind, std::span<const LocId> candidates) {
    LocId best;
    std::array<i64, 4> best_fit{};
    for (const LocId id : candidates) {
        const LocKind& other = *activities.find(id);
        if (other.size_x > kind.size_x || other.size_y > kind.size_y) continue;
        // A colour that the original lacks is the vein of another ore.
        i64 foreign = 0;
        i64 shared = 0;
        for (const auto& swap : other.recolours) {
            const auto paints_alike = [&](const std::array<u16, 2>& own) { return own[1] == swap[1]; };
            foreign += std::none_of(kind.recolours.begin(), kind.recolours.end(), paints_alike) ? 1 : 0;
            shared += is_among(kind.recolours, swap) ? 1 : 0;
        }
        const std::array<i64, 4> fit = {i64{other.size_x} * other.size_y, other.model == kind.model ? 1 : 0, -foreign,
                                        shared};
        if (best && fit <= best_fit) continue;
        best = id;
        best_fit = fit;
    }
    return best;
}

std::vector<const LocKind*> states_of(const Activities& activities, const LocKind& kind) {
    std::vector<const LocKind*> states{&kind, activities.find(kind.opens_to)};
    for (const i32 id : kind.morphs.kinds) states.push_back(activities.find(LocId(id)));
    std::erase(states, nullptr);
    return states;
}

}  // namespace rc
