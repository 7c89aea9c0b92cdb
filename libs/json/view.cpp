#include "libs/json/view.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <nlohmann/json.hpp>

#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

using nlohmann::json;

/// A value takes 16 bytes or more in the tree, and as few as 2 in the text.
constexpr size_t kMostValues = 10'000'000;

/// Builds the tree from the parser's events. The library's own builder keeps the last of two equal keys in silence.
class TreeBuilder {
public:
    using TakeEntry = std::function<void(std::string_view key, const json& entry)>;

    /// With `take`, each entry of the outermost list or object is handed over once it is whole, and is not kept.
    explicit TreeBuilder(json& root, TakeEntry take = {}) : slot_(&root), take_(std::move(take)) {}

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(i64 value) { return add(value); }
    bool number_unsigned(u64 value) { return add(value); }
    /// Spreadsheets and scripts write 15 as 15.0.
    bool number_float(double value, const std::string& /*text*/) {
        const bool is_whole =
            std::abs(value) < 0x1p53 && value == std::trunc(value) && !(value == 0 && std::signbit(value));
        return is_whole ? add(static_cast<i64>(value)) : add(value);
    }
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
    void store(json value) {
        if (++values_ > kMostValues) fail("the JSON has over {}", count_of(kMostValues, "value"));
        if (!open_.empty() && open_.back()->is_array()) slot_ = &open_.back()->emplace_back();
        *slot_ = std::move(value);
    }

    bool add(json value) {
        store(std::move(value));
        return end_value();
    }

    bool open(json container) {
        if (open_.size() == JsonDocument::kMostDepth) fail("the JSON is nested over {} deep", open_.size());
        store(std::move(container));
        open_.push_back(slot_);
        return true;
    }

    bool close() {
        open_.pop_back();
        return end_value();
    }

    bool end_value() {
        if (open_.size() != 1 || !take_) return true;
        json& outermost = *open_.front();
        take_(outermost.is_object() ? outermost.begin().key() : std::to_string(taken_), outermost.front());
        outermost.clear();
        ++taken_;
        values_ = 0;
        return true;
    }

    json* slot_;
    TakeEntry take_;
    size_t taken_ = 0;
    size_t values_ = 0;
    std::vector<json*> open_;
};

void parse_into(json& root, std::string_view text, TreeBuilder::TakeEntry take = {}) {
    root = nullptr;
    TreeBuilder builder(root, std::move(take));
    json::sax_parse(text, &builder, json::input_format_t::json, true, true);
}

/// The offset after the string or comment that starts at `at`, or else after that character.
size_t end_of_token(std::string_view text, size_t at) {
    const std::string_view start = text.substr(at, 2);
    if (start == "//") return std::min(text.find('\n', at), text.size());
    if (start == "/*") return std::min(text.find("*/", at + 2), text.size() - 2) + 2;
    if (text[at] != '"') return at + 1;
    while (++at < text.size() && text[at] != '"') at += text[at] == '\\' ? 1 : 0;
    return at + 1;
}

/// Blanks each comma that follows the last entry of a list or an object.
std::string without_last_commas(std::string_view text) {
    std::string mended(text);
    char before = ',';
    size_t comma = std::string::npos;
    for (size_t at = 0; at < text.size(); at = end_of_token(text, at)) {
        const char letter = text[at];
        if (std::string_view(" \t\r\n/").find(letter) != std::string_view::npos) continue;
        if ((letter == ']' || letter == '}') && comma != std::string::npos) mended[comma] = ' ';
        comma = letter == ',' && before != '[' && before != '{' ? at : std::string::npos;
        before = letter;
    }
    return mended;
}

/// Mends text only while it is invalid, and the mildest way first, so that curly quotes inside strings survive.
void parse_leniently(std::string_view text, FunctionRef<void(std::string_view text)> parse, size_t step = 0) {
    using Mend = std::string (*)(std::string_view);
    static constexpr std::array<Mend, 2> kMends = {
        [](std::string_view broken) { return without_last_commas(decode_text(bytes_of(broken))); },
        [](std::string_view broken) { return without_last_commas(plain_typography(broken)); }};
    try {
        parse(text);
    } catch (const Error&) {
        for (; step < kMends.size(); ++step) {
            const std::string mended = kMends[step](text);
            if (mended != text) return parse_leniently(mended, parse, step + 1);
        }
        if (trim(text).empty()) fail("it is empty, but JSON is expected");
        throw;
    }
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
    expect(node_->is_number_integer() || *node_ == 0, "a whole number");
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
    const auto found = std::ranges::find(names, folded(string()));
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
    return printable(node_->dump());  // The library leaves the control codes from 0x7F on as they are.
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
    parse_leniently(text, [&](std::string_view valid) { parse_into(*root_, valid); });
}

void for_each_json_entry(std::string_view text, FunctionRef<void(std::string_view key, JsonView entry)> use) {
    json root;
    size_t used = 0;
    // After a slip in the text was mended, it is parsed anew, past the entries that were used.
    parse_leniently(text, [&](std::string_view valid) {
        size_t seen = 0;
        parse_into(root, valid, [&](std::string_view key, const json& entry) {
            if (seen++ < used) return;
            use(key, JsonView(entry, entry));
            ++used;
        });
    });
}

std::string JsonDocument::mended(std::string_view text) {
    json root;
    std::string parsed;
    parse_leniently(text, [&](std::string_view valid) {
        parse_into(root, valid);
        parsed = valid;
    });
    return parsed;
}

JsonDocument JsonDocument::load(const Path& path) {
    const std::string text = read_text_file(path);
    return within(path.string(), [&] { return JsonDocument(text); });
}

}  // namespace rc
