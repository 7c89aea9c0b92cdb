#include "sim/query/journey_query.hpp"

#include "sim/replay/set_up.hpp"
#include "sim/tick/tick.hpp"

namespace rc {
namespace {

std::string name_of_thing(const World& world, const ThingRef& thing) {
    const ThingKind kind = kind_of(world, PlayerId(0), thing);
    if (const LocKind* loc = activities_of(world).find(kind.loc)) return loc->name;
    const NpcStats* npc = world.content().find(kind.npc);
    return npc != nullptr ? npc->name : name_of(world.content(), kind.item);
}

void describe_transport(const World& world, const Passage& passage, JsonWriter& out) {
    const Transport& transport = *passage.transport;
    const Content& content = world.content();
    ThingRef thing;
    find_thing(world, PlayerId(0), transport, thing);
    const Spell* spell = content.find(transport.spell);
    out.field("by", spell != nullptr ? spell->name : name_of_thing(world, thing));
    if (static_cast<size_t>(transport.option.value) < content.tags.size())
        out.field("option", content.tags[static_cast<size_t>(transport.option.value)]);
    if (!passage.name().empty()) out.field("name", passage.name());
    out.field("to", passage.to());
    out.field("ticks", passage.ticks());
    std::vector<ItemStack> costs = transport.costs;
    costs.insert(costs.end(), passage.stop_costs().begin(), passage.stop_costs().end());
    if (!costs.empty()) out.field("costs", costs);
}

}  // namespace

void answer_journey(const std::shared_ptr<const Pack>& pack, JsonView query, JsonWriter& out) {
    const Tile from(query.at("from").as<Point>(), query.get("level", 0));
    const Tile to(query.at("to").as<Point>(), query.get<int>("to_level", from.level));
    for (const Tile end : {from, to}) {
        if (!pack->collision().is_loaded(end)) fail("tile {} is not in the pack", to_string(end));
        if (const auto why = pack->why_closed(end)) fail("{}", *why);
    }

    std::string text = fmt::format("start {} {} {}\n", from.x, from.y, from.level);
    for (const JsonView line : query.items_of("set_up")) text += line.string() + "\n";
    ActionFile file = ActionFile::parse("set_up, after a line for the start", text);
    Tags tags;
    TickScratch scratch;
    World world = set_up(file, pack, tags, {}, scratch);
    Game game = game_of(world, scratch);
    const bool is_found = scratch.journeys.plan(game, PlayerId(0), to, query.get("ways", Ways::all));
    out.field("found", is_found);
    if (!is_found) return;
    out.field("steps", scratch.journeys.steps());
    out.key("legs").list([&] {
        for (const Leg& leg : scratch.journeys.legs()) {
            out.object([&] {
                out.field("walk_to", leg.at);
                if (leg.has_door())
                    out.field("door", door_across(world, PlayerId(0), leg.at, leg.through_door.point()).at);
                if (const Passage passage = passage_numbered(world, leg.transport))
                    out.key("transport").object([&] { describe_transport(world, passage, out); });
            });
        }
    });
}

}  // namespace rc
