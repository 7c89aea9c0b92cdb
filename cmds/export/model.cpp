#include <set>

#include "cmds/common/options.hpp"
#include "cmds/export/batch.hpp"
#include "cmds/export/commands.hpp"
#include "cmds/export/state_options.hpp"
#include "formats/assets/names.hpp"
#include "formats/interchange/gltf_armature.hpp"
#include "formats/interchange/gltf_export.hpp"
#include "formats/interchange/obj_export.hpp"
#include "formats/interchange/png.hpp"
#include "formats/scene/portrait.hpp"
#include "libs/cli/console.hpp"
#include "libs/files/output.hpp"
#include "libs/text/strings.hpp"

namespace rc::exports {
namespace {

struct ModelArguments {
    CacheOptions cache;
    StateOptions state;
    std::optional<std::string> npc;
    std::optional<std::string> item;
    std::optional<std::string> loc;
    std::optional<std::string> model;
    std::optional<std::string> spotanim;
    bool player = false;
    bool is_head = false;
    bool female = false;
    std::vector<std::string> kits;
    std::vector<std::string> worn;
    std::vector<BodyPart> hidden;
    std::vector<std::string> seqs;
    bool all_seqs = false;
    bool list_seqs = false;
    bool no_lighting = false;
    bool has_armature = false;
    std::optional<size_t> frame;
    PortraitView view;
    double brightness = kUsualBrightness;
    std::optional<Path> output;
};

struct Subject {
    std::string name;
    std::optional<Figure> figure;
    std::optional<ModelOrigin> origin;
};

template <class T>
Subject subject_of(const Library& library, i32 id, const T* record,
                   std::optional<Figure> (*figure_of)(const Library&, const T&)) {
    const std::string name = fmt::format("{} {}", info_of(T::kKind).singular, id);
    if (record == nullptr) return {name};
    return {record->name == kNoName ? name : fmt::format("{} ({})", without_tags(record->name), name),
            figure_of(library, *record)};
}

Subject find_subject(const ModelArguments& options, const Library& library, Names& names) {
    const GameState state = options.state.state(library.source());
    if (options.npc) {
        const NpcId id(names.resolve(Kind::npc, *options.npc));
        return subject_of(library, id.value, state.morphed(library, library.find(id)),
                          options.is_head ? npc_head_figure : npc_figure);
    }
    if (options.loc) {
        const LocId id(names.resolve(Kind::loc, *options.loc));
        return subject_of(library, id.value, state.morphed(library, library.find(id)), loc_figure);
    }
    if (options.item) {
        const ItemId id(names.resolve(Kind::item, *options.item));
        const auto looks = item_looks(library, id, 1);
        return subject_of(library, id.value, looks ? &*looks : nullptr, item_figure);
    }
    if (options.model) {
        const ModelId id(names.resolve(Kind::model, *options.model));
        Subject subject{fmt::format("model {}", id.value), model_figure(library, id)};
        if (subject.figure) subject.origin = {*library.find(id), options.brightness};
        return subject;
    }
    if (options.spotanim) {
        const Id<Spotanim> id(names.resolve(Kind::spotanim, *options.spotanim));
        const Spotanim* spotanim = library.find(id);
        Subject subject{fmt::format("spotanim {}", id.value),
                        spotanim != nullptr ? spotanim_figure(library, *spotanim) : std::nullopt};
        if (subject.figure && spotanim->rotation % 90 == 0) subject.figure->quarter_turns = spotanim->rotation / 90;
        return subject;
    }
    Outfit outfit{.female = options.female, .hidden_parts = options.hidden, .is_head = options.is_head};
    for (const std::string& kit : options.kits) outfit.kits.emplace_back(names.resolve(Kind::kit, kit));
    for (const std::string& item : options.worn) outfit.worn.emplace_back(names.resolve(Kind::item, item));
    return {"Player", player_figure(library, outfit)};
}

std::string ending_of(const ModelArguments& options) {
    return lower_case(options.output.value_or("").extension().string());
}

/// OBJ and PNG hold one pose.
bool is_still(const ModelArguments& options) {
    return ending_of(options) == ".obj" || ending_of(options) == ".png";
}

void check_usage(const ModelArguments& options) {
    const std::array subjects = {options.npc.has_value(),   options.item.has_value(),     options.loc.has_value(),
                                 options.model.has_value(), options.spotanim.has_value(), options.player};
    if (std::ranges::count(subjects, true) != 1)
        throw UsageError("give one of --npc, --item, --loc, --model, --spotanim and --player");
    if (options.is_head && !options.npc && !options.player) throw UsageError("--head needs --npc or --player");
    if (is_still(options) && (options.seqs.size() > 1 || options.all_seqs || options.has_armature))
        throw UsageError("OBJ and PNG hold one pose: give at most one --seq, and no --all-seqs or --armature");
    if (options.frame && !is_still(options)) throw UsageError("--frame is for OBJ and PNG");
    if (!options.player &&
        (options.female || !options.kits.empty() || !options.worn.empty() || !options.hidden.empty()))
        throw UsageError("--female, --kit, --wear and --hide need --player");
    if (options.output.has_value() == options.list_seqs) throw UsageError("give either --output or --list-seqs");
}

/// A picture shows a figure as it stands in the game, and OBJ as it is stored, unless a seq or a frame is asked for.
Mesh still_of(const Subject& subject, const ModelArguments& options, const Library& library, Names& names) {
    const Figure& figure = *subject.figure;
    const bool is_asked = !options.seqs.empty() || options.frame;
    if (!is_asked && ending_of(options) != ".png") return figure.at_rest();
    SeqId seq = options.player && !options.is_head ? kHumanGaits[0] : SeqId();
    if (!figure.seqs.empty()) seq = figure.seqs.front().second;
    if (!options.seqs.empty()) seq = SeqId(names.resolve(Kind::seq, options.seqs.front()));
    const auto clip = Clip::load(library, seq, figure.mesh, subject.name);
    if (!clip && !is_asked) return figure.at_rest();
    if (!clip) report_gaps(library.gaps().sorted());
    if (!clip) fail("{}: it has no seq that it can be posed in", subject.name);
    // An effect starts from nothing.
    const size_t frame = options.frame.value_or(options.spotanim ? clip->size() / 2 : 0);
    if (frame >= clip->size()) fail("seq {} has the frames 0 to {}", seq.value, clip->size() - 1);
    return figure.posed(*clip, frame);
}

int write_still(const Subject& subject, const ModelArguments& options, const Library& library, Names& names) {
    const Mesh mesh = still_of(subject, options, library, names);
    const Materials materials(library, options.brightness);
    if (ending_of(options) == ".obj") {
        write_obj_mesh(*options.output, materials, subject.name, mesh, subject.origin);
    } else {
        write_file(*options.output,
                   encode_png(within(subject.name, [&] { return draw_portrait(mesh, materials, options.view); })));
    }
    report_gaps(library.gaps().sorted());
    tell("Wrote {}: {}", options.output->string(), subject.name);
    return kSuccess;
}

/// "512" or "300x400".
Point size_in(const std::string& text) {
    const std::string lower = lower_case(text);
    const auto sides = split(lower, 'x');
    if (sides.size() > 2) fail("expected WIDTHxHEIGHT");
    const auto side = [](std::string_view number) {
        return static_cast<int>(Command::number_between(trim(number), 1, PortraitView::kLongestSide));
    };
    return {side(sides.front()), side(sides.back())};
}

int run_model(const ModelArguments& options) {
    check_usage(options);
    const auto source = options.cache.open();
    const Library library(*source);
    Names names(*source, note);
    const Subject subject = find_subject(options, library, names);
    if (!subject.figure) {
        report_gaps(library.gaps().sorted());
        fail("{}: it has no model, or none with these variables", subject.name);
    }
    if (is_still(options)) return write_still(subject, options, library, names);
    std::set<i32> ids;
    for (const std::string& seq : options.seqs) ids.insert(names.resolve(Kind::seq, seq));
    if (ids.empty()) {
        for (const auto& [use, seq] : subject.figure->seqs) ids.insert(seq.value);
    }
    std::vector<SeqId> seqs(ids.begin(), ids.end());
    if (options.all_seqs || options.list_seqs) seqs = fitting_seqs(*source, subject.figure->mesh, seqs);
    if (options.list_seqs) {
        for (const SeqId seq : seqs) say("{}", seq.value);
        return kSuccess;
    }
    const Materials materials(library, options.brightness);
    const ExportSummary summary =
        options.has_armature
            ? write_rigged_figure(*options.output, materials, subject.name, *subject.figure, seqs, !options.no_lighting)
            : write_figure(*options.output, materials, subject.name, *subject.figure, seqs, !options.no_lighting,
                           subject.origin);
    report_gaps(library.gaps().sorted());
    tell("Wrote {}: {}, {}", options.output->string(), subject.name, count_of(summary.animations, "animation"));
    return kSuccess;
}

}  // namespace

void declare_model(Command program) {
    Command command = program.subcommand(
        "model", "Write an NPC, item, loc, spotanim, model or player as glTF with its animations, as OBJ or as PNG");
    auto& options = command.keep<ModelArguments>();
    options.cache.declare(command);
    command.option("--npc", options.npc, "An NPC, by id or name").label("ID");
    command.option("--item", options.item, "An item").label("ID");
    command.option("--loc", options.loc, "A loc").label("ID");
    command.option("--model", options.model, "A model as it is stored").label("ID");
    command.option("--spotanim", options.spotanim, "A spotanim").label("ID");
    command.flag("--player", options.player, "A player");
    command.flag("--head", options.is_head, "The head that the NPC or the player has in dialogues");
    command.flag("--female", options.female, "With the female body");
    command.option("--kit", options.kits, "A style for a part of the player's body").label("ID");
    command.option("--wear", options.worn, "An item that the player wears").label("ID");
    command.option("--hide", options.hidden, "A body part to leave out; old caches do not say what an item covers")
        .label("PART");
    command
        .option("--seq", options.seqs, "An animation, repeated if need be (default: those that its definition names)")
        .label("ID");
    command.flag("--all-seqs", options.all_seqs, "Every seq on the same skeleton");
    command.flag("--list-seqs", options.list_seqs, "Print those seqs instead");
    command.flag("--no-lighting", options.no_lighting, "Plain colours and lit materials, for lights of your own");
    command.flag("--armature", options.has_armature,
                 "For skeletal seqs: bones and weights, in place of a shape for each frame");
    command.number("--frame", options.frame, 0, UINT16_MAX, "For OBJ and PNG: which frame of the seq, from 0");
    command
        .parsed(
            "--size", [&](const std::string& text) { options.view.size = size_in(text); },
            "For PNG: in pixels (default: 512x512)")
        .label("WIDTHxHEIGHT");
    command.real("--yaw", options.view.yaw, -360, 360, "For PNG: degrees that it is turned by (default: 25)");
    command.real("--pitch", options.view.pitch, -90, 90,
                 "For PNG: degrees that the camera looks down by (default: 15)");
    options.state.declare(command);
    declare_brightness(command, options.brightness);
    declare_output(command, "-o,--output", options.output, "FILE.glb|FILE.obj|FILE.png", "Where to write");
    command.examples(
        {"rc-export model --npc 'Hill Giant' --all-seqs -o giant.glb",
         "rc-export model --npc Hans --head --size 256 -o hans.png",
         "rc-export model --player --wear 'Rune platebody' --hide torso --hide arms --seq 819 -o knight.glb"});
    command.on_run([&] { return run_model(options); });
}

}  // namespace rc::exports
