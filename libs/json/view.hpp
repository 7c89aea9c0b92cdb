#pragma once

#include <limits>
#include <memory>

#include <nlohmann/json_fwd.hpp>

#include "libs/base/error.hpp"
#include "libs/base/fields.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/files/input.hpp"

namespace rc {

/// A value inside a JsonDocument, which it must not outlive. Asking for what it is not gives an Error that starts with
/// the value's path, such as `npc_spawns[3].at`.
class JsonView {
public:
    JsonView(const nlohmann::json& node, const nlohmann::json& root) : node_(&node), root_(&root) {}

    bool is_null() const;
    bool is_string() const;
    bool is_number() const;
    bool is_list() const;
    bool is_object() const;

    bool boolean() const;
    i64 integer(i64 least = std::numeric_limits<i64>::min(), i64 most = std::numeric_limits<i64>::max()) const;
    double real() const;
    float single() const;
    const std::string& string() const;
    /// The position of this string among `names`, ignoring letter case.
    size_t choice(std::span<const std::string_view> names) const;

    size_t size() const;
    JsonView operator[](size_t index) const;
    std::vector<JsonView> items() const;

    /// A member that must be there.
    JsonView at(std::string_view key) const;
    std::optional<JsonView> find(std::string_view key) const;
    /// The entries of a list member, or none if it is absent.
    std::vector<JsonView> items_of(std::string_view key) const;
    /// In the order of their keys.
    std::vector<std::pair<std::string_view, JsonView>> members() const;
    /// Fails on any other member, and suggests the nearest.
    void allow_only(std::span<const std::string_view> keys) const;

    std::string path() const;
    std::string text() const;
    const nlohmann::json& node() const { return *node_; }
    bool operator==(const JsonView& other) const;

    template <class... Args>
    [[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) const {
        reject_with(fmt::vformat(format, fmt::make_format_args(args...)));
    }

    /// The inverse of JsonWriter::value. A type can have its own `from_json(JsonView, T&)`.
    template <class T>
    void read(T& item) const {
        if constexpr (requires { from_json(*this, item); }) {
            from_json(*this, item);
        } else if constexpr (std::is_same_v<T, bool>) {
            item = boolean();
        } else if constexpr (NamedEnum<T>) {
            item = static_cast<T>(choice(enum_names(item)));
        } else if constexpr (std::is_enum_v<T>) {
            item = static_cast<T>(as<std::underlying_type_t<T>>());
        } else if constexpr (std::is_integral_v<T>) {
            static_assert(!std::is_same_v<T, u64>);
            item = static_cast<T>(integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
        } else if constexpr (kIsId<T>) {
            item = is_null() ? T() : T(as<i32>());
        } else if constexpr (std::is_same_v<T, float>) {
            item = single();
        } else if constexpr (std::is_same_v<T, double>) {
            item = real();
        } else if constexpr (std::is_same_v<T, std::string>) {
            item = string();
        } else if constexpr (kIsA<T, std::optional>) {
            is_null() ? item.reset() : read(item.emplace(typename T::value_type()));
        } else if constexpr (HasFields<T>) {
            read_fields(item, {});
        } else {
            if constexpr (kIsArray<T>) {
                if (size() != item.size()) reject("expected {} entries, found {}", item.size(), size());
            } else {
                renew(item, size());
            }
            for (size_t i = 0; i < item.size(); ++i) (*this)[i].read(item[i]);
        }
    }

    /// Absent members keep their values. Unknown ones are an error, unless they are among `others`.
    template <HasFields T>
    void read_fields(T& record, std::vector<std::string_view> others) const {
        for_each_field(record, [&](std::string_view name, auto& field) {
            others.push_back(name);
            if (const auto member = find(name)) member->read(field);
        });
        allow_only(others);
    }

    template <class T>
    T as() const {
        T item{};
        read(item);
        return item;
    }

    template <class T>
    T get(std::string_view key, T fallback) const {
        const auto member = find(key);
        return member ? member->as<T>() : fallback;
    }

private:
    [[noreturn]] void reject_with(const std::string& cause) const;
    void expect(bool holds, std::string_view kind) const;

    const nlohmann::json* node_;
    const nlohmann::json* root_;
};

/// Parsed JSON. Comments, a comma after the last entry and a word processor's quotes are accepted; a key that occurs
/// twice in one object is not.
class JsonDocument {
public:
    static constexpr size_t kMostDepth = 64;

    /// Errors give the line and column.
    explicit JsonDocument(std::string_view text);
    /// Takes any encoding that decode_text does. Errors name the file.
    static JsonDocument load(const Path& path);

    /// The text as it is parsed, with its slips mended and its lines where they were.
    static std::string mended(std::string_view text);

    JsonView root() const { return {*root_, *root_}; }

private:
    std::shared_ptr<nlohmann::json> root_;
};

/// Calls `use` for each entry of a list or an object as soon as it is parsed, so that only one is in memory at a time.
/// `key` is the entry's key or its index.
void for_each_json_entry(std::string_view text, FunctionRef<void(std::string_view key, JsonView entry)> use);

}  // namespace rc
