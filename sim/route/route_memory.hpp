#pragma once

#include <memory>
#include <vector>

#include "sim/route/live_map.hpp"
#include "sim/route/route.hpp"

namespace rc {

/// Routes that were found, for when they are asked for again. In an arena that is most of them, in any world.
/// A route depends only on the map and the request, so this changes no result. It allocates only when it is made.
class RouteMemory {
public:
    RouteMemory() : entries_(kEntries) {}

    /// Gives the route that `find()` would.
    template <class Find>
    Route recall(const LiveMap& map, const RouteRequest& request, Find&& find) {
        Entry* entry = entry_for(map, request);
        if (entry == nullptr) return find();
        if (!entry->is_known) entry->route = find();
        entry->is_known = true;
        return entry->route;
    }

private:
    static constexpr size_t kEntries = 2048;
    static constexpr size_t kMostPatches = 4;

    struct Key {
        /// Rises with each other pack, which forgets all entries at once.
        u32 era = 0;
        Tile from;
        i16 size = 0;
        Goal goal;
        bool move_near = false;
        SmallList<CollisionPatch, kMostPatches> patches;
    };
    struct Entry {
        Key key;
        bool is_known = false;
        Route route;
    };

    /// Null if the map has too many patches.
    Entry* entry_for(const LiveMap& map, const RouteRequest& request);

    std::vector<Entry> entries_;
    std::weak_ptr<const void> map_;
    u32 era_ = 0;
};

}  // namespace rc
