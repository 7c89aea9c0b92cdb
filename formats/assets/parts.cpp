#include "formats/assets/parts.hpp"

#include <algorithm>

#include "libs/text/strings.hpp"

namespace rc {

Options without_hidden(Options options) {
    for (auto& option : options) {
        if (option && lower_case(*option) == "hidden") option.reset();
    }
    return options;
}

void from_json(JsonView view, Value& value) {
    value = view.is_string() ? Value(view.string()) : Value(view.integer());
}

ValueType storage_of(i32 type) {
    constexpr i32 kStringType = 36;
    constexpr std::array kLongTypes = {49, 56, 71, 110, 115, 116};
    if (type == kStringType) return ValueType::text;
    return std::ranges::find(kLongTypes, type) != kLongTypes.end() ? ValueType::int64 : ValueType::int32;
}

void describe_single_swaps(OpcodeTable& table, Swaps& recolours) {
    constexpr size_t kSlots = 6;
    for (const size_t side : {0, 1}) {
        for (size_t slot = 0; slot < kSlots; ++slot) {
            const auto colour = [=](Io& io, Swaps& swaps) {
                if (io.reading()) swaps.resize(std::max(swaps.size(), slot + 1));
                if (slot >= swaps.size()) fail("there are at most {} pairs", kSlots);
                wire::uint16(io, swaps[slot][side]);
            };
            table.add(static_cast<int>(40 + side * 10 + slot), kOnly317, colour, recolours);
        }
    }
}

namespace wire {

void value_as(Io& io, ValueType type, Value& value) {
    const bool is_text = type == ValueType::text;
    if (io.reading()) value = is_text ? Value(std::string()) : Value(i64{0});
    if (std::holds_alternative<std::string>(value) != is_text) fail("a value must be of type {}", name_of(type));
    if (is_text) return text(io, std::get<std::string>(value));
    type == ValueType::int32 ? int32(io, std::get<i64>(value)) : int64(io, std::get<i64>(value));
}

void params(Io& io, Params& values) {
    list(uint8, [](Io& inner, ParamValue& entry) {
        constexpr std::array kTypes = {ValueType::int32, ValueType::text, ValueType::int64};
        auto code = static_cast<size_t>(std::ranges::find(kTypes, entry.type) - kTypes.begin());
        uint8(inner, code);
        if (code >= kTypes.size()) inner.in->reject("the value kind {} is unknown", code);
        if (inner.reading()) entry.type = kTypes[code];
        uint24(inner, entry.param);
        value_as(inner, entry.type, entry.value);
    })(io, values);
}

void sound_fade(Io& io, std::array<i32, 4>& fade) {
    each(uint8, uint16, uint8, uint16)(io, fade[0], fade[1], fade[2], fade[3]);
}

void conditional_option(Io& io, ConditionalOption& option) {
    fields(uint8, constant(-1), id16, id16, int32, int32, text)(io, option);
}

void conditional_sub_option(Io& io, ConditionalOption& option) {
    fields(uint8, uint16, id16, id16, int32, int32, text)(io, option);
}

}  // namespace wire
}  // namespace rc
