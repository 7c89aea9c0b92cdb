#pragma once

#include <concepts>
#include <string>

#include <fmt/core.h>

#include "libs/base/bytes.hpp"

namespace rc {

class JsonView;
class JsonWriter;

enum class Era : u8 {
    /// 2004 to 2007. Its releases are called revisions.
    runescape_2,
    /// From February 2013 on. It counts from 1 again.
    old_school,
};

/// A release of the game, which decides how records are laid out. As an int it is its place in time: an Old School
/// build's own number, or less than 0 for the era before. Packs store that.
class Build {
public:
    constexpr Build() = default;
    constexpr Build(int place) : place_(place) {}
    static constexpr Build revision(int number) { return number - kRevisions; }
    /// Takes "237" or "r317".
    static Build named(std::string_view text);

    constexpr operator int() const { return place_; }
    constexpr Era era() const { return place_ < 0 ? Era::runescape_2 : Era::old_school; }
    constexpr int number() const { return place_ < 0 ? place_ + kRevisions : place_; }
    std::string name() const;

private:
    static constexpr int kRevisions = 1000;

    int place_ = 1;
};

/// In JSON an Old School build is its number, and a revision is its name.
/// Writing is a template so that it takes no plain int.
template <std::same_as<Build> Exactly>
void to_json(JsonWriter& out, Exactly build);
void from_json(JsonView view, Build& build);

/// The one revision whose formats are known.
inline constexpr Build kRevision317 = Build::revision(317);
/// The newest build whose formats are known. Later caches are read as this one.
inline constexpr Build kNewestBuild = 241;
/// What the cache writer makes unless it is told otherwise.
inline constexpr Build kTargetBuild = 237;

struct Builds {
    Build first = kRevision317;
    Build last = 9999;

    constexpr bool contains(Build build) const { return build >= first && build <= last; }
    constexpr bool is_open() const { return last == Builds().last; }
    bool operator==(const Builds&) const = default;
};

constexpr Builds since(Build first) {
    return {.first = first};
}

constexpr Builds before(Build next) {
    return {.last = next - 1};
}

inline constexpr Builds kOldSchool = since(1);
inline constexpr Builds kOnly317 = {kRevision317, kRevision317};

}  // namespace rc

template <>
struct fmt::formatter<rc::Build> : fmt::formatter<fmt::string_view> {
    fmt::appender format(rc::Build build, fmt::format_context& context) const;
};
