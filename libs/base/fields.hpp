#pragma once

// Lists a struct's fields once, so that JSON and the binary encodings all follow from that list.

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "libs/base/id.hpp"

/// Goes last in a struct. A field's name is its JSON key, and its position is its tag in tagged.hpp.
#define RC_FIELDS(Type, ...)                                      \
    static constexpr std::string_view kFieldNames = #__VA_ARGS__; \
    template <class Visit>                                        \
    void apply_fields(Visit&& rc_visit) {                         \
        rc_visit(__VA_ARGS__);                                    \
    }                                                             \
    template <class Visit>                                        \
    void apply_fields(Visit&& rc_visit) const {                   \
        rc_visit(__VA_ARGS__);                                    \
    }                                                             \
    bool operator==(const Type&) const = default

/// Follows an enum whose values count from 0, and names them.
#define RC_ENUM_NAMES(Type, ...)                                    \
    inline std::span<const std::string_view> enum_names(Type) {     \
        static constexpr std::string_view kNames[] = {__VA_ARGS__}; \
        return kNames;                                              \
    }                                                               \
    static_assert(std::is_enum_v<Type>)

namespace rc {

template <class T>
concept HasFields = requires {
    T::kFieldNames;
};

template <class T>
concept NamedEnum = requires(T value) {
    enum_names(value);
};

template <class T, template <class...> class Template>
inline constexpr bool kIsA = false;
template <template <class...> class Template, class... Args>
inline constexpr bool kIsA<Template<Args...>, Template> = true;

template <class T>
inline constexpr bool kIsArray = false;
template <class T, size_t N>
inline constexpr bool kIsArray<std::array<T, N>> = true;

/// Makes a vector hold `count` defaults. Its own `assign` and `resize` can also keep what it holds, and take several
/// times as long to compile.
template <class T>
void renew(std::vector<T>& list, size_t count) {
    std::vector<T>(count).swap(list);
}

/// Takes the first name off a comma-separated list.
std::string_view take_field_name(std::string_view& names);

/// Calls `visit(name, field)` for each field in order.
template <class Record, class Visit>
void for_each_field(Record& record, Visit&& visit) {
    std::string_view names = Record::kFieldNames;
    record.apply_fields([&](auto&... fields) { (visit(take_field_name(names), fields), ...); });
}

template <NamedEnum E>
std::string_view name_of(E value) {
    return enum_names(value)[static_cast<size_t>(value)];
}

template <NamedEnum E>
std::optional<E> enum_named(std::string_view name) {
    const auto names = enum_names(E{});
    for (size_t i = 0; i < names.size(); ++i) {
        if (names[i] == name) return static_cast<E>(i);
    }
    return std::nullopt;
}

/// The number in an integer, a bool, an enum or an id.
template <class T>
constexpr i64 number_in(T value) {
    if constexpr (kIsId<T>) {
        return value.value;
    } else {
        return static_cast<i64>(value);
    }
}

/// The inverse of number_in. It truncates: `number_in(from_number<T>(n)) == n` tells whether n fits.
template <class T>
constexpr T from_number(i64 number) {
    if constexpr (kIsId<T>) {
        return T(static_cast<i32>(number));
    } else {
        return static_cast<T>(number);
    }
}

}  // namespace rc
