// Shops: parsed-osrs has the wiki's stock and prices, and 2009scape the keepers, the currency and which are general.

#include <cmath>

#include "formats/reference/import.hpp"
#include "formats/rules/activities.hpp"
#include "formats/rules/stories.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

struct ShopRow {
    std::string name;
    Entry fields;
    std::vector<Entry> wares;
    std::set<ItemId> items;
    std::vector<NpcId> keepers;
};

/// The two sources differ in capitals, apostrophes and closing full stops.
std::string shop_key_of(std::string_view name) {
    std::string key = lower_case(name);
    std::erase_if(key, [](char letter) { return std::isalnum(static_cast<u8>(letter)) == 0; });
    return key;
}

void add_ware(Import& job, ShopRow& shop, IdEra era, i32 id, i32 stock, i32 restock) {
    const ItemId item = job.item(era, id);
    if (!item) return job.gap("ware", job.describe_item(era, id), "there is no such item, so no shop has it");
    if (shop.wares.size() < Shop::kMostWares && shop.items.insert(item).second)
        shop.wares.push_back(Entry().set("item", item).set("stock", stock).set("restock", std::max(restock, 1)));
}

ShopRow shop_of_2009(Import& job, JsonView row) {
    ShopRow shop{std::string(trim(row.at("title").string()))};
    std::erase_if(shop.name, [](char letter) { return std::iscntrl(static_cast<u8>(letter)) != 0; });
    const ItemId currency = job.need_item(IdEra::of_2009, integer_of(row, "currency"));
    if (!job.content().find(currency)->stackable) throw Misfit("its currency does not stack");
    shop.fields.set("currency", currency).set("general", flag_of(row, "general_store"));
    if (flag_of(row, "general_store")) shop.fields.set("sells_at", 1300);
    for (const i32 id : numbers_in(text_of(row, "npcs"))) {
        const NpcJoin::Found keeper = job.npcs().find(IdEra::of_2009, id);
        // A name that many share, such as "Shop keeper", does not say whose shop it is, but where it stands does.
        const NpcId own = keeper.remark.empty() ? keeper.id : job.successor_of(id);
        if (own) shop.keepers.push_back(own);
    }
    for (const std::string_view group : split(row.at("stock").string(), '}')) {
        const std::vector<i32> numbers = numbers_in(group);
        const bool is_endless = group.find("inf") != std::string_view::npos;
        if (numbers.empty()) continue;
        if (numbers.size() != (is_endless ? 2 : 3))
            row.at("stock").reject("expected an item, an amount and ticks in {:.40}}}", group);
        add_ware(job, shop, IdEra::of_2009, numbers[0], is_endless ? Ware::kEndless : numbers[1], numbers.back());
    }
    return shop;
}

i32 thousandths_of(JsonView row, std::string_view key) {
    const double share = row.at(key).real();
    if (!(share >= 0 && share <= 1000)) row.at(key).reject("expected a share of the value, from 0 to 1000");
    return static_cast<i32>(std::lround(share * 1000));
}

ShopRow shop_of_wiki(Import& job, JsonView row) {
    ShopRow shop{row.at("name").string()};
    // Shops that trade in points, tickets or fixed prices have no percentages.
    if (thousandths_of(row, "sellPercent") > 0) {
        shop.fields.set("sells_at", thousandths_of(row, "sellPercent"))
            .set("buys_at", thousandths_of(row, "buyPercent"));
        shop.fields.set("change", thousandths_of(row, "buyChangePercent"));
    }
    for (const JsonView ware : row.items_of("inventory")) {
        const std::vector<i32> stock = numbers_in(text_of(ware, "baseQuantity"));
        const std::vector<i32> restock = numbers_in(text_of(ware, "restockTime"));
        add_ware(job, shop, IdEra::today, integer_of(ware, "itemId"), stock.empty() ? Ware::kEndless : stock.front(),
                 restock.empty() ? Ware().restock : restock.front());
    }
    return shop;
}

/// The one of that name, or else the only one with a like name and mostly the same wares.
ShopRow* same_shop(std::vector<ShopRow>& shops, const ShopRow& wanted) {
    std::vector<ShopRow*> alike;
    const std::string key = shop_key_of(wanted.name);
    for (ShopRow& shop : shops) {
        if (shop_key_of(shop.name) == key) return &shop;
        const auto shared = std::count_if(shop.items.begin(), shop.items.end(),
                                          [&](ItemId item) { return wanted.items.contains(item); });
        const bool has_its_wares = 4 * shared > 3 * std::max(std::ssize(shop.items), std::ssize(wanted.items));
        if (has_its_wares && shop.keepers.empty() && is_renaming(shop.name, wanted.name)) alike.push_back(&shop);
    }
    return alike.size() == 1 ? alike.front() : nullptr;
}

/// The NPCs that trade, and whose name is that in "Zaff's Superior Staffs!" or "Oziach (shop)".
std::vector<NpcId> keepers_named_in(Import& job, const std::string& shop) {
    const size_t end = std::min({shop.find("'s "), shop.find("' "), shop.find(" (shop)")});
    std::vector<NpcId> keepers;
    if (end == std::string::npos) return keepers;
    const TagId trade = job.content().tag_named("trade");
    for (const i32 id : job.catalogue().names("npc").all(shop.substr(0, end))) {
        const NpcKind* kind = job.catalogue().activities().find(NpcId(id));
        if (kind != nullptr && is_among(kind->options, trade)) keepers.emplace_back(id);
    }
    return keepers;
}

void add_shop(Import& job, ShopRow& shop) {
    for (const NpcId keeper : shop.keepers.empty() ? keepers_named_in(job, shop.name) : std::vector<NpcId>())
        shop.keepers.push_back(keeper);
    if (!shop.fields.has("sells_at") && !shop.fields.has("currency"))
        return job.gap("shop", shop.name, "no source has its prices");
    if (shop.wares.empty() && shop.keepers.empty())
        return job.gap("shop", shop.name, "none of its wares is an item here");
    if (shop.keepers.empty()) {
        job.gap("shop", shop.name, "no source names a keeper of it that is here");
    } else {
        shop.fields.set("npc", shop.keepers);
    }
    if (!shop.fields.has("general"))
        shop.fields.set("general", shop_key_of(shop.name).find("general") != std::string::npos);
    try {
        job.add("shops", shop.fields.set("name", shop.name).set("wares", shop.wares));
    } catch (const Error& error) {
        job.gap("shop", shop.name, error.what());
    }
}

}  // namespace

void import_shops(Import& job) {
    constexpr std::string_view kWiki = "parsed-osrs's shops";
    constexpr std::string_view kOld = "2009scape's shops";
    // It is listed under both, and reads both at the first.
    if (job.source() == kWiki && job.has_source(kOld)) return;
    if (!job.item_named("Coins")) job.add("items", Entry().set("name", "Coins").set("id", 995).set("stackable", true));
    std::vector<ShopRow> shops;
    job.each_row_of(kWiki, "shop", [&](JsonView row) { shops.push_back(shop_of_wiki(job, row)); });
    std::vector<ShopRow> others;
    job.each_row_of(kOld, "shop", [&](JsonView row) {
        ShopRow old = shop_of_2009(job, row);
        ShopRow* same = same_shop(shops, old);
        if (same == nullptr) return others.push_back(std::move(old));
        same->keepers.insert(same->keepers.end(), old.keepers.begin(), old.keepers.end());
        old.fields.merge(same->fields);
        same->fields = old.fields;
        if (same->wares.empty()) same->wares = old.wares;
    });
    shops.insert(shops.end(), others.begin(), others.end());
    std::map<std::string, int> seen;
    for (ShopRow& shop : shops) {
        if (const int count = ++seen[name_key(shop.name)]; count > 1) shop.name += fmt::format(" ({})", count);
        add_shop(job, shop);
    }
}

}  // namespace rc
