#include "formats/edit/patch/patch_files.hpp"

#include <algorithm>

#include "libs/files/line_reader.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

struct AssetFolder {
    Kind kind;
    std::string_view endings;
    /// Those of the files that the others name.
    std::string_view companions;
};

constexpr std::array<AssetFolder, 4> kAssetFolders = {{{Kind::model, ".glb .gltf .obj ", ".mtl .bin .png .jpg .jpeg "},
                                                       {Kind::sprite, ".png "},
                                                       {Kind::texture, ".png "},
                                                       {Kind::script, ".cs2 "}}};

void read_lines(const Path& file, std::vector<PatchLine>& lines) {
    for (LineReader reader(file); reader.next();) {
        std::string_view text = trim(reader.text());
        if (text.starts_with("//") || text.starts_with('#')) continue;
        if (text.ends_with(',')) text.remove_suffix(1);
        const std::string place = fmt::format("{}: line {}", file.string(), reader.number());
        within(place, [&] {
            if (!text.starts_with('{') || text.find('}') == std::string_view::npos)
                fail("expected a whole object on each line");
            lines.push_back({place, JsonDocument(text)});
        });
    }
}

/// Null if a patch has no such file.
std::vector<PatchLine>* lines_for(PatchFiles& files, const std::string& stem) {
    if (stem == "squares") return &files.squares;
    if (stem == "placements") return &files.placements;
    if (stem == "tiles") return &files.tiles;
    const KindInfo* kind = kind_called(stem);
    return kind != nullptr ? &files.records[kind->kind] : nullptr;
}

/// False if it is no part of a patch.
bool add_lines(PatchFiles& files, const Path& file) {
    const std::string ending = lower_case(file.extension().string());
    const std::string stem = lower_case(split(file.filename().native(), '.')[0]);
    std::vector<PatchLine>* lines = lines_for(files, stem);
    if (lines != nullptr && ending != ".jsonl" &&
        lower_case(file.filename().string()).find(".json") != std::string::npos && !ending.ends_with('~'))
        fail("{}: a patch has JSON Lines, so this needs the name {}.jsonl", file.string(), stem);
    if (ending != ".jsonl") return false;
    if (lines == nullptr) {
        std::vector<std::string_view> known = {"squares", "placements", "tiles"};
        for (const KindInfo& kind : all_kinds()) known.push_back(kind.name);
        fail("{}: \"{}\" is not a kind{}", file.string(), stem, suggest(stem, known));
    }
    read_lines(file, *lines);
    return true;
}

bool add_asset(PatchFiles& files, const Path& file, const std::string& folder) {
    const KindInfo* kind = kind_called(folder);
    const auto* own =
        kind != nullptr ? std::ranges::find(kAssetFolders, kind->kind, &AssetFolder::kind) : kAssetFolders.end();
    const std::string ending = lower_case(file.extension().string()) + ' ';
    if (own == kAssetFolders.end() || ending == " ") return false;
    if (own->endings.find(ending) == std::string_view::npos)
        return own->companions.find(ending) != std::string_view::npos;
    PatchAsset asset{own->kind, file, file.stem().string()};
    // As `rc-export sprites` names them.
    if (const size_t mark = asset.record.rfind('_'); own->kind == Kind::sprite && mark != std::string::npos) {
        if (const auto frame = parse_unsigned(std::string_view(asset.record).substr(mark + 1))) {
            asset.frame = *frame;
            asset.record.resize(mark);
        }
    }
    files.assets.push_back(std::move(asset));
    return true;
}

}  // namespace

PatchFiles PatchFiles::read(const Path& folder, const Notes& notes) {
    if (!is_folder(folder)) fail("{}: there is no such folder", folder.string());
    PatchFiles files;
    bool has_parts = false;
    for (const Path& file : files_under(folder)) {
        const Path above = file.parent_path().lexically_normal().lexically_relative((folder / "").lexically_normal());
        const bool is_part =
            add_lines(files, file) || (!above.empty() && add_asset(files, file, above.begin()->string()));
        has_parts = has_parts || is_part;
        if (!is_part && notes && lower_case(file.extension().string()) != ".md")
            notes(fmt::format("skipped {}: it is not part of a patch", file.string()));
    }
    if (!has_parts) fail("{}: holds no patch: expected files such as items.jsonl or models/1.glb", folder.string());
    return files;
}

void EditedValues::claim(const std::string& value, const std::string& place) {
    const auto [entry, is_new] = places_.emplace(value, place);
    if (!is_new) fail("{} is edited twice; the other edit is in {}", value, entry->second);
}

const std::string* EditedValues::place_of(const std::string& value) const {
    for (const auto& [edited, place] : places_) {
        if (edited == value || edited.starts_with(value + '.') || value.starts_with(edited + '.')) return &place;
    }
    return nullptr;
}

}  // namespace rc
