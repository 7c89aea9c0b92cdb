#pragma once

// What the commands that write a file for each record have in common.

#include "cmds/common/cache_options.hpp"
#include "formats/assets/library.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/files/output.hpp"

namespace rc::exports {

struct BatchOptions {
    CacheOptions cache;
    std::vector<std::string> ids;
    Path output;

    void declare(Command& command);
    /// Those asked for, or else all.
    std::vector<i32> chosen(const Source& source, Kind kind) const;

    /// Reports the gaps. Fails if no record was made, or one is left out that was asked for by id.
    void expect_enough(const Library& library, Kind kind, size_t made, size_t wanted) const;
    /// Calls `write(id, folder)` for each chosen record, on all threads, and gives the exit status. `write` gives
    /// false for a gap.
    int write_each(const Library& library, Kind kind, FunctionRef<bool(i32, const OutputFolder&)> write) const;
    /// The same for ids that the caller has chosen.
    int write_each(const Library& library, Kind kind, const std::vector<i32>& all,
                   FunctionRef<bool(i32, const OutputFolder&)> write) const;
};

void declare_brightness(Command& command, double& brightness);

}  // namespace rc::exports
