#include "view/play/wardrobe.hpp"

#include <algorithm>

#include "formats/assets/colour.hpp"
#include "formats/rules/terms.hpp"
#include "formats/scene/lighting.hpp"

namespace rc::view {
namespace {

constexpr size_t kMostPoses = 96;
constexpr i64 kLongestUnused = 600;

enum KeyType { kNpcKey, kPlayerKey, kItemKey, kSpotanimKey };

/// A box whose top leans back, which shows where it faces.
Figure plain_figure(Vertex size, int rgb) {
    Figure figure;
    Mesh& mesh = figure.mesh;
    for (int i = 0; i < 8; ++i) {
        const bool is_top = (i & 4) != 0;
        const int front = is_top ? -size[2] / 6 : -size[2] / 2;
        mesh.vertices.push_back(
            {(i & 1) != 0 ? size[0] / 2 : -size[0] / 2, is_top ? -size[1] : 0, (i & 2) != 0 ? size[2] / 2 : front});
    }
    constexpr std::array<std::array<u16, 4>, 6> kSides = {
        {{0, 1, 5, 4}, {1, 3, 7, 5}, {3, 2, 6, 7}, {2, 0, 4, 6}, {4, 5, 7, 6}, {2, 3, 1, 0}}};
    for (const auto& side : kSides) {
        for (size_t half = 1; half < 3; ++half)
            mesh.faces.push_back({{side[0], side[half], side[half + 1]}, FloorColour::of(rgb).packed(), Shading::flat});
    }
    light_mesh(mesh, Light::for_actor(40, 0));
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

Costume* Wardrobe::npc(NpcId id, const Npc* stored, int size, const GameState& state) {
    const Npc* shown = state.morphed(library_, stored);
    if (stored != nullptr && shown == nullptr) return nullptr;
    for (const NpcId form : shown != stored ? stored->morphs : std::vector<NpcId>())
        id = library_.find(form) == shown ? form : id;
    return &find({kNpcKey, id.value, size}, "npc", {size * 128 - 48, 120 + size * 60, size * 128 - 48}, 0xC06040,
                 [&] { return shown != nullptr ? npc_figure(library_, *shown) : std::nullopt; });
}

std::vector<std::pair<std::string, SeqId>> Wardrobe::gaits_for(const Mesh& body) const {
    const Library quiet(library_.source());  // A seq that is only tried is no gap.
    const auto fits = [&](SeqId seq) { return Clip::load(quiet, seq, body, "").has_value(); };
    if (std::ranges::all_of(kHumanGaits, fits))
        return {{"stand", kHumanGaits[0]}, {"walk", kHumanGaits[1]}, {"run", kHumanGaits[2]}};
    // In a world of one's own, a player moves as its first NPC does.
    const std::vector<i32> ids = quiet.source().ids(Kind::npc);
    const Npc* first = ids.empty() ? nullptr : quiet.find(NpcId(ids.front()));
    if (first == nullptr) return {};
    return {{"stand", first->stand_seq}, {"walk", first->walk_seq}, {"run", first->run_seq}};
}

Costume& Wardrobe::player(const Outfit& outfit) {
    std::vector<i32> key = {kPlayerKey, static_cast<i32>(outfit.worn.size())};
    for (const ItemId item : outfit.worn) key.push_back(item.value);
    for (const BodyPart part : outfit.hidden_parts) key.push_back(static_cast<i32>(part));
    return find(key, "the player", {64, 200, 64}, 0x4080D0, [&] {
        auto figure = player_figure(library_, outfit);
        if (figure) figure->seqs = gaits_for(figure->mesh);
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
    return find({kSpotanimKey, id}, "spotanim", {14, 14, 56}, 0xF0F0C0, [&] {
        const Spotanim* spotanim = library_.find(Id<Spotanim>(id));
        return spotanim != nullptr ? spotanim_figure(library_, *spotanim) : std::nullopt;
    });
}

void Wardrobe::tidy() {
    if (++clock_ % kLongestUnused == 0)
        std::erase_if(entries_, [&](const auto& entry) { return entry.second.last_used + kLongestUnused < clock_; });
}

}  // namespace rc::view
