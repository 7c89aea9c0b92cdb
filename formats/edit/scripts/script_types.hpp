#pragma once

#include <map>

#include "formats/assets/source.hpp"

namespace rc::cs2 {

/// A compiled script does not say whether 995 is an item or a number. This works it out for all scripts of a source.
/// Values that meet have one type, as a constant and the local that it is put in do, or an argument and the parameter
/// of the script that is called. Commands, enums, params and the database then say which type that is.
class ScriptTypes {
public:
    explicit ScriptTypes(const Source& source);

    /// Of the constant that an instruction pushes, or of a switch's cases. None if it is no id, or nothing tells.
    std::optional<Kind> of_instruction(i32 script, size_t position) const;
    /// Of a script's nth int argument.
    std::optional<Kind> of_argument(i32 script, size_t position) const;

private:
    class Inference;

    struct Typed {
        std::vector<std::optional<Kind>> instructions;
        std::vector<std::optional<Kind>> arguments;
    };

    std::map<i32, Typed> scripts_;
};

}  // namespace rc::cs2
