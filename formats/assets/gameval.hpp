#pragma once

#include "formats/assets/kind.hpp"

namespace rc {

/// The name by which Jagex's scripts know a thing. Its group is the kind of thing, and its file the thing's id.
struct Gameval {
    static constexpr Kind kKind = Kind::gameval;

    struct Member {
        i32 id = 0;
        std::string name;

        RC_FIELDS(Member, id, name);
    };

    std::string name;
    /// A table's columns, or an interface's components.
    std::vector<Member> members;

    RC_FIELDS(Gameval, name, members);
};

void transfer(Io& io, Gameval& gameval);

class Source;

/// The group that names a kind's records. For components it names their interfaces.
std::optional<i32> gameval_group(Kind kind, Build build);
/// The id of the gameval for a record, or for components that of an interface. None if the kind has no gamevals.
std::optional<i32> gameval_id(Kind kind, i32 id, Build build);
/// Both are empty if there is none, or if it cannot be read. A component's name is as in "inventory:items".
Gameval gameval_of(const Source& source, Kind kind, i32 id);
std::string gameval_name(const Source& source, Kind kind, i32 id);

}  // namespace rc
