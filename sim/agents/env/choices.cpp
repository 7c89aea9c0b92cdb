#include "sim/agents/env/choices.hpp"

namespace rc {

void check_each_choice(const i64* choices, size_t rows, size_t rows_each, std::span<const i64> sizes,
                       const std::vector<HeadNames>& names) {
    for (size_t i = 0; i < rows * sizes.size(); ++i) {
        const size_t head = i % sizes.size();
        if (static_cast<u64>(choices[i]) < static_cast<u64>(sizes[head])) continue;
        fail("world {}: the head \"{}\" has the choices 0 to {}, not {}", i / sizes.size() / rows_each,
             names[head].name, sizes[head] - 1, choices[i]);
    }
}

}  // namespace rc
