#pragma once

// Checks the types of one script, and turns it into instructions.
//
// Untyped code has to keep compiling to the same number of instructions, and has to name its texts, tags and item sets
// in the same order: snapshots of format version 1 hold those numbers. So only typed code is optimised.

#include "formats/language/callees.hpp"
#include "formats/language/code.hpp"
#include "formats/language/syntax.hpp"
#include "libs/base/function_ref.hpp"

namespace rc::rcs {

class Compiler {
public:
    /// Its errors go to `errors`. The script is stored all the same, but must then never run.
    Compiler(Catalogue& catalogue, std::shared_ptr<const SourceText> source, Signature signature,
             std::vector<Diagnostic>& errors);

    /// These add the script to the content, and give its address. Unless `actor` is absent, it becomes `self`, and the
    /// script does nothing if there is no such one.
    i32 formula(const Node& node, Type wanted, const Node& actor = {});
    i32 effects(const Node& block, const Node& actor = {});
    i32 routine(const Procedure& procedure, Type result);

    /// The value of an expression that has to be a constant. It is none after an error.
    std::optional<i32> constant(const Node& node, Type wanted);

private:
    struct Value {
        Code code;
        Type type;
        /// Also where untyped code works it out at run time.
        std::optional<i32> constant;
        /// Whether it ends with a call of an effect, and whether it has one anywhere.
        bool is_effect = false;
        bool has_effect = false;
    };

    /// A variable, a local or a register, or an element of one.
    struct Storage {
        /// It is followed in Opcode by its store.
        Operation load;
        Type type;
        /// Of an array, or 0.
        u8 length = 0;
        Code owner;
        Code index;
    };

    /// An array that is a constant or is written in place.
    struct Elements {
        const Node* list = nullptr;
        std::shared_ptr<const SourceText> source;
        Type type;
        /// Whether it is a constant, which sees none of the script's locals.
        bool is_constant = false;
    };

    // compiler.cpp
    /// Keeps a Fault of `work` as an error, and then gives false.
    bool attempt(Position at, FunctionRef<void()> work);
    Code take_self(const Node& actor);
    i32 store(Code code, Position at, bool has_lines);
    void store_lines(const Code& code, i32 address, bool has_lines);
    i32 declare(Local local, Position at);
    /// Notes which locals hold items, NPCs and the like, for a script that waits just behind `code`.
    void note_locals(Code& code) const;
    void note_wait(Position at);
    void allow(Operation operation, Position at) const;

    // compile_expressions.cpp
    /// `hint` says what a bare or quoted name means. It is nothing if that is not known.
    Value value(const Node& node, Type hint = {});
    Value value_as(const Node& node, Type wanted);
    /// Like value_as, but an error is kept, so that the rest of the statement is checked too.
    Value checked(const Node& node, Type wanted);
    Value convert(Value value, Type wanted, Position at) const;
    Value constant_value(i32 number, Type type) const;
    Value number(const Node& node, Type hint);
    Value named_thing(const std::string& name, Type type, Position at);
    Value unary(const Node& node);
    Value binary(const Node& node, Type hint);
    Value logic(Value left, const Node& step, Type hint);
    Value comparison(Value left, Opcode opcode, const Node& right);
    Value calculate(Value left, Opcode opcode, const Value& right, Type result) const;
    Value ternary(const Node& node, Type hint);
    /// Compiles what another file has written, where this script's locals are not seen.
    Value apart(std::shared_ptr<const SourceText> source, FunctionRef<Value()> work);

    // compile_names.cpp
    Value name(const Node& node, Type hint);
    std::optional<Value> fixed_word(const Node& node, Type hint);
    Value own_player(Position at, std::string_view needer) const;
    bool means_thing(const std::string& word, Type hint);
    std::optional<Value> named_constant(const Node& node, Type hint);
    std::optional<size_t> local_named(const std::string& word) const;
    std::optional<Storage> storage(const Node& node);
    std::optional<Storage> variable(const Node& node);
    std::optional<Elements> elements(const Node& node);
    Value load(const Storage& place) const;
    Value index(const Node& node, Type hint);
    Value select(const Elements& from, const Value& index, Type hint);
    std::optional<i32> length_of(const Node& node);
    [[noreturn]] void refuse_name(const Node& node, Type hint);

    // compile_calls.cpp
    Value call(const Node& node, const Callee& callee);
    Value subject(const Node& node, const Callee& callee);
    std::vector<std::optional<Value>> arguments(const Node& node, const Callee& callee);
    Value default_of(const Node& node, const Callee& callee, const Parameter& parameter);
    void refine(Value& result, const Callee& callee, std::span<const std::optional<i32>> given) const;

    // compile_statements.cpp
    Code block(const Node& node);
    Code statement(const Node& node);
    Code let(const Node& node);
    Code assign(const Node& node);
    Code effect(const Node& node);
    Code leave(const Node& node);
    Code go_to(const Node& node);
    Code wait(const Node& node);
    Code inner_script(const Node& node);
    Code say(const Node& node);
    Code choice(const Node& node);
    i32 text_of(const Node& node);
    void expect_effects(Position at, std::string_view what) const;

    // compile_control.cpp
    /// Compiles a block that may be left out, or that stands beside others of which one is taken.
    Code alternative(const Node& node, bool& any_waits);
    static Code joined(std::vector<Code> tests, const std::vector<Code>& bodies, const Code& otherwise);
    Code branch(const Node& node);
    Code match(const Node& node);
    Code pick(const Node& node);
    /// Runs `body` and then `step` for as long as `test` holds.
    Code loop(Code test, const Node& body, const Node& filter, const Code& step, const Code& before_body = {});
    Code while_loop(const Node& node);
    Code counted_loop(const Node& node);
    Code each(const Node& node);
    Code each_actor(const Node& node);
    Code each_element(const Node& node);

    Catalogue& catalogue_;
    Workspace& workspace_;
    std::shared_ptr<const SourceText> source_;
    Signature signature_;
    std::vector<Diagnostic>& errors_;
    bool is_typed_;

    std::vector<Local> locals_;
    size_t most_locals_ = 0;
    Type result_;
    bool may_have_effects_ = false;
    /// Whether a default or a constant is in hand, which its user has not written.
    bool is_in_default_ = false;
    bool is_in_loop_ = false;
    bool is_in_inner_script_ = false;
    /// Whether the script always comes to this point, and at once.
    bool is_certain_ = true;
    /// Whether it may have waited on the way here, and whether it suspends anywhere.
    bool has_waited_ = false;
    bool suspends_ = false;
    /// Of the register that was used last.
    Position register_use_;
    int depth_ = 0;
    int work_ = 0;
    std::vector<Call> calls_;
};

/// Of an operator that is neither `and` nor `or`.
Opcode opcode_of_sign(std::string_view sign);

/// Whether no run of the block comes to its end.
bool always_leaves(const Node& block);

/// Lays out pieces of which one is run: a jump to each, and one past them all.
Code jump_table(const std::vector<Code>& pieces);

}  // namespace rc::rcs
