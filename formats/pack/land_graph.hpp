#pragma once

// The doors and transports between a map's lands, whoever may take them. It follows from the lands and the content.

#include "formats/pack/lands.hpp"
#include "formats/rules/content.hpp"

namespace rc {

/// A node is a land, or a solid tile that a door or a transport can put one on.
class LandGraph {
public:
    /// Where the transports start that can be taken anywhere. It is also the node of the tiles that have none.
    static constexpr u32 kAnywhere = 0;

    struct Link {
        u32 from = kAnywhere;
        u32 to = kAnywhere;
        Tile at;
        /// Unless it is a passage: a straight step, which a door may be in the way of.
        Point step;
        i32 passage = -1;
    };

    LandGraph(Lands lands, const Content& content);

    /// False if its networks have too many pairs of stops. It then has no links, and says nothing.
    bool is_whole() const { return is_whole_; }
    u32 node_count() const { return lands_.end() + static_cast<u32>(solids_.size()); }
    u32 node_at(Tile tile) const;

    const Link& link(u32 number) const { return links_[number]; }
    /// The numbers of a node's links.
    std::span<const u32> leaving(u32 node) const { return leaving_.of(node); }
    std::span<const u32> entering(u32 node) const { return entering_.of(node); }
    /// For each node, 1 if links lead there from kAnywhere, and else 0.
    const std::vector<u8>& reached_from_anywhere() const { return reached_from_anywhere_; }

private:
    struct Index {
        std::vector<u32> firsts;
        std::vector<u32> links;

        std::span<const u32> of(u32 node) const {
            return std::span(links).subspan(firsts[node], firsts[node + 1] - firsts[node]);
        }
    };

    Index index_by(u32 Link::*end) const;
    std::vector<u8> reached_from(u32 start) const;

    Lands lands_;
    bool is_whole_;
    /// Their tile values, in rising order.
    std::vector<i32> solids_;
    std::vector<Link> links_;
    Index leaving_;
    Index entering_;
    std::vector<u8> reached_from_anywhere_;
};

}  // namespace rc
