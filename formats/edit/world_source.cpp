#include "formats/edit/world_source.hpp"

#include <algorithm>

#include "formats/edit/sketches.hpp"
#include "formats/edit/world_map_painter.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/json/schema.hpp"
#include "libs/text/strings.hpp"

namespace rc {

ByteSpan world_schema();

namespace {

class WorldCompiler {
public:
    explicit WorldCompiler(Build build) : draft_(Dialect::of(build)) {}

    CacheDraft run(const Path& path) {
        load(path, 0);
        for (const File& file : files_) within(file.name, [&] { put_records(file.document.root()); });
        MapPainter painter;
        for (const File& file : files_) {
            within(file.name, [&] {
                if (const auto regions = file.document.root().find("regions"))
                    within("regions", [&] { painter.add_squares(regions->string()); });
                for (const JsonView step : file.document.root().items_of("map")) {
                    within(step.path(), [&] { painter.paint(expanded(step).root()); });
                }
            });
        }
        for (const auto& [id, square] : painter.squares()) draft_.put_square(id, square.terrain, square.placements);
        if (draft_.files().empty()) fail("{}: the world has neither records nor squares", path.string());
        return std::move(draft_.files());
    }

private:
    struct File {
        std::string name;
        JsonDocument document;
    };

    void load(const Path& path, int depth) {
        constexpr int kMostDepth = 8;
        constexpr size_t kMostFiles = 1000;
        const JsonDocument document = JsonDocument::load(path);
        within(path.string(), [&] {
            static const JsonSchema kSchema(world_schema());
            check_json_file(document.root(), kWorldFormat, 1, kSchema);
            for (const JsonView name : document.root().items_of("include")) {
                if (depth == kMostDepth)
                    name.reject("files include each other, or are nested over {} deep", kMostDepth);
                if (files_.size() >= kMostFiles) name.reject("a world has {} files at most", kMostFiles);
                load(path.parent_path() / name.string(), depth + 1);
            }
            for_each_record(document.root(), [&](const KindInfo& kind, JsonView record) {
                const JsonView key = record.at("key");
                if (!ids_.emplace("@" + key.string(), next_ids_[kind.kind]++).second)
                    key.reject("another record has this key");
            });
        });
        files_.push_back({path.string(), document});
    }

    static void for_each_record(JsonView root, FunctionRef<void(const KindInfo&, JsonView)> visit) {
        const auto records = root.find("records");
        if (!records) return;
        for (const auto& [name, list] : records->members()) {
            const KindInfo* kind = find_kind(name);
            if (kind == nullptr) list.reject("there is no such kind of record");
            for (const JsonView record : list.items()) visit(*kind, record);
        }
    }

    void put_records(JsonView root) {
        for_each_record(root, [&](const KindInfo& kind, JsonView record) {
            const i32 id = ids_.at("@" + record.at("key").string());
            within(record.path(), [&] { put_record(kind, id, record.at("key").string(), expanded(record).root()); });
        });
    }

    /// A sprite's key is also the name by which the client finds it.
    void put_record(const KindInfo& kind, i32 id, const std::string& key, JsonView record) {
        if (kind.kind == Kind::model && record.find("solids"))
            return draft_.put(id, model_from_solids(record.at("solids")));
        if (kind.kind == Kind::sprite && record.find("rows"))
            return draft_.put(id, sprite_from_rows(record.at("rows"), record.at("palette")), key);
        if (kind.kind == Kind::sprite && record.find("glyphs")) {
            const auto [font, glyphs] = font_from_glyphs(record.at("glyphs"));
            draft_.put(id, font, key);
            return draft_.put(id, glyphs, key);
        }
        draft_.put(kind.kind, id, kind.codec.encode_json(record, draft_.dialect().build, id),
                   kind.kind == Kind::sprite ? key : "");
    }

    /// Without its "key", and with numbers for "@key" and "#rrggbb".
    JsonDocument expanded(JsonView value) const {
        JsonWriter out;
        expand(value, out, true);
        return JsonDocument(out.text());
    }

    void expand(JsonView value, JsonWriter& out, bool is_top = false) const {
        if (value.is_object()) {
            return out.object([&] {
                for (const auto& [key, member] : value.members()) {
                    if (!is_top || key != "key") expand(member, out.key(key));
                }
            });
        }
        if (value.is_list())
            return out.list([&] { std::ranges::for_each(value.items(), [&](JsonView item) { expand(item, out); }); });
        const std::string_view text = value.is_string() ? value.string() : std::string_view();
        if (text.starts_with('@')) return out.value(id_of(value.string()));
        if (text.starts_with('#') && text.size() == 7)
            return out.value(ByteReader(from_hex(text.substr(1))).read_u24());
        out.raw(value.text());
    }

    i32 id_of(const std::string& key) const {
        if (const auto found = ids_.find(key); found != ids_.end()) return found->second;
        std::vector<std::string_view> keys;
        for (const auto& [known, id] : ids_) keys.push_back(known);
        fail("no record has the key {}{}", key, suggest(key, keys));
    }

    Draft draft_;
    std::vector<File> files_;
    std::map<std::string, i32> ids_;
    std::map<Kind, i32> next_ids_;
};

}  // namespace

CacheDraft compile_world(const Path& path, Build build) {
    return WorldCompiler(build).run(path);
}

}  // namespace rc
