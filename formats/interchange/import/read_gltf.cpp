#include <algorithm>
#include <cstring>
#include <numeric>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <tiny_gltf.h>

#include "formats/interchange/decode_picture.hpp"
#include "formats/interchange/import/triangles.hpp"
#include "libs/base/byte_reader.hpp"
#include "libs/json/view.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

template <class T>
const T& gltf_entry(const std::vector<T>& list, i64 index, std::string_view what) {
    if (index < 0 || index >= std::ssize(list)) fail("there is no {} {}", what, index);
    return list[static_cast<size_t>(index)];
}

/// The library does not check that a part of a buffer lies within it.
ByteSpan part_of(ByteSpan bytes, size_t offset, size_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset) fail("it lies outside its buffer");
    return bytes.subspan(offset, size);
}

ByteSpan bytes_of_view(const tinygltf::Model& file, int index) {
    const tinygltf::BufferView& view = gltf_entry(file.bufferViews, index, "buffer view");
    return part_of(gltf_entry(file.buffers, view.buffer, "buffer").data, view.byteOffset, view.byteLength);
}

/// The rows of an accessor, whatever they are stored as. One that is absent has none.
class Rows {
public:
    Rows() = default;

    Rows(const tinygltf::Model& file, int index) : accessor_(&gltf_entry(file.accessors, index, "accessor")) {
        within(fmt::format("accessor {}", index), [&] {
            if (accessor_->sparse.isSparse) fail("it is sparse, which only animations may be");
            bytes_ = bytes_of_view(file, accessor_->bufferView);
            const int stride = accessor_->ByteStride(file.bufferViews[static_cast<size_t>(accessor_->bufferView)]);
            width_ = tinygltf::GetNumComponentsInType(static_cast<u32>(accessor_->type));
            part_size_ = tinygltf::GetComponentSizeInBytes(static_cast<u32>(accessor_->componentType));
            if (stride <= 0 || width_ < 1 || width_ > 4 || part_size_ < 1 || part_size_ > 4)
                fail("its type is none that a mesh has");
            if (accessor_->count > bytes_.size() || accessor_->byteOffset > bytes_.size())
                fail("it lies outside its buffer");
            stride_ = static_cast<size_t>(stride);
        });
    }

    size_t size() const { return accessor_ != nullptr ? accessor_->count : 0; }

    /// Columns that it lacks are `fallback`.
    glm::dvec4 at(size_t row, double fallback = 0) const {
        glm::dvec4 values(fallback);
        if (accessor_ != nullptr && row >= size()) fail("there is no vertex {}", row);
        for (int column = 0; column < width_; ++column)
            values[column] =
                number(part_of(bytes_, accessor_->byteOffset + row * stride_ + static_cast<size_t>(column * part_size_),
                               static_cast<size_t>(part_size_)));
        return values;
    }

private:
    template <class T>
    double number_as(ByteSpan bytes) const {
        T value{};
        std::memcpy(&value, bytes.data(), sizeof(T));
        if (!std::isfinite(static_cast<double>(value))) fail("one of its values is no number");
        return accessor_->normalized && std::is_integral_v<T>
                   ? static_cast<double>(value) / std::numeric_limits<T>::max()
                   : value;
    }

    double number(ByteSpan bytes) const {
        switch (accessor_->componentType) {
            case TINYGLTF_COMPONENT_TYPE_BYTE: return number_as<i8>(bytes);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return number_as<u8>(bytes);
            case TINYGLTF_COMPONENT_TYPE_SHORT: return number_as<i16>(bytes);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return number_as<u16>(bytes);
            case TINYGLTF_COMPONENT_TYPE_FLOAT: return number_as<float>(bytes);
            default: return number_as<u32>(bytes);
        }
    }

    const tinygltf::Accessor* accessor_ = nullptr;
    ByteSpan bytes_;
    size_t stride_ = 0;
    int width_ = 0;
    int part_size_ = 0;
};

size_t as_index(double value) {
    return static_cast<size_t>(std::clamp<double>(value, 0, UINT32_MAX));
}

glm::dmat4 matrix_of(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
    glm::dmat4 matrix(1);
    if (node.translation.size() == 3) matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    if (const auto& q = node.rotation; q.size() == 4) matrix *= glm::mat4_cast(glm::dquat(q[3], q[0], q[1], q[2]));
    return node.scale.size() == 3 ? glm::scale(matrix, glm::make_vec3(node.scale.data())) : matrix;
}

class GltfReader {
public:
    explicit GltfReader(const FileBeside& beside) : beside_(beside) {}

    Triangles run(ByteSpan bytes) {
        load(bytes);
        for (const std::string& name : file_.extensionsRequired) {
            if (!name.starts_with("KHR_materials") && name != "KHR_mesh_quantization" && name != "KHR_lights_punctual")
                fail("it needs the extension {:.60}; export it without that, such as without compression", name);
        }
        for (const int root : gltf_entry(file_.scenes, std::max(file_.defaultScene, 0), "scene").nodes)
            add_node(root, glm::dmat4(1), {}, 0);
        return std::move(triangles_);
    }

private:
    struct Attributes {
        Rows positions;
        Rows colours;
        Rows texture_points;
        /// Joints and their weights, four to a row.
        std::vector<std::array<Rows, 2>> weights;
    };

    /// Parsing the JSON here first keeps its depth within our limit, and gives a slip's line and column.
    static void check_json(ByteSpan bytes, bool is_binary) {
        if (is_binary) {
            const ByteSpan size = ByteReader(bytes).read_bytes(20).subspan(12);
            bytes = within("its JSON", [&] {
                return part_of(bytes, 20, size[0] | size[1] << 8 | size[2] << 16 | u32{size[3]} << 24);
            });
        }
        const JsonDocument document(text_of(bytes));
        // The library believes the place of a picture.
        for (const JsonView view : document.root().items_of("bufferViews")) {
            const JsonView buffer =
                gltf_entry(document.root().items_of("buffers"), view.at("buffer").integer(), "buffer");
            const i64 size = buffer.at("byteLength").integer(1, INT32_MAX);
            view.at("byteLength").integer(1, size - view.get<u32>("byteOffset", 0));
        }
    }

    void load(ByteSpan bytes) {
        if (text_of(bytes).starts_with("\xEF\xBB\xBF")) bytes = bytes.subspan(3);
        const bool is_binary = text_of(bytes).starts_with("glTF");
        check_json(bytes, is_binary);
        tinygltf::TinyGLTF loader;
        // Pictures stay as they are until a material needs one.
        loader.SetImageLoader(
            [](tinygltf::Image* image, int, std::string*, std::string*, int, int, const u8* data, int size, void*) {
                image->image.assign(data, data + size);
                return true;
            },
            nullptr);
        const auto read = [](Bytes* out, std::string* errors, const std::string& name, void* self) {
            try {
                *out = static_cast<GltfReader*>(self)->beside_(name);
            } catch (const Error& error) {
                *errors += error.what();
            }
            return errors->empty();
        };
        loader.SetFsCallbacks({[](const std::string&, void*) { return true; },
                               [](const std::string& name, void*) { return name; }, read, nullptr, this});
        std::string errors;
        std::string warnings;
        const auto size = static_cast<unsigned>(bytes.size());
        if (!(is_binary ? loader.LoadBinaryFromMemory(&file_, &errors, &warnings, bytes.data(), size)
                        : loader.LoadASCIIFromString(&file_, &errors, &warnings, text_of(bytes).data(), size, "")))
            fail("{}", split(trim(errors), '\n')[0]);
    }

    void add_node(int index, const glm::dmat4& above, NameTags tags, size_t depth) {
        constexpr size_t kDeepest = 256;
        if (depth > kDeepest || ++nodes_seen_ > file_.nodes.size())
            fail("its nodes form no tree, or one over {} deep", kDeepest);
        const tinygltf::Node& node = gltf_entry(file_.nodes, index, "node");
        const glm::dmat4 matrix = above * matrix_of(node);
        tags.read(node.name);
        if (node.mesh >= 0) {
            const tinygltf::Mesh& mesh = gltf_entry(file_.meshes, node.mesh, "mesh");
            tags.read(mesh.name);
            if (const std::string key(kOriginKey); mesh.extras.Has(key) && !triangles_.origin)
                triangles_.origin = ModelOrigin::parse(mesh.extras.Get(key).Get<std::string>());
            // A mesh with a skin stands where its bind pose has it.
            const tinygltf::Skin* skin = node.skin >= 0 ? &gltf_entry(file_.skins, node.skin, "skin") : nullptr;
            for (const tinygltf::Primitive& primitive : mesh.primitives)
                within(fmt::format("mesh {}", node.mesh),
                       [&] { add_primitive(primitive, skin != nullptr ? glm::dmat4(1) : matrix, skin, tags); });
        }
        for (const int child : node.children) add_node(child, matrix, tags, depth + 1);
    }

    Attributes attributes_of(const tinygltf::Primitive& primitive, int texture_set) const {
        const auto rows = [&](const std::string& name) {
            const auto found = primitive.attributes.find(name);
            return found != primitive.attributes.end() ? Rows(file_, found->second) : Rows();
        };
        Attributes attributes{rows("POSITION"), rows("COLOR_0"), rows(fmt::format("TEXCOORD_{}", texture_set))};
        for (size_t set = 0; primitive.attributes.contains(fmt::format("JOINTS_{}", set)); ++set)
            attributes.weights.push_back({rows(fmt::format("JOINTS_{}", set)), rows(fmt::format("WEIGHTS_{}", set))});
        return attributes;
    }

    const Image* picture_of(int texture) {
        if (texture < 0) return nullptr;
        triangles_.has_own_pictures = true;
        const int index = gltf_entry(file_.textures, texture, "texture").source;
        const tinygltf::Image& image = gltf_entry(file_.images, index, "image");
        if (!pictures_.contains(index))
            pictures_[index] = within(fmt::format("image {}", index), [&] {
                return decode_picture(image.image.empty() ? beside_(image.uri) : image.image);
            });
        return &pictures_[index];
    }

    /// A joint that is called "bone 3" binds to that bone. Of those called as "label 3", the heaviest gives the label.
    void bind(Triangle::Corner& corner, const Attributes& attributes, size_t vertex, const tinygltf::Skin& skin) const {
        double heaviest = 0;
        for (const auto& [joints, weights] : attributes.weights) {
            for (int i = 0; i < 4; ++i) {
                const double weight = weights.at(vertex)[i];
                if (byte_of(weight) == 0) continue;
                NameTags tags;
                tags.read(gltf_entry(file_.nodes,
                                     gltf_entry(skin.joints, static_cast<i64>(as_index(joints.at(vertex)[i])), "joint"),
                                     "node")
                              .name);
                if (tags.bone) corner.skin.push_back({static_cast<u8>(*tags.bone), byte_of(weight)});
                if (tags.label && weight > heaviest) std::tie(corner.label, heaviest) = std::pair(tags.label, weight);
            }
        }
    }

    /// Which entry of the primitive's list each corner of a triangle is.
    static std::array<size_t, 3> corners_of(int mode, size_t triangle) {
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
            return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {triangle + 1, triangle + 2, 0};
        return {triangle * 3, triangle * 3 + 1, triangle * 3 + 2};
    }

    void add_primitive(const tinygltf::Primitive& primitive, const glm::dmat4& matrix, const tinygltf::Skin* skin,
                       NameTags tags) {
        if (primitive.mode < TINYGLTF_MODE_TRIANGLES) return;  // Points and lines have no surface.
        static const tinygltf::Material kPlain;
        const tinygltf::Material& material =
            primitive.material >= 0 ? gltf_entry(file_.materials, primitive.material, "material") : kPlain;
        const tinygltf::PbrMetallicRoughness& paint = material.pbrMetallicRoughness;
        tags.read(material.name);
        triangles_.is_baked = triangles_.is_baked || (file_.asset.generator == "rc-tools" &&
                                                      material.extensions.contains("KHR_materials_unlit"));
        const Image* picture = tags.texture ? nullptr : picture_of(paint.baseColorTexture.index);
        const glm::dvec4 factor =
            paint.baseColorFactor.size() == 4 ? glm::make_vec4(paint.baseColorFactor.data()) : glm::dvec4(1);
        const Attributes attributes = attributes_of(primitive, paint.baseColorTexture.texCoord);
        const Rows indices = primitive.indices >= 0 ? Rows(file_, primitive.indices) : Rows();
        const size_t count = primitive.indices >= 0 ? indices.size() : attributes.positions.size();
        for (size_t number = 0;
             attributes.positions.size() > 0 && std::ranges::max(corners_of(primitive.mode, number)) < count;
             ++number) {
            Triangle& triangle = triangles_.add();
            for (size_t i = 0; i < 3; ++i) {
                const size_t entry = corners_of(primitive.mode, number)[i];
                const size_t vertex = primitive.indices >= 0 ? as_index(indices.at(entry).x) : entry;
                const glm::dvec4 at = matrix * glm::dvec4(glm::dvec3(attributes.positions.at(vertex)), 1);
                const glm::dvec4 colour = attributes.colours.at(vertex, 1) * factor;
                const glm::dvec4 point = attributes.texture_points.at(vertex);
                triangle.corners[i] = {{at.x, at.y, at.z},
                                       {point.x, point.y},
                                       {from_linear(colour.r), from_linear(colour.g), from_linear(colour.b),
                                        byte_of(material.alphaMode == "BLEND" ? colour.a : 1)}};
                if (skin != nullptr) bind(triangle.corners[i], attributes, vertex, *skin);
            }
            if (glm::determinant(matrix) < 0) std::swap(triangle.corners[1], triangle.corners[2]);
            triangle.finish(tags, picture);
        }
    }

    const FileBeside& beside_;
    tinygltf::Model file_;
    size_t nodes_seen_ = 0;
    std::map<int, Image> pictures_;
    Triangles triangles_;
};

}  // namespace

Triangles read_gltf(ByteSpan bytes, const FileBeside& beside) {
    return GltfReader(beside).run(bytes);
}

}  // namespace rc
