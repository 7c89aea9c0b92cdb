#include "formats/compile/encounter/encounter_compiler.hpp"

#include "formats/assets/parts.hpp"
#include "formats/compile/encounter/parts.hpp"
#include "formats/compile/encounter/triggers.hpp"
#include "formats/language/scripts.hpp"
#include "formats/rules/primitives.hpp"
#include "libs/json/schema.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/strings.hpp"

namespace rc {

ByteSpan encounter_schema();

namespace {

std::string why_not_in_encounter(Operation operation) {
    const bool is_of_policies =
        operation.opcode == Opcode::primitive && operation.operand / kFamilySize == static_cast<int>(Family::policies);
    return is_of_policies ? fmt::format("only policies have {}", primitive_numbered(operation.operand)->name) : "";
}

class EncounterCompiler {
public:
    EncounterCompiler(ContentCompiler& compiler, const ContentFile& file, SimulatorWords words)
        : compiler_(compiler),
          catalogue_(compiler.catalogue()),
          root_(file.root),
          module_(catalogue_, file.root, file.name, file.program),
          words_(words),
          triggers_(catalogue_, module_, made_, words) {}

    Encounter run(const BuiltInContent& built_in) {
        std::vector<Loadout> models;
        const auto add_ours = [&] { models = add_shared_equipment(built_in); };
        catalogue_.review != nullptr ? catalogue_.review->in_file("", add_ours) : add_ours();
        rcs::Workspace& workspace = catalogue_.workspace;
        const auto first_tag = static_cast<i32>(catalogue_.content().tags.size());
        const rcs::Override in_hand(workspace.module, &module_);
        const rcs::Override<const Arena*> arena(workspace.arena, &made_.arena);
        const rcs::Override veto(workspace.veto, {why_not_in_encounter});
        const rcs::Override own(workspace.signature, encounter_signature());
        module_.refuse_members({"triggers", "phases"});
        describe();
        made_.arena = read_arena(root_.at("arena"));
        read_more_arenas(made_, root_);
        declare_rows("hazards", "hazard", made_.hazards);
        declare_rows("phases", "phase", made_.phases);
        triggers_.declare_phases();
        declare_tables(catalogue_, made_, root_);
        catalogue_.each_row(root_, "npcs", [&](JsonView entry) { declare_npc(entry); });
        add_tables(module_);
        name_attacks();
        catalogue_.each_row(root_, "other_ids", [&](JsonView pair) {
            made_.other_ids.emplace(pair[0].as<i32>(), read_name(catalogue_, pair[1], "npc"));
        });
        catalogue_.attempt([&] { fill_tables(catalogue_, made_, root_); });
        made_.loadouts = read_loadouts(catalogue_, root_, models);
        if (made_.loadouts.empty()) made_.loadouts = models;
        for (size_t i = 0; i < made_.hazards.size(); ++i)
            catalogue_.attempt([&] { read_hazard(root_.at("hazards")[i], made_.hazards[i]); });
        attach_remaining_handlers(catalogue_, "hazard", "hazard", [](i32 /*row*/) {});
        made_.start = effects(root_, "start");
        if (const auto win = root_.find("win")) catalogue_.attempt([&] { read_content(catalogue_, *win, made_.win); });
        triggers_.read();
        read_waves();
        triggers_.report_the_rest();
        if (catalogue_.review != nullptr) catalogue_.review->run_deferred();
        if (catalogue_.review != nullptr && !catalogue_.review->faults().empty()) throw AlreadyReported();
        if (workspace.errors.empty()) check_encounter(catalogue_, made_, words_, triggers_.phase_sites());
        list_cues(first_tag);
        workspace.calls.clear();
        workspace.scripts.clear();
        return std::move(made_);
    }

private:
    /// A cue whose name is not constant can have any of the encounter's own tags.
    void list_cues(i32 first_tag) {
        std::set<TagId> cues;
        for (const rcs::Call& call : catalogue_.workspace.calls) {
            if (call.operation.opcode != Opcode::primitive || primitive_numbered(call.operation.operand)->name != "cue")
                continue;
            const std::optional<i32> name = call.arguments[1];
            const auto tags = static_cast<i32>(catalogue_.content().tags.size());
            for (i32 tag = std::max(name.value_or(first_tag), 0); tag < tags && tag == name.value_or(tag); ++tag)
                cues.emplace(tag);
        }
        made_.cues.assign(cues.begin(), cues.end());
    }

    /// An encounter's items may be new without saying so. One with an id is the one that its name means there.
    void add_tables(rcs::Module& module) {
        for (const JsonView item : module.root().items_of("items")) {
            if (item.find("id") && item.find("name"))
                catalogue_.pin(item.at("id").as<ItemId>(), item.at("name").string());
        }
        module.all_may_be_new = true;
        compiler_.add(module);
    }

    std::vector<Loadout> add_shared_equipment(const BuiltInContent& built_in) {
        return within("the shared equipment", [&] {
            const BuiltInContent::File& file = built_in.equipment;
            const JsonDocument shared(file.text);
            rcs::Module module(catalogue_, shared.root(), std::string(file.path),
                               built_in.program_of(file, shared.root()));
            add_tables(module);
            return read_loadouts(catalogue_, shared.root(), {});
        });
    }

    void describe() {
        using Texts = std::vector<std::string>;
        made_.name = root_.at("name").string();
        made_.title = root_.get("title", made_.name);
        made_.depth = root_.get("depth", Depth::defining);
        made_.sources = root_.get("sources", Texts());
        made_.mechanics = root_.get("mechanics", Texts());
        made_.estimates = root_.get("estimates", Texts());
        made_.left_out = root_.get("left_out", Texts());
        made_.recorded = root_.get("recorded", Texts());
        made_.room = root_.get("room", EncounterRoom());
        if (root_.items_of("hazards").empty()) made_.room.hazards = 0;
        const auto need = [&](size_t subsystem) { made_.subsystems |= static_cast<u16>(1 << subsystem); };
        for (const JsonView name : root_.items_of("subsystems")) need(name.choice(words_.subsystems));
        if (root_.find("interactions") || module_.has_activities())
            need(static_cast<size_t>(std::ranges::find(words_.subsystems, "skills") - words_.subsystems.begin()));
        made_.bystander = TagId(catalogue_.resolve("tag", "bystander"));
    }

    template <class T>
    void declare_rows(std::string_view key, std::string_view noun, std::vector<T>& table) {
        for (const JsonView entry : root_.items_of(key)) {
            const std::string& name = entry.at("name").string();
            if (!catalogue_.names(noun).all(name).empty()) entry.at("name").reject("another {} has this name", noun);
            catalogue_.names(noun).add(name, static_cast<i32>(table.size()));
            table.emplace_back().name = name;
        }
    }

    /// It takes over the pack's NPC of its id if the names agree, for the sake of the model, but none of its stats.
    void declare_npc(JsonView entry) {
        const std::string& name = entry.at("name").string();
        for (const Role& other : made_.roles) {
            if (name_key(catalogue_[other.npc].name) == name_key(name))
                entry.at("name").reject("another NPC has this name");
            // The cache may call it so, where the file calls it "NAME (asleep)".
            catalogue_.names("npc").remove(name, other.npc.value);
        }
        NpcId id = entry.get("id", NpcId());
        const NpcStats* known = catalogue_.content().find(id);
        const bool is_it =
            known != nullptr && (known->name == kNoName || name_key(name).starts_with(name_key(known->name)));
        if (!is_it || made_.role_of(id) != nullptr) id = at_path(entry, [&] { return catalogue_.add_npc(id, name); });
        catalogue_.names("npc").add(name, id.value, true);
        catalogue_[id] = {.id = id,
                          .name = name,
                          .level = entry.get<i16>("level", 0),
                          .attackable = true,
                          .aggression = Aggression::always,
                          .hunt_range = kSquareSize,
                          .max_range = 0,
                          .regenerates = false};
        made_.roles.push_back({id});
        for (const JsonView attack : entry.items_of("attacks")) {
            const auto called = attack.get<std::string>("name", "");
            if (called.empty() || !catalogue_.names("attack").all(called).empty()) continue;
            catalogue_.names("attack").add(called, static_cast<i32>(made_.attack_names.size()));
            made_.attack_names.push_back(called);
        }
    }

    void name_attacks() {
        for (Role& role : made_.roles) {
            for (const NpcAttack& attack : catalogue_[role.npc].attacks) {
                const auto found = catalogue_.names("attack").all(attack.name);
                role.attacks.push_back(found.empty() ? -1 : found.front());
            }
        }
    }

    Effects effects(JsonView owner, std::string_view key, const rcs::Signature& signature = encounter_signature()) {
        return effects_in(catalogue_, owner, key, signature);
    }

    void read_hazard(JsonView source, HazardKind& kind) {
        read_members(catalogue_, source, kind, {"effects", "npc_effects", "on_land", "on_miss", "on_end", "colour"});
        kind.effects = effects(source, "effects", hazard_signature(rcs::kPlayer));
        kind.npc_effects = effects(source, "npc_effects", hazard_signature(rcs::kNpc));
        kind.on_land = effects(source, "on_land", hazard_signature({}));
        kind.on_miss = effects(source, "on_miss", hazard_signature({}));
        kind.on_end = effects(source, "on_end", hazard_signature({}));
        attach_handlers(catalogue_, kind);
        kind.tag = TagId(catalogue_.resolve("tag", kind.name));
        if (kind.harmless) kind.colour = 0x40A0E0;
        if (const auto colour = source.find("colour"))
            kind.colour = static_cast<u32>(std::stoul(colour->string().substr(1), nullptr, 16));
        const bool is_rectangle = kind.shape == HazardShape::square || kind.shape == HazardShape::box;
        if (kind.blocks != Blocking::nothing &&
            (!is_rectangle || kind.moves != Motion::no || kind.inverted || kind.hole >= 0))
            source.at("blocks").reject("only a whole square or box that does not move can block");
    }

    int arena_named(JsonView name) const {
        NameTable names("arena");
        i32 place = 0;
        for (const Arena* arena : made_.arenas()) names.add(arena->name, place++);
        return at_path(name, [&] { return names.resolve(name.string()); }) - 1;
    }

    void read_waves() {
        const rcs::Signature spawning{{}, {}, {{"kind", rcs::type_named("npc_type")}, {"i", rcs::kInt}}};
        if (const auto rules = root_.find("wave_rules")) {
            made_.wave_pause = rules->get("pause", 0);
            made_.before_wave = effects(*rules, "before");
            made_.spawn_in_wave = effects(*rules, "spawn", spawning);
        }
        for (const auto& [file, section] : module_.take_sections("waves")) {
            module_.attach(file, section,
                           HookPoints{{"start", &made_.before_wave, encounter_signature()},
                                      {"spawn", &made_.spawn_in_wave, spawning}});
        }
        catalogue_.each_row(root_, "waves", [&](JsonView source) {
            Wave& wave = made_.waves.emplace_back();
            for (const JsonView npc : source.is_list() ? source.items() : source.items_of("npcs"))
                wave.npcs.emplace_back(read_name(catalogue_, npc, "npc"));
            if (!source.is_object()) return;
            wave.effects = effects(source, "do");
            if (const auto arena = source.find("arena")) wave.arena = arena_named(*arena);
        });
        for (const auto& found : module_.take_sections("wave")) {
            for (const rcs::Node& name : found.own.names) {
                module_.attempt(found.file, name.at, [&] {
                    const auto place =
                        static_cast<size_t>(module_.constant_of(found.file, name, rcs::kInt).value_or(1)) - 1;
                    if (place >= made_.waves.size()) fail("the encounter has {}", count_of(made_.waves.size(), "wave"));
                    module_.attach(found.file, found.own,
                                   HookPoints{{"start", &made_.waves[place].effects, encounter_signature()}});
                });
            }
        }
        const bool has_faults = catalogue_.is_under_review() && !catalogue_.review->faults().empty();
        for (size_t i = 0; i < made_.waves.size() && !has_faults && catalogue_.workspace.errors.empty(); ++i) {
            const Wave& wave = made_.waves[i];
            const JsonView source = root_.at("waves")[i];
            if (wave.npcs.empty() && !wave.effects) source.reject("the wave is empty");
            if (!wave.npcs.empty() && !made_.spawn_in_wave)
                source.reject(R"(its NPCs need "spawn" in "wave_rules", or "waves on spawn" in the script)");
        }
    }

    ContentCompiler& compiler_;
    Catalogue& catalogue_;
    JsonView root_;
    rcs::Module module_;
    SimulatorWords words_;
    Encounter made_;
    TriggerReader triggers_;
};

}  // namespace

Encounter compile_encounter(ContentCompiler& compiler, const ContentFile& file, SimulatorWords words,
                            const BuiltInContent& built_in) {
    static const JsonSchema kSchema(encounter_schema());
    check_json_file(file.root, kEncounterFormat, kEncounterVersion, kSchema);
    return EncounterCompiler(compiler, file, words).run(built_in);
}

i32 compile_question(ContentCompiler& compiler, const Encounter* encounter, const std::string& text, rcs::Type type) {
    rcs::Workspace& workspace = compiler.catalogue().workspace;
    const rcs::Override veto(workspace.veto, {why_not_in_encounter});
    const rcs::Override<const Arena*> arena(workspace.arena, encounter != nullptr ? &encounter->arena : nullptr);
    const rcs::Override own(workspace.signature, {rcs::kPlayer, {}});
    JsonWriter quoted;
    quoted.value(text);
    const JsonDocument document(quoted.text());
    i32 address = 0;
    compiler.catalogue().with_script_errors(
        [&] { address = compile_formula(compiler.catalogue(), document.root(), type); });
    return address;
}

std::vector<std::string> built_in_encounters() {
    std::vector<std::string> names;
    for (const auto& [name, text] : built_in_content().encounters) names.emplace_back(name);
    return names;
}

BuiltInContent::File built_in_encounter(std::string_view name, const BuiltInContent& built_in) {
    NameTable names("built-in encounter");
    i32 place = 0;
    for (const auto& [known, text] : built_in.encounters) names.add(known, place++);
    return std::next(built_in.encounters.begin(), names.resolve(name))->second;
}

}  // namespace rc
