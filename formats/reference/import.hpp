#pragma once

// What importers work with. Each turns a source's rows into entries of our JSON, in the cache's ids.

#include "formats/compile/content/content_compiler.hpp"
#include "formats/pack/collision_map.hpp"
#include "formats/reference/joins.hpp"
#include "formats/reference/published.hpp"
#include "formats/reference/reference.hpp"
#include "libs/base/function_ref.hpp"

namespace rc {

/// A row that is sound, but about something that this cache lacks.
class Misfit : public Error {
public:
    using Error::Error;
};

/// What published rows are joined to.
struct ImportTarget {
    /// Without a cache it has no records, and the sources define items and NPCs in today's ids.
    const Library& library;
    bool has_cache = true;
    /// The exported squares, sorted.
    std::span<const SquareId> squares;
    Notes notes;
    /// Of those squares. Null if there are none.
    const CollisionMap* collision = nullptr;
};

struct NpcSpawnOffer {
    NpcJoin::Found npc;
    /// The publisher's name and id, for messages.
    std::string subject;
    Tile at;
    i32 wander = SpawnEntry().wander;
    IdEra era = IdEra::today;
    /// As the source has it.
    i32 listed_id = -1;
};

/// The order in which sources are read. Later stages refer to what earlier ones define, and the last to our own rules.
enum class Stage : u8 { items, npcs, rest, last };

class Import {
public:
    Import(ContentCompiler& compiler, const ImportTarget& target, std::vector<const PublishedFile*> files);

    const ImportTarget& target() const { return target_; }
    const Library& library() const { return target_.library; }
    Catalogue& catalogue() { return compiler_.catalogue(); }
    const Content& content() { return compiler_.catalogue().content(); }
    /// Never without a cache, since a rules pack's square is no part of the game's map.
    bool is_exported(Tile tile) const;

    /// Calls `use` for each row of the source's files, in order. A row for which it throws is skipped, and is a gap
    /// whose subject starts with `noun`. Fails if a file is not JSON, or if all of several rows are broken.
    void each_row(std::string_view noun, FunctionRef<void(JsonView row)> use);
    /// The same for another source's files, if they were given, for an importer that needs two.
    void each_row_of(std::string_view source, std::string_view noun, FunctionRef<void(JsonView row)> use);
    /// The name of the importer that is running.
    const std::string& source() const { return source_; }
    /// Of the row in hand.
    const Path& path() const { return file_->path; }
    const std::string& row_place() const { return place_; }

    /// Compiles an entry of one of our tables, such as "areas". Fails if it is wrong.
    void add(const std::string& table, const Entry& entry);
    /// Its subject is the noun and the name, and rc-validate counts gaps by that noun.
    void gap(std::string_view noun, std::string_view name, std::string cause, Tile at = Gap().at) const;

    /// Once the sources of items have been read. None if there is no such item; `need_item` throws a Misfit instead.
    ItemId item(IdEra era, i32 id, std::string_view name = {}) { return items_.find(era, id, name); }
    ItemId need_item(IdEra era, i32 id, std::string_view name = {});
    std::string describe_item(IdEra era, i32 id) const { return items_.describe(era, id); }
    /// None if no item has the name.
    ItemId item_named(std::string_view name);
    /// The name that the quest has here. One that is unknown is added without stages, which keeps what asks for it shut
    /// until a set-up line has finished it.
    std::string known_quest(const std::string& name);
    /// Once the sources of NPCs have been read.
    NpcJoin& npcs() { return npcs_; }
    /// The NPC of the same name that today's lists have where 2009scape's spawns this id, or none. Call it after the
    /// importers of spawns.
    NpcId successor_of(i32 id_of_2009) const;
    /// None unless the cache has it.
    template <class T>
    Id<T> existing(std::optional<i64> id) {
        return id && has_record(T::kKind, *id) ? Id<T>(static_cast<i32>(*id)) : Id<T>();
    }
    bool has_record(Kind kind, i64 id);

    /// Rows about items and NPCs are merged field by field when all their sources have been read.
    void offer(IdEra era, ItemOffer row);
    void offer(IdEra era, NpcOffer row);
    /// A square gets its spawns from one source, the best that has any there. The others would be doubles.
    void offer(NpcSpawnOffer row);
    void offer(const ItemSpawn& row, bool knows_respawn);

    /// Runs the importers of one stage, from the worst source to the best.
    void run(Stage stage);
    /// By its importer's name.
    bool has_source(std::string_view name) const;
    /// The spawns are not part of content.
    const Reference& spawns() const { return spawns_; }
    /// From now on, the entries that are added are also kept for `reference_text`, which gives them as a file.
    void keep_entries() { keeps_entries_ = true; }
    std::string reference_text() const;

private:
    struct ItemSpawns {
        bool knows_respawn = false;
        std::vector<ItemSpawn> rows;
    };

    /// Gives the number of broken rows.
    size_t read_file(const PublishedFile& file, std::string_view noun, FunctionRef<void(JsonView)> use);
    void add_all(const std::string& table, std::span<const Entry> entries);
    void settle_items();
    void settle_npcs();
    void settle_npc_spawns();
    void settle_item_spawns();

    ContentCompiler& compiler_;
    ImportTarget target_;
    ItemJoin items_;
    NpcJoin npcs_;
    std::vector<const PublishedFile*> files_;
    std::string source_;
    const PublishedFile* file_ = nullptr;
    std::string place_;
    std::map<Kind, std::vector<i32>> ids_;
    /// Each has an element for each source so far.
    std::vector<Offers<ItemOffer>> item_offers_;
    std::vector<Offers<NpcOffer>> npc_offers_;
    std::vector<std::vector<NpcSpawnOffer>> npc_spawns_;
    std::vector<ItemSpawns> item_spawns_;
    Reference spawns_;
    bool keeps_entries_ = false;
    std::map<std::string, std::vector<std::string>> added_;
};

struct Importer {
    /// Such as "the wiki's equipment".
    std::string_view name;
    /// Pieces of text, separated by |, that all occur near the start of its files and of no earlier importer's.
    std::string_view signature;
    Stage stage = Stage::rest;
    /// Null for a source that only another's importer reads.
    void (*run)(Import&) = nullptr;
};

/// Within a stage, from the worst source to the best.
std::span<const Importer> importers();
/// Null if it is no published source. It looks at the start alone, so that a file that is cut short is still known.
const Importer* importer_for(std::string_view text);

}  // namespace rc
