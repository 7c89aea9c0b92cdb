#pragma once

#include "formats/assets/names.hpp"

namespace rc::cs2 {

/// How a listing writes an id: item.abyssal_whip where the source has gamevals, and else item.4151. A component is
/// component.inventory:items or component.149:0. It is thread safe.
class Symbols {
public:
    explicit Symbols(const Source& source) : source_(source), gamevals_(source) {}

    /// The bare number, if the source has no such record.
    std::string name_of(Kind kind, i32 id) const;
    /// Fails if the source has no such record.
    i32 id_of(std::string_view symbol) const;

private:
    std::optional<i32> find(Kind kind, std::string_view name) const;
    std::optional<i32> find_component(std::string_view name) const;

    const Source& source_;
    Gamevals gamevals_;
};

}  // namespace rc::cs2
