#pragma once

#include "formats/assets/names.hpp"
#include "formats/edit/patch/patch_files.hpp"

namespace rc {

/// Ids as a patch gives them: a number, a name of the base, or the name of a record that the patch names.
class PatchNames {
public:
    PatchNames(const Source& base, const PatchFiles& files, const Notes& notes);

    /// A number is not looked up. -1 stands for none.
    i32 id_in(Kind kind, JsonView value);
    i32 id_of(Kind kind, const std::string& text);
    /// Every record that could be meant.
    std::vector<i32> all_in(Kind kind, JsonView value);

    /// Writes a record's `stored` JSON with the members of `change` in place of its own, and ids in place of names.
    /// Objects are merged, and lists replaced.
    void write_changed(JsonWriter& out, Kind kind, JsonView stored, JsonView change,
                       std::span<const std::string_view> left_out);

private:
    using Links = std::map<std::string, Kind, std::less<>>;

    void write_value(JsonWriter& out, const Links& links, const std::string& field, std::optional<JsonView> stored,
                     JsonView change, std::span<const std::string_view> left_out = {});

    Names base_;
    std::map<std::pair<Kind, std::string>, i32> own_;
    std::map<Kind, Links> links_;
};

}  // namespace rc
