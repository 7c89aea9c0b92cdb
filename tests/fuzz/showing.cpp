#include "tests/fuzz/showing.hpp"

#include "formats/assets/component.hpp"
#include "formats/assets/item.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/midi_file.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/spotanim.hpp"
#include "formats/audio/recorded.hpp"
#include "formats/audio/synthesiser.hpp"
#include "formats/compile/collision.hpp"
#include "formats/scene/draw_mesh.hpp"
#include "formats/scene/figures.hpp"
#include "formats/scene/ground.hpp"
#include "formats/scene/icons.hpp"
#include "formats/scene/interface.hpp"
#include "formats/scene/lettering.hpp"
#include "formats/scene/top_down_map.hpp"

namespace rc::test {
namespace {

void pose(const Library& library, const Figure& figure, SeqId seq) {
    const auto clip = Clip::load(library, seq, figure.mesh, "it");
    if (!clip) return;
    clip->duration();
    for (const i64 frames : {0, 7, 100'000}) figure.posed(*clip, clip->step_at(frames));
}

void show(const Library& library, const std::optional<Figure>& figure) {
    if (!figure) return;
    Image image(kIconWidth, kIconHeight);
    draw_mesh(image, figure->at_rest(), {.centre = {16, 16}, .rotation = {200, 300, 0}, .distance = 900},
              Materials(library));
    for (const auto& [use, seq] : figure->seqs) pose(library, *figure, seq);
    pose(library, *figure, SeqId(0));
}

void pose_npcs(const Library& library, std::span<const i32> seqs) {
    const auto figure = npc_figure(library, load<Npc>(library.source(), 0));
    for (const i32 seq : figure ? seqs : std::span<const i32>()) pose(library, *figure, SeqId(seq));
}

void write_with(const Library& library, FontId font) {
    Image image(64, 32);
    if (const auto lettering = Lettering::load(library, font))
        lettering->draw_in_box(image, "A <u>few</u> words<br>42", {}, {64, 32}, {.shadow = true});
}

}  // namespace

void show_record(const Source& source, Kind kind, i32 id) {
    const Library library(source);
    const GameState state;
    switch (kind) {
        case Kind::loc:
            if (const Loc* loc = state.morphed(library, library.find(LocId(id))))
                show(library, loc_figure(library, *loc));
            break;
        case Kind::npc:
            if (const Npc* npc = state.morphed(library, library.find(NpcId(id))))
                show(library, npc_figure(library, *npc));
            break;
        case Kind::item:
            draw_icon(Materials(library), ItemId(id), 100);
            player_figure(library, {.worn = {ItemId(id)}});
            break;
        case Kind::spotanim: show(library, spotanim_figure(library, load<Spotanim>(source, id))); break;
        case Kind::kit: player_figure(library, {.kits = {KitId(id)}}); break;
        case Kind::model: show(library, model_figure(library, ModelId(id))); break;
        case Kind::seq: pose_npcs(library, std::array{id}); break;
        case Kind::skeleton:
        case Kind::frame:
        case Kind::curves: pose_npcs(library, source.ids(Kind::seq)); break;
        case Kind::varbit: state.varbit(library, VarbitId(id)); break;
        case Kind::sprite:
            if (const auto sprite = load<Sprite>(source, id); !sprite.frames.empty()) canvas_image(sprite, 0);
            write_with(library, FontId(id));
            break;
        case Kind::font: write_with(library, FontId(id)); break;
        case Kind::texture: Materials(library).texture(TextureId(id)); break;
        case Kind::component: draw_interface(Materials(library), id >> 16, {96, 64}, state); break;
        case Kind::sound: synthesise(load<Sound>(source, id)); break;
        case Kind::recording: recorded_sound(library, SoundId(id)); break;
        case Kind::vorbis_sample: instrument_sample(library, id); break;
        case Kind::song: encode_midi(load<Song>(source, id)); break;
        default: break;
    }
}

void show_square(const Source& source, SquareId id) {
    const Library library(source);
    Regions regions;
    regions.add(to_string(id));
    const CompiledCollision collision(library, regions, Jobs(1));
    const SquareCache squares(library, regions);
    const Surroundings map(squares, id);
    build_ground(map, library, build_scenery(map, library, {}).shadows);
    const MapView view{.scale = 1};
    TopDownMap(library, regions, {}).draw({1, view.box(id.origin(), kSquareSize, kSquareSize)});
}

}  // namespace rc::test
