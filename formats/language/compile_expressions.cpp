#include "formats/language/compiler.hpp"
#include "formats/language/module.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/text/strings.hpp"

namespace rc::rcs {
namespace {

using Sort = Type::Sort;

/// As the interpreter has it.
i32 folded(Opcode opcode, i64 left, i64 right) {
    switch (opcode) {
        case Opcode::add: return static_cast<i32>(left + right);
        case Opcode::subtract: return static_cast<i32>(left - right);
        case Opcode::multiply: return static_cast<i32>(left * right);
        case Opcode::divide: return right == 0 ? 0 : static_cast<i32>(left / right);
        case Opcode::remainder: return right == 0 ? 0 : static_cast<i32>(left % right);
        case Opcode::equal: return static_cast<i32>(left == right);
        case Opcode::unequal: return static_cast<i32>(left != right);
        case Opcode::less: return static_cast<i32>(left < right);
        case Opcode::at_most: return static_cast<i32>(left <= right);
        case Opcode::greater: return static_cast<i32>(left > right);
        case Opcode::at_least: return static_cast<i32>(left >= right);
        case Opcode::bit_and: return static_cast<i32>(left & right);
        case Opcode::bit_or: return static_cast<i32>(left | right);
        case Opcode::bit_xor: return static_cast<i32>(left ^ right);
        case Opcode::shift_left: return static_cast<i32>(left << (right & 31));
        default: return static_cast<i32>(left >> (right & 31));
    }
}

bool has_ids(std::string_view noun) {
    return noun == "item" || noun == "npc" || noun == "loc" || noun == "seq" || noun == "spotanim" || noun == "sound";
}

std::string advice_for(Type given, Type wanted) {
    if (given.is(Sort::named) && wanted.is(Sort::truth)) return "; compare it with none";
    if (wanted.is(Sort::boolean)) return "; compare it with something";
    if (given.is(Sort::place) && wanted.is(Sort::place) && wanted.places == Type::kTile) return "; add .tile";
    if (given.is(Sort::named) && given.noun == "npc" && wanted.is(Sort::place)) return "; find gives one of that kind";
    if (given.places == Type::kNpc && wanted.noun == "npc") return "; add .npc";
    return "";
}

}  // namespace

Opcode opcode_of_sign(std::string_view sign) {
    constexpr std::pair<std::string_view, Opcode> kOpcodes[] = {
        {"==", Opcode::equal},   {"!=", Opcode::unequal},  {"<", Opcode::less},        {"<=", Opcode::at_most},
        {">", Opcode::greater},  {">=", Opcode::at_least}, {"+", Opcode::add},         {"-", Opcode::subtract},
        {"*", Opcode::multiply}, {"/", Opcode::divide},    {"%", Opcode::remainder},   {"&", Opcode::bit_and},
        {"|", Opcode::bit_or},   {"^", Opcode::bit_xor},   {"<<", Opcode::shift_left}, {">>", Opcode::shift_right}};
    return std::ranges::find(kOpcodes, sign, &std::pair<std::string_view, Opcode>::first)->second;
}

Compiler::Value Compiler::value(const Node& node, Type hint) {
    constexpr int kMostDepth = 160;
    constexpr int kMostWork = 1 << 22;
    const Nesting nesting(depth_, kMostDepth, node.at);
    if (++work_ > kMostWork) reject(node.at, "a script can have {} instructions at most", 1 << 20);
    switch (node.form) {
        case Form::number: return number(node, hint);
        case Form::quoted:
            if (hint.is(Sort::named)) return named_thing(node.text, hint, node.at);
            if (hint.is_number() || !is_typed_)
                reject(node.at, "a number is needed here, not the name '{:.40}'", node.text);
            if (hint.is(Sort::place))
                reject(node.at, "expected {}, found a name; find(\"{:.40}\") gives an NPC of that kind",
                       hint.with_article(), node.text);
            reject(node.at, R"(it is not clear what this names; say so, as in npc."{:.40}" or item."{:.40}")",
                   node.text, node.text);
        case Form::name: return name(node, hint);
        case Form::group: return value(node.parts[0], hint);
        case Form::index: return index(node, hint);
        case Form::unary: return unary(node);
        case Form::binary: return binary(node, hint);
        case Form::ternary: return ternary(node, hint);
        case Form::list: reject(node.at, R"(an array can only be indexed, or stand in "let", "const" or "for")");
        case Form::argument: reject(node.at, "nothing here has a parameter \"{}\"", node.text);
        default: throw Fault();
    }
}

Compiler::Value Compiler::value_as(const Node& node, Type wanted) {
    return convert(value(node, wanted), wanted, node.at);
}

Compiler::Value Compiler::checked(const Node& node, Type wanted) {
    Value result{Code().add(Opcode::push), kAny};
    attempt(node.at, [&] { result = value_as(node, wanted); });
    return result;
}

Compiler::Value Compiler::convert(Value value, Type wanted, Position at) const {
    const Type given = value.type;
    // For rc-validate, untyped code is checked as far as it can be. There, 0 is no tile and nobody.
    const bool is_wrong = is_typed_ ? !fits(given, wanted)
                                    : catalogue_.is_under_review() && is_absurd(given, wanted) && value.constant != 0;
    if (is_wrong && wanted.is_player() && given.places == Type::kNpc)
        reject(at, "this needs a player, and has only an NPC");
    if (is_wrong) {
        const bool means_none = value.constant == 0 && wanted.is(Sort::place) && given.is(Sort::integer);
        reject(at, "expected {}, found {}{}",
               wanted.is(Sort::truth) ? "a condition"
               : wanted.is(Sort::any) ? "a value"
                                      : wanted.with_article(),
               given.with_article(), means_none ? "; write none" : advice_for(given, wanted));
    }
    if (is_typed_ && given.is(Sort::truth) && !wanted.is(Sort::truth)) {
        value.code.add(Opcode::logical_not).add(Opcode::logical_not);
        value.type = kBool;
    }
    return value;
}

Compiler::Value Compiler::constant_value(i32 number, Type type) const {
    Value result{Code().add(Opcode::push, number), type, number};
    if (is_typed_ && !type.noun.empty() && number >= 0) result.code.notes.push_back({0, -1, type.noun});
    return result;
}

Compiler::Value Compiler::number(const Node& node, Type hint) {
    look_up(node.at, [&] { catalogue_.expect_art(hint.noun, node.number); });
    if (hint.noun == "item set" || (is_typed_ && (hint.noun == "item" || hint.noun == "npc")))
        return named_thing(node.text, hint, node.at);
    return constant_value(node.number, is_typed_ && has_ids(hint.noun) ? hint : kInt);
}

Compiler::Value Compiler::named_thing(const std::string& name, Type type, Position at) {
    if (type.noun == "tag" && !type.is_label && workspace_.module != nullptr && !workspace_.module->leaves_out &&
        (is_typed_ || catalogue_.is_under_review()))
        return constant_value(catalogue_.ask_for_tag(name, {source_, at}), type);
    return constant_value(look_up(at, [&] { return catalogue_.resolve(type.noun, name); }), type);
}

Compiler::Value Compiler::unary(const Node& node) {
    const bool is_not = node.text == "not";
    Value operand = convert(value(node.parts[0]), is_not ? kTruth : kInt, node.parts[0].at);
    if (node.text == "~") return calculate(std::move(operand), Opcode::bit_xor, constant_value(-1, kInt), kInt);
    operand.type = is_not ? kBool : kInt;
    operand.is_effect = false;
    if (operand.constant)
        operand.constant = is_not ? i32{*operand.constant == 0} : static_cast<i32>(-i64{*operand.constant});
    if (operand.constant && is_typed_) return constant_value(*operand.constant, operand.type);
    operand.code.add(is_not ? Opcode::logical_not : Opcode::negate);
    return operand;
}

Compiler::Value Compiler::binary(const Node& node, Type hint) {
    Value left = value(node.parts[0], is_typed_ ? Type() : hint);
    for (const Node& step : std::span(node.parts).subspan(1)) {
        if (step.text == "and" || step.text == "or") {
            left = logic(convert(std::move(left), kTruth, node.at), step, hint);
            continue;
        }
        const Opcode opcode = opcode_of_sign(step.text);
        if (opcode == Opcode::equal || opcode == Opcode::unequal) {
            left = comparison(std::move(left), opcode, step.parts[0]);
            continue;
        }
        const bool orders = opcode >= Opcode::less && opcode <= Opcode::at_least;
        // Untyped code asks whether there is a tile or an NPC by comparing it with 0.
        const Type wanted = orders && !is_typed_ ? kAny : kInt;
        left = convert(std::move(left), wanted, node.at);
        const Value right = convert(value(step.parts[0]), wanted, step.parts[0].at);
        const bool is_unknown = !is_typed_ && (!left.type.is_number() || !right.type.is_number());
        left = calculate(std::move(left), opcode, right, orders ? kBool : is_unknown ? kAny : kInt);
    }
    return left;
}

/// `a or b` gives the first that is not 0, and so can choose between two tiles, NPCs or numbers.
Compiler::Value Compiler::logic(Value left, const Node& step, Type hint) {
    const bool is_or = step.text == "or";
    const Override uncertain(is_certain_, false);
    const Value right = convert(value(step.parts[0], hint.is(Sort::place) ? hint : Type()), kTruth, step.parts[0].at);
    const Type common = common_type(left.type, right.type);
    const bool keeps_type = common.is(Sort::boolean) || (is_or && common && left.type.sort == right.type.sort);
    left.code.add(is_or ? Opcode::or_else : Opcode::and_then, right.code.size()).add(right.code);
    return {std::move(left.code),
            !is_typed_ || common.is(Sort::any) ? kAny
            : keeps_type                       ? common
                                               : kTruth,
            {},
            false,
            left.has_effect || right.has_effect};
}

Compiler::Value Compiler::comparison(Value left, Opcode opcode, const Node& right) {
    if (left.type.is(Sort::truth)) left = convert(std::move(left), kBool, right.at);
    const Type wanted = left.type.is(Sort::boolean) ? kInt : left.type;
    if (!wanted && is_typed_) reject(right.at, "what this is compared with has no value");
    const Value other = is_typed_ ? value_as(right, wanted) : value(right, left.type);
    return calculate(std::move(left), opcode, other, kBool);
}

Compiler::Value Compiler::calculate(Value left, Opcode opcode, const Value& right, Type result) const {
    std::optional<i32> constant;
    // The numbers of names can move, so only the rest is worked out here.
    if (left.constant && right.constant && left.type.noun.empty())
        constant = folded(opcode, *left.constant, *right.constant);
    if (constant && is_typed_) return constant_value(*constant, result);
    left.code.add(right.code).add(opcode);
    return {std::move(left.code), result, constant, false, left.has_effect || right.has_effect};
}

Compiler::Value Compiler::ternary(const Node& node, Type hint) {
    Value result = convert(value(node.parts[0], is_typed_ ? Type() : hint), kTruth, node.at);
    const Override uncertain(is_certain_, false);
    const auto side = [&](const Node& own, Type wanted) {
        Value one = value(own, wanted);
        return one.type.is(Sort::truth) ? convert(std::move(one), kBool, own.at) : one;
    };
    const Value yes = side(node.parts[1], hint);
    const Value no =
        side(node.parts[2], is_typed_ && (!hint || hint.is(Sort::any) || hint.is(Sort::place)) ? yes.type : hint);
    const bool starts_with_none = node.parts[1].is_word() && node.parts[1].text == "none" && no.type.is(Sort::place);
    result.type = starts_with_none ? no.type : common_type(yes.type, no.type);
    if (!is_typed_ && (!result.type || yes.type.is(Sort::named)))
        result.type = yes.type.is(Sort::named) ? yes.type : kAny;
    if (!result.type)
        reject(node.parts[2].at, "this is {}, but the other side is {}", no.type.with_article(),
               yes.type.with_article());
    result.code.add(Opcode::jump_unless, yes.code.size() + 1)
        .add(yes.code)
        .add(Opcode::jump, no.code.size())
        .add(no.code);
    return {std::move(result.code), result.type, {}, false, result.has_effect || yes.has_effect || no.has_effect};
}

Compiler::Value Compiler::apart(std::shared_ptr<const SourceText> source, FunctionRef<Value()> work) {
    const Override own_source(source_, std::move(source));
    const Override no_locals(locals_, {});
    const Override no_effects(may_have_effects_, false);
    const Override in_default(is_in_default_, true);
    return work();
}

}  // namespace rc::rcs
