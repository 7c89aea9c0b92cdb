#include "formats/assets/build.hpp"

#include <fmt/format.h>

#include "libs/json/view.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/strings.hpp"

namespace rc {

Build Build::named(std::string_view text) {
    if (lower_case(trim(text)) == kRevision317.name()) return kRevision317;
    const i64 number = parse_integer(trim(text)).value_or(0);
    if (number < 1 || number > Builds().last)
        fail("\"{:.40}\" is not a build; expected a number from 1 to {}, or {}", text, Builds().last, kRevision317);
    return static_cast<int>(number);
}

std::string Build::name() const {
    return fmt::format("{}{}", era() == Era::old_school ? "" : "r", number());
}

template <std::same_as<Build> Exactly>
void to_json(JsonWriter& out, Exactly build) {
    build.era() == Era::old_school ? out.value(build.number()) : out.value(build.name());
}

template void to_json(JsonWriter&, Build);

void from_json(JsonView view, Build& build) {
    build = view.is_string() && view.string() == kRevision317.name()
                ? kRevision317
                : Build(static_cast<int>(view.integer(1, Builds().last)));
}

}  // namespace rc

fmt::appender fmt::formatter<rc::Build>::format(rc::Build build, fmt::format_context& context) const {
    return fmt::formatter<fmt::string_view>::format(build.name(), context);
}
