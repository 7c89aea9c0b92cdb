#pragma once

#include "formats/edit/map_changes.hpp"

namespace rc::cache_decode {

/// Writes what `diff` finds to standard output, as text or as JSON Lines.
class DiffPrinter {
public:
    DiffPrinter(const CacheSource& before, const CacheSource& after, bool is_json)
        : before_(before), after_(after), is_json_(is_json) {}

    void print(const RecordChange& change) const;
    /// All that differ at once, since a loc can move from one to another.
    void print_squares(std::span<const RecordChange> changes) const;
    void print_groups(std::span<const GroupChange> changes) const;

private:
    void print_places(const MapChanges& map, SquareId square) const;

    const CacheSource& before_;
    const CacheSource& after_;
    bool is_json_;
};

}  // namespace rc::cache_decode
