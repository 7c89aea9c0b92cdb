#include <algorithm>
#include <cstdlib>

#include "libs/base/error.hpp"
#include "libs/files/output.hpp"
#include "tests/fuzz/fuzzer/json_changes.hpp"
#include "tests/fuzz/targets.hpp"

// What libFuzzer calls. It passes over arguments that start with two dashes, so these are ours:
//   rc-fuzz                                   lists the targets
//   rc-fuzz --target=NAME --seeds=FOLDER      writes the target's seeds
//   rc-fuzz --target=NAME FOLDER [FLAG]...    fuzzes it

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(rc::u8* data, size_t size, size_t most);

namespace {

using namespace rc;
using namespace rc::test;

const FuzzTarget* chosen_target = nullptr;  // NOLINT(*-non-const-global-variables): libFuzzer passes no context.

void change_bytes(std::string& text) {
    const size_t size = text.size();
    text.resize(size + 16);
    text.resize(LLVMFuzzerMutate(reinterpret_cast<u8*>(text.data()), size, text.size()));
}

/// 0 if it makes no change.
size_t change_values(ByteSpan input, ByteSpan donor, std::span<u8> out, unsigned seed) {
    Random random{seed};
    std::optional<std::string> changed;
    try {
        if (chosen_target->change) changed = text_of(chosen_target->change(input, random));
    } catch (const Error&) {
        return 0;
    }
    if (chosen_target->is_json) changed = changed_json(text_of(input), text_of(donor), random, change_bytes);
    if (!changed || changed->size() > out.size()) return 0;
    std::ranges::copy(*changed, out.begin());
    return changed->size();
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    std::optional<Path> seeds;
    for (const std::string_view argument : std::span(*arguments, static_cast<size_t>(*count))) {
        if (argument.starts_with("--seeds=")) seeds = argument.substr(argument.find('=') + 1);
        for (const FuzzTarget& target : fuzz_targets()) {
            if (argument == "--target=" + target.name) chosen_target = &target;
        }
    }
    if (chosen_target != nullptr && !seeds) return 0;
    if (chosen_target == nullptr) {
        for (const FuzzTarget& target : fuzz_targets()) fmt::print("{}\n", target.name);
    } else {
        int number = 0;
        for (const Bytes& seed : chosen_target->seeds()) write_file(*seeds / fmt::format("seed-{}", ++number), seed);
    }
    std::exit(0);  // NOLINT(concurrency-mt-unsafe): there is one thread.
}

extern "C" int LLVMFuzzerTestOneInput(const u8* data, size_t size) {
    chosen_target->accepts({data, size});
    return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(u8* data, size_t size, size_t most, unsigned seed) {
    const size_t changed = seed % 8 != 0 ? change_values({data, size}, {data, size}, {data, most}, seed) : 0;
    return changed != 0 ? changed : LLVMFuzzerMutate(data, size, most);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const u8* data, size_t size, const u8* donor, size_t donor_size, u8* out,
                                            size_t most, unsigned seed) {
    if (chosen_target->is_json) return change_values({data, size}, {donor, donor_size}, {out, most}, seed);
    Random random{seed};
    const auto head = static_cast<size_t>(random.below(static_cast<int>(std::min(size, most))));
    const size_t tail = std::min(static_cast<size_t>(random.below(static_cast<int>(donor_size))), most - head);
    std::copy_n(donor + donor_size - tail, tail, std::copy_n(data, head, out));
    return head + tail;
}
// NOLINTEND(readability-identifier-naming)
