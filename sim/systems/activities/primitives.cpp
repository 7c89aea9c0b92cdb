#include "formats/rules/primitives.hpp"

#include <numeric>

#include "sim/systems/activities/activities.hpp"
#include "sim/systems/activities/deeds.hpp"
#include "sim/systems/activities/offers.hpp"
#include "sim/systems/interaction/options.hpp"
#include "sim/systems/interaction/things.hpp"

namespace rc {
namespace {

enum class ActivityPrimitive : u8 { RC_ACTIVITY_PRIMITIVES(RC_PRIMITIVE_ENUMERATOR) };
using P = ActivityPrimitive;

i16 narrowed(i32 value) {
    return static_cast<i16>(std::clamp<i32>(value, INT16_MIN, INT16_MAX));
}

i32 call_for_player(Game& game, P primitive, PlayerId id, const i32* arguments) {
    World& world = game.world;
    const Levels& levels = world.player(id).base_levels;
    switch (primitive) {
        case P::varp: return varp_of(world, id, VarpId(arguments[1]));
        case P::varbit: return varbit_of(world, id, VarbitId(arguments[1]));
        case P::succeeds: {
            if (static_cast<size_t>(arguments[1]) >= kSkillCount) return 0;
            const Odds odds{narrowed(arguments[2]), narrowed(arguments[3])};
            return static_cast<i32>(rolls_success(game, id, static_cast<Skill>(arguments[1]), odds));
        }
        case P::open_deposit_box:
            world.player(id).screen = Screen::bank;
            world.player(id).only_deposits = true;
            return 0;
        case P::total_level: return std::accumulate(levels.begin(), levels.end(), 0);
        case P::set_varp: return static_cast<i32>(set_varp(world, id, VarpId(arguments[1]), arguments[2]));
        case P::set_varbit: return static_cast<i32>(set_varbit(world, id, VarbitId(arguments[1]), arguments[2]));
        default: return 0;
    }
}

bool pick_option(Game& game, P primitive, PlayerId id, TagId option, i32 of) {
    const World& world = game.world;
    ThingRef thing;
    if (is_tile_value(of)) {
        thing.loc = loc_at(world, tile_in_value(of), [&](const PlacedLoc& loc) {
            return std::ranges::count(options_of(world, kind_of(world, id, {loc})), option) > 0;
        });
    } else if (npc_of(world, Actor{of}) != nullptr) {
        thing.npc = Actor{of}.npc();
    }
    if (!option || (!thing.loc && !thing.npc)) return false;
    if (primitive == P::can_pick) return static_cast<bool>(choose_deed(game, id, thing, option, {}));
    Action click = left_click_on(thing);
    click.choice = option.value;
    return start_activity(game, id, click) == Refusal::none;
}

/// Of several on a tile, one with options comes first.
PlacedLoc usable_loc(const World& world, Tile tile) {
    const PlacedLoc with_options = loc_at(world, tile, [&](const PlacedLoc& loc) {
        const LocKind* kind = activities_of(world).find(loc.id);
        return kind != nullptr && (!kind->options.empty() || !kind->morphs.kinds.empty());
    });
    return with_options ? with_options : loc_at(world, tile, [](const PlacedLoc& /*loc*/) { return true; });
}

bool call_for_tile(World& world, P primitive, Tile tile, const i32* arguments) {
    const LocId given(arguments[1]);
    PlacedLoc loc = usable_loc(world, tile);
    const PlacedLoc old = loc;
    switch (primitive) {
        case P::has_loc:
            return static_cast<bool>(loc_at(world, tile, [&](const PlacedLoc& one) { return one.id == given; }));
        case P::add_loc: {
            const auto shape = static_cast<Shape>(std::clamp(arguments[3], 0, static_cast<int>(Shape::floor_decor)));
            return replace_loc(world, {}, {tile, given, shape, static_cast<u8>(arguments[4] & 3)}, arguments[2]);
        }
        case P::change_loc: loc.id = given; return old && replace_loc(world, old, loc, arguments[2]);
        case P::remove_loc: return old && replace_loc(world, old, {}, arguments[1]);
        case P::reset_locs: reset_locs(world, tile); return true;
        default: return false;
    }
}

}  // namespace

i32 call_activity_primitive(Context& context, int place, const i32* arguments) {
    const auto primitive = static_cast<P>(place);
    World& world = context.game.world;
    const Actor who{arguments[0]};
    if (primitive == P::spawn_tile) {
        const NpcState* npc = npc_of(world, who);
        return npc != nullptr ? tile_value({npc->home, npc->at.level}) : 0;
    }
    if (primitive == P::can_pick || primitive == P::pick_option) {
        return static_cast<i32>(player_of(world, who) != nullptr &&
                                pick_option(context.game, primitive, who.player(), TagId(arguments[1]), arguments[2]));
    }
    if (primitive == P::has_loc || (primitive >= P::add_loc && primitive <= P::reset_locs)) {
        const Place where = context.place(arguments[0]);
        return static_cast<i32>(where && world.map().is_loaded(where.tile()) &&
                                call_for_tile(world, primitive, where.tile(), arguments));
    }
    return player_of(world, who) != nullptr ? call_for_player(context.game, primitive, who.player(), arguments) : 0;
}

}  // namespace rc
