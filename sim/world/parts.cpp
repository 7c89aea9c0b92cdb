#include "sim/world/parts.hpp"

#include "formats/rules/encounter.hpp"
#include "libs/base/tagged.hpp"
#include "sim/world/config.hpp"
#include "sim/world/encounter_state.hpp"
#include "sim/world/fighters.hpp"
#include "sim/world/holdings.hpp"
#include "sim/world/movers.hpp"
#include "sim/world/pursuits.hpp"
#include "sim/world/script_state.hpp"
#include "sim/world/story_state.hpp"

namespace rc {
namespace {

template <class T>
void write_entries(ByteWriter& out, const void* entries, size_t count) {
    const auto* all = static_cast<const T*>(entries);
    while (T::kPart.extent != Extent::list && count > 0 && all[count - 1] == T{}) --count;
    if (count > 0) write_tagged(out, std::span(all, count));
}

template <class T>
size_t read_entries(ByteReader& in, void* entries, size_t capacity) {
    const size_t count = in.checked_count(in.read_varint());
    if (count > capacity) in.reject("there are {} entries, but this pack's world has room for {}", count, capacity);
    for (T& entry : std::span(static_cast<T*>(entries), count)) {
        read_tagged(in, entry);
        if constexpr (requires { entry.is_sound(); }) {
            if (!entry.is_sound()) in.reject("an entry is out of range");
        }
    }
    return count;
}

template <class T>
constexpr PartType part(size_t (*count)(const WorldConfig&, const Content&)) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8 && T::kPart.number < kMostParts);
    const auto reset = [](void* entries, size_t size) {
        std::uninitialized_fill_n(static_cast<T*>(entries), size, T{});
    };
    return {T::kPart, sizeof(T), count, reset, write_entries<T>, read_entries<T>};
}

/// For a part that is there if any of these subsystems is on.
template <Subsystem... Any>
size_t with(const WorldConfig& config, const Content& /*content*/) {
    return (config.rules.subsystems.has(Any) || ...) ? 1 : 0;
}

/// For a list whose room is one of the capacities.
template <Subsystem Owner, i32 Capacities::*Room>
size_t room(const WorldConfig& config, const Content& /*content*/) {
    return config.rules.subsystems.has(Owner) ? static_cast<size_t>(config.capacities.*Room) : 0;
}

/// For one that serves scripts, which any subsystem can run.
template <i32 Capacities::*Room>
size_t script_room(const WorldConfig& config, const Content& /*content*/) {
    return config.rules.subsystems.bits != 0 ? static_cast<size_t>(config.capacities.*Room) : 0;
}

/// For one that is there with any subsystem at all.
size_t with_any(const WorldConfig& config, const Content& /*content*/) {
    return config.rules.subsystems.bits != 0 ? 1 : 0;
}

size_t patch_room(const WorldConfig& config, const Content& content) {
    const size_t all = script_room<&Capacities::loc_changes>(config, content) * ExtraPatch::kRoomPerChange;
    return all - std::min(all, CollisionOverlay::kMostPatches);
}

size_t frame_room(const WorldConfig& config, const Content& content) {
    const size_t readers = with<Subsystem::dialogue>(config, content) * static_cast<size_t>(config.capacities.players);
    return script_room<&Capacities::timers>(config, content) * content.frames_per_wait +
           readers * content.frames_per_dialogue;
}

size_t waiting_room(const WorldConfig& config, const Content& /*content*/) {
    return static_cast<size_t>(config.capacities.waiting_actions);
}

size_t varp_room(const WorldConfig& config, const Content& content) {
    return with_any(config, content) * PlayerVarp::kRoomPerPlayer * static_cast<size_t>(config.capacities.players);
}

size_t charges_room(const WorldConfig& config, const Content& content) {
    return with<Subsystem::equipment>(config, content) * Charges::kRoomPerPlayer *
           static_cast<size_t>(config.capacities.players);
}

template <Scope Whose>
size_t variables(const WorldConfig& config, const Content& content) {
    return content.variable_count(Whose) * static_cast<size_t>(Whose == Scope::player ? config.capacities.players : 1);
}

size_t journals(const WorldConfig& config, const Content& content) {
    const auto players = static_cast<size_t>(config.capacities.players);
    return config.rules.subsystems.has(Subsystem::quests) ? stories_of(content).quests.size() * players : 0;
}

size_t with_encounter(const WorldConfig& config, const Content& content) {
    return config.rules.subsystems.has(Subsystem::encounter) && content.encounters ? 1 : 0;
}

size_t room_for_hazards(const WorldConfig& config, const Content& content) {
    return with_encounter(config, content) != 0 ? encounter_in(content)->room.hazards : 0;
}

using S = Subsystem;

constexpr PartType kPartTypes[] = {
    part<PlayerFighter>(with<S::combat>),
    part<NpcFighter>(with<S::combat>),
    part<PendingHit>(room<S::combat, &Capacities::hits>),
    part<Prayers>(with<S::prayer>),
    part<Progress>(with<S::combat, S::skills, S::quests>),
    part<Equipment>(with<S::equipment>),
    part<Inventory>(with<S::inventory>),
    part<BankEntry>(room<S::inventory, &Capacities::bank_entries>),
    part<Appetite>(with<S::consumables>),
    part<GroundItem>(room<S::loot, &Capacities::ground_items>),
    part<ScriptFrame>(frame_room),
    part<WorldVariable>(variables<Scope::world>),
    part<PlayerVariable>(variables<Scope::player>),
    part<NpcVariable>(variables<Scope::npc>),
    part<EncounterState>(with_encounter),
    part<Hazard>(room_for_hazards),
    part<LocChange>(script_room<&Capacities::loc_changes>),
    part<MapOverlay>(with_any),
    part<Pursuit>(with_any),
    part<Itinerary>(with_any),
    part<PlayerVarp>(varp_room),
    part<Conversation>(with<S::shops, S::dialogue>),
    part<StockChange>(room<S::shops, &Capacities::stock_changes>),
    part<QuestProgress>(journals),
    part<SlayerProgress>(with<S::slayer>),
    part<ExtraPatch>(patch_room),
    part<WaitingAction>(waiting_room),
    part<Charges>(charges_room),
};

}  // namespace

std::span<const PartType> part_types() {
    return kPartTypes;
}

}  // namespace rc
