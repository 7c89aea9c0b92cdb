#pragma once

// The first half of making quick code: small routines take the place of their calls.

#include "formats/rules/script.hpp"

namespace rc {

struct Content;

/// How deep the calls can go that an inlined one stands for.
inline constexpr int kMostInlinedDepth = 4;

/// An instruction of a script with its routines inlined. The operand of a jump is the place that it leads to. The
/// locals of inlined routines lie behind the script's own, and a `choose` or a `select` has a jump for each of its
/// ways.
struct FlatOperation : Operation {
    /// Where in the content's code it comes from.
    i32 address = 0;
};

class Inliner {
public:
    /// The code has to be checked.
    explicit Inliner(const Content& content);

    /// With its `end`, and without the scripts inside it. It is empty for a script with an instruction that is seldom
    /// run, such as a menu, or with jumps that no compiler writes. The result lasts until the next call.
    std::span<const FlatOperation> flatten(i32 address);

private:
    /// What one pass over a script finds out.
    struct Survey {
        struct Note {
            /// Of the stack, if a jump leads here.
            std::optional<int> height;
            /// The place of the first such jump.
            size_t source = SIZE_MAX;
            /// For an inlined call, and for the `self` that it is made on.
            bool is_left_out = false;
        };

        std::span<const Operation> script;
        /// Also for its `end`.
        std::vector<Note> notes;
        /// Whether it cannot be stopped or suspended, and leaves one value at most.
        bool is_plain = true;
        bool has_result = false;
        /// With what is inlined into it.
        size_t length = 0;
        int depth = 1;
    };

    std::optional<Survey> survey(i32 address) const;
    void note_call(Survey& found, Survey::Note& call, Survey::Note* self, Operation operation) const;
    static bool note_jumps(Survey& found, size_t at, int height);
    void add(Operation operation, const Operation& origin);
    void inline_call(const Operation& call, i32 first_local);
    void copy(const Survey& found, i32 first_local);

    const Content& content_;
    /// Those that can be inlined.
    std::vector<std::optional<Survey>> routines_;
    std::vector<FlatOperation> flat_;
};

constexpr bool is_jump(Opcode opcode) {
    return opcode >= Opcode::jump && opcode <= Opcode::or_else;
}

/// Of a `choose` or a `select`. Any other instruction has none.
constexpr size_t ways_of(Operation operation) {
    if (operation.opcode == Opcode::choose) return operation.count + size_t{1};
    return operation.opcode == Opcode::select ? std::max<size_t>(operation.count, 1) : 0;
}

}  // namespace rc
