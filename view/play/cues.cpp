#include "view/play/cues.hpp"

#include "sim/replay/event_text.hpp"
#include "sim/world/actors.hpp"
#include "view/play/sentences.hpp"

namespace rc::view {
namespace {

constexpr int kLoggedRange = 32;
/// A projectile leaves when its shooter has drawn, unless that would leave it no time to fly.
constexpr int kDrawFrames = 28;
constexpr int kShortestFlight = 12;
/// Where the game's servers put the spotanims of attacks, which are drawn around their own origin.
constexpr int kChestHeight = 96;

Thing thing_of(Actor actor) {
    return actor.is_npc() ? Thing{.type = ThingType::npc, .index = actor.npc().slot}
                          : Thing{.type = ThingType::player, .index = actor.player().value};
}

void face(Cast& cast, Performer* performer, Actor other) {
    const Performer* target = cast.find(thing_of(other));
    if (performer != nullptr && target != nullptr) performer->face(middle_of(target->thing.at.point(), target->size));
}

void turn_to_targets(Cast& cast, const World& world) {
    for (size_t i = 0; i < cast.players.size(); ++i) {
        const Action& intent = world.players()[i].intent;
        Performer& player = cast.players[i];
        if (player.steps() > 0 || !world.players()[i].has_intent()) continue;
        face(cast, &player, intent.target());
        const Area area = intent.goal.area;
        if (intent.loc) player.face(middle_of(area.at, 0) + Vec2(area.width, area.height) * (kTileSize / 2.0));
    }
    const auto fighters = world.all<NpcFighter>();
    for (size_t slot = 0; slot < std::min(fighters.size(), cast.npcs.size()); ++slot) {
        if (fighters[slot].target && cast.npcs[slot].steps() == 0) face(cast, &cast.npcs[slot], fighters[slot].target);
    }
}

Hitmark::Style style_of(const Event& hit) {
    switch (static_cast<Splat>(hit.detail)) {
        case Splat::poison: return Hitmark::Style::poison;
        case Splat::venom: return Hitmark::Style::venom;
        case Splat::heal: return Hitmark::Style::heal;
        default: return hit.amount > 0 ? Hitmark::Style::damage : Hitmark::Style::block;
    }
}

void launch(Cast& cast, const Event& event, const Performer* shooter) {
    const Performer* target = cast.find(thing_of(event.other));
    if (target == nullptr && !is_tile_value(event.other.value)) return;
    // A hit on an NPC lands a tick later than one on a player.
    const i64 ticks = std::max(event.amount, 0) + (event.other.is_npc() && event.player ? 1 : 0);
    const i64 end = cast.tick_start + std::max<i64>(ticks * kFramesPerTick, kShortestFlight);
    cast.projectiles.push_back({event.id, middle_of(event.at.point(), shooter != nullptr ? shooter->size : 1),
                                target != nullptr ? std::optional(target->thing) : std::nullopt,
                                target != nullptr ? target->thing.at : tile_in_value(event.other.value),
                                std::min(cast.tick_start + kDrawFrames, end - kShortestFlight), end});
}

void take_own_cue(Cast& cast, const Event& event, Performer& performer) {
    switch (event.type) {
        case EventType::animation:
            performer.gestures = {Performer::Gesture{SeqId(event.id), cast.tick_start}, performer.gestures[0]};
            break;
        case EventType::attacked:
            performer.last_attack = cast.tick_start;
            face(cast, &performer, event.other);
            break;
        case EventType::hit: cast.add_splat(performer.thing, style_of(event), event.amount); break;
        case EventType::died: performer.death = cast.tick_start; break;
        case EventType::spawned:
            performer.death.reset();
            performer.gestures = {};
            performer.last_hit = Performer().last_hit;
            break;
        case EventType::teleported: performer.from = performer.via = performer.thing.at.point(); break;
        case EventType::said:
            std::erase_if(cast.speeches, [&](const Speech& old) { return cast.find(old.by) == &performer; });
            cast.speeches.push_back({performer.thing, TextId(event.id), cast.tick_start});
            break;
        default: break;
    }
}

}  // namespace

void take_cues(Cast& cast, const World& world, std::span<const Event> events) {
    turn_to_targets(cast, world);
    for (const Event& event : events) {
        Performer* performer = cast.find(thing_of(event.subject()));
        if (performer != nullptr) take_own_cue(cast, event, *performer);
        if (event.type == EventType::projectile) launch(cast, event, performer);
        if (event.type == EventType::sound) cast.noises.push_back({SoundId(event.id), event.at});
        if (event.type != EventType::spotanim) continue;
        const i64 ticks = std::max(event.amount, 0) + (event.amount > 0 && event.npc ? 1 : 0);
        cast.spots.push_back({event.id, performer != nullptr ? std::optional(performer->thing) : std::nullopt, event.at,
                              performer != nullptr ? kChestHeight : 0, cast.tick_start + ticks * kFramesPerTick});
    }
}

void log_events(const World& world, const Tags& tags, std::deque<Session::LogLine>& log) {
    using E = EventType;
    using Weight = Session::LogLine::Weight;
    for (const Event& event : world.events()) {
        const auto is_near = [&](const Player& player) {
            return distance_between({player.at.point()}, {event.at.point()}) <= kLoggedRange;
        };
        if (event.npc && std::ranges::none_of(world.players(), is_near)) continue;
        const E type = event.type;
        const Weight weight =
            type == E::refused || type == E::overflow                                                  ? Weight::trouble
            : type == E::message || type == E::level_up || type == E::won || type == E::lost           ? Weight::news
            : type == E::wander || type == E::experience || (type >= E::animation && type <= E::sound) ? Weight::routine
                                                                                                       : Weight::usual;
        log.push_back({world.ticks(), type == E::message ? named_in(world, event) : event_text(world, tags, event),
                       event.at, weight, sentence_for(world, event)});
    }
}

}  // namespace rc::view
