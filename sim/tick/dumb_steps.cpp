#include "sim/tick/dumb_steps.hpp"

#include "sim/route/step.hpp"
#include "sim/world/occupancy.hpp"

namespace rc {
namespace {

[[gnu::noinline]] u32 step_of(const LiveMap& map, const NpcState& npc) {
    return PackedStep::of(step_toward(map, npc.at, npc.destination, npc.size)).sum;
}

/// kDumbSteps, by the way and then the note.
constexpr auto kStepsByNote = [] {
    constexpr size_t kNotes = kAllSteps + 1;
    std::array<u32, kDumbSteps.size() * kNotes> steps{};
    for (size_t i = 0; i < steps.size(); ++i)
        steps[i] = PackedStep::of(dumb_step(static_cast<int>(i / kNotes), i % kNotes ^ kUnnotedSteps)).sum;
    return steps;
}();

/// Those that are not at their destination. Each list is left unset beyond their count.
struct Walkers {
    using Words = std::array<u32, DumbSteps::kMost>;

    Words slots;
    /// The tile, and then the size.
    std::array<u64, DumbSteps::kMost> places;
    Words to;
    size_t count;

    /// Each NPC is written, and only those that belong are counted, which takes no branch.
    Walkers(const NpcState* npcs, std::span<const u16> among) {  // NOLINT(*-member-init)
        static_assert(offsetof(NpcState, size) == offsetof(NpcState, at) + sizeof(Tile));
        size_t next = 0;
#pragma GCC unroll 4
        for (const u16 slot : among) {
            const auto* npc = reinterpret_cast<const char*>(&npcs[slot]);
            u64 place = 0;
            std::memcpy(&place, npc + offsetof(NpcState, at), sizeof place);
            const auto there = std::bit_cast<u32>(npcs[slot].destination);
            slots[next] = slot;
            places[next] = place;
            to[next] = there;
            next += static_cast<u32>(place) != there ? 1 : 0;
        }
        count = next;
    }
};

/// It finds the notes as `step_note` does, in a loop of which the compiler makes vector code.
[[gnu::always_inline]] inline void choose_by_notes(DumbSteps& chosen, const LiveMap& map, const NpcState* npcs,
                                                   std::span<const u16> among) {
    constexpr u32 kPages = CollisionMap::kNotePages;
    constexpr u32 kNotesInSquare = kLevels * kPages * CollisionMap::kNotesInPage;
    constexpr u32 kNoSquare = CollisionMap::kNoSquare;
    const Walkers walkers(npcs, among);
    const size_t count = walkers.count;
    Walkers::Words squares;  // NOLINT(*-member-init): these are filled up to the count.
    Walkers::Words places;   // NOLINT(*-member-init)
    Walkers::Words ways;     // NOLINT(*-member-init)
    for (size_t i = 0; i < count; ++i) {
        const auto at = static_cast<u32>(walkers.places[i]);
        const auto level_and_size = static_cast<u32>(walkers.places[i] >> 32);
        const i32 x = static_cast<i32>(at << 16) >> 16;
        const i32 y = static_cast<i32>(at) >> 16;
        const u32 size = level_and_size >> 16 & 0xFF;
        const u32 page = (level_and_size & 3) * kPages + size + 1;
        const bool is_noted =
            static_cast<int>(static_cast<u32>(x | y) < kWorldSize) & static_cast<int>(size - 1 < kPages - 2);
        squares[i] = is_noted ? static_cast<u32>((x >> 6) * kWorldSquares + (y >> 6)) : kNoSquare;
        places[i] = ((page * kSquareSize + (y & 63)) * kSquareSize + (x & 63)) % kNotesInSquare;
        const int way = sign_of((static_cast<i32>(walkers.to[i]) >> 16) - y) * 3 +
                        sign_of((static_cast<i32>(walkers.to[i] << 16) >> 16) - x) + 4;
        ways[i] = static_cast<u32>(way) * (kAllSteps + 1);
    }
    // Few are near an open door.
    for (size_t i = 0; map.is_patched() && i < count; ++i) {
        const NpcState& npc = npcs[walkers.slots[i]];
        if (map.may_be_patched_around(npc.at, npc.size)) squares[i] = kNoSquare;
    }
    const u16* slots = map.fixed().slots().data();
    const std::atomic<u8>* notes = map.fixed().all_notes();
    Walkers::Words steps;  // NOLINT(*-member-init)
    for (size_t i = 0; i < count; ++i) {
        // A loop without calls keeps its values in registers.
#pragma GCC unroll 2
        for (; i < count; ++i) {
            const u8 note =
                notes[slots[squares[i]] * size_t{kNotesInSquare} + places[i]].load(std::memory_order_relaxed);
            if (note == 0) break;
            steps[i] = kStepsByNote[ways[i] + note];
        }
        if (i < count) steps[i] = step_of(map, npcs[walkers.slots[i]]);
    }
    // Each is written to both lists, and counted in one.
    size_t moving = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; ++i) {
        chosen.stuck[i - moving] = chosen.slots[moving] = walkers.slots[i];
        chosen.steps[moving] = steps[i];
        moving += steps[i] != 0 ? 1 : 0;
    }
    chosen.count = moving;
    chosen.stuck_count = count - moving;
}

void choose_portably(DumbSteps& chosen, const LiveMap& map, const NpcState* npcs, std::span<const u16> among) {
    choose_by_notes(chosen, map, npcs, among);
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void choose_with_avx2(DumbSteps& chosen, const LiveMap& map, const NpcState* npcs,
                                              std::span<const u16> among) {
    choose_by_notes(chosen, map, npcs, among);
}
#endif

}  // namespace

void DumbSteps::choose(const LiveMap& map, const NpcState* npcs, std::span<const u16> among,
                       [[maybe_unused]] VectorUnit unit) {
#ifdef __x86_64__
    if (unit != VectorUnit::portable) return choose_with_avx2(*this, map, npcs, among);
#endif
    choose_portably(*this, map, npcs, among);
}

}  // namespace rc
