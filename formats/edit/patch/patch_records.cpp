#include <algorithm>
#include <set>

#include "formats/assets/component.hpp"
#include "formats/assets/gameval.hpp"
#include "formats/edit/patch/apply_patch.hpp"
#include "formats/edit/patch/record_edit.hpp"
#include "formats/edit/record_links.hpp"

namespace rc {
namespace {

/// The keys of a line that are no fields of its record.
constexpr std::array<std::string_view, 5> kOwnKeys = {"id", "like", "remove", "named", "units_per_tile"};

class RecordPatcher {
public:
    RecordPatcher(PatchNames& names, PatchedSource& source, const Notes& notes)
        : names_(names), source_(source), notes_(notes) {}

    std::map<PatchedSource::Key, std::string> run(const PatchFiles& files) {
        for (const auto& of_kind : files.records) {
            for (const PatchLine& line : of_kind.second) within(line.place, [&] { read_line(of_kind.first, line); });
        }
        for (const PatchAsset& asset : files.assets) within(asset.path.string(), [&] { read_asset(asset); });
        // Scripts name what else the patch adds, and each other. Kinds are in order, so sprites come before textures.
        for (const auto& [key, edit] : edits_) {
            if (key.first != Kind::script) {
                make(edit);
            } else if (!edit.removes && !source_.lists(key.first, key.second)) {
                source_.put(key.first, key.second, Bytes(), edit.named);
            }
        }
        std::map<PatchedSource::Key, std::string> removed;
        for (const auto& [key, edit] : edits_) {
            make(edit);
            if (edit.removes) removed[key] = edit.place;
        }
        const LinkFinder finder(source_);
        for (const auto& [key, edit] : edits_) check_links(edit, finder);
        return removed;
    }

private:
    static std::string title_of(Kind kind, i32 id) { return fmt::format("{} {}", info_of(kind).singular, id); }

    RecordEdit& edit_of(Kind kind, i32 id, const std::string& place) {
        if (id < 0) fail("an id cannot be negative");
        const Build build = source_.base().dialect().build;
        const Index* table = source_.base().cache().find(source_.base().index_of(kind));
        const Home& home = info_of(kind).home;
        const bool is_narrow = build.era() != Era::old_school || (table != nullptr && table->protocol < 7);
        if (is_narrow && std::max(home.group_of(id), home.file_of(id)) >= UINT16_MAX)
            fail("this cache has no room for {}, which is over 65,534", title_of(kind, id));
        if (build.era() != Era::old_school && source_.base().groups_of(kind).empty())
            fail("this cache of build {} has no {}", build, info_of(kind).name);
        return edits_.try_emplace({kind, id}, RecordEdit{kind, id, place}).first->second;
    }

    static void claim_fields(RecordEdit& edit, const std::string& path, JsonView object, const std::string& place) {
        for (const auto& [key, member] : object.members()) {
            const std::string field = fmt::format("{}{}", path, key);
            if (field != "id")
                member.is_object() ? claim_fields(edit, field + '.', member, place) : edit.values.claim(field, place);
        }
    }

    void read_line(Kind kind, const PatchLine& line) {
        const JsonView json = line.json.root();
        RecordEdit& edit = edit_of(kind, names_.id_in(kind, json.at("id")), line.place);
        within(title_of(kind, edit.id), [&] { claim_fields(edit, "", json, line.place); });
        edit.lines.push_back(&line);
        if (const auto like = json.find("like")) edit.like = names_.id_in(kind, *like);
        edit.removes = json.get("remove", edit.removes);
        edit.named = json.get("named", edit.named);
        edit.units_per_tile = json.get("units_per_tile", edit.units_per_tile);
        if (const auto units = json.find("units_per_tile"); units && (kind != Kind::model || units->real() <= 0))
            units->reject("it is for models, and above 0");
        if (edit.removes && edit.values.places().size() > 1)
            fail("{} is both removed and edited", title_of(kind, edit.id));
        // Revision 317 works these out from sprites.
        if (source_.build_of(kind).era() != Era::old_school && (kind == Kind::font || kind == Kind::texture))
            fail("in build {} a {} follows from its sprite, so edit that", source_.build_of(kind),
                 info_of(kind).singular);
    }

    void read_asset(const PatchAsset& asset) {
        RecordEdit& edit = edit_of(asset.kind, names_.id_of(asset.kind, asset.record), asset.path.string());
        if (edit.removes) fail("{} is removed in {}", title_of(edit.kind, edit.id), edit.place);
        if (const auto [other, is_new] = edit.files.emplace(asset.frame, asset.path); !is_new)
            fail("{} is also in {}", title_of(edit.kind, edit.id), other->second.string());
    }

    /// The record that an edit starts from.
    std::optional<Bytes> earlier_of(const RecordEdit& edit) {
        const i32 from = edit.like.value_or(edit.id);
        if (const auto other = edits_.find({edit.kind, from});
            from != edit.id && other != edits_.end() && !other->second.removes) {
            make(other->second);
            return source_.records().at(other->first);
        }
        return within(edit.place_of("like"), [&]() -> std::optional<Bytes> {
            const bool is_listed = source_.base().lists(edit.kind, from);
            if (!is_listed && (edit.like || edit.removes))
                fail("there is no {} in the cache", title_of(edit.kind, from));
            const auto stored = source_.base().record(edit.kind, from);
            if (!stored && is_listed && !edit.removes && (edit.like || edit.files.empty()))
                fail("{} was never downloaded", title_of(edit.kind, from));
            return stored ? std::optional(copy_of(stored->bytes)) : std::nullopt;
        });
    }

    void make(const RecordEdit& edit) {
        const PatchedSource::Key key(edit.kind, edit.id);
        if (earlier_.contains(key)) return;
        constexpr size_t kLongestChain = 256;
        if (!started_.insert(key).second || started_.size() > earlier_.size() + kLongestChain)
            fail("{}: {} is like itself, by way of others, or at the end of over {}", edit.place_of("like"),
                 title_of(edit.kind, edit.id), kLongestChain);
        std::optional<Bytes> bytes = earlier_of(edit);
        earlier_[key] = bytes;
        if (!edit.files.empty()) bytes = import_record(edit, bytes, source_, notes_);
        if (edit.removes) return remove(edit);
        const bool has_fields = std::ranges::any_of(
            edit.values.places(), [](const auto& value) { return std::ranges::count(kOwnKeys, value.first) == 0; });
        if (has_fields || !bytes) bytes = with_fields(edit, bytes);
        within(edit.place_of("named"), [&] { source_.put(edit.kind, edit.id, std::move(bytes), give_name(edit)); });
    }

    void remove(const RecordEdit& edit) {
        source_.put(edit.kind, edit.id, std::nullopt);
        if (const auto gameval = gameval_for(edit); gameval && source_.lists(Kind::gameval, *gameval))
            source_.put(Kind::gameval, *gameval, std::nullopt);
    }

    /// None unless the cache has gamevals for such records.
    std::optional<i32> gameval_for(const RecordEdit& edit) const {
        const auto id = gameval_id(edit.kind, edit.id, source_.build_of(Kind::gameval));
        return id && edit.kind != Kind::component && source_.base().group_for(Kind::gameval, *id) != nullptr
                   ? id
                   : std::nullopt;
    }

    /// Gives the name for the record's group, if such groups have names.
    std::string_view give_name(const RecordEdit& edit) {
        if (edit.named.empty()) return {};
        const auto gameval = gameval_for(edit);
        const Home& home = info_of(edit.kind).home;
        const Index* table = source_.base().cache().find(home.index);
        const bool is_hashed = home.group < 0 && home.file_bits == 0 && table != nullptr && table->named;
        if (!gameval && !is_hashed) fail("named: this cache has no names for its {}", info_of(edit.kind).name);
        const auto other = gameval ? gamevals_.find(edit.kind, edit.named) : source_.id_named(edit.kind, edit.named);
        const i32 owner = other.value_or(given_names_.emplace(std::pair(edit.kind, edit.named), edit.id).first->second);
        if (owner != edit.id) fail("named: {} has that name", title_of(edit.kind, owner));
        if (gameval) {
            Gameval names = gameval_of(source_, edit.kind, edit.id);
            names.name = edit.named;
            source_.put(Kind::gameval, *gameval, encode(names, source_.build_of(Kind::gameval), *gameval));
        }
        return is_hashed ? std::string_view(edit.named) : std::string_view();
    }

    template <class Use>
    auto reading(const RecordEdit& edit, ByteSpan bytes, Use&& use) const {
        ByteReader in(bytes);
        Io io{.in = &in, .build = source_.build_of(edit.kind), .id = edit.id};
        return use(io);
    }

    JsonDocument json_of(const RecordEdit& edit, ByteSpan bytes) const {
        JsonWriter out;
        reading(edit, bytes, [&](Io& io) { out.object([&] { info_of(edit.kind).codec.write_json(io, out, true); }); });
        return JsonDocument(out.text());
    }

    /// The fields that the cache's client could not read. A table writes a newer opcode if it has no other.
    std::vector<std::string_view> unknown_to_client(const RecordEdit& edit, ByteSpan bytes) const {
        std::vector<std::string_view> fields;
        const Builds range = source_.base().detection().range;
        const Codec& codec = info_of(edit.kind).codec;
        if (codec.table == nullptr) return fields;
        for (const Build build :
             {source_.build_of(edit.kind), std::max(std::min(range.last, kNewestBuild), range.first)}) {
            std::vector<std::string_view> dropped;
            try {
                reading(edit, bytes, [&](Io& io) { return codec.transcode(io, build, dropped); });
            } catch (const Error&) {
                continue;  // What it dropped before that is all that matters here.
            }
            if (dropped.empty()) return {};
            std::erase_if(dropped, [&](std::string_view field) {
                return !fields.empty() && std::ranges::count(fields, field) == 0;
            });
            fields = dropped;
        }
        return fields;
    }

    /// A component's format and type decide which fields it stores, and the codec passes over the others.
    void expect_stored(const RecordEdit& edit, JsonView wanted, JsonView stored) const {
        const JsonDocument normal(json_text(read_stored<Component>(wanted)));
        for (const auto& [field, place] : edit.values.places()) {
            const std::string top = field.substr(0, field.find('.'));
            if (top != "hooks" && normal.root().find(top) != stored.find(top))
                fail("{}: {}: a component of this type and format does not store that", place, field);
        }
    }

    Bytes with_fields(const RecordEdit& edit, const std::optional<Bytes>& earlier) {
        const JsonDocument before =
            earlier ? within(edit.place, [&] { return json_of(edit, *earlier); }) : JsonDocument("{}");
        JsonDocument values = before;
        for (const PatchLine* line : edit.lines) {
            JsonWriter out;
            within(line->place,
                   [&] { names_.write_changed(out, edit.kind, values.root(), line->json.root(), kOwnKeys); });
            values = JsonDocument(out.text());
        }
        Bytes bytes;
        std::optional<JsonDocument> after;
        try {
            bytes = info_of(edit.kind).codec.encode_json(values.root(), source_.build_of(edit.kind), edit.id);
            after = json_of(edit, bytes);
        } catch (const Error& error) {
            // The message starts with a field, or has an unknown one in quotes.
            std::string_view field = error.what();
            if (field.starts_with("the key \"")) field.remove_prefix(field.find('"') + 1);
            fail("{}: {}", edit.place_of(std::string(field.substr(0, field.find_first_of(":[\" ")))), error.what());
        }
        if (edit.kind == Kind::component) expect_stored(edit, values.root(), after->root());
        for (const std::string_view field : unknown_to_client(edit, bytes)) {
            if (before.root().find(field) != after->root().find(field))
                fail("{}: {}: build {} does not have this field", edit.place_of(std::string(field)), field,
                     to_string(source_.base().detection().range));
        }
        return earlier && before.root() == after->root() ? *earlier : bytes;
    }

    /// Real records have some links that lead nowhere, so only new ones count.
    void check_links(const RecordEdit& edit, const LinkFinder& finder) const {
        if (edit.removes) return;
        const auto links_in = [&](ByteSpan bytes) {
            return within(edit.place, [&] { return finder.links_of(edit.kind, edit.id, bytes); });
        };
        const std::optional<Bytes>& earlier = earlier_.at({edit.kind, edit.id});
        const std::vector<RecordLink> before = earlier ? links_in(*earlier) : std::vector<RecordLink>();
        for (const RecordLink& link : links_in(source_.record(edit.kind, edit.id)->bytes)) {
            if (!source_.lists(link.kind, link.id) && !std::ranges::binary_search(before, link))
                fail("{}: {}: there is no {} in the {}", edit.place_of(link.field), link.field,
                     title_of(link.kind, link.id), source_.noun());
        }
    }

    PatchNames& names_;
    PatchedSource& source_;
    const Notes& notes_;
    Gamevals gamevals_{source_.base()};
    std::map<std::pair<Kind, std::string>, i32> given_names_;
    std::map<PatchedSource::Key, RecordEdit> edits_;
    std::set<PatchedSource::Key> started_;
    std::map<PatchedSource::Key, std::optional<Bytes>> earlier_;
};

}  // namespace

std::map<PatchedSource::Key, std::string> patch_records(const PatchFiles& files, PatchNames& names,
                                                        PatchedSource& source, const Notes& notes) {
    return RecordPatcher(names, source, notes).run(files);
}

}  // namespace rc
