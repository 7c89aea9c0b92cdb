#pragma once

#include <string>
#include <vector>

#include "formats/assets/source.hpp"
#include "formats/rules/terms.hpp"

namespace rc::view {

/// The gamevals of a creature's seqs share a stem, as in cow_ready, cow_attack and cow_death. So the seq in which an
/// NPC stands leads to those in which it fights, which only a server knows for sure.
class SeqFamily {
public:
    using Named = std::vector<std::pair<std::string, SeqId>>;

    /// In order of name. It is empty before build 230.
    static Named all_of(const Source& source);

    SeqFamily(const Named& all, std::string_view stand);

    /// Each is none if the family has no such seq. A name with a word of the attack's name comes first.
    SeqId attack(Style style, std::string_view name) const;
    SeqId block() const { return with({"defend", "block", "defence"}); }
    SeqId death() const { return with({"death", "die"}); }

private:
    /// The shortest name that has one of these words, and none of those.
    SeqId with(const std::vector<std::string_view>& words, const std::vector<std::string_view>& without = {}) const;

    /// Without their stem.
    Named members_;
    bool is_human_ = false;
};

}  // namespace rc::view
