#include "libs/base/fields.hpp"

#include <algorithm>

namespace rc {

std::string_view take_field_name(std::string_view& names) {
    const std::string_view name = names.substr(0, names.find(','));
    names.remove_prefix(std::min(names.find_first_not_of(", ", name.size()), names.size()));
    return name;
}

}  // namespace rc
