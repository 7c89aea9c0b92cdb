#include "view/play/seq_family.hpp"

#include <algorithm>

#include "formats/assets/gameval.hpp"
#include "libs/text/strings.hpp"

namespace rc::view {
namespace {

bool has_one_of(std::string_view name, const std::vector<std::string_view>& words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

}  // namespace

SeqFamily::Named SeqFamily::all_of(const Source& source) {
    Named all;
    for (const i32 id : source.ids(Kind::seq)) {
        if (std::string name = gameval_name(source, Kind::seq, id); !name.empty())
            all.emplace_back(std::move(name), id);
    }
    std::ranges::sort(all);
    return all;
}

SeqFamily::SeqFamily(const Named& all, std::string_view stand) : is_human_(stand.starts_with("human_")) {
    const size_t end =
        is_human_ ? stand.find('_') : std::min({stand.find("_ready"), stand.find("_idle"), stand.find("_stand")});
    if (end == std::string_view::npos) return;
    const std::string stem(stand.substr(0, end + 1));
    // These belong to a pet, or to a projectile.
    const std::vector<std::string_view> others = {"pet", "chathead", "proj", "travel", "impact", "spot", "fx"};
    for (auto entry = std::ranges::lower_bound(all, stem, {}, &Named::value_type::first);
         entry != all.end() && entry->first.starts_with(stem); ++entry) {
        std::string rest = entry->first.substr(stem.size());
        const bool is_own = is_human_ ? rest == "unarmedpunch" || rest == "unarmedblock" || rest == "bow" ||
                                            rest == "caststrike" || rest == "death"
                                      : !has_one_of(rest, others);
        if (is_own) members_.emplace_back(std::move(rest), entry->second);
    }
    std::ranges::stable_sort(members_, {}, [](const auto& member) { return member.first.size(); });
}

SeqId SeqFamily::with(const std::vector<std::string_view>& words, const std::vector<std::string_view>& without) const {
    for (const auto& [name, id] : members_) {
        if (has_one_of(name, words) && !has_one_of(name, without)) return id;
    }
    return {};
}

SeqId SeqFamily::attack(Style style, std::string_view name) const {
    if (is_human_) return with({style == Style::ranged ? "bow" : is_melee(style) ? "punch" : "cast"});
    const std::vector<std::string_view> rests = {"ready", "idle", "walk", "run", "death", "defend", "block"};
    const std::vector<std::string_view> shots = {"range", "shoot", "throw"};
    const std::vector<std::string_view> spells = {"mag", "cast", "spell", "breath"};
    std::vector<std::string_view> own = split(name, ' ');
    std::erase_if(own, [](std::string_view word) { return word.size() < 4; });
    SeqId seq = with(own, rests);
    if (!seq && style != Style::typeless)
        seq = with(style == Style::ranged  ? shots
                   : style == Style::magic ? spells
                                           : std::vector<std::string_view>{"melee"},
                   rests);
    return seq ? seq : with({"attack", "attk"}, rests);
}

}  // namespace rc::view
