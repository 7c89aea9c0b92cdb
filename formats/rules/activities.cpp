#include "formats/rules/activities.hpp"

#include "formats/rules/content_names.hpp"
#include "libs/base/error.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// What a table is sorted by.
struct OrderOf {
    i64 operator()(const LocKind& kind) const { return kind.id.value; }
    i64 operator()(const PlacedLoc& loc) const { return tile_order(loc.at); }
    i64 operator()(const Transport& transport) const {
        return transport.from == kNoTile ? 0 : tile_order(transport.from);
    }
};
constexpr OrderOf kOrderOf;

template <class T>
std::span<const T> in_column(const std::vector<T>& table, const RowIndex& index, Tile first, int count) {
    const Tile last(first.x, std::min(first.y + count, kWorldSize) - 1, first.level);
    first.y = std::max<i16>(first.y, 0);
    if (!first.in_world() || !last.in_world()) return {};
    return index.between(table, kOrderOf, tile_order(first), tile_order(last));
}

template <class T, class Key>
const T* with_id(const std::vector<T>& table, Key id) {
    const auto found = std::partition_point(table.begin(), table.end(), [&](const T& row) { return row.id < id; });
    return found != table.end() && found->id == id ? &*found : nullptr;
}

bool is_sound(Range range) {
    return range.least >= 0 && range.least <= range.most && range.most < INT32_MAX;
}

bool is_sound(const PlacedLoc& loc) {
    return loc.at.in_world() && loc.shape <= Shape::floor_decor && loc.rotation < 4;
}

bool are_items(const Content& content, const std::vector<ItemStack>& stacks) {
    return std::all_of(stacks.begin(), stacks.end(),
                       [&](const ItemStack& stack) { return content.find(stack.item) != nullptr && stack.count > 0; });
}

void check_resource(const Content& content, const Activities& tables, const Resource& resource) {
    const auto is_unknown = [&](LocId id) { return tables.find(id) == nullptr; };
    if (std::ranges::any_of(resource.loc.ids, is_unknown) || std::ranges::any_of(resource.leaves.ids, is_unknown))
        fail("it has an unknown loc");
    if (resource.yields.empty()) fail("it has no yields");
    if (resource.ticks == 0 || !is_sound(resource.respawn)) fail("its ticks or its respawn is out of range");
    for (const Yield& yield : resource.yields) {
        if (!is_sound(yield.count) || (yield.item && content.find(yield.item) == nullptr))
            fail("a yield's item is unknown, or its count is out of range");
    }
    for (const DropTable& table : resource.loot) {
        for (const Drop& drop : table.one_of) {
            if (!is_sound(drop.count) || content.find(drop.item) == nullptr)
                fail("an item of its loot is unknown, or its count is out of range");
        }
    }
}

void check_recipe(const Content& content, const Activities& tables, const Recipe& recipe) {
    if (recipe.inputs.empty()) fail("it has no inputs");
    if (!are_items(content, recipe.inputs) || !are_items(content, recipe.outputs) ||
        !are_items(content, recipe.failures) || (recipe.remains && content.find(recipe.remains) == nullptr)) {
        fail("it has an unknown item, or a count below 1");
    }
    for (const FacilityId facility : recipe.facilities) {
        if (tables.find(facility) == nullptr) fail("it has an unknown facility");
    }
    if (!is_sound(recipe.lasts)) fail("how long it lasts is out of range");
    if (recipe.skills.empty() && (recipe.odds != Odds() || recipe.multiplies_every != 0))
        fail("its odds or its multiples need a skill");
}

void check_transport(const Content& content, const Transport& transport) {
    const bool has_origin = transport.loc || !transport.npc.empty();
    if (!transport.to.in_world() || (has_origin ? !transport.from.in_world() : transport.from != kNoTile))
        fail("one by a loc or an NPC starts on a tile, no other does, and all end on one");
    if (!has_origin && !transport.item && !transport.spell) fail("it needs a loc, an NPC, an item or a spell");
    if (!is_sound(transport.loc)) fail("its loc is out of range");
    if (!are_items(content, transport.costs)) fail("it costs an unknown item");
    if (transport.skills.empty() && transport.odds != Odds()) fail("its odds need a skill");
}

/// Calls `check` for each row, and puts the row's name in front of its errors.
template <class T, class Check, class Name>
void check_rows(const std::vector<T>& table, Check&& check, Name&& name) {
    for (const T& row : table) {
        try {
            check(row);
        } catch (const Error& error) {
            fail("{}: {}", name(row), error.what());
        }
    }
}

}  // namespace

Odds Yield::odds_with(const Tool* tool) const {
    if (tool == nullptr) return odds;
    for (const ToolOdds& own : by_tool) {
        if (own.tool == tool->item) return own.odds;
    }
    const auto scaled = [&](int value) {
        return static_cast<i16>(std::clamp(value * tool->percent / 100, -32000, 32000));
    };
    return {scaled(odds.low), scaled(odds.high)};
}

void Activities::check(const Content& content) const {
    const auto by_id = [](const auto& one, const auto& other) { return one.id < other.id; };
    const auto by_tile = [](const auto& one, const auto& other) { return kOrderOf(one) < kOrderOf(other); };
    if (!std::is_sorted(loc_kinds.begin(), loc_kinds.end(), by_id) ||
        !std::is_sorted(npc_kinds.begin(), npc_kinds.end(), by_id) ||
        !std::is_sorted(item_kinds.begin(), item_kinds.end(), by_id) ||
        !std::is_sorted(locs.begin(), locs.end(), by_tile) || !std::ranges::is_sorted(stops, {}, &Stop::network) ||
        !std::is_sorted(transports.begin(), transports.end(), by_tile)) {
        fail("a table of locs, NPCs or transports is out of order");
    }
    for (const PlacedLoc& loc : locs) {
        if (!is_sound(loc)) fail("the loc at {} is out of range", to_string(loc.at));
    }
    for (const VarbitSpan& span : varbits) {
        if (span.low_bit > span.high_bit || span.high_bit > 31) fail("a varbit's bits are out of range");
    }
    const auto named = [](const auto& row) { return fmt::format("the {} \"{}\"", row.kNoun, row.name); };
    check_rows(
        resources, [&](const Resource& row) { check_resource(content, *this, row); }, named);
    check_rows(
        recipes, [&](const Recipe& row) { check_recipe(content, *this, row); }, named);
    check_rows(
        transports, [&](const Transport& row) { check_transport(content, row); },
        [](const Transport& row) {
            return row.network ? "the transport from " + to_string(row.from) : "the transport to " + to_string(row.to);
        });
    for (const Stop& stop : stops) {
        if (!stop.to.in_world() || !are_items(content, stop.costs))
            fail("the stop at {} is outside the world, or costs an unknown item", to_string(stop.to));
    }
    if (!stops.empty() &&
        (stops.size() > PassageNumber::kMostStops || transports.size() > PassageNumber::kMostTransports)) {
        fail("there are {} stops of networks and {} transports, but the limits are {} and {}", stops.size(),
             transports.size(), PassageNumber::kMostStops, PassageNumber::kMostTransports);
    }
}

void Activities::sort() {
    std::ranges::stable_sort(stops, {}, &Stop::network);
    std::ranges::stable_sort(transports, {}, kOrderOf);
}

void Activities::index() {
    loc_kind_index = {loc_kinds, kOrderOf};
    loc_index = {locs, kOrderOf};
    transport_index = {transports, kOrderOf};
}

const LocKind* Activities::find(LocId id) const {
    const auto found = loc_kind_index.between(loc_kinds, kOrderOf, id.value, id.value);
    return found.empty() ? nullptr : found.data();
}

const NpcKind* Activities::find(NpcId id) const {
    return with_id(npc_kinds, id);
}

const ItemKind* Activities::find(ItemId id) const {
    return with_id(item_kinds, id);
}

std::span<const PlacedLoc> Activities::locs_in_column(Tile first, int count) const {
    return in_column(locs, loc_index, first, count);
}

std::span<const Transport> Activities::transports_in_column(Tile first, int count) const {
    return in_column(transports, transport_index, first, count);
}

std::span<const Transport> Activities::transports_from_anywhere() const {
    return transport_index.between(transports, kOrderOf, 0, 0);
}

std::span<const Stop> Activities::stops_of(TagId network) const {
    return {std::ranges::lower_bound(stops, network, {}, &Stop::network),
            std::ranges::upper_bound(stops, network, {}, &Stop::network)};
}

const Activities& activities_of(const Content& content) {
    if (content.activities) return *content.activities;
    static const Activities kNone;
    return kNone;
}

std::optional<i32> activity_id_in(const Activities& activities, std::string_view noun, std::string_view text) {
    const bool is_variable = noun == "varp" || noun == "varbit";
    const auto number = is_variable || noun == "loc" ? parse_integer(text) : std::nullopt;
    if (!number && is_variable) fail("expected the id of a {}, found \"{:.40}\"", noun, text);
    if (!number) return std::nullopt;
    const auto id = static_cast<i32>(std::clamp<i64>(*number, -1, INT32_MAX));
    const auto place = static_cast<size_t>(id);
    if (noun == "loc" && activities.find(LocId(id)) == nullptr) fail("there is no loc {} that can be used", *number);
    if (id < 0 || (noun == "varbit" && (place >= activities.varbits.size() || !activities.varbits[place].varp)))
        fail("there is no {} {}", noun, *number);
    return id;
}

void add_activity_names(NameTable& names, const Activities& activities, std::string_view noun) {
    if (noun == "loc") {
        for (const LocKind& kind : activities.loc_kinds) {
            if (!kind.name.empty()) names.add(kind.name, kind.id.value);
        }
    }
    if (noun == Toolkit::kNoun) add_rows(names, activities.toolkits);
    if (noun == Resource::kNoun) add_rows(names, activities.resources);
    if (noun == Facility::kNoun) add_rows(names, activities.facilities);
    if (noun == Recipe::kNoun) add_rows(names, activities.recipes);
}

}  // namespace rc
