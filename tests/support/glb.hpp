#pragma once

#include <cstring>

#include "tests/support/data.hpp"

namespace rc::test {

/// A binary glTF file, read without the code that wrote it.
class Glb {
public:
    explicit Glb(const Path& path)
        : bytes_(read_file(path)), document_(std::string(text_of(ByteSpan(bytes_).subspan(20, json_size())))) {}

    JsonView root() const { return document_.root(); }
    JsonView entry(std::string_view list, JsonView index) const {
        return root().at(list).items().at(static_cast<size_t>(index.integer()));
    }

    /// The nodes whose names start with this.
    std::vector<JsonView> nodes(std::string_view start) const {
        std::vector<JsonView> found = root().at("nodes").items();
        std::erase_if(found, [&](JsonView node) { return !node.at("name").string().starts_with(start); });
        return found;
    }
    JsonView first_primitive(JsonView node) const {
        return entry("meshes", node.at("mesh")).at("primitives").items().at(0);
    }

    template <class T>
    std::vector<T> values(JsonView accessor) const {
        const JsonView view = entry("bufferViews", entry("accessors", accessor).at("bufferView"));
        std::vector<T> all(static_cast<size_t>(view.at("byteLength").integer()) / sizeof(T));
        std::memcpy(all.data(), &bytes_.at(28 + json_size() + static_cast<size_t>(view.at("byteOffset").integer())),
                    all.size() * sizeof(T));
        return all;
    }

private:
    size_t json_size() const {
        return size_t{bytes_.at(12)} | size_t{bytes_.at(13)} << 8 | size_t{bytes_.at(14)} << 16;
    }

    Bytes bytes_;
    JsonDocument document_;
};

}  // namespace rc::test
