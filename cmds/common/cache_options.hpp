#pragma once

#include "formats/assets/cache_source.hpp"
#include "libs/cli/command.hpp"
#include "libs/jobs/jobs.hpp"

namespace rc {

/// The options of every command that reads a cache.
struct CacheOptions {
    std::optional<Path> cache;
    std::optional<Path> keys;
    std::optional<Build> build;
    int threads = 0;

    void declare(Command& command);
    std::unique_ptr<CacheSource> open() const;
    Jobs jobs() const;
};

/// An option that takes a build up to `newest`, or r317.
void declare_build(Command& command, const std::string& name, std::optional<Build>& build, Build newest,
                   const std::string& help);

/// Opens a cache, and passes its notes on.
std::unique_ptr<CacheSource> open_cache(const Path& path, const std::optional<Path>& keys, std::optional<Build> build);

}  // namespace rc
