#include "formats/edit/row_filter.hpp"

#include <algorithm>

#include "formats/assets/names.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/strings.hpp"

namespace rc {

void RowFilter::add_condition(std::string_view text) {
    const size_t start = text.find_first_of("=!<>");
    if (start == std::string_view::npos || trim(text.substr(0, start)).empty())
        fail("expected FIELD=VALUE, or another relation such as != or <");
    const std::string_view relation = text.substr(start, text.substr(start + 1).starts_with('=') ? 2 : 1);
    const std::string_view value = trim(text.substr(start + relation.size()));
    if (relation == "!") fail("expected != in place of !");
    if ((relation[0] == '<' || relation[0] == '>') && !parse_integer(value)) fail("{} needs a whole number", relation);
    Test& test = tests_.emplace_back();
    test.field = lower_case(trim(text.substr(0, start)));
    test.relation = relation;
    test.value = value;
}

void RowFilter::add_fields(std::string_view text) {
    for (const std::string_view field : split(text, ',')) tests_.emplace_back().field = lower_case(trim(field));
}

bool RowFilter::Test::holds_for(JsonView leaf) const {
    if (relation[0] == '=' || relation[0] == '!')
        return leaf.is_string() ? fits_pattern(name_key(without_tags(leaf.string())), name_key(value))
                                : (!leaf.is_null() || value != "*") && fits_pattern(leaf.text(), lower_case(value));
    if (!leaf.is_number()) return false;
    const double excess = leaf.real() - static_cast<double>(*parse_integer(value));
    return excess == 0 ? relation.size() == 2 : (excess < 0) == (relation[0] == '<');
}

bool RowFilter::Test::holds_within(JsonView view, std::string_view path) const {
    if (view.is_list()) {
        was_seen = true;
        return std::ranges::any_of(view.items(), [&](JsonView item) { return holds_within(item, path); });
    }
    if (path.empty()) {
        was_seen = true;
        return holds_for(view);
    }
    const std::string_view first = path.substr(0, path.find('.'));
    const auto member = view.is_object() ? view.find(first) : std::nullopt;
    return member && holds_within(*member, path.substr(std::min(path.size(), first.size() + 1)));
}

std::optional<std::string> RowFilter::apply(const std::string& line) const {
    const JsonDocument document(line);
    const JsonView row = document.root();
    if (!has_lines_.exchange(true)) {
        for (const auto& [key, member] : row.members()) first_keys_.emplace_back(key);
    }
    bool is_chosen = true;
    std::vector<std::string_view> kept;
    for (const Test& test : tests_) {
        if (test.relation.empty()) {
            kept.emplace_back(test.field);
            if (row.find(test.field)) test.was_seen = true;
        } else if (test.holds_within(row, test.field) == (test.relation == "!=")) {
            is_chosen = false;
        }
    }
    if (!is_chosen || kept.empty()) return is_chosen ? std::optional(line) : std::nullopt;
    kept.insert(kept.begin(), {"id", "region", "index", "group"});
    JsonWriter out;
    out.object([&] {
        for (auto key = kept.begin(); key != kept.end(); ++key) {
            const auto member = std::find(kept.begin(), key, *key) == key ? row.find(*key) : std::nullopt;
            if (member) out.key(*key).raw(member->text());
        }
    });
    return out.take();
}

void RowFilter::expect_known_fields() const {
    const std::vector<std::string_view> keys(first_keys_.begin(), first_keys_.end());
    for (const Test& test : tests_) {
        if (has_lines_ && !test.was_seen)
            fail("no record has the field \"{}\"{}", test.field, suggest(test.field, keys));
    }
}

}  // namespace rc
