#pragma once

#include "formats/rules/encounter_primitives.hpp"
#include "sim/agents/policy/threats.hpp"
#include "sim/systems/encounter/encounter.hpp"
#include "sim/tick/tick.hpp"

namespace rc {

/// The policy of a pack, playing one player. Its scripts keep their variables, timers and random numbers apart
/// from the game's. Their questions are put to a copy of the world, so that no policy can change the real one.
class Agent {
public:
    /// The responses that `without` names are left out. `teams` has one for each player, or is empty if all are one.
    Agent(const std::shared_ptr<const Pack>& pack, u64 seed, std::span<const std::string> without = {},
          PlayerId player = PlayerId(0), std::vector<i32> teams = {});

    /// For one that has not been asked yet.
    void reseed(u64 seed);
    /// All that it remembers. `restore` takes untrusted bytes, for the world that it then is to play.
    Bytes save() const;
    void restore(const World& world, ByteSpan bytes);

    /// The input for the world's next tick. It has to be asked before each.
    const std::vector<Action>& decide(const World& world, TickScratch& scratch);

private:
    struct PolicyGame;

    static i32 call_primitive(Context& context, i32 primitive, const i32* arguments);
    i32 ask(const Context& real, PolicyPrimitive primitive, const i32* arguments) const;
    i32 ask_of_attacks(const World& world, PolicyPrimitive primitive, Actor who) const;
    i32 ask_of_floor(const Context& real, PolicyPrimitive primitive, const i32* arguments) const;
    Actor nearest_rival(const World& world) const;
    void act(const Context& real, PolicyPrimitive primitive, const i32* arguments);
    void attack(const World& world, Action action);
    void move(const World& world, ActionType type, Place to);
    void pray(const World& world, PrayerId prayer, bool on);
    void consume(const World& world, ItemId item);
    void use(const World& world, Actor other, TagId option);
    bool has_submitted(ActionType type, ItemId item = {}) const;
    void submit(const Action& action);

    PlayerId player_;
    std::vector<i32> teams_;
    World memory_;
    std::vector<const Response*> responses_;
    std::optional<World> copy_;
    Perception perception_;
    /// Every tag, since a policy may ask about any cue.
    std::vector<TagId> cues_;
    std::vector<Action> actions_;
    bool has_moved_ = false;
};

/// One for each player of the world, each with random numbers of its own.
std::vector<Agent> agents_for(const World& world, u64 seed, std::span<const std::string> without = {});

}  // namespace rc
