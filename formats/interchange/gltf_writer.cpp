#include "formats/interchange/gltf_writer.hpp"

#include <algorithm>

#include "formats/interchange/model_origin.hpp"
#include "formats/interchange/png.hpp"

namespace rc {
namespace {

/// OpenGL's numbers, which glTF takes over.
enum Gl {
    kUnsignedShort = 5123,
    kUnsignedInt = 5125,
    kFloat = 5126,
    kRepeat = 10497,
    kClampToEdge = 33071,
    kVertexData = 34962,
    kIndexData = 34963,
};

constexpr const char* kUnlit = "KHR_materials_unlit";

}  // namespace

size_t GltfWriter::add_accessor(ByteSpan bytes, size_t count, std::string_view type, int component, int target,
                                const GlbFile::Fill& more) {
    return file_.add("accessors", [&](JsonWriter& out) {
        if (!bytes.empty()) out.field("bufferView", file_.add_view(bytes, target));
        out.field("componentType", component);
        out.field("count", count);
        out.field("type", type);
        if (more) more(out);
    });
}

size_t GltfWriter::add_points(std::span<const GltfPoint> points) {
    GltfPoint least = points.front();
    GltfPoint most = least;
    for (const GltfPoint& point : points) {
        for (size_t i = 0; i < 3; ++i) {
            least[i] = std::min(least[i], point[i]);
            most[i] = std::max(most[i], point[i]);
        }
    }
    return add_accessor(memory_of(points), points.size(), "VEC3", kFloat, kVertexData, [&](JsonWriter& out) {
        out.field("min", least);
        out.field("max", most);
    });
}

size_t GltfWriter::add_indices(const GltfPrimitive& primitive) {
    const std::vector<u32>& wide = primitive.indices;
    if (primitive.positions.size() > UINT16_MAX)
        return add_accessor(memory_of(wide), wide.size(), "SCALAR", kUnsignedInt, kIndexData);
    return add_accessor(memory_of(std::vector<u16>(wide.begin(), wide.end())), wide.size(), "SCALAR", kUnsignedShort,
                        kIndexData);
}

size_t GltfWriter::add_texture(TextureId id) {
    if (!sampler_) {
        sampler_ = file_.add("samplers", [](JsonWriter& out) {
            out.field("wrapS", kClampToEdge);
            out.field("wrapT", kRepeat);
        });
    }
    const size_t image = file_.add("images", [&](JsonWriter& out) {
        out.field("name", fmt::format("texture {}", id.value));
        out.field("mimeType", std::string_view("image/png"));
        out.field("bufferView", file_.add_view(encode_png(*materials_.texture(id))));
    });
    return file_.add("textures", [&](JsonWriter& out) {
        out.field("source", image);
        out.field("sampler", *sampler_);
    });
}

size_t GltfWriter::material_for(const GltfPrimitive& primitive) {
    const auto [entry, is_new] = known_materials_.try_emplace({primitive.texture.value, primitive.is_translucent});
    if (!is_new) return entry->second;
    const Image* texture = materials_.texture(primitive.texture);
    const bool has_holes =
        texture != nullptr && std::ranges::any_of(texture->pixels(), [](Rgba pixel) { return pixel.a == 0; });
    if (baked_) file_.use_extension(kUnlit);
    return entry->second = file_.add("materials", [&](JsonWriter& out) {
        out.field("name", texture != nullptr         ? fmt::format("texture {}", primitive.texture.value)
                          : primitive.is_translucent ? "translucent"
                                                     : "colours");
        out.key("pbrMetallicRoughness").object([&] {
            out.field("metallicFactor", 0);
            if (texture != nullptr)
                out.key("baseColorTexture").object([&] { out.field("index", add_texture(primitive.texture)); });
        });
        out.field("alphaMode", std::string_view(primitive.is_translucent ? "BLEND" : has_holes ? "MASK" : "OPAQUE"));
        if (baked_) out.key("extensions").object([&] { out.key(kUnlit).raw("{}"); });
    });
}

void GltfWriter::write_weights(JsonWriter& out, const GltfPrimitive& primitive, const GltfWeights& weights) {
    const size_t most = std::ranges::max(weights, {}, [](const auto& own) { return own.size(); }).size();
    for (size_t first = 0; first < most; first += 4) {
        std::vector<u16> joints;
        std::vector<float> shares;
        for (const u16 vertex : primitive.sources) {
            for (size_t i = first; i < first + 4; ++i) {
                joints.push_back(i < weights[vertex].size() ? weights[vertex][i].first : 0);
                shares.push_back(i < weights[vertex].size() ? weights[vertex][i].second : 0);
            }
        }
        out.field(fmt::format("JOINTS_{}", first / 4),
                  add_accessor(memory_of(joints), joints.size() / 4, "VEC4", kUnsignedShort, kVertexData));
        out.field(fmt::format("WEIGHTS_{}", first / 4),
                  add_accessor(memory_of(shares), shares.size() / 4, "VEC4", kFloat, kVertexData));
    }
}

void GltfWriter::write_primitive(JsonWriter& out, const GltfPrimitive& primitive, const GltfMeshParts& parts) {
    const std::span<const GltfPose> poses = parts.poses;
    const size_t count = primitive.positions.size();
    out.key("attributes").object([&] {
        out.field("POSITION", add_points(primitive.positions));
        out.field("COLOR_0", add_accessor(memory_of(primitive.colours), count, "VEC4", kUnsignedShort, kVertexData,
                                          [](JsonWriter& accessor) { accessor.field("normalized", true); }));
        if (primitive.texture)
            out.field("TEXCOORD_0",
                      add_accessor(memory_of(primitive.texture_points), count, "VEC2", kFloat, kVertexData));
        if (parts.weights != nullptr) write_weights(out, primitive, *parts.weights);
    });
    out.field("indices", add_indices(primitive));
    out.field("material", material_for(primitive));
    if (poses.empty()) return;
    out.key("targets").list([&] {
        std::vector<GltfPoint> moves(count);
        for (const GltfPose& pose : poses) {
            for (size_t i = 0; i < count; ++i) {
                const GltfPoint to = to_gltf(pose.vertices[primitive.sources[i]]);
                for (size_t axis = 0; axis < 3; ++axis)
                    moves[i][axis] = to[axis] - (primitive.positions[i][axis] - primitive.lifts[i][axis]);
            }
            out.object([&] { out.field("POSITION", add_points(moves)); });
        }
    });
}

size_t GltfWriter::add_mesh(std::string_view name, const GltfGeometry& geometry, const GltfMeshParts& parts) {
    if (const auto found = meshes_.find(geometry.hash); found != meshes_.end() && parts.is_empty())
        return found->second;
    const size_t mesh = file_.add("meshes", [&](JsonWriter& out) {
        out.field("name", name);
        out.key("primitives").list([&] {
            for (const GltfPrimitive& primitive : geometry.primitives)
                out.object([&] { write_primitive(out, primitive, parts); });
        });
        if (parts.poses.empty() && parts.origin.empty()) return;
        std::vector<std::string_view> names;
        for (const GltfPose& pose : parts.poses) names.emplace_back(pose.name);
        out.key("extras").object([&] {
            if (!names.empty()) out.field("targetNames", names);
            if (!parts.origin.empty()) out.field(kOriginKey, parts.origin);
        });
    });
    if (parts.is_empty()) meshes_.emplace(geometry.hash, mesh);
    return mesh;
}

size_t GltfWriter::add_node(std::string_view name, size_t mesh, const Vertex& position, std::optional<size_t> skin) {
    return file_.add("nodes", [&](JsonWriter& out) {
        out.field("name", name);
        out.field("mesh", mesh);
        if (skin) out.field("skin", skin);
        if (position != Vertex{}) out.field("translation", to_gltf(position));
    });
}

size_t GltfWriter::add_group(std::string_view name, std::span<const size_t> children, const Vertex& position) {
    return file_.add("nodes", [&](JsonWriter& out) {
        out.field("name", name);
        if (!children.empty()) out.field("children", children);
        if (position != Vertex{}) out.field("translation", to_gltf(position));
    });
}

size_t GltfWriter::add_joint(std::string_view name, const BonePose& pose, std::span<const size_t> children) {
    return file_.add("nodes", [&](JsonWriter& out) {
        out.field("name", name);
        if (!children.empty()) out.field("children", children);
        out.field("translation", pose.translation);
        out.field("rotation", pose.rotation);
        out.field("scale", pose.scale);
    });
}

size_t GltfWriter::add_skin(std::span<const std::array<float, 16>> inverse_binds, size_t root) {
    return file_.add("skins", [&](JsonWriter& out) {
        out.field("inverseBindMatrices",
                  add_accessor(memory_of(inverse_binds), inverse_binds.size(), "MAT4", kFloat, 0));
        out.field("skeleton", root);
        out.key("joints").list([&] {
            for (size_t node = 0; node < inverse_binds.size(); ++node) out.value(node);
        });
    });
}

size_t GltfWriter::add_times(std::span<const float> seconds) {
    return add_accessor(memory_of(seconds), seconds.size(), "SCALAR", kFloat, 0, [&](JsonWriter& out) {
        out.field("min", std::array{seconds.front()});
        out.field("max", std::array{seconds.back()});
    });
}

void GltfWriter::add_joint_animation(std::string_view name, std::span<const GltfChannel> channels, size_t frames,
                                     double seconds_per_frame) {
    std::vector<float> times;
    while (times.size() < frames)
        times.push_back(static_cast<float>(static_cast<double>(times.size()) * seconds_per_frame));
    const std::array inputs = {add_times(times), add_times(std::span(times).first(1))};
    file_.add("animations", [&](JsonWriter& out) {
        out.field("name", name);
        out.key("samplers").list([&] {
            for (const GltfChannel& channel : channels) {
                const size_t keys = channel.values.size() / channel.width;
                const size_t output =
                    add_accessor(memory_of(channel.values), keys, fmt::format("VEC{}", channel.width), kFloat, 0);
                out.raw(fmt::format(R"({{"input":{},"output":{}}})", inputs[keys == frames ? 0 : 1], output));
            }
        });
        out.key("channels").list([&] {
            for (size_t i = 0; i < channels.size(); ++i)
                out.raw(fmt::format(R"({{"sampler":{},"target":{{"node":{},"path":"{}"}}}})", i, channels[i].node,
                                    channels[i].path));
        });
    });
}

void GltfWriter::add_animation(std::string_view name, size_t node, size_t pose_count, std::span<const GltfKey> keys) {
    std::vector<float> times;
    std::vector<u32> shown;
    for (const GltfKey& key : keys) {
        shown.push_back(static_cast<u32>(times.size() * pose_count + key.pose));
        times.push_back(key.seconds);
    }
    const size_t input = add_times(times);
    // All weights of a key but one are zero, so only those are stored.
    const size_t output = add_accessor({}, times.size() * pose_count, "SCALAR", kFloat, 0, [&](JsonWriter& out) {
        const size_t indices = file_.add_view(memory_of(shown));
        const size_t values = file_.add_view(memory_of(std::vector<float>(shown.size(), 1)));
        out.key("sparse").raw(fmt::format(
            R"({{"count":{},"indices":{{"bufferView":{},"componentType":{}}},"values":{{"bufferView":{}}}}})",
            shown.size(), indices, int{kUnsignedInt}, values));
    });
    file_.add("animations", [&](JsonWriter& out) {
        out.field("name", name);
        out.key("samplers").raw(fmt::format(R"([{{"input":{},"output":{},"interpolation":"STEP"}}])", input, output));
        out.key("channels").raw(fmt::format(R"([{{"sampler":0,"target":{{"node":{},"path":"weights"}}}}])", node));
    });
}

u64 GltfWriter::write(const Path& path, std::span<const size_t> roots) {
    file_.add("scenes", [&](JsonWriter& out) { out.field("nodes", roots); });
    return file_.write(path);
}

}  // namespace rc
