#include "view/play/fight_art.hpp"

#include <algorithm>

#include "formats/assets/gameval.hpp"
#include "formats/assets/library.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/seq.hpp"
#include "formats/assets/spotanim.hpp"
#include "formats/scene/figures.hpp"
#include "libs/text/strings.hpp"

namespace rc::view {
namespace {

bool is_named(std::string_view name, std::string_view pattern) {
    return fits_pattern(name_key(name), name_key(pattern));
}

/// "Golem" for "Golem (molten)".
std::string_view without_form(std::string_view name) {
    return trim(name.substr(0, name.find('(')));
}

template <class T>
void give_way(T& ours, T own) {
    if (own) ours = {};
}

bool is_seen(const Looks& looks) {
    return looks.animation || looks.launch || looks.projectile || looks.impact;
}

}  // namespace

FightArt::FightArt(std::shared_ptr<const Pack> pack)
    : pack_(std::move(pack)),
      library_(*pack_),
      gamevals_(*pack_),
      names_(*pack_, {}),
      encounter_(encounter_in(pack_->content())) {
    if (encounter_ != nullptr) rows_ = art_rows_of(encounter_->name);
}

i32 FightArt::id_of(Kind kind, const std::string& gameval) const {
    if (gameval.empty()) return -1;
    i32 id = gamevals_.find(kind, gameval).value_or(-1);
    // A record that has another gameval is another thing.
    if (const auto known = known_ids_.find({kind, gameval});
        id < 0 && known != known_ids_.end() && gameval_name(*pack_, kind, known->second).empty())
        id = known->second;
    return id >= 0 && pack_->record(kind, id) ? id : -1;
}

template <class T>
void FightArt::take(Id<T>& id, const std::string& gameval) const {
    if (const i32 found = id_of(T::kKind, gameval); found >= 0) id = Id<T>(found);
}

/// An encounter has today's ids, which in an old cache are other NPCs.
NpcId FightArt::own_definition(NpcId id, const NpcStats* stats) const {
    const Npc* npc = id.value < kFirstOwnId ? library_.find(id) : nullptr;
    if (npc == nullptr) return {};
    if (encounter_ == nullptr || stats == nullptr) return id;
    // One that has no name is only its forms, or is not meant to be seen.
    if (npc->name == kNoName || npc->name.empty())
        return gameval_name(*pack_, Kind::npc, id.value).empty() ? NpcId() : id;
    return name_key(stats->name).find(name_key(without_tags(npc->name))) != std::string::npos ? id : NpcId();
}

NpcId FightArt::namesake_of(const NpcStats& stats) {
    NpcId best;
    std::tuple<bool, bool, bool> best_fit;
    for (const i32 id : names_.all_named(Kind::npc, without_form(stats.name))) {
        const Npc* npc = library_.find(NpcId(id));
        if (npc == nullptr || npc->models.empty()) continue;
        // A pet has its boss's name, and is smaller.
        const std::tuple fit(npc->size == stats.size, npc->combat_level == stats.level, npc->combat_level > 0);
        if (best && fit <= best_fit) continue;
        best = NpcId(id);
        best_fit = fit;
    }
    return best;
}

void FightArt::apply(const NpcRow& row, const NpcStats& stats, NpcArt& art) const {
    if (const i32 loc = id_of(Kind::loc, row.loc); loc >= 0) art.likeness = {Kind::loc, loc};
    take(art.block, row.block);
    take(art.death, row.death);
    take(art.enter, row.enter);
    art.is_hidden = art.is_hidden || row.hidden;
    for (const std::string& loc : row.clears) art.cleared.emplace_back(id_of(Kind::loc, loc));
    for (const AttackRow& attack : row.attacks) {
        for (size_t i = 0; i < art.attacks.size(); ++i) {
            if (!is_named(stats.attacks[i].name, attack.name)) continue;
            Looks& looks = art.attacks[i].looks;
            take(looks.animation, attack.animation);
            take(looks.launch, attack.launch);
            take(looks.projectile, attack.projectile);
            take(looks.impact, attack.impact);
            art.attacks[i] = {looks, attack.ticks, attack.unseen};
        }
    }
}

void FightArt::add_family(const NpcStats& stats, NpcArt& art) {
    const Npc* npc = art.likeness.kind == Kind::npc ? library_.find(NpcId(art.likeness.id)) : nullptr;
    const std::string stand =
        npc != nullptr && npc->stand_seq ? gameval_name(*pack_, Kind::seq, npc->stand_seq.value) : "";
    if (stand.empty()) return;
    if (!seqs_) seqs_ = SeqFamily::all_of(*pack_);
    const SeqFamily family(*seqs_, stand);
    if (!art.block) art.block = family.block();
    if (!art.death) art.death = family.death();
    for (size_t i = 0; i < art.attacks.size(); ++i) {
        NpcArt::Attack& attack = art.attacks[i];
        if (!attack.is_unseen && !is_seen(attack.looks) && !is_seen(stats.attacks[i].looks))
            attack.looks.animation = family.attack(stats.attacks[i].style, name_key(stats.attacks[i].name));
    }
}

const NpcArt& FightArt::of(NpcId id) {
    const auto [entry, is_new] = npcs_.try_emplace(id);
    NpcArt& art = entry->second;
    if (!is_new) return art;
    const NpcStats* stats = pack_->content().find(id);
    art.likeness.id = own_definition(id, stats).value;
    if (stats == nullptr) return art;
    if (!art.likeness) art.likeness.id = namesake_of(*stats).value;
    art.attacks.resize(stats->attacks.size());
    for (const NpcRow& row : rows_.npcs) {
        if (is_named(stats->name, row.name)) apply(row, *stats, art);
    }
    add_family(*stats, art);

    give_way(art.block, stats->block_animation);
    give_way(art.death, stats->death_animation);
    for (size_t i = 0; i < art.attacks.size(); ++i) {
        const Looks& own = stats->attacks[i].looks;
        give_way(art.attacks[i].looks.animation, own.animation);
        for (const auto part : {&Looks::launch, &Looks::projectile, &Looks::impact})
            give_way(art.attacks[i].looks.*part, own.*part);
    }
    return art;
}

const HazardArt& FightArt::of(const HazardKind& kind) {
    const auto [entry, is_new] = hazards_.try_emplace(kind.name);
    HazardArt& art = entry->second;
    for (const HazardRow& row : is_new ? std::span(rows_.hazards) : std::span<HazardRow>()) {
        if (!is_named(kind.name, row.name)) continue;
        take(art.looks.animation, row.animation);
        take(art.looks.projectile, row.projectile);
        take(art.looks.impact, row.impact);
        for (const Likeness one :
             {Likeness{Kind::loc, id_of(Kind::loc, row.loc)}, Likeness{Kind::npc, id_of(Kind::npc, row.npc)},
              Likeness{Kind::spotanim, id_of(Kind::spotanim, row.spotanim)}}) {
            if (one) art.likeness = one;
        }
        art.is_hidden = row.hidden;
    }
    return art;
}

Gaits FightArt::gaits_with(ItemId weapon) {
    const auto [entry, is_new] = gaits_.try_emplace(weapon, kHumanGaits);
    const Content& content = pack_->content();
    const ItemStats* stats = is_new ? content.find(weapon) : nullptr;
    if (stats == nullptr) return entry->second;
    const std::string type = stats->type ? content.weapon_types[static_cast<size_t>(stats->type.value)].name : "";
    for (const StanceRow& row : stances_) {
        if (std::ranges::count(row.types, type) == 0 &&
            std::ranges::none_of(row.match, [&](const std::string& pattern) { return is_named(stats->name, pattern); }))
            continue;
        for (size_t i = 0; i < entry->second.size(); ++i) take(entry->second[i], row.gaits.at(i));
    }
    return entry->second;
}

bool FightArt::has_scenery() {
    if (!rows_.scenery || !pack_->has_own_map() || encounter_->roles.empty()) return false;
    const NpcId first = encounter_->roles.front().npc;
    const Pack plain(pack_->file());
    return own_definition(first, pack_->content().find(first)) &&
           std::ranges::binary_search(plain.squares(), SquareId::of(encounter_->arena.start.point()));
}

std::vector<std::string> FightArt::what_is_lacking() {
    std::vector<std::string> lacking;
    if (encounter_ == nullptr) return lacking;
    for (const Role& role : encounter_->roles) {
        const NpcStats& stats = *pack_->content().find(role.npc);
        const NpcArt& art = of(role.npc);
        if (!art.likeness) lacking.push_back(fmt::format("{} has no model", stats.name));
        if (stats.attacks.empty() || art.is_hidden) continue;
        if (stats.attackable && stats.hitpoints > 0 && !art.death && !stats.death_animation)
            lacking.push_back(fmt::format("{} has no death", stats.name));
        for (size_t i = 0; i < art.attacks.size(); ++i) {
            if (!art.attacks[i].is_unseen && !is_seen(art.attacks[i].looks) && !is_seen(stats.attacks[i].looks))
                lacking.push_back(
                    fmt::format("{} has nothing for its attack \"{}\"", stats.name, stats.attacks[i].name));
        }
    }
    return lacking;
}

}  // namespace rc::view
