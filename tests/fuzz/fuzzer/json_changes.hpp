#pragma once

#include <functional>
#include <optional>
#include <string>

#include "libs/base/random.hpp"

namespace rc::test {

/// The text with one of its values removed, repeated or replaced, perhaps by one of `donor`'s. `change_text` changes a
/// string. None if either is not JSON.
std::optional<std::string> changed_json(std::string_view text, std::string_view donor, Random random,
                                        const std::function<void(std::string&)>& change_text);

}  // namespace rc::test
