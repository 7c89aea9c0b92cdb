#pragma once

#include <functional>

#include "formats/assets/source.hpp"

namespace rc {

/// Receives what a user should know, but which stops nothing.
using Notes = std::function<void(const std::string&)>;

/// Turns what people type into ids: a number, the name that players see, a gameval name, or a hashed name. Letter case
/// and colour tags make no difference. A kind's names are decoded when one is first asked for.
class Names {
public:
    Names(const Source& source, Notes notes) : source_(source), notes_(std::move(notes)) {}

    /// Fails, with the near matches, if there is no such record. Where several share a name, it gives the lowest, and
    /// notes the others.
    i32 resolve(Kind kind, std::string_view text);

    /// Every id with this name, in rising order.
    std::vector<i32> all_named(Kind kind, std::string_view name);

private:
    struct Named {
        std::string spelling;
        std::vector<i32> ids;
        bool noted = false;
    };
    using Table = std::map<std::string, Named>;

    Table& table(Kind kind);

    const Source& source_;
    Notes notes_;
    std::map<Kind, Table> tables_;
};

/// Text without its <col=...> and other tags.
std::string without_tags(std::string_view text);

}  // namespace rc
