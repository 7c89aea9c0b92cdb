#include "view/play/art_cues.hpp"

#include <algorithm>

#include "sim/systems/encounter/encounter.hpp"
#include "sim/systems/encounter/hazards.hpp"
#include "sim/world/actors.hpp"

namespace rc::view {
namespace {

class ArtCues {
public:
    ArtCues(const World& world, FightArt& art)
        : world_(world), art_(art), events_(world.events().begin(), world.events().end()) {}

    std::vector<Event> run(Cast& cast) {
        // Of an NPC's seqs in one tick, the last one shows.
        for (const EventType type : {EventType::hit, EventType::attacked, EventType::spawned, EventType::transformed})
            add_for(type);
        const auto hazards = world_.all<Hazard>();
        for (const Hazard& hazard : hazards) {
            const auto is_it = [&](const Hazard& old) {
                return old.kind == hazard.kind && old.first == hazard.first &&
                       (old.at == hazard.at || hazard.stage != Hazard::Stage::warning);
            };
            const HazardKind* kind = kind_of(world_, hazard);
            if (kind != nullptr && std::ranges::none_of(cast.hazards, is_it)) add_hazard(hazard, art_.of(*kind).looks);
        }
        cast.hazards.assign(hazards.begin(), hazards.end());
        add_for(EventType::died);
        return std::move(events_);
    }

private:
    void add(EventType type, Actor about, i32 id, i32 ticks = 0, Actor other = {}) {
        const Place place = place_of(world_, about);
        if (id < 0 || !place) return;
        Event& event =
            events_.emplace_back(Event{.type = type, .at = place.tile(), .other = other, .id = id, .amount = ticks});
        about.is_npc() ? void(event.npc = about.npc()) : void(event.player = about.player());
    }

    void add_attack(const Event& event, const NpcArt::Attack& attack) {
        const i32 ticks = attack.ticks > 0 ? attack.ticks : event.amount;
        add(EventType::animation, event.subject(), attack.looks.animation.value);
        add(EventType::spotanim, event.subject(), attack.looks.launch.value);
        add(EventType::projectile, event.subject(), attack.looks.projectile.value, ticks, event.other);
        add(EventType::spotanim, event.other, attack.looks.impact.value, ticks);
    }

    void add_for(EventType type) {
        for (const Event& event : world_.events()) {
            const NpcState* npc = event.type == type && event.npc ? npc_of(world_, event.subject()) : nullptr;
            if (npc == nullptr) continue;
            const NpcArt& art = art_.of(npc->id);
            if (type == EventType::attacked) {
                if (static_cast<size_t>(event.id) < art.attacks.size())
                    add_attack(event, art.attacks[static_cast<size_t>(event.id)]);
            } else if (type == EventType::hit) {
                if (event.other && is_alive(world_, event.subject()))
                    add(EventType::animation, event.subject(), art.block.value);
            } else {
                add(EventType::animation, event.subject(), (type == EventType::died ? art.death : art.enter).value);
            }
        }
    }

    void add_hazard(const Hazard& hazard, const Looks& looks) {
        const Tile at = tile_of(world_, hazard);
        const i32 ticks = std::max(hazard.first - world_.now() + 1, 0);
        add(EventType::animation, hazard.source, looks.animation.value);
        add(EventType::projectile, hazard.source, looks.projectile.value, ticks, {tile_value(at)});
        if (looks.impact)
            events_.push_back({.type = EventType::spotanim, .at = at, .id = looks.impact.value, .amount = ticks});
    }

    const World& world_;
    FightArt& art_;
    std::vector<Event> events_;
};

}  // namespace

std::vector<Event> with_art_cues(Cast& cast, const World& world, FightArt& art) {
    for (Performer& npc : cast.npcs) {
        if (npc.is_there() && (!npc.form || !art.of(NpcId(npc.thing.id)).is_hidden)) npc.form = NpcId(npc.thing.id);
    }
    return ArtCues(world, art).run(cast);
}

}  // namespace rc::view
