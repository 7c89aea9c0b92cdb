#include "sim/world/renumbering.hpp"

#include "formats/pack/pack.hpp"
#include "formats/rules/activities.hpp"
#include "formats/rules/encounter.hpp"
#include "sim/world/encounter_state.hpp"
#include "sim/world/fighters.hpp"
#include "sim/world/holdings.hpp"
#include "sim/world/script_state.hpp"
#include "sim/world/story_state.hpp"
#include "sim/world/world.hpp"

namespace rc {
namespace {

template <class T>
constexpr std::string_view noun_of_id() {
    if constexpr (std::is_same_v<T, Item>) return "item";
    if constexpr (std::is_same_v<T, Npc>) return "npc";
    if constexpr (std::is_same_v<T, Tag>) return "tag";
    return "";
}
template <class Row>
requires requires {
    Row::kNoun;
}
constexpr std::string_view noun_of_id() {
    return Row::kNoun;
}

std::string_view noun_of_choice(const Action& action) {
    switch (action.type) {
        case ActionType::autocast:
        case ActionType::cast: return Spell::kNoun;
        case ActionType::pray: return Prayer::kNoun;
        case ActionType::choose: return action.count == 1 ? "" : "text";
        case ActionType::interact: return "tag";
        case ActionType::gather: return Resource::kNoun;
        case ActionType::make: return Recipe::kNoun;
        default: return "";
    }
}

std::string_view noun_of_deed(DeedType type) {
    switch (type) {
        case DeedType::interaction: return nouns::kInteraction;
        case DeedType::resource: return Resource::kNoun;
        case DeedType::recipe: return Recipe::kNoun;
        default: return "";
    }
}

/// Fields with a typed id are found by themselves. A plain number needs a line in a `visit_numbers`.
class Renumberer {
public:
    Renumberer(World& world, const Renumber& renumber) : world_(world), renumber_(renumber) {}

    void run(const RowParts& rows) {
        visit(world_.players());
        visit(world_.npcs());
        visit_parts<EncounterState, Hazard, PlayerFighter, NpcFighter, PendingHit, Prayers, Equipment, Inventory,
                    BankEntry, GroundItem, ScriptFrame, LocChange, Pursuit, Itinerary, WaitingAction, Conversation,
                    StockChange, SlayerProgress, Charges>();
        visit_locals(world_.all<ScriptFrame>());
        move_rows(rows.npc_variables, rows.variables_per_npc, world_.all<NpcVariable>(),
                  static_cast<size_t>(world_.capacities().npcs));
        move_rows(rows.world_variables, rows.world_variables.size(), world_.all<WorldVariable>(), 1);
        const auto players = static_cast<size_t>(world_.capacities().players);
        move_rows(rows.player_variables, rows.variables_per_player, world_.all<PlayerVariable>(), players);
        move_rows(rows.quests, rows.quests_per_player, world_.all<QuestProgress>(), players);
        if (misfit_) fail("part {} has an entry that the content has no row for", *misfit_);
    }

private:
    template <class... Parts>
    void visit_parts() {
        (visit(world_.all<Parts>()), ...);
    }

    template <class Number>
    void change(std::string_view noun, Number& number) {
        const auto old = static_cast<i32>(number_in(number));
        if (!noun.empty() && old >= 0) number = static_cast<Number>(renumber_(noun, old));
    }
    i32 changed(std::string_view noun, i32 number) {
        change(noun, number);
        return number;
    }
    void change_passage(i32& number) {
        const PassageNumber old = PassageNumber::of(number);
        number = PassageNumber{changed(nouns::kTransport, old.transport), changed(nouns::kStop, old.stop)}.packed();
    }
    void change_bits(std::string_view noun, u64& bits) {
        for (u64 old = std::exchange(bits, 0); old != 0; old &= old - 1)
            bits |= u64{1} << changed(noun, std::countr_zero(old));
    }

    const ScriptNouns& script_nouns() const { return world_.pack().legend().script_nouns(); }

    template <class Tag>
    void visit(Id<Tag>& id) {
        change(noun_of_id<Tag>(), id.value);
    }
    void visit(Effects& effects) {
        if (effects) change(nouns::kScript, effects.address);
    }
    template <class T>
    void visit(T&& value) {
        if constexpr (HasFields<std::remove_cvref_t<T>>) {
            const auto before = value;
            value.apply_fields([&](auto&... fields) { (visit(fields), ...); });
            if constexpr (requires { visit_numbers(value, before); }) visit_numbers(value, before);
        } else if constexpr (requires { value.size(); }) {
            for (size_t i = 0; i < value.size(); ++i) visit(value[i]);
        }
    }

    // These come after the typed fields, which `before` has as they were.
    void visit_numbers(Action& action, const Action& /*before*/) {
        change(noun_of_choice(action), action.choice);
        change_passage(action.way);
    }
    void visit_numbers(Deed& deed, const Deed& /*before*/) {
        deed.type == DeedType::transport ? change_passage(deed.row) : change(noun_of_deed(deed.type), deed.row);
    }
    void visit_numbers(Leg& leg, const Leg& /*before*/) { change_passage(leg.transport); }
    void visit_numbers(PendingHit& hit, const PendingHit& /*before*/) { change("tag", hit.cause); }
    void visit_numbers(GroundItem& item, const GroundItem& /*before*/) { change(nouns::kItemSpawn, item.spawn); }
    void visit_numbers(Prayers& prayers, const Prayers& /*before*/) {
        change_bits(Prayer::kNoun, prayers.active);
        change_bits(Prayer::kNoun, prayers.fresh);
    }
    void visit_numbers(Conversation& talk, const Conversation& before) {
        if (before.dialogue && is_in_graph(talk))
            talk.node = static_cast<i16>(changed_part(nouns::kDialogueNode, before.dialogue.value, talk.node));
    }
    void visit_numbers(EncounterState& state, const EncounterState& /*before*/) {
        if (state == EncounterState()) return;
        changed(nouns::kEncounter, 0);
        change("phase", state.phase);
        change_bits(nouns::kTrigger, state.spent);
        if (changed(nouns::kClock, 0) != 0) state.next_due = world_.now();
    }
    void visit_numbers(Hazard& hazard, const Hazard& /*before*/) {
        constexpr size_t kValueLocal = 1;
        change("hazard", hazard.kind);
        // A world has room for hazards only in an encounter.
        const std::vector<HazardKind>& kinds = encounter_in(world_.content())->hazards;
        if (hazard.kind >= kinds.size()) return;
        for (const auto& [name, effects] : kinds[hazard.kind].scripts()) {
            const std::string_view noun = script_nouns().of_local(effects.address, kValueLocal);
            if (!noun.empty()) return change(noun, hazard.value);
        }
    }

    void visit_locals(std::span<ScriptFrame> frames) {
        i32 address = 0;
        size_t local = 0;
        for (ScriptFrame& frame : frames) {
            if (frame.role != ScriptFrame::Role::more_locals) {
                address = frame.effects.address;
                local = 0;
            }
            for (i32& value : frame.locals) change(script_nouns().of_local(address, local++), value);
        }
    }

    /// Whether it is a dialogue of format version 1, which has its place in a graph and no frame.
    bool is_in_graph(const Conversation& talk) const {
        const PlayerId id(static_cast<i32>(&talk - world_.all<Conversation>().data()));
        return id.value < std::ssize(world_.players()) && world_.player(id).screen == Screen::dialogue &&
               std::ranges::count(world_.all<ScriptFrame>(), id, &ScriptFrame::reader) == 0;
    }

    i32 changed_part(std::string_view noun, i32 row, i32 part) {
        const i64 number = i64{row} * Legend::kPartsPerRow + part;
        const bool fits = part >= 0 && part < Legend::kPartsPerRow && number <= INT32_MAX;
        return fits ? changed(noun, static_cast<i32>(number)) % Legend::kPartsPerRow : part;
    }

    /// These give the entry's new place.
    size_t move_variable(Scope scope, size_t place, i32& value) {
        const i32 index = changed(nouns::kVariables[static_cast<size_t>(scope)], static_cast<i32>(place));
        change(script_nouns().of_variable(scope, index), value);
        return static_cast<size_t>(index);
    }
    size_t move(size_t place, WorldVariable& variable) { return move_variable(Scope::world, place, variable.value); }
    size_t move(size_t place, PlayerVariable& variable) { return move_variable(Scope::player, place, variable.value); }
    size_t move(size_t place, NpcVariable& variable) { return move_variable(Scope::npc, place, variable.value); }
    size_t move(size_t place, QuestProgress& quest) {
        const auto row = static_cast<i32>(place);
        const auto now = static_cast<size_t>(changed(Quest::kNoun, row));
        quest.stage = static_cast<u8>(changed_part(nouns::kQuestStage, row, quest.stage));
        return now;
    }

    /// Entries that hold their defaults are left out, so their rows may be gone.
    template <class T>
    void move_rows(std::span<const T> old, size_t per_owner, std::span<T> own, size_t owners) {
        std::ranges::fill(own, T());
        for (size_t i = 0; i < old.size(); ++i) {
            T entry = old[i];
            if (entry == T()) continue;
            if (per_owner == 0 || i / per_owner >= owners) fail("part {} has too many entries", T::kPart.number);
            const size_t place = move(i % per_owner, entry);
            const size_t each = own.size() / owners;
            place < each ? void(own[i / per_owner * each + place] = entry) : void(misfit_ = T::kPart.number);
        }
    }

    World& world_;
    const Renumber& renumber_;
    /// The number of a part. It fails last, so that `renumber_` has seen all that is gone.
    std::optional<size_t> misfit_;
};

}  // namespace

void renumber_world(World& world, const RowParts& rows, const Renumber& renumber) {
    Renumberer(world, renumber).run(rows);
}

}  // namespace rc
