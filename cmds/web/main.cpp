// All that the web page can ask for. It has one copy of this program to draw, and one in a worker to compile packs.

#include <algorithm>

#include "cmds/web/page_viewer.hpp"
#include "formats/compile/compile_pack.hpp"
#include "formats/compile/encounter/encounter_compiler.hpp"
#include "libs/files/input.hpp"
#include "libs/json/value.hpp"
#include "libs/json/writer.hpp"
#include "sim/replay/trace.hpp"

/// In imports.js.
extern "C" void rc_page_progress(const char* task, size_t done, size_t total);

namespace rc::view {
namespace {

class Page {
public:
    void answer(JsonView request, JsonWriter& out) {
        std::vector<std::string> notes;
        notes_ = [&](const std::string& text) { notes.push_back(text); };
        const std::string& job = request.at("do").string();
        if (job == "frame") frame(request, out);
        if (job == "input") viewer_.input.add(request.at("event").as<BrowserEvent>());
        if (job == "open") open(request);
        if (job == "widen") viewer_.widen(request.at("pack").string(), request.at("canvas").as<CanvasSize>(), notes_);
        if (job == "save") viewer_.ui().save();
        if (job == "state") describe(out);
        if (job == "encounters") list_encounters(out);
        if (job == "arena") out.field("at", arena_for(request));
        if (job == "compile") compile(request, out);
        out.field("notes", notes);
    }

private:
    static Opening opening_in(JsonView request) {
        Opening opening;
        if (const auto pack = request.find("pack")) opening.pack = pack->string();
        if (const auto at = request.find("at")) opening.at = at->string();
        for (const JsonView path : request.items_of("content")) opening.content.emplace_back(path.string());
        // An encounter's file is looked for beside this.
        opening.name = request.at("name").string();
        if (request.get("is_replay", false)) opening.actions = read_text_file(opening.name);
        if (const auto encounter = request.find("encounter")) opening.actions = encounter_line(encounter->string());
        return opening;
    }

    void open(JsonView request) { viewer_.open(opening_in(request), request.at("canvas").as<CanvasSize>(), notes_); }

    /// Two corners of each arena in which something is played, or none outside an encounter.
    std::vector<Tile> arena_for(JsonView request) const {
        const Opening opening = opening_in(request);
        if (opening.actions.empty()) return {};
        const ActionFile file = ActionFile::parse(opening.name, opening.actions);
        if (!file.encounter) return {};
        const auto pack = load_pack({nullptr, opening.content}, file, notes_);
        std::vector<Tile> corners;
        for (const Arena* arena : encounter_in(pack->content())->arenas())
            corners.insert(corners.end(), {arena->origin, arena->spot(arena->width - 1, arena->height - 1)});
        return corners;
    }

    void frame(JsonView request, JsonWriter& out) {
        viewer_.frame(request.at("seconds").real(), request.at("canvas").as<CanvasSize>());
        out.field("camera", viewer_.ui().observer.rig.tile());
    }

    void describe(JsonWriter& out) {
        const Ui& ui = viewer_.ui();
        const Session& session = ui.observer.session;
        out.field("tick", session.tick());
        out.field("hash", hash_text(session.world()));
        out.field("player", session.world().player(ui.observer.player).at);
        out.field("selected", ui.selected ? ui.observer.name_of(*ui.selected) : "");
        out.field("squares", static_cast<i64>(ui.observer.pack->squares().size()));
        out.field("walked", viewer_.walked());
        out.field("is_encounter", encounter_in(session.world().content()) != nullptr);
        out.field("is_playing", session.is_playing);
        out.field("is_settled", viewer_.input.is_idle() && ui.observer.streamer.status().pending == 0);
    }

    static void list_encounters(JsonWriter& out) {
        out.key("encounters").list([&] {
            for (const std::string& name : built_in_encounters())
                out.value(std::array{name, JsonDocument(built_in_encounter(name).text).root().get("title", name)});
        });
    }

    /// Those of the wanted squares that the cache has. An encounter can bring its own arena, and needs none.
    void compile(JsonView request, JsonWriter& out) {
        const Path folder = request.at("cache").string();
        if (!cache_ || cache_->cache().path() != folder) cache_ = std::make_unique<CacheSource>(Cache::open(folder));
        PackOptions options{.notes = notes_, .art = request.at("art").as<Art>()};
        for (const auto& [x, y] : request.at("squares").as<std::vector<std::array<u8, 2>>>()) {
            if (std::ranges::binary_search(cache_->squares(), SquareId::at(x, y)))
                options.regions.add(SquareId::at(x, y), SquareId::at(x, y));
        }
        if (options.regions.is_all()) {
            if (cache_->squares().empty() || !request.get("anywhere", false)) fail("the cache has no map there");
            const SquareId middle = cache_->squares()[cache_->squares().size() / 2];
            options.regions.add(middle, middle);
        }
        const Jobs jobs(1, [](std::string_view task, size_t done, size_t total) {
            rc_page_progress(std::string(task).c_str(), done, total);
        });
        const PackSummary summary = compile_pack(*cache_, options, jobs, request.at("output").string());
        if (std::ranges::count(summary.gaps, GapType::missing_key, &Gap::type) > 0)
            notes_("Some squares have no key, and so no scenery. Put the cache's keys.json into its folder.");
        out.field("build", cache_->dialect().build);
    }

    PageViewer viewer_;
    std::unique_ptr<CacheSource> cache_;
    Notes notes_;
};

std::string reply_to(const char* request) {
    static Page page;
    std::string error;
    try {
        JsonWriter out;
        out.object([&] { page.answer(JsonDocument(request).root(), out); });
        return std::string(out.text());
    } catch (const std::bad_alloc&) {
        error = "it is too large for this browser's memory";
    } catch (const std::exception& failure) {
        error = failure.what();
    }
    return fmt::format("{{\"error\":{}}}", json_text(error));
}

}  // namespace
}  // namespace rc::view

/// Takes a JSON object whose "do" names the job, and gives one that has "error" if it failed. That is valid until the
/// next call.
extern "C" [[gnu::visibility("default")]] const char* rc_call(const char* request) {
    static std::string reply;
    reply = rc::view::reply_to(request);
    return reply.c_str();
}
