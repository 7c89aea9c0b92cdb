#include "sim/replay/words.hpp"

#include <algorithm>

#include "libs/text/strings.hpp"

namespace rc {
namespace {

constexpr std::string_view kSeparators = " ,;";

/// A closing quote ends a word, which tells it from the apostrophe in 'Cook's assistant'.
size_t closing_quote(std::string_view line) {
    for (size_t at = line.find(line.front(), 1); at != std::string_view::npos; at = line.find(line.front(), at + 1)) {
        if (at + 1 == line.size() || line[at + 1] == '#' || kSeparators.find(line[at + 1]) != std::string_view::npos)
            return at;
    }
    fail("the quote in {:.40} is not closed", line);
}

}  // namespace

std::string tile_text(Tile at) {
    return at.level < 0 ? fmt::format("{} {}", at.x, at.y) : fmt::format("{} {} {}", at.x, at.y, at.level);
}

Words::Words(std::string_view line) {
    for (size_t start = 0;
         (start = line.find_first_not_of(kSeparators)) != std::string_view::npos && line[start] != '#';) {
        line.remove_prefix(start);
        const bool quoted = line.front() == '"' || line.front() == '\'';
        const size_t end = quoted ? closing_quote(line) + 1 : std::min(line.find_first_of(" ,;#"), line.size());
        words_.push_back({std::string(quoted ? line.substr(1, end - 2) : line.substr(0, end)), quoted});
        line.remove_prefix(end);
    }
}

std::string Words::peek() const {
    return done() || words_[next_].quoted ? "" : lower_case(words_[next_].text);
}

bool Words::next_is_number() const {
    const std::string word = peek();
    return !word.empty() && std::string_view("+-0123456789").find(word.front()) != std::string_view::npos;
}

bool Words::accept(std::string_view keyword) {
    if (peek() != keyword) return false;
    ++next_;
    return true;
}

std::string Words::take(std::string_view what) {
    if (done()) fail("expected {}, but the line ends", what);
    return words_[next_++].text;
}

std::string Words::name(std::string_view what) {
    std::string word = take(what);
    if (word.empty()) fail("expected {}, found an empty name", what);
    return word;
}

i64 Words::number(std::string_view what, i64 least, i64 most) {
    const std::string word = take(what);
    const auto value = parse_integer(word);
    if (!value || *value < least || *value > most)
        fail("expected {} (a whole number from {} to {}), found \"{:.40}\"", what, least, most, word);
    return *value;
}

Point Words::point() {
    const auto x = static_cast<int>(number("x", 0, kWorldSize - 1));
    return {x, static_cast<int>(number("y", 0, kWorldSize - 1))};
}

Tile Words::tile(int fallback) {
    const Point at = point();
    return {at, next_is_number() ? static_cast<int>(number("a level", 0, kLevels - 1)) : fallback};
}

size_t Words::choice(std::string_view what, std::span<const std::string_view> names) {
    std::string word = lower_case(take(what));
    std::ranges::replace(word, '-', '_');
    const auto found = std::ranges::find(names, word);
    if (found == names.end())
        fail("expected {}, found \"{:.40}\"{}", what, words_[next_ - 1].text, suggest(word, names));
    return static_cast<size_t>(found - names.begin());
}

void Words::expect_done() const {
    if (!done()) fail("expected the end of the line, found \"{:.40}\"", words_[next_].text);
}

}  // namespace rc
