#include "formats/reference/transport_items.hpp"

#include "libs/text/strings.hpp"

namespace rc {
namespace {

using NamePair = std::pair<std::string_view, std::string_view>;

/// The publisher's constants that stand for more than the item of their name.
constexpr NamePair kConstants[] = {
    {"axe",
     "Bronze axe|Iron axe|Steel axe|Black axe|Mithril axe|Adamant axe|Rune axe|Dragon axe|Crystal axe|Gilded "
     "axe|Infernal axe|3rd age axe"},
    {"pickaxe",
     "Bronze pickaxe|Iron pickaxe|Steel pickaxe|Black pickaxe|Mithril pickaxe|Adamant pickaxe|Rune pickaxe|Dragon "
     "pickaxe*|Crystal pickaxe|Gilded pickaxe|Infernal pickaxe|3rd age pickaxe"},
    {"machete", "Machete|Opal machete|Jade machete|Red topaz machete"},
    {"crossbow",
     "Crossbow|Phoenix crossbow|Dorgeshuun c*bow|Hunters' crossbow|Bronze c*bow|Iron c*bow|Steel c*bow|Mith* "
     "c*bow|Adamant c*bow|Rune c*bow|Dragon crossbow|Dragon hunter crossbow|Karil's crossbow*|Karil's x-bow*|Armadyl "
     "crossbow|Zaryte crossbow"},
    {"brown apron", "Brown apron|Golden apron|Crafting cape|Crafting cape(t)|Crafting hood"},
    {"climbing boots", "Climbing boots|Climbing boots (g)"},
    {"dramen staff", "Dramen staff|Lunar staff"},
    {"ardougne cloak", "Ardougne cloak *|Ardougne max cape"},
    {"games necklace", "Games necklace(*"},
    {"max cape", "*max cape|*max cape (l)"},
    {"max hood", "*max hood"},
};

/// What the last charge leaves. Other jewellery crumbles.
constexpr NamePair kUncharged[] = {
    {"Amulet of glory(1)", "Amulet of glory"}, {"Amulet of glory (t1)", "Amulet of glory (t)"},
    {"Combat bracelet(1)", "Combat bracelet"}, {"Skills necklace(1)", "Skills necklace"},
    {"Ring of wealth (1)", "Ring of wealth"},  {"Ring of wealth (i1)", "Ring of wealth (i)"},
    {"Enchanted lyre(1)", "Enchanted lyre"},   {"Teleport crystal (1)", "Crystal teleport seed"},
};

/// The tables do not say what is used up. These are the currencies, and what spells take.
bool is_spent(const std::string& name) {
    const std::string key = name_key(name);
    return key == "coins" || key == "shantay pass" || key == "ecto token" || key == "banana" || key.ends_with(" rune");
}

/// `word` is an id, a name or a constant.
ItemNeed need_of(Import& job, std::string_view word, i32 count) {
    ItemNeed need{.count = count};
    const std::string key = name_key(trim(word));
    if (key == "headslot" || key == "capeslot")
        throw Misfit("it needs an empty equipment slot, which is not supported");
    const auto constant = std::ranges::find(kConstants, key, &NamePair::first);
    if (constant != std::end(kConstants)) {
        need.items = job.catalogue().items_matching(std::array{std::string(constant->second)});
        return need;
    }
    const auto id = parse_integer(trim(word));
    const ItemId item = !id                     ? job.item_named(trim(word))
                        : *id <= kMostContentId ? job.item(IdEra::today, static_cast<i32>(*id))
                                                : ItemId();
    if (item) need = {{item}, count, is_spent(job.content().find(item)->name)};
    return need;
}

/// "COINS=30", or as tables of 2024 have it, "30 Coins".
ItemNeed need_in(Import& job, std::string_view text) {
    if (text.find('?') != std::string_view::npos)
        throw Misfit(fmt::format("what it needs depends on a variable, as in {:.60}, which is not supported", text));
    const bool has_sign = text.find('=') != std::string_view::npos;
    const size_t middle = std::min(text.find(has_sign ? '=' : ' '), text.size());
    const std::string_view before = text.substr(0, middle);
    const std::string_view after = text.substr(std::min(middle + 1, text.size()));
    const auto count = parse_integer(trim(has_sign ? after : before));
    if (!count || *count < 0 || *count > INT32_MAX || after.empty())
        fail("expected ITEM=COUNT, found \"{:.40}\"", text);
    return need_of(job, has_sign ? before : after, static_cast<i32>(*count));
}

}  // namespace

std::vector<std::vector<ItemNeed>> item_needs_of(Import& job, JsonView row) {
    std::vector<std::vector<ItemNeed>> groups;
    for (const std::string& group : pieces_of(text_of(row, "items"), '&')) {
        groups.emplace_back();
        for (const std::string& one : pieces_of(group, '|')) groups.back().push_back(need_in(job, one));
    }
    // Tables of 2024 list ids, of which any will do.
    const std::vector<std::string> ids = pieces_of(text_of(row, "item ids"), ';');
    if (!ids.empty()) groups.emplace_back();
    for (const std::string& id : ids) {
        if (id.find(' ') != std::string::npos) throw Misfit("it lists its runes without their amounts");
        groups.back().push_back(need_of(job, id, 1));
    }
    return groups;
}

bool count_charges(Import& job, ItemId item) {
    const ItemStats stats = *job.content().find(item);
    for (const auto& [last, left] : kUncharged) {
        if (!stats.leaves && is_same_name(stats.name, last) && job.item_named(left))
            job.add("items", Entry().set("id", item).set("leaves", job.item_named(left)));
    }
    const std::string_view name = stats.name;
    return stats.stackable || (name.size() > 2 && name.back() == ')' && parse_integer(name.substr(name.size() - 2, 1)));
}

}  // namespace rc
