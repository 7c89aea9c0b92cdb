#include "formats/interchange/model_origin.hpp"

#include "formats/assets/record.hpp"
#include "libs/text/strings.hpp"

namespace rc {

std::string ModelOrigin::text() const {
    return fmt::format("{} {}", brightness, to_base64(encode(model, kTargetBuild)));
}

ModelOrigin ModelOrigin::parse(std::string_view text) {
    return within(kOriginKey, [&] {
        const std::vector<std::string_view> words = split(trim(text), ' ');
        if (words.size() != 2) fail("expected a brightness and a model");
        const double brightness = JsonDocument(words[0]).root().real();
        if (brightness <= 0) fail("the brightness is {}", brightness);
        return ModelOrigin{decode<Model>(from_base64(words[1]), kTargetBuild), brightness};
    });
}

}  // namespace rc
