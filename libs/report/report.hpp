#pragma once

#include <optional>

#include "libs/base/fields.hpp"
#include "libs/base/function_ref.hpp"

namespace rc {

enum class Outcome : u8 { passed, failed, gap, skipped };
RC_ENUM_NAMES(Outcome, "passed", "failed", "gap", "skipped");

struct Check {
    std::string name;
    Outcome outcome = Outcome::passed;
    std::string detail;
    /// Of the file, from 1.
    std::optional<u64> line;

    RC_FIELDS(Check, name, outcome, detail, line);
};

/// The checks of one file.
struct FileReport {
    std::string file;
    /// Such as "pack".
    std::string type;
    std::vector<Check> checks;

    /// Adds a check that passes with the detail that `check` gives, or fails with its Error. Gives whether it passed.
    bool run(std::string name, FunctionRef<std::string()> check);

    bool has_failure() const;

    RC_FIELDS(FileReport, file, type, checks);
};

enum class ReportFormat : u8 { text, json, junit };
RC_ENUM_NAMES(ReportFormat, "text", "json", "junit");

struct Report {
    std::vector<FileReport> files;
    /// Whether a gap is a failure.
    bool strict = false;
    std::string program = "rc-validate";

    size_t count(Outcome outcome) const;
    bool passed() const { return count(Outcome::failed) == 0 && (!strict || count(Outcome::gap) == 0); }
    std::string render(ReportFormat format) const;
};

}  // namespace rc
