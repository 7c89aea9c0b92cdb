#include "formats/edit/from_317.hpp"

#include "formats/assets/animation.hpp"
#include "formats/assets/floor.hpp"
#include "formats/assets/interfaces.hpp"
#include "formats/assets/item.hpp"
#include "formats/assets/jag_view.hpp"
#include "formats/assets/kit.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/seq.hpp"
#include "formats/assets/song.hpp"
#include "formats/assets/spotanim.hpp"
#include "formats/assets/sprite.hpp"
#include "formats/assets/variables.hpp"
#include "formats/edit/draft.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// The sprites that clients of both eras find by name. The two eras hash names differently.
constexpr std::array<std::string_view, 18> kSharedSpriteNames = {
    "compass",          "mapedge",        "mapscene",  "mapfunction", "hitmarks", "headicons_pk",
    "headicons_prayer", "headicons_hint", "mapmarker", "cross",       "mapdots",  "scrollbar",
    "mod_icons",        "logo",           "titlebox",  "titlebutton", "runes",    "headicons"};

class Moderniser {
public:
    Moderniser(const CacheSource& source, GapLog& gaps) : source_(source), library_(source), gaps_(gaps) {}

    CacheDraft run(const Jobs& jobs) {
        for (const Kind kind : {Kind::underlay, Kind::model, Kind::sound, Kind::texture}) copy(kind);
        convert<Skeleton>([](Skeleton&) {});
        add_frames();
        add_definitions();
        convert<Song>([](Song&) {});
        add_sprites();
        number_components();
        add_components();
        const auto squares = source_.squares();
        jobs.stream(
            "Converting squares", squares.size(), [&](size_t i) { return source_.square(squares[i]); },
            [&](const Square& square) {
                for (const Gap& gap : square.gaps) gaps_.add(gap);
                if (square.terrain) draft_.put_square(square.id, square.terrain, square.placements);
            });
        report_losses();
        return std::move(draft_.files());
    }

private:
    void copy(Kind kind) {
        for (const i32 id : source_.ids(kind)) {
            const std::string subject = fmt::format("{} {}", info_of(kind).singular, id);
            try {
                const auto record = source_.record(kind, id);
                record ? draft_.put(kind, id, copy_of(record->bytes))
                       : gaps_.add({GapType::absent, subject, "it was never downloaded"});
            } catch (const Error& error) {
                gaps_.add({GapType::damaged, subject, error.what()});
            }
        }
    }

    template <class T, class Change>
    void convert(Change&& change) {
        for (const i32 id : source_.ids(T::kKind)) {
            const auto stored = library_.take(Id<T>(id));
            if (!stored) continue;
            T record = *stored;
            change(record);
            try {
                draft_.put(id, record);
            } catch (const Error& error) {
                gaps_.add({GapType::misfit, fmt::format("{} {}", info_of(T::kKind).singular, id), error.what()});
            }
        }
    }

    /// Counts a value that a player would miss.
    template <class T>
    void drop(std::string_view what, T& value) {
        if (std::exchange(value, T()) != T()) ++losses_[what];
    }

    /// A recolouring also swapped the textures of those numbers.
    template <class T>
    void add_retextures(T& record) const {
        for (const auto& swap : record.recolours) {
            if (source_.lists(Kind::texture, swap[0]) && source_.lists(Kind::texture, swap[1]))
                record.retextures.push_back(swap);
        }
    }

    void add_frames() {
        std::map<i32, i32> counts;
        for (const i32 id : source_.ids(Kind::frame)) {
            const Frame* frame = library_.find(FrameId(id));
            if (frame == nullptr || frame->skeleton.value > INT16_MAX) continue;
            frames_[id] = FrameId(frame->skeleton.value << 16 | counts[frame->skeleton.value]++);
            draft_.put(frames_[id].value, *frame);
        }
    }

    void change_seq(Seq& seq) {
        for (size_t i = 0; i < seq.frames.size(); ++i) {
            const Frame* frame = library_.find(seq.frames[i]);
            if (seq.frame_lengths[i] == 0) seq.frame_lengths[i] = frame != nullptr ? std::max(frame->length, 1) : 1;
        }
        for (auto* list : {&seq.frames, &seq.interface_frames}) {
            for (FrameId& frame : *list) frame = frames_[frame.value];
        }
        seq.value_12 = 0;
    }

    void change_loc(Loc& loc) {
        add_retextures(loc);
        // So that it blocks as a floor decoration too.
        if (loc.block_walk != 0 && is_interactive(loc)) loc.block_walk = 1;
        loc.block_range = loc.block_range && loc.block_walk != 0;
        loc.contrast /= 5;
        drop("the examine texts of locs", loc.examine);
        drop("the low-detail models of locs", loc.low_detail_models);
        loc.low_detail_shapes.clear();
    }

    void add_definitions() {
        convert<Seq>([this](Seq& seq) { change_seq(seq); });
        convert<Loc>([this](Loc& loc) { change_loc(loc); });
        convert<Npc>([this](Npc& npc) {
            add_retextures(npc);
            drop("the examine texts of NPCs", npc.examine);
            npc.values_90 = Npc().values_90;
        });
        convert<Item>([this](Item& item) {
            add_retextures(item);
            item.value_10 = Item().value_10;
            for (i32* offset : {&item.male_offset, &item.female_offset}) {
                if (*offset < 0) drop("the upward offsets of worn models", *offset);
            }
        });
        convert<Kit>([this](Kit& kit) { add_retextures(kit); });
        convert<Spotanim>([this](Spotanim& spotanim) { add_retextures(spotanim); });
        convert<Overlay>([](Overlay& overlay) {
            overlay.flag_3 = false;
            overlay.debug_name.reset();
        });
        convert<Varp>([](Varp& varp) { varp = {varp.client_code}; });
        convert<Varbit>([](Varbit& varbit) { varbit = {varbit.varp, varbit.low_bit, varbit.high_bit}; });
    }

    void add_sprites() {
        std::map<i32, std::string_view> names;
        for (const std::string_view name : kSharedSpriteNames)
            names[source_.id_named(Kind::sprite, name).value_or(-1)] = name;
        for (const i32 id : source_.ids(Kind::sprite)) {
            const Sprite* stored = library_.find(SpriteId(id));
            if (stored == nullptr) continue;
            Sprite sprite = *stored;
            if (const Font* font = source_.lists(Kind::font, id) ? library_.find(FontId(id)) : nullptr) {
                for (size_t i = 0; i < std::min(sprite.frames.size(), font->bearings.size()); ++i)
                    sprite.frames[i].x = font->bearings[i];
                draft_.put(id, *font, names[id] = jag::kFontNames.at(static_cast<size_t>(id)));
            }
            draft_.put(id, sprite, names[id]);
        }
    }

    SpriteId sprite_for(const std::string& name) {
        const auto [entry, is_new] = frame_sprites_.try_emplace(lower_case(name));
        if (!is_new || name.empty()) return entry->second;
        const SpriteFrame shown = sprite_frame_named(source_, name);
        const Sprite* sheet = library_.find(shown.sprite);
        if (sheet == nullptr || shown.frame >= sheet->frames.size()) {
            gaps_.add({GapType::missing, fmt::format("sprite \"{}\"", name), "it is not in the cache"});
            return {};
        }
        draft_.put(next_sprite_, Sprite{sheet->width, sheet->height, sheet->palette, {sheet->frames[shown.frame]}},
                   name);
        return entry->second = SpriteId(next_sprite_++);
    }

    /// An interface keeps its id. Its components are numbered from 0, in the order in which they are drawn.
    void number_components() {
        for (const i32 interface : interface_ids(source_)) {
            i32 number = 0;
            for (InterfacePart& part : load_interface(library_, interface)) {
                numbers_[part.id.value] = number++;
                parts_.push_back(std::move(part));
            }
        }
    }

    i32 number_of(i32 interface, i32 component) const {
        const auto found = component < 0 || interface < 0
                               ? numbers_.end()
                               : numbers_.find(static_cast<i32>(static_cast<u32>(interface) << 16) | component);
        return found != numbers_.end() ? found->second : -1;
    }

    void add_components() {
        for (InterfacePart& part : parts_) {
            const i32 interface = part.id.value >> 16;
            Component& component = part.component;
            component.parent = number_of(interface, component.parent);
            component.hover_layer = number_of(interface, component.hover_layer);
            for (Component::Look* look : {&component.look, &component.active_look})
                look->sprite = sprite_for(look->sprite_name);
            for (auto& slot : component.slots) {
                if (slot) slot->sprite = sprite_for(slot->sprite_name);
            }
            for (std::vector<i32>& words : component.programs) {
                for (size_t at = 0; at + 3 < words.size(); at += 1 + program_operands(words[at], 1)) {
                    if (program_operands(words[at], 1) == 3) words[at + 2] = number_of(words[at + 1], words[at + 2]);
                }
            }
            draft_.put(interface << 16 | numbers_[part.id.value], component);
        }
    }

    void report_losses() const {
        for (const Gap& gap : library_.gaps().sorted()) gaps_.add(gap);
        for (const auto& [what, count] : losses_)
            gaps_.add({GapType::misfit, std::string(what), fmt::format("Old School has no place for these {}", count)});
        for (const CacheView::Flaw& flaw : source_.cache().view()->flaws)
            gaps_.add({GapType::undecodable, source_.cache().stored().name_of(flaw.index, flaw.group), flaw.cause});
        for (const auto& [index, table] : source_.cache().indexes()) {
            if (index == jag::kLooseEntries)
                gaps_.add({GapType::misfit, "the archives' other entries",
                           "Old School has no place for them, such as the word filter"});
            if (index > jag::kExtraIndexes)
                gaps_.add(
                    {GapType::misfit, fmt::format("index {}", index - jag::kExtraIndexes), "it has no public layout"});
        }
    }

    const CacheSource& source_;
    Library library_;
    GapLog& gaps_;
    Draft draft_{Dialect::of(1)};
    std::map<i32, FrameId> frames_;
    std::map<std::string, SpriteId> frame_sprites_;
    i32 next_sprite_ = jag::kFirstTextureSprite + jag::kSpritesPerArchive;
    std::vector<InterfacePart> parts_;
    std::map<i32, i32> numbers_;
    std::map<std::string_view, size_t> losses_;
};

}  // namespace

CacheDraft as_build_1(const CacheSource& source, const Jobs& jobs, GapLog& gaps) {
    return Moderniser(source, gaps).run(jobs);
}

}  // namespace rc
