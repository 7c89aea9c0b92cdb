#include "formats/scene/face_order.hpp"

#include <algorithm>

namespace rc {
namespace {

/// Faces of this priority and the next are not drawn in their turn, but among the others by depth.
constexpr int kFirstLoosePriority = 10;

}  // namespace

std::vector<const MeshFace*> painting_order(std::span<const FaceAtDepth> faces) {
    std::array<std::vector<FaceAtDepth>, kFirstLoosePriority + 2> ranks;
    for (const FaceAtDepth& one : faces) ranks[std::min<size_t>(one.face->priority, ranks.size() - 1)].push_back(one);
    for (auto& rank : ranks)
        std::stable_sort(rank.begin(), rank.end(), [](const auto& a, const auto& b) { return a.depth > b.depth; });
    std::vector<FaceAtDepth> loose = ranks[kFirstLoosePriority];
    loose.insert(loose.end(), ranks.back().begin(), ranks.back().end());

    std::vector<const MeshFace*> order;
    size_t next_loose = 0;
    const auto add_loose_behind = [&](size_t first, size_t second) {
        i64 sum = 0;
        for (const size_t rank : {first, second}) {
            for (const FaceAtDepth& sorted : ranks[rank]) sum += sorted.depth;
        }
        const i64 count = std::ssize(ranks[first]) + std::ssize(ranks[second]);
        while (next_loose < loose.size() && (count == 0 || loose[next_loose].depth * count > sum))
            order.push_back(loose[next_loose++].face);
    };
    for (size_t rank = 0; rank < kFirstLoosePriority; ++rank) {
        if (rank == 0) add_loose_behind(1, 2);
        if (rank == 3) add_loose_behind(3, 4);
        if (rank == 5) add_loose_behind(6, 8);
        for (const FaceAtDepth& sorted : ranks[rank]) order.push_back(sorted.face);
    }
    while (next_loose < loose.size()) order.push_back(loose[next_loose++].face);
    return order;
}

}  // namespace rc
