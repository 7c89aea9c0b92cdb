#include "formats/assets/jag_view.hpp"

#include <set>

#include "formats/assets/colour.hpp"
#include "formats/assets/floor.hpp"
#include "formats/assets/jag_entries.hpp"
#include "formats/assets/map_index.hpp"
#include "formats/assets/record.hpp"
#include "formats/assets/source.hpp"
#include "formats/assets/texture.hpp"

namespace rc::jag {
namespace {

constexpr i32 kQuillFont = 3;

/// The client works the spacing out from the glyphs: a column on either side, unless the edge there is nearly empty.
Font font_of(const Sprite& glyphs, i32 id) {
    Font font;
    font.bearings.resize(font.advances.size());
    for (size_t code = 0; code < std::min(glyphs.frames.size(), font.advances.size()); ++code) {
        const Sprite::Picture& glyph = glyphs.frames[code];
        const auto margin_beside = [&](int column) {
            int sum = 0;
            for (int row = glyph.height / 7; row < glyph.height && glyph.width > 0; ++row)
                sum += glyph.indexes.bytes[static_cast<size_t>(row * glyph.width + column)];
            return sum > glyph.height / 7 ? 1 : 0;
        };
        font.bearings[code] = static_cast<u8>(margin_beside(0));
        font.advances[code] = static_cast<u8>(margin_beside(0) + glyph.width + margin_beside(glyph.width - 1));
        if (code < 128) font.ascent = std::max(font.ascent, std::min(glyph.height, UINT8_MAX));
    }
    font.advances[' '] = font.advances[id == kQuillFont ? 'I' : 'i'];
    return font;
}

/// Nothing but the sprite is stored. The client moves three textures, by their numbers.
Texture texture_of(const Sprite& sprite, i32 id) {
    Texture texture = texture_showing(SpriteId(kFirstTextureSprite + id), sprite);
    if (id == 17 || id == 24 || id == 34) std::tie(texture.direction, texture.speed) = std::pair(1, 2);
    return texture;
}

class JagView final : public CacheView {
public:
    explicit JagView(Cache stored) : stored_(std::move(stored)) {
        for (const GroupEntry& entry : stored_.find(kArchives)->groups) add_archive(entry);
        for (const auto& [index, table] : stored_.indexes()) {
            for (const GroupEntry& entry : table.groups) {
                if (index == kModels) add_file(info_of(Kind::model).home.index, entry.id, index, entry);
                if (index == kMidi) add_file(info_of(Kind::song).home.index, entry.id, index, entry);
                if (index == kAnimations) add_animation_set(entry);
                if (index >= kFirstExtraIndex && index + kExtraIndexes < kTableIndex)
                    add_file(index + kExtraIndexes, entry.id, index, entry);
            }
        }
        make_tables();
    }

    const Cache& stored() const override { return stored_; }

    void read(int index, const GroupEntry& entry, Group& out) const override {
        const Part& part = parts_.at({index, entry.id});
        if (part.file != nullptr) return stored_.read(part.origin.first, *part.file, out);
        out.compression = Compression::none;
        out.stored.clear();
        out.data.clear();
        out.files.clear();
        for (const auto& [id, file] : part.files) out.files.emplace_back(file.bytes);
    }

    std::pair<int, i32> origin(int index, i32 group) const override {
        const auto found = parts_.find({index, group});
        return found != parts_.end() ? found->second.origin : std::pair(index, group);
    }

private:
    /// A group of the view.
    struct Part {
        std::pair<int, i32> origin;
        i32 name_hash = 0;
        i32 version = 1;
        /// Either it is a whole stored file, or it has these.
        const GroupEntry* file = nullptr;
        std::map<i32, JagArchive::Entry> files;
    };

    /// An archive while it is taken apart.
    struct Opened : JagArchive {
        i32 id = 0;
        std::set<i32> used;
    };

    Part& add_file(int index, i32 id, int stored_index, const GroupEntry& entry) {
        return parts_[{index, id}] = {.origin = {stored_index, entry.id}, .version = entry.version, .file = &entry};
    }

    Part& put(Kind kind, i32 id, Bytes bytes, std::pair<int, i32> origin) {
        const Home& home = info_of(kind).home;
        Part& part = parts_.try_emplace({home.index, home.group_of(id)}, Part{origin}).first->second;
        part.files[home.file_of(id)].bytes = std::move(bytes);
        return part;
    }

    /// An entry that cannot be read to its end gives the records before the fault, and also stays a loose entry.
    template <class Split>
    Records split_entry(Opened& archive, std::span<const std::string> names, Split&& split) {
        Records records;
        if (!archive.position_of(entry_hash(names.front()))) return records;
        try {
            split(archive.find(names.front()), records);
            for (const std::string& name : names) archive.used.insert(entry_hash(name));
        } catch (const Error& error) {
            flaws.push_back({kArchives, archive.id, fmt::format("{} is read up to {}", names.front(), error.what())});
        }
        return records;
    }

    void put_all(Kind kind, Records&& records, i32 archive) {
        for (auto& [id, bytes] : records) put(kind, id, std::move(bytes), {kArchives, archive});
    }

    void add_definitions(Opened& archive) {
        for (const DefinitionFile& file : definition_files()) {
            const std::array names = {fmt::format("{}.dat", file.name), fmt::format("{}.idx", file.name)};
            Records records = split_entry(archive, names, [&](ByteSpan data, Records& so_far) {
                split_definitions(file, data, archive.find(names[1]), so_far);
            });
            // One list of floors serves as both underlays and overlays.
            for (const auto& [id, bytes] : file.kind == Kind::overlay ? records : Records()) {
                const Underlay underlay{decode<Overlay>(bytes, kRevision317).rgb};
                put(Kind::underlay, id, encode(underlay, kRevision317), {kArchives, archive.id});
            }
            put_all(file.kind, std::move(records), archive.id);
        }
    }

    static std::optional<i32> sprite_id(const Opened& archive, size_t position) {
        const i32 hash = archive.entries[position].name_hash;
        if (hash == entry_hash("index.dat") || hash == entry_hash("title.dat") || archive.position_of(hash) != position)
            return std::nullopt;
        for (size_t font = 0; archive.id == kTitle && font < kFontNames.size(); ++font) {
            if (hash == record_name_hash(kFontNames[font], kRevision317)) return static_cast<i32>(font);
        }
        for (i32 number = 0; archive.id == kTextures && number < kSpritesPerArchive; ++number) {
            if (hash == record_name_hash(std::to_string(number), kRevision317)) return kFirstTextureSprite + number;
        }
        if (archive.id == kTextures || position >= kSpritesPerArchive) return std::nullopt;
        return archive.id * kSpritesPerArchive + static_cast<i32>(position);
    }

    void add_sprites(Opened& archive) {
        const std::pair<int, i32> origin(kArchives, archive.id);
        archive.used.insert(entry_hash("index.dat"));
        for (size_t position = 0; position < archive.entries.size(); ++position) {
            const auto id = sprite_id(archive, position);
            if (!id) continue;
            const JagArchive::Entry& entry = archive.entries[position];
            try {
                const Sprite sprite = split_sprite(entry.bytes, archive.find("index.dat"));
                put(Kind::sprite, *id, encode(sprite, kRevision317), origin).name_hash = entry.name_hash;
                archive.used.insert(entry.name_hash);
                if (*id < std::ssize(kFontNames))
                    put(Kind::font, *id, encode(font_of(sprite, *id), kRevision317), origin);
                if (const i32 number = *id - kFirstTextureSprite; number >= 0)
                    put(Kind::texture, number, encode(texture_of(sprite, number), kRevision317), origin);
            } catch (const Error&) {
                // It stays a loose entry, since editors also put other pictures here. It may still need the index.
                archive.used.erase(entry_hash("index.dat"));
            }
        }
    }

    /// A group has the id of its file. Where squares share a file, each later one gets an id past all files.
    void add_maps(Opened& archive) {
        for (const auto& names : {kVersionEntries, kCrcEntries}) {
            for (const std::string_view name : names) archive.used.insert(entry_hash(name));
        }
        const Index* files = stored_.find(kMaps);
        if (files == nullptr) return;
        i32 spare = files->groups.back().id;
        std::set<SquareId> seen;
        for (const MapRow& row : split_map_index(archive.find("map_index"))) {
            if (!seen.insert(row.square).second) continue;
            for (const MapPart part : {MapPart::terrain, MapPart::locs}) {
                const GroupEntry* entry = files->find(part == MapPart::terrain ? row.terrain_file : row.locs_file);
                if (entry == nullptr) continue;
                add_file(kMapIndex, parts_.contains({kMapIndex, entry->id}) ? ++spare : entry->id, kMaps, *entry)
                    .name_hash = name_hash(map_group_name(row.square, part));
            }
        }
        for (const GroupEntry& entry : files->groups) {
            if (!parts_.contains({kMapIndex, entry.id})) add_file(kMapIndex, entry.id, kMaps, entry);
        }
    }

    void add_archive(const GroupEntry& entry) {
        const Group group = stored_.read(kArchives, entry);
        if (group.state == GroupState::absent) return;
        Opened archive;
        archive.id = entry.id;
        try {
            if (!group.ok()) fail("{}", group.cause);
            static_cast<JagArchive&>(archive) = JagArchive::decode(group.data);
        } catch (const Error& error) {
            flaws.push_back({kArchives, entry.id, error.what()});
            if (entry.id == kConfig)
                damaged_tables[info_of(Kind::item).home.index] =
                    fmt::format("the config archive (group 0/2) is damaged: {}", error.what());
            if (entry.id == kVersionList)
                damaged_tables[kMapIndex] = fmt::format("the version list (group 0/5) is damaged: {}", error.what());
            return;
        }
        unpacked_ += group.data.size();
        for (const JagArchive::Entry& one : archive.entries) unpacked_ += one.bytes.size();
        if (unpacked_ > 4 * kMostGroupBytes)
            throw CacheTooLarge(fmt::format("{}: its archives unpack to more than the limit of {} MiB",
                                            stored_.path().string(), 4 * kMostGroupBytes >> 20));
        take_apart(archive);
    }

    void take_apart(Opened& archive) {
        const i32 id = archive.id;
        if (id == kConfig) add_definitions(archive);
        const bool has_sprites = id == kTitle || id == kMedia || id == kTextures;
        if (has_sprites) add_sprites(archive);
        if (id == kVersionList) add_maps(archive);
        if (id == kInterface)
            put_all(Kind::component, split_entry(archive, std::array{std::string("data")}, split_components), id);
        if (id == kSounds)
            put_all(Kind::sound, split_entry(archive, std::array{std::string("sounds.dat")}, split_sounds), id);
        for (size_t position = 0; position < archive.entries.size(); ++position) {
            if (archive.used.contains(archive.entries[position].name_hash)) continue;
            Part& loose = parts_.try_emplace({kLooseEntries, id}, Part{{kArchives, id}}).first->second;
            loose.files[static_cast<i32>(has_sprites ? position : loose.files.size())] =
                std::move(archive.entries[position]);
        }
    }

    void add_animation_set(const GroupEntry& entry) {
        const Group group = stored_.read(kAnimations, entry);
        if (!group.ok()) return;
        try {
            AnimationSet set = split_animation_set(group.data, entry.id);
            put(Kind::skeleton, entry.id, std::move(set.skeleton), {kAnimations, entry.id}).version = entry.version;
            for (auto& [id, frame] : set.frames) put(Kind::frame, id, std::move(frame), {kAnimations, entry.id});
        } catch (const Error& error) {
            flaws.push_back({kAnimations, entry.id, fmt::format("it is no animation set: {}", error.what())});
        }
    }

    void make_tables() {
        for (const auto& [place, part] : parts_) {
            Index& table = indexes[place.first];
            table.named = place.first == kMapIndex || place.first == kLooseEntries ||
                          place.first == info_of(Kind::sprite).home.index;
            GroupEntry& entry = table.groups.emplace_back(
                GroupEntry{.id = place.second, .name_hash = part.name_hash, .version = part.version});
            if (part.file != nullptr) entry.files.emplace_back();
            for (const auto& [id, file] : part.files) entry.files.push_back({id, file.name_hash});
        }
    }

    Cache stored_;
    std::map<std::pair<int, i32>, Part> parts_;
    size_t unpacked_ = 0;
};

}  // namespace

Cache with_old_school_groups(Cache cache) {
    if (cache.store().layout() != Layout::jag || cache.view() != nullptr) return cache;
    return Cache(std::make_unique<JagView>(std::move(cache)));
}

}  // namespace rc::jag
