// All that a revision 317 client computes from the real cache.

#include <algorithm>

#include "formats/assets/animation.hpp"
#include "formats/assets/colour.hpp"
#include "formats/assets/component.hpp"
#include "formats/assets/floor.hpp"
#include "formats/assets/jag_view.hpp"
#include "formats/assets/kit.hpp"
#include "formats/assets/sound.hpp"
#include "formats/assets/sprite.hpp"
#include "formats/assets/variables.hpp"
#include "formats/audit/verify_cache.hpp"
#include "formats/compile/collision.hpp"
#include "formats/scene/figures.hpp"
#include "libs/archive/archives.hpp"
#include "libs/codec/checksum.hpp"
#include "tests/support/data.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

/// One line of the client's answers. Every one of its fields has to be asked about.
class ClientRow {
public:
    explicit ClientRow(JsonView row) : row_(row) {}

    JsonView at(std::string_view key) {
        ++asked_;
        return row_.at(key);
    }

    template <class T>
    ClientRow& is(std::string_view key, const T& ours) {
        return has_text(key, json_text(ours));
    }

    /// The client has null for a list that it never made.
    template <class T>
    ClientRow& lists(std::string_view key, const T& ours) {
        std::string text = json_text(ours);
        if (row_.at(key).is_null() && text.find_first_not_of("[],nul") == std::string::npos) text = "null";
        return has_text(key, text);
    }

    ClientRow& swaps(std::string_view from, std::string_view to, Swaps pairs, size_t least = 0) {
        pairs.resize(std::max(pairs.size(), least));
        std::array<std::vector<int>, 2> sides;
        for (const auto& [one, other] : pairs) {
            sides[0].push_back(one);
            sides[1].push_back(other);
        }
        return lists(from, sides[0]).lists(to, sides[1]);
    }

    bool is_complete() const { return asked_ == row_.members().size(); }

private:
    ClientRow& has_text(std::string_view key, const std::string& ours) {
        if (at(key).text() != ours) fail("{} is {} in {}", key, ours, row_.text());
        return *this;
    }

    JsonView row_;
    size_t asked_ = 0;
};

void expect_rows(std::string_view file, size_t count, const std::function<void(ClientRow&)>& check) {
    const std::vector<JsonDocument> lines = json_lines(shared(fmt::format("r317/client/{}.jsonl.gz", file)));
    EXPECT_EQ(lines.size(), count) << file;
    for (const JsonDocument& line : lines) {
        ClientRow row(line.root());
        ASSERT_EQ(error_of([&] { check(row); }), "no error") << file;
        ASSERT_TRUE(row.is_complete()) << file << ": " << line.root().text();
    }
}

template <class T>
void expect_records(std::string_view file, const std::function<void(ClientRow&, const T&)>& check) {
    expect_rows(file, real_317_cache().ids(T::kKind).size(),
                [&](ClientRow& row) { check(row, load<T>(real_317_cache(), row.at("id").as<i32>())); });
}

std::optional<std::string> name_or_null(const std::string& name) {
    return name == kNoName ? std::nullopt : std::optional(name);
}

u32 crc_of_numbers(const std::vector<i32>& values) {
    return crc32_of(memory_of(values));
}

template <class Rows>
std::vector<i32> flattened(const Rows& rows) {
    std::vector<i32> values;
    for (const auto& row : rows) values.insert(values.end(), row.begin(), row.end());
    return values;
}

/// The least, the most and the sum along each axis.
std::array<Vertex, 3> extent_of(std::span<const Vertex> vertices) {
    std::array<Vertex, 3> extent = {vertices.front(), vertices.front()};
    for (const Vertex& vertex : vertices) {
        for (size_t i = 0; i < 3; ++i) {
            extent[0][i] = std::min(extent[0][i], vertex[i]);
            extent[1][i] = std::max(extent[1][i], vertex[i]);
            extent[2][i] += vertex[i];
        }
    }
    return extent;
}

TEST(Revision317, LocsNpcsAndItemsMatch) {
    NEEDS_SHARED_DATA();
    expect_records<Loc>("locs", [](ClientRow& row, const Loc& stored) {
        const Loc loc = resolved(stored);
        row.is("name", name_or_null(loc.name))
            .is("examine", loc.examine)
            .lists("modelIDs", loc.models)
            .lists("modelKinds", loc.shapes);
        row.is("sizeX", loc.size_x).is("sizeZ", loc.size_y).lists("options", loc.options).is("seqID", loc.seq);
        row.is("solid", loc.block_walk != 0).is("blocksProjectiles", loc.block_range).is("decorative", loc.hollow);
        row.is("interactable", is_interactive(stored))
            .is("adjustToTerrain", loc.contour == 0)
            .is("dynamic", loc.merge_normals);
        row.is("occludes", loc.occludes)
            .is("decorOffset", loc.wall_width)
            .is("lightAmbient", loc.ambient)
            .is("lightAttenuation", loc.contrast);
        row.is("mapfunctionIcon", loc.map_function)
            .is("mapsceneIcon", loc.map_scene)
            .is("invert", loc.mirrored)
            .is("castShadow", loc.shadow);
        row.is("scaleX", loc.scale[0])
            .is("scaleZ", loc.scale[1])
            .is("scaleY", loc.scale[2])
            .is("interactionSideFlags", loc.approach_mask);
        row.is("translateX", loc.offset[0])
            .is("translateY", loc.offset[1])
            .is("translateZ", loc.offset[2])
            .is("important", loc.force_decor);
        // Old School works this out before opcode 74 takes effect, and this client after.
        row.is("supportsObj", stored.supports_items < 0 && loc.hollow ? 0 : loc.supports_items);
        row.is("varbit", loc.morph_varbit)
            .is("varp", loc.morph_varp)
            .lists("overrideTypeIDs", loc.morphs)
            .swaps("srcColor", "dstColor", loc.recolours);
    });
    expect_records<Npc>("npcs", [](ClientRow& row, const Npc& npc) {
        row.is("name", name_or_null(npc.name))
            .is("examine", npc.examine)
            .is("size", npc.size)
            .is("level", npc.combat_level);
        row.lists("modelIDs", npc.models)
            .lists("headModelIDs", npc.head_models)
            .lists("options", without_hidden(npc.options));
        row.is("seqStandID", npc.stand_seq).is("seqWalkID", npc.walk_seq).is("seqTurnAroundID", npc.walk_turn_seqs[0]);
        row.is("seqTurnLeftID", npc.walk_turn_seqs[1])
            .is("seqTurnRightID", npc.walk_turn_seqs[2])
            .is("turnSpeed", npc.turn_speed);
        row.is("showOnMinimap", npc.on_minimap)
            .is("scaleXY", npc.scale[0])
            .is("scaleZ", npc.scale[1])
            .is("important", npc.always_on_top);
        row.is("lightAmbient", npc.ambient)
            .is("lightAttenuation", npc.contrast * 5)
            .is("headicon", npc.head_icon)
            .is("interactable", npc.interactive);
        row.is("varbitID", npc.morph_varbit)
            .is("varpID", npc.morph_varp)
            .lists("overrides", npc.morphs)
            .swaps("colorSrc", "colorDst", npc.recolours);
    });
    expect_records<Item>("items", [](ClientRow& row, const Item& item) {
        row.is("name", name_or_null(item.name))
            .is("examine", item.examine)
            .is("modelID", item.model)
            .is("cost", item.value);
        row.is("stackable", item.stackable)
            .is("members", item.members)
            .is("team", item.team)
            .is("linkedID", item.note_link)
            .is("certificateID", item.note_template);
        row.is("iconZoom", item.icon_zoom)
            .is("iconPitch", item.icon_rotation[0])
            .is("iconYaw", item.icon_rotation[1])
            .is("iconRoll", item.icon_rotation[2]);
        row.is("iconOffsetX", item.icon_offset[0])
            .is("iconOffsetY", item.icon_offset[1])
            .is("lightAmbient", item.ambient)
            .is("lightAttenuation", item.contrast * 5);
        row.is("scaleX", item.scale[0])
            .is("scaleZ", item.scale[1])
            .is("scaleY", item.scale[2])
            .is("maleOffsetY", item.male_offset)
            .is("femaleOffsetY", item.female_offset);
        for (size_t i = 0; i < 3; ++i)
            row.is(fmt::format("maleModelID{}", i), item.male_models[i])
                .is(fmt::format("femaleModelID{}", i), item.female_models[i]);
        for (size_t i = 0; i < 2; ++i)
            row.is(fmt::format("maleHeadModelID{}", i), item.male_head_models[i])
                .is(fmt::format("femaleHeadModelID{}", i), item.female_head_models[i]);
        Swaps stacks;
        for (const auto& [picture, least] : item.stack_variants)
            stacks.push_back({static_cast<u16>(picture), static_cast<u16>(least)});
        row.swaps("srcColor", "dstColor", item.recolours)
            .swaps("stackID", "stackCount", item.stack_variants == StackVariants{} ? Swaps() : stacks);
        // The client adds "Take" and "Drop" only when it makes a menu.
        const auto with_defaults = [&](std::string_view key, const Options& defaults) {
            Options options = row.at(key).as<std::optional<Options>>().value_or(Options());
            for (size_t i = 0; i < options.size(); ++i) options[i] = options[i] ? options[i] : defaults[i];
            return options;
        };
        Options ground = item.ground_options;
        if (!without_hidden(ground)[2]) ground[2] = "Take";
        if (with_defaults("options", Item().ground_options) != without_hidden(ground) ||
            with_defaults("inventoryOptions", Item().inventory_options) != item.inventory_options)
            fail("the options of {} differ", item.name);
    });
}

TEST(Revision317, TheOtherDefinitionsMatch) {
    NEEDS_SHARED_DATA();
    expect_records<Seq>("seqs", [](ClientRow& row, const Seq& seq) {
        const i32 move = seq.interleave.empty() ? 0 : 2;
        std::vector<i32> mask = seq.interleave;
        if (!mask.empty()) mask.push_back(9999999);
        row.is("frameCount", seq.frames.size())
            .is("transformIDs", seq.frames)
            .is("frameDuration", seq.frame_lengths)
            .lists("mask", mask);
        row.is("auxiliaryTransformIDs",
               seq.interface_frames.empty() ? std::vector<FrameId>(seq.frames.size()) : seq.interface_frames);
        row.is("loopFrameCount", seq.loop_offset)
            .is("forwardRenderPadding", seq.stretches)
            .is("priority", seq.priority)
            .is("loopCount", seq.max_loops);
        row.is("rightHandOverride", seq.left_hand).is("leftHandOverride", seq.right_hand);
        row.is("moveStyle", seq.pre_move == -1 ? move : seq.pre_move)
            .is("idleStyle", seq.post_move == -1 ? move : seq.post_move);
        // This copy of the client has 1 where none is stored. The cache itself stores a 1 in some seqs, and never a 2.
        row.is("replayStyle", seq.restart_mode == 2 ? 1 : seq.restart_mode);
    });
    expect_records<Overlay>("floors", [](ClientRow& row, const Overlay& floor) {
        const FloorColour colour = FloorColour::of(floor.rgb);
        // The client works nothing out for a floor without a colour, and mixes up two values after a second one.
        const bool has_colour = floor.rgb != 0 || row.at("luminance").integer() != 0;
        if (floor.rgb != 0) row.is("luminance", floor.secondary_rgb >= 0 ? colour.weighted_hue : colour.weight);
        row.is("rgb", floor.rgb)
            .is("textureID", floor.texture)
            .is("occludes", floor.hide_underlay)
            .is("chroma", has_colour ? colour.weighted_hue : 0);
        row.is("hue", colour.hue).is("saturation", colour.saturation).is("lightness", colour.lightness);
    });
    expect_records<Kit>("idks", [](ClientRow& row, const Kit& kit) {
        row.is("type", kit.body_part).lists("modelIDs", kit.models).is("headModelIDs", kit.head_models);
        row.is("selectable", !kit.selectable).swaps("colorSrc", "colorDst", kit.recolours, 6);
    });
    expect_records<Spotanim>("spotanims", [](ClientRow& row, const Spotanim& one) {
        row.is("modelID", std::max(one.model.value, 0))
            .is("seqID", one.seq)
            .is("scaleXY", one.scale[0])
            .is("scaleZ", one.scale[1])
            .is("rotation", one.rotation);
        row.is("lightAmbient", one.ambient)
            .is("lightAttenuation", one.contrast)
            .swaps("colorSrc", "colorDst", one.recolours, 6);
    });
    expect_records<Varp>("varps", [](ClientRow& row, const Varp& varp) { row.is("type", varp.client_code); });
    expect_records<Varbit>("varbits", [](ClientRow& row, const Varbit& bits) {
        row.is("varp", bits.varp).is("lsb", bits.low_bit).is("msb", bits.high_bit);
    });
    expect_records<Sound>("sounds", [](ClientRow& row, const Sound& sound) {
        const bool loops = sound.loop_start < sound.loop_end;
        i32 silence = loops ? sound.loop_start : INT32_MAX;
        for (const Tone& tone : sound.tones) silence = std::min(silence, tone.start);
        const i32 delay = silence == INT32_MAX ? 0 : silence / 20;
        const i32 cut = loops ? delay * 20 : 0;
        row.is("tones", sound.tones.size())
            .is("delay", delay)
            .is("loop_begin", sound.loop_start - cut)
            .is("loop_end", sound.loop_end - cut);
    });
}

void expect_component_lists(ClientRow& row, const Component& c) {
    std::array<std::vector<i32>, 7> columns;
    for (const auto& [id, x, y] : c.children) {
        columns[0].push_back(id);
        columns[1].push_back(x);
        columns[2].push_back(y);
    }
    for (const auto& [comparison, operand] : c.conditions) {
        columns[3].push_back(comparison);
        columns[4].push_back(operand);
    }
    for (const auto& slot : c.slots) {
        columns[5].push_back(slot ? slot->x : 0);
        columns[6].push_back(slot ? slot->y : 0);
    }
    size_t next = 0;
    for (const char* key : {"childID", "childX", "childY", "scriptComparator", "scriptOperand", "inventorySlotOffsetX",
                            "inventorySlotOffsetY"})
        row.lists(key, columns[next++]);
    std::vector<std::optional<std::string>> options;
    for (const std::string& option : c.options)
        options.push_back(option.empty() ? std::nullopt : std::optional(option));
    row.lists("inventoryOptions", options).lists("scripts", c.programs);
}

TEST(Revision317, InterfacesMatch) {
    NEEDS_SHARED_DATA();
    expect_records<Component>("interfaces", [](ClientRow& row, const Component& c) {
        const auto text_if = [](bool is_stored, const std::string& text) {
            return is_stored ? std::optional(text) : std::nullopt;
        };
        const bool is_text = c.type == ComponentType::text;
        const bool is_model = c.type == ComponentType::model;
        const bool has_target = c.button_type == 2 || c.type == ComponentType::inventory;
        const std::array<std::string, 7> buttons = {"", "Ok", "", "", "Select", "Select", "Continue"};
        const std::string& usual = buttons.at(static_cast<size_t>(c.button_type));
        row.is("parentID", c.parent)
            .is("type", number_in(c.type))
            .is("optionType", c.button_type)
            .is("contentType", c.client_code);
        row.is("x", 0)
            .is("y", 0)
            .is("width", c.size[0])
            .is("height", c.size[1])
            .is("transparency", static_cast<i8>(c.transparency));
        row.is("delegateHover", c.hover_layer)
            .is("scrollableHeight", c.scroll_size[1])
            .is("hide", c.hidden)
            .is("fill", c.filled);
        row.is("inventoryDraggable", c.item_flags[0])
            .is("inventoryInteractable", c.item_flags[1])
            .is("inventoryUsable", c.item_flags[2]);
        row.is("inventoryMoveReplaces", c.item_flags[3])
            .is("inventoryMarginX", c.slot_gap[0])
            .is("inventoryMarginY", c.slot_gap[1]);
        row.is("center", c.text_alignment[0] == 1)
            .is("shadow", c.text_shadow)
            .is("text", text_if(is_text, c.look.text))
            .is("activeText", text_if(is_text, c.active_look.text));
        row.is("color", c.look.rgb)
            .is("activeColor", c.active_look.rgb)
            .is("hoverColor", c.look.hover_rgb)
            .is("activeHoverColor", c.active_look.hover_rgb);
        row.is("modelType", c.look.model ? 1 : 0)
            .is("modelID", std::max(c.look.model.value, 0))
            .is("seqID", is_model ? c.look.seq.value : 0);
        row.is("activeModelType", c.active_look.model ? 1 : 0)
            .is("activeModelID", std::max(c.active_look.model.value, 0))
            .is("activeSeqID", is_model ? c.active_look.seq.value : 0);
        row.is("modelZoom", is_model ? c.model_zoom : 0)
            .is("modelPitch", c.model_rotation[0])
            .is("modelYaw", c.model_rotation[1]);
        row.is("spellAction", c.type == ComponentType::tooltip ? c.look.text : text_if(has_target, c.target_verb))
            .is("spellName", text_if(has_target, c.name));
        row.is("spellFlags", c.events)
            .is("option", text_if(!usual.empty(), c.button_text.empty() ? usual : c.button_text));
        expect_component_lists(row, c);
    });
}

/// Each transform that a frame sets, with its three values, and before it the pivot that it needs.
std::vector<i32> entries_of(const Frame& frame, const Skeleton& skeleton) {
    std::vector<i32> entries;
    i32 last = -1;
    const auto type_of = [&](i32 transform) { return skeleton.transforms.at(static_cast<size_t>(transform)).type; };
    for (const Frame::Step& step : frame.steps) {
        i32 pivot = type_of(step.transform) == TransformType::pivot ? last : step.transform - 1;
        while (pivot > last && type_of(pivot) != TransformType::pivot) --pivot;
        if (pivot > last) entries.insert(entries.end(), {pivot, 0, 0, 0});
        entries.push_back(last = step.transform);
        for (size_t axis = 0; axis < 3; ++axis)
            entries.push_back((step.axes >> axis & 1) != 0            ? step.values[axis]
                              : type_of(last) == TransformType::scale ? 128
                                                                      : 0);
    }
    return entries;
}

TEST(Revision317, ModelsFramesAndPosesMatch) {
    NEEDS_SHARED_DATA();
    const Library library(real_317_cache());
    expect_records<Model>("models", [](ClientRow& row, const Model& model) {
        const auto extent = model.vertices.empty() ? std::nullopt : std::optional(extent_of(model.vertices));
        i64 colours = 0;
        for (const u16 colour : model.colours) colours += colour;
        row.is("vertices", model.vertices.size()).is("faces", model.faces.size()).is("colour_sum", colours);
        row.is("min", extent ? std::optional(extent->at(0)) : std::nullopt)
            .is("max", extent ? std::optional(extent->at(1)) : std::nullopt);
        row.is("textured_faces", std::ssize(model.textures) - std::ranges::count(model.textures, -1));
        row.is("vertices_crc32", crc_of_numbers(flattened(model.vertices)))
            .is("faces_crc32", crc_of_numbers(flattened(model.faces)));
    });
    expect_records<Frame>("frames", [&](ClientRow& row, const Frame& frame) {
        const Skeleton& skeleton = *library.find(frame.skeleton);
        const std::vector<i32> entries = entries_of(frame, skeleton);
        row.is("delay", frame.length)
            .is("skeleton_length", skeleton.transforms.size())
            .is("length", entries.size() / 4)
            .is("crc32", crc_of_numbers(entries));
    });
    expect_rows("poses", 2392, [&](ClientRow& row) {
        const Npc& npc = *library.find(NpcId(row.at("npc").as<i32>()));
        const Figure figure = npc_figure(library, npc).value();
        const auto clip = Clip::load(library, SeqId(row.at("sequence").as<i32>()), figure.mesh, "it");
        const auto frame = row.at("frame").as<u32>();
        const auto [least, most, sum] = extent_of((clip ? figure.posed(*clip, frame) : figure.at_rest()).vertices);
        row.is("name", name_or_null(npc.name))
            .is("vertex_count", figure.mesh.vertices.size())
            .is("face_count", figure.mesh.faces.size());
        row.is("min", least).is("max", most).is("sum", sum);
    });
}

TEST(Revision317, ArchivesAndSpritesMatch) {
    NEEDS_SHARED_DATA();
    // The archives' answers are of the original version list.
    FileMap files = read_archive(shared("r317/cache.zip"));
    for (auto& [name, bytes] : read_archive(shared("r317/original-idx.zip"))) files[name] = std::move(bytes);
    const CacheSource original(cache_of(std::move(files)));
    const CacheReport report = verify_cache(original, Jobs());
    EXPECT_TRUE(report.passed() && report.misstated.empty());
    EXPECT_EQ(report.absent, 1420u + 7 + 320);

    std::map<i32, JagArchive> archives;
    for (const GroupEntry& entry : original.cache().stored().find(0)->groups)
        archives[entry.id] = JagArchive::decode(original.cache().stored().read(0, entry).data);
    expect_rows("archives", 179, [&](ClientRow& row) {
        const JagArchive& archive = archives.at(row.at("file").as<i32>());
        const std::string name = row.at("name").string();
        row.at("archive");
        row.is("whole", archive.is_compressed_whole)
            .is("hash", entry_hash(name))
            .is("size", archive.find(name).size())
            .is("crc32", crc32_of(archive.find(name)));
    });
    expect_rows("sprites", original.ids(Kind::sprite).size(), [&](ClientRow& row) {
        const auto sprite = load<Sprite>(original, original.id_named(Kind::sprite, row.at("name").string()).value());
        std::vector<std::array<i32, 4>> rects;
        Bytes rgba;
        for (const Sprite::Picture& frame : sprite.frames) {
            rects.push_back({frame.x, frame.y, frame.width, frame.height});
            for (size_t at = 0; at < frame.indexes.bytes.size(); ++at) {
                for (const int shift : {16, 8, 0, 24})
                    rgba.push_back(static_cast<u8>(sprite.pixel(frame, at) >> shift));
            }
        }
        row.at("archive");
        row.is("frames", rects.size())
            .is("w", sprite.width)
            .is("h", sprite.height)
            .is("rects", rects)
            .is("rgba_crc32", crc32_of(rgba));
    });
}

TEST(Revision317, SquaresAndCollisionMatch) {
    NEEDS_SHARED_DATA();
    const CacheSource& source = real_317_cache();
    const Library library(source);
    const CompiledCollision collision{library, Regions(), Jobs()};
    expect_rows("squares", source.squares().size(), [&](ClientRow& row) {
        const Square square = source.square({row.at("region").as<u16>()});
        std::vector<i32> tiles;
        std::vector<i32> locs;
        std::array<i64, kLevels> heights{};
        std::array<i64, kLevels> counts{};
        for (const TerrainTile& tile : square.terrain->tiles)
            tiles.insert(tiles.end(), {tile.flags, tile.underlay, tile.overlay, tile.shape(), tile.rotation()});
        for (size_t i = 0; i < square.heights.size(); ++i) heights[i / kTilesPerLevel] += square.heights[i];
        for (const Placement& one : *square.placements) {
            locs.insert(locs.end(),
                        {one.loc.value, one.level, one.x, one.y, static_cast<i32>(one.shape), one.rotation});
            ++counts[one.level];
        }
        const std::vector<CollisionFlags> flags = collision.map().square(square.id).flags();
        const auto file = [&](MapPart part) { return source.maps().place(square.id, part).group->id; };
        row.is("x", square.id.x())
            .is("y", square.id.y())
            .is("terrain_file", file(MapPart::terrain))
            .is("loc_file", file(MapPart::locs));
        row.is("locs", square.placements->size()).is("locs_per_level", counts).is("height_sum_per_level", heights);
        row.is("heights_crc32", crc_of_numbers({square.heights.begin(), square.heights.end()}))
            .is("tiles_crc32", crc_of_numbers(tiles))
            .is("locs_crc32", crc_of_numbers(locs));
        row.is("flagged_tiles", std::ssize(flags) - std::ranges::count(flags, 0u))
            .is("collision_crc32", crc32_of(memory_of(flags)));
        row.at("prefetch");
        row.at("original");
    });
}

}  // namespace
}  // namespace rc::test
