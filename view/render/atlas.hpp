#pragma once

#include <map>
#include <optional>

#include "libs/base/function_ref.hpp"
#include "view/render/gl.hpp"

namespace rc::view {

/// Many small pictures in one texture. Those that were not asked for lately make room for new ones.
class Atlas {
public:
    /// What a picture shows, in any numbers that tell it from the others.
    using Key = std::array<i64, 6>;

    struct Slot {
        int x = 0;
        int y = 0;
        int width = 0;
        int height = 0;

        bool operator==(const Slot&) const = default;
    };

    explicit Atlas(int side);

    u32 texture() const { return texture_.name(); }
    int side() const { return side_; }
    size_t slots() const { return entries_.size(); }
    /// Slots that were given in a frame stay valid until this is called.
    void next_frame();
    bool has(const Key& key) const { return by_key_.contains(key); }

    /// Equal keys share a slot, and only a new key calls `draw`. A picture that changes, such as an animation, names an
    /// `owner` other than 0: it then overwrites the slot that it had, unless someone else still shows that. None if the
    /// picture is empty, or there is no room in this frame.
    std::optional<Slot> find(const Key& key, FunctionRef<Image()> draw, u64 owner = 0);

private:
    struct Entry {
        Key key{};
        Slot slot;
        /// The size that is set aside for it.
        std::array<int, 2> room{};
        u64 owner = 0;
        i64 last_frame = 0;
    };

    struct Shelf {
        int y = 0;
        int height = 0;
        int used = 0;
    };

    std::optional<size_t> make_room(std::array<int, 2> room, u64 owner);

    int side_;
    GlObject texture_{GlObject::Type::texture};
    std::vector<Entry> entries_;
    /// An empty picture has no entry.
    std::map<Key, std::optional<size_t>> by_key_;
    std::vector<Shelf> shelves_;
    i64 frame_ = 0;
    bool is_jammed_ = false;
};

}  // namespace rc::view
