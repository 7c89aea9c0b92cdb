#include "formats/language/upgrade/upgrade.hpp"

#include <nlohmann/json.hpp>

#include "formats/assets/name_table.hpp"
#include "formats/language/scripts.hpp"
#include "formats/language/tokens.hpp"
#include "formats/language/upgrade/declarations.hpp"
#include "formats/language/upgrade/json_layout.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/json/schema.hpp"
#include "libs/text/strings.hpp"

namespace rc::rcs {
namespace {

using Json = nlohmann::ordered_json;

constexpr size_t kWidth = 120;

/// A table whose rows can have a section in a script.
struct SectionTable {
    std::string_view key;
    std::string_view noun;
    /// Pairs of a field and its event. Those of the row's "attack" count as its own.
    std::string_view events;
};

constexpr SectionTable kAttacks{"attacks", "attack", "effects use damage damage on_hit hit"};
constexpr SectionTable kSectionTables[] = {
    {"npcs", "npc", "on_spawn spawn on_attacked attacked on_damaged damaged on_death death"},
    {"hazards", "hazard", "effects strike npc_effects strike_npc on_land land on_miss miss on_end end"},
    {"gear_effects", "gear", "levels levels rolls rolls damage damage on_hit hit on_damaged damaged"},
    {"specials", "special", "effects use levels levels rolls rolls damage damage on_hit hit"},
    {"spells", "spell", "effects use levels levels rolls rolls damage damage on_hit hit"},
    {"prayers", "prayer", "on_hit hit on_damaged damaged on_death death"},
    {"consumables", "consumable", "effects use"},
    {"resources", "resource", "on_success success on_failure failure"},
    {"recipes", "recipe", "effects success"},
    {"quests", "quest", "effects finish"}};

bool holds_effects(std::string_view owner, std::string_view key) {
    const bool is_stage = owner == "attack" && (key == "levels" || key == "rolls");
    return is_stage || key == "effects" || key == "npc_effects" || key == "damage" ||
           (key.starts_with("on_") && key != "on_exchange");
}

/// The comments of JSON text, each as it is written.
std::vector<std::string_view> comments_in(std::string_view text) {
    std::vector<std::string_view> comments;
    bool is_in_string = false;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"') is_in_string = !is_in_string;
        if (is_in_string && text[at] == '\\') ++at;
        if (is_in_string || text[at] != '/') continue;
        const bool is_line = text.substr(at).starts_with("//");
        const size_t end = std::min(is_line ? text.find('\n', at) : text.find("*/", at + 2) + 2, text.size());
        comments.push_back(trim(text.substr(at, end - at)));
        at = end - 1;
    }
    return comments;
}

class Upgrader {
public:
    Upgrader(JsonView root, Json json) : root_(root), json_(std::move(json)), out_(root, kWidth) {}

    Upgraded run(const std::string& script_name) {
        out_.variables();
        out_.routines();
        for (const SectionTable& table : kSectionTables) sections(root_, json_, table);
        if (format_of(root_) == "rc-encounter") encounter();
        out_.triggers();
        out_.responses();
        dialogues();
        for (const char* key : {"variables", "memory", "routines", "triggers", "phases", "responses", "dialogues"})
            json_.erase(key);
        fields(root_, json_, "", "");
        if (!out_.errors.empty()) fail("{}", join(out_.errors, "\n"));
        Json result{{"format", json_["format"]}, {"version", 2}};
        if (!out_.printed.text.empty()) result["script"] = script_name;
        if (has_lines_ || !out_.printed.text.empty()) result["typed"] = false;
        json_.erase("version");
        result.update(json_);
        if (!talks_.empty()) {
            for (const Json& row : result.value("interactions", Json::array())) talks_.push_back(row);
            result["interactions"] = talks_;
        }
        return {laid_out(result, kWidth), out_.printed.text};
    }

private:
    /// A line stays as its author wrote it, unless today's lexer would read that differently.
    std::string line_for(JsonView source, bool is_statement) {
        has_lines_ = true;
        std::string printed = at_path(source, [&] { return out_.one_line(source.string(), is_statement); });
        const auto is_same = [](const Token& one, const Token& other) {
            return one.type == other.type && one.text == other.text;
        };
        return std::ranges::equal(tokens_of(printed), tokens_of(source.string()), is_same) ? source.string() : printed;
    }

    /// What no section has taken. A block becomes a procedure, which its row calls.
    void fields(JsonView source, Json& json, std::string_view owner, std::string title) {
        if (source.is_list()) {
            for (size_t i = 0; i < source.size(); ++i) fields(source[i], json[i], owner, title);
        }
        if (!source.is_object() || owner == "tables" || owner == "pins") return;
        for (const char* key : {"option", "with", "item", "loc", "npc", "name"})
            title =
                !owner.empty() && json.contains(key) && json[key].is_string() ? json[key].get<std::string>() : title;
        for (const auto& [key, member] : source.members()) {
            if (!json.contains(key) || member.is_null()) continue;
            Json& own = json[std::string(key)];
            if (member.is_string()) {
                const bool is_formula = key == "when" || key == "until" || key == "win" || key == "max_hit";
                if (is_formula || holds_effects(owner, key)) own = line_for(member, !is_formula);
            } else if (holds_effects(owner, key) && (member.is_list() || member.is_object())) {
                const std::string name = out_.new_name(fmt::format("{} {}", title, key));
                out_.begin();
                out_.block(fmt::format("proc {}()", name), member);
                own = name + "()";
            } else {
                fields(member, own, key, title);
            }
        }
    }

    /// Prints the section's head when it gets its first member.
    void open() {
        if (heads_.size() > opened_ && opened_ == 0) out_.begin();
        for (; opened_ < heads_.size(); ++opened_) {
            out_.line(heads_[opened_] + " {", root_);
            out_.indent();
        }
    }

    void in_section(std::string head, FunctionRef<void()> work) {
        heads_.push_back(std::move(head));
        work();
        if (opened_ == heads_.size()) out_.close(root_);
        heads_.pop_back();
        opened_ = std::min(opened_, heads_.size());
    }

    /// A short line stays in a row of a reference file.
    void move_to_handler(JsonView owner, Json& json, std::string_view key, std::string_view event) {
        constexpr size_t kLongestInRow = 70;
        const auto effects = owner.is_object() ? owner.find(key) : std::nullopt;
        if (!effects || effects->is_null()) return;
        if (effects->is_string() && effects->string().size() <= kLongestInRow && format_of(root_) != "rc-encounter")
            return;
        open();
        out_.block(fmt::format("on {}", event), *effects);
        json.erase(std::string(key));
    }

    void row_handlers(JsonView row, Json& json, const SectionTable& table) {
        const auto words = split(table.events, ' ');
        const auto attack = table.noun != "npc" ? row.find("attack") : std::nullopt;
        for (size_t i = 0; i < words.size(); i += 2) {
            move_to_handler(row, json, words[i], words[i + 1]);
            if (attack) move_to_handler(*attack, json["attack"], words[i], words[i + 1]);
        }
        if (attack && json["attack"].empty()) json.erase("attack");
        if (table.noun == "npc") sections(row, json, kAttacks);
        const std::vector<JsonView> stages = row.items_of("stages");
        for (size_t i = 0; i < stages.size(); ++i)
            move_to_handler(stages[i], json["stages"][i], "effects", fmt::format("stage({})", i + 1));
    }

    /// A section needs a name that means just that row: no pattern, and nothing that could be an NPC's gameval.
    void sections(JsonView owner, Json& json, const SectionTable& table) {
        const std::vector<JsonView> rows = owner.items_of(table.key);
        std::map<std::string, int> uses;
        for (const JsonView row : rows) ++uses[name_key(row.get<std::string>("name", ""))];
        const bool may_be_gameval = table.noun == "npc" && format_of(root_) != "rc-encounter";
        for (size_t i = 0; i < rows.size(); ++i) {
            const auto name = rows[i].get<std::string>("name", "");
            if (name.empty() || uses[name_key(name)] > 1 ||
                name.find_first_of(may_be_gameval ? "*_" : "*") != std::string::npos)
                continue;
            in_section(fmt::format("{} {}", table.noun, label_for(name)),
                       [&] { row_handlers(rows[i], json[std::string(table.key)][i], table); });
        }
    }

    void encounter() {
        if (const auto start = root_.find("start")) {
            out_.begin();
            out_.block("on start", *start);
            json_.erase("start");
        }
        if (const auto rules = root_.find("wave_rules")) {
            in_section("waves", [&] {
                move_to_handler(*rules, json_["wave_rules"], "before", "start");
                move_to_handler(*rules, json_["wave_rules"], "spawn", "spawn");
            });
        }
        const std::vector<JsonView> waves = root_.items_of("waves");
        for (size_t i = 0; i < waves.size(); ++i)
            in_section(fmt::format("wave {}", i + 1),
                       [&] { move_to_handler(waves[i], json_["waves"][i], "do", "start"); });
    }

    void dialogues() {
        for (const JsonView entry : root_.items_of("dialogues")) {
            if (out_.dialogue(entry)) continue;
            Json row{{"npc", Json::parse(entry.at("npc").text())},
                     {"option", entry.get<std::string>("option", "Talk-to")}};
            for (const char* key : {"near", "radius", "when"}) {
                if (const auto given = entry.find(key))
                    row[key] = given->is_string() ? Json(line_for(*given, false)) : Json::parse(given->text());
            }
            row["effects"] = "talk(" + rcs::in_quotes(entry.at("name").string()) + ")";
            talks_.push_back(std::move(row));
        }
    }

    JsonView root_;
    Json json_;
    DeclarationPrinter out_;
    bool has_lines_ = false;
    /// Interactions that start dialogues.
    Json talks_ = Json::array();
    /// Of the sections in hand, of which so many are printed.
    std::vector<std::string> heads_;
    size_t opened_ = 0;
};

}  // namespace

std::optional<Upgraded> upgrade(std::string_view text, const std::string& script_name) {
    const JsonDocument document(text);
    const JsonView root = document.root();
    const std::string format = format_of(root);
    if ((format != "rc-reference" && format != "rc-encounter" && format != "rc-policy") ||
        root.at("version").integer() != 1)
        return std::nullopt;
    const std::string mended = JsonDocument::mended(text);
    Upgraded upgraded = Upgrader(root, Json::parse(mended, nullptr, true, true)).run(script_name);
    const std::vector<std::string_view> comments = comments_in(mended);
    if (!comments.empty()) upgraded.json.insert(0, join(comments, "\n") + "\n");
    return upgraded;
}

}  // namespace rc::rcs
