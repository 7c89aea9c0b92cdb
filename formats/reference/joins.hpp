#pragma once

// Finds what a publisher's id and name mean in the cache. Ids were reused and renumbered, so an id counts only where
// the names agree.

#include <set>
#include <unordered_map>

#include "formats/assets/library.hpp"
#include "formats/language/catalogue.hpp"
#include "formats/reference/entry.hpp"

namespace rc {

/// Whose ids a source uses.
enum class IdEra : u8 { today, of_2009 };

/// A name without the wiki's qualifier: "Cave goblin (monster)" gives "Cave goblin".
std::string_view without_qualifier(std::string_view name);
/// Whether two names can be those of one item before and after a renaming, as "Addy platebody" and "Adamant platebody".
bool is_renaming(std::string_view one, std::string_view other);

/// What one row of a source says about an item.
struct ItemOffer {
    i32 id = 0;
    std::string name;
    bool is_note = false;
    Entry fields;
    /// These merge one by one too.
    Entry looks;
    /// What a cache says itself, for a pack without one.
    Entry definition;
};

struct AttackOffer {
    Style style = Style::crush;
    Entry fields;
};

/// The same about an NPC.
struct NpcOffer {
    i32 id = 0;
    std::string name;
    /// None if the source does not say. Then it is joined by id alone.
    std::optional<i32> level;
    i32 size = 1;
    Entry fields;
    /// Equal for rows that fight alike, and blank for a source without stats.
    std::string stats;
    std::vector<std::string> tags;
    std::optional<std::vector<AttackOffer>> attacks;
    /// For melee, ranged and magic.
    std::array<SeqId, 3> animations;
    /// The drops that were left out.
    std::vector<std::string> lacking_items;
    /// Tells rows of one name apart.
    std::string version;
};

template <class Offer>
struct Offers {
    /// For messages.
    std::string source;
    IdEra era = IdEra::today;
    std::vector<Offer> rows;
};

class ItemJoin {
public:
    ItemJoin(Catalogue& catalogue, const Library& library) : catalogue_(catalogue), library_(library) {}

    /// Without a cache: entries that make each item of today, by the best source's name. The best source is the last.
    static std::vector<Entry> definitions(std::span<const Offers<ItemOffer>> sources);
    /// One entry for each item that some source has a row for.
    std::vector<Entry> merge(std::span<const Offers<ItemOffer>> sources);

    /// None if there is no such item. Without a name it takes the one that the era's sources gave; if they gave none,
    /// the id is trusted.
    ItemId find(IdEra era, i32 id, std::string_view name = {});
    /// Such as "Cabbage (1965)".
    std::string describe(IdEra era, i32 id) const;

private:
    struct Known {
        std::string name;
        bool is_note = false;
    };

    bool id_fits(i32 id, const Known& known);
    std::span<const i32> named(const Known& known);
    std::map<ItemId, const ItemOffer*> join(const Offers<ItemOffer>& source);

    Catalogue& catalogue_;
    const Library& library_;
    std::map<std::pair<IdEra, i32>, Known> known_;
    std::map<std::pair<IdEra, i32>, ItemId> found_;
};

class NpcJoin {
public:
    struct Found {
        NpcId id;
        bool by_id = false;
        /// Why there is none, or what was assumed.
        std::string remark;
    };

    NpcJoin(Catalogue& catalogue, const Library& library) : catalogue_(catalogue), library_(library) {}

    static std::vector<Entry> definitions(std::span<const Offers<NpcOffer>> sources);
    /// Where rows that fight differently fit an NPC, the lowest id's is used, and that is a gap.
    std::vector<Entry> merge(std::span<const Offers<NpcOffer>> sources);

    /// `id` may be -1. Without a name it takes the one that the era's sources gave.
    Found find(IdEra era, i32 id, std::string name = {}, std::optional<i32> level = {});
    std::string describe(IdEra era, i32 id) const;

private:
    /// Its own or a morph's. `loosely` takes a renaming too, as from "Sedridor" to "Archmage Sedridor".
    bool has_name(NpcId id, std::string_view name, bool loosely = false) const;

    Catalogue& catalogue_;
    const Library& library_;
    std::map<std::pair<IdEra, i32>, std::string> known_;
};

}  // namespace rc
