// schemas/reference.schema.json follows from the tables' field lists. With RC_WRITE_SCHEMA set, the test writes it.

#include "libs/json/schema.hpp"

#include "formats/compile/content/reading.hpp"
#include "formats/reference/entry.hpp"
#include "formats/rules/activities.hpp"
#include "formats/rules/stories.hpp"
#include "libs/files/output.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/strings.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

using Members = std::vector<std::pair<std::string_view, std::string>>;

std::string one_of(std::string_view types) {
    const auto names = split(types, ' ');
    return fmt::format(R"({{"type": {}}})", names.size() == 1 ? json_text(names[0]) : json_text(names));
}

std::string list_of(const std::string& items) {
    return fmt::format(R"({{"type": "array", "items": {}}})", items);
}

std::string reference_to(std::string_view definition) {
    return fmt::format(R"({{"$ref": "#/definitions/{}"}})", definition);
}

/// A member to a line. Of two with one name, the later counts.
std::string members_of(const Members& members) {
    std::vector<std::string> lines;
    for (auto member = members.begin(); member != members.end(); ++member) {
        if (std::any_of(member + 1, members.end(), [&](const auto& later) { return later.first == member->first; }))
            continue;
        lines.push_back(fmt::format("  \"{}\": {}", member->first, join(split(member->second, '\n'), "\n  ")));
    }
    return "{\n" + join(lines, ",\n") + "\n}";
}

std::string object_of(const Members& members, std::string_view types = R"("object")") {
    return fmt::format(R"({{"type": {}, "additionalProperties": false, "properties": {}}})", types,
                       members_of(members));
}

/// The types that are not written as their fields, or have other forms too. reading.hpp says how they are read.
template <class T>
constexpr std::string_view kForms;
// clang-format off
template <> constexpr std::string_view kForms<bool> = "boolean";
template <> constexpr std::string_view kForms<std::string> = "string";
template <> constexpr std::string_view kForms<Formula> = "string integer boolean null";
template <> constexpr std::string_view kForms<Condition> = kForms<Formula>;
template <> constexpr std::string_view kForms<Effects> = "string object array null";
template <> constexpr std::string_view kForms<Chance> = "number string";
template <> constexpr std::string_view kForms<Experience> = "number";
template <> constexpr std::string_view kForms<Range> = "integer array";
template <> constexpr std::string_view kForms<Point> = "array";
template <> constexpr std::string_view kForms<Odds> = "array";
template <> constexpr std::string_view kForms<ItemStack> = "integer string array object";
template <> constexpr std::string_view kForms<ItemSetId> = "integer string array null";
template <> constexpr std::string_view kForms<NpcSet> = "integer string array object null";
template <> constexpr std::string_view kForms<LocSet> = kForms<NpcSet>;
template <> constexpr std::string_view kForms<LocId> = kForms<NpcSet>;
template <> constexpr std::string_view kForms<PlacedLoc> = kForms<NpcSet>;
template <> constexpr std::string_view kForms<std::vector<SkillLevel>> = "object";
template <> constexpr std::string_view kForms<std::vector<SkillReward>> = "object";
template <> constexpr std::string_view kForms<Speech> = "string object";
template <> constexpr std::string_view kForms<Assignment> = "array object";
// clang-format on

template <class T>
std::string schema_of();

/// `more` are the members that its compiler takes beside the fields, or in another form.
template <class T>
Members fields_of(const Members& more = {}) {
    Members members;
    const T record{};
    for_each_field(record, [&]<class Field>(std::string_view name, const Field& /*field*/) {
        members.emplace_back(name, schema_of<Field>());
    });
    members.insert(members.end(), more.begin(), more.end());
    return members;
}

template <class T>
std::string schema_of() {
    if constexpr (!kForms<T>.empty()) {
        return one_of(kForms<T>);
    } else if constexpr (std::is_same_v<T, Tile>) {
        return reference_to("tile");
    } else if constexpr (NamedEnum<T>) {
        return fmt::format(R"({{"enum": {}}})", json_text(enum_names(T{})));
    } else if constexpr (kIsId<T>) {
        return one_of("integer string null");
    } else if constexpr (std::is_integral_v<T>) {
        return fmt::format(R"({{"type": "integer", "minimum": {}, "maximum": {}}})", i64{std::numeric_limits<T>::min()},
                           i64{std::numeric_limits<T>::max()});
    } else if constexpr (std::is_same_v<T, Branch>) {
        return object_of(fields_of<T>({{"to", one_of("string")}}), R"(["object", "string"])");
    } else if constexpr (std::is_same_v<T, DialogueNode>) {
        return object_of(fields_of<T>({{"next", one_of("string object array")}}));
    } else if constexpr (HasFields<T>) {
        return object_of(fields_of<T>());
    } else {
        return list_of(schema_of<typename T::value_type>());
    }
}

template <class T>
std::string table_of(const Members& more = {}) {
    return list_of(object_of(fields_of<T>(more)));
}

std::string whole_schema() {
    const std::string flag = one_of("boolean");
    const std::string text = one_of("string");
    const std::string texts = list_of(text);
    const std::pair like("like", one_of("integer string null"));
    const std::string coordinate = R"({"type": "integer", "minimum": 0, "maximum": 16383})";
    const Members tables = {
        {"$schema", text},
        {"format", R"({"const": "rc-reference"})"},
        {"version", R"({"enum": [1, 2]})"},
        {"script", text},
        {"typed", flag},
        {"source", text},
        {"start", reference_to("tile")},
        {"new", flag},
        {"optional", flag},
        {"pins", R"({"type": "object", "additionalProperties": {"type": "integer", "minimum": 0, "maximum": 99999}})"},
        {"needs", object_of({{"npcs", texts}, {"items", texts}})},
        {"npc_spawns",
         list_of(R"({"required": ["npc", "at"], )" +
                 object_of({{"npc", one_of("integer string")},
                            {"at", reference_to("tile")},
                            {"wander", R"({"type": "integer", "minimum": 0, "maximum": 63, "default": 5})"},
                            {"remove", flag}})
                     .substr(1))},
        {"variables", list_of(object_of({{"name", text}, {"scope", schema_of<Scope>()}}))},
        {"routines",
         list_of(object_of(
             {{"name", text}, {"parameters", texts}, {"value", schema_of<Formula>()}, {"do", schema_of<Effects>()}}))},
        {"items", table_of<ItemStats>({{"new", flag}, like, {"match", schema_of<ItemSetId>()}})},
        {"npcs", table_of<NpcStats>({{"new", flag}, like})},
        {"weapon_types", table_of<WeaponType>()},
        {"gear_effects", table_of<GearEffect>()},
        {"npc_rules", table_of<NpcRule>({{"npcs", list_of(R"({"type": ["string", "object"]})")}})},
        {"specials", table_of<Special>()},
        {"consumables",
         table_of<Consumable>({{"portions", texts}, {"doses", one_of("integer")}, {"leaves", schema_of<ItemId>()}})},
        {"prayers", table_of<Prayer>()},
        {"spells", table_of<Spell>()},
        {"dragonfire", schema_of<Dragonfire>()},
        {"areas", table_of<MapArea>()},
        {"item_spawns", table_of<ItemSpawn>({{"remove", flag}})},
        {"toolkits", table_of<Toolkit>({like})},
        {"facilities", table_of<Facility>({like})},
        {"doors", list_of(object_of({{"closed", schema_of<LocSet>()}, {"open", schema_of<LocSet>()}}))},
        {"resources", table_of<Resource>({like})},
        {"recipes", table_of<Recipe>({like})},
        {"interactions", table_of<Interaction>({{"adds_option", flag}})},
        {"transports", table_of<Transport>({{"remove", flag},
                                            {"replaces", flag},
                                            {"adds_option", flag},
                                            {"returns", R"({"enum": ["free", "alike"]})"}})},
        {"stops", table_of<Stop>()},
        {"shops", table_of<Shop>()},
        {"dialogues", table_of<Dialogue>({{"option", text},
                                          {"near", reference_to("tile")},
                                          {"radius", schema_of<u8>()},
                                          {"when", schema_of<Condition>()}})},
        {"quests", table_of<Quest>()},
        {"starter_kit", list_of(schema_of<ItemStack>())},
        {"slayer_tasks", table_of<SlayerTask>()},
        {"slayer_masters", table_of<SlayerMaster>({{"dialogue", text}})},
    };
    const std::string tile = fmt::format(
        R"({{"type": "array", "minItems": 3, "maxItems": 3, "items": [{0}, {0}, {{"type": "integer", "minimum": 0, "maximum": 3}}]}})",
        coordinate);
    return members_of({{"$schema", R"("http://json-schema.org/draft-07/schema#")"},
                       {"title", R"("rc-tools reference file")"},
                       {"description",
                        R"("docs/reference.md explains it. tests/formats/reference/schema_test.cpp writes it.")"},
                       {"type", R"("object")"},
                       {"required", R"(["format", "version"])"},
                       {"additionalProperties", "false"},
                       {"properties", members_of(tables)},
                       {"definitions", members_of({{"tile", tile}})}}) +
           "\n";
}

TEST(ReferenceSchema, FollowsFromTheFieldLists) {
    const Path path = in_source("schemas/reference.schema.json");
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread runs.
    if (std::getenv("RC_WRITE_SCHEMA") != nullptr) write_file(path, bytes_of(whole_schema()));
    EXPECT_TRUE(read_text_file(path) == whole_schema()) << "run this test with RC_WRITE_SCHEMA=1";
}

TEST(ReferenceSchema, TakesAllOurFilesAndNoUnknownField) {
    const JsonSchema schema(bytes_of(whole_schema()));
    size_t checked = 0;
    for (const char* folder : {"sim/content", "fixtures/demo"}) {
        for (const Path& file : files_under(in_source(folder), 1)) {
            if (file.extension() != ".json") continue;
            const JsonDocument document = JsonDocument::load(file);
            if (format_of(document.root()) != "rc-reference") continue;
            EXPECT_EQ(error_of([&] { schema.check(document.root()); }), "no error") << file;
            ++checked;
        }
    }
    EXPECT_GT(checked, 10u);
    const JsonDocument wrong(R"({"format": "rc-reference", "version": 1, "npcs": [{"attacks": [{"stile": "stab"}]}]})");
    EXPECT_ERROR(schema.check(wrong.root()), R"(npcs[0].attacks[0]: the key "stile" is unknown)");
}

}  // namespace
}  // namespace rc::test
