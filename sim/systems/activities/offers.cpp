#include "sim/systems/activities/offers.hpp"

#include "formats/rules/content_names.hpp"
#include "sim/systems/interaction/options.hpp"
#include "sim/systems/inventory/inventory.hpp"
#include "sim/systems/skills/skills.hpp"
#include "sim/systems/travel/transports.hpp"

namespace rc {
namespace {

Action action_on(ActionType type, const ThingRef& thing) {
    Action action{.type = type, .npc = thing.npc, .loc = thing.loc.id};
    if (thing.loc) {
        action.goal = Goal::tile(thing.loc.at.point());
        action.level = static_cast<i8>(thing.loc.at.level);
    }
    (type == ActionType::use ? action.other_item : action.item) = thing.item;
    return action;
}

/// Those of its definition, and then those that only content gives it.
std::vector<TagId> all_options(const World& world, PlayerId id, const ThingRef& thing) {
    const Content& content = world.content();
    const Activities& tables = activities_of(content);
    const ThingKind kind = kind_of(world, id, thing);
    std::vector<TagId> options(options_of(world, kind).begin(), options_of(world, kind).end());
    const auto add = [&](TagId option) {
        if (option && !is_among(options, option)) options.push_back(option);
    };
    for (const Interaction& row : tables.interactions) {
        const bool is_about = kind.fits(row) || content.is_in(row.item, kind.item);
        if (is_about && row.applies_at(tile_of(world, id, thing))) add(row.option);
    }
    for (const Transport& row : tables.transports) {
        if (!thing.loc && is_by(world, id, row, thing)) add(row.option);
    }
    for (const Recipe& row : tables.recipes) {
        if (row.inputs.front().item == kind.item) add(row.option);
    }
    if (kind.npc) std::erase(options, content.tag_named("attack"));
    // These are offered under the option that they belong to, and only while the menu has them.
    for (const FurtherOption& further : further_options_of(world, kind)) {
        if (std::ranges::count(options_of(world, kind), further.text) == 0) std::erase(options, further.text);
    }
    for (const FurtherOption& further : further_options_of(world, kind)) {
        if (!is_among(options, further.parent)) options.push_back(further.parent);
    }
    return options;
}

Offer plain_offer(const World& world, const ThingRef& thing, TagId option) {
    const std::vector<std::string>& tags = world.content().tags;
    Offer offer{static_cast<size_t>(option.value) < tags.size() ? tags[static_cast<size_t>(option.value)] : "",
                action_on(ActionType::interact, thing)};
    if (!offer.verb.empty() && offer.verb.front() >= 'a' && offer.verb.front() <= 'z') offer.verb.front() += 'A' - 'a';
    offer.action.choice = option.value;
    return offer;
}

/// The entries of an option's sub-menu, or else the text that takes its place. With no option, those of empty slots.
std::vector<Offer> further_offers(const World& world, PlayerId id, const ThingRef& thing, TagId option) {
    const std::span<const FurtherOption> all = further_options_of(world, kind_of(world, id, thing));
    std::vector<Offer> entries;
    std::vector<Offer> stand_ins;
    for (const FurtherOption& one : all) {
        if (!one.text || one.parent != option || !is_shown(world, id, all, one)) continue;
        Offer& offer = (one.sub_slot >= 0 ? entries : stand_ins).emplace_back(plain_offer(world, thing, one.text));
        if (one.sub_slot >= 0 && option)
            offer.verb = fmt::format("{}: {}", plain_offer(world, thing, option).verb, offer.verb);
    }
    return entries.empty() ? stand_ins : entries;
}

void offer_option(const World& world, PlayerId id, const ThingRef& thing, TagId option, std::vector<Offer>& offers) {
    if (is_hidden(world, id, further_options_of(world, kind_of(world, id, thing)), option)) return;
    const std::vector<Offer> further = further_offers(world, id, thing, option);
    offers.insert(offers.end(), further.begin(), further.end());
    const Offer offer = plain_offer(world, thing, option);
    if (!further.empty() || offer.verb.empty()) return;
    std::map<std::string, i32> ways;
    for (const Transport& transport : activities_of(world).transports) {
        if (transport.option != option || !is_by(world, id, transport, thing)) continue;
        for_each_passage(activities_of(world), transport, [&](const Passage& way) {
            if (!way.name().empty()) ways.emplace(way.name(), way.number);
        });
    }
    if (ways.size() < 2) return offers.push_back(offer);
    for (const auto& [name, way] : ways) {
        offers.push_back({fmt::format("{} to {}", offer.verb, name), offer.action});
        offers.back().action.way = way;
    }
}

/// At a facility, or for an item that is the first input of recipes without one.
void offer_recipes(const World& world, PlayerId id, const ThingRef& thing, std::vector<Offer>& offers) {
    const std::vector<Recipe>& recipes = activities_of(world).recipes;
    const ThingKind kind = kind_of(world, id, thing);
    const auto is_carried = [&](ItemStack input) { return count_item(world, id, input.item) >= input.count; };
    const auto is_held = [&](ItemSetId tool) { return count_held(world, id, tool) > 0; };
    for (size_t i = 0; i < recipes.size() && world.has(Subsystem::skills); ++i) {
        const Recipe& recipe = recipes[i];
        const bool is_here =
            thing.item ? recipe.facilities.empty() && !recipe.option && recipe.inputs.front().item == thing.item
                       : facility_among(world, recipe, kind) != nullptr;
        if (!is_here || recipe.outputs.empty() || !has_levels(world.player(id), recipe.skills) ||
            !std::all_of(recipe.inputs.begin(), recipe.inputs.end(), is_carried) ||
            !std::all_of(recipe.tools.begin(), recipe.tools.end(), is_held)) {
            continue;
        }
        offers.push_back({"Make " + name_of(world.content(), recipe.outputs.front().item),
                          {.type = ActionType::make, .choice = static_cast<i32>(i), .count = Action::kAll}});
    }
}

}  // namespace

std::vector<Offer> activity_offers(const World& world, PlayerId id, const ThingRef& thing) {
    std::vector<Offer> offers;
    if (world.all<Pursuit>().empty() || check_presence(world, id, thing) != Refusal::none) return offers;
    for (const TagId option : all_options(world, id, thing)) offer_option(world, id, thing, option, offers);
    offer_recipes(world, id, thing, offers);
    return offers;
}

Action left_click_on(const ThingRef& thing) {
    return action_on(ActionType::interact, thing);
}

Action use_on(ItemId item, const ThingRef& thing) {
    Action action = action_on(ActionType::use, thing);
    action.item = item;
    return action;
}

}  // namespace rc
