#include <algorithm>
#include <set>

#include "formats/compile/dump.hpp"
#include "libs/files/size_limit.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

i32 id_in(JsonView view, i64 most = INT32_MAX) {
    return static_cast<i32>(view.integer(0, most));
}

class DumpReader {
public:
    DumpReader(Path folder, const Jobs& jobs) : folder_(std::move(folder)), jobs_(jobs) {}

    CacheDraft run(std::optional<Build> build) {
        Dialect dialect = Dialect::of(build.value_or(kTargetBuild));
        if (!build)
            each_line("build", [&](JsonView line) { return [&dialect, read = dialect_in(line)] { dialect = read; }; });
        draft_.emplace(dialect);
        each_line("groups", [this](JsonView line) { return read_group(line); });
        each_line("squares", [this](JsonView line) { return read_square(line); });
        for (const KindInfo& kind : all_kinds())
            each_line(kind.name, [&](JsonView line) { return read_record(kind, line); });
        each_line("raw", [this](JsonView line) { return read_raw(line); });
        each_line("indexes", [this](JsonView line) { return read_index(line); });
        CacheDraft& files = draft_->files();
        for (auto& [number, index] : files) {
            std::erase_if(index.groups, [](const auto& group) { return group.second.files.empty(); });
            name_files(number, index);
        }
        if (files.empty()) fail("{}: holds no dump: expected files such as locs.jsonl", folder_.string());
        return std::move(files);
    }

private:
    /// Lines are parsed on any thread into a step, and the steps then change the draft in order.
    using Step = std::function<void()>;

    template <class Parse>
    void each_line(std::string_view subject, Parse&& parse) {
        const Path path = folder_ / fmt::format("{}.jsonl", subject);
        if (!is_there(path)) return;
        constexpr u64 kMostBytes = u64{8} << 30;  // A modern cache's models are far larger than what people write.
        const std::string text = [&] {
            const Bytes bytes = read_file_up_to(path, kMostBytes);
            return within(path.string(), [&] { return decode_text(bytes); });
        }();
        const auto lines = split(text, '\n');
        size_t done = 0;
        seen_.clear();
        const auto place = [&](size_t line) { return fmt::format("{}: line {}", path.string(), line + 1); };
        const auto make = [&](size_t line) -> Step {
            if (trim(lines[line]).empty()) return {};
            return within(place(line), [&]() -> Step { return parse(JsonDocument(lines[line]).root()); });
        };
        jobs_.stream(fmt::format("Reading {}", subject), lines.size(), make, [&](const Step& step) {
            if (step) within(place(done), step);
            ++done;
        });
    }

    void expect_new(i32 id) {
        if (!seen_.insert(id).second) fail("id {} has a line already", id);
    }

    static Dialect dialect_in(JsonView line) {
        const auto build_in = [](JsonView view) { return static_cast<Build>(view.integer(1, Builds().last)); };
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
        const GroupDraft settings{hash.value_or(0), line.get("version", 1), static_cast<Compression>(compression)};
        const std::pair place(id_in(line.at("index"), kTableIndex - 1), id_in(line.at("group")));
        return [=, this, names = line.get<FileNames>("file_name_hashes", {})] {
            draft_->group(place.first, place.second) = settings;
            draft_->files()[place.first].named = hash.has_value();
            file_names_[place] = names;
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
};

}  // namespace

CacheDraft read_dump(const Path& folder, std::optional<Build> build, const Jobs& jobs, const Notes& notes) {
    const auto subjects = dump_subjects();
    for (const Path& file : files_under(folder, 0)) {
        const std::string stem = file.stem().string();
        if (file.extension() == ".jsonl" && std::ranges::find(subjects, stem) != subjects.end()) continue;
        if (file.extension() == ".jsonl")
            fail("{}: \"{}\" is not a kind{}", file.string(), stem, suggest(stem, subjects));
        if (notes) notes(fmt::format("skipped {}: it is not part of a dump", file.string()));
    }
    return DumpReader(folder, jobs).run(build);
}

}  // namespace rc
