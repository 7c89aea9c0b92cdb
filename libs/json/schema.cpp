#include "libs/json/schema.hpp"

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "libs/text/strings.hpp"

namespace rc {
namespace {

using valijson::adapters::NlohmannJsonAdapter;

/// Follows valijson's context, which is "<root>" and then "[key]" or "[index]" for each step.
JsonView follow(JsonView value, std::span<const std::string> context) {
    for (const std::string& step : context.subspan(1)) {
        const std::string_view inner = std::string_view(step).substr(1, step.size() - 2);
        if (value.is_list()) {
            value = value[parse_unsigned(inner).value_or(0)];
        } else if (const auto member = value.is_object() ? value.find(inner) : std::nullopt) {
            value = *member;
        }
    }
    return value;
}

/// Rewords the two messages that do not say what is wrong.
[[noreturn]] void reject(JsonView value, std::string_view description) {
    if (description.find("could not be validated using 'properties'") != std::string_view::npos) {
        const std::string_view quoted = description.substr(description.rfind(": '") + 3);
        value.reject("the key \"{}\" is unknown", quoted.substr(0, quoted.rfind('\'')));
    }
    if (description.starts_with("Value type not permitted")) value.reject("{:.60} has the wrong type", value.text());
    if (value.is_object() || value.is_list()) value.reject("{}", description);
    value.reject("{:.60} is not allowed: {}", value.text(), description);
}

}  // namespace

struct JsonSchema::Parsed {
    valijson::Schema schema;
};

JsonSchema::JsonSchema(ByteSpan text) {
    const JsonDocument document(text_of(text));
    auto parsed = std::make_shared<Parsed>();
    valijson::SchemaParser().populateSchema(NlohmannJsonAdapter(document.root().node()), parsed->schema);
    parsed_ = std::move(parsed);
}

void JsonSchema::check(JsonView value) const {
    const NlohmannJsonAdapter adapter(value.node());
    valijson::Validator validator;
    // Collecting messages is slow, so it is left to a second pass over what is known to be wrong.
    if (validator.validate(parsed_->schema, adapter, nullptr)) return;
    valijson::ValidationResults results;
    validator.validate(parsed_->schema, adapter, &results);
    valijson::ValidationResults::Error first{{"<root>"}, "it does not fit the schema"};
    results.popError(first);
    reject(follow(value, first.context), first.description);
}

std::string format_of(JsonView root) {
    const auto format = root.is_object() ? root.find("format") : std::nullopt;
    return format && format->is_string() ? format->string() : "";
}

void check_json_file(JsonView root, std::string_view format, int newest_version, ByteSpan schema) {
    if (format_of(root) != format) fail("expected an object with \"format\": \"{}\"", format);
    const i64 version = root.at("version").integer();
    if (version > newest_version) {
        fail("has version {}, but this rc-tools reads up to version {}; upgrade rc-tools", version, newest_version);
    }
    JsonSchema(schema).check(root);
}

}  // namespace rc
