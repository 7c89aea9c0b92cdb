#pragma once

#include <map>
#include <mutex>

#include "formats/assets/coords.hpp"

namespace rc {

/// Packs store these numbers, so new types go at the end.
enum class GapType : u8 { missing_key, wrong_key, damaged, absent, undecodable, missing, misfit };
RC_ENUM_NAMES(GapType, "missing_key", "wrong_key", "damaged", "absent", "undecodable", "missing", "misfit");

/// Something that could not be resolved, and was left out rather than guessed.
struct Gap {
    GapType type = GapType::missing;
    /// Such as "loc 1276" or "the locs of square 50,53".
    std::string subject;
    std::string cause;
    /// The first place where it matters. The level is -1 if there is none.
    Tile at{0, 0, -1};

    /// "subject: cause (at x,y,level)".
    std::string text() const;

    RC_FIELDS(Gap, type, subject, cause, at);
};

/// Collects gaps from any thread, one for each subject and cause.
class GapLog {
public:
    void add(const Gap& gap);
    /// In an order that does not depend on when they were added.
    std::vector<Gap> sorted() const;

private:
    mutable std::mutex mutex_;
    std::map<std::pair<std::string, std::string>, Gap> gaps_;
};

}  // namespace rc
