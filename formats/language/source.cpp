#include "formats/language/source.hpp"

#include <algorithm>

#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"

namespace rc::rcs {
namespace {

std::string_view line_numbered(std::string_view text, i32 number) {
    for (; number > 1 && text.find('\n') != std::string_view::npos; --number) text.remove_prefix(text.find('\n') + 1);
    return text.substr(0, text.find('\n'));
}

/// The line, and below it a mark at the column. Of a long line it shows the part around that.
std::string excerpt(std::string_view line, i32 column) {
    constexpr i32 kMostBefore = 120;
    constexpr i32 kMostAfter = 120;
    std::string shown;
    std::string mark;
    for (i32 at = 1; !line.empty() && at < column + kMostAfter; ++at) {
        const char32_t character = take_character(line);
        if (at < column - kMostBefore) continue;
        append_character(shown, character == '\t' || character == kInvalidCharacter ? U' ' : character);
        if (at < column) mark += ' ';
    }
    return fmt::format("\n    {}\n    {}^", shown, mark);
}

}  // namespace

std::string Site::place() const {
    const std::vector<JsonView>& origins = source->origins;
    if (origins.empty()) return fmt::format("{}:{}:{}", source->name, at.line, at.column);
    return origins[std::min(static_cast<size_t>(std::max(at.line, 1)), origins.size()) - 1].path();
}

std::string Site::describe(std::string_view cause) const {
    const std::string where = place();
    const std::string text = where.empty() ? std::string(cause) : fmt::format("{}: {}", where, cause);
    return source->origins.empty() ? text + excerpt(line_numbered(source->text, at.line), at.column) : text;
}

std::string describe(std::vector<Diagnostic> diagnostics, bool names_json_file) {
    constexpr size_t kMostShown = 100;
    const auto key = [](const Diagnostic& one) { return std::tie(one.site.source->name, one.site.at, one.cause); };
    std::ranges::stable_sort(diagnostics, {}, key);
    std::vector<std::string> texts;
    for (size_t i = 0; i < diagnostics.size(); ++i) {
        if (texts.size() == kMostShown) {
            texts.push_back(fmt::format("and {} more", diagnostics.size() - i));
            break;
        }
        const bool is_repeated = i > 0 && diagnostics[i - 1].site.source->text == diagnostics[i].site.source->text &&
                                 key(diagnostics[i - 1]) == key(diagnostics[i]);
        const Site& site = diagnostics[i].site;
        const bool has_prefix = names_json_file && !site.source->origins.empty() && !site.source->name.empty();
        if (!is_repeated)
            texts.push_back((has_prefix ? site.source->name + ": " : "") + site.describe(diagnostics[i].cause));
    }
    return join(texts, "\n");
}

void throw_fault(Position at, fmt::string_view format, fmt::format_args args) {
    throw Fault{at, fmt::vformat(format, args)};
}

}  // namespace rc::rcs
