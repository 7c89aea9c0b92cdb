#include "formats/scene/figures.hpp"

#include <algorithm>

#include "formats/assets/kit.hpp"
#include "formats/scene/angles.hpp"
#include "formats/scene/lighting.hpp"

namespace rc {
namespace {

constexpr int kBodyParts = 7;
constexpr size_t kWearSlots = 12;
/// The slot that each body part fills, unless an item does.
constexpr std::array<size_t, kBodyParts> kSlotOfPart = {8, 11, 4, 6, 9, 7, 10};

template <class T>
std::optional<Mesh> mesh_of(const Library& library, const T& record, std::span<const ModelId> models) {
    auto mesh = load_mesh(library, models);
    if (mesh) mesh->swap_looks(record.recolours, record.retextures);
    if constexpr (requires { record.recolour_all; }) {
        if (mesh) mesh->recolour_all(record.recolour_all);
    }
    return mesh;
}

std::optional<Figure> lit_figure(std::optional<Mesh> mesh, const Light& light) {
    if (!mesh) return std::nullopt;
    light_mesh(*mesh, light);
    return Figure{std::move(*mesh)};
}

/// For each body part. None if a chosen kit is a gap.
std::optional<std::array<const Kit*, kBodyParts>> kits_of(const Library& library, const Outfit& outfit) {
    std::array<const Kit*, kBodyParts> kits{};
    for (const KitId id : outfit.kits) {
        const Kit* kit = library.find(id);
        if (kit == nullptr) return std::nullopt;
        if (kit->body_part < 0) fail("kit {} is of no body part", id.value);
        kits[static_cast<size_t>(kit->body_part % kBodyParts)] = kit;
    }
    for (const i32 id : library.source().ids(Kind::kit)) {
        const Kit* kit = library.find(KitId(id));
        const int part = kit != nullptr && kit->selectable ? kit->body_part - (outfit.female ? kBodyParts : 0) : -1;
        if (part < 0 || part >= kBodyParts || (outfit.female && part == static_cast<int>(BodyPart::jaw))) continue;
        if (kits[static_cast<size_t>(part)] == nullptr) kits[static_cast<size_t>(part)] = kit;
    }
    return kits;
}

}  // namespace

Mesh Figure::at_rest() const {
    Mesh result = mesh;
    result.scale(scale);
    result.turn_quarters(quarter_turns);
    return result;
}

Mesh Figure::posed(const Clip& clip, size_t step) const {
    Mesh result = mesh;
    clip.pose(result, step);
    result.scale(scale);
    result.turn_quarters(quarter_turns);
    return result;
}

std::optional<Figure> npc_figure(const Library& library, const Npc& npc) {
    auto figure = lit_figure(mesh_of(library, npc, npc.models), Light::for_actor(npc.ambient, npc.contrast));
    if (!figure) return figure;
    figure->scale = {npc.scale[0], npc.scale[1], npc.scale[0]};
    figure->seqs = {{"stand", npc.stand_seq}, {"walk", npc.walk_seq}, {"run", npc.run_seq}, {"crawl", npc.crawl_seq}};
    std::erase_if(figure->seqs, [](const auto& seq) { return !seq.second; });
    return figure;
}

std::optional<Figure> npc_head_figure(const Library& library, const Npc& npc) {
    return lit_figure(mesh_of(library, npc, npc.head_models), Light());
}

std::optional<Figure> item_figure(const Library& library, const Item& item) {
    auto mesh = mesh_of(library, item, std::span(&item.model, 1));
    if (mesh) mesh->scale(item.scale);
    return lit_figure(std::move(mesh), Light::for_item(item.ambient, item.contrast));
}

std::optional<Figure> spotanim_figure(const Library& library, const Spotanim& spotanim) {
    auto figure = lit_figure(mesh_of(library, spotanim, std::span(&spotanim.model, 1)),
                             {64 + spotanim.ambient, 850 + spotanim.contrast, {-30, -50, -30}});
    if (!figure) return figure;
    figure->scale = {spotanim.scale[0], spotanim.scale[1], spotanim.scale[0]};
    if (spotanim.seq) figure->seqs = {{"play", spotanim.seq}};
    return figure;
}

std::optional<Figure> model_figure(const Library& library, ModelId id) {
    return lit_figure(load_mesh(library, std::span(&id, 1)), Light());
}

std::optional<Item> item_looks(const Library& library, ItemId id, i32 count) {
    const Item* item = library.find(id);
    if (item == nullptr) return std::nullopt;
    for (const auto& [variant, least] : item->stack_variants) {
        if (count > 1 && least != 0 && count >= least) id = ItemId(variant);
    }
    item = library.find(id);
    if (item == nullptr) return std::nullopt;
    const ItemId template_id = item->note_template     ? item->note_template
                               : item->bought_template ? item->bought_template
                                                       : item->placeholder_template;
    if (!template_id) return *item;
    const Item* pattern = library.find(template_id);
    if (pattern == nullptr) return std::nullopt;
    Item looks = *item;
    const auto taken = [](auto& of) {
        return std::tie(of.model, of.icon_zoom, of.icon_rotation, of.icon_offset, of.recolours, of.retextures,
                        of.recolour_all);
    };
    taken(looks) = taken(*pattern);
    looks.stackable = looks.stackable || item->note_template;
    return looks;
}

static std::span<const ModelId> worn_models(const Item& item, const Outfit& outfit) {
    if (outfit.is_head) return outfit.female ? item.female_head_models : item.male_head_models;
    return outfit.female ? item.female_models : item.male_models;
}

std::optional<Figure> player_figure(const Library& library, const Outfit& outfit) {
    const auto kits = kits_of(library, outfit);
    if (!kits) return std::nullopt;
    std::vector<Mesh> parts;
    std::array<bool, kWearSlots> is_covered{};
    for (const BodyPart part : outfit.hidden_parts) is_covered[kSlotOfPart[static_cast<size_t>(part)]] = true;
    for (const ItemId id : outfit.worn) {
        const Item* item = library.find(id);
        if (item == nullptr) return std::nullopt;
        const std::span<const ModelId> models = worn_models(*item, outfit);
        if (!models.front()) continue;  // A ring, say.
        auto mesh = mesh_of(library, *item, models);
        if (!mesh) return std::nullopt;
        if (!outfit.is_head) mesh->move({0, outfit.female ? item->female_offset : item->male_offset, 0});
        parts.push_back(std::move(*mesh));
        for (const i32 slot : item->wear_slots) {
            if (static_cast<size_t>(slot) < kWearSlots) is_covered[static_cast<size_t>(slot)] = true;
        }
    }
    for (size_t part = 0; part < kBodyParts; ++part) {
        const Kit* kit = (*kits)[part];
        if (kit == nullptr || is_covered[kSlotOfPart[part]]) continue;
        const auto models = outfit.is_head ? std::span<const ModelId>(kit->head_models) : std::span(kit->models);
        if (models.empty() || !models.front()) continue;
        auto mesh = mesh_of(library, *kit, models);
        if (!mesh) return std::nullopt;
        parts.push_back(std::move(*mesh));
    }
    if (parts.empty()) return std::nullopt;
    return lit_figure(Mesh::merged(std::move(parts)), outfit.is_head ? Light() : Light::for_actor(0, 0));
}

std::optional<Mesh> loc_mesh(const Library& library, const Loc& loc, Shape shape, int rotation, Tile at) {
    std::span<const ModelId> models = loc.models;
    const auto found = std::ranges::find(loc.shapes, static_cast<i32>(shape));
    if (found != loc.shapes.end()) {
        // A later opcode can replace the models, and leave the shapes.
        const auto index = static_cast<size_t>(found - loc.shapes.begin());
        if (index >= models.size()) return std::nullopt;
        models = models.subspan(index, 1);
    } else if (!loc.shapes.empty() || shape != Shape::centrepiece) {
        return std::nullopt;
    }
    auto mesh = load_mesh(library, models, loc.mirrored != (rotation > 3), at);
    if (!mesh) return mesh;
    if (shape == Shape::decor && rotation > 3) {
        mesh->turn(kFullTurn / 8);
        mesh->move({45, 0, -45});
    }
    mesh->turn_quarters(rotation);
    mesh->swap_looks(loc.recolours, loc.retextures);
    mesh->recolour_all(loc.recolour_all);
    mesh->scale(loc.scale);
    mesh->move(loc.offset);
    return mesh;
}

std::optional<Figure> loc_figure(const Library& library, const Loc& loc) {
    const Shape shape = loc.shapes.empty() ? Shape::centrepiece : static_cast<Shape>(loc.shapes.front());
    auto figure = lit_figure(loc_mesh(library, loc, shape, 0),
                             Light::for_loc(loc.ambient, loc.contrast, library.source().build_of(Kind::loc)));
    if (figure && loc.seq) figure->seqs = {{"idle", loc.seq}};
    return figure;
}

}  // namespace rc
