#include "formats/language/compiler.hpp"

#include "formats/language/module.hpp"

namespace rc::rcs {

Compiler::Compiler(Catalogue& catalogue, std::shared_ptr<const SourceText> source, Signature signature,
                   std::vector<Diagnostic>& errors)
    : catalogue_(catalogue),
      workspace_(catalogue.workspace),
      source_(std::move(source)),
      signature_(std::move(signature)),
      errors_(errors),
      is_typed_(workspace_.module == nullptr || workspace_.module->is_typed()),
      locals_(signature_.locals),
      most_locals_(locals_.size()) {
    if (is_typed_) return;
    signature_.self = signature_.target = kAny;
    for (Local& local : locals_) local.type = kAny;
}

bool Compiler::attempt(Position at, FunctionRef<void()> work) {
    try {
        work();
        return true;
    } catch (const Fault& fault) {
        // One without a cause follows from an error that is known.
        if (!fault.cause.empty())
            errors_.push_back({{source_, fault.at.line != 0 ? fault.at : at}, fault.cause, fault.is_unknown_name});
        return false;
    }
}

Code Compiler::take_self(const Node& actor) {
    Value who = checked(actor, kActor);
    signature_.self = who.type;
    return who.code.add(Opcode::become).add(Opcode::self);
}

i32 Compiler::formula(const Node& node, Type wanted, const Node& actor) {
    Code code = actor ? take_self(actor) : Code();
    const Code rest = node ? checked(node, wanted).code : Code();
    if (actor && node) code.add(Opcode::and_then, rest.size());
    attempt(node.at, [&] { code.add(rest); });
    return store(std::move(code), node ? node.at : actor.at, source_->origins.empty());
}

i32 Compiler::effects(const Node& block, const Node& actor) {
    const Code prologue = actor ? take_self(actor) : Code();
    may_have_effects_ = true;
    is_certain_ = !actor;
    Code body = this->block(block);
    if (body.size() == 0) return 0;
    body.land(Code::Exit::leave, body.size());
    Code code;
    if (signature_.is_detached && suspends_ && is_typed_) code.add(Opcode::detach);
    if (actor) code.add(prologue).add(Opcode::jump_unless, body.size());
    // The simulator runs the scripts of an encounter itself for its first player, as untyped ones expect.
    if (!signature_.self) code.add(Opcode::push).add(Opcode::become);
    attempt(block.at, [&] { code.add(body); });
    return store(std::move(code), block.parts.front().at.line != 0 ? block.parts.front().at : block.at, true);
}

i32 Compiler::routine(const Procedure& procedure, Type result) {
    may_have_effects_ = !procedure.is_function;
    result_ = result;
    Code code = block(procedure.body);
    if (result && (is_typed_ || procedure.is_function) && !always_leaves(procedure.body))
        attempt(procedure.at, [&] { reject(procedure.at, "{} can end without a \"return\"", procedure.name); });
    if (code.size() > 0 && procedure.body.parts.back().form == Form::leave &&
        code.steps.back().exit == Code::Exit::leave)
        code.steps.pop_back();
    code.land(Code::Exit::leave, code.size());
    // What it starts is not to end with an NPC that happened to call it.
    if (is_typed_ && suspends_ && !signature_.self) code = Code().add(Opcode::push).add(Opcode::become).add(code);
    return store(std::move(code), procedure.at, true);
}

std::optional<i32> Compiler::constant(const Node& node, Type wanted) {
    std::optional<i32> result;
    attempt(node.at, [&] {
        result = value_as(node, wanted).constant;
        if (!result) reject(node.at, "this is not a constant");
    });
    return result;
}

i32 Compiler::store(Code code, Position at, bool has_lines) {
    constexpr size_t kMostCode = size_t{1} << 24;
    Content& content = catalogue_.content();
    if (code.size() == 0) return 0;
    if (content.code.size() + code.steps.size() > kMostCode)
        fail("all scripts together can have {} instructions at most", kMostCode);
    const auto address = static_cast<i32>(content.code.size());
    if (most_locals_ > kLocalsPerFrame) content.code.push_back({Opcode::reserve, 0, static_cast<i32>(most_locals_)});
    const auto first = static_cast<i32>(content.code.size());
    code.locate(at);
    store_lines(code, first, has_lines);
    std::ranges::stable_sort(code.notes, {}, &Code::Note::address);
    for (const Code::Note& note : code.notes) {
        // A line in a table uses its names on the spot, where ScriptNouns finds them.
        if (note.local >= 0 || source_->origins.empty())
            content.value_notes.push_back({first + note.address, note.local, std::string(note.noun)});
    }
    for (const Code::Step& step : code.steps) content.code.push_back(step.operation);
    content.code.emplace_back();
    if (workspace_.arena == nullptr) return address;
    workspace_.scripts.emplace(address, Site{source_, at});
    for (Call& call : calls_) workspace_.calls.emplace_back(std::move(call)).script = address;
    return address;
}

void Compiler::store_lines(const Code& code, i32 address, bool has_lines) {
    Content& content = catalogue_.content();
    const bool is_json = !source_->origins.empty();
    // A pack must not depend on where its inputs were, so the folder is left out.
    std::string file =
        Path(is_json && workspace_.module != nullptr ? workspace_.module->name() : source_->name).filename().string();
    if (!has_lines || file.empty()) {
        if (!content.lines.empty() && content.lines.back().file >= 0) content.lines.push_back({address});
        return;
    }
    if (is_json) file += ": " + (workspace_.row.empty() ? source_->origins.front().path() : workspace_.row);
    // The scripts of one file mostly come in a row.
    if (content.source_files.empty() || content.source_files.back() != file) content.source_files.push_back(file);
    const auto number = static_cast<i32>(content.source_files.size() - 1);
    if (is_json) return content.lines.push_back({address - (most_locals_ > kLocalsPerFrame ? 1 : 0), number});
    for (size_t i = 0; i < code.steps.size(); ++i) {
        const Position at = code.steps[i].at;
        const i32 own = address + (i == 0 && most_locals_ > kLocalsPerFrame ? -1 : static_cast<i32>(i));
        if (i == 0 || at != code.steps[i - 1].at) content.lines.push_back({own, number, at.line, at.column});
    }
}

i32 Compiler::declare(Local local, Position at) {
    const size_t first = locals_.size();
    const size_t count = std::max<size_t>(local.length, 1);
    if (first + count > kMostLocals)
        reject(at, "a script can have {} locals at a time, counters included", kMostLocals);
    locals_.resize(first + count, {"", local.type});
    locals_[first] = std::move(local);
    most_locals_ = std::max(most_locals_, locals_.size());
    return static_cast<i32>(first);
}

void Compiler::note_locals(Code& code) const {
    for (size_t i = 0; i < locals_.size(); ++i) {
        if (!locals_[i].type.noun.empty())
            code.notes.push_back({code.size(), static_cast<i16>(i), locals_[i].type.noun});
    }
}

void Compiler::note_wait(Position at) {
    if (result_ && is_typed_ && !is_in_inner_script_) reject(at, "a procedure that gives a value cannot wait");
    has_waited_ = suspends_ = true;
    is_certain_ = false;
}

void Compiler::allow(Operation operation, Position at) const {
    if (operation.opcode == Opcode::routine && workspace_.left_out.contains(operation.operand)) {
        const Routine& routine = catalogue_.content().routines[static_cast<size_t>(operation.operand)];
        throw Fault{at, routine.name + " names a thing that this content lacks", true};
    }
    if (const std::string why = workspace_.veto ? workspace_.veto(operation) : ""; !why.empty()) reject(at, "{}", why);
}

}  // namespace rc::rcs
