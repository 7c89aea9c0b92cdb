#include "sim/agents/env/picture.hpp"

#include "sim/systems/combat/hits.hpp"
#include "sim/systems/encounter/hazards.hpp"
#include "sim/systems/interaction/locs.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/prayer/prayer.hpp"
#include "sim/world/holdings.hpp"

namespace rc {
namespace {

/// 0xRRGGBB.
using Rgb = u32;

constexpr Rgb kBlack = 0x101014;
constexpr Rgb kWhite = 0xF4F4F4;
/// By Protection.
constexpr std::array<Rgb, 4> kStyleColours = {0xD8D8D8, 0xF04838, 0x48D850, 0x4890FF};
constexpr std::array<Rgb, 8> kKindColours = {0xC87830, 0xA060C0, 0xC8B040, 0x40A8A0,
                                             0xC05880, 0x80A040, 0x7078C8, 0xA08068};

class TopView {
public:
    TopView(const World& world, int side, u8* pixels) : world_(world), side_(side), pixels_(pixels) {
        constexpr int kMostTiles = 44;
        constexpr int kUsualTiles = 37;
        const Tile at = world.player(PlayerId(0)).at;
        const Encounter* encounter = encounter_of(world);
        const Arena* arena = encounter != nullptr ? &encounter->arena_at(at.point()) : nullptr;
        const int whole = arena != nullptr ? std::max(arena->width, arena->height) + 2 : INT16_MAX;
        tiles_ = whole <= kMostTiles ? whole : kUsualTiles;
        corner_ = whole <= kMostTiles ? arena->origin.moved((arena->width - tiles_) / 2, (arena->height - tiles_) / 2)
                                      : at.moved(-tiles_ / 2, -tiles_ / 2);
    }

    void draw() {
        for (int y = corner_.y; y < corner_.y + tiles_; ++y) {
            for (int x = corner_.x; x < corner_.x + tiles_; ++x) draw_tile({x, y});
        }
        for_each_loc(world_, corner_.moved(tiles_ / 2, tiles_ / 2), tiles_ / 2, [&](const PlacedLoc& loc) {
            const LocKind* kind = activities_of(world_).find(loc.id);
            if (kind != nullptr && !kind->options.empty()) fill(box_of(goal_of(world_, loc).area, 25), 0x5C8C50);
        });
        for (const GroundItem& item : world_.all<GroundItem>()) {
            if (item.spawn < 0 && item.at.level == corner_.level) fill(box_of({item.at.point()}, 35), 0xF0D020);
        }
        for (size_t slot = 0; slot < world_.npc_end(); ++slot) draw_actor(Actor::of(world_.handle_of(slot)));
        for (PlayerId id(0); id.value < std::ssize(world_.players()); ++id.value) draw_actor(Actor::of(id));
        for (const PendingHit& hit : world_.all<PendingHit>())
            draw_line(hit.source, hit.target, kStyleColours[static_cast<size_t>(protection_against(hit.style))]);
        const Player& player = world_.player(PlayerId(0));
        const int thickness = std::max(side_ / 64, 1);
        draw_bar({0, 0, side_ / 2, thickness}, player.level(Skill::hitpoints), player.base_level(Skill::hitpoints),
                 0x30D040);
        draw_bar({side_ / 2, 0, side_, thickness}, player.level(Skill::prayer), player.base_level(Skill::prayer),
                 0x40C8E8);
    }

private:
    /// In pixels, without the right and the bottom edge.
    struct Box {
        int left = 0;
        int top = 0;
        int right = 0;
        int bottom = 0;
    };

    /// Less a margin, in percent of a tile.
    Box box_of(Area area, int margin = 0) const {
        const int inset = side_ * margin / tiles_ / 100;
        const auto across = [&](int x) { return (x - corner_.x) * side_ / tiles_; };
        const auto down = [&](int y) { return side_ - (y - corner_.y) * side_ / tiles_; };
        return {across(area.at.x) + inset, down(area.north() + 1) + inset, across(area.east() + 1) - inset,
                down(area.at.y) - inset};
    }

    void fill(Box box, Rgb colour, int percent = 100) const {
        for (int y = std::max(box.top, 0); y < std::min(box.bottom, side_); ++y) {
            for (int x = std::max(box.left, 0); x < std::min(box.right, side_); ++x) {
                u8* pixel = pixels_ + (std::ptrdiff_t{y} * side_ + x) * 3;
                for (int i = 0; i < 3; ++i) {
                    const int wanted = static_cast<u8>(colour >> (16 - 8 * i));
                    pixel[i] = static_cast<u8>(percent == 100 ? wanted
                                                              : (wanted * percent + pixel[i] * (100 - percent)) / 100);
                }
            }
        }
    }

    void draw_tile(Point at) const {
        const LiveMap map = world_.map();
        const Box box = box_of({at});
        const auto has = [&](CollisionFlags flags) { return map.has_any(at.x, at.y, corner_.level, flags); };
        const Encounter* encounter = encounter_of(world_);
        const bool is_pit = encounter != nullptr && encounter->arena_at(at).letter_at(at) == Arena::kPit;
        fill(box, has(kSolid) ? (is_pit ? 0x1C2C48 : kBlack) : ((at.x + at.y) % 2 == 0 ? 0x3C3C40 : 0x444448));
        if (!has(kSolid)) {
            if (has(wall_toward(-1, 0))) fill({box.left, box.top, box.left + 1, box.bottom}, kWhite, 60);
            if (has(wall_toward(1, 0))) fill({box.right - 1, box.top, box.right, box.bottom}, kWhite, 60);
            if (has(wall_toward(0, 1))) fill({box.left, box.top, box.right, box.top + 1}, kWhite, 60);
            if (has(wall_toward(0, -1))) fill({box.left, box.bottom - 1, box.right, box.bottom}, kWhite, 60);
        }
        for (const Hazard& hazard : world_.all<Hazard>()) {
            const HazardKind* kind = kind_of(world_, hazard);
            const bool warns = hazard.stage == Hazard::Stage::warning;
            if (kind != nullptr && !(warns && kind->unmarked) && covers(*kind, hazard, at))
                fill(box, kind->colour, warns ? 35 : 75);
        }
    }

    void draw_bar(Box box, int value, int full, Rgb colour) const {
        fill(box, 0x701818);
        box.right = box.left + static_cast<int>(i64{box.right - box.left} * std::min(value, full) / std::max(full, 1));
        fill(box, colour);
    }

    Rgb colour_of(const NpcState& npc) const {
        constexpr Rgb kScenery = 0x787068;
        const Encounter* encounter = encounter_of(world_);
        const Role* role = encounter != nullptr ? encounter->role_of(npc.id) : nullptr;
        if (role != nullptr && stats_of(world_, npc).has(encounter->bystander)) return kScenery;
        const auto kind = role != nullptr ? role - encounter->roles.data() : npc.id.value;
        return kKindColours[static_cast<size_t>(kind) % kKindColours.size()];
    }

    /// Its rim has the colour of its protection prayer.
    void draw_actor(Actor actor) const {
        const Place place = place_of_living(world_, actor);
        if (place.level != corner_.level) return;
        const NpcState* npc = npc_of(world_, actor);
        const Protection protection = protection_of(world_, actor);
        const Rgb of_player = actor == Actor::of(PlayerId(0)) ? kWhite : 0xFFD060;
        fill(box_of(place.area),
             protection != Protection::none ? kStyleColours[static_cast<size_t>(protection)] : kBlack);
        fill(box_of(place.area, protection != Protection::none ? 25 : 10),
             npc != nullptr ? colour_of(*npc) : of_player);
        const int full = base_level_of(world_, actor, Skill::hitpoints);
        const Box box = box_of(place.area);
        const int thickness = std::max(side_ / tiles_ / 4, 1);
        if (full > 0)
            draw_bar({box.left, box.top - thickness, box.right, box.top}, level_of(world_, actor, Skill::hitpoints),
                     full, 0x30D040);
    }

    void draw_line(Actor from, Actor to, Rgb colour) const {
        const Place source = place_of(world_, from);
        const Place target = place_of(world_, to);
        if (source.level != corner_.level || target.level != corner_.level) return;
        const Box one = box_of(source.area);
        const Box other = box_of(target.area);
        // Twice the middles.
        const int dx = other.left + other.right - one.left - one.right;
        const int dy = other.top + other.bottom - one.top - one.bottom;
        const int steps = std::clamp(std::max(std::abs(dx), std::abs(dy)) / 8, 1, side_);
        for (int step = 1; step < steps; ++step) {
            const auto x = static_cast<int>((one.left + one.right + i64{dx} * step / steps) / 2);
            const auto y = static_cast<int>((one.top + one.bottom + i64{dy} * step / steps) / 2);
            fill({x - 1, y - 1, x + 1, y + 1}, colour);
        }
    }

    const World& world_;
    int side_;
    u8* pixels_;
    int tiles_ = 0;
    /// The south-west tile.
    Tile corner_;
};

}  // namespace

void draw_from_above(const World& world, int side, u8* pixels) {
    TopView(world, side, pixels).draw();
}

}  // namespace rc
