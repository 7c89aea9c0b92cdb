#include "sim/query/combat_query.hpp"

#include "formats/pack/pack.hpp"
#include "libs/text/strings.hpp"
#include "sim/query/attack_outcome.hpp"
#include "sim/systems/combat/rolls.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/prayer/prayer.hpp"

namespace rc {
namespace {

constexpr PlayerId kPlayer(0);

World empty_world(const std::shared_ptr<const Pack>& pack) {
    if (pack->squares().empty()) fail("{}: the pack has no ground to fight on", pack->file().name());
    World world(pack, {{.subsystems = Subsystems::of(Preset::combat_only)}, {.npcs = 1}});
    world.add_player({pack->squares().front().origin(), 0});
    return world;
}

void set_variable(World& world, i32 place, i32 value) {
    const Variable& variable = world.content().variables[static_cast<size_t>(place)];
    i32* stored = variable_of(world, variable.scope, variable.index, Actor::of(kPlayer));
    if (stored == nullptr) fail("{} is not a variable of the world or of the player", variable.name);
    *stored = value;
}

/// The place among its other versions, -1 for its own, or none.
std::optional<int> version_named(const NpcStats& npc, std::string_view name) {
    if (name_key(npc.version) == name_key(name)) return -1;
    for (size_t i = 0; i < npc.other_versions.size(); ++i) {
        if (name_key(npc.other_versions[i].version) == name_key(name)) return static_cast<int>(i);
    }
    return std::nullopt;
}

NpcStats in_version(NpcStats npc, size_t version) {
    const NpcVersion other = npc.other_versions[version];
    std::tie(npc.version, npc.hitpoints, npc.levels, npc.accuracy, npc.strength, npc.defence, npc.weakness,
             npc.severity, npc.tags, npc.speed, npc.attacks) =
        std::tie(other.version, other.hitpoints, other.levels, other.accuracy, other.strength, other.defence,
                 other.weakness, other.severity, other.tags, other.speed, other.attacks);
    return npc;
}

bool are_alike(const NpcStats& one, const NpcStats& other) {
    return one.version == other.version && one.hitpoints == other.hitpoints && one.levels == other.levels;
}

/// Such as `70 (level 22, "Unarmed")`, for each version of these.
std::vector<std::string> describe_all(const Content& content, std::span<const i32> ids) {
    std::vector<std::string> all;
    for (const i32 id : ids) {
        const NpcStats& npc = *content.find(NpcId(id));
        if (npc.hitpoints == 0) continue;
        all.push_back(
            fmt::format("{} (level {}{})", id, npc.level, npc.version.empty() ? "" : ", \"" + npc.version + "\""));
        for (const NpcVersion& other : npc.other_versions) all.push_back(fmt::format("{} (\"{}\")", id, other.version));
    }
    return all;
}

}  // namespace

CombatQueries::CombatQueries(const std::shared_ptr<const Pack>& pack)
    : empty_(empty_world(pack)), names_(pack->content()) {}

i32 CombatQueries::named(std::string_view noun, JsonView name, const NameTable::Suits& suits) {
    const std::string text = name.is_string() ? name.string() : name.text();
    try {
        return names_.resolve(noun, text, suits);
    } catch (const Error& error) {
        name.reject("{}", error.what());
    }
}

void CombatQueries::set_levels(World& world, JsonView player) {
    Player& state = world.player(kPlayer);
    if (const auto levels = player.find("loadout") ? player.find("levels") : player.at("levels")) {
        for (const auto& [skill, level] : levels->members())
            state.set_level(static_cast<Skill>(names_.resolve("skill", skill)),
                            static_cast<int>(level.integer(1, kMostLevel)));
    }
    if (const auto boosts = player.find("boosts")) {
        for (const auto& [skill, boost] : boosts->members()) {
            u8& level = state.levels[static_cast<size_t>(names_.resolve("skill", skill))];
            level = static_cast<u8>(level + boost.integer(-level, UINT8_MAX - level));
        }
    }
    u64 prayers = 0;
    for (const JsonView prayer : player.items_of("prayers")) prayers |= u64{1} << named(Prayer::kNoun, prayer);
    if (player.find("prayers")) set_active_prayers(world, kPlayer, prayers);
}

void CombatQueries::set_gear(World& world, JsonView player) {
    if (const auto equipment = player.find("equipment")) {
        for (const auto& [slot, item] : equipment->members()) {
            if (item.is_null()) continue;
            const auto fits_slot = [&, wanted = slot](i32 id) {
                return name_of(world.content().find(ItemId(id))->slot) == wanted;
            };
            const ItemStats& stats = *world.content().find(ItemId(named("item", item, fits_slot)));
            if (stats.slot == Slot::none || name_of(stats.slot) != slot)
                item.reject("{} is not worn in that slot", stats.name);
            world.edit<Equipment>(kPlayer)[stats.slot] = {stats.id};
        }
    }
    for (const JsonView item : player.items_of("inventory")) add_item(world, kPlayer, {ItemId(named("item", item))});
    refresh_equipment(world, kPlayer);
    if (const auto on_task = player.get<std::optional<bool>>("on_slayer_task", {}))
        world.edit<PlayerFighter>(kPlayer).task = *on_task ? world.content().tag_named("slayer") : TagId();
}

void CombatQueries::set_saved(World& world, const SavedLoadout& saved) {
    Player& player = world.player(kPlayer);
    for (size_t i = 0; i < kSkillCount; ++i) player.set_level(static_cast<Skill>(i), kMostLevel);
    for (const SavedLoadout::Level& one : saved.levels) {
        player.set_level(one.skill, one.base);
        player.levels[static_cast<size_t>(one.skill)] = one.present;
    }
    for (const ItemStack& stack : saved.worn) {
        const ItemStats& item = *world.content().find(ItemId(names_.resolve("item", std::to_string(stack.item.value))));
        if (item.slot == Slot::none) fail("{} cannot be worn", item.name);
        world.edit<Equipment>(kPlayer)[item.slot] = stack;
    }
    // Only darts and runes can matter here, so a pack need not know the rest.
    for (const std::vector<ItemStack>* stacks : {&saved.inventory, &saved.pouch}) {
        for (const ItemStack& stack : *stacks) {
            if (world.content().find(stack.item) != nullptr) add_item(world, kPlayer, {stack.item});
        }
    }
    u64 prayers = 0;
    for (const std::string_view prayer : saved.prayers) prayers |= u64{1} << names_.resolve(Prayer::kNoun, prayer);
    set_active_prayers(world, kPlayer, prayers);
    if (saved.is_on_task) world.edit<PlayerFighter>(kPlayer).task = world.content().tag_named("slayer");
    for (const auto& [name, value] : saved.variables) set_variable(world, names_.resolve("variable", name), value);
}

void CombatQueries::set_variables(World& world, JsonView query) {
    const auto variables = query.find("variables");
    if (!variables) return;
    for (const auto& [name, value] : variables->members()) {
        const i32 number = value.text() == "true" ? 1 : value.text() == "false" ? 0 : value.as<i32>();
        set_variable(world, names_.resolve("variable", name), number);
    }
}

void CombatQueries::set_circumstances(World& world, JsonView query, Actor npc) {
    set_variables(world, query);
    if (const auto lost = query.at("monster").find("magic_defence_lost"))
        world.all<NpcFighter>()[npc.npc().slot].magic_defence_lost = static_cast<i16>(lost->integer(0, INT16_MAX));
    const auto levels = query.at("monster").find("levels");
    if (!levels) return;
    for (const auto& [name, value] : levels->members()) {
        const auto skill = static_cast<Skill>(names_.resolve("skill", name));
        constexpr int kMostBoost = 10'000;
        const int own = level_of(world, npc, skill);
        const auto wanted = static_cast<int>(value.integer(skill == Skill::hitpoints ? 1 : 0, own + kMostBoost));
        lower_level(world, npc, skill, std::min(own - wanted, drainable(world, npc, skill)));
        raise_level(world, npc, skill, wanted - own, kMostBoost);
    }
}

Manner CombatQueries::manner_in(const World& world, JsonView player, const std::optional<SavedLoadout>& saved) {
    Manner manner = manner_of(world, kPlayer);
    if (const auto style = saved ? player.find("style") : player.at("style")) {
        manner = {style->at("type").as<Style>(), style->at("stance").as<Stance>()};
    } else if (saved->style) {
        manner = {saved->style->first, saved->style->second};
        if (!saved->spell.empty()) manner.spell = SpellId(names_.resolve(Spell::kNoun, saved->spell));
    }
    if (const auto spell = player.find("spell"); spell && !spell->is_null())
        manner.spell = SpellId(named(Spell::kNoun, *spell));
    if (!player.get("special", false)) return manner;
    const ItemStats* weapon = weapon_of(world, kPlayer);
    const Special* special = weapon != nullptr ? world.content().find(weapon->special) : nullptr;
    if (special == nullptr || special->effects)
        player.at("special").reject("the weapon has no special attack that hits");
    if (special->is_spell) return {.style = Style::magic, .special = weapon->special};
    if (manner.spell) player.at("special").reject("a special attack is not made with a spell");
    manner.special = weapon->special;
    return manner;
}

const World& CombatQueries::world_with(const NpcStats& npc, std::optional<World>& kept) const {
    if (are_alike(*empty_.content().find(npc.id), npc)) return empty_;
    if (kept && are_alike(*kept->content().find(npc.id), npc)) return *kept;
    const auto content = std::make_shared<Content>(empty_.content());
    *std::ranges::find(content->npcs, npc.id, &NpcStats::id) = npc;
    content->link();
    return kept.emplace(empty_world(std::make_shared<const Pack>(empty_.pack().file(), content)));
}

const World& CombatQueries::world_for(NpcId id, int version, JsonView query) {
    const World& listed =
        version < 0 ? empty_
                    : world_with(in_version(*empty_.content().find(id), static_cast<size_t>(version)), altered_);
    const NpcStats& stats = *listed.content().find(id);
    const auto scales = [&](u32 rule) { return static_cast<bool>(listed.content().npc_rules[rule].on_scale); };
    if (std::ranges::none_of(stats.rules, scales)) return listed;
    World trial = listed;
    set_variables(trial, query);
    const Actor npc = Actor::of(trial.add_npc({id, trial.player(kPlayer).at, 0, stats.size}));
    Game game = game_of(trial, scratch_);
    for (const u32 rule : stats.rules) run(game, game.content.npc_rules[rule].on_scale, npc);
    NpcStats scaled = stats;
    scaled.hitpoints = std::max(level_of(trial, npc, Skill::hitpoints), 1);
    for (const Skill skill : {Skill::attack, Skill::defence, Skill::strength, Skill::ranged, Skill::magic})
        scaled.levels.*NpcLevels::member(skill) = static_cast<i16>(level_of(trial, npc, skill));
    return are_alike(scaled, stats) ? listed : world_with(scaled, scaled_);
}

std::pair<NpcId, int> CombatQueries::choose_npc(JsonView monster, std::vector<std::string>& notes) {
    const Content& content = empty_.content();
    const JsonView which = monster.find("id") ? monster.at("id") : monster.at("name");
    const auto wanted = monster.get<std::string>("version", "");
    const auto has_stats = [&](i32 id) { return content.find(NpcId(id))->hitpoints > 0; };
    const auto is_wanted = [&](i32 id) {
        return has_stats(id) && !wanted.empty() && version_named(*content.find(NpcId(id)), wanted);
    };
    std::vector<i32> namesakes;
    if (which.is_string()) std::ranges::copy(names_.table("npc").all(which.string()), std::back_inserter(namesakes));
    const NpcId id(std::ranges::any_of(namesakes, is_wanted) ? named("npc", which, is_wanted)
                                                             : named("npc", which, has_stats));
    if (!has_stats(id.value)) which.reject("the pack has no combat stats for {}", content.find(id)->name);
    if (namesakes.empty()) namesakes = {id.value};
    const std::vector<std::string> candidates = describe_all(content, namesakes);
    const bool is_pinned = is_wanted(id.value);
    const int version = is_pinned ? version_named(*content.find(id), wanted).value_or(-1) : -1;
    if (!wanted.empty() && !is_pinned) {
        if (std::ranges::any_of(namesakes, [&](i32 one) { return !content.find(NpcId(one))->version.empty(); }))
            monster.at("version").reject("{} has no version \"{}\", only: {}", content.find(id)->name, wanted,
                                         join(candidates, ", "));
        notes.push_back(fmt::format("the pack knows no versions of {}", content.find(id)->name));
    }
    if (!is_pinned && candidates.size() > 1)
        notes.push_back("several fit, of which an id or a version chooses one: " + join(candidates, ", "));

    return {id, version};
}

void CombatQueries::answer(JsonView query, bool player_attacks, JsonWriter& out) {
    const JsonView monster = query.at("monster");
    std::vector<std::string> notes;
    const std::pair<NpcId, int> chosen = choose_npc(monster, notes);
    const NpcId id = chosen.first;
    const int version = chosen.second;
    World world = world_for(id, version, query);
    const JsonView player = query.at("player");
    std::optional<SavedLoadout> saved;
    if (const auto loadout = player.find("loadout")) {
        const auto name = player.get<std::string>("loadout_name", "");
        within("player.loadout", [&] {
            saved =
                loadout->is_string() ? load_saved_loadout(loadout->string(), name) : saved_loadout_in(*loadout, name);
            set_saved(world, *saved);
        });
    }
    set_levels(world, player);
    set_gear(world, player);
    const NpcStats& stats = *world.content().find(id);
    out.key("npc").object([&] {
        out.field("id", id);
        out.field("name", stats.name);
        if (version < 0) out.field("level", stats.level);
        if (!stats.version.empty()) out.field("version", stats.version);
        if (!scaled_ || world.shared_pack() != scaled_->shared_pack()) return;
        out.field("hitpoints", stats.hitpoints);
        out.field("levels", stats.levels);
    });
    const int distance = query.get("distance", saved ? saved->distance : 1);
    const Actor npc = Actor::of(world.add_npc({stats.id, world.player(kPlayer).at.moved(distance, 0), 0, stats.size}));
    set_circumstances(world, query, npc);
    const Manner manner = manner_in(world, player, saved);
    std::ranges::move(lacks_of_gear(world, kPlayer), std::back_inserter(notes));
    if (stats.is_incomplete && (!player_attacks || manner.style == Style::ranged))
        notes.push_back(fmt::format("the cache lacks the {} of {}; a published source has it",
                                    player_attacks ? "ranged defence" : "melee accuracy and the list of attacks",
                                    stats.name));
    if (!notes.empty()) out.field("note", join(notes, "; "));
    Game game = game_of(world, scratch_);
    if (manner.special && player_attacks) out.field("energy", world.content().find(manner.special)->energy);
    if (player_attacks) return write_outcome(outcome_of_attack(game, kPlayer, npc, manner), out);
    const auto place = static_cast<size_t>(monster.get("attack", 0));
    if (place >= stats.attacks.size()) monster.reject("{} has no such attack", stats.name);
    write_outcome(outcome_of_attack(game, npc, kPlayer, stats.attacks[place], manner.stance), out);
}

}  // namespace rc
