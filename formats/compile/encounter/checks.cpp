// These look at the calls that the compiler has noted, with their constant arguments.

#include <set>

#include "formats/compile/encounter/parts.hpp"
#include "formats/rules/encounter_primitives.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

using rcs::Call;

/// The name of the primitive, or nothing for a routine.
std::string_view primitive_of(const Call& call) {
    return call.operation.opcode == Opcode::primitive ? primitive_numbered(call.operation.operand)->name : "";
}

void check_spawn(Catalogue& catalogue, const Encounter& encounter, const Call& call) {
    const bool spawns = primitive_of(call) == "spawn";
    if ((!spawns && primitive_of(call) != "teleport") || !is_tile_value(call.arguments[1].value_or(0))) return;
    const Tile at = tile_in_value(*call.arguments[1]);
    const Arena& arena = encounter.arena_at(at.point());
    const NpcStats* npc = spawns ? catalogue.content().find(NpcId(call.arguments[0].value_or(-1))) : nullptr;
    const int size = npc != nullptr ? npc->size : 1;
    if (arena.contains(at.point()) && arena.contains(at.moved(size - 1, size - 1).point())) return;
    catalogue.workspace.errors.push_back(
        {call.site,
         fmt::format("the {} at {},{}, of size {}, is outside the arena, which is {} by {}", primitive_of(call),
                     at.x - arena.origin.x, at.y - arena.origin.y, size, arena.width, arena.height)});
}

void check_phases_are_reached(rcs::Workspace& workspace, const Encounter& encounter, std::span<const rcs::Site> sites) {
    std::multimap<i32, size_t> phases_by_script;
    for (size_t i = 0; i < encounter.phases.size(); ++i) phases_by_script.emplace(encounter.phases[i].enter.address, i);
    for (const Trigger& trigger : encounter.triggers) {
        if (trigger.phase >= 0) phases_by_script.emplace(trigger.effects.address, trigger.phase);
    }
    std::set<size_t> reached{0};
    for (size_t before = 0; before != reached.size();) {
        before = reached.size();
        for (const Call& call : workspace.calls) {
            const auto owner = phases_by_script.find(call.script);
            if (primitive_of(call) != "go" || (owner != phases_by_script.end() && !reached.contains(owner->second)))
                continue;
            // A phase that is worked out could be any.
            if (!call.arguments[0]) return;
            reached.insert(static_cast<size_t>(*call.arguments[0]));
        }
    }
    for (size_t i = 0; i < encounter.phases.size(); ++i) {
        if (!reached.contains(i))
            workspace.errors.push_back({sites[i], fmt::format("the phase \"{}\" is unreachable: no go leads to it",
                                                              encounter.phases[i].name)});
    }
}

/// Finds scripts that set each other off at once and with no condition.
class LoopFinder {
public:
    LoopFinder(Catalogue& catalogue, const Encounter& encounter, SimulatorWords words)
        : workspace_(catalogue.workspace) {
        for (const Call& call : workspace_.calls) {
            if (call.is_certain) calls_[call.script].push_back(&call);
        }
        static const std::map<std::string_view, std::string_view> kCauses = {{"spawned", "spawn"},
                                                                             {"transformed", "transform"},
                                                                             {"phase", "go"},
                                                                             {"cue", "cue"},
                                                                             {"attacked", "strike"}};
        for (const Trigger& trigger : encounter.triggers) {
            const auto cause =
                trigger.on >= 0 ? kCauses.find(words.events[static_cast<size_t>(trigger.on)]) : kCauses.end();
            if (cause == kCauses.end() || trigger.when || trigger.once != 0) continue;
            const bool names_kind = cause->second == "spawn" || cause->second == "transform";
            if (trigger.about.empty() && !trigger.about_player)
                add({trigger.effects.address, cause->second, {}, trigger.phase});
            for (const NpcId npc : names_kind ? trigger.about : std::vector<NpcId>())
                add({trigger.effects.address, cause->second, npc.value, trigger.phase});
        }
        for (i32 phase = 0; phase < std::ssize(encounter.phases); ++phase)
            add({encounter.phases[static_cast<size_t>(phase)].enter.address, "go", phase});
        for (const Role& role : encounter.roles) add({catalogue[role.npc].on_spawn.address, "spawn", role.npc.value});
        const std::vector<Routine>& routines = catalogue.content().routines;
        for (i32 row = 0; row < std::ssize(routines); ++row) add({routines[static_cast<size_t>(row)].address, "", row});
    }

    void check() {
        for (size_t i = 0; i < scripts_.size() && workspace_.errors.empty(); ++i) visit(i);
    }

private:
    struct Reaction {
        i32 address = 0;
        /// The primitive that sets it off, or nothing for a routine.
        std::string_view cause;
        /// The NPC, the phase or the routine that the call has to name, if any.
        std::optional<i32> subject;
        i32 phase = -1;
        bool is_cleared = false;
    };

    void add(const Reaction& script) {
        if (calls_.contains(script.address)) scripts_.push_back(script);
    }

    static bool sets_off(const Reaction& from, const Call& call, const Reaction& to) {
        const std::string_view name = primitive_of(call);
        if (name != to.cause) return false;
        const std::optional<i32> subject =
            name.empty() ? call.operation.operand : call.arguments[name == "transform" ? 1 : 0];
        const i32 phase = name == "go" ? subject.value_or(-1) : from.phase;
        return (to.phase < 0 || to.phase == phase) && (!to.subject || to.subject == subject);
    }

    const rcs::Site& site_of(size_t script) const { return workspace_.scripts.at(scripts_[script].address); }

    void visit(size_t at) {
        constexpr size_t kLongestTrail = 1000;
        if (scripts_[at].is_cleared || !workspace_.errors.empty()) return;
        if (auto again = std::ranges::find(trail_, at); again != trail_.end()) {
            std::string chain;
            for (; again != trail_.end(); ++again) chain += site_of(*again).place() + " sets off ";
            return workspace_.errors.push_back(
                {site_of(at),
                 fmt::format("a trigger loop: {}{} again, with no condition or delay", chain, site_of(at).place())});
        }
        if (trail_.size() == kLongestTrail)
            return workspace_.errors.push_back(
                {site_of(at), fmt::format("more than {} scripts set each other off in a row", kLongestTrail)});
        trail_.push_back(at);
        for (const Call* call : calls_.at(scripts_[at].address)) {
            for (size_t next = 0; next < scripts_.size(); ++next) {
                if (sets_off(scripts_[at], *call, scripts_[next])) visit(next);
            }
        }
        trail_.pop_back();
        scripts_[at].is_cleared = true;
    }

    rcs::Workspace& workspace_;
    /// By the address of their script.
    std::map<i32, std::vector<const Call*>> calls_;
    std::vector<Reaction> scripts_;
    std::vector<size_t> trail_;
};

}  // namespace

void check_encounter(Catalogue& catalogue, const Encounter& encounter, SimulatorWords words,
                     std::span<const rcs::Site> phases) {
    LoopFinder(catalogue, encounter, words).check();
    for (const Call& call : catalogue.workspace.calls) check_spawn(catalogue, encounter, call);
    check_phases_are_reached(catalogue.workspace, encounter, phases);
}

}  // namespace rc
