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

/// The group that names a kind's records.
std::optional<i32> gameval_group(Kind kind);

}  // namespace rc
