#include "sim/systems/levels/levels.hpp"
#include "sim/systems/loot/items.hpp"
#include "sim/systems/skills/skills.hpp"

namespace rc {
namespace {

bool has_room(const World& world, PlayerId id, const Resource& resource) {
    const Inventory& inventory = world.part<Inventory>(id);
    const auto stacks = [&](const Yield& yield) {
        return yield.item && room_for(world.content(), inventory, yield.item) > 0;
    };
    return free_slots(inventory) > 0 ||
           (resource.loot.empty() && std::all_of(resource.yields.begin(), resource.yields.end(), stacks));
}

void give_loot(Context& context, PlayerId id, const DropTable& table) {
    Dice& dice = context.game.dice;
    if (!holds(context, table.when)) return;
    for (int i = 0; i < table.rolls; ++i) {
        i64 roll = dice.between(0, Chance::kSure - 1);
        for (const Drop& drop : table.one_of) {
            roll -= drop.chance.billionths;
            if (roll >= 0) continue;
            give_item(context.game.world, id, {drop.item, dice.between(drop.count.least, drop.count.most)});
            break;
        }
    }
}

void deplete(Game& game, PlayerId id, const Resource& resource, const PlacedLoc& loc) {
    const std::vector<LocId>& ids = resource.loc.ids;
    const auto place =
        static_cast<size_t>(std::lower_bound(ids.begin(), ids.end(), morphed(game.world, id, loc.id)) - ids.begin());
    PlacedLoc left = loc;
    left.id = place < resource.stand_ins.size() ? resource.stand_ins[place] : LocId();
    replace_loc(game.world, loc, left, std::max(1, game.dice.between(resource.respawn.least, resource.respawn.most)));
}

}  // namespace

const Tool* tool_for(const World& world, PlayerId id, const Resource& resource) {
    const Toolkit* toolkit = activities_of(world).find(resource.toolkit);
    if (toolkit == nullptr) return nullptr;
    const auto best = std::find_if(toolkit->tools.rbegin(), toolkit->tools.rend(), [&](const Tool& tool) {
        return world.player(id).level(resource.skill) >= tool.level && has_item(world, id, tool.item);
    });
    return best != toolkit->tools.rend() ? &*best : nullptr;
}

Refusal check_gathering(Game& game, PlayerId id, const Resource& resource, const ThingRef& thing) {
    const World& world = game.world;
    if (!world.has(Subsystem::skills)) return Refusal::subsystem_off;
    const auto is_open = [&](const Yield& yield) { return world.player(id).level(resource.skill) >= yield.level; };
    if (std::none_of(resource.yields.begin(), resource.yields.end(), is_open)) return Refusal::level_too_low;
    if (resource.toolkit && tool_for(world, id, resource) == nullptr) return Refusal::no_tool;
    if (resource.bait && count_item(world, id, resource.bait) == 0) return Refusal::no_such_item;
    if (!has_room(world, id, resource)) return Refusal::inventory_full;
    Context context = context_for(game, id, thing);
    return holds(context, resource.when) ? Refusal::none : Refusal::not_allowed;
}

int start_gathering(Game& game, PlayerId id, const Resource& resource) {
    const Tool* tool = tool_for(game.world, id, resource);
    animate(game.world, id, tool != nullptr && !resource.animation ? tool->animation : resource.animation);
    if (tool == nullptr || tool->ticks == 0) return resource.ticks;
    return std::max(1, tool->ticks - (game.dice.chance(tool->sooner.billionths, Chance::kSure) ? 1 : 0));
}

WorkOutcome roll_gathering(Game& game, PlayerId id, ResourceId resource, const ThingRef& thing) {
    World& world = game.world;
    const Resource& row = *activities_of(world).find(resource);
    const Tool* tool = tool_for(world, id, row);
    Context before = context_for(game, id, thing);
    const bool is_foiled = row.fails_when && holds(before, row.fails_when);
    const auto won = std::find_if(row.yields.begin(), row.yields.end(), [&](const Yield& yield) {
        return !is_foiled && world.player(id).level(row.skill) >= yield.level &&
               rolls_success(game, id, row.skill, yield.odds_with(tool));
    });
    Context context = context_for(game, id, thing, won != row.yields.end() ? won->item : ItemId());
    if (won == row.yields.end()) {
        announce(world, EventType::failed, Actor::of(id), static_cast<i32>(row.skill));
        run(context, row.on_failure);
        return row.repeats ? WorkOutcome::nothing : WorkOutcome::stopped;
    }
    if (row.bait) use_up_item(world, id, {row.bait});
    if (won->item) give_item(world, id, {won->item, game.dice.between(won->count.least, won->count.most)});
    for (const DropTable& table : row.loot) give_loot(context, id, table);
    give_experience(world, id, std::array{Training{.skill = row.skill, .experience = won->experience}});
    announce(world, EventType::gathered, Actor::of(id), resource.value);
    const bool is_used_up = thing.loc && game.dice.chance(row.depletes.billionths, Chance::kSure);
    if (is_used_up) deplete(game, id, row, thing.loc);
    run(context, row.on_success);
    return is_used_up || !row.repeats ? WorkOutcome::last_result : WorkOutcome::result;
}

}  // namespace rc
