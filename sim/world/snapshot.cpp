// A saved snapshot is the magic, the version, the capacities, the state, what the state's numbers stand for, and a
// checksum of all that.

#include "sim/world/snapshot.hpp"

#include <algorithm>
#include <set>

#include "formats/pack/pack.hpp"
#include "libs/base/tagged.hpp"
#include "libs/codec/checksum.hpp"
#include "libs/text/strings.hpp"
#include "sim/world/fighters.hpp"
#include "sim/world/holdings.hpp"
#include "sim/world/renumbering.hpp"
#include "sim/world/script_state.hpp"
#include "sim/world/sealed.hpp"
#include "sim/world/story_state.hpp"
#include "sim/world/totals.hpp"

namespace rc {
namespace {

struct SavedPart {
    u8 number = 0;
    std::string entries;

    RC_FIELDS(SavedPart, number, entries);
};

/// By number, so that the order of the list of kinds does not matter.
std::vector<SavedPart> parts_of(const World& world) {
    std::array<const PartType*, kMostParts> types{};
    for (const PartType& type : part_types()) types[type.key.number] = &type;
    std::vector<SavedPart> parts;
    for (const PartType* type : types) {
        ByteWriter out;
        if (type != nullptr) world.write_part(*type, out);
        if (!out.bytes().empty())
            parts.push_back({static_cast<u8>(type->key.number), std::string(text_of(out.bytes()))});
    }
    return parts;
}

void restore_part(World& world, const SavedPart& part) {
    const auto types = part_types();
    const auto type = std::ranges::find(types, part.number, [](const PartType& one) { return one.key.number; });
    if (type == types.end()) fail("part {} is unknown; a newer rc-tools may have written it", part.number);
    ByteReader in(bytes_of(part.entries));
    within(fmt::format("part {}", part.number), [&] { world.read_part(*type, in); });
}

struct State {
    Rules rules;
    i64 ticks = 0;
    Random random;
    std::vector<Player> players;
    std::vector<NpcState> npcs;
    /// One for each NPC, or none.
    std::vector<NpcRoute> npc_routes;
    std::vector<SavedPart> parts;

    static State of(const World& world) {
        const auto routes = world.npc_routes().first(std::min(world.npc_routes().size(), world.npcs().size()));
        return {world.rules(),
                world.ticks(),
                world.random(),
                {world.players().begin(), world.players().end()},
                {world.npcs().begin(), world.npcs().end()},
                {routes.begin(), routes.end()},
                parts_of(world)};
    }

    RC_FIELDS(State, rules, ticks, random, players, npcs, npc_routes, parts);
};

/// The rows of one table of a Legend that a state refers to, in rising order of number.
struct SavedTable {
    std::string noun;
    std::vector<Meaning> meanings;

    RC_FIELDS(SavedTable, noun, meanings);
};

struct Snapshot {
    Capacities capacities;
    State state;
    /// Version 1 has none of these.
    std::vector<SavedTable> legend;
    u32 variables_per_player = 0;
    u32 quests_per_player = 0;
    bool has_legend = false;
    u32 variables_per_npc = 0;

    RC_FIELDS(Snapshot, capacities, state, legend, variables_per_player, quests_per_player, has_legend,
              variables_per_npc);
};

/// How format version 1 stores the variables of an NPC.
struct FourNpcVariables {
    static constexpr PartKey kPart{13, Extent::per_npc};

    std::array<i32, 4> values{};

    RC_FIELDS(FourNpcVariables, values);
};

u32 quests_per_player(const World& world) {
    const auto players = static_cast<size_t>(std::max(world.capacities().players, 1));
    return static_cast<u32>(world.all<QuestProgress>().size() / players);
}

std::vector<SavedTable> legend_of(const World& world) {
    std::map<std::string_view, std::map<i32, const Meaning*>> used;
    World copy = world;
    const RowParts rows{world.all<WorldVariable>(), world.all<PlayerVariable>(), world.variables_per_player(),
                        world.all<QuestProgress>(), quests_per_player(world),    world.all<NpcVariable>(),
                        world.variables_per_npc()};
    renumber_world(copy, rows, [&](std::string_view noun, i32 number) {
        if (const Meaning* meaning = meaning_in(world.pack().legend().table(noun), number))
            used[noun][number] = meaning;
        return number;
    });
    std::vector<SavedTable> tables;
    for (const auto& [noun, meanings] : used) {
        SavedTable& table = tables.emplace_back(SavedTable{std::string(noun)});
        for (const auto& [number, meaning] : meanings) table.meanings.push_back(*meaning);
    }
    return tables;
}

bool is_sound(const Goal& goal) {
    return goal.rotation < 4 && goal.shape <= Shape::floor_decor;
}

/// What a number of the saved state stood for. Null keeps the number, which then had no row behind it.
using FindMeaning = std::function<const Meaning*(std::string_view noun, i32 number)>;

/// Builds the saved world on a pack, with the numbers that things have there.
class Restorer {
public:
    Restorer(const Snapshot& saved, std::shared_ptr<const Pack> pack, const FindMeaning& find_meaning)
        : saved_(saved),
          world_(std::move(pack), {saved.state.rules, saved.capacities, saved.state.random.state}),
          find_meaning_(find_meaning) {}

    World run() {
        const State& state = saved_.state;
        world_.set_ticks(state.ticks);
        for (const Player& player : state.players) world_.player(world_.add_player(player.at)) = player;
        for (const NpcState& npc : state.npcs) world_.restore_npc(npc);
        std::ranges::copy(state.npc_routes, world_.npc_routes().begin());
        for (const SavedPart& part : state.parts) {
            if (!set_aside(part, world_variables_) && !set_aside(part, player_variables_) &&
                !set_aside(part, quests_) && !set_aside(part, npc_variables_) && !set_aside_old_npc_variables(part))
                restore_part(world_, part);
        }
        for (const WaitingAction& waiting : world_.all<WaitingAction>()) {
            if (static_cast<size_t>(waiting.player.value) >= state.players.size() || !is_sound(waiting.action.goal))
                fail("a waiting action is out of range");
        }
        renumber();
        for (PlayerId id(0); id.value < std::ssize(world_.players()); ++id.value) {
            if (!saved_.has_legend && world_.player(id).screen == Screen::dialogue) resume_graph(id);
            if (world_.has(Subsystem::equipment)) add_up_equipment(world_, id);
            if (world_.has(Subsystem::prayer)) add_up_prayers(world_, id);
        }
        return std::move(world_);
    }

private:
    template <class T>
    static bool set_aside(const SavedPart& part, std::vector<T>& entries) {
        if (part.number != T::kPart.number) return false;
        entries = within(fmt::format("part {}", part.number),
                         [&] { return from_tagged<std::vector<T>>(bytes_of(part.entries)); });
        return true;
    }

    bool set_aside_old_npc_variables(const SavedPart& part) {
        std::vector<FourNpcVariables> old;
        if (!set_aside(part, old)) return false;
        variables_per_npc_ = FourNpcVariables().values.size();
        for (const FourNpcVariables& four : old) {
            for (const i32 value : four.values) npc_variables_.push_back({value});
        }
        return true;
    }

    /// Version 1 has a dialogue's node and line, where the script that the graph has become needs a frame.
    void resume_graph(PlayerId id) {
        if (!world_.has(Subsystem::dialogue)) return;
        Conversation& talk = world_.edit<Conversation>(id);
        const Dialogue* dialogue = stories_of(world_.content()).find(talk.dialogue);
        const auto place = static_cast<size_t>(std::exchange(talk.node, 0));
        const size_t line = std::exchange(talk.line, 0);
        if (dialogue == nullptr || place >= dialogue->nodes.size()) return;
        const DialogueNode& node = dialogue->nodes[place];
        world_.append(ScriptFrame{.due = ScriptFrame::kUntilAnswered,
                                  .effects = {node.address + static_cast<i32>(std::min(line, node.lines.size()))},
                                  .self = Actor::of(id),
                                  .target = talk.with,
                                  .reader = id});
    }

    i32 number_now(std::string_view noun, i32 number) {
        const Meaning* meaning = find_meaning_(noun, number);
        if (meaning == nullptr) return number;
        const Legend& legend = world_.pack().legend();
        if (noun == nouns::kClock) return std::ranges::count(legend.table(noun), *meaning) > 0 ? 0 : 1;
        try {
            return legend.number_for(noun, *meaning);
        } catch (const Error& error) {
            changes_.insert(error.what());
            return 0;
        }
    }

    void renumber() {
        const auto expect_no_changes = [&] {
            constexpr size_t kMostListed = 8;
            std::vector<std::string> listed(changes_.begin(), changes_.end());
            if (listed.size() > kMostListed)
                listed[kMostListed] = fmt::format("and {} more", listed.size() - kMostListed);
            listed.resize(std::min(listed.size(), kMostListed + 1));
            if (!listed.empty()) fail("the content is not as it was when this was saved: {}", join(listed, "; "));
        };
        const RowParts rows{world_variables_,         player_variables_, saved_.variables_per_player, quests_,
                            saved_.quests_per_player, npc_variables_,    variables_per_npc_};
        try {
            renumber_world(world_, rows, [&](std::string_view noun, i32 number) { return number_now(noun, number); });
        } catch (const Error&) {
            expect_no_changes();
            throw;
        }
        expect_no_changes();
    }

    const Snapshot& saved_;
    World world_;
    const FindMeaning& find_meaning_;
    std::vector<WorldVariable> world_variables_;
    std::vector<PlayerVariable> player_variables_;
    std::vector<QuestProgress> quests_;
    std::vector<NpcVariable> npc_variables_;
    size_t variables_per_npc_ = saved_.variables_per_npc;
    std::set<std::string> changes_;
};

/// Version 1 holds bare numbers. They mean what they did in the content that this release compiled for `pack`.
FindMeaning upgrade_version_1(Snapshot& saved, const Pack& pack) {
    const Pack& released = pack.has_released_form() ? *pack.as_released() : pack;
    const Content& content = released.content();
    saved.variables_per_player = static_cast<u32>(content.variable_count(Scope::player));
    saved.quests_per_player = static_cast<u32>(stories_of(content).quests.size());
    return [&released](std::string_view noun, i32 number) {
        const Meaning* meaning = meaning_in(released.legend().table(noun), number);
        // Exporting a pack again keeps the cache's ids, and our prayers and spells in their order.
        const bool is_stable = noun == Prayer::kNoun || noun == Spell::kNoun ||
                               ((noun == "item" || noun == "npc") && number < kFirstOwnId);
        if (meaning != nullptr && !is_stable && released.content().is_after_version_1) {
            fail(
                "it is of format version 1, which knows a {} only by its place in one pack, and {} was exported since; "
                "resume it on the pack that it was saved with",
                noun, released.file().name());
        }
        return meaning;
    };
}

FindMeaning own_legend(const Snapshot& saved) {
    return [&saved](std::string_view noun, i32 number) {
        const auto table = std::ranges::find(saved.legend, noun, &SavedTable::noun);
        return table != saved.legend.end() ? meaning_in(table->meanings, number) : nullptr;
    };
}

void check(const Player& player) {
    if (player.energy < 0 || player.energy > kMostEnergy) fail("a player's energy is {}", player.energy);
    if (!is_sound(player.goal) || !is_sound(player.intent.goal) ||
        !std::ranges::all_of(player.actions, is_sound, &Action::goal))
        fail("a player's goal is out of range");
}

Snapshot decode(ByteSpan bytes) {
    if (!text_of(bytes).starts_with(kSnapshotMagic)) fail("is not a snapshot");
    auto snapshot = unseal<Snapshot>(bytes, kSnapshotMagic, kSnapshotVersion, "the snapshot ");
    const State& state = snapshot.state;
    if (state.ticks < 0 || state.ticks > World::kMostTicks) fail("the tick is {}", state.ticks);
    if (state.npc_routes.size() != (state.rules.wander_style == WanderStyle::client ? state.npcs.size() : 0))
        fail("the NPCs' routes do not fit the NPCs");
    if (std::ranges::count(state.npcs, 0, &NpcState::size) != 0) fail("an NPC has no size");
    for (const NpcState& npc : state.npcs) {
        const bool may_fight = state.rules.subsystems.has(Subsystem::combat);
        if (npc.generation > NpcHandle::kMostGeneration || (npc.id && npc.generation == 0) ||
            (!may_fight && (npc.mode != NpcMode::wandering || npc.hunt_range != 0 || npc.is_affected)))
            fail("an NPC's state is out of range");
    }
    for (const Player& player : state.players) check(player);
    return snapshot;
}

}  // namespace

u64 hash_of(const World& world) {
    return hash64(to_tagged(State::of(world)));
}

Bytes save_snapshot(const World& world) {
    return seal(kSnapshotMagic, kSnapshotVersion,
                Snapshot{world.capacities(), State::of(world), legend_of(world), world.variables_per_player(),
                         quests_per_player(world), true, world.variables_per_npc()});
}

World load_snapshot(const std::shared_ptr<const Pack>& pack, ByteSpan bytes) {
    Snapshot saved = decode(bytes);
    const FindMeaning find_meaning = saved.has_legend ? own_legend(saved) : upgrade_version_1(saved, *pack);
    try {
        return Restorer(saved, pack, find_meaning).run();
    } catch (const Error& error) {
        if (!pack->has_released_form()) throw;
        try {
            return Restorer(saved, pack->as_released(), find_meaning).run();
        } catch (const Error&) {
            throw error;
        }
    }
}

i64 check_snapshot(ByteSpan bytes) {
    return decode(bytes).state.ticks;
}

}  // namespace rc
