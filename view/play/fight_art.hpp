#pragma once

#include <map>
#include <optional>

#include "formats/assets/library.hpp"
#include "formats/assets/names.hpp"
#include "formats/pack/pack.hpp"
#include "formats/rules/encounter.hpp"
#include "view/play/art_tables.hpp"
#include "view/play/seq_family.hpp"

namespace rc::view {

/// The record whose model stands for something.
struct Likeness {
    Kind kind = Kind::npc;
    i32 id = -1;

    explicit operator bool() const { return id >= 0; }
};

struct NpcArt {
    struct Attack {
        /// Only what the content's own looks lack.
        Looks looks;
        i32 ticks = 0;
        bool is_unseen = false;
    };

    Likeness likeness;
    /// These two likewise.
    SeqId block;
    SeqId death;
    SeqId enter;
    bool is_hidden = false;
    std::vector<LocId> cleared;
    /// In the order of its stats.
    std::vector<Attack> attacks;
};

struct HazardArt {
    Looks looks;
    Likeness likeness;
    bool is_hidden = false;
};

/// To stand, to walk and to run.
using Gaits = std::array<SeqId, 3>;

/// Joins a pack's content to its art, by id where that is the same NPC, and else by gameval or by name. It works each
/// answer out once, and is for one thread.
class FightArt {
public:
    explicit FightArt(std::shared_ptr<const Pack> pack);

    const NpcArt& of(NpcId id);
    const HazardArt& of(const HazardKind& kind);
    /// With this weapon, or with none.
    Gaits gaits_with(ItemId weapon);

    /// Whether the pack's own squares can be drawn under an arena that is played on its grid.
    bool has_scenery();
    /// A sentence for each NPC of the encounter that has no model, no way to attack or to die that can be seen, and so
    /// on.
    std::vector<std::string> what_is_lacking();

private:
    /// -1 if the pack does not have it.
    i32 id_of(Kind kind, const std::string& gameval) const;
    template <class T>
    void take(Id<T>& id, const std::string& gameval) const;
    NpcId own_definition(NpcId id, const NpcStats* stats) const;
    NpcId namesake_of(const NpcStats& stats);
    void apply(const NpcRow& row, const NpcStats& stats, NpcArt& art) const;
    void add_family(const NpcStats& stats, NpcArt& art);

    std::shared_ptr<const Pack> pack_;
    /// What is only tried is no gap of the viewer's.
    Library library_;
    Gamevals gamevals_;
    Names names_;
    const Encounter* encounter_;
    EncounterRows rows_;
    std::vector<StanceRow> stances_ = stance_rows();
    KnownIds known_ids_ = known_art_ids();
    std::optional<SeqFamily::Named> seqs_;
    std::map<NpcId, NpcArt> npcs_;
    std::map<std::string, HazardArt> hazards_;
    std::map<ItemId, Gaits> gaits_;
};

}  // namespace rc::view
