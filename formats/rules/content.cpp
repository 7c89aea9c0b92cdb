#include "formats/rules/content.hpp"

#include <map>
#include <set>

#include "formats/assets/name_table.hpp"
#include "formats/rules/activities.hpp"
#include "formats/rules/attack_figures.hpp"
#include "formats/rules/code.hpp"
#include "formats/rules/junctions.hpp"
#include "formats/rules/stories.hpp"
#include "libs/base/error.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

template <class T>
std::vector<u32> places_of(const std::vector<T>& table, std::string_view noun) {
    std::vector<u32> places;
    if (!table.empty()) places.reserve(static_cast<size_t>(std::clamp(table.back().id.value, 0, kMostContentId)) + 1);
    for (size_t i = 0; i < table.size(); ++i) {
        const i32 id = table[i].id.value;
        if (id < std::ssize(places) || id > kMostContentId) fail("{} {} is out of order or out of range", noun, id);
        places.resize(static_cast<size_t>(id));
        places.push_back(static_cast<u32>(i + 1));
    }
    return places;
}

void check_npc(const NpcStats& npc) {
    if (npc.size == 0 || npc.hitpoints < 0 || npc.respawn < 0) fail("its size, hitpoints or respawn is out of range");
    for (const NpcAttack& attack : npc.attacks) {
        if (attack.weight < 0 || attack.weight > 1'000'000) fail("an attack's weight is not from 0 to 1000000");
    }
    for (const DropTable& table : npc.drops) {
        i64 total = 0;
        for (const Drop& drop : table.one_of) {
            total += drop.chance.billionths;
            if (drop.chance.billionths < 0 || drop.count.least < 1 || drop.count.most < drop.count.least)
                fail("a drop's chance or count is out of range");
        }
        // Each chance is rounded to the nearest billionth.
        if (total > Chance::kSure + std::ssize(table.one_of)) fail("the chances of a drop table add up to more than 1");
    }
}

NpcReach reach_of(const NpcStats& npc) {
    NpcReach reach;
    for (const NpcAttack& attack : npc.attacks) {
        const auto tiles = static_cast<u8>(attack.reach());
        reach.longest = std::max(reach.longest, tiles);
        if (attack.weight <= 0 || attack.closes_in) continue;
        reach.standing = std::max(reach.standing, tiles);
        reach.has_conditions = reach.has_conditions || attack.when;
    }
    return reach;
}

void prepare_attacks(const Content& content, NpcStats& npc) {
    const auto usual_level = [&](Skill skill) { return npc.levels.*NpcLevels::member(skill); };
    for (size_t i = 0; i < npc.attacks.size(); ++i) {
        NpcAttack& attack = npc.attacks[i];
        attack.plan = plan_of(npc, attack, usual_level);
        attack.repeats_condition = i > 0 && std::ranges::equal(script_at(content, attack.when.address),
                                                               script_at(content, npc.attacks[i - 1].when.address));
    }
}

/// Whether `p` is on the line from `a` to `b`.
bool is_on_edge(Point a, Point b, Point p) {
    return (b.x - a.x) * (p.y - a.y) == (p.x - a.x) * (b.y - a.y) && (p.x - a.x) * (p.x - b.x) <= 0 &&
           (p.y - a.y) * (p.y - b.y) <= 0;
}

void index_prayers(Content& content) {
    std::vector<Prayer>& prayers = content.prayers;
    if (prayers.size() > Prayer::kMost) fail("there are more than {} prayers", Prayer::kMost);
    content.pace_prayers = content.hit_prayers = 0;
    for (size_t i = 0; i < prayers.size(); ++i) {
        Prayer& prayer = prayers[i];
        content.pace_prayers |= u64{(prayer.heal_ticks | prayer.restore_ticks | prayer.decay_ticks) != 0} << i;
        content.hit_prayers |= u64{prayer.on_hit || prayer.on_damaged} << i;
        prayer.excluded = 0;
        for (size_t other = 0; other < prayers.size(); ++other)
            prayer.excluded |=
                u64{std::ranges::find_first_of(prayer.groups, prayers[other].groups) != prayer.groups.end()} << other;
    }
}

void index_gear_effects(Content& content) {
    content.effects_of_all = {};
    content.effects_by_occasion = {};
    content.occasions_of_all = content.ammunition_saved_by_all = content.energy_saved_by_all = 0;
    content.effects_by_item.clear();
    for (u32 i = 0; i < content.gear_effects.size(); ++i) {
        GearEffect& effect = content.gear_effects[i];
        effect.occasions = 0;
        const std::span<const Operation> when = script_at(content, effect.when.address);
        const bool is_switch =
            when.size() == 2 && when[0].opcode == Opcode::self && when[1].opcode == Opcode::load_player;
        effect.switch_variable = is_switch ? when[1].operand : -1;
        const AttackScripts& attack = effect.attack;
        const bool takes_part =
            attack.levels || attack.rolls || attack.totals || attack.damage || attack.end || !effect.groups.empty();
        const auto note = [&](Occasion occasion, auto has_part) {
            if (!has_part) return;
            effect.occasions |= bit_of(occasion);
            content.effects_by_occasion[static_cast<size_t>(occasion)][i / 64] |= u64{1} << i % 64;
        };
        note(Occasion::check, effect.can_attack);
        note(Occasion::attack, takes_part);
        note(Occasion::hit, attack.on_hit);
        note(Occasion::kill, effect.on_kill);
        note(Occasion::defend, effect.on_defend);
        note(Occasion::damaged, effect.on_damaged);
        note(Occasion::wounded, effect.on_wounded);
        if (effect.worn.empty()) {
            content.effects_of_all[i / 64] |= u64{1} << i % 64;
            content.occasions_of_all |= effect.occasions;
            content.ammunition_saved_by_all = std::max(content.ammunition_saved_by_all, effect.saves_ammunition);
            content.energy_saved_by_all = std::max(content.energy_saved_by_all, effect.saves_energy);
        }
        if (effect.worn.empty() || content.find(effect.worn.front()) == nullptr) continue;
        for (const ItemId item : content.find(effect.worn.front())->items)
            content.effects_by_item.emplace_back(item, i);
    }
    std::sort(content.effects_by_item.begin(), content.effects_by_item.end());
    u32 first = 0;
    for (ItemStats& item : content.items) {
        while (first < content.effects_by_item.size() && content.effects_by_item[first].first < item.id) ++first;
        item.first_effect = first;
    }
}

void give_rules_to_npcs(Content& content) {
    std::map<TagId, u32> places;
    for (u32 i = 0; i < content.npc_rules.size(); ++i) {
        if (const TagId tag = content.tag_named(name_key(content.npc_rules[i].name))) places.emplace(tag, i);
    }
    for (NpcStats& npc : content.npcs) {
        std::set<u32> own;
        for (const TagId tag : npc.tags) {
            if (const auto found = places.find(tag); found != places.end()) own.insert(found->second);
        }
        npc.rules.assign(own.begin(), own.end());
    }
}

}  // namespace

bool MapArea::contains(Tile tile) const {
    if (!levels.empty() && std::find(levels.begin(), levels.end(), tile.level) == levels.end()) return false;
    if (corners.size() == 2) {
        return (tile.x - corners[0].x) * (tile.x - corners[1].x) <= 0 &&
               (tile.y - corners[0].y) * (tile.y - corners[1].y) <= 0;
    }
    bool inside = false;
    for (size_t i = 0; i < corners.size(); ++i) {
        const Point a = corners[i];
        const Point b = corners[i + 1 < corners.size() ? i + 1 : 0];
        if (is_on_edge(a, b, tile.point())) return true;
        if ((a.y > tile.y) == (b.y > tile.y)) continue;
        inside ^= ((b.x - a.x) * (tile.y - a.y) > (tile.x - a.x) * (b.y - a.y)) == (b.y > a.y);
    }
    return inside;
}

Content::Content() = default;
Content::Content(const Content& other) = default;
Content::Content(Content&& other) noexcept = default;
Content& Content::operator=(Content&& other) noexcept = default;
Content::~Content() = default;

Content& Content::operator=(const Content& other) {
    return *this = Content(other);
}

void Content::link() {
    item_places = places_of(items, "item");
    npc_places = places_of(npcs, "NPC");
    check_code(*this);
    if (activities) activities->check(*this);
    junctions = activities ? std::make_shared<const Junctions>(*activities) : nullptr;
    if (stories) stories->check(*this);
    compile_dialogue_graphs(*this);
    count_frames(*this);
    quick = quick_code_of(*this);
    for (NpcStats& npc : npcs) {
        npc.reach = reach_of(npc);
        const NpcKind* kind = activities ? activities->find(npc.id) : nullptr;
        npc.morphs = kind != nullptr && !kind->morphs.kinds.empty();
        prepare_attacks(*this, npc);
        try {
            check_npc(npc);
        } catch (const Error& error) {
            fail("NPC {} ({}): {}", npc.id.value, npc.name, error.what());
        }
    }
    index_prayers(*this);
    if (gear_effects.size() > GearEffect::kMost) fail("there are more than {} gear effects", GearEffect::kMost);
    index_gear_effects(*this);
    give_rules_to_npcs(*this);
    if (weapon_types.empty()) weapon_types.push_back({"Unarmed", {{}}});
    for (const WeaponType& type : weapon_types) {
        if (type.options.empty()) fail("the weapon type {} has no options", type.name);
    }
    slot_weights.assign(item_places.size(), 0);
    for (const ItemStats& item : items) {
        if (!item.stackable) slot_weights[static_cast<size_t>(item.id.value)] = item.weight;
        if (item.type && find(item.type) == nullptr) fail("item {} has an unknown weapon type", item.id.value);
        if (item.charges < 0) fail("item {} has fewer than 0 charges", item.id.value);
    }
    area_bounds = {};
    for (const MapArea& area : areas) {
        const auto is_in_world = [](Point corner) { return Tile(corner, 0).in_world(); };
        if (area.corners.size() < 2 || !std::all_of(area.corners.begin(), area.corners.end(), is_in_world))
            fail("the area {} needs at least two corners, all in the world", area.name);
        const auto [west, east] = std::ranges::minmax(area.corners, {}, &Point::x);
        const auto [south, north] = std::ranges::minmax(area.corners, {}, &Point::y);
        area_bounds.at(static_cast<size_t>(area.kind))
            .push_back({{west.x, south.y}, {east.x, north.y}, static_cast<u32>(&area - areas.data())});
    }
    for (const ItemSpawn& spawn : item_spawns) {
        if (find(spawn.item) == nullptr || spawn.count < 1 || spawn.respawn < 0 || !spawn.at.in_world())
            fail("the item spawn at {} is out of range", to_string(spawn.at));
    }
}

bool Content::is_in(AreaKind kind, Tile tile) const {
    return std::ranges::any_of(area_bounds[static_cast<size_t>(kind)], [&](const AreaBounds& bounds) {
        return tile.y >= bounds.south_west.y && tile.y <= bounds.north_east.y && tile.x >= bounds.south_west.x &&
               tile.x <= bounds.north_east.x && areas[bounds.area].contains(tile);
    });
}

std::string_view Content::text(TextId id) const {
    return static_cast<size_t>(id.value) < texts.size() ? texts[static_cast<size_t>(id.value)] : std::string_view();
}

TagId Content::tag_named(std::string_view name) const {
    const auto found = std::find(tags.begin(), tags.end(), name);
    return found != tags.end() ? TagId(static_cast<i32>(found - tags.begin())) : TagId();
}

std::string Content::source_of(i32 address) const {
    const auto after = std::ranges::upper_bound(lines, address, {}, &SourceLine::address);
    if (after == lines.begin() || (graphs_from != 0 && address >= graphs_from)) return "";
    const SourceLine& found = *std::prev(after);
    if (static_cast<size_t>(found.file) >= source_files.size()) return "";
    const std::string& file = source_files[static_cast<size_t>(found.file)];
    return found.line == 0 ? file : fmt::format("{}:{}:{}", file, found.line, found.column);
}

size_t Content::variable_count(Scope scope) const {
    i32 count = 0;
    for (const Variable& variable : variables) {
        if (variable.scope == scope) count = std::max(count, variable.index + 1);
    }
    return static_cast<size_t>(count);
}

}  // namespace rc
