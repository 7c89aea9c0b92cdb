#pragma once

// A client script as text, and back. docs/client-scripts.md describes the text.

#include "formats/assets/script.hpp"
#include "formats/edit/scripts/commands.hpp"
#include "formats/edit/scripts/script_types.hpp"
#include "formats/edit/scripts/symbols.hpp"

namespace rc::cs2 {

/// It is thread safe.
class Lister {
public:
    explicit Lister(const Source& source)
        : commands_(source.build_of(Kind::script)), symbols_(source), types_(source) {}

    /// `script` is the source's one of that id. The text assembles to the same script.
    std::string list(i32 id, const Script& script) const;

private:
    std::string value_text(std::optional<Kind> kind, i32 value) const;

    Commands commands_;
    Symbols symbols_;
    ScriptTypes types_;
};

class Assembler {
public:
    explicit Assembler(const Source& source)
        : build_(source.build_of(Kind::script)), commands_(build_), symbols_(source) {}

    /// An Error starts with the line.
    Script assemble(std::string_view text) const;

private:
    class Pass;

    Build build_;
    Commands commands_;
    Symbols symbols_;
};

}  // namespace rc::cs2
