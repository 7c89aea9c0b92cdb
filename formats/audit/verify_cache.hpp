#pragma once

#include "formats/assets/cache_source.hpp"
#include "libs/jobs/jobs.hpp"

namespace rc {

struct CacheFinding {
    i32 index = 0;
    i32 group = 0;
    /// Such as "loc 1276". Empty if the finding is about the whole group.
    std::string record;
    std::string cause;

    std::string text() const;

    RC_FIELDS(CacheFinding, index, group, record, cause);
};

struct CacheReport {
    /// Those that the tables list, and among them those that were never downloaded.
    size_t groups = 0;
    size_t absent = 0;
    /// Those that decode to their last byte.
    size_t records = 0;
    std::vector<CacheFinding> damaged;
    /// Records that do not decode.
    std::vector<CacheFinding> gaps;
    /// Groups with files that have no public layout.
    std::vector<CacheFinding> opaque;
    /// Encrypted groups for which no key was given. One with a wrong key is damaged.
    std::vector<CacheFinding> locked;

    /// Files of revision 317 that were read, though the version list has another CRC for them, or none.
    std::vector<CacheFinding> misstated;

    bool passed() const { return damaged.empty() && gaps.empty(); }

    RC_FIELDS(CacheReport, groups, absent, records, damaged, gaps, opaque, locked, misstated);
};

/// Checks every group and decodes every record.
CacheReport verify_cache(const CacheSource& source, const Jobs& jobs);

}  // namespace rc
