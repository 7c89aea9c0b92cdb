#pragma once

#include <functional>

#include "formats/assets/source.hpp"
#include "formats/pack/collision_map.hpp"
#include "formats/pack/contents.hpp"
#include "libs/base/function_ref.hpp"

namespace rc {

struct Content;
class LandGraph;
class Lands;
class Legend;

/// A map that is made on load, with no locs and no spawns.
struct OwnMap {
    std::vector<BitPlane> planes;
    std::vector<CollisionEntry> entries;
    std::vector<Square> squares;
    Tile start;
};

/// A compiled world. Opening one reads its manifest and nothing else. It is thread safe, and its errors name the file.
class Pack final : public Source {
public:
    using Loader = std::function<std::shared_ptr<const Pack>()>;

    /// `content`, which has to be linked, and `map` take the place of the file's own. `load_released` is for a pack
    /// whose content comes from ours: see `as_released`.
    explicit Pack(PackFile file, std::shared_ptr<const Content> content = {}, std::shared_ptr<const OwnMap> map = {},
                  Loader load_released = {});
    ~Pack() override;
    static std::shared_ptr<const Pack> open(const Path& path);

    const PackFile& file() const { return file_; }
    const Manifest& manifest() const { return manifest_; }
    bool has_own_map() const { return own_map_ != nullptr; }

    /// Verified on the first call, and used in place.
    const CollisionMap& collision() const;
    /// A sentence with the cause, if the tile's square is closed to routes since its locs are unknown.
    std::optional<std::string> why_closed(Tile tile) const;
    /// Read and checked on the first call.
    const Content& content() const;
    /// Those that it stores. They are worked out for a pack that has none.
    Lands lands() const;
    /// Made on the first call.
    const LandGraph& land_graph() const;
    /// What the content's numbers stand for.
    const Legend& legend() const;
    /// The same pack with our own content as format version 1 had it, or null if it has none of ours but its file's.
    std::shared_ptr<const Pack> as_released() const;
    bool has_released_form() const { return static_cast<bool>(load_released_); }
    std::vector<NpcSpawn> npc_spawns() const;
    std::vector<Gap> gaps() const;
    /// A square's own locs, or none if they are a gap.
    std::optional<std::vector<PackedLoc>> locs(SquareId square) const;
    /// The locs of other squares, exported or not, that block some of this one.
    std::vector<PackedLoc> spilled_locs(SquareId square) const;
    /// Visits `ids` while each one's block is at hand, so that reading them all unpacks each block once.
    void for_each_id(Kind kind, FunctionRef<void(i32)> visit) const;

    std::string_view noun() const override { return "pack"; }
    Build build_of(Kind kind) const override;
    std::vector<i32> ids(Kind kind) const override;
    std::optional<RecordBytes> record(Kind kind, i32 id) const override;
    std::optional<i32> id_named(Kind kind, std::string_view name) const override;
    std::span<const SquareId> squares() const override;
    /// It also gives the terrain of the squares around the exported ones, if the pack has render data.
    Square square(SquareId id) const override;

private:
    template <class Decode>
    auto decode_chunk(Section section, u32 id, Decode&& decode) const -> std::optional<decltype(decode(ByteSpan()))>;
    std::shared_ptr<const RecordBlock> block(Kind kind, u32 id) const;

    PackFile file_;
    Manifest manifest_;
    std::shared_ptr<const OwnMap> own_map_;
    mutable std::mutex mutex_;
    mutable std::vector<CollisionEntry> collision_entries_;
    mutable std::optional<CollisionMap> collision_;
    mutable std::shared_ptr<const Content> content_;
    mutable std::shared_ptr<const Legend> legend_;
    mutable std::mutex land_graph_mutex_;
    mutable std::unique_ptr<const LandGraph> land_graph_;
    Loader load_released_;
    mutable std::once_flag loaded_released_;
    mutable std::shared_ptr<const Pack> released_;
    mutable std::vector<SquareId> squares_;
    /// The block of each kind that was used last.
    mutable std::map<Kind, std::shared_ptr<const RecordBlock>> blocks_;
};

/// A loc, and the flags that it puts on one tile.
struct Blocker {
    PackedLoc loc;
    CollisionFlags flags = 0;
};

/// Every loc that blocks a tile in some way.
std::vector<Blocker> blockers_of(const Pack& pack, Tile tile);

}  // namespace rc
