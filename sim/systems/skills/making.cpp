#include "sim/route/step.hpp"
#include "sim/systems/loot/items.hpp"
#include "sim/systems/skills/skills.hpp"

namespace rc {
namespace {

ItemStack multiplied(const Player& player, const Recipe& recipe, ItemStack output) {
    if (recipe.multiplies_every == 0) return output;
    const i64 times = 1 + player.level(recipe.skills.front().skill) / recipe.multiplies_every;
    return {output.item, static_cast<i32>(std::min<i64>(output.count * times, INT32_MAX))};
}

bool is_tile_taken(const World& world, Tile tile) {
    return static_cast<bool>(loc_at(world, tile, [](const PlacedLoc& loc) {
        return loc.shape == Shape::centrepiece || loc.shape == Shape::centrepiece_diagonal;
    }));
}

/// As after lighting a fire, the player then steps off it: west, or else east, south or north.
void build(Game& game, PlayerId id, const Recipe& recipe) {
    World& world = game.world;
    const Tile at = world.player(id).at;
    replace_loc(world, {}, {at, recipe.builds}, game.dice.between(recipe.lasts.least, recipe.lasts.most),
                recipe.remains);
    for (const Point step : std::span(kSteps).first(4)) {
        if (!can_step(world.map(), at, step.x, step.y, 1)) continue;
        world.move_player(id, at.moved(step.x, step.y));
        return;
    }
}

}  // namespace

Refusal check_recipe(Game& game, PlayerId id, const Recipe& recipe, const ThingRef& thing) {
    const World& world = game.world;
    if (!world.has(Subsystem::skills)) return Refusal::subsystem_off;
    Inventory trial = world.part<Inventory>(id);
    for (const ItemStack& input : recipe.inputs) {
        if (remove_from(trial, input) < input.count) return Refusal::no_such_item;
    }
    if (!has_levels(world.player(id), recipe.skills)) return Refusal::level_too_low;
    for (const ItemSetId tool : recipe.tools) {
        if (count_held(world, id, tool) == 0) return Refusal::no_tool;
    }
    for (const ItemStack& output : recipe.outputs) {
        const ItemStack all = multiplied(world.player(id), recipe, output);
        if (add_to(game.content, trial, all) < all.count) return Refusal::inventory_full;
    }
    if (recipe.builds) {
        const Tile at = world.player(id).at;
        if (is_tile_taken(world, at)) return Refusal::tile_taken;
        if (game.content.is_in(AreaKind::bank, at) || game.content.is_in(AreaKind::no_fires, at))
            return Refusal::not_allowed;
    }
    Context context = context_for(game, id, thing, recipe.inputs.front().item);
    return holds(context, recipe.when) ? Refusal::none : Refusal::not_allowed;
}

const Facility* facility_among(const World& world, const Recipe& recipe, ThingKind kind) {
    for (const FacilityId id : recipe.facilities) {
        const Facility* facility = activities_of(world).find(id);
        if (kind.fits(*facility)) return facility;
    }
    return nullptr;
}

bool takes_item(const Content& content, const Recipe& recipe, ItemId item) {
    return std::any_of(recipe.inputs.begin(), recipe.inputs.end(),
                       [&](ItemStack input) { return input.item == item; }) ||
           std::any_of(recipe.tools.begin(), recipe.tools.end(),
                       [&](ItemSetId tool) { return content.is_in(tool, item); });
}

WorkOutcome make_recipe(Game& game, PlayerId id, RecipeId recipe, const ThingRef& thing) {
    World& world = game.world;
    const Recipe& row = *activities_of(world).find(recipe);
    const bool succeeds = row.skills.empty() || rolls_success(game, id, row.skills.front().skill, row.odds);
    if (!succeeds) announce(world, EventType::failed, Actor::of(id), static_cast<i32>(row.skills.front().skill));
    if (!succeeds && row.retries) return WorkOutcome::nothing;
    for (const ItemStack& input : row.inputs) use_up_item(world, id, input);
    if (!succeeds) {
        for (const ItemStack& failure : row.failures) give_item(world, id, failure);
        return WorkOutcome::result;
    }
    for (const ItemStack& output : row.outputs) give_item(world, id, multiplied(world.player(id), row, output));
    give_experience(world, id, row.skills);
    announce(world, EventType::made, Actor::of(id), recipe.value);
    if (row.builds) build(game, id, row);
    Context context = context_for(game, id, thing, row.inputs.front().item);
    run(context, row.effects);
    return WorkOutcome::result;
}

}  // namespace rc
