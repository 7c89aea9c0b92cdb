#pragma once

// A link is a field in which one record holds the id of another. Its type, such as ModelId, says of which kind.

#include <functional>

#include "formats/assets/ids.hpp"
#include "formats/assets/kind.hpp"
#include "libs/base/fields.hpp"

namespace rc {

template <class T>
inline constexpr std::optional<Kind> kLinkedKind;
template <>
inline constexpr std::optional<Kind> kLinkedKind<LocId> = Kind::loc;
template <>
inline constexpr std::optional<Kind> kLinkedKind<NpcId> = Kind::npc;
template <>
inline constexpr std::optional<Kind> kLinkedKind<ItemId> = Kind::item;
template <>
inline constexpr std::optional<Kind> kLinkedKind<SeqId> = Kind::seq;
template <>
inline constexpr std::optional<Kind> kLinkedKind<VarbitId> = Kind::varbit;
template <>
inline constexpr std::optional<Kind> kLinkedKind<VarpId> = Kind::varp;
template <>
inline constexpr std::optional<Kind> kLinkedKind<MapElementId> = Kind::map_element;
template <>
inline constexpr std::optional<Kind> kLinkedKind<ModelId> = Kind::model;
template <>
inline constexpr std::optional<Kind> kLinkedKind<SkeletonId> = Kind::skeleton;
template <>
inline constexpr std::optional<Kind> kLinkedKind<SpriteId> = Kind::sprite;
template <>
inline constexpr std::optional<Kind> kLinkedKind<TextureId> = Kind::texture;
template <>
inline constexpr std::optional<Kind> kLinkedKind<FontId> = Kind::font;
template <>
inline constexpr std::optional<Kind> kLinkedKind<SoundId> = Kind::sound;
template <>
inline constexpr std::optional<Kind> kLinkedKind<FrameId> = Kind::frame;
template <>
inline constexpr std::optional<Kind> kLinkedKind<CurvesId> = Kind::curves;

/// Goes through the links of a record.
struct LinkWalk {
    /// A field within another is named as in "look.sprite". The entries of a list all have the list's name.
    std::function<void(std::string_view field, Kind kind, i32 id)> visit;
    /// Visits each field that can hold a link once, whatever it holds.
    bool is_of_type = false;
    std::string field;

    template <class T>
    static constexpr bool can_link() {
        if constexpr (requires { typename T::value_type; }) {
            return can_link<typename T::value_type>();
        } else {
            return kIsId<T> || HasFields<T>;
        }
    }

    template <class T>
    void member(std::string_view name, const T& value) {
        if constexpr (can_link<T>()) {
            const size_t outer = field.size();
            field.append(outer == 0 ? "" : ".").append(name);
            through(value);
            field.resize(outer);
        }
    }

    template <class T>
    void through(const T& value) {
        if constexpr (kIsId<T>) {
            static_assert(kLinkedKind<T>.has_value());
            if (value || is_of_type) visit(field, *kLinkedKind<T>, value.value);
        } else if constexpr (HasFields<T>) {
            for_each_field(value, [this](std::string_view name, const auto& inner) { this->member(name, inner); });
        } else if (is_of_type) {
            through(typename T::value_type());
        } else if constexpr (kIsA<T, std::optional>) {
            if (value) through(*value);
        } else {
            for (const auto& element : value) through(element);
        }
    }
};

}  // namespace rc
