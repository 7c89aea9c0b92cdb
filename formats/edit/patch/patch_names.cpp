#include "formats/edit/patch/patch_names.hpp"

#include <algorithm>

#include "formats/edit/record_links.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/strings.hpp"

namespace rc {

PatchNames::PatchNames(const Source& base, const PatchFiles& files, const Notes& notes) : base_(base, notes) {
    for (const auto& [kind, lines] : files.records) {
        for (const PatchLine& line : lines) {
            const auto id = line.json.root().find("id");
            for (const std::string_view key : {"name", "named"}) {
                const auto name = line.json.root().find(key);
                if (id && id->is_number() && name && name->is_string())
                    own_.emplace(std::pair(kind, name_key(name->string())),
                                 within(line.place, [&] { return id->as<i32>(); }));
            }
        }
    }
}

i32 PatchNames::id_of(Kind kind, const std::string& text) {
    if (parse_integer(trim(text))) return JsonDocument(std::to_string(*parse_integer(trim(text)))).root().as<i32>();
    // A copy that keeps the name of its model does not take that name over.
    const auto own = own_.find({kind, name_key(text)});
    return own != own_.end() && base_.all_named(kind, text).empty() ? own->second : base_.resolve(kind, text);
}

i32 PatchNames::id_in(Kind kind, JsonView value) {
    if (!value.is_string()) return value.is_null() ? -1 : static_cast<i32>(value.integer(-1, INT32_MAX));
    return within(value.path(), [&] { return id_of(kind, value.string()); });
}

std::vector<i32> PatchNames::all_in(Kind kind, JsonView value) {
    const std::vector<i32> ids = value.is_string() ? base_.all_named(kind, value.string()) : std::vector<i32>();
    return ids.empty() ? std::vector{id_in(kind, value)} : ids;
}

void PatchNames::write_changed(JsonWriter& out, Kind kind, JsonView stored, JsonView change,
                               std::span<const std::string_view> left_out) {
    if (!links_.contains(kind)) links_[kind] = link_fields(kind);
    if (kind == Kind::item) links_[kind].emplace("stack_variants", Kind::item);
    write_value(out, links_[kind], "", stored, change, left_out);
}

void PatchNames::write_value(JsonWriter& out, const Links& links, const std::string& field,
                             std::optional<JsonView> stored, JsonView change,
                             std::span<const std::string_view> left_out) {
    const auto inner = [&](std::string_view key) {
        return fmt::format("{}{}{}", field, field.empty() ? "" : ".", key);
    };
    if (const auto link = links.find(field); link != links.end() && change.is_string())
        return out.value(id_in(link->second, change));
    if (change.is_list()) {
        return out.list([&] {
            for (const JsonView item : change.items()) write_value(out, links, field, std::nullopt, item);
        });
    }
    if (!change.is_object()) return out.raw(change.text());
    const auto members = change.members();
    // Where a field does not say what its number is, {"item": "Coins"} does.
    if (!field.empty() && members.size() == 1 && members[0].second.is_string() &&
        !links.contains(inner(members[0].first))) {
        if (const KindInfo* kind = kind_called(members[0].first))
            return out.value(id_in(kind->kind, members[0].second));
    }
    if (stored && !stored->is_object()) stored.reset();
    out.object([&] {
        for (const auto& [key, member] : stored ? stored->members() : decltype(members)()) {
            if (!change.find(key) || std::ranges::count(left_out, key) > 0) out.key(key).raw(member.text());
        }
        for (const auto& [key, member] : members) {
            if (std::ranges::count(left_out, key) == 0)
                write_value(out.key(key), links, inner(key), stored ? stored->find(key) : std::nullopt, member);
        }
    });
}

}  // namespace rc
