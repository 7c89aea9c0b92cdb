#pragma once

#include "formats/assets/kind.hpp"
#include "formats/assets/parts.hpp"

namespace rc {

/// [item, count] pairs: a stack of at least that count looks like that item. In JSON, no pairs at all are [].
struct StackVariants : std::array<std::array<i32, 2>, 10> {};
void to_json(JsonWriter& out, const StackVariants& variants);
void from_json(JsonView view, StackVariants& variants);

/// The further choices under one inventory option.
struct SubMenu {
    struct Entry {
        /// From 1.
        i32 slot = 1;
        std::string text;

        RC_FIELDS(Entry, slot, text);
    };

    i32 option = 0;
    std::vector<Entry> entries;

    RC_FIELDS(SubMenu, option, entries);
};

/// A kind of thing that can be carried. The game calls it an "obj".
struct Item {
    static constexpr Kind kKind = Kind::item;

    std::string name{kNoName};
    std::optional<std::string> examine;
    /// The client takes 0 where none is stored, as for a note.
    ModelId model{0};
    i32 value = 1;
    bool stackable = false;
    bool never_stackable = false;
    bool members = false;
    bool tradeable = true;
    bool on_exchange = false;
    /// In grams.
    i32 weight = 0;
    i32 category = -1;
    bool unlockable = false;
    /// If there are any, a player keeps it only while one of these plays.
    std::vector<SeqId> kept_during_seqs;
    Options ground_options{std::nullopt, std::nullopt, "Take"};
    Options inventory_options{std::nullopt, std::nullopt, std::nullopt, std::nullopt, "Drop"};
    i32 shift_click_option = -2;
    std::vector<SubMenu> inventory_sub_menus;
    /// A note, a bought item or a placeholder takes its looks from a template, and the rest from the linked item.
    ItemId note_link;
    ItemId note_template;
    ItemId bought_link;
    ItemId bought_template;
    ItemId placeholder_link;
    ItemId placeholder_template;
    i32 icon_zoom = 2000;
    std::array<i32, 3> icon_rotation{};
    std::array<i32, 2> icon_offset{};
    /// The slot in which it is worn, and two whose body parts it hides.
    std::array<i32, 3> wear_slots{-1, -1, -1};
    std::array<ModelId, 3> male_models;
    std::array<ModelId, 3> female_models;
    i32 male_offset = 0;
    i32 female_offset = 0;
    std::array<ModelId, 2> male_head_models;
    std::array<ModelId, 2> female_head_models;
    StackVariants stack_variants{};
    Swaps recolours;
    Swaps retextures;
    /// The colour of all faces, or -1.
    i32 recolour_all = -1;
    std::array<i32, 3> scale{128, 128, 128};
    i32 ambient = 0;
    i32 contrast = 0;
    i32 team = 0;
    std::optional<std::string> text_9;
    std::vector<SubOption> sub_options;
    std::vector<ConditionalOption> conditional_options;
    std::vector<ConditionalOption> conditional_sub_options;
    Params params;
    /// Revision 317 stores it, and its client skips it.
    i32 value_10 = -1;

    bool operator==(const Item&) const = default;
};

void describe(OpcodeTable& table, Item& record);
Item resolved(Item item);
/// Whether one of its options puts it on.
bool offers_to_wear(const Item& item);
/// The other items that only show what a stack of this one looks like.
std::vector<i32> stack_pictures_of(i32 id, const Item& item);

}  // namespace rc
