#include "sim/tick/dumb_steps.hpp"

#include "sim/route/step.hpp"

namespace rc {
namespace {

[[gnu::noinline]] u32 step_of(const LiveMap& map, const NpcState& npc) {
    return std::bit_cast<u32>(step_toward(map, npc.at, npc.destination, npc.size));
}

/// Those that are not at their destination. Each list is left unset beyond their count.
struct Walkers {
    using Words = std::array<u32, DumbSteps::kMost>;

    Words at;
    Words to;
    Words level_and_size;

    /// Each NPC is written, and only those that belong are counted, which takes no branch.
    Walkers(DumbSteps& chosen, const NpcState* npcs, std::span<const u16> among) {  // NOLINT(*-member-init)
        static_assert(offsetof(NpcState, size) == offsetof(NpcState, at) + sizeof(Tile));
        size_t count = 0;
#pragma GCC unroll 2
        for (const u16 slot : among) {
            const auto* npc = reinterpret_cast<const char*>(&npcs[slot]);
            const u32 here = word_at(npc + offsetof(NpcState, at));
            const u32 there = word_at(npc + offsetof(NpcState, destination));
            chosen.slots[count] = slot;
            at[count] = here;
            to[count] = there;
            level_and_size[count] = word_at(npc + offsetof(NpcState, at) + offsetof(Tile, level));
            count += here != there ? 1 : 0;
        }
        chosen.count = count;
    }

    static u32 word_at(const char* bytes) {
        u32 word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    }
};

/// It finds the notes as `step_note` does, in a loop of which the compiler makes vector code.
[[gnu::always_inline]] inline void choose_by_notes(DumbSteps& chosen, const CollisionMap& map, const NpcState* npcs,
                                                   std::span<const u16> among) {
    constexpr u32 kPages = CollisionMap::kNotePages;
    constexpr u32 kNotesInSquare = kLevels * kPages * CollisionMap::kNotesInPage;
    const Walkers walkers(chosen, npcs, among);
    const size_t count = chosen.count;
    Walkers::Words squares;  // NOLINT(*-member-init): these are filled up to the count.
    Walkers::Words places;   // NOLINT(*-member-init)
    Walkers::Words ways;     // NOLINT(*-member-init)
    for (size_t i = 0; i < count; ++i) {
        const i32 x = static_cast<i32>(walkers.at[i] << 16) >> 16;
        const i32 y = static_cast<i32>(walkers.at[i]) >> 16;
        const u32 size = walkers.level_and_size[i] >> 16 & 0xFF;
        const u32 page = (walkers.level_and_size[i] & 3) * kPages + size + 1;
        const bool is_noted =
            static_cast<int>(static_cast<u32>(x | y) < kWorldSize) & static_cast<int>(size - 1 < kPages - 2);
        squares[i] = (x >> 6 & 0xFF) * kWorldSquares + (y >> 6 & 0xFF);
        places[i] = is_noted ? (page * kSquareSize + (y & 63)) * kSquareSize + (x & 63) : 0;
        ways[i] = sign_of((static_cast<i32>(walkers.to[i]) >> 16) - y) * 3 +
                  sign_of((static_cast<i32>(walkers.to[i] << 16) >> 16) - x) + 4;
    }
    const u16* slots = map.slots().data();
    const std::atomic<u8>* notes = map.all_notes();
    for (size_t i = 0; i < count; ++i) {
        // A loop without calls keeps its values in registers.
        for (; i < count && slots[squares[i]] != 0 && places[i] != 0; ++i) {
            const u8 note =
                notes[(slots[squares[i]] - size_t{1}) * kNotesInSquare + places[i]].load(std::memory_order_relaxed);
            if (note == 0) break;
            std::memcpy(&chosen.steps[i], &kDumbSteps[ways[i]][note ^ kUnnotedSteps], sizeof(u32));
        }
        if (i < count) chosen.steps[i] = step_of(map, npcs[chosen.slots[i]]);
    }
}

void choose_portably(DumbSteps& chosen, const CollisionMap& map, const NpcState* npcs, std::span<const u16> among) {
    choose_by_notes(chosen, map, npcs, among);
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void choose_with_avx2(DumbSteps& chosen, const CollisionMap& map, const NpcState* npcs,
                                              std::span<const u16> among) {
    choose_by_notes(chosen, map, npcs, among);
}
#endif

}  // namespace

void DumbSteps::choose(const LiveMap& map, const NpcState* npcs, std::span<const u16> among,
                       [[maybe_unused]] VectorUnit unit) {
    auto* on_the_pack = choose_portably;
#ifdef __x86_64__
    if (unit != VectorUnit::portable) on_the_pack = choose_with_avx2;
#endif
    on_the_pack(*this, map.fixed(), npcs, among);
    // Few are near an open door.
    for (size_t i = 0; map.is_patched() && i < count; ++i) {
        const NpcState& npc = npcs[slots[i]];
        if (map.may_be_patched_around(npc.at, npc.size)) steps[i] = step_of(map, npc);
    }
    // Each is written to both lists, and counted in one.
    size_t moving = 0;
    for (size_t i = 0, end = count; i < end; ++i) {
        const u32 step = steps[i];
        stuck[i - moving] = slots[moving] = slots[i];
        steps[moving] = step;
        moving += step != 0 ? 1 : 0;
    }
    stuck_count = std::exchange(count, moving) - moving;
}

}  // namespace rc
