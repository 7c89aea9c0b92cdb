#include "view/render/atlas.hpp"

#include <algorithm>

#include "view/render/gl_api.hpp"

namespace rc::view {

Atlas::Atlas(int side) : side_(side) {
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
}

void Atlas::next_frame() {
    ++frame_;
    if (!std::exchange(is_jammed_, false)) return;
    entries_.clear();
    by_key_.clear();
    shelves_.clear();
}

std::optional<size_t> Atlas::make_room(std::array<int, 2> room, u64 owner) {
    std::optional<size_t> oldest;
    for (size_t i = 0; i < entries_.size(); ++i) {
        const Entry& entry = entries_[i];
        if (entry.room != room || entry.last_frame == frame_) continue;
        if (owner != 0 && entry.owner == owner) return i;
        if (!oldest || entry.last_frame < entries_[*oldest].last_frame) oldest = i;
    }
    auto shelf = std::ranges::find_if(
        shelves_, [&](const Shelf& one) { return one.height == room[1] && one.used + room[0] <= side_; });
    if (shelf == shelves_.end()) {
        const int y = shelves_.empty() ? 0 : shelves_.back().y + shelves_.back().height;
        if (y + room[1] > side_) return oldest;
        shelf = shelves_.insert(shelves_.end(), {y, room[1]});
    }
    entries_.push_back({.slot = {shelf->used, shelf->y}, .room = room, .last_frame = -1});
    shelf->used += room[0];
    return entries_.size() - 1;
}

std::optional<Atlas::Slot> Atlas::find(const Key& key, FunctionRef<Image()> draw, u64 owner) {
    if (const auto found = by_key_.find(key); found != by_key_.end()) {
        if (!found->second) return std::nullopt;
        Entry& entry = entries_[*found->second];
        entry.last_frame = frame_;
        if (entry.owner != owner) entry.owner = 0;
        return entry.slot;
    }
    if (is_jammed_) return std::nullopt;
    Image image = draw();
    while (std::max(image.width(), image.height()) > side_) image = image.halved();
    if (image.pixels().empty()) {
        by_key_[key];
        return std::nullopt;
    }
    const auto rounded = [](int length) { return (length + 15) / 16 * 16; };
    const auto index = make_room({rounded(image.width()), rounded(image.height())}, owner);
    // The shelves may all be of other sizes, so the next frame starts afresh.
    is_jammed_ = !index;
    if (!index) return std::nullopt;
    Entry& entry = entries_[*index];
    if (entry.last_frame >= 0) by_key_.erase(entry.key);
    entry = {key, {entry.slot.x, entry.slot.y, image.width(), image.height()}, entry.room, owner, frame_};
    by_key_[key] = index;
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexSubImage2D(GL_TEXTURE_2D, 0, entry.slot.x, entry.slot.y, image.width(), image.height(), GL_RGBA,
                    GL_UNSIGNED_BYTE, image.pixels().data());
    return entry.slot;
}

}  // namespace rc::view
