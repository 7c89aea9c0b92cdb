#include "sim/tick/dumb_steps.hpp"

#include "sim/route/step.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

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

[[gnu::noinline]] void choose_portably(DumbSteps& chosen, const CollisionMap& map, const NpcState* npcs,
                                       std::span<const u16> among) {
    choose_by_notes(chosen, map, npcs, among);
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void choose_with_avx2(DumbSteps& chosen, const CollisionMap& map, const NpcState* npcs,
                                              std::span<const u16> among) {
    choose_by_notes(chosen, map, npcs, among);
}
#define RC_AVX512 [[gnu::target("avx512dq"), gnu::always_inline]] inline

using Lanes = i32 __attribute__((vector_size(64)));
using Words = u32 __attribute__((vector_size(64)));
constexpr size_t kLanes = 16;

/// The 32-bit words that are so many times `Scale` bytes from `base`. Lanes that are not wanted are 0.
template <int Scale>
RC_AVX512 Lanes gather(const void* base, Lanes places, __mmask16 wanted) {
    return Lanes(_mm512_mask_i32gather_epi32(__m512i{}, wanted, __m512i(places), base, Scale));
}

/// Those of the lanes in which a comparison holds, or which are not 0.
RC_AVX512 __mmask16 where(Lanes holds, __mmask16 among) {
    return _mm512_mask_test_epi32_mask(among, __m512i(holds), __m512i(holds));
}

RC_AVX512 Lanes low_half(Lanes words) {
    return Lanes(Words(words) << 16) >> 16;
}

/// As `step_note` finds them, or 0.
RC_AVX512 Lanes notes_at(const CollisionMap& map, Lanes x, Lanes y, Lanes level, Lanes size, __mmask16 wanted) {
    constexpr int kWordsInPage = CollisionMap::kNotesInPage / 4;
    constexpr int kPages = CollisionMap::kNotePages;
    wanted = where(Words(x | y) < kWorldSize, where(Words(size - 1) < kPages - 2, wanted));
    const Lanes square = (x >> 6) * kWorldSquares + (y >> 6);
    const Lanes slot = gather<4>(map.slots().data(), square >> 1, wanted) >> (square & 1) * 16 & 0xFFFF;
    const Lanes page = ((slot - 1) * kLevels + (level & 3)) * kPages + size + 1;
    const Lanes word = page * kWordsInPage + (y & 63) * (kSquareSize / 4) + ((x & 63) >> 2);
    return gather<4>(map.all_notes(), word, where(slot, wanted)) >> (x & 3) * 8 & 0xFF;
}

RC_AVX512 Lanes dumb_steps(Lanes open, Lanes east, Lanes north) {
    constexpr Lanes kOne = Lanes{} + 1;
    const Lanes dx = east > 0 ? kOne : east >> 31;
    const Lanes dy = north > 0 ? kOne : north >> 31;
    // The shifts are places in kSteps.
    const Lanes along_x = open >> ((dx + 1) >> 1) & dx & 1;
    const Lanes along_y = open >> (2 + ((dy + 1) >> 1)) & dy & 1;
    const Lanes along_both = open >> (4 + ((dx + 1) >> 1) + dy + 1) & dx & dy & 1;
    return (dx & -(along_both | along_x) & 0xFFFF) | Lanes(Words(dy & -(along_both | (along_y & ~along_x))) << 16);
}

[[gnu::target("avx512dq")]] void choose_with_avx512(DumbSteps& chosen, const CollisionMap& map, const NpcState* npcs,
                                                    std::span<const u16> among) {
    size_t count = 0;
    for (size_t next = 0; next < among.size(); next += kLanes) {
        // The last vector overlaps the one before.
        const size_t first = std::min(next, among.size() - kLanes);
        const auto fresh = static_cast<__mmask16>(0xFFFF << (next - first));
        const Lanes slots = Lanes(
            _mm512_maskz_cvtepu16_epi32(fresh, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(&among[first]))));
        const Lanes places = slots * static_cast<int>(sizeof(NpcState));
        const Lanes at = gather<1>(&npcs->at, places, fresh);
        const Lanes to = gather<1>(&npcs->destination, places, fresh);
        const __mmask16 moving = where(at ^ to, fresh);
        const Lanes level_and_size = gather<1>(&npcs->at.level, places, moving);
        const Lanes notes = notes_at(map, low_half(at), at >> 16, level_and_size, level_and_size >> 16 & 0xFF, moving);
        const Lanes steps =
            dumb_steps(notes ^ static_cast<int>(kUnnotedSteps), low_half(to) - low_half(at), (to >> 16) - (at >> 16));
        _mm512_storeu_si512(&chosen.slots[count], _mm512_maskz_compress_epi32(moving, __m512i(slots)));
        _mm512_storeu_si512(&chosen.steps[count], _mm512_maskz_compress_epi32(moving, __m512i(steps)));
        const size_t end = count + static_cast<size_t>(std::popcount(moving));
        for (size_t i = where(notes == 0, moving) != 0 ? count : end; i < end; ++i)
            chosen.steps[i] = step_of(map, npcs[chosen.slots[i]]);
        count = end;
    }
    chosen.count = count;
}
#endif

}  // namespace

void DumbSteps::choose(const LiveMap& map, const NpcState* npcs, std::span<const u16> among,
                       [[maybe_unused]] VectorUnit unit) {
    auto* on_the_pack = choose_portably;
#ifdef __x86_64__
    if (unit != VectorUnit::portable) on_the_pack = choose_with_avx2;
    if (unit == VectorUnit::avx512 && among.size() >= kLanes) on_the_pack = choose_with_avx512;
#endif
    on_the_pack(*this, map.fixed(), npcs, among);
    // Few are near an open door.
    for (size_t i = 0; map.is_patched() && i < count; ++i) {
        const NpcState& npc = npcs[slots[i]];
        if (map.may_be_patched_around(npc.at, npc.size)) steps[i] = step_of(map, npc);
    }
}

}  // namespace rc
