#include "sim/agents/env/choices.hpp"

namespace rc {
namespace {

/// Fails for the first that is out of range, if any.
[[gnu::noinline]] void check_each(const i64* choices, size_t rows, size_t rows_each, std::span<const i64> sizes,
                                  std::span<const HeadNames> names) {
    for (size_t i = 0; i < rows * sizes.size(); ++i) {
        const size_t head = i % sizes.size();
        if (static_cast<u64>(choices[i]) < static_cast<u64>(sizes[head])) continue;
        fail("world {}: the head \"{}\" has the choices 0 to {}, not {}", i / sizes.size() / rows_each,
             names[head].name, sizes[head] - 1, choices[i]);
    }
}

}  // namespace

void check_choices(const i64* choices, size_t rows, size_t rows_each, std::span<const i64> sizes,
                   std::span<const HeadNames> names) {
    using Pair = i64 __attribute__((vector_size(16)));
    const size_t heads = sizes.size();
    // A choice is in range if it is not negative, and the difference is.
    Pair signs = {-1, -1};
    const auto check_two = [&](const i64* row, size_t head) {
        Pair chosen;
        Pair size;
        std::memcpy(&chosen, row + head, sizeof chosen);
        std::memcpy(&size, &sizes[head], sizeof size);
        signs &= ~chosen & (chosen - size);
    };
    if (heads < 2) return check_each(choices, rows, rows_each, sizes, names);
    for (const i64* row = choices; row != choices + rows * heads; row += heads) {
        // The last two may overlap those before.
        for (size_t head = 0; head < heads - 2; head += 2) check_two(row, head);
        check_two(row, heads - 2);
    }
    if ((signs[0] & signs[1]) >= 0) check_each(choices, rows, rows_each, sizes, names);
}

}  // namespace rc
