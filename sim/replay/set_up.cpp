#include "sim/replay/set_up.hpp"

#include "formats/assets/library.hpp"
#include "formats/assets/npc.hpp"
#include "formats/pack/pack.hpp"
#include "formats/rules/stories.hpp"
#include "libs/text/strings.hpp"
#include "sim/replay/activity_lines.hpp"
#include "sim/replay/loc_goal.hpp"
#include "sim/systems/encounter/encounter.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/loot/ground.hpp"

namespace rc {
namespace {

/// For NPCs that scripts add.
constexpr i32 kSpareNpcs = 64;

/// Checks the line `encounter` against the pack's, and turns on the subsystems that it needs.
const Encounter& prepare_encounter(ActionFile& file, const Pack& pack) {
    const Encounter* encounter = encounter_in(pack.content());
    if (encounter == nullptr) fail("{} was not loaded with an encounter", pack.file().name());
    if (!file.rules.subsystems.has(Subsystem::encounter)) fail("the subsystem encounter is off");
    if (file.encounter->wave > std::max<i64>(std::ssize(encounter->waves), 1))
        fail("there is no wave {}: {} has {}", file.encounter->wave, encounter->name,
             count_of(encounter->waves.size(), "wave"));
    encounter->loadout(file.encounter->loadout);
    file.rules.subsystems.bits |= encounter->subsystems;
    return *encounter;
}

/// The most of the file's actions that ever wait for a later tick, or more.
i32 longest_wait(const ActionFile& file) {
    constexpr auto kEachTick = static_cast<i64>(Player::kActionsPerTick);
    struct Queue {
        i64 tick = 0;
        i64 length = 0;
        i64 longest = kEachTick;
    };
    std::vector<Queue> queues(file.players.size());
    for (const TimedAction& timed : file.actions) {
        Queue& queue = queues.at(timed.player);
        queue.length =
            std::max<i64>(queue.length - (timed.tick - std::exchange(queue.tick, timed.tick)) * kEachTick, 0);
        queue.longest = std::max(queue.longest, ++queue.length);
    }
    i64 all = 0;
    for (const Queue& queue : queues) all += queue.longest - kEachTick;
    return static_cast<i32>(all);
}

Capacities capacities_of(const ActionFile& file, size_t pack_spawns, const Encounter* encounter) {
    const auto players = static_cast<i32>(file.players.size());
    const auto npcs =
        static_cast<i32>(file.spawns.size() + pack_spawns) + (file.rules.subsystems.bits != 0 ? kSpareNpcs : 0);
    const i32 groups = std::min(players, 1000);
    Capacities room{players,      npcs,         0,
                    128 * groups, 128 * groups, 256 * groups + static_cast<i32>(file.ground_items.size()),
                    800 * groups, 128 * groups, 256 * groups};
    if (encounter != nullptr) {
        constexpr i32 kGroundItems = 64;
        const EncounterRoom& own = encounter->room;
        room = {players,
                own.npcs + static_cast<i32>(file.spawns.size() + pack_spawns),
                own.events * groups,
                own.hits * groups,
                own.timers * groups,
                kGroundItems * groups + static_cast<i32>(file.ground_items.size()),
                0,
                0};
    }
    constexpr i32 kSpareActions = 32;
    room.waiting_actions = longest_wait(file) + kSpareActions;
    room.apply_fields([&](auto&... usual) {
        file.capacities.apply_fields([&](auto... given) { ((usual = given >= 0 ? given : usual), ...); });
    });
    return room;
}

class SetUp {
public:
    SetUp(ActionFile& file, World& world, Tags& tags, const Notes& notes, TickScratch& scratch)
        : file_(file),
          world_(world),
          pack_(world.pack()),
          tags_(tags),
          notes_(notes),
          scratch_(scratch),
          names_(pack_, notes) {}

    void run(std::span<const NpcSpawn> pack_spawns) {
        for (const PlayerSetup& setup : file_.players) add_player(setup);
        for (size_t i = 0; i < file_.spawns.size(); ++i) {
            at_line(file_.spawns[i].line, [&] { add_npc(file_.spawns[i]); });
            tags_.npcs.resize(i + 1);
        }
        within(pack_.file().name(), [&] {
            for (const NpcSpawn& spawn : pack_spawns) world_.add_npc(spawn);
        });
        for (const GroundSetup& setup : file_.ground_items) at_line(setup.line, [&] { add_ground_item(setup); });
        for (TimedAction& timed : file_.actions) at_line(timed.line, [&] { resolve(timed); });
        for (Expectation& expected : file_.expectations) {
            if (expected.measure == nullptr || expected.measure->noun.empty()) continue;
            at_line(expected.line, [&] {
                expected.named = resolve_for(expected.measure->word, expected.measure->noun, expected.text);
            });
        }
        if (!errors_.empty()) fail("{}", join(errors_, "\n"));
        world_.bus().clear();
    }

private:
    /// Keeps an error for the end, so that one run names all lines that are wrong.
    template <class Work>
    void at_line(int line, Work&& work) {
        constexpr size_t kMostErrors = 100;
        try {
            work();
        } catch (const Error& error) {
            errors_.push_back(fmt::format("{}: {}", file_.place(line), error.what()));
            if (errors_.size() == kMostErrors) fail("{}", join(errors_, "\n"));
        }
    }

    /// A file that names nothing of the content does not load it.
    ContentNames& content_names() {
        if (!content_names_) content_names_ = std::make_unique<ContentNames>(pack_.content(), notes_);
        return *content_names_;
    }

    /// `word` is that of the line, which says what the thing is wanted for.
    i32 resolve_for(std::string_view word, std::string_view noun, std::string_view name) {
        if (noun == "loadout") {
            const Encounter* encounter = encounter_of(world_);
            if (encounter == nullptr) fail("a kit needs a line \"encounter\"");
            return static_cast<i32>(&encounter->loadout(name) - encounter->loadouts.data());
        }
        constexpr std::array<std::string_view, 5> kAboutGear = {"wear", "wearing", "worn", "equip", "unequip"};
        return std::ranges::count(kAboutGear, word) > 0 ? content_names().resolve_gear(name).value
                                                        : content_names().resolve(noun, name);
    }

    /// For a player without a line `start`.
    Tile usual_start(const PlayerSetup& setup) {
        if (file_.encounter) return encounter_of(world_)->arena.start;
        for (const GrantLine& line : setup.grants) {
            if (line.grant->word != "ready_for") continue;
            const Tile start =
                stories_of(world_.content()).find(QuestId(content_names().resolve("quest", line.name)))->start;
            if (start.level >= 0) return start;
        }
        return pack_.manifest().start;
    }

    void add_player(const PlayerSetup& setup) {
        const PlayerId id = within(file_.place(setup.line), [&] {
            const Tile at = setup.start ? *setup.start : usual_start(setup);
            if (at.level < 0) fail("a line \"start X Y LEVEL\" is needed, as the pack has no start of its own");
            if (const Tile home = setup.state.home; home.level >= 0 && !world_.map().is_loaded(home))
                fail("the player's home, {}, is not in the pack", to_string(home));
            if (const auto why = setup.start ? pack_.why_closed(at) : std::nullopt) fail("{}", *why);
            return world_.add_player(at);
        });
        Player& player = world_.player(id);
        const Player placed = std::exchange(player, setup.state);
        player.at = placed.at;
        if (player.home.level < 0) player.home = placed.home;
        if (file_.encounter) {
            if (setup.state.home.level < 0) player.home = player.at;
            outfit(world_, id, setup.saved ? Loadout() : encounter_of(world_)->loadout(file_.encounter->loadout));
        }
        tags_.players.push_back(setup.tag);
        if (!setup.grants.empty()) grant_all(id, setup);
    }

    void grant_all(PlayerId id, const PlayerSetup& setup) {
        Game game = game_of(world_, scratch_);
        std::vector<ItemStack> from_loadout;
        if (file_.encounter && !setup.saved)
            from_loadout = encounter_of(world_)->loadout(file_.encounter->loadout).worn;
        for (const GrantLine& line : setup.grants) {
            const Grant& grant = *line.grant;
            at_line(line.line, [&] {
                const i32 named = grant.noun.empty() ? -1 : resolve_for(grant.word, grant.noun, line.name);
                if (grant.word == "strip") from_loadout.clear();
                if (grant.word == "kit") from_loadout = encounter_of(world_)->loadout(line.name).worn;
                if (grant.word == "wear") make_way(id, ItemId(named), from_loadout);
                const bool is_saved_gear = line.line == setup.loadout_line && grant.word == "wear";
                if (is_saved_gear) from_loadout.push_back({ItemId(named)});
                // A saved loadout may not say how many are worn, so it has plenty of whatever stacks.
                const bool is_single = is_saved_gear && !is_stackable(game.content, ItemId(named));
                grant.apply(game, id, named, is_single ? 1 : line.number);
            });
        }
        if (setup.saved) at_line(setup.loadout_line, [&] { choose_style(id, *setup.saved); });
        for (const std::string& lack : notes_ ? lacks_of_gear(world_, id) : std::vector<std::string>()) notes_(lack);
    }

    void choose_style(PlayerId id, const SavedLoadout& saved) {
        if (!saved.style || !world_.has(Subsystem::combat)) return;
        PlayerFighter& fighter = world_.edit<PlayerFighter>(id);
        const std::vector<CombatOption>& options = type_of(world_.content(), weapon_of(world_, id)).options;
        for (size_t i = options.size(); i-- > 0;) {
            if (std::pair(options[i].style, options[i].stance) == *saved.style) fighter.option = static_cast<u8>(i);
        }
        if (saved.spell.empty() || saved.style->second == Stance::manual_cast) return;
        fighter.autocast = SpellId(content_names().resolve(Spell::kNoun, saved.spell));
        fighter.casts_defensively = saved.style->second == Stance::defensive_autocast;
    }

    /// Takes away what is left of the loadout and cannot be worn with the item. Two lines that clash stay an error.
    void make_way(PlayerId id, ItemId item, std::vector<ItemStack>& from_loadout) {
        const ItemStats* wanted = world_.content().find(item);
        if (wanted == nullptr || !world_.has(Subsystem::equipment)) return;
        std::erase_if(from_loadout, [&](const ItemStack& stack) {
            const ItemStats& worn = *world_.content().find(stack.item);
            const bool clashes = worn.slot == wanted->slot || (wanted->two_handed && worn.slot == Slot::shield) ||
                                 (worn.two_handed && wanted->slot == Slot::shield);
            const bool adds_up = stack.item == item && wanted->stackable;
            if (clashes && !adds_up) world_.edit<Equipment>(id)[worn.slot] = {};
            return clashes;
        });
    }

    /// The content's own NPCs have no definition, and a pack from before the rules has no content.
    void add_npc(const SpawnSetup& setup) {
        const auto number = parse_integer(setup.npc);
        const bool is_in_content = number ? world_.content().find(NpcId(static_cast<i32>(*number))) != nullptr
                                          : !content_names().table("npc").all(setup.npc).empty();
        const bool has_definitions = !pack_.file().chunks(section_of(Kind::npc)).empty();
        const NpcId id(is_in_content || !has_definitions ? content_names().resolve("npc", setup.npc)
                                                         : names_.resolve(Kind::npc, setup.npc));
        const NpcStats* stats = pack_.content().find(id);
        const int size = stats != nullptr ? stats->size : std::max(load<Npc>(pack_, id.value).size, 1);
        tags_.npcs.emplace_back(world_.add_npc({id, setup.at, setup.wander, static_cast<u8>(size)}), setup.tag);
    }

    void add_ground_item(const GroundSetup& setup) {
        expect_subsystem(world_, Subsystem::loot);
        if (!world_.map().is_loaded(setup.at)) fail("tile {} is not in the pack", to_string(setup.at));
        const ItemStack stack{ItemId(content_names().resolve("item", setup.item)), setup.count};
        if (!lay_down(world_, stack, setup.at, {}, World::kMostTicks)) fail("the ground is full");
    }

    void resolve(TimedAction& timed) {
        Action& action = timed.action;
        if (!timed.choice.empty()) action.choice = content_names().resolve(timed.choice_noun, timed.choice);
        if (timed.thing_noun.empty() && file_.tags.contains(lower_case(timed.thing)))
            timed.target = {.word = std::exchange(timed.thing, "")};
        if (!timed.thing.empty() || !timed.way.empty()) resolve_activity(pack_.content(), content_names(), timed);
        if (timed.target) resolve_target(timed);
        if (!timed.item.empty()) action.item = ItemId(resolve_for(name_of(action.type), "item", timed.item));
        const bool is_move =
            action.type == ActionType::walk || action.type == ActionType::run || action.type == ActionType::travel;
        if (const auto why = is_move && notes_ ? pack_.why_closed({action.goal.area.at, 0}) : std::nullopt)
            notes_(fmt::format("{}: {}", file_.place(timed.line), *why));
        if (timed.loc.empty()) return;
        const LocGoal found = find_loc_goal(pack_, names_, timed.loc, action.tile());
        action.goal = found.goal;
        action.level = static_cast<i8>(found.level);
    }

    /// A tag and a player's number are settled here. A slot and a name mean whoever is there when the line's turn
    /// comes.
    void resolve_target(TimedAction& timed) {
        const TargetWords target = *timed.target;
        Action& action = timed.action;
        if (target.type == TargetWords::Type::npc_slot) return;
        if (target.type == TargetWords::Type::player_number) {
            action.player = PlayerId(target.number);
        } else if (const Spell* spell =
                       action.type == ActionType::cast ? pack_.content().find(SpellId(action.choice)) : nullptr;
                   spell != nullptr && spell->on == SpellTarget::item) {
            timed.item = target.word;
        } else if (!file_.tags.contains(lower_case(target.word)) &&
                   !content_names().table("npc").all(target.word).empty()) {
            const NpcId meant(content_names().table("npc").meant(target.word));
            timed.target->word = pack_.content().find(meant)->name;
            if (!is_same_name(timed.target->word, target.word)) timed.target->kind = meant;
            return;
        } else if (const Subject subject = tagged(file_.tags, target.word); subject.is_npc) {
            action.npc = tags_.npcs[subject.index].first;
        } else {
            action.player = PlayerId(static_cast<i32>(subject.index));
        }
        if (action.player && (action.type == ActionType::walk || action.type == ActionType::run))
            fail("\"{}\" is a player; only NPCs and locs can be walked to", target.word);
        timed.target.reset();
    }

    ActionFile& file_;
    World& world_;
    const Pack& pack_;
    Tags& tags_;
    const Notes& notes_;
    TickScratch& scratch_;
    Names names_;
    std::unique_ptr<ContentNames> content_names_;
    std::vector<std::string> errors_;
};

}  // namespace

World set_up(ActionFile& file, const std::shared_ptr<const Pack>& pack, Tags& tags, const Notes& notes,
             TickScratch& scratch) {
    // A damaged pack is not the action file's fault.
    pack->collision();
    if (file.rules.subsystems.bits != 0) pack->content();
    const Encounter* encounter =
        file.encounter ? within(file.place(file.encounter->line), [&] { return &prepare_encounter(file, *pack); })
                       : nullptr;
    const std::vector<NpcSpawn> pack_spawns = file.pack_spawns ? pack->npc_spawns() : std::vector<NpcSpawn>();
    World world = within(file.name, [&] {
        return World(pack, {file.rules, capacities_of(file, pack_spawns.size(), encounter), file.seed});
    });
    SetUp(file, world, tags, notes, scratch).run(pack_spawns);
    return world;
}

World set_up(ActionFile& file, const std::shared_ptr<const Pack>& pack, Tags& tags, const Notes& notes) {
    TickScratch scratch;
    return set_up(file, pack, tags, notes, scratch);
}

}  // namespace rc
