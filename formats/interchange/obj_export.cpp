#include "formats/interchange/obj_export.hpp"

#include <algorithm>
#include <list>
#include <set>

#include "formats/interchange/gltf_geometry.hpp"
#include "formats/interchange/png.hpp"
#include "libs/files/output.hpp"

namespace rc {
namespace {

/// A space would end the name, and a line end the statement.
std::string as_obj_name(std::string text) {
    std::ranges::replace_if(
        text, [](char letter) { return static_cast<u8>(letter) <= ' ' || letter == '#' || letter == '\\'; }, '_');
    return text;
}

class ObjWriter {
public:
    ObjWriter(const Path& path, const Materials& materials)
        : folder_(path.parent_path()), stem_(as_obj_name(path.stem().string())), materials_(materials), file_(path) {
        file_.write(fmt::format("# rc-tools\nmtllib {}.mtl\n", stem_));
    }

    void add_comment(std::string_view text) { file_.write(fmt::format("# {}\n", text)); }

    /// False if it has no face that can be seen.
    bool add(const std::string& name, const Mesh& mesh, const Vertex& position) {
        std::string points;
        std::string faces;
        std::map<u16, size_t> numbers;
        std::optional<Look> current;
        for (const MeshFace& face : mesh.faces) {
            if (!is_exported(face) || (face.texture && materials_.texture(face.texture) == nullptr)) continue;
            const Look look{face.texture.value, face.texture ? 0 : face.colour, face.shown_alpha()};
            if (std::exchange(current, look) != look)
                faces += fmt::format("usemtl {}\n", name_of(*looks_.insert(look).first));
            faces += 'f';
            for (size_t i = 0; i < 3; ++i) {
                const auto [entry, is_new] = numbers.emplace(face.corners[i], vertex_count_ + 1);
                const Vertex& v = mesh.vertices[face.corners[i]];
                const GltfPoint at = to_gltf({v[0] + position[0], v[1] + position[1], v[2] + position[2]});
                if (is_new) points += fmt::format("v {} {} {}\n", double{at[0]}, double{at[1]}, double{at[2]});
                vertex_count_ += is_new ? 1 : 0;
                faces += fmt::format(" {}", entry->second);
                if (!face.texture) continue;
                const auto [u, down] = mesh.texture_points(face)[i];
                points += fmt::format("vt {:.6f} {:.6f}\n", u, 1 - down);
                faces += fmt::format("/{}", ++texture_point_count_);
            }
            faces += '\n';
        }
        if (!faces.empty()) file_.write(fmt::format("o {}\n{}{}", as_obj_name(name), points, faces));
        return !faces.empty();
    }

    /// Gives the size of the OBJ file.
    u64 commit() {
        std::list<OutputFile> beside;
        OutputFile& list = beside.emplace_back(folder_ / (stem_ + ".mtl"));
        std::set<i32> textures;
        for (const Look& look : looks_) {
            const auto [texture, colour, alpha] = look;
            const Rgba rgb = Rgba::of(texture >= 0 ? 0xFFFFFF : materials_.palette().rgb(static_cast<u16>(colour)));
            list.write(fmt::format("newmtl {}\nKd {:.4f} {:.4f} {:.4f}\nKs 0 0 0\nd {:.4f}\n", name_of(look),
                                   rgb.r / 255.0, rgb.g / 255.0, rgb.b / 255.0, 1 - alpha / 255.0));
            if (texture < 0) continue;
            const std::string picture = fmt::format("{}-texture-{}.png", stem_, texture);
            list.write(fmt::format("map_Kd {}\n", picture));
            if (textures.insert(texture).second)
                beside.emplace_back(folder_ / picture).write(encode_png(*materials_.texture(TextureId(texture))));
        }
        for (OutputFile& file : beside) file.commit();
        file_.commit();
        return file_.size();
    }

private:
    /// The texture or -1, the colour, and the alpha.
    using Look = std::array<i32, 3>;

    static std::string name_of(const Look& look) {
        return (look[0] >= 0 ? fmt::format("texture_{}", look[0]) : fmt::format("colour_{}", look[1])) +
               (look[2] != 0 ? fmt::format("_alpha_{}", look[2]) : "");
    }

    Path folder_;
    std::string stem_;
    const Materials& materials_;
    OutputFile file_;
    std::set<Look> looks_;
    size_t vertex_count_ = 0;
    size_t texture_point_count_ = 0;
};

}  // namespace

ExportSummary write_obj_scene(const Path& path, const Materials& materials, const SceneOptions& options,
                              const Jobs& jobs) {
    const SceneSquares squares(materials.library(), options);
    ObjWriter writer(path, materials);
    ExportSummary summary;
    jobs.stream(
        "Building squares", squares.ids().size(), [&](size_t i) { return squares.nodes_of(squares.ids()[i]); },
        [&](const std::vector<SceneNode>& nodes) {
            const Vertex corner = squares.position_of(squares.ids()[summary.squares++]);
            for (const SceneNode& node : nodes) {
                if (writer.add(node.name, *node.mesh,
                               {corner[0] + node.position[0], node.position[1], corner[2] + node.position[2]}))
                    summary.count(node.type);
            }
        });
    summary.bytes = writer.commit();
    return summary;
}

void write_obj_mesh(const Path& path, const Materials& materials, const std::string& name, const Mesh& mesh,
                    const std::optional<ModelOrigin>& origin) {
    ObjWriter writer(path, materials);
    if (!writer.add(name, mesh, {})) fail("{}: it has no face that can be seen", name);
    if (origin) writer.add_comment(fmt::format("{} {}", kOriginKey, origin->text()));
    writer.commit();
}

}  // namespace rc
