#include <algorithm>
#include <charconv>

#include "formats/language/parser.hpp"

namespace rc::rcs {
namespace {

constexpr int kMostNesting = 24;
constexpr int kNotPrecedence = 3;
constexpr std::pair<std::string_view, int> kPrecedences[] = {
    {"or", 1}, {"and", 2}, {"==", 4}, {"!=", 4}, {"<", 4}, {"<=", 4}, {">", 4},  {">=", 4}, {"|", 5},
    {"^", 6},  {"&", 7},   {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

}  // namespace

Node Parser::whole_expression() {
    Node node = expression();
    if (!tokens_.is_at_end()) tokens_.refuse("the end");
    return node;
}

Node Parser::expression() {
    Node first = binary(0);
    const Position at = tokens_.here();
    if (!tokens_.accept("?")) return first;
    const Nesting nesting(expression_depth_, kMostNesting, at);
    Node yes = expression();
    tokens_.expect(":");
    return node_of(Form::ternary, first.at, "", std::move(first), std::move(yes), expression());
}

/// A line that starts with one of these signs is a new statement or arm.
bool Parser::continues_with(std::string_view sign) const {
    const bool could_start = sign == "-" || sign == "(" || sign == "[";
    return tokens_.is(sign) && !(could_start && tokens_.peek().starts_line && brackets_ == 0);
}

Node Parser::binary(int above) {
    const Position start = tokens_.here();
    const Nesting nesting(expression_depth_, kMostNesting, start);
    Node first = tokens_.accept("not") ? node_of(Form::unary, start, "not", binary(kNotPrecedence)) : unary();
    Node chain = node_of(Form::binary, start, "", std::move(first));
    for (;;) {
        const auto next =
            std::ranges::find_if(kPrecedences, [&](const auto& one) { return continues_with(one.first); });
        if (next == std::end(kPrecedences) || next->second <= above) break;
        const Position at = tokens_.take().at;
        chain.parts.push_back(node_of(Form::unary, at, std::string(next->first), binary(next->second)));
    }
    return chain.parts.size() == 1 ? std::move(chain.parts.front()) : std::move(chain);
}

Node Parser::unary() {
    if (!tokens_.is("-") && !tokens_.is("~")) return postfix();
    const Token& sign = tokens_.take();
    return node_of(Form::unary, sign.at, sign.text, postfix());
}

Node Parser::postfix() {
    constexpr int kMostSteps = 16;
    Node node = primary();
    for (int steps = 0; tokens_.is(".") || continues_with("["); ++steps) {
        if (steps == kMostSteps) reject(tokens_.here(), "this is nested more than {} deep", kMostSteps);
        if (tokens_.take().text == ".") {
            node = named(std::move(node));
            continue;
        }
        const Nesting inside(brackets_, INT32_MAX, node.at);
        node = node_of(Form::index, node.at, "", std::move(node), expression());
        tokens_.expect("]");
    }
    return node;
}

/// After a dot it may be in quotes, as in `npc."Golem (molten)"`.
Node Parser::named(Node owner) {
    const Position at = tokens_.here();
    const bool is_quoted = owner && tokens_.peek().type == Token::Type::quoted;
    Node node =
        node_of(Form::name, at, is_quoted ? tokens_.take().text : tokens_.take_name("a name"), std::move(owner));
    node.flag = continues_with("(");
    for (Node& argument : node.flag ? arguments() : std::vector<Node>()) node.parts.push_back(std::move(argument));
    return node;
}

std::vector<Node> Parser::arguments() {
    const Nesting inside(brackets_, INT32_MAX, tokens_.here());
    std::vector<Node> all;
    tokens_.expect("(");
    while (!tokens_.accept(")")) {
        if (tokens_.peek().is_name() && tokens_.is("=", 1)) {
            const Token& name = tokens_.take();
            tokens_.take();
            all.push_back(node_of(Form::argument, name.at, name.text, expression()));
        } else {
            all.push_back(expression());
        }
        if (!tokens_.accept(",") && !tokens_.is(")")) tokens_.refuse("\")\"");
    }
    return all;
}

Node Parser::primary() {
    const Position at = tokens_.here();
    if (tokens_.peek().is_name()) return named({});
    if (tokens_.peek().type == Token::Type::quoted) return label("a text");
    if (!tokens_.is("(") && !tokens_.is("[")) return number();
    const Nesting inside(brackets_, INT32_MAX, at);
    if (tokens_.take().text == "(") {
        Node group = node_of(Form::group, at, "", expression());
        tokens_.expect(")");
        return group;
    }
    Node list{Form::list, at};
    while (!tokens_.accept("]")) {
        list.parts.push_back(expression());
        if (!tokens_.accept(",") && !tokens_.is("]")) tokens_.refuse("\"]\"");
    }
    return list;
}

Node Parser::number() {
    std::string digits = tokens_.peek().type == Token::Type::number ? tokens_.peek().text : "";
    std::erase(digits, '_');
    const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0b") ? 2 : 10;
    const char* end = digits.data() + digits.size();
    u32 value = 0;
    const auto [stop, error] = std::from_chars(digits.data() + (base == 10 ? 0 : 2), end, value, base);
    if (error != std::errc() || stop != end || (base == 10 && value > INT32_MAX))
        tokens_.refuse("a whole number or a name");
    const Token& token = tokens_.take();
    if (tokens_.is(".") && tokens_.peek(1).type == Token::Type::number)
        reject(token.at, "scripts have only whole numbers; for a share, multiply and then divide");
    return {.form = Form::number, .at = token.at, .text = token.text, .number = static_cast<i32>(value)};
}

Node Parser::label(std::string_view what) {
    const Token& token = tokens_.peek();
    if (!token.is_name() && token.type != Token::Type::quoted) tokens_.refuse(what);
    Node node{Form::quoted, token.at, tokens_.take().text};
    // A long text is written as "one part " + "another".
    while (!token.is_name() && tokens_.is("+") && tokens_.peek(1).type == Token::Type::quoted) {
        tokens_.take();
        node.text += tokens_.take().text;
    }
    if (!token.is_name() && tokens_.is("+"))
        reject(tokens_.here(), "a text is fixed, so only another in quotes can be added to it");
    return node;
}

}  // namespace rc::rcs
