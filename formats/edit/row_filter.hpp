#pragma once

#include <atomic>
#include <deque>

#include "libs/json/view.hpp"

namespace rc {

/// Chooses lines of a dump by their values, and the fields to keep of them. It is thread safe once it is set up.
class RowFilter {
public:
    /// FIELD, then one of = != < <= > >=, then a value. Text is compared as names are, with * for any text. A list fits
    /// if an entry does, and for != if none equals. A field within another is named as in "look.sprite".
    void add_condition(std::string_view text);
    /// A list with commas. What tells a line from others, such as its id, is always kept.
    void add_fields(std::string_view text);

    bool is_empty() const { return tests_.empty(); }
    /// The line as it is to be printed, or none.
    std::optional<std::string> apply(const std::string& line) const;
    /// Fails if no line had a field that was named.
    void expect_known_fields() const;

private:
    struct Test {
        std::string field;
        /// Empty for a field that is only to be kept.
        std::string relation;
        std::string value;
        mutable std::atomic<bool> was_seen = false;

        bool holds_for(JsonView leaf) const;
        bool holds_within(JsonView view, std::string_view path) const;
    };

    std::deque<Test> tests_;
    mutable std::atomic<bool> has_lines_ = false;
    mutable std::vector<std::string> first_keys_;
};

}  // namespace rc
