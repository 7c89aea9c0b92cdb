// What a name in an expression means: a local, a constant, a register, a variable, a thing of the content or a call.

#include "formats/language/compiler.hpp"
#include "formats/language/module.hpp"
#include "libs/text/strings.hpp"

namespace rc::rcs {
namespace {

using Sort = Type::Sort;

constexpr size_t kMostElements = 255;

Type type_of(Register which) {
    const std::string_view noun = noun_of(which);
    if (!noun.empty()) return {Sort::named, 0, noun};
    constexpr std::array kFlags = {Register::special, Register::accurate, Register::double_roll, Register::is_exact};
    return std::ranges::count(kFlags, which) > 0 ? kBool : kInt;
}

Type type_of(const Variable& variable) {
    return variable.type.empty() ? kAny : type_named(variable.type);
}

const Node& without_brackets(const Node& node) {
    return node.form == Form::group ? without_brackets(node.parts[0]) : node;
}

}  // namespace

std::optional<size_t> Compiler::local_named(const std::string& word) const {
    for (size_t i = locals_.size(); i-- > 0;) {
        if (locals_[i].name == word && !word.empty()) return i;
    }
    return std::nullopt;
}

Compiler::Value Compiler::name(const Node& node, Type hint) {
    const Node& owner = node.parts[0];
    if (node.is_word() && !local_named(node.text)) {
        if (auto word = fixed_word(node, hint)) return std::move(*word);
        if (auto constant = named_constant(node, hint)) return std::move(*constant);
        if (means_thing(node.text, hint)) return named_thing(node.text, hint, node.at);
    }
    if (owner.is_word() && !node.flag && !local_named(owner.text) && catalogue_.variable(owner.text) == nullptr) {
        const auto type = type_of_prefix(owner.text);
        if (type && is_typed_ && !find_callee(catalogue_, owner.text, true).value_or(Callee()).result.is(Sort::place))
            return named_thing(node.text, *type, node.at);
    }
    if (const auto place = storage(node)) {
        if (place->length != 0) reject(node.at, "{} is an array; give an index, as in {}[0]", node.text, node.text);
        return load(*place);
    }
    if (const auto length = node.text == "length" && node.parts.size() == 2 ? length_of(node.parts[1]) : std::nullopt)
        return constant_value(*length, kInt);
    const auto callee = find_callee(catalogue_, node.text, is_typed_);
    if (!callee) refuse_name(node, hint);
    return call(node, *callee);
}

std::optional<Compiler::Value> Compiler::fixed_word(const Node& node, Type hint) {
    const std::string& word = node.text;
    if (word == "true" || word == "false") return constant_value(word == "true" ? 1 : 0, kBool);
    if (word == "player") return own_player(node.at, "this");
    if (word == "none" && (is_typed_ || is_in_default_)) {
        if (hint.is_number() && !hint.is(Sort::truth)) reject(node.at, "expected {}, found none", hint.with_article());
        return constant_value(hint.is(Sort::named) ? -1 : 0,
                              hint.is(Sort::named) || hint.is(Sort::place) ? hint : kPlace);
    }
    if (word != "self" && word != "target") return std::nullopt;
    const bool is_self = word == "self";
    const Type type = is_self ? signature_.self : signature_.target;
    if (!type && !(is_self && is_in_default_))
        reject(node.at, "this script has no {}{}", word, is_self ? "" : "; name the one that is meant");
    // A script without a `self` has nobody there, which will do for the source of a hit.
    return Value{Code().add(is_self ? Opcode::self : Opcode::target), type ? type : kActor};
}

Compiler::Value Compiler::own_player(Position at, std::string_view needer) const {
    if (!is_typed_) return {Code().add(Opcode::player), kPlayer};
    if (signature_.self.is_player()) return {Code().add(Opcode::self), kPlayer};
    if (signature_.target.is_player()) return {Code().add(Opcode::target), kPlayer};
    reject(at, "{} needs a player, and the script has none; name one, such as {}", needer,
           signature_.target ? "target"
           : signature_.self ? "nearest_player"
                             : R"(the local of "for victim in players")");
}

/// Whether a bare word is a row of the table that the hint stands for.
bool Compiler::means_thing(const std::string& word, Type hint) {
    if (!hint.is(Sort::named)) return false;
    const Variable* known = catalogue_.variable(word);
    const auto callee = find_callee(catalogue_, word, is_typed_);
    if (is_typed_ && (hint.noun == "text" || hint.noun == "item set")) return false;
    if (is_typed_ && known != nullptr && type_of(*known).noun == hint.noun) return false;
    // Recent caches have items that are called "Item".
    if (word == hint.noun && enum_named<Register>(word)) return false;
    if (hint.noun == "tag") return !is_typed_ || !callee || callee->result.noun != "tag";
    if (catalogue_.names(hint.noun).has_name(word)) return true;
    return !enum_named<Register>(word) && known == nullptr && !callee &&
           (workspace_.module == nullptr || !workspace_.module->is_broken(word));
}

std::optional<Compiler::Value> Compiler::named_constant(const Node& node, Type hint) {
    const Module::Constant* known = workspace_.module != nullptr ? workspace_.module->constant(node.text) : nullptr;
    if (known == nullptr) return std::nullopt;
    const Binding& binding = *known->binding;
    if (binding.value.form == Form::list)
        reject(node.at, "{} is an array; give an index, as in {}[0]", node.text, node.text);
    // Names ignore case, so the hazard "acid" may stand beside a constant ACID of another type.
    const bool is_row = hint.is(Sort::named) && catalogue_.names(hint.noun).has_name(node.text);
    const Type own_hint = is_row && binding.value.form != Form::quoted ? Type() : hint;
    try {
        Value found = apart(known->source, [&] {
            Value result = known->type ? value_as(binding.value, known->type) : value(binding.value, own_hint);
            if (!result.constant) reject(binding.value.at, "it is not a constant; make it a func");
            if (known->type && !known->type.is(Sort::place)) result.type = known->type;
            return result;
        });
        return is_row && !fits(found.type, hint) ? std::nullopt : std::optional(std::move(found));
    } catch (const Fault& fault) {
        if (fault.cause.empty() || is_in_default_) throw Fault{node.at, fault.cause, fault.is_unknown_name};
        throw Fault{node.at, fmt::format("in the constant {}: {}", node.text, fault.cause), fault.is_unknown_name};
    }
}

std::optional<Compiler::Storage> Compiler::storage(const Node& node) {
    if (node.form == Form::group) return storage(without_brackets(node));
    if (node.form == Form::index) {
        auto array = node.parts[0].form == Form::name ? storage(node.parts[0]) : std::nullopt;
        if (!array || array->length == 0) return std::nullopt;
        const Value at = value_as(node.parts[1], kInt);
        if (at.constant && (*at.constant < 0 || *at.constant >= array->length))
            reject(node.parts[1].at, "the array has the elements 0 to {}", array->length - 1);
        if (at.constant)
            return Storage{{array->load.opcode, 0, array->load.operand + *at.constant}, array->type, 0, array->owner};
        array->index = at.code;
        return array;
    }
    if (node.form != Form::name || node.flag) return std::nullopt;
    if (const auto local = node.is_word() ? local_named(node.text) : std::nullopt)
        return Storage{{Opcode::load_local, 0, static_cast<i32>(*local)}, locals_[*local].type, locals_[*local].length};
    const auto which = node.is_word() ? enum_named<Register>(node.text) : std::nullopt;
    // Content of format version 1 may have used the name of a later register.
    const bool is_hidden = which > Register::rolled_damage &&
                           (catalogue_.variable(node.text) != nullptr || find_callee(catalogue_, node.text, is_typed_));
    if (!which || is_hidden) return variable(node);
    if (is_typed_ && has_waited_) reject(node.at, "{} does not last through a wait; keep it in a local", node.text);
    register_use_ = node.at;
    return Storage{{Opcode::load_register, 0, static_cast<i32>(*which)}, type_of(*which)};
}

std::optional<Compiler::Storage> Compiler::variable(const Node& node) {
    const Variable* known = catalogue_.variable(node.text);
    if (known == nullptr) return std::nullopt;
    // The file's own procedure hides a variable that another file declares.
    if (is_typed_ && workspace_.module != nullptr && workspace_.module->has_procedure(node.text)) return std::nullopt;
    const Node& owner = node.parts[0];
    constexpr std::array kLoads = {Opcode::load_world, Opcode::load_player, Opcode::load_npc};
    Storage place{{kLoads[static_cast<size_t>(known->scope)], 0, known->index}, type_of(*known), known->length};
    allow(place.load, node.at);
    if (known->scope == Scope::world) {
        if (owner) reject(node.at, "{} is the world's variable, and has no owner", node.text);
    } else if (owner) {
        place.owner = convert(value(owner), known->scope == Scope::npc ? kNpc : kPlayer, owner.at).code;
    } else if (known->scope == Scope::player) {
        place.owner = own_player(node.at, node.text).code;
    } else {
        if (!fits(signature_.self, kNpc))
            reject(node.at, "each NPC has its own {}; say whose, as in boss.{}", node.text, node.text);
        place.owner.add(Opcode::self);
    }
    return place;
}

Compiler::Value Compiler::load(const Storage& place) const {
    Code code = Code(place.owner).add(place.index);
    if (place.length != 0) code.add(Opcode::element, 0, place.length);
    return {std::move(code.add(place.load)), place.type};
}

std::optional<Compiler::Elements> Compiler::elements(const Node& node) {
    Elements found{&node, source_};
    if (node.is_word() && !local_named(node.text) && workspace_.module != nullptr) {
        if (const Module::Constant* known = workspace_.module->constant(node.text))
            found = {&known->binding->value, known->source, known->type, true};
    }
    if (found.list->form != Form::list) return std::nullopt;
    if (found.list->parts.empty() || found.list->parts.size() > kMostElements)
        reject(node.at, "an array has from 1 to {} elements", kMostElements);
    return found;
}

std::optional<i32> Compiler::length_of(const Node& node) {
    if (const auto list = elements(node)) return static_cast<i32>(list->list->parts.size());
    const auto local = node.is_word() ? local_named(node.text) : std::nullopt;
    const Variable* known = node.form == Form::name && !local ? catalogue_.variable(node.text) : nullptr;
    const u8 length = local ? locals_[*local].length : (known != nullptr ? known->length : u8{0});
    return length != 0 ? std::optional<i32>(length) : std::nullopt;
}

Compiler::Value Compiler::index(const Node& node, Type hint) {
    if (const auto place = storage(node)) return load(*place);
    if (const auto list = elements(node.parts[0])) {
        const Value at = value_as(node.parts[1], kInt);
        if (at.constant && (*at.constant < 0 || *at.constant >= std::ssize(list->list->parts)))
            reject(node.parts[1].at, "the array has the elements 0 to {}", list->list->parts.size() - 1);
        return select(*list, at, hint);
    }
    Node entry{Form::name, node.at, "entry", {Node(), node.parts[0], node.parts[1]}};
    entry.flag = true;
    return call(entry, *find_callee(catalogue_, "entry", true));
}

/// Only the element that is asked for is worked out.
Compiler::Value Compiler::select(const Elements& from, const Value& index, Type hint) {
    const Override uncertain(is_certain_, false);
    Type type = from.type;
    std::vector<Code> pieces;
    std::optional<Value> chosen;
    for (const Node& node : from.list->parts) {
        const auto compile = [&] { return type ? value_as(node, type) : convert(value(node, hint), kAny, node.at); };
        try {
            const Value element = from.is_constant ? apart(from.source, compile) : compile();
            if (!type) type = element.type;
            if (index.constant == std::ssize(pieces)) chosen = element;
            pieces.push_back(element.code);
        } catch (const Fault& fault) {
            if (!from.is_constant || fault.cause.empty()) throw;
            errors_.push_back({{from.source, fault.at}, fault.cause, fault.is_unknown_name});
            throw Fault();
        }
    }
    if (chosen) return std::move(*chosen);
    return {Code(index.code).add(Opcode::select, 0, pieces.size()).add(jump_table(pieces)), type};
}

void Compiler::refuse_name(const Node& node, Type hint) {
    if (workspace_.module != nullptr && workspace_.module->is_broken(node.text)) throw Fault();
    if (node.is_word() && (hint.noun == "text" || hint.noun == "item set"))
        reject(node.at, "expected {} in quotes, found \"{:.40}\"", hint.with_article(), node.text);
    if (node.is_word() && (node.text == "players" || node.text == "npcs"))
        reject(node.at, R"({} can only stand in a loop, as in "for one in {}")", node.text, node.text);
    std::vector<std::string_view> known = script_words(catalogue_.content());
    for (const Local& local : locals_) known.push_back(local.name);
    if (workspace_.module != nullptr) workspace_.module->add_constant_names(known);
    reject(node.at, "there is no primitive, procedure or variable \"{:.40}\"{}", node.text, suggest(node.text, known));
}

}  // namespace rc::rcs
