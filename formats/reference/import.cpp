#include "formats/reference/import.hpp"

#include "libs/json/writer.hpp"
#include "libs/text/strings.hpp"

namespace rc {

Import::Import(ContentCompiler& compiler, const ImportTarget& target, std::vector<const PublishedFile*> files)
    : compiler_(compiler),
      target_(target),
      items_(compiler.catalogue(), target.library),
      npcs_(compiler.catalogue(), target.library),
      files_(std::move(files)) {}

bool Import::is_exported(Tile tile) const {
    return target_.has_cache && tile.in_world() &&
           std::ranges::binary_search(target_.squares, SquareId::of(tile.point()));
}

bool Import::has_record(Kind kind, i64 id) {
    if (!ids_.contains(kind)) ids_[kind] = library().source().ids(kind);
    return std::ranges::binary_search(ids_[kind], id);
}

bool Import::has_source(std::string_view name) const {
    return std::any_of(files_.begin(), files_.end(), [&](const auto* file) { return file->importer->name == name; });
}

void Import::each_row(std::string_view noun, FunctionRef<void(JsonView)> use) {
    each_row_of(source_, noun, use);
}

void Import::each_row_of(std::string_view source, std::string_view noun, FunctionRef<void(JsonView)> use) {
    for (const PublishedFile* file : files_) {
        if (file->importer->name != source) continue;
        const size_t broken = within(file->path.string(), [&] { return read_file(*file, noun, use); });
        if (broken > 0 && target_.notes)
            target_.notes(
                fmt::format("{}: skipped {}; see the gaps", file->path.string(), count_of(broken, "broken row")));
    }
}

size_t Import::read_file(const PublishedFile& file, std::string_view noun, FunctionRef<void(JsonView)> use) {
    size_t rows = 0;
    std::vector<std::string> causes;
    const auto skip = [&](GapType type, const Error& error) {
        // The name alone, so that a pack does not depend on where its inputs were.
        library().gaps().add(
            {type, fmt::format("{} in {}[{}]", noun, file.path.filename().string(), place_), error.what()});
    };
    file_ = &file;
    for_each_row(file, [&](std::string_view place, JsonView row) {
        place_ = place;
        ++rows;
        try {
            use(row);
        } catch (const Misfit& error) {
            skip(GapType::misfit, error);
        } catch (const Error& error) {
            skip(GapType::undecodable, error);
            causes.emplace_back(error.what());
        }
    });
    if (causes.size() > 1 && causes.size() == rows)
        fail("it looks like {}, but all its rows are broken; the first: {}", file.importer->name, causes.front());
    return causes.size();
}

void Import::add(const std::string& table, const Entry& entry) {
    if (table == "items") {
        compiler_.add_item(entry.view(), true);
    } else if (table == "npcs") {
        compiler_.add_npc(entry.view(), true);
    } else {
        compiler_.add_tables(Entry().set(table, std::span(&entry, 1)).view());
    }
    if (keeps_entries_) added_[table].push_back(entry.view().text());
}

void Import::add_all(const std::string& table, std::span<const Entry> entries) {
    for (const Entry& entry : entries) {
        try {
            add(table, entry);
        } catch (const Error& error) {
            library().gaps().add(
                {GapType::undecodable, fmt::format("{} {:.80}", table, entry.view().text()), error.what()});
        }
    }
}

void Import::gap(std::string_view noun, std::string_view name, std::string cause, Tile at) const {
    library().gaps().add({GapType::misfit, fmt::format("{} {}", noun, name), std::move(cause), at});
}

ItemId Import::need_item(IdEra era, i32 id, std::string_view name) {
    const ItemId found = item(era, id, name);
    if (!found) throw Misfit("there is no item " + (name.empty() ? describe_item(era, id) : std::string(name)));
    return found;
}

std::string Import::known_quest(const std::string& name) {
    const NameTable& quests = catalogue().names("quest");
    // A quest got its "I" when its sequel came out.
    for (const std::string& form :
         {name.ends_with(" I") ? name.substr(0, name.size() - 2) : name, name, "The " + name}) {
        if (quests.has_name(form)) return form;
    }
    add("quests", Entry().set("name", name));
    return name;
}

ItemId Import::item_named(std::string_view name) {
    return ItemId(catalogue().names("item").meant(name));
}

void Import::offer(IdEra era, ItemOffer row) {
    item_offers_.back().era = era;
    item_offers_.back().rows.push_back(std::move(row));
}

void Import::offer(IdEra era, NpcOffer row) {
    npc_offers_.back().era = era;
    npc_offers_.back().rows.push_back(std::move(row));
}

void Import::settle_items() {
    if (!target_.has_cache) {
        // All have to exist before one names another as its note.
        const std::vector<Entry> definitions = ItemJoin::definitions(item_offers_);
        for (const Entry& entry : definitions) {
            const std::string& name = entry.view().at("name").string();
            const ItemId id = catalogue().add_item(entry.view().at("id").as<ItemId>(),
                                                   entry.has("note_of") ? name + " (noted)" : name);
            catalogue()[id].name = name;
        }
        add_all("items", definitions);
    }
    add_all("items", items_.merge(item_offers_));
    item_offers_.clear();
}

void Import::settle_npcs() {
    if (!target_.has_cache) {
        const std::vector<Entry> definitions = NpcJoin::definitions(npc_offers_);
        for (const Entry& entry : definitions)
            catalogue().add_npc(entry.view().at("id").as<NpcId>(), entry.view().at("name").string());
        add_all("npcs", definitions);
    }
    add_all("npcs", npcs_.merge(npc_offers_));
    npc_offers_.clear();
}

void Import::run(Stage stage) {
    for (const Importer& importer : importers()) {
        if (importer.stage != stage || importer.run == nullptr || !has_source(importer.name)) continue;
        source_ = importer.name;
        item_offers_.push_back({source_});
        npc_offers_.push_back({source_});
        npc_spawns_.emplace_back();
        item_spawns_.emplace_back();
        importer.run(*this);
    }
    if (stage == Stage::items) settle_items();
    if (stage == Stage::npcs) settle_npcs();
    if (stage != Stage::rest) return;
    settle_npc_spawns();
    settle_item_spawns();
}

std::string Import::reference_text() const {
    JsonWriter out(2);
    out.object([&] {
        out.field("format", kReferenceFormat);
        out.field("version", kReferenceVersion);
        std::vector<std::string_view> sources;
        for (const Importer& importer : importers()) {
            if (has_source(importer.name)) sources.push_back(importer.name);
        }
        out.field("source", "Imported from " + join(sources, ", "));
        out.field("new", true);
        for (const auto& table : added_) {
            out.key(table.first).list([&] {
                for (const std::string& entry : table.second) out.raw(entry);
            });
        }
    });
    out.end_line();
    return out.take();
}

}  // namespace rc
