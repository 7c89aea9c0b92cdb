#include "formats/edit/record_links.hpp"

#include <algorithm>
#include <set>

#include "formats/assets/database.hpp"
#include "formats/assets/floor.hpp"
#include "formats/assets/interfaces.hpp"
#include "formats/assets/item.hpp"
#include "formats/assets/kit.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/model.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/overheads.hpp"
#include "formats/assets/patch.hpp"
#include "formats/assets/script.hpp"
#include "formats/assets/script_data.hpp"
#include "formats/assets/seq.hpp"
#include "formats/assets/spotanim.hpp"
#include "formats/assets/world_map.hpp"
#include "formats/edit/scripts/commands.hpp"

namespace rc {

/// The links that a record's types do not show.
class LinkFinder::Collector {
public:
    Collector(const LinkFinder& finder, std::vector<RecordLink>& links, i32 id)
        : finder_(finder), links_(links), id_(id) {}

    template <class... T>
    void add_if_one_of(Kind kind, ByteSpan bytes) {
        const Build build = finder_.library_.source().build_of(kind);
        ((kind == T::kKind ? add_all(decode<T>(bytes, build, id_)) : void()), ...);
    }

private:
    void add(std::string_view field, std::optional<Kind> kind, const Value& value) {
        const i64* number = std::get_if<i64>(&value);
        if (kind && number != nullptr && *number >= 0 && *number <= INT32_MAX)
            links_.push_back({std::string(field), *kind, static_cast<i32>(*number)});
    }

    static std::optional<Kind> kind_of(const Param& param) {
        return param.type_id >= 0 ? cs2::kind_of_type(param.type_id) : cs2::kind_of_letter(param.type.value_or(""));
    }

    /// For the kinds that have nothing but retextures or params.
    template <class T>
    void add_all(const T& record) {
        if constexpr (requires { record.retextures; }) {
            for (const auto& [from, to] : record.retextures)
                add("retextures", Kind::texture, i64{static_cast<i16>(to)});
        }
        if constexpr (requires { record.params; }) {
            for (const ParamValue& entry : record.params) {
                add("params.param", Kind::param, i64{entry.param});
                if (const Param* param = finder_.library_.find(Id<Param>(entry.param)))
                    add("params.value", kind_of(*param), entry.value);
            }
        }
        if constexpr (std::is_same_v<T, Item>) {
            for (const i32 picture : stack_pictures_of(id_, record)) add("stack_variants", Kind::item, i64{picture});
        }
    }

    void add_all(const Seq& seq) {
        constexpr i64 kFirstItem = 512;
        add("left_hand", Kind::item, seq.left_hand - kFirstItem);
        add("right_hand", Kind::item, seq.right_hand - kFirstItem);
    }

    void add_all(const Overlay& overlay) { add("water", Kind::water, i64{overlay.water}); }
    void add_all(const Param& param) {
        add("default_int", param.default_int != 0 ? kind_of(param) : std::nullopt, i64{param.default_int});
    }

    void add_all(const Hitsplat& hitsplat) {
        for (const i32 morph : hitsplat.morphs) add("morphs", Kind::hitsplat, i64{morph});
        add("morph_default", Kind::hitsplat, i64{hitsplat.morph_default});
    }

    void add_all(const Enumeration& table) {
        const auto keys = cs2::kind_of_letter(table.key_type.value_or(""));
        const auto values = cs2::kind_of_letter(table.value_type.value_or(""));
        for (const i32 key : table.keys) add("keys", keys, i64{key});
        for (const Value& value : table.values) add("values", values, value);
        if (table.default_int != 0) add("default_int", values, i64{table.default_int});
    }

    void add_columns(std::span<const DbColumn> columns) {
        for (const DbColumn& column : columns) {
            for (const auto& tuple :
                 column.tuples ? std::span(*column.tuples) : std::span<const std::vector<Value>>()) {
                for (size_t i = 0; i < tuple.size(); ++i) add("columns", cs2::kind_of_type(column.types[i]), tuple[i]);
            }
        }
    }

    void add_all(const DbTable& table) { add_columns(table.columns); }

    void add_all(const DbRow& row) {
        add("table", Kind::db_table, i64{row.table});
        add_columns(row.columns);
    }

    void add_all(const Model& model) {
        for (const i16 texture : std::set(model.textures.begin(), model.textures.end()))
            add("textures", Kind::texture, i64{texture});
    }

    void add_all(const Patch& patch) {
        for (const Patch::Note& note : patch.notes) {
            if (note.source != 0)
                add("notes", note.is_vorbis() ? Kind::vorbis_sample : Kind::sound, i64{note.sample()});
        }
    }

    void add_all(const MapGeography& geography) {
        for (const MapGeography::Cell& cell : geography.cells) {
            for (const auto& level : cell.locs) {
                for (const auto& [loc, form] : level) add("cells.locs", Kind::loc, i64{loc});
            }
        }
    }

    void add_all(const Script& script) {
        for (size_t at = 0; at < script.instructions.size(); ++at) {
            const auto& [opcode, operand] = script.instructions[at];
            const auto inferred =
                finder_.script_types_ != nullptr ? finder_.script_types_->of_instruction(id_, at) : std::nullopt;
            if (opcode != cs2::kSwitch) {
                add("instructions", opcode == cs2::kPushInt ? inferred : cs2::operand_kind(opcode), operand);
            } else if (const auto table = static_cast<size_t>(std::get<i64>(operand)); table < script.switches.size()) {
                for (const auto& [value, jump] : script.switches[table]) add("switches", inferred, i64{value});
            }
        }
    }

    void add_program(std::span<const i32> words, Build build) {
        for (size_t at = 0; at < words.size(); at += 1 + program_operands(words[at], build)) {
            const size_t last = at + program_operands(words[at], build);
            if (last >= words.size()) break;
            const i32 opcode = words[at];
            if (opcode == 4 || opcode == 10) add("programs", Kind::item, i64{words[last]});
            if (opcode == 5 || opcode == 7 || opcode == 13) add("programs", Kind::varp, i64{words[at + 1]});
            if (opcode == 14) add("programs", Kind::varbit, i64{words[last]});
        }
    }

    void add_hook(const Component::Hook& hook) {
        const i64* script = std::get_if<i64>(&hook.call.front());
        add("hooks", Kind::script, hook.call.front());
        size_t position = 0;
        for (const Value& argument : std::span(hook.call).subspan(1)) {
            if (script != nullptr && finder_.script_types_ != nullptr && std::holds_alternative<i64>(argument))
                add("hooks", finder_.script_types_->of_argument(static_cast<i32>(*script), position++), argument);
        }
    }

    void add_all(const Component& component) {
        const Source& source = finder_.library_.source();
        const auto add_named = [&](std::string_view field, const std::string& name) {
            add(field, Kind::sprite, i64{sprite_frame_named(source, name).sprite.value});
        };
        add_named("look.sprite_name", component.look.sprite_name);
        add_named("active_look.sprite_name", component.active_look.sprite_name);
        for (const auto& slot : component.slots) add_named("slots.sprite_name", slot ? slot->sprite_name : "");
        for (const Component::Child& child : component.children) add("children", Kind::component, i64{child.id});
        for (const std::vector<i32>& program : component.programs)
            add_program(program, source.build_of(Kind::component));
        for (const Component::Hook& hook : component.hooks) add_hook(hook);
        for (const i32 varp : component.triggers[0]) add("triggers", Kind::varp, i64{varp});
        for (const i32 inventory : component.triggers[1]) add("triggers", Kind::inventory, i64{inventory});
    }

    const LinkFinder& finder_;
    std::vector<RecordLink>& links_;
    i32 id_;
};

std::map<std::string, Kind, std::less<>> link_fields(Kind kind) {
    std::map<std::string, Kind, std::less<>> fields;
    LinkWalk walk{[&](std::string_view field, Kind target, i32 /*id*/) { fields.emplace(field, target); }, true};
    info_of(kind).codec.walk_links(nullptr, walk);
    return fields;
}

std::vector<RecordLink> LinkFinder::links_of(Kind kind, i32 id, ByteSpan bytes) const {
    std::vector<RecordLink> links;
    ByteReader in(bytes);
    Io io{.in = &in, .build = library_.source().build_of(kind), .id = id};
    LinkWalk walk{[&](std::string_view field, Kind target, i32 to) {
        links.push_back({std::string(field), target, to});
    }};
    info_of(kind).codec.walk_links(&io, walk);
    // An item that stores no model has model 0, which a note or a placeholder does not show.
    if (kind == Kind::item &&
        std::ranges::any_of(links, [](const RecordLink& link) { return link.field.ends_with("_template"); }))
        std::erase(links, RecordLink{"model", Kind::model, 0});
    Collector(*this, links, id)
        .add_if_one_of<Item, Npc, Loc, Kit, Spotanim, Structure, InventoryType, Seq, Overlay, Param, Hitsplat,
                       Enumeration, DbTable, DbRow, Model, Patch, MapGeography, Script, Component>(kind, bytes);
    std::sort(links.begin(), links.end());
    links.erase(std::unique(links.begin(), links.end()), links.end());
    return links;
}

}  // namespace rc
