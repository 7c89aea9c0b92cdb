#include "formats/compile/content/hooks.hpp"

#include "formats/rules/activities.hpp"
#include "formats/rules/encounter.hpp"
#include "formats/rules/stories.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

using rcs::kActor;
using rcs::kNpc;
using rcs::kPlayer;

rcs::Signature in_a_fight() {
    return {kPlayer, kActor};
}

rcs::Signature player_alone() {
    return {kPlayer, {}};
}

HookPoints stages_of(AttackScripts& attack, HookPoints more) {
    more.insert(more.end(), {{"levels", &attack.levels, in_a_fight()},
                             {"rolls", &attack.rolls, in_a_fight()},
                             {"totals", &attack.totals, in_a_fight()},
                             {"damage", &attack.damage, in_a_fight()},
                             {"end", &attack.end, in_a_fight()},
                             {"hit", &attack.on_hit, in_a_fight()}});
    return more;
}

void attach_sections(Catalogue& catalogue, std::string_view noun, const std::string& name,
                     FunctionRef<HookPoints()> points) {
    rcs::Module* module = catalogue.workspace.module;
    if (module == nullptr) return;
    for (const auto& [file, section] : module->sections_for(noun, name)) module->attach(file, section, points());
}

void attach_attacks(rcs::Module& module, const rcs::ScriptFile& file, const rcs::Section& section, NpcStats& npc) {
    const rcs::Signature signature{kNpc, kActor};
    for (const rcs::Node& name : section.names) {
        std::vector<std::string_view> others;
        for (NpcAttack& attack : npc.attacks) {
            if (!fits_pattern(name_key(attack.name), name_key(name.text))) {
                others.emplace_back(attack.name);
                continue;
            }
            module.attach(file, section,
                          HookPoints{{"use", &attack.effects, signature},
                                     {"damage", &attack.damage, signature},
                                     {"hit", &attack.on_hit, signature}});
        }
        if (others.size() < npc.attacks.size()) continue;
        module.attempt(file, name.at,
                       [&] { fail("{} has no attack \"{:.40}\"{}", npc.name, name.text, suggest(name.text, others)); });
    }
}

}  // namespace

rcs::Signature signature_in(const NpcStats& /*row*/, std::string_view field) {
    if (field == "on_spawn") return {kNpc, {}};
    return {.self = kNpc, .target = field == "drops" ? kPlayer : kActor, .is_detached = field == "on_death"};
}

rcs::Signature signature_in(const NpcRule& /*row*/, std::string_view field) {
    if (field == "on_scale") return {kNpc, {}};
    if (field == "on_death") return {.self = kNpc, .target = kActor, .is_detached = true};
    return field == "on_aim" ? rcs::Signature{kNpc, kActor} : in_a_fight();
}

rcs::Signature signature_in(const Consumable& /*row*/, std::string_view /*field*/) {
    return player_alone();
}

rcs::Signature signature_in(const Quest& /*row*/, std::string_view /*field*/) {
    return player_alone();
}

/// `self` is who placed it, and may be gone.
rcs::Signature hazard_signature(rcs::Type target) {
    return {kActor, target, {{"here", rcs::kTile}, {"value", rcs::kAny}}, true};
}

void attach_handlers(Catalogue& catalogue, NpcStats& row) {
    rcs::Module* module = catalogue.workspace.module;
    if (module == nullptr) return;
    for (const auto& [file, section] : module->sections_for("npc", row.name)) {
        module->attach(file, section,
                       HookPoints{{"spawn", &row.on_spawn, signature_in(row, "on_spawn")},
                                  {"attacked", &row.on_attacked, signature_in(row, "on_attacked")},
                                  {"damaged", &row.on_damaged, signature_in(row, "on_damaged")},
                                  {"death", &row.on_death, signature_in(row, "on_death")}});
        for (const rcs::Section& inner : section.inner) attach_attacks(*module, file, inner, row);
    }
}

void attach_handlers(Catalogue& catalogue, GearEffect& row) {
    attach_sections(catalogue, "gear", row.name, [&] {
        return stages_of(row.attack, {{"damaged", &row.on_damaged, in_a_fight()},
                                      {"kill", &row.on_kill, in_a_fight()},
                                      {"defend", &row.on_defend, in_a_fight()},
                                      {"wounded", &row.on_wounded, in_a_fight()}});
    });
}

void attach_handlers(Catalogue& catalogue, NpcRule& row) {
    attach_sections(catalogue, "rule", row.name, [&] {
        HookPoints points = stages_of(row.attack, {{"aim", &row.on_aim, signature_in(row, "on_aim")},
                                                   {"death", &row.on_death, signature_in(row, "on_death")},
                                                   {"scale", &row.on_scale, signature_in(row, "on_scale")}});
        std::erase_if(points, [](const rcs::HookPoint& point) { return point.event == "hit" || point.event == "end"; });
        return points;
    });
}

void attach_handlers(Catalogue& catalogue, Special& row) {
    attach_sections(catalogue, "special", row.name, [&] {
        return stages_of(row.attack, {{"use", &row.effects, player_alone()}});
    });
}

void attach_handlers(Catalogue& catalogue, Spell& row) {
    attach_sections(catalogue, "spell", row.name, [&] {
        return stages_of(row.attack, {{"use", &row.effects, player_alone()}});
    });
}

void attach_handlers(Catalogue& catalogue, Prayer& row) {
    attach_sections(catalogue, "prayer", row.name, [&] {
        return HookPoints{{"hit", &row.on_hit, in_a_fight()},
                          {"damaged", &row.on_damaged, in_a_fight()},
                          {"death", &row.on_death, in_a_fight()}};
    });
}

void attach_handlers(Catalogue& catalogue, Consumable& row) {
    attach_sections(catalogue, "consumable", row.name, [&] {
        return HookPoints{{"use", &row.effects, player_alone()}};
    });
}

void attach_handlers(Catalogue& catalogue, Resource& row) {
    attach_sections(catalogue, "resource", row.name, [&] {
        return HookPoints{{"success", &row.on_success}, {"failure", &row.on_failure}};
    });
}

void attach_handlers(Catalogue& catalogue, Recipe& row) {
    attach_sections(catalogue, "recipe", row.name, [&] { return HookPoints{{"success", &row.effects}}; });
}

void attach_handlers(Catalogue& catalogue, Quest& row) {
    attach_sections(catalogue, "quest", row.name, [&] {
        HookPoints points{{"finish", &row.effects, player_alone()}};
        for (QuestStage& stage : row.stages)
            points.push_back({"stage", &stage.effects, player_alone(), static_cast<i32>(points.size())});
        return points;
    });
}

void attach_handlers(Catalogue& catalogue, HazardKind& row) {
    attach_sections(catalogue, "hazard", row.name, [&] {
        return HookPoints{{"strike", &row.effects, hazard_signature(kPlayer)},
                          {"strike_npc", &row.npc_effects, hazard_signature(kNpc)},
                          {"land", &row.on_land, hazard_signature({})},
                          {"miss", &row.on_miss, hazard_signature({})},
                          {"end", &row.on_end, hazard_signature({})}};
    });
}

void attach_remaining_handlers(Catalogue& catalogue, std::string_view section, std::string_view noun,
                               FunctionRef<void(i32)> attach) {
    rcs::Module* module = catalogue.workspace.module;
    if (module == nullptr) return;
    module->take_sections(section);
    for (const auto& left : module->names_left(section)) {
        const std::string& name = left.own.text;
        module->attempt(left.file, left.own.at, [&] {
            const std::vector<i32> rows = catalogue.names(noun).matching(name);
            if (rows.empty() && !module->leaves_out) catalogue.names(noun).resolve(name);
            for (const i32 row : rows) attach(row);
        });
    }
}

}  // namespace rc
