#include "formats/compile/encounter/parts.hpp"

#include "libs/text/strings.hpp"

namespace rc {
namespace {

void read_grid(Arena& arena, JsonView rows) {
    arena.height = static_cast<int>(rows.size());
    for (size_t i = rows.size(); i-- > 0;) {
        const std::string& row = rows[i].string();
        if (row.size() != rows[0].string().size()) rows[i].reject("it is not as long as the first row");
        if (const size_t odd = row.find_first_not_of(".#~"); odd != std::string::npos)
            rows[i].reject("its letter {} is none of . # and ~", odd + 1);
        arena.width = static_cast<int>(row.size());
        arena.tiles += row;
    }
}

void put_on(const Content& content, std::vector<ItemStack>& worn, ItemStack stack, JsonView source) {
    const ItemStats& item = *content.find(stack.item);
    if (item.slot == Slot::none) source.reject("{} cannot be worn", item.name);
    if (stack.count > 1 && !item.stackable) source.reject("{} does not stack", item.name);
    std::erase_if(worn, [&](ItemStack other) {
        const ItemStats& old = *content.find(other.item);
        return old.slot == item.slot || (item.two_handed && old.slot == Slot::shield) ||
               (old.two_handed && item.slot == Slot::shield);
    });
    worn.push_back(stack);
}

void check_loadout(const Content& content, const Loadout& loadout, JsonView source) {
    constexpr i64 kSlots = 28;
    i64 slots = 0;
    for (const ItemStack& stack : loadout.inventory) slots += content.find(stack.item)->stackable ? 1 : stack.count;
    if (slots > kSlots) source.reject("its inventory needs {} slots, and there are {}", slots, kSlots);
    const WeaponType* type = &content.weapon_types.front();
    for (const ItemStack& stack : loadout.worn) {
        const ItemStats& item = *content.find(stack.item);
        if (item.slot == Slot::weapon && item.type) type = content.find(item.type);
        for (const SkillLevel needed : item.requirements) {
            if (loadout.level(needed.skill) < needed.level)
                source.reject("{} needs level {} in {}", item.name, needed.level, name_of(needed.skill));
        }
    }
    if (loadout.style >= type->options.size())
        source.reject("its style is {}, but its weapon has {}", loadout.style,
                      count_of(type->options.size(), "option"));
    if (loadout.autocast && !type->autocasts) source.reject("its weapon cannot autocast");
}

rcs::Type type_of_entries(JsonView table) {
    const std::vector<JsonView> entries = table.items();
    if (std::ranges::all_of(entries, &JsonView::is_number)) return rcs::kInt;
    if (std::ranges::all_of(entries, &JsonView::is_list)) return rcs::kTile;
    return std::ranges::all_of(entries, &JsonView::is_string) ? rcs::type_named("npc_type") : rcs::kAny;
}

}  // namespace

rcs::Signature encounter_signature() {
    return {{}, {}};
}

Effects effects_in(Catalogue& catalogue, JsonView owner, std::string_view key, const rcs::Signature& signature) {
    const auto source = owner.find(key);
    const rcs::Override own(catalogue.workspace.signature, signature);
    Effects compiled;
    if (source) catalogue.attempt([&] { read_content(catalogue, *source, compiled); });
    return compiled;
}

Arena read_arena(JsonView source) {
    Arena arena{.origin = source.get("origin", Tile(kSquareSize + 1, kSquareSize + 1, 0)),
                .real = source.get("real", false),
                .name = source.get<std::string>("name", "")};
    if (source.find("map").has_value() == source.find("size").has_value())
        source.reject(R"(an arena has either "size" or "map")");
    if (const auto rows = source.find("map")) {
        read_grid(arena, *rows);
    } else {
        const auto size = source.at("size").as<std::array<u8, 2>>();
        arena.width = size[0];
        arena.height = size[1];
        arena.tiles.assign(size_t{size[0]} * size[1], Arena::kFloor);
    }
    if (std::min(arena.width, arena.height) < 1 || std::max(arena.width, arena.height) > Arena::kMostSide)
        source.reject("each side is from 1 to {} tiles, not {} by {}", Arena::kMostSide, arena.width, arena.height);
    if (!arena.origin.in_world() || !arena.spot(arena.width - 1, arena.height - 1).in_world())
        source.reject("it is not all inside the world");
    arena.start = read_spot(arena, source.at("start"));
    if (arena.letter_at(arena.start.point()) != Arena::kFloor) source.at("start").reject("that tile is blocked");
    return arena;
}

void read_more_arenas(Encounter& encounter, JsonView root) {
    for (const JsonView source : root.items_of("more_arenas")) {
        const Arena arena = read_arena(source);
        if (source.find("real")) source.at("real").reject("the first arena says this for all");
        const auto overlaps = [&](const Arena& other) {
            const Point corner(std::max(arena.origin.x, other.origin.x), std::max(arena.origin.y, other.origin.y));
            return arena.contains(corner) && other.contains(corner);
        };
        for (const Arena* other : encounter.arenas()) {
            if (overlaps(*other)) source.reject("it overlaps the arena at {}", to_string(other->origin));
            if (!arena.name.empty() && name_key(other->name) == name_key(arena.name))
                source.at("name").reject("another arena has this name");
        }
        encounter.more_arenas.push_back(arena);
    }
}

Tile read_spot(const Arena& arena, JsonView source) {
    const auto at = source.as<std::array<i16, 2>>();
    if (at[0] < 0 || at[1] < 0 || at[0] >= arena.width || at[1] >= arena.height)
        source.reject("{},{} is outside the arena, which is {} by {}", at[0], at[1], arena.width, arena.height);
    return arena.spot(at[0], at[1]);
}

void declare_tables(Catalogue& catalogue, Encounter& encounter, JsonView root) {
    const auto tables = root.find("tables");
    if (!tables) return;
    for (const auto& member : tables->members()) {
        catalogue.names("table").add(member.first, static_cast<i32>(encounter.tables.size()), true);
        encounter.tables.emplace_back();
        encounter.table_names.emplace_back(member.first);
        catalogue.workspace.table_types.push_back(type_of_entries(member.second));
    }
}

void fill_tables(Catalogue& catalogue, Encounter& encounter, JsonView root) {
    const auto tables = root.find("tables");
    if (!tables) return;
    for (const auto& [name, entries] : tables->members()) {
        std::vector<i32>& table = encounter.tables[static_cast<size_t>(catalogue.names("table").resolve(name))];
        for (const JsonView entry : entries.items()) {
            if (entry.is_list()) {
                table.push_back(tile_value(read_spot(encounter.arena, entry)));
            } else {
                table.push_back(entry.is_string() ? read_name(catalogue, entry, "npc") : entry.as<i32>());
            }
        }
    }
}

std::vector<Loadout> read_loadouts(Catalogue& catalogue, JsonView root, std::vector<Loadout> models) {
    NameTable names("loadout");
    add_rows(names, models);
    const auto first = std::ssize(models);
    catalogue.each_row(root, "loadouts", [&](JsonView source) {
        Loadout model;
        if (const auto like = source.find("like"))
            model = models[static_cast<size_t>(at_path(*like, [&] { return names.resolve(like->string()); }))];
        Loadout loadout = model;
        read_members(catalogue, source, loadout, {"like", "worn"});
        if (source.find("levels"))
            loadout.levels.insert(loadout.levels.begin(), model.levels.begin(), model.levels.end());
        catalogue.each_row(source, "worn", [&](JsonView entry) {
            ItemStack stack;
            read_content(catalogue, entry, stack);
            put_on(catalogue.content(), loadout.worn, stack, entry);
        });
        check_loadout(catalogue.content(), loadout, source);
        names.add(loadout.name, static_cast<i32>(models.size()), true);
        models.push_back(loadout);
    });
    return {models.begin() + first, models.end()};
}

}  // namespace rc
