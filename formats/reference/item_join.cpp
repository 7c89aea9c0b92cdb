#include "formats/reference/joins.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words(1);
    for (const char letter : lower_case(name)) {
        if (std::isalnum(static_cast<u8>(letter)) != 0) {
            words.back() += letter;
        } else if (letter != '\'' && !words.back().empty()) {
            words.emplace_back();
        }
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

bool are_alike(const std::string& one, const std::string& other) {
    constexpr size_t kStem = 4;
    if (std::min(one.size(), other.size()) < kStem - 1) return one == other;
    return one.starts_with(other) || other.starts_with(one) || one.compare(0, kStem, other, 0, kStem) == 0;
}

}  // namespace

std::string_view without_qualifier(std::string_view name) {
    return name.ends_with(')') ? name.substr(0, name.rfind(" (")) : name;
}

bool is_renaming(std::string_view one, std::string_view other) {
    std::vector<std::string> shorter = words_of(one);
    std::vector<std::string> longer = words_of(other);
    if (join(shorter, "") == join(longer, "")) return true;
    if (shorter.size() > longer.size()) shorter.swap(longer);
    const auto shared = std::count_if(shorter.begin(), shorter.end(), [&](const std::string& word) {
        return std::any_of(longer.begin(), longer.end(), [&](const std::string& its) { return are_alike(word, its); });
    });
    return shared > 0 && 2 * shared >= std::ssize(shorter);
}

std::vector<Entry> ItemJoin::definitions(std::span<const Offers<ItemOffer>> sources) {
    std::map<i32, Entry> merged;
    for (const auto& source : sources) {
        if (source.era != IdEra::today) continue;
        for (const ItemOffer& row : source.rows)
            merged[row.id].set("id", row.id).set("name", row.name).merge(row.definition);
    }
    std::vector<Entry> entries;
    entries.reserve(merged.size());
    for (auto& [id, entry] : merged) entries.push_back(std::move(entry));
    return entries;
}

std::span<const i32> ItemJoin::named(const Known& known) {
    return catalogue_.names("item").all(known.is_note ? known.name + " (noted)" : known.name);
}

bool ItemJoin::id_fits(i32 id, const Known& known) {
    const ItemStats* item = catalogue_.content().find(ItemId(id));
    if (item == nullptr || static_cast<bool>(item->note_of) != known.is_note) return false;
    return item->name == known.name || is_renaming(item->name, known.name);
}

std::map<ItemId, const ItemOffer*> ItemJoin::join(const Offers<ItemOffer>& source) {
    std::map<ItemId, const ItemOffer*> joined;
    std::vector<const ItemOffer*> left;
    for (const ItemOffer& row : source.rows) {
        const Known& known = known_[{source.era, row.id}] = {row.name, row.is_note};
        id_fits(row.id, known) ? void(joined.emplace(row.id, &row)) : left.push_back(&row);
    }
    std::stable_sort(left.begin(), left.end(), [](const auto* one, const auto* other) { return one->id < other->id; });
    for (const ItemOffer* row : left) {
        for (const i32 id : named({row->name, row->is_note})) joined.emplace(id, row);
    }
    for (const ItemOffer* row : left) {
        const ItemStats* item = catalogue_.content().find(ItemId(row->id));
        if (item == nullptr || item->note_of || joined.contains(item->id) || !row->fields.has("slot")) continue;
        library_.gaps().add(
            {GapType::misfit, fmt::format("item {} ({})", row->id, item->name),
             fmt::format("{} has \"{}\" under this id, so that row is not used", source.source, row->name)});
    }
    return joined;
}

std::vector<Entry> ItemJoin::merge(std::span<const Offers<ItemOffer>> sources) {
    std::map<ItemId, Entry> merged;
    std::map<ItemId, Entry> looks;
    for (const auto& source : sources) {
        for (const auto& [id, row] : join(source)) {
            if (!row->fields.empty()) merged[id].merge(row->fields);
            if (row->looks.empty()) continue;
            looks[id].merge(row->looks);
            merged[id].set("looks", looks[id]);
        }
    }
    std::vector<Entry> entries;
    entries.reserve(merged.size());
    for (auto& [id, entry] : merged) entries.push_back(std::move(entry.set("id", id)));
    return entries;
}

ItemId ItemJoin::find(IdEra era, i32 id, std::string_view name) {
    if (const auto found = found_.find({era, id}); found != found_.end()) return found->second;
    const auto listed = known_.find({era, id});
    const Known known = listed != known_.end() ? listed->second : Known{std::string(name)};
    ItemId item;
    if (known.name.empty() ? catalogue_.content().find(ItemId(id)) != nullptr : id_fits(id, known)) {
        item = ItemId(id);
    } else if (!known.name.empty()) {
        item = ItemId(catalogue_.names("item").meant(known.is_note ? known.name + " (noted)" : known.name));
    }
    if (listed != known_.end()) found_[{era, id}] = item;
    return item;
}

std::string ItemJoin::describe(IdEra era, i32 id) const {
    const auto known = known_.find({era, id});
    return known != known_.end() ? fmt::format("{} ({})", known->second.name, id) : std::to_string(id);
}

}  // namespace rc
