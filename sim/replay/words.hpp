#pragma once

#include "formats/assets/coords.hpp"
#include "libs/base/error.hpp"

namespace rc {

/// As `Words::tile` reads it. A level below 0 is left out.
std::string tile_text(Tile at);

/// One line of an action file, taken word by word. Errors say what was expected and what was found.
class Words {
public:
    /// `line` has plain typography. Spaces, commas and semicolons separate words, quotes join them, and # starts a
    /// comment.
    explicit Words(std::string_view line);

    bool done() const { return next_ == words_.size(); }
    size_t position() const { return next_; }
    bool next_is_number() const;
    /// The next word in lower case, or nothing if it is quoted or there is none.
    std::string peek() const;

    /// Takes the next word if it is this one, in any letter case.
    bool accept(std::string_view keyword);
    /// As it was typed.
    std::string take(std::string_view what);
    /// The same, but never empty, which would stand for no name at all.
    std::string name(std::string_view what);
    i64 number(std::string_view what, i64 least, i64 most);
    /// "on" or "off".
    bool is_on() { return choice("on or off", std::array<std::string_view, 2>{"off", "on"}) == 1; }
    Point point();
    /// The level may be left out, and is then `fallback`.
    Tile tile(int fallback);
    size_t choice(std::string_view what, std::span<const std::string_view> names);

    template <NamedEnum E>
    E choice(std::string_view what) {
        return static_cast<E>(choice(what, enum_names(E{})));
    }

    void expect_done() const;

private:
    struct Word {
        std::string text;
        bool quoted = false;
    };

    std::vector<Word> words_;
    size_t next_ = 0;
};

}  // namespace rc
