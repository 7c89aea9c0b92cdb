#include "formats/edit/scripts/script_types.hpp"

#include <algorithm>

#include "formats/assets/database.hpp"
#include "formats/assets/library.hpp"
#include "formats/assets/script.hpp"
#include "formats/assets/script_data.hpp"
#include "formats/edit/scripts/commands.hpp"
#include "libs/text/cp1252.hpp"

namespace rc::cs2 {
namespace {

/// Sets of values that have one type. Two sets whose types differ stay apart, so that one slip does not spread.
class TypeSets {
public:
    /// A type is a Kind, or one of these.
    static constexpr int kUnknown = -1;
    static constexpr int kPlain = -2;

    static int type_of(std::optional<Kind> kind) { return kind ? static_cast<int>(*kind) : kPlain; }

    u32 add(int type = kUnknown) {
        sets_.push_back({static_cast<u32>(sets_.size()), type});
        return sets_.back().parent;
    }

    void join(u32 one, u32 other) {
        Set& first = sets_[root(one)];
        const Set& second = sets_[root(other)];
        if (first.type != kUnknown && second.type != kUnknown) return;
        if (first.type == kUnknown) {
            first.parent = second.parent;
        } else {
            sets_[second.parent].parent = first.parent;
        }
    }

    void pin(u32 value, int type) {
        if (Set& set = sets_[root(value)]; set.type == kUnknown) set.type = type;
    }

    std::optional<Kind> kind_of(u32 value) {
        const int type = sets_[root(value)].type;
        return type >= 0 ? std::optional(static_cast<Kind>(type)) : std::nullopt;
    }

private:
    struct Set {
        u32 parent;
        int type;
    };

    u32 root(u32 value) {
        while (sets_[value].parent != value) value = sets_[value].parent = sets_[sets_[value].parent].parent;
        return value;
    }

    std::vector<Set> sets_;
};

/// The compiler ends a script by returning a constant for each of its results.
size_t int_results_of(const Script& script) {
    size_t count = 0;
    for (size_t at = script.instructions.size(); at > 1; --at) {
        const i32 opcode = script.instructions[at - 2].opcode;
        if (opcode != kPushInt && opcode != kPushString && opcode != kPushLong && opcode != kPushNull) break;
        count += opcode == kPushInt ? 1 : 0;
    }
    return count;
}

}  // namespace

/// Follows the stack of ints through each script. Where it cannot tell how many a command takes or leaves, it forgets
/// the stack: what is pushed after that still lines up from the top.
class ScriptTypes::Inference {
public:
    explicit Inference(const Source& source) : library_(source), commands_(source.build_of(Kind::script)) {
        for (const i32 id : source.ids(Kind::script)) {
            if (auto script = library_.take(Id<Script>(id))) routines_[id] = {script, int_results_of(*script)};
        }
    }

    std::map<i32, Typed> run() {
        for (auto& [id, routine] : routines_) {
            stack_.clear();
            for (const Instruction& instruction : routine.script->instructions)
                routine.values.push_back(follow(routine, instruction));
        }
        std::map<i32, Typed> scripts;
        for (auto& [id, routine] : routines_) {
            Typed& typed = scripts[id];
            for (const auto& value : routine.values)
                typed.instructions.push_back(value ? sets_.kind_of(*value) : std::nullopt);
            for (const auto& [local, value] : routine.locals) {
                // A script can claim far more arguments than it uses.
                if (local < 0 || local >= std::min(routine.script->arguments[0], UINT8_MAX)) continue;
                typed.arguments.resize(static_cast<size_t>(local) + 1);
                typed.arguments.back() = sets_.kind_of(value);
            }
        }
        return scripts;
    }

private:
    using Variables = std::map<i32, u32>;

    struct Routine {
        std::shared_ptr<const Script> script;
        size_t result_count = 0;
        /// Its arguments are the first locals.
        Variables locals;
        Variables results;
        std::vector<std::optional<u32>> values;
    };

    struct Slot {
        u32 value = 0;
        std::optional<i32> constant;
    };

    u32 variable(Variables& all, i32 number) {
        const auto found = all.find(number);
        return found != all.end() ? found->second : all[number] = sets_.add();
    }

    Slot pop() {
        if (stack_.empty()) return {sets_.add()};
        const Slot top = stack_.back();
        stack_.pop_back();
        return top;
    }

    void push_type(int type) { stack_.push_back({sets_.add(type)}); }

    void pop_into(Variables& all, i32 count) {
        while (count > 0 && !stack_.empty()) sets_.join(pop().value, variable(all, --count));
    }

    int type_named(std::string_view word) {
        const auto [entry, is_new] = types_.try_emplace(word, word == "int" ? TypeSets::kPlain : TypeSets::kUnknown);
        if (const KindInfo* kind = is_new ? kind_called(word) : nullptr) entry->second = TypeSets::type_of(kind->kind);
        return entry->second;
    }

    /// Gives the value that the instruction pushes as a constant, or switches on.
    std::optional<u32> follow(Routine& routine, const Instruction& instruction) {
        const i32 opcode = instruction.opcode;
        if (opcode == kPushString) last_text_ = std::get<std::string>(instruction.operand);
        if (opcode == kPushString) return std::nullopt;
        const auto operand = static_cast<i32>(std::get<i64>(instruction.operand));
        switch (opcode) {
            case kPushInt: return stack_.emplace_back(Slot{sets_.add(), operand}).value;
            case kSwitch: return pop().value;
            case kPushLocal: stack_.push_back({variable(routine.locals, operand)}); break;
            case kPushVarp: stack_.push_back({variable(varps_, operand)}); break;
            case kPushVarc: stack_.push_back({variable(varcs_, operand)}); break;
            case kPopLocal: sets_.join(pop().value, variable(routine.locals, operand)); break;
            case kPopVarp: sets_.join(pop().value, variable(varps_, operand)); break;
            case kPopVarc: sets_.join(pop().value, variable(varcs_, operand)); break;
            case kDiscard: pop(); break;
            case kReturn: pop_into(routine.results, static_cast<i32>(routine.result_count)); break;
            case kCall: call(operand); break;
            default: run_command(commands_.find(opcode));
        }
        if (opcode == kReturn || is_branch(opcode)) stack_.clear();
        return std::nullopt;
    }

    void call(i32 id) {
        const auto callee = routines_.find(id);
        if (callee == routines_.end() || callee->second.result_count > UINT8_MAX) return stack_.clear();
        pop_into(callee->second.locals, callee->second.script->arguments[0]);
        for (size_t i = 0; i < callee->second.result_count; ++i)
            stack_.push_back({variable(callee->second.results, static_cast<i32>(i))});
    }

    /// The last string has a letter for each argument, and then a Y if triggers and their number follow.
    void set_hook(std::string_view command) {
        std::string_view letters = last_text_;
        if (letters.ends_with('Y')) {
            letters.remove_suffix(1);
            const int type = type_named(command.ends_with("vartransmit")   ? "varp"
                                        : command.ends_with("invtransmit") ? "inventory"
                                                                           : "int");
            for (i32 count = pop().constant.value_or(0); count > 0 && !stack_.empty(); --count)
                sets_.pin(pop().value, type);
        }
        // Nothing else is on the stack, so the script is at its bottom, unless some of it was forgotten.
        const auto callee = stack_.empty() ? routines_.end() : routines_.find(stack_.front().constant.value_or(-1));
        const auto others =
            std::ranges::count_if(letters, [](char letter) { return letter == 's' || letter == 'W' || letter == 'X'; });
        const auto count = static_cast<i32>(std::ssize(letters) - others);
        if (callee != routines_.end() && std::ssize(stack_) == count + 1 &&
            callee->second.script->arguments[0] == count) {
            sets_.pin(stack_.front().value, TypeSets::type_of(Kind::script));
            pop_into(callee->second.locals, count);
        }
        stack_.clear();
    }

    void run_command(const CommandInfo* command) {
        if (command == nullptr) return stack_.clear();
        if (command->name == "branch_equals" || command->name == "branch_not") {
            const u32 right = pop().value;
            return sets_.join(pop().value, right);
        }
        taken_.assign(command->takes.size(), {});
        for (size_t i = taken_.size(); i-- > 0;) {
            const std::string_view word = command->takes[i];
            if (word == "hook") set_hook(command->name);
            if (word == "*") stack_.clear();
            taken_[i] = pop();
            sets_.pin(taken_[i].value, type_named(word));
        }
        for (const std::string_view word : command->gives) {
            if (word != "*") {
                push_type(type_named(word));
            } else if (!push_looked_up(*command)) {
                stack_.clear();
            }
        }
    }

    static std::string letter_of(i32 code) { return from_cp1252(Bytes{static_cast<u8>(code)}); }

    /// False for the letter of a long, which not all builds agree on.
    bool push_letter(std::string_view letter) {
        if (letter == "Ï") return false;
        if (letter != "s") push_type(TypeSets::type_of(kind_of_letter(letter)));
        return true;
    }

    /// For the commands whose results have the types that a constant among their arguments stands for.
    bool push_looked_up(const CommandInfo& command) {
        if (command.name == "enum" && taken_[0].constant && taken_[1].constant) {
            sets_.pin(taken_[3].value, TypeSets::type_of(kind_of_letter(letter_of(*taken_[0].constant))));
            return push_letter(letter_of(*taken_[1].constant));
        }
        if (command.name == "db_getfield") return taken_[1].constant && push_column(*taken_[1].constant);
        const auto at = static_cast<size_t>(std::ranges::find(command.takes, "param") - command.takes.begin());
        const Param* param = at < taken_.size() ? library_.find(Id<Param>(taken_[at].constant.value_or(-1))) : nullptr;
        return param != nullptr && param->type && push_letter(*param->type);
    }

    /// A column is its table times 4,096, plus its number times 16, plus 0 for whole tuples or one more than the part.
    bool push_column(i32 packed) {
        const DbTable* table = library_.find(Id<DbTable>(packed >> 12));
        if (table == nullptr) return false;
        const auto column = std::ranges::find(table->columns, packed >> 4 & 0xFF, &DbColumn::column);
        if (column == table->columns.end()) return false;
        const auto part = static_cast<size_t>(packed & 15);
        for (size_t i = 0; i < column->types.size(); ++i) {
            if ((part == 0 || part == i + 1) && storage_of(column->types[i]) == ValueType::int32)
                push_type(TypeSets::type_of(kind_of_type(column->types[i])));
        }
        return true;
    }

    Library library_;
    Commands commands_;
    TypeSets sets_;
    std::map<std::string_view, int> types_;
    std::map<i32, Routine> routines_;
    Variables varps_;
    Variables varcs_;
    std::vector<Slot> stack_;
    std::vector<Slot> taken_;
    std::string_view last_text_;
};

ScriptTypes::ScriptTypes(const Source& source) : scripts_(Inference(source).run()) {}

std::optional<Kind> ScriptTypes::of_instruction(i32 script, size_t position) const {
    const auto found = scripts_.find(script);
    return found != scripts_.end() && position < found->second.instructions.size()
               ? found->second.instructions[position]
               : std::nullopt;
}

std::optional<Kind> ScriptTypes::of_argument(i32 script, size_t position) const {
    const auto found = scripts_.find(script);
    return found != scripts_.end() && position < found->second.arguments.size() ? found->second.arguments[position]
                                                                                : std::nullopt;
}

}  // namespace rc::cs2
