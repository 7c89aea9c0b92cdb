#include <algorithm>
#include <sstream>

#include <tiny_obj_loader.h>

#include "formats/interchange/decode_picture.hpp"
#include "formats/interchange/import/triangles.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// The library would cut the name of a material at its first space, so that becomes an underscore.
std::string with_joined_names(std::string_view text) {
    std::string joined;
    for (const std::string_view untrimmed : split(text, '\n')) {
        std::string line(trim(untrimmed));
        std::ranges::replace(line, '\t', ' ');
        if (line.starts_with("newmtl ") || line.starts_with("usemtl ")) {
            const auto name = line.begin() + static_cast<std::ptrdiff_t>(line.find_first_not_of(' ', line.find(' ')));
            std::replace(name, line.end(), ' ', '_');
        }
        joined.append(line).push_back('\n');
    }
    return joined;
}

class MaterialFiles final : public tinyobj::MaterialReader {
public:
    explicit MaterialFiles(const FileBeside& beside) : beside_(beside) {}

    bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                    std::map<std::string, int>* numbers, std::string* warnings, std::string* errors) override {
        try {
            std::istringstream text(with_joined_names(decode_text(beside_(whole_name.empty() ? name : whole_name))));
            tinyobj::LoadMtl(numbers, materials, &text, warnings, errors);
            // Blender writes linear colours, where others write sRGB. Those of our export pass through it unchanged.
            for (tinyobj::material_t& material : *materials) {
                if (!text.str().starts_with("# Blender") || material.name.starts_with("colour_")) continue;
                for (tinyobj::real_t& channel : material.diffuse)
                    channel = static_cast<tinyobj::real_t>(from_linear(channel)) / 255;
            }
        } catch (const Error& error) {
            failure = error.what();
        }
        return true;
    }

    /// The library would cut a name at its spaces.
    std::string whole_name;
    std::string failure;

private:
    const FileBeside& beside_;
};

class ObjReader {
public:
    explicit ObjReader(const FileBeside& beside) : beside_(beside), material_files_(beside) {}

    Triangles run(const std::string& text) {
        size_t number = 0;
        for (const std::string_view line : split(text, '\n'))
            within(fmt::format("line {}", ++number), [&] { look_at(trim(line)); });
        std::istringstream stream(with_joined_names(text));
        std::vector<tinyobj::shape_t> shapes;
        std::string warnings;
        std::string errors;
        if (!tinyobj::LoadObj(&points_, &shapes, &materials_, &warnings, &errors, &stream, &material_files_))
            fail("{}", trim(errors));
        if (!material_files_.failure.empty()) fail("its materials: {}", material_files_.failure);
        for (const std::string_view warning : split(warnings, '\n')) {
            if (warning.find("not found in .mtl") != std::string_view::npos) fail("{}", warning);
        }
        for (const tinyobj::shape_t& shape : shapes) {
            for (size_t face = 0; face < shape.mesh.material_ids.size(); ++face) add_face(shape, face);
        }
        return std::move(triangles_);
    }

private:
    /// The library takes a word that is no number for 0, and passes over a polygon that lacks a corner.
    void look_at(std::string_view line) {
        if (const std::string mark = fmt::format("# {} ", kOriginKey); line.starts_with(mark))
            triangles_.origin = ModelOrigin::parse(line.substr(mark.size()));
        if (line.starts_with("mtllib ") && lower_case(line).find(".mtl ") == std::string::npos)
            material_files_.whole_name = trim(line.substr(7));
        std::istringstream words{std::string(line)};
        std::string word;
        words >> word;
        if (double x = 0;
            word == "v" && (++vertex_count_, !(words >> x >> x >> x) || line.find(',') != std::string_view::npos))
            fail("expected three numbers, with a point for decimals");
        if (word != "f") return;
        size_t corners = 0;
        for (; words >> word && word.front() != '#'; ++corners) {
            const i64 vertex = parse_integer(split(word, '/')[0]).value_or(0);
            if (vertex == 0 || vertex > vertex_count_ || vertex < -vertex_count_)
                fail("there is no vertex {:.20}", split(word, '/')[0]);
        }
        if (corners < 3 || corners > UINT8_MAX) fail("a face has 3 to {} corners, and this one {}", UINT8_MAX, corners);
    }

    template <size_t N>
    static std::array<double, N> entry_of(const std::vector<tinyobj::real_t>& list, int index, std::string_view what) {
        if (index < 0 || (static_cast<size_t>(index) + 1) * N > list.size()) fail("there is no {} {}", what, index + 1);
        std::array<double, N> entry{};
        std::copy_n(list.begin() + index * static_cast<int>(N), N, entry.begin());
        return entry;
    }

    const Image* picture_named(const std::string& name) {
        if (name.empty()) return nullptr;
        triangles_.has_own_pictures = true;
        if (!pictures_.contains(name)) pictures_[name] = within(name, [&] { return decode_picture(beside_(name)); });
        return &pictures_[name];
    }

    void add_face(const tinyobj::shape_t& shape, size_t face) {
        const auto number = static_cast<size_t>(shape.mesh.material_ids[face]);
        const tinyobj::material_t* material = number < materials_.size() ? &materials_[number] : nullptr;
        NameTags tags;
        tags.read(shape.name);
        if (material != nullptr) tags.read(material->name);
        const Image* picture =
            material != nullptr && !tags.texture ? picture_named(material->diffuse_texname) : nullptr;
        Triangle& triangle = triangles_.add();
        for (size_t i = 0; i < 3; ++i) {
            const tinyobj::index_t index = shape.mesh.indices.at(face * 3 + i);
            Triangle::Corner& corner = triangle.corners[i];
            corner.position = entry_of<3>(points_.vertices, index.vertex_index, "vertex");
            if (index.texcoord_index != -1)
                corner.texture_point = entry_of<2>(points_.texcoords, index.texcoord_index, "texture point");
            corner.texture_point[1] = 1 - corner.texture_point[1];
            const auto own = entry_of<3>(points_.colors, index.vertex_index, "vertex");
            const auto channel = [&](size_t axis) {
                return byte_of(own[axis] * (material != nullptr && picture == nullptr ? material->diffuse[axis] : 1));
            };
            corner.colour = {channel(0), channel(1), channel(2), byte_of(material != nullptr ? material->dissolve : 1)};
        }
        triangle.finish(tags, picture);
    }

    const FileBeside& beside_;
    MaterialFiles material_files_;
    i64 vertex_count_ = 0;
    tinyobj::attrib_t points_;
    std::vector<tinyobj::material_t> materials_;
    std::map<std::string, Image> pictures_;
    Triangles triangles_;
};

}  // namespace

Triangles read_obj(ByteSpan bytes, const FileBeside& beside) {
    return ObjReader(beside).run(decode_text(bytes));
}

}  // namespace rc
