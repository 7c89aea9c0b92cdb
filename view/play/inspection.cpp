#include "view/play/inspection.hpp"

#include <algorithm>

#include "formats/assets/map_index.hpp"
#include "formats/assets/wire.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/strings.hpp"
#include "sim/systems/levels/levels.hpp"
#include "view/play/client_state.hpp"
#include "view/play/looks.hpp"

namespace rc::view {
namespace {

constexpr std::array<std::string_view, 23> kShapeNames = {"wall",
                                                          "wall post",
                                                          "wall corner",
                                                          "square wall post",
                                                          "wall decoration",
                                                          "outer wall decoration",
                                                          "outer diagonal decoration",
                                                          "inner diagonal decoration",
                                                          "decoration on both sides",
                                                          "diagonal wall",
                                                          "centrepiece",
                                                          "diagonal centrepiece",
                                                          "roof",
                                                          "edged diagonal roof",
                                                          "diagonal roof",
                                                          "inner roof corner",
                                                          "outer roof corner",
                                                          "flat roof",
                                                          "roof edge",
                                                          "diagonal roof edge",
                                                          "roof edge corner",
                                                          "square roof edge corner",
                                                          "floor decoration"};
constexpr std::array<std::string_view, 5> kTileFlagNames = {"blocked", "bridge", "under a roof", "seen from below",
                                                            "hidden"};

class Inspector {
public:
    Inspector(Observer& observer, const Thing& thing)
        : observer_(observer), pack_(*observer.pack), land_(observer.land), thing_(thing) {}

    Inspection run() {
        result_.title = observer_.name_of(thing_);
        const bool is_stored = thing_.type == ThingType::tile || thing_.type == ThingType::loc;
        const Tile stored = is_stored ? thing_.at : Tile(thing_.at.point(), land_.stored_level(thing_.at));
        const int level = land_.walked_level(stored);
        result_.walked = {stored.point(), std::max(level, 0)};
        add("Tile", "{},{} in square {}", stored.x, stored.y, to_string(SquareId::of(stored.point())));
        add("Stored level", "{}", stored.level);
        add("Visual level", "{}",
            level == kUnderBridge   ? "under a bridge, without collision"
            : level != stored.level ? fmt::format("{}, as level 1 marks a bridge", level)
                                    : std::to_string(level));
        switch (thing_.type) {
            case ThingType::tile: add_tile(); break;
            case ThingType::loc: add_loc(); break;
            case ThingType::npc: add_npc(); break;
            case ThingType::player: add_player(); break;
            case ThingType::item: add_record(Kind::item, thing_.id); break;
            case ThingType::effect: add_record(Kind::spotanim, thing_.id); break;
        }
        add_causes();
        add_neighbours(stored);
        return std::move(result_);
    }

private:
    template <class... Args>
    void add(std::string name, fmt::format_string<Args...> format, Args&&... args) {
        result_.facts.push_back({std::move(name), fmt::vformat(format, fmt::make_format_args(args...))});
    }

    void add_record(Kind kind, i32 id) {
        if (id >= 0 && (id < kFirstOwnId || kind == Kind::model)) result_.records.push_back({kind, id});
    }

    /// Older caches find a square's two groups by name.
    void add_map_origin(bool is_locs) {
        const SquareId square = SquareId::of(thing_.at.point());
        if (pack_.manifest().build >= kFirstUnnamedMapBuild) {
            add("Stored in", "index {}, group {}, file {}", int{kMapIndex}, square.value,
                is_locs ? kLocsFile : kTerrainFile);
        } else if (Build(pack_.manifest().build).era() != Era::old_school) {
            add("Stored in", "index 4, the file that map_index gives for square {}", square.value);
        } else {
            add("Stored in", "index {}, group {}, file 0", int{kMapIndex},
                map_group_name(square, is_locs ? MapPart::locs : MapPart::terrain));
        }
    }

    void add_tile() {
        const TerrainTile tile = land_.tile(thing_.at);
        add_map_origin(false);
        add("Height", "{:.0f}{}",
            land_.stored_height(Vec2(thing_.at.x, thing_.at.y) * double{kTileSize}, thing_.at.level) + 0.0,
            tile.height < 0 ? " (the default)" : "");
        std::vector<std::string_view> flags;
        for (size_t bit = 0; bit < kTileFlagNames.size(); ++bit) {
            if ((tile.flags >> bit & 1) != 0) flags.push_back(kTileFlagNames[bit]);
        }
        add("Map flags", "{}", flags.empty() ? "none" : join(flags, ", "));
        if (tile.overlay != 0) add("Overlay", "shape {}, rotation {}", tile.shape(), tile.rotation());
        add_record(Kind::underlay, tile.underlay - 1);
        add_record(Kind::overlay, tile.overlay - 1);
    }

    template <class T>
    const T* add_definition(Id<T> id) {
        add_record(T::kKind, id.value);
        const T* stored = observer_.library.find(id);
        const T* shown = client_state(observer_.session.world(), observer_.player).morphed(observer_.library, stored);
        if (shown == stored) return stored;
        add("Form", "chosen by {}",
            stored->morph_varbit ? fmt::format("varbit {}", stored->morph_varbit.value)
                                 : fmt::format("varp {}", stored->morph_varp.value));
        for (const Id<T> morph : stored->morphs) {
            if (shown == nullptr || observer_.library.find(morph) != shown) continue;
            add_record(T::kKind, morph.value);
            break;
        }
        return shown;
    }

    void add_loc() {
        const auto shape = static_cast<size_t>(thing_.shape);
        add("Shape", "{} ({}), rotation {}", shape, shape < kShapeNames.size() ? kShapeNames[shape] : "unknown",
            thing_.rotation);
        if (thing_.index == Thing::kTemporary) {
            add("Stored in", "the world: it is temporary");
        } else {
            add_map_origin(true);
        }
        const Loc* loc = add_definition(LocId(thing_.id));
        if (loc == nullptr) return;
        for (size_t i = 0; i < loc->models.size(); ++i) {
            if (loc->shapes.size() <= 1 || (i < loc->shapes.size() && loc->shapes[i] == static_cast<i32>(shape)))
                add_record(Kind::model, loc->models[i].value);
        }
        add_record(Kind::seq, loc->seq.value);
    }

    void add_npc() {
        const World& world = observer_.session.world();
        if (static_cast<size_t>(thing_.index) < world.npcs().size()) {
            const NpcState& npc = world.npcs()[static_cast<size_t>(thing_.index)];
            add("Slot", "{}", thing_.index);
            add("Spawn", "{},{}, wandering up to {}", npc.home.x, npc.home.y, count_of(npc.wander_range, "tile"));
            const Actor actor = actor_of(world, thing_);
            if (const int full = base_level_of(world, actor, Skill::hitpoints); full > 0)
                add("Hitpoints", "{} of {}", level_of(world, actor, Skill::hitpoints), full);
            add_state(npc);
        }
        const Likeness likeness = observer_.session.art().of(NpcId(thing_.id)).likeness;
        if (!likeness || likeness.kind != Kind::npc) return;
        const Npc* npc = add_definition(NpcId(likeness.id));
        for (const ModelId model : npc != nullptr ? npc->models : std::vector<ModelId>())
            add_record(Kind::model, model.value);
    }

    void add_player() { add_state(observer_.session.world().player(PlayerId(thing_.index))); }

    /// Whatever a snapshot holds of it.
    template <class T>
    void add_state(const T& state) {
        for_each_field(state, [&](std::string_view name, const auto& value) {
            this->add(std::string(name), "{}", json_text(value));
        });
    }

    bool is_taken_away(const Thing& loc) const {
        return std::ranges::any_of(observer_.session.world().all<LocChange>(), [&](const LocChange& change) {
            return change.removed.value == loc.id && change.at == Tile(loc.at.point(), result_.walked.level);
        });
    }

    void add_causes() {
        const Tile at = result_.walked;
        CollisionFlags flags = observer_.session.world().map().flags(at);
        CollisionFlags explained = 0;
        const auto add_cause = [&](CollisionFlags some, const std::string& by, const std::optional<Thing>& loc) {
            for (const std::string& name : flag_names(some & flags)) result_.causes.push_back({name, by, loc});
            explained |= some;
        };
        for (const Blocker& blocker : blockers_of(pack_, at)) {
            const Thing loc = Thing::loc(blocker.loc.placement, blocker.loc.square.origin());
            if (is_taken_away(loc)) continue;
            add_cause(blocker.flags, fmt::format("{} at {}", observer_.name_of(loc), to_string(loc.at)), loc);
        }
        for (const LocChange& change : observer_.session.world().all<LocChange>()) {
            const Loc* added = change.at.level == at.level ? observer_.library.find(change.added) : nullptr;
            if (added == nullptr) continue;
            const Thing loc{ThingType::loc, change.added.value, {change.at.point(), land_.stored_level(change.at)},
                            change.shape,   change.rotation,    Thing::kTemporary};
            for_each_blocked_tile(
                {.shape = change.shape, .rotation = change.rotation},
                LocBlocking::of(*added, pack_.build_of(Kind::loc)), [&](int dx, int dy, CollisionFlags some) {
                    if (change.at.moved(dx, dy) == at)
                        add_cause(some, fmt::format("{} at {} (temporary)", observer_.name_of(loc), to_string(loc.at)),
                                  loc);
                });
        }
        add_cause(kFloorBlocked, fmt::format("the map flags of level {}", land_.stored_level(at)), {});
        add_cause(kUnloaded, "the pack, which lacks this square", {});
        add_cause(~explained, "a change that the world has made", {});
    }

    void add_neighbours(Tile stored) {
        for (const PackedLoc& loc : pack_.locs(SquareId::of(stored.point())).value_or(std::vector<PackedLoc>())) {
            const Thing other = Thing::loc(loc.placement, loc.square.origin());
            if (other.at.point() == stored.point() && other != thing_) result_.neighbours.push_back(other);
        }
    }

    Observer& observer_;
    const Pack& pack_;
    Land& land_;
    Thing thing_;
    Inspection result_;
};

}  // namespace

Inspection inspect(Observer& observer, Thing thing) {
    if (const Performer* actor = observer.session.cast().find(thing)) thing = actor->thing;
    try {
        return Inspector(observer, thing).run();
    } catch (const Error& error) {
        return {observer.name_of(thing), {{"Damaged", error.what()}}, thing.at};
    }
}

std::string origin_of(Kind kind, i32 id) {
    const Home home = info_of(kind).home;
    return fmt::format("index {}, group {}, file {}", home.index, home.group_of(id), home.file_of(id));
}

std::string fields_of(const Source& source, Kind kind, i32 id) {
    try {
        const auto record = source.record(kind, id);
        if (!record) return fmt::format("It is not in the {}.\n", source.noun());
        ByteReader in(record->bytes);
        Io io{.in = &in, .build = source.build_of(kind), .id = id};
        JsonWriter out(1);
        out.object([&] { info_of(kind).codec.write_json(io, out, false); });
        std::string text;
        for (std::string_view line : split(out.text(), '\n')) {
            line = trim(line);
            const size_t colon = line.find("\":");
            if (colon == std::string_view::npos) continue;
            if (line.ends_with(',')) line.remove_suffix(1);
            text += fmt::format("{}: {}\n", line.substr(1, colon - 1), trim(line.substr(colon + 2)));
        }
        return text;
    } catch (const Error& error) {
        return fmt::format("{}\n", error.what());
    }
}

std::string Inspection::text(const Source& source) const {
    std::string all = title + "\n";
    for (const Fact& fact : facts) all += fmt::format("{}: {}\n", fact.name, fact.value);
    for (const Cause& cause : causes) all += fmt::format("Flag {}: from {}\n", cause.flag, cause.by);
    for (const Record& record : records) {
        all += fmt::format("\n{} {} ({})\n{}", info_of(record.kind).singular, record.id,
                           origin_of(record.kind, record.id), fields_of(source, record.kind, record.id));
    }
    return all;
}

}  // namespace rc::view
