#pragma once

#include <string>

#include "libs/base/fields.hpp"

namespace rc {

/// Writes JSON text as it goes, with no tree in between. The result is always valid UTF-8.
class JsonWriter {
public:
    /// Objects and lists nested less than `open_depth` deep get a line an entry. The default is one line in all.
    explicit JsonWriter(int open_depth = 0) : open_depth_(open_depth) {}

    JsonWriter& key(std::string_view name);

    template <class Fill>
    void object(Fill&& fill) {
        begin('{');
        fill();
        end('}');
    }

    template <class Fill>
    void list(Fill&& fill) {
        begin('[');
        fill();
        end(']');
    }

    /// Writes numbers, ids, named enums, strings, optionals, variants, ranges, structs with RC_FIELDS, and any type
    /// with a `to_json(JsonWriter&, const T&)` beside it.
    template <class T>
    void value(const T& item) {
        if constexpr (requires { to_json(*this, item); }) {
            to_json(*this, item);
        } else if constexpr (std::is_same_v<T, bool>) {
            raw(item ? "true" : "false");
        } else if constexpr (NamedEnum<T>) {
            string(name_of(item));
        } else if constexpr (std::is_same_v<T, u64>) {
            raw(std::to_string(item));
        } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T> || kIsId<T>) {
            integer(number_in(item));
        } else if constexpr (std::is_floating_point_v<T>) {
            real(item);
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            string(item);
        } else if constexpr (kIsA<T, std::optional>) {
            item ? value(*item) : raw("null");
        } else if constexpr (kIsA<T, std::variant>) {
            std::visit([this](const auto& held) { this->value(held); }, item);
        } else if constexpr (HasFields<T>) {
            object([&] { fields(item); });
        } else {
            list([&] {
                for (const auto& element : item) value(element);
            });
        }
    }

    template <class T>
    void field(std::string_view name, const T& item) {
        key(name).value(item);
    }

    /// A struct's fields, into the object that is open.
    template <HasFields T>
    void fields(const T& record) {
        for_each_field(record, [this](std::string_view name, const auto& item) { this->field(name, item); });
    }

    /// A value that is JSON text already.
    void raw(std::string_view json);
    /// Ends a top-level value with a line end, as in JSON Lines.
    void end_line();

    const std::string& text() const { return text_; }
    std::string take();

private:
    void begin(char bracket);
    void end(char bracket);
    void separate();
    void new_line();
    void integer(i64 number);
    /// The shortest text that reads back the same. What JSON has no number for becomes "nan", "inf" or "-inf".
    void real(float number);
    void real(double number);
    void string(std::string_view text);

    std::string text_;
    int open_depth_;
    int depth_ = 0;
    bool first_ = true;
    bool after_key_ = false;
};

template <class T>
std::string json_text(const T& item) {
    JsonWriter out;
    out.value(item);
    return out.take();
}

}  // namespace rc
