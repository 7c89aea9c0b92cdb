#include "sim/agents/policy/agent.hpp"

#include "formats/pack/pack.hpp"
#include "formats/rules/content_names.hpp"
#include "libs/base/tagged.hpp"
#include "sim/agents/policy/forecast.hpp"
#include "sim/agents/policy/positioning.hpp"
#include "sim/script/frames.hpp"
#include "sim/systems/activities/offers.hpp"
#include "sim/systems/combat/player_combat.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/inventory/inventory.hpp"
#include "sim/systems/loot/ground.hpp"
#include "sim/tick/core_primitives.hpp"
#include "sim/world/snapshot.hpp"

namespace rc {
namespace {

using A = ActionType;
using P = PolicyPrimitive;

constexpr u64 kOtherSeed = 0x706F6C696379;

struct SavedAgent {
    std::string memory;
    Perception perception;

    RC_FIELDS(SavedAgent, memory, perception);
};

WorldConfig memory_config(u64 seed) {
    return {.rules = {Subsystems::of({Subsystem::combat})},
            .capacities = {.players = 0, .npcs = 0, .events = 1, .hits = 0},
            .seed = seed ^ kOtherSeed};
}

i32 ticks_since(const World& world, i32 tick) {
    // What came with the encounter's start counts as of its first tick.
    return tick == Fighter::kLongAgo ? kNeverTicks : std::min(world.now() - std::max(tick, 0), kNeverTicks);
}

}  // namespace

struct Agent::PolicyGame : Game {
    Agent& agent;
    Game& real;
};

Agent::Agent(const std::shared_ptr<const Pack>& pack, u64 seed, std::span<const std::string> without, PlayerId player,
             std::vector<i32> teams)
    : player_(player), teams_(std::move(teams)), memory_(pack, memory_config(seed)) {
    const std::vector<Response>& all = pack->content().encounters->policy->responses;
    for (TagId tag(0); tag.value < std::ssize(pack->content().tags); ++tag.value) cues_.push_back(tag);
    NameTable names("response");
    add_rows(names, all);
    for (const Response& response : all) responses_.push_back(&response);
    for (const std::string& name : without) {
        names.resolve(name);
        std::erase_if(responses_, [&](const Response* one) { return name_key(one->name) == name_key(name); });
    }
}

std::vector<Agent> agents_for(const World& world, u64 seed, std::span<const std::string> without) {
    std::vector<Agent> agents;
    agents.reserve(world.players().size());
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value)
        agents.emplace_back(world.shared_pack(), seed ^ static_cast<u64>(id.value) << 48, without, id);
    return agents;
}

void Agent::reseed(u64 seed) {
    memory_.random() = {seed ^ kOtherSeed};
}

Bytes Agent::save() const {
    return to_tagged(SavedAgent{std::string(text_of(save_snapshot(memory_))), perception_});
}

void Agent::restore(const World& world, ByteSpan bytes) {
    auto saved = from_tagged<SavedAgent>(bytes);
    World memory = within("its policy", [&] { return load_snapshot(memory_.shared_pack(), bytes_of(saved.memory)); });
    if (memory.shared_pack() != memory_.shared_pack() || memory.rules() != memory_.rules())
        fail("its policy differs from this one");
    saved.perception.fit(world, cues_.size());
    memory_ = std::move(memory);
    perception_ = std::move(saved.perception);
    copy_ = world;
}

const std::vector<Action>& Agent::decide(const World& world, TickScratch& scratch) {
    actions_.clear();
    has_moved_ = false;
    if (!copy_) perception_.reset(world, cues_.size());
    for (const Event& event : world.events()) perception_.see(world, player_, event, cues_);
    copy_ = world;
    memory_.set_ticks(world.ticks());
    const Game source = game_of(*copy_, scratch);
    Game real{source.world,  source.content,  source.primitives,  {memory_.random()},
              source.routes, source.journeys, source.players_near};
    PolicyGame policy{
        {memory_, real.content, call_primitive, {memory_.random()}, real.routes, real.journeys, real.players_near},
        *this,
        real};
    resume_due_scripts(policy);
    for (const Response* response : responses_) {
        if (holds(policy, response->when, Actor::of(player_))) run(policy, response->effects, Actor::of(player_));
    }
    return actions_;
}

i32 Agent::call_primitive(Context& context, i32 primitive, const i32* arguments) {
    const PolicyGame& policy = static_cast<PolicyGame&>(context.game);
    Context real{policy.real, context.self, context.target};
    if (static_cast<Family>(primitive / kFamilySize) != Family::policies)
        return policy.real.primitives(real, primitive, arguments);
    const auto own = static_cast<P>(primitive % kFamilySize);
    if (own < P::do_attack || (own > P::do_use && own < P::do_drop)) return policy.agent.ask(real, own, arguments);
    policy.agent.act(real, own, arguments);
    return 0;
}

i32 Agent::ask(const Context& real, P primitive, const i32* arguments) const {
    const World& world = real.game.world;
    const Actor who{arguments[0]};
    switch (primitive) {
        case P::last_attack:
        case P::last_style:
        case P::attacked_ago:
        case P::ready_in: return ask_of_attacks(world, primitive, who);
        case P::cue_ago:
        case P::cue_amount: {
            const auto cue = static_cast<size_t>(arguments[0]);
            if (cue >= cues_.size()) return primitive == P::cue_ago ? kNeverTicks : 0;
            return primitive == P::cue_ago ? ticks_since(world, perception_.cues[cue]) : perception_.cue_amounts[cue];
        }
        case P::cue_source:
            return static_cast<size_t>(arguments[0]) < cues_.size()
                       ? perception_.cue_sources[static_cast<size_t>(arguments[0])].value
                       : 0;
        case P::incoming: {
            const PendingHit* hit = next_hit_on(world, player_, enum_in<Style>(arguments[0]));
            return hit != nullptr ? std::max(hit->due - world.now(), 0) : kNeverTicks;
        }
        case P::next_hit: {
            const PendingHit* hit = next_hit_on(world, player_, std::nullopt);
            return static_cast<i32>(hit != nullptr ? hit->style : Style::typeless);
        }
        case P::threat: return static_cast<i32>(worst_threat(world, player_, perception_));
        case P::held:
            for (const ItemStack& stack : world.part<Inventory>(player_).slots) {
                if (world.content().is_in(ItemSetId(arguments[0]), stack.item) && !has_submitted(A::equip, stack.item))
                    return stack.item.value;
            }
            return -1;
        case P::reach: return attack_range(world, player_, Action::attack({}));
        case P::any_danger:
            return std::ranges::any_of(world.all<Hazard>(),
                                       [&](const Hazard& one) { return is_harmful(kind_of(world, one)); });
        case P::has_moved: return has_moved_ ? 1 : 0;
        case P::lying: {
            const auto tile = nearest_lying(world, player_, ItemId(arguments[0]), Arena::kMostSide);
            return tile ? tile_value(*tile) : 0;
        }
        case P::rival: return nearest_rival(world).value;
        case P::wields: return static_cast<i32>(style_of_weapon(world.content(), weapon_of(world, who.player())));
        case P::foreseen:
            return Forecast(world, player_, perception_).attacks_in(arguments[1], enum_in<Style>(arguments[0]));
        case P::cover_step:
            return tile_value(
                Forecast(world, player_, perception_).best_step({who, arguments[1], arguments[2], arguments[3]}));
        default: return ask_of_floor(real, primitive, arguments);
    }
}

Actor Agent::nearest_rival(const World& world) const {
    Actor nearest;
    int least = INT32_MAX;
    for (size_t i = 0; i < teams_.size(); ++i) {
        const Player& other = world.players()[i];
        const int distance = distance_between({other.at.point()}, {world.player(player_).at.point()});
        if (teams_[i] == teams_[static_cast<size_t>(player_.value)] || !other.is_alive() || distance >= least) continue;
        least = distance;
        nearest = Actor::of(PlayerId(static_cast<i32>(i)));
    }
    return nearest;
}

i32 Agent::ask_of_attacks(const World& world, P primitive, Actor who) const {
    const bool is_own = who == Actor::of(player_);
    const SeenAttack of_other =
        who.is_player() ? perception_.last_attack(who.player()) : perception_.last_attack(who.npc());
    const SeenAttack seen = is_own ? perception_.own_attack : of_other;
    if (primitive == P::ready_in)
        return std::max((is_own ? fighter_of(world, who)->next_attack : seen.tick + seen.interval) - world.now(), 0);
    if (primitive == P::last_style) return static_cast<i32>(seen.style);
    if (primitive == P::attacked_ago) return ticks_since(world, seen.tick);
    const Role* role = seen.npc ? encounter_of(world)->role_of(seen.npc) : nullptr;
    const auto attack = static_cast<size_t>(seen.attack);
    return role != nullptr && attack < role->attacks.size() ? role->attacks[attack] : -1;
}

i32 Agent::ask_of_floor(const Context& real, P primitive, const i32* arguments) const {
    const World& world = real.game.world;
    const Positioning positioning(world, world.player(player_));
    const Place place = real.place(arguments[0]);
    if (primitive == P::danger) return place ? positioning.danger(place.area.at, 0, arguments[1]) : 0;
    if (primitive == P::safe_tile) return tile_value(positioning.safe_tile(place, arguments[1], arguments[2]));
    if (primitive == P::safe_step) return tile_value(positioning.safe_step(place, arguments[1], arguments[2]));
    const auto hiding = positioning.hiding_tile(place);
    return hiding ? tile_value(*hiding) : 0;
}

void Agent::act(const Context& real, P primitive, const i32* arguments) {
    const World& world = real.game.world;
    const PlayerFighter& fighter = world.part<PlayerFighter>(player_);
    const i32 first = arguments[0];
    const ItemId item(first);
    const bool is_item = world.content().find(item) != nullptr;
    switch (primitive) {
        case P::do_attack: return attack(world, Action::attack({first}));
        case P::do_walk: return move(world, A::walk, real.place(first));
        case P::do_run: return move(world, A::run, real.place(first));
        case P::do_stop: return move(world, A::run, place_of(world.player(player_)));
        case P::do_pray: return pray(world, PrayerId(first), arguments[1] != 0);
        case P::do_consume: return consume(world, item);
        case P::do_equip:
            if (is_item && count_item(world, player_, item) > 0) submit({.type = A::equip, .item = item});
            break;
        case P::do_unequip:
            if (is_item && std::ranges::count(world.part<Equipment>(player_).worn, item, &ItemStack::item) > 0)
                submit({.type = A::unequip, .item = item});
            break;
        case P::do_cast:
            if (world.content().find(SpellId(first)) == nullptr) break;
            if (arguments[1] == 0) return submit({.type = A::cast, .choice = first});
            return attack(world, {.type = A::cast,
                                  .npc = Actor{arguments[1]}.npc(),
                                  .player = Actor{arguments[1]}.player(),
                                  .choice = first});
        case P::do_autocast:
            if (fighter.autocast.value != first)
                submit({.type = A::autocast, .choice = world.content().find(SpellId(first)) != nullptr ? first : -1});
            break;
        case P::do_style:
            if (first >= 0 && (fighter.option != first || fighter.autocast))
                submit({.type = A::style, .choice = first});
            break;
        case P::do_special:
            // A change of weapon disarms it.
            if (!fighter.special_is_armed || std::ranges::count(actions_, A::equip, &Action::type) > 0)
                submit({.type = A::special});
            break;
        case P::do_take:
            if (const Place at = real.place(arguments[1]); at && is_item) {
                has_moved_ = true;
                submit({.type = A::take, .goal = Goal::tile(at.area.at), .item = item});
            }
            break;
        case P::do_drop:
            if (is_item && count_item(world, player_, item) > 0) submit({.type = A::drop, .item = item});
            break;
        case P::do_choose:
            if (first > 0 && world.player(player_).screen == Screen::dialogue)
                submit({.type = A::choose, .choice = first - 1});
            break;
        default: use(world, {first}, TagId(arguments[1]));
    }
}

void Agent::attack(const World& world, Action action) {
    if (action.target() == Actor::of(player_) || !is_alive(world, action.target())) return;
    std::erase_if(actions_, [](const Action& one) { return static_cast<bool>(one.target()); });
    const Action& intent = world.player(player_).intent;
    const auto interrupts = [](const Action& one) {
        return one.type != A::pray && one.type != A::special && one.type != A::style;
    };
    if (intent.type != action.type || intent.target() != action.target() || intent.choice != action.choice ||
        std::ranges::any_of(actions_, interrupts))
        submit(action);
}

void Agent::move(const World& world, ActionType type, Place to) {
    if (!to) return;
    const Player& player = world.player(player_);
    has_moved_ = true;
    std::erase_if(actions_,
                  [](const Action& one) { return one.type == A::walk || one.type == A::run || one.type == A::stop; });
    const Goal goal = Goal::tile(to.area.at);
    if (to.area.at == player.at.point()) {
        if (player.travelling || player.has_intent() || has_submitted(A::attack)) submit({.type = A::stop});
    } else if (!player.travelling || player.goal != goal || player.running != (type == A::run) ||
               has_submitted(A::attack)) {
        submit({.type = type, .goal = goal});
    }
}

void Agent::pray(const World& world, PrayerId prayer, bool on) {
    const Prayer* wanted = world.content().find(prayer);
    if (wanted == nullptr) return;
    const bool is_on = world.part<Prayers>(player_).has(prayer);
    const auto is_same = [&](const Action& one) { return one.type == A::pray && one.choice == prayer.value; };
    // Off and on again in one tick is a flick, so that pair stays.
    const bool flicks =
        on && is_on && std::ranges::any_of(actions_, [&](const Action& one) { return is_same(one) && one.count == 0; });
    std::erase_if(actions_, [&](const Action& one) {
        if (one.type != A::pray || one.count == 0) return false;
        return is_same(one) || (on && wanted->excludes(PrayerId(one.choice)));
    });
    if ((is_on == on && !flicks) || (on && world.player(player_).level(Skill::prayer) == 0)) return;
    if (on || std::ranges::none_of(actions_, is_same))
        submit({.type = A::pray, .choice = prayer.value, .count = on ? 1 : 0});
}

void Agent::consume(const World& world, ItemId item) {
    const Content& content = world.content();
    const auto consumable_of = [&](ItemId one) {
        return content.find(one) != nullptr ? content.find(content.find(one)->consumable) : nullptr;
    };
    const Consumable* wanted = consumable_of(item);
    if (wanted == nullptr || count_item(world, player_, item) == 0 ||
        world.now() < world.part<Appetite>(player_).ready_at[static_cast<size_t>(wanted->course)])
        return;
    // Courses only work in their order.
    const auto later = std::ranges::find_if(actions_, [&](const Action& one) {
        return one.type == A::consume && consumable_of(one.item)->course >= wanted->course;
    });
    if (later != actions_.end() && consumable_of(later->item)->course == wanted->course) return;
    if (actions_.size() < Player::kActionsPerTick) actions_.insert(later, {.type = A::consume, .item = item});
}

void Agent::use(const World& world, Actor other, TagId option) {
    const std::vector<std::string>& tags = world.content().tags;
    if (!is_alive(world, other) || static_cast<size_t>(option.value) >= tags.size()) return;
    if (!other.is_npc()) return;
    for (const Offer& offer : activity_offers(world, player_, {.npc = other.npc()})) {
        if (name_key(offer.verb) != tags[static_cast<size_t>(option.value)]) continue;
        has_moved_ = true;
        return attack(world, offer.action);
    }
}

bool Agent::has_submitted(ActionType type, ItemId item) const {
    return std::ranges::any_of(actions_, [&](const Action& one) { return one.type == type && one.item == item; });
}

void Agent::submit(const Action& action) {
    if (actions_.size() < Player::kActionsPerTick) actions_.push_back(action);
}

}  // namespace rc
