#include "formats/scene/client_script.hpp"

namespace rc {
namespace {

enum class Op {
    end,
    level,
    base_level,
    experience,
    item_count,
    varp,
    next_level_experience,
    varp_percent,
    combat_level,
    total_level,
    has_item,
    run_energy,
    weight,
    varp_bit,
    varbit,
    subtract,
    divide,
    multiply,
    x,
    y,
    constant
};

/// What `has_item` gives, and what text shows as "*".
constexpr i32 kPlenty = 999'999'999;

/// The game's table goes on to where a level 100 would be.
i32 experience_after(int level) {
    return level < kMostLevel ? experience_for_level(level + 1) : 14'391'160;
}

class Machine {
public:
    Machine(std::span<const i32> program, const Library& library, const GameState& state)
        : program_(program), library_(library), state_(state) {}

    i32 run() {
        i64 total = 0;
        Op pending = Op::end;
        for (Op op = Op(next()); op != Op::end; op = Op(next())) {
            if (op == Op::subtract || op == Op::divide || op == Op::multiply) {
                pending = op;
                continue;
            }
            const i64 value = static_cast<i32>(read(op));
            switch (std::exchange(pending, Op::end)) {
                case Op::subtract: total -= value; break;
                case Op::divide: total /= value != 0 ? value : 1; break;
                case Op::multiply: total *= value; break;
                default: total += value;
            }
            total = static_cast<i32>(total);
        }
        return static_cast<i32>(total);
    }

private:
    i32 next() {
        if (at_ == program_.size()) fail("it has no end");
        return program_[at_++];
    }

    const GameState::Skill& skill() {
        const auto number = static_cast<size_t>(next());
        if (number >= state_.skills.size()) fail("word {}: there is no skill {}", at_ - 1, number);
        return state_.skills[number];
    }

    /// None if the inventory has no stack of the item.
    std::optional<i64> item_count() {
        const auto interface = static_cast<u32>(next());
        const auto found = state_.inventories.find(static_cast<i32>((interface << 16) + static_cast<u32>(next())));
        const i32 item = next();
        std::optional<i64> count;
        if (found == state_.inventories.end()) return count;
        for (const GameState::Stack& stack : found->second) {
            if (stack.item && stack.item.value == item) count = count.value_or(0) + stack.count;
        }
        return count;
    }

    i64 total_level() const {
        // The client of revision 317 counts neither farming nor the skills after runecraft.
        constexpr size_t kFarming = 19;
        const bool has_all = library_.source().build_of(Kind::component).era() == Era::old_school;
        i64 total = 0;
        for (size_t skill = 0; skill < state_.skills.size(); ++skill)
            total += has_all || skill < kFarming || skill == kFarming + 1 ? state_.skills[skill].base_level : 0;
        return total;
    }

    i64 varp_bit() {
        const i32 word = state_.varp(next());
        return word >> (next() & 31) & 1;
    }

    i64 read(Op op) {
        switch (op) {
            case Op::level: return skill().level;
            case Op::base_level: return skill().base_level;
            case Op::experience: return skill().experience;
            case Op::item_count: return item_count().value_or(0);
            case Op::varp: return state_.varp(next());
            case Op::next_level_experience: return experience_after(skill().base_level);
            case Op::varp_percent: return i64{state_.varp(next())} * 100 / 46875;
            case Op::combat_level: return state_.combat_level();
            case Op::total_level: return total_level();
            case Op::has_item: return item_count() ? kPlenty : 0;
            case Op::run_energy: return state_.run_energy;
            case Op::weight: return state_.weight;
            case Op::varp_bit: return varp_bit();
            case Op::varbit: return state_.varbit(library_, VarbitId(next()));
            case Op::x: return state_.position.x;
            case Op::y: return state_.position.y;
            case Op::constant: return next();
            default: fail("word {}: there is no opcode {}", at_ - 1, static_cast<int>(op));
        }
    }

    std::span<const i32> program_;
    const Library& library_;
    const GameState& state_;
    size_t at_ = 0;
};

}  // namespace

i32 run_program(std::span<const i32> program, const Library& library, const GameState& state) {
    return Machine(program, library, state).run();
}

i32 ComponentScripts::value(size_t program) const {
    if (program >= component_.programs.size()) return -2;
    try {
        return run_program(component_.programs[program], library_, state_);
    } catch (const Error& error) {
        library_.gaps().add({GapType::undecodable,
                             fmt::format("program {} of component {}:{}", program, id_.value >> 16, id_.value & 0xFFFF),
                             error.what()});
        return -1;
    }
}

bool ComponentScripts::is_active() const {
    for (size_t i = 0; i < component_.conditions.size(); ++i) {
        const auto [comparison, operand] = component_.conditions[i];
        const i32 result = value(i);
        const bool holds = comparison == 2   ? result < operand
                           : comparison == 3 ? result > operand
                                             : (result != operand) == (comparison == 4);
        if (!holds) return false;
    }
    return !component_.conditions.empty();
}

std::string ComponentScripts::fill_in(std::string_view text) const {
    std::string filled;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '%' || at + 1 == text.size() || text[at + 1] < '1' || text[at + 1] > '5') {
            filled += text[at];
            continue;
        }
        const i32 result = value(static_cast<size_t>(text[++at] - '1'));
        filled += result < kPlenty ? std::to_string(result) : "*";
    }
    return filled;
}

}  // namespace rc
