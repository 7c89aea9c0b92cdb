#include "libs/json/view.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

using nlohmann::json;

/// Builds the tree from the parser's events. The library's own builder keeps the last of two equal keys in silence.
class TreeBuilder {
public:
    explicit TreeBuilder(json& root) : slot_(&root) {}

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(i64 value) { return add(value); }
    bool number_unsigned(u64 value) { return add(value); }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    static bool binary(json::binary_t& /*value*/) { return false; }
    bool start_object(size_t /*size*/) { return open(json::object()); }
    bool start_array(size_t /*size*/) { return open(json::array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        const auto [member, is_new] = open_.back()->emplace(name, nullptr);
        if (!is_new) fail("the key \"{}\" occurs twice in one object", name);
        slot_ = &member.value();
        return true;
    }

    static bool parse_error(size_t /*offset*/, const std::string& /*token*/, const json::exception& error) {
        const std::string_view message = error.what();
        const size_t place = message.find("line ");
        fail("not valid JSON: {:.300}",
             message.substr(place != std::string_view::npos ? place : message.find(']') + 2));
    }

private:
    bool add(json value) {
        if (!open_.empty() && open_.back()->is_array()) slot_ = &open_.back()->emplace_back();
        *slot_ = std::move(value);
        return true;
    }

    bool open(json container) {
        if (open_.size() == JsonDocument::kMostDepth) fail("the JSON is nested over {} deep", open_.size());
        add(std::move(container));
        open_.push_back(slot_);
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    json* slot_;
    std::vector<json*> open_;
};

void parse_into(json& root, std::string_view text) {
    TreeBuilder builder(root);
    json::sax_parse(text, &builder, json::input_format_t::json, true, true);
}

/// Paths are needed only for errors, so a view carries none, and its node is searched for.
bool find_path(const json& from, const json* wanted, std::string& path) {
    if (&from == wanted) return true;
    if (!from.is_structured()) return false;
    for (const auto& child : from.items()) {
        if (!find_path(child.value(), wanted, path)) continue;
        path.insert(0, from.is_array() ? fmt::format("[{}]", child.key()) : fmt::format(".{}", child.key()));
        return true;
    }
    return false;
}

}  // namespace

bool JsonView::is_null() const {
    return node_->is_null();
}

bool JsonView::is_string() const {
    return node_->is_string();
}

bool JsonView::is_number() const {
    return node_->is_number();
}

bool JsonView::is_list() const {
    return node_->is_array();
}

bool JsonView::is_object() const {
    return node_->is_object();
}

bool JsonView::boolean() const {
    expect(node_->is_boolean(), "true or false");
    return node_->get<bool>();
}

i64 JsonView::integer(i64 least, i64 most) const {
    const bool exact_real = node_->is_number_float() && std::abs(real()) < 0x1p53 && real() == std::trunc(real());
    expect(node_->is_number_integer() || exact_real, "a whole number");
    const auto number = node_->get<i64>();
    if (number < least || number > most || (node_->is_number_unsigned() && number < 0)) {
        reject("{} is outside {} to {}", text(), least, most);
    }
    return number;
}

double JsonView::real() const {
    if (*node_ == "nan") return std::numeric_limits<double>::quiet_NaN();
    if (*node_ == "inf") return std::numeric_limits<double>::infinity();
    if (*node_ == "-inf") return -std::numeric_limits<double>::infinity();
    expect(is_number(), "a number");
    return node_->get<double>();
}

float JsonView::single() const {
    constexpr double kRoundsToInfinity = 0x1.ffffffp127;
    const double number = real();
    if (std::isfinite(number) && std::abs(number) >= kRoundsToInfinity) reject("{} is too large", text());
    return static_cast<float>(number);
}

const std::string& JsonView::string() const {
    expect(is_string(), "a string");
    return node_->get_ref<const std::string&>();
}

size_t JsonView::choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, lower_case(trim(string())));
    if (found == names.end()) reject("\"{}\" is unknown{}", string(), suggest(string(), names));
    return static_cast<size_t>(found - names.begin());
}

size_t JsonView::size() const {
    expect(is_list(), "a list");
    return node_->size();
}

JsonView JsonView::operator[](size_t index) const {
    if (index >= size()) reject("expected at least {} entries, found {}", index + 1, size());
    return {(*node_)[index], *root_};
}

std::vector<JsonView> JsonView::items() const {
    std::vector<JsonView> views;
    views.reserve(size());
    for (const json& item : *node_) views.emplace_back(item, *root_);
    return views;
}

JsonView JsonView::at(std::string_view key) const {
    const auto member = find(key);
    if (!member) reject("\"{}\" is missing", key);
    return *member;
}

std::optional<JsonView> JsonView::find(std::string_view key) const {
    expect(is_object(), "an object");
    const auto member = node_->find(std::string(key));
    return member == node_->end() ? std::nullopt : std::optional(JsonView(*member, *root_));
}

std::vector<JsonView> JsonView::items_of(std::string_view key) const {
    const auto member = find(key);
    return member ? member->items() : std::vector<JsonView>();
}

std::vector<std::pair<std::string_view, JsonView>> JsonView::members() const {
    expect(is_object(), "an object");
    std::vector<std::pair<std::string_view, JsonView>> views;
    for (const auto& [key, member] : node_->get_ref<const json::object_t&>()) {
        views.emplace_back(key, JsonView(member, *root_));
    }
    return views;
}

void JsonView::allow_only(std::span<const std::string_view> keys) const {
    for (const auto& [key, member] : members()) {
        if (std::ranges::find(keys, key) == keys.end()) reject("the key \"{}\" is unknown{}", key, suggest(key, keys));
    }
}

std::string JsonView::path() const {
    std::string path;
    find_path(*root_, node_, path);
    return path.starts_with('.') ? path.substr(1) : path;
}

std::string JsonView::text() const {
    return node_->dump();
}

bool JsonView::operator==(const JsonView& other) const {
    return *node_ == *other.node_;
}

void JsonView::reject_with(const std::string& cause) const {
    if (node_ == root_) throw Error(cause);
    fail("{}: {}", path(), cause);
}

void JsonView::expect(bool holds, std::string_view kind) const {
    if (!holds) reject("expected {}, found {:.60}", kind, text());
}

JsonDocument::JsonDocument(std::string_view text) : root_(std::make_shared<json>()) {
    try {
        parse_into(*root_, text);
    } catch (const Error&) {
        // Only text that is invalid as it stands is straightened, so that curly quotes inside strings survive.
        const std::string plain = plain_typography(text);
        if (plain == text) throw;
        parse_into(*root_, plain);
    }
}

JsonDocument JsonDocument::load(const Path& path) {
    const std::string text = read_text_file(path);
    return within(path.string(), [&] { return JsonDocument(text); });
}

}  // namespace rc
