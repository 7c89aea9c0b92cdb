#include "formats/compile/used_art.hpp"

#include "formats/assets/animation.hpp"
#include "formats/assets/graphics_defaults.hpp"
#include "formats/assets/item.hpp"
#include "formats/assets/kit.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/map_element.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/overheads.hpp"
#include "formats/assets/seq.hpp"
#include "formats/assets/spotanim.hpp"
#include "formats/assets/texture.hpp"
#include "formats/rules/activities.hpp"
#include "formats/rules/script_nouns.hpp"
#include "formats/rules/stories.hpp"
#include "formats/scene/figures.hpp"

namespace rc {
namespace {

/// `use` takes an id, or anything that has ids in it.
class ArtFinder {
public:
    ArtFinder(const Source& source, const Content& content)
        : library_(source), content_(content), tables_(activities_of(content)) {
        for (const Kind kind : {Kind::seq, Kind::spotanim, Kind::model, Kind::skeleton, Kind::frame, Kind::curves,
                                Kind::sprite, Kind::component, Kind::sound, Kind::recording, Kind::song, Kind::jingle,
                                Kind::vorbis_setup, Kind::vorbis_sample})
            art_[kind];
    }

    UsedArt run(const std::set<LocId>& placed, std::span<const NpcSpawn> spawns) {
        use(placed);
        for (const NpcSpawn& spawn : spawns) use(spawn.npc);
        use_all(content_.item_spawns, stories_of(content_).starter_kit);
        for (const Quest& quest : stories_of(content_).quests) use(quest.stages);
        // One row can bring in what the next is about.
        for (size_t known = 0; std::exchange(known, met_.size()) != met_.size();) use_rows();
        use_player();
        use_pictures();
        return std::move(art_);
    }

private:
    /// Whether it is new.
    template <class T>
    bool meet(Id<T> id) {
        if (!id || !met_.emplace(T::kKind, id.value).second) return false;
        if (const auto kept = art_.find(T::kKind); kept != art_.end()) kept->second.insert(id.value);
        return true;
    }
    /// Null unless it is new, and can be read.
    template <class T>
    std::shared_ptr<const T> first_use(Id<T> id) {
        return meet(id) ? library_.take(id) : nullptr;
    }

    template <class... Values>
    void use_all(const Values&... values) {
        (use(values), ...);
    }

    template <class T>
    void use(const T& value) {
        if constexpr (HasFields<T>) {
            value.apply_fields([&](const auto&... fields) { use_all(fields...); });
        } else if constexpr (requires { value.begin(); } && !std::is_same_v<T, std::string>) {
            for (const auto& element : value) use(element);
        }
    }
    /// These say which kinds a row is about, and bring none of them in.
    template <class Key>
    void use(const KindSet<Key>& /*set*/) {}

    void use(ModelId id) {
        if (id) art_[Kind::model].insert(id.value);
    }
    void use(SpriteId id) {
        if (id) art_[Kind::sprite].insert(id.value);
    }
    void use(SoundId id) {
        if (!id) return;
        art_[Kind::sound].insert(id.value);
        art_[Kind::recording].insert(id.value);
    }
    void use(FrameId id) {
        if (const auto frame = first_use(id)) meet(frame->skeleton);
    }
    void use(CurvesId id) {
        if (const auto curves = first_use(id)) meet(curves->skeleton);
    }
    void use(SeqId id) {
        if (const auto seq = first_use(id)) use_all(seq->frames, seq->curves, seq->sounds, seq->curve_sounds);
    }
    void use(SpotanimId id) {
        if (const auto spotanim = first_use(id)) use_all(spotanim->model, spotanim->seq);
    }

    void use(LocId id) {
        const auto loc = first_use(id);
        if (!loc) return;
        use_all(loc->models, loc->seq, loc->morphs, loc->morph_default, loc->sound, loc->random_sounds);
        if (const LocKind* kind = tables_.find(id)) use_all(kind->opens_to, kind->closes_to);
    }

    void use(NpcId id) {
        if (!meet(id)) return;
        if (const NpcStats* stats = content_.find(id)) use(*stats);
        const auto npc = library_.take(id);
        if (!npc) return;
        use_all(npc->models, npc->head_models, npc->head_icons, npc->morphs, npc->morph_default, npc->sound,
                npc->random_sounds);
        use_all(npc->stand_seq, npc->turn_seqs, npc->walk_seq, npc->walk_turn_seqs, npc->run_seq, npc->run_turn_seqs,
                npc->crawl_seq, npc->crawl_turn_seqs);
    }

    void use(ItemId id) {
        const auto item = first_use(id);
        if (!item) return;
        if (const ItemStats* stats = content_.find(id)) use_all(stats->looks, stats->leaves, stats->note);
        use_all(item->model, item->male_models, item->female_models, item->note_link, item->note_template);
        for (const i32 picture : stack_pictures_of(id.value, *item)) use(ItemId(picture));
    }

    /// A script names its art by number, as in `animate(836)`.
    void use(Effects effects) {
        if (!effects || !scripts_.insert(effects.address).second) return;
        auto at = static_cast<size_t>(effects.address);
        for (const Operation& operation : script_at(content_, effects.address)) {
            const std::string_view noun = nouns_.at(at++);
            if (calls_routine(operation.opcode))
                use(Effects{content_.routines[static_cast<size_t>(operation.operand)].address});
            if (operation.opcode != Opcode::push) continue;
            if (noun == "item") use(ItemId(operation.operand));
            if (noun == "npc") use(NpcId(operation.operand));
            if (noun == "loc") use(LocId(operation.operand));
            if (noun == "seq") use(SeqId(operation.operand));
            if (noun == "spotanim") use(SpotanimId(operation.operand));
            if (noun == "sound") use(SoundId(operation.operand));
        }
    }

    template <class T>
    bool has_met(Id<T> id) const {
        return met_.contains({T::kKind, id.value});
    }
    template <class Key>
    bool has_met(const KindSet<Key>& set) const {
        return std::ranges::any_of(set.ids, [&](Key id) { return has_met(id); });
    }

    void use_rows() {
        const auto use_if_here = [&](const auto& rows) {
            for (const auto& row : rows) {
                bool is_here = has_met(row.npc);
                if constexpr (requires { row.loc; }) is_here = is_here || has_met(row.loc);
                if (is_here) use(row);
            }
        };
        use_if_here(tables_.interactions);
        use_if_here(tables_.resources);
        use_if_here(tables_.facilities);
        use_if_here(stories_of(content_).shops);
        use_if_here(stories_of(content_).dialogues);
        for (const Transport& row : tables_.transports) use_all(row.animation, row.effects);
        for (const Recipe& recipe : tables_.recipes) {
            if (std::ranges::all_of(recipe.inputs, [&](ItemStack input) { return has_met(input.item); })) use(recipe);
        }
    }

    void use_player() {
        use_all(kHumanGaits, content_.weapon_types, content_.specials, content_.spells, content_.consumables,
                tables_.toolkits);
        for (const i32 id : library_.source().ids(Kind::kit)) {
            if (const auto kit = library_.take(KitId(id))) use_all(kit->models, kit->head_models);
        }
    }

    template <class T, class Use>
    void for_each_record(Use&& use_record) {
        for (const i32 id : library_.source().ids(T::kKind)) {
            if (const auto record = library_.take(Id<T>(id))) use_record(*record);
        }
    }

    /// The sprites of the kinds that are packed whole, and those that are found by name.
    void use_pictures() {
        for_each_record<Texture>([&](const Texture& texture) { use(texture.sprites); });
        for_each_record<MapElement>([&](const MapElement& element) { use(element.sprite); });
        for_each_record<Hitsplat>([&](const Hitsplat& splat) { use(splat.sprites); });
        for_each_record<HealthBar>([&](const HealthBar& bar) { use_all(bar.full_sprite, bar.empty_sprite); });
        for_each_record<GraphicsDefaults>([&](const GraphicsDefaults& defaults) { use(defaults.sprites); });
        for (const i32 font : library_.source().ids(Kind::font)) use(SpriteId(font));
        for (const std::string_view name : {"mapscene", "mapfunction", "hitmarks", "headicons_prayer"})
            use(SpriteId(library_.source().id_named(Kind::sprite, name).value_or(-1)));
    }

    /// Its gaps are of no interest here: they show when the records are packed.
    const Library library_;
    const Content& content_;
    const Activities& tables_;
    const ScriptNouns nouns_{content_};
    UsedArt art_;
    std::set<std::pair<Kind, i32>> met_;
    std::set<i32> scripts_;
};

}  // namespace

UsedArt find_used_art(const Source& source, const CompiledContent& compiled, const std::set<LocId>& placed) {
    return ArtFinder(source, compiled.content).run(placed, compiled.npc_spawns);
}

}  // namespace rc
