#include <algorithm>
#include <set>

#include "formats/edit/dump.hpp"
#include "libs/files/line_reader.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

i32 id_in(JsonView view, i64 most = INT32_MAX) {
    return static_cast<i32>(view.integer(0, most));
}

class DumpReader {
public:
    DumpReader(Path folder, const Jobs& jobs) : folder_(std::move(folder)), jobs_(jobs) {}

    Draft run(const RebuildOptions& options, const Notes& notes) {
        const std::optional<Build> build = options.build;
        Dialect dialect = Dialect::of(build.value_or(kTargetBuild));
        each_line("build", [&](JsonView line) {
            const Dialect read = dialect_in(line);
            if (build && build->era() != read.build.era())
                fail("a dump of build {} cannot be written as build {}, which is of another era", read.build, *build);
            return [&dialect, chosen = build ? dialect : read] { dialect = chosen; };
        });
        draft_.emplace(dialect);
        each_line("groups", [this](JsonView line) { return read_group(line); });
        each_line("squares", [this](JsonView line) { return read_square(line); });
        for (const KindInfo& kind : all_kinds())
            each_line(kind.name, [&](JsonView line) { return read_record(kind, line); });
        each_line("raw", [this](JsonView line) { return read_raw(line); });
        each_line("indexes", [this](JsonView line) { return read_index(line); });
        CacheDraft& files = draft_->files();
        for (auto& [number, index] : files) {
            std::erase_if(index.groups,
                          [](const auto& group) { return group.second.files.empty() && group.second.locked.empty(); });
            name_files(number, index);
        }
        if (files.empty()) fail("{}: holds no dump: expected files such as locs.jsonl", folder_.string());
        if (files.contains(kMapIndex)) settle_keys(files[kMapIndex], options, notes);
        return std::move(*draft_);
    }

private:
    /// Lines are parsed on any thread into a step, and the steps then change the draft in order.
    using Step = std::function<void()>;

    template <class Parse>
    void each_line(std::string_view subject, Parse&& parse) {
        const Path path = folder_ / fmt::format("{}.jsonl", subject);
        if (!is_there(path)) return;
        constexpr size_t kBatchBytes = size_t{8} << 20;
        seen_.clear();
        const auto place = [&](size_t line) { return fmt::format("{}: line {}", path.string(), line); };
        LineReader reader(path);
        for (bool has_more = true; has_more;) {
            std::vector<std::pair<size_t, std::string>> lines;
            for (size_t bytes = 0; bytes < kBatchBytes && (has_more = reader.next()); bytes += reader.text().size())
                lines.emplace_back(reader.number(), reader.text());
            const auto make = [&](size_t i) {
                return within(place(lines[i].first),
                              [&]() -> Step { return parse(JsonDocument(lines[i].second).root()); });
            };
            size_t done = 0;
            jobs_.stream(fmt::format("Reading {}", subject), lines.size(), make,
                         [&](const Step& step) { within(place(lines[done++].first), step); });
        }
    }

    Keys keys_for(const RebuildOptions& options, bool are_needed) const {
        Keys keys;
        if (options.keys) keys.load(*options.keys);
        const Path inside = std::filesystem::canonical(folder_);
        for (const Path& nearest : {inside, inside.parent_path()}) {
            if (!are_needed || !keys.sources().empty()) break;
            for (const Path& file : Keys::files_in(nearest)) keys.load(file);
        }
        return keys;
    }

    void settle_keys(IndexDraft& maps, const RebuildOptions& options, const Notes& notes) const {
        const bool has_keys = draft_->dialect().build < kFirstUnnamedMapBuild;
        if (options.is_unencrypted || !has_keys) {
            for (auto& [id, group] : maps.groups) group.key.reset();
            return;
        }
        const auto squares = squares_by_loc_group();
        const auto is_in_doubt = [&](const std::pair<const i32, GroupDraft>& group) {
            return without_key_field_.contains(group.first) && squares.contains(group.second.name_hash) &&
                   !group.second.files.empty();
        };
        const bool are_needed = std::ranges::any_of(maps.groups, is_in_doubt);
        const Keys keys = keys_for(options, are_needed);
        if (are_needed && keys.size() == 0) {
            fail(
                "{}: this dump does not say which keys its squares were encrypted with; give the cache's with --keys, "
                "or choose --unencrypted",
                folder_.string());
        }
        size_t lacking = 0;
        for (auto& group : maps.groups) {
            const auto given = keys.candidates(kMapIndex, {.id = group.first, .name_hash = group.second.name_hash});
            if (given.empty()) {
                lacking += is_in_doubt(group) ? 1 : 0;
            } else if (is_in_doubt(group) || (options.keys && group.second.key)) {
                group.second.key = given.front();
            }
        }
        if (lacking > 0 && notes)
            notes(fmt::format("left {} unencrypted, for which the key file has no key", count_of(lacking, "square")));
    }

    void expect_new(i32 id) {
        if (!seen_.insert(id).second) fail("id {} has a line already", id);
    }

    static Dialect dialect_in(JsonView line) {
        const auto build_in = [](JsonView view) { return view.as<Build>(); };
        Dialect dialect = Dialect::of(build_in(line.at("build")));
        if (const auto terrain = line.find("terrain")) dialect.terrain = build_in(*terrain);
        if (const auto exceptions = line.find("exceptions")) {
            for (const auto& [name, build] : exceptions->members()) {
                if (find_kind(name) == nullptr) build.reject("there is no such kind");
                dialect.exceptions[find_kind(name)->kind] = build_in(build);
            }
        }
        return dialect;
    }

    Step read_index(JsonView line) {
        const IndexDraft settings{line.get("protocol", 7), line.get("revision", 0), line.get("named", false),
                                  line.get("has_sizes", true)};
        if (settings.protocol < 5 || settings.protocol > 7) line.at("protocol").reject("expected 5, 6 or 7");
        return [this, settings, index = id_in(line.at("index"), kTableIndex - 1)] {
            IndexDraft& table = draft_->files()[index];
            table = {settings.protocol, settings.revision, settings.named, settings.has_sizes, std::move(table.groups)};
        };
    }

    Step read_group(JsonView line) {
        const auto compression = line.get<std::optional<u8>>("compression", {}).value_or(2);
        if (compression > 2) line.at("compression").reject("expected 0, 1 or 2");
        const auto hash = line.get<std::optional<i32>>("name_hash", {});
        const GroupDraft settings{.name_hash = hash.value_or(0),
                                  .version = line.get("version", 1),
                                  .compression = static_cast<Compression>(compression),
                                  .key = line.get<std::optional<XteaKey>>("key", {}),
                                  .locked = line.get("locked", Blob()).bytes,
                                  .locked_size = line.get<u32>("size", 0)};
        if (!settings.locked.empty()) within("locked", [&] { Container::parse(settings.locked); });
        const bool lacks_key_field = !line.find("key");
        const std::pair place(id_in(line.at("index"), kTableIndex - 1), id_in(line.at("group")));
        return [=, this, names = line.get<FileNames>("file_name_hashes", {})] {
            draft_->group(place.first, place.second) = settings;
            draft_->files()[place.first].named = hash.has_value();
            file_names_[place] = names;
            if (lacks_key_field && place.first == kMapIndex) without_key_field_.insert(place.second);
        };
    }

    Step read_square(JsonView line) {
        line.allow_only(std::array<std::string_view, 5>{"region", "x", "y", "terrain", "placements"});
        return [this, id = id_in(line.at("region"), 0xFFFF), terrain = line.at("terrain").as<std::optional<Terrain>>(),
                placements = line.at("placements").as<std::optional<Placements>>()] {
            expect_new(id);
            draft_->put_square({static_cast<u16>(id)}, terrain, placements);
        };
    }

    Step read_record(const KindInfo& kind, JsonView line) {
        const i32 id = id_in(line.at("id"));
        const auto raw = line.find("raw");
        return [this, &kind, id,
                bytes = raw ? raw->as<Blob>().bytes
                            : kind.codec.encode_json(line, draft_->dialect().build_of(kind.kind), id)] {
            expect_new(id);
            draft_->put(kind.kind, id, bytes);
        };
    }

    Step read_raw(JsonView line) {
        return [this, index = id_in(line.at("index"), kTableIndex - 1), group = id_in(line.at("group")),
                file = id_in(line.at("file")),
                raw = line.at("raw").as<Blob>()] { draft_->group(index, group).files[file].bytes = raw.bytes; };
    }

    void name_files(int number, IndexDraft& index) {
        for (auto& [id, group] : index.groups) {
            for (const auto& [file, hash] : file_names_[{number, id}]) {
                if (group.files.contains(file)) group.files[file].name_hash = hash;
            }
        }
    }

    using FileNames = std::vector<std::array<i32, 2>>;

    Path folder_;
    const Jobs& jobs_;
    std::optional<Draft> draft_;
    std::map<std::pair<int, i32>, FileNames> file_names_;
    std::set<i32> seen_;
    /// Groups of the map.
    std::set<i32> without_key_field_;
};

}  // namespace

Draft read_dump(const Path& folder, const RebuildOptions& options, const Jobs& jobs, const Notes& notes) {
    const auto subjects = dump_subjects();
    for (const Path& file : files_under(folder, 0)) {
        const std::string stem = file.stem().string();
        if (file.extension() == ".jsonl" && std::ranges::find(subjects, stem) != subjects.end()) continue;
        if (file.extension() == ".jsonl")
            fail("{}: \"{}\" is not a kind{}", file.string(), stem, suggest(stem, subjects));
        if (notes && !Keys::is_usual_name(file.filename().string()))
            notes(fmt::format("skipped {}: it is not part of a dump", file.string()));
    }
    return DumpReader(folder, jobs).run(options, notes);
}

}  // namespace rc
