#include "sim/systems/activities/deeds.hpp"

#include "formats/assets/name_table.hpp"
#include "sim/systems/interaction/options.hpp"
#include "sim/systems/skills/skills.hpp"
#include "sim/systems/travel/transports.hpp"

namespace rc {
namespace {

class Chooser {
public:
    Chooser(Game& game, PlayerId id, const ThingRef& thing, ItemId with, i32 way)
        : game_(game),
          tables_(activities_of(game.world)),
          id_(id),
          subject_(thing),
          kind_(kind_of(game.world, id, thing)),
          with_(with),
          way_(passage_numbered(game.world, way)) {}

    /// No option is any option.
    DeedChoice choose(TagId option) {
        option_ = option;
        choice_ = {};
        if (find_interaction(false)) return choice_;
        // What has a transport is no plain door, also for a player who may not take it.
        if (!with_ && (find_transport() || find_door() || find_resource())) return choice_;
        find_recipe();
        if (choice_.refusal == Refusal::nothing_happens) find_interaction(true);
        return choice_;
    }

    /// For an option that is not among the plain ones. Content can be about its own text, or about the option that it
    /// belongs to. Where that has several transports, the text names the destination, as "Edgeville" under "Rub" does.
    std::optional<DeedChoice> choose_further(TagId option) {
        const std::span<const FurtherOption> all = further_options_of(game_.world, kind_);
        if (is_hidden(game_.world, id_, all, option)) return DeedChoice{Refusal::no_such_choice};
        if (std::ranges::count(all, option, &FurtherOption::text) == 0 ||
            std::ranges::count(options_of(game_.world, kind_), option) > 0)
            return std::nullopt;
        const auto shown = std::ranges::find_if(
            all, [&](const FurtherOption& one) { return one.text == option && is_shown(game_.world, id_, all, one); });
        if (shown == all.end()) return DeedChoice{Refusal::no_such_choice};
        if (const DeedChoice own = choose(option); own.refusal != Refusal::nothing_happens || !shown->parent)
            return own;
        if (static_cast<size_t>(option.value) < game_.content.tags.size())
            destination_ = game_.content.tags[static_cast<size_t>(option.value)];
        return choose(shown->parent);
    }

private:
    bool is_option(TagId other) const { return other && (!option_ || other == option_); }
    bool has_option(const std::vector<TagId>& others) const {
        return std::any_of(others.begin(), others.end(), [&](TagId other) { return is_option(other); });
    }

    bool attempt(DeedType type, size_t row) {
        const Deed deed{type, static_cast<i32>(row)};
        const Refusal reason = check_deed(game_, id_, deed, subject_, with_);
        if (reason == Refusal::none) choice_ = {reason, deed};
        keep_best_reason(choice_.refusal, reason);
        return reason == Refusal::none;
    }

    bool fits(const Interaction& row) const {
        const Content& content = game_.content;
        const bool is_about = kind_.item ? content.is_in(row.item, kind_.item) : kind_.fits(row);
        const bool is_swapped =
            kind_.item && with_ && content.is_in(row.item, with_) && content.is_in(row.with, kind_.item);
        if (!is_swapped && !(is_about && (with_ ? content.is_in(row.with, with_) : is_option(row.option))))
            return false;
        return row.applies_at(tile_of(game_.world, id_, subject_));
    }

    bool find_interaction(bool fallback) {
        for (size_t row = tables_.interactions.size(); row-- > 0;) {
            const Interaction& one = tables_.interactions[row];
            if (one.fallback == fallback && fits(one) && attempt(DeedType::interaction, row)) return true;
        }
        return false;
    }

    bool leads_the_way(const Passage& passage) const {
        if (!way_) return destination_.empty() || passage.name().empty() || is_same_name(passage.name(), destination_);
        return way_.name().empty() ? passage.to() == way_.to() : passage.name() == way_.name();
    }

    /// Of a loc's transports, the one whose start is the fewest steps away, and else the first.
    bool find_transport() {
        constexpr int kUnreachable = 1000;
        DeedChoice best;
        int fewest = INT32_MAX;
        bool has_any = false;
        Refusal of_near_side = Refusal::nothing_happens;
        for (const Transport& transport : tables_.transports) {
            if (!is_option(transport.option) || !is_by(game_.world, id_, transport, subject_)) continue;
            has_any = true;
            int steps = -1;
            for_each_passage(tables_, transport, [&](const Passage& passage) {
                if (!leads_the_way(passage)) return keep_best_reason(choice_.refusal, Refusal::no_such_choice);
                const Point at = game_.world.player(id_).at.point();
                if (steps < 0) steps = transport.loc ? steps_to(game_, id_, Goal::tile(transport.from.point())) : 0;
                if (steps < 0) steps = kUnreachable + squared_distance(at, {transport.from.point()});
                if (steps >= fewest) return;
                if (!attempt(DeedType::transport, static_cast<size_t>(passage.number))) {
                    if (steps < kUnreachable) keep_best_reason(of_near_side, choice_.refusal);
                    return;
                }
                best = std::exchange(choice_, {});
                fewest = steps;
            });
        }
        // The way out of a guild is no way in.
        const bool is_barred = fewest >= kUnreachable && of_near_side != Refusal::nothing_happens;
        if (best) choice_ = is_barred ? DeedChoice{of_near_side} : best;
        return has_any;
    }

    bool find_door() {
        const LocKind* kind = tables_.find(kind_.loc);
        if (kind == nullptr || (!kind->is_plain_door() && !kind->closes_to)) return false;
        const auto is = [&](std::string_view name) { return is_option(game_.content.tag_named(name)); };
        return (kind->opens_to ? is("open") : is("close") || is("shut")) && attempt(DeedType::door, 0);
    }

    bool find_resource() {
        for (size_t row = tables_.resources.size(); row-- > 0;) {
            const Resource& resource = tables_.resources[row];
            if (!kind_.fits(resource) || !has_option(resource.options)) continue;
            attempt(DeedType::resource, row);
            return true;
        }
        return false;
    }

    bool fits(const Recipe& recipe) const {
        const Content& content = game_.content;
        if (with_ && !takes_item(content, recipe, with_)) return false;
        if (!kind_.item) {
            const Facility* facility = facility_among(game_.world, recipe, kind_);
            return facility != nullptr && (with_ || has_option(facility->options));
        }
        if (!recipe.facilities.empty()) return false;
        if (with_) return with_ != kind_.item && takes_item(content, recipe, kind_.item);
        return is_option(recipe.option) && recipe.inputs.front().item == kind_.item;
    }

    void find_recipe() {
        for (size_t row = 0; row < tables_.recipes.size(); ++row) {
            if (fits(tables_.recipes[row]) && attempt(DeedType::recipe, row)) return;
        }
    }

    Game& game_;
    const Activities& tables_;
    PlayerId id_;
    ThingRef subject_;
    ThingKind kind_;
    ItemId with_;
    Passage way_;
    std::string_view destination_;
    TagId option_;
    DeedChoice choice_;
};

}  // namespace

DeedChoice choose_deed(Game& game, PlayerId id, const ThingRef& thing, TagId option, ItemId with, i32 way) {
    Chooser chooser(game, id, thing, with, way);
    if (const auto further = option && !with ? chooser.choose_further(option) : std::nullopt) return *further;
    if (option || with) return chooser.choose(option);
    for (const TagId own : options_of(game.world, kind_of(game.world, id, thing))) {
        const DeedChoice choice = chooser.choose(own);
        if (choice.refusal != Refusal::nothing_happens) return choice;
    }
    return chooser.choose({});
}

Refusal check_deed(Game& game, PlayerId id, Deed deed, const ThingRef& thing, ItemId with) {
    const Activities& tables = activities_of(game.world);
    if (with && !has_item(game.world, id, with)) return Refusal::no_such_item;
    if (deed.type == DeedType::door) return Refusal::none;
    if (const auto* row = Content::row(tables.interactions, Id<Interaction>(deed.row));
        row != nullptr && deed.type == DeedType::interaction) {
        Context context = context_for(game, id, thing, with);
        return holds(context, row->when) ? Refusal::none : Refusal::not_allowed;
    }
    if (const Passage passage = passage_numbered(game.world, deed.row); passage && deed.type == DeedType::transport)
        return check_transport(game, id, passage, thing);
    if (const Resource* row = tables.find(ResourceId(deed.row)); row != nullptr && deed.type == DeedType::resource)
        return check_gathering(game, id, *row, thing);
    if (const Recipe* row = tables.find(RecipeId(deed.row)); row != nullptr && deed.type == DeedType::recipe)
        return check_recipe(game, id, *row, thing);
    return Refusal::nothing_happens;
}

void keep_best_reason(Refusal& kept, Refusal other) {
    // Most recipes fail for want of their inputs, which says the least about the one that was meant.
    const auto rank = [](Refusal reason) {
        if (reason == Refusal::none) return 4;
        if (reason == Refusal::no_such_choice) return 1;
        return reason == Refusal::nothing_happens ? 0 : (reason == Refusal::no_such_item ? 2 : 3);
    };
    if (rank(other) > rank(kept)) kept = other;
}

}  // namespace rc
