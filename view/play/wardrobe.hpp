#pragma once

#include "formats/scene/figures.hpp"
#include "formats/scene/game_state.hpp"
#include "view/play/fight_art.hpp"

namespace rc::view {

/// A figure with the poses that were asked of it.
class Costume {
public:
    /// `name` is for gaps. A plain one is a game piece that stands in for a missing model.
    Costume(const Library& library, Figure figure, std::string name, bool is_plain = false);

    const Figure& figure() const { return figure_; }
    bool is_plain() const { return is_plain_; }
    int height() const { return height_; }
    /// In the first frame of its seq for standing. A model may be stored in quite another pose.
    int standing_height();
    /// The seq that its definition names for this purpose, or none.
    SeqId seq_for(std::string_view purpose) const;
    /// Null for none, and for a gap.
    const Clip* clip(SeqId seq);
    /// At rest if it has no such clip.
    std::shared_ptr<const Mesh> pose(SeqId seq, i64 frames);

private:
    const Library& library_;
    Figure figure_;
    std::string name_;
    bool is_plain_;
    std::shared_ptr<const Mesh> rest_;
    int height_;
    std::optional<int> standing_height_;
    std::map<SeqId, std::optional<Clip>> clips_;
    std::map<i64, std::shared_ptr<const Mesh>> poses_;
};

/// Makes costumes on first use. They stay valid until `tidy`.
class Wardrobe {
public:
    explicit Wardrobe(const Library& library) : library_(library) {}

    /// Null if it is not to be seen, as when its variables choose no form. Without a likeness it is plain, in a colour
    /// that follows from `id`.
    Costume* npc(NpcId id, Likeness likeness, int size, const GameState& state);
    Costume& player(const Outfit& outfit, const Gaits& gaits);
    Costume& item(ItemId id, i32 count);
    Costume& spotanim(i32 id);
    /// Drops those that were not used for a while.
    void tidy();

private:
    struct Entry {
        std::optional<Costume> costume;
        i64 last_used = 0;
    };

    template <class Make>
    Costume& find(const std::vector<i32>& key, std::string_view noun, Vertex plain_size, int plain_rgb, Make&& make);
    std::vector<std::pair<std::string, SeqId>> gaits_for(const Mesh& body, const Gaits& gaits) const;

    const Library& library_;

    std::map<std::vector<i32>, Entry> entries_;
    i64 clock_ = 0;
};

}  // namespace rc::view
