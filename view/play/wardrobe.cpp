#include "view/play/wardrobe.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/assets/colour.hpp"
#include "formats/assets/loc.hpp"
#include "formats/rules/terms.hpp"
#include "formats/scene/lighting.hpp"

namespace rc::view {
namespace {

constexpr size_t kMostPoses = 96;
constexpr i64 kLongestUnused = 600;

enum KeyType { kNpcKey, kPlayerKey, kItemKey, kSpotanimKey, kLocKey };

/// A round piece as on a game board. A beak on its head shows where it faces.
Figure plain_figure(Vertex size, int rgb) {
    constexpr u16 kSides = 12;
    // Its outline from the foot up: shares of its radius and of its height.
    constexpr std::array<std::array<double, 2>, 9> kOutline = {
        {{1, 0}, {1, 0.07}, {0.72, 0.14}, {0.36, 0.58}, {0.55, 0.64}, {0.36, 0.7}, {0.52, 0.82}, {0.38, 0.95}, {0, 1}}};
    constexpr size_t kBeakRing = 6;
    Figure figure;
    Mesh& mesh = figure.mesh;
    for (size_t ring = 0; ring < kOutline.size(); ++ring) {
        for (u16 side = 0; side < kSides; ++side) {
            const double angle = 2 * std::numbers::pi * side / kSides;
            const double radius = (ring == kBeakRing && side == 0 ? 1 : kOutline[ring][0]) / 2;
            mesh.vertices.push_back({static_cast<i32>(std::sin(angle) * radius * size[0]),
                                     static_cast<i32>(-kOutline[ring][1] * size[1]),
                                     static_cast<i32>(-std::cos(angle) * radius * size[2])});
            if (ring == 0) continue;
            const auto at = [&](size_t below, int along) {
                return static_cast<u16>((ring - below) * kSides + static_cast<size_t>((side + along) % kSides));
            };
            mesh.faces.push_back({{at(1, 0), at(1, 1), at(0, 1)}, FloorColour::of(rgb).packed()});
            mesh.faces.push_back({{at(1, 0), at(0, 1), at(0, 0)}, FloorColour::of(rgb).packed()});
        }
    }
    light_mesh(mesh, Light::for_actor(20, 0));
    return figure;
}

}  // namespace

Costume::Costume(const Library& library, Figure figure, std::string name, bool is_plain)
    : library_(library),
      figure_(std::move(figure)),
      name_(std::move(name)),
      is_plain_(is_plain),
      rest_(std::make_shared<const Mesh>(figure_.at_rest())),
      height_(rest_->height()) {}

SeqId Costume::seq_for(std::string_view purpose) const {
    for (const auto& [name, seq] : figure_.seqs) {
        if (name == purpose) return seq;
    }
    return {};
}

int Costume::standing_height() {
    if (!standing_height_) standing_height_ = pose(seq_for("stand"), 0)->height();
    return *standing_height_;
}

const Clip* Costume::clip(SeqId seq) {
    if (is_plain_) return nullptr;
    const auto [entry, is_new] = clips_.try_emplace(seq);
    if (is_new) entry->second = Clip::load(library_, seq, figure_.mesh, name_);
    return entry->second ? &*entry->second : nullptr;
}

std::shared_ptr<const Mesh> Costume::pose(SeqId seq, i64 frames) {
    const Clip* playing = clip(seq);
    if (playing == nullptr) return rest_;
    if (poses_.size() > kMostPoses) poses_.clear();
    const size_t step = playing->step_at(frames);
    auto& mesh = poses_[playing->pose_key(step)];
    if (!mesh) mesh = std::make_shared<const Mesh>(figure_.posed(*playing, step));
    return mesh;
}

template <class Make>
Costume& Wardrobe::find(const std::vector<i32>& key, std::string_view noun, Vertex plain_size, int plain_rgb,
                        Make&& make) {
    Entry& entry = entries_[key];
    entry.last_used = clock_;
    if (entry.costume) return *entry.costume;
    const std::string name = key[0] == kPlayerKey ? std::string(noun) : fmt::format("{} {}", noun, key[1]);
    std::optional<Figure> figure;
    try {
        figure = make();
    } catch (const Error& error) {
        library_.gaps().add({GapType::misfit, name, error.what()});
    }
    return entry.costume.emplace(library_, figure ? std::move(*figure) : plain_figure(plain_size, plain_rgb), name,
                                 !figure);
}

Costume* Wardrobe::npc(NpcId id, Likeness likeness, int size, const GameState& state) {
    constexpr std::array kColours = {0xB03A2E, 0x2E6FB0, 0xC98A1B, 0x7D3C98, 0x1E9E8A, 0xB5562B, 0x707B8C};
    const int colour = kColours[static_cast<u32>(id.value) % kColours.size()];
    const Vertex plain_size = {size * 128 - 32, 120 + size * 70, size * 128 - 32};
    if (likeness.kind == Kind::spotanim) return &spotanim(likeness.id);
    if (likeness.kind == Kind::loc) {
        return &find({kLocKey, likeness.id, size}, "loc", plain_size, colour, [&] {
            const Loc* loc = state.morphed(library_, library_.find(LocId(likeness.id)));
            auto figure = loc != nullptr ? loc_figure(library_, *loc) : std::nullopt;
            if (figure) figure->seqs = {{"stand", loc->seq}};
            return figure;
        });
    }
    const Npc* stored = library_.find(NpcId(likeness.id));
    if (stored != nullptr) id = NpcId(likeness.id);
    const Npc* shown = state.morphed(library_, stored);
    if (stored != nullptr && (shown == nullptr || shown->models.empty())) return nullptr;
    for (const NpcId form : shown != stored ? stored->morphs : std::vector<NpcId>())
        id = library_.find(form) == shown ? form : id;
    return &find({kNpcKey, id.value, size, stored != nullptr ? 1 : 0}, "npc", plain_size, colour,
                 [&] { return shown != nullptr ? npc_figure(library_, *shown) : std::nullopt; });
}

std::vector<std::pair<std::string, SeqId>> Wardrobe::gaits_for(const Mesh& body, const Gaits& gaits) const {
    const Library quiet(library_.source());  // A seq that is only tried is no gap.
    const auto fits = [&](SeqId seq) { return Clip::load(quiet, seq, body, "").has_value(); };
    for (const Gaits& tried : {gaits, kHumanGaits}) {
        if (std::ranges::all_of(tried, fits)) return {{"stand", tried[0]}, {"walk", tried[1]}, {"run", tried[2]}};
    }
    // In a world of one's own, a player moves as its first NPC does.
    const std::vector<i32> ids = quiet.source().ids(Kind::npc);
    const Npc* first = ids.empty() ? nullptr : quiet.find(NpcId(ids.front()));
    if (first == nullptr) return {};
    return {{"stand", first->stand_seq}, {"walk", first->walk_seq}, {"run", first->run_seq}};
}

Costume& Wardrobe::player(const Outfit& outfit, const Gaits& gaits) {
    std::vector<i32> key = {kPlayerKey, gaits[0].value, gaits[1].value, gaits[2].value,
                            static_cast<i32>(outfit.worn.size())};
    for (const ItemId item : outfit.worn) key.push_back(item.value);
    for (const BodyPart part : outfit.hidden_parts) key.push_back(static_cast<i32>(part));
    return find(key, "the player", {64, 200, 64}, 0x4080D0, [&] {
        auto figure = player_figure(library_, outfit);
        if (figure) figure->seqs = gaits_for(figure->mesh, gaits);
        return figure;
    });
}

Costume& Wardrobe::item(ItemId id, i32 count) {
    const Item* item = id.value < kFirstOwnId ? library_.find(id) : nullptr;
    const bool varies = item != nullptr && item->stack_variants[0][1] != 0;
    return find({kItemKey, id.value, varies ? count : 1}, "item", {40, 20, 40}, 0xE0C040, [&] {
        const auto looks = item != nullptr ? item_looks(library_, id, count) : std::nullopt;
        return looks ? item_figure(library_, *looks) : std::nullopt;
    });
}

Costume& Wardrobe::spotanim(i32 id) {
    return find({kSpotanimKey, id}, "spotanim", {28, 28, 56}, 0xF0F0C0, [&] {
        const Spotanim* spotanim = library_.find(Id<Spotanim>(id));
        return spotanim != nullptr ? spotanim_figure(library_, *spotanim) : std::nullopt;
    });
}

void Wardrobe::tidy() {
    if (++clock_ % kLongestUnused == 0)
        std::erase_if(entries_, [&](const auto& entry) { return entry.second.last_used + kLongestUnused < clock_; });
}

}  // namespace rc::view
