#include "tests/fuzz/fuzzer/json_changes.hpp"

#include <nlohmann/json.hpp>

#include "tests/fuzz/field_changes.hpp"

namespace rc::test {
namespace {

using Json = nlohmann::json;

std::vector<Json*> values_under(Json& root) {
    std::vector<Json*> all = {&root};
    for (size_t i = 0; i < all.size(); ++i) {
        if (!all[i]->is_structured()) continue;
        for (Json& inner : *all[i]) all.push_back(&inner);
    }
    return all;
}

template <class Range>
auto& any_of(Range& range, Random& random) {
    return range[static_cast<size_t>(random.below(static_cast<int>(std::size(range))))];
}

/// Scripts are strings, so the numbers in those count too.
void change_number_in(std::string& text, Random& random) {
    const size_t first =
        text.find_first_of("0123456789", static_cast<size_t>(random.below(static_cast<int>(text.size()))));
    if (first != std::string::npos)
        text.replace(first, text.find_first_not_of("0123456789", first) - first, std::to_string(edge_number(random)));
}

void change_members(Json& value, const Json& given, Random& random) {
    if (value.is_object() && given.is_object() && !given.empty()) {
        const auto member = std::next(given.begin(), random.below(static_cast<int>(given.size())));
        value[member.key()] = *member;
    } else if (!value.empty()) {
        const auto member = std::next(value.begin(), random.below(static_cast<int>(value.size())));
        if (value.is_array() && random.chance(1, 2)) {
            value.push_back(random.chance(1, 2) ? Json(*member) : given);
        } else {
            value.erase(member);
        }
    }
}

}  // namespace

std::optional<std::string> changed_json(std::string_view text, std::string_view donor, Random random,
                                        const std::function<void(std::string&)>& change_text) {
    constexpr size_t kMostBrackets = 2000;
    if (std::ranges::count(text, '[') + std::ranges::count(donor, '[') > static_cast<i64>(kMostBrackets)) return {};
    Json root = Json::parse(text, nullptr, false, true);
    Json other = Json::parse(donor, nullptr, false, true);
    if (root.is_discarded() || other.is_discarded()) return {};
    const std::vector<Json*> own = values_under(root);
    const std::vector<Json*> offered = values_under(other);
    Json& value = *any_of(own, random);
    const Json* given = any_of(offered, random);
    for (int tries = 0; tries < 8 && given->type() != value.type(); ++tries) given = any_of(offered, random);

    if (random.chance(1, 5) || value.is_null()) {
        value = *given;
    } else if (value.is_structured()) {
        change_members(value, *given, random);
    } else if (value.is_string()) {
        auto& string = value.get_ref<std::string&>();
        random.chance(1, 2) ? change_number_in(string, random) : change_text(string);
    } else if (value.is_boolean()) {
        value = !value.get<bool>();
    } else {
        value = edge_number(random);
    }
    return root.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace rc::test
