#include "libs/report/report.hpp"

#include <algorithm>
#include <map>

#include "libs/base/error.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

std::string as_text(const Report& report) {
    constexpr size_t kMostGapsShown = 20;
    constexpr std::array<std::string_view, 4> kLabels = {"ok", "FAIL", "gap", "skip"};
    std::string text;
    for (const FileReport& file : report.files) {
        text += fmt::format("{} ({})\n", file.file, file.type);
        size_t gaps = 0;
        for (const Check& check : file.checks) {
            if (check.outcome == Outcome::gap && ++gaps > kMostGapsShown) continue;
            text += fmt::format("  {:<4}  {}{}{}\n", kLabels[static_cast<size_t>(check.outcome)], check.name,
                                check.detail.empty() ? "" : ": ", check.detail);
        }
        if (gaps > kMostGapsShown)
            text += fmt::format("        and {}; --format json lists them all\n",
                                count_of(gaps - kMostGapsShown, "more gap"));
    }
    text +=
        fmt::format("{}: {} ok, {}, {}\n", report.passed() ? "Valid" : "NOT valid",
                    count_of(report.count(Outcome::passed), "check"),
                    count_of(report.count(Outcome::failed), "failure"), count_of(report.count(Outcome::gap), "gap"));
    return printable(text);
}

std::string as_json(const Report& report) {
    JsonWriter out(4);
    out.object([&] {
        out.field("valid", report.passed());
        out.field("failures", report.count(Outcome::failed));
        out.field("gaps", report.count(Outcome::gap));
        out.field("files", report.files);
    });
    out.end_line();
    return out.take();
}

std::string attribute(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        const bool is_special = std::string_view("<>&\"'\n").find(letter) != std::string_view::npos;
        escaped += is_special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    }
    return escaped;
}

std::string as_junit(const Report& report) {
    std::string xml =
        fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\">\n", report.program);
    // CI systems keep one result for each name.
    std::map<std::pair<std::string, std::string>, int> uses;
    for (const FileReport& file : report.files) {
        std::string cases;
        size_t failures = 0;
        size_t skipped = 0;
        for (const Check& check : file.checks) {
            std::string name = check.name;
            while (uses.contains({file.file, name}))
                name = fmt::format("{} ({})", check.name, ++uses[{file.file, check.name}]);
            uses[{file.file, name}] = 1;
            cases += fmt::format(R"(    <testcase classname="{0}" name="{1}" file="{0}")", attribute(file.file),
                                 attribute(name));
            if (check.line) cases += fmt::format(R"( line="{}")", *check.line);
            if (check.outcome == Outcome::passed) {
                cases += "/>\n";
                continue;
            }
            const bool fails = check.outcome == Outcome::failed || (check.outcome == Outcome::gap && report.strict);
            ++(fails ? failures : skipped);
            cases += fmt::format("><{} message=\"{}\"/></testcase>\n", fails ? "failure" : "skipped",
                                 attribute(check.detail));
        }
        xml += fmt::format(
            "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n{}  </testsuite>\n",
            attribute(file.file), file.checks.size(), failures, skipped, cases);
    }
    return xml + "</testsuites>\n";
}

}  // namespace

bool FileReport::run(std::string name, FunctionRef<std::string()> check) {
    try {
        std::string detail = check();
        checks.push_back({std::move(name), Outcome::passed, std::move(detail)});
        return true;
    } catch (const Error& error) {
        std::string_view cause = error.what();
        if (cause.starts_with(file + ": ")) cause.remove_prefix(file.size() + 2);
        checks.push_back({std::move(name), Outcome::failed, std::string(cause)});
        return false;
    }
}

bool FileReport::has_failure() const {
    return std::ranges::count(checks, Outcome::failed, &Check::outcome) > 0;
}

size_t Report::count(Outcome outcome) const {
    i64 total = 0;
    for (const FileReport& file : files) total += std::ranges::count(file.checks, outcome, &Check::outcome);
    return static_cast<size_t>(total);
}

std::string Report::render(ReportFormat format) const {
    if (format == ReportFormat::text) return as_text(*this);
    return format == ReportFormat::json ? as_json(*this) : as_junit(*this);
}

}  // namespace rc
