#pragma once

// A definition is a list of opcodes, each followed by its values, up to opcode 0. One table of opcode, builds, wire
// type and fields describes a type, and decoding, encoding and JSON all follow from it.

#include <cmath>
#include <functional>
#include <variant>

#include "formats/assets/links.hpp"
#include "formats/assets/wire.hpp"
#include "libs/json/view.hpp"
#include "libs/json/writer.hpp"

/// Names a field in a line of `describe(table, record)`.
#define RC_FIELD(name) table.field(#name, record.name)

namespace rc {

/// It knows a record's fields by their offsets, so one engine serves every type.
class OpcodeTable {
public:
    /// `defaults` is the record whose fields the lines will name. It must outlive the table.
    explicit OpcodeTable(const void* defaults);
    ~OpcodeTable();

    /// Gives a field its JSON name. Lines may then use it whole, or an element of it.
    template <class T>
    T& field(std::string_view name, T& value) {
        add_field({name, part(value), [](JsonWriter& out, const void* at) { out.value(*static_cast<const T*>(at)); },
                   [](JsonView view, void* at) { view.read(*static_cast<T*>(at)); },
                   [](LinkWalk& walk, std::string_view own, const void* at) {
                       walk.member(own, *static_cast<const T*>(at));
                   }});
        return value;
    }

    /// Adds a line; those of one opcode go in order of build. The reader takes the line of its build, or else the
    /// opcode's first or last: so a new opcode is accepted in any build. Only revision 317 takes a line that is for it
    /// alone. The writer prefers lines of its build.
    template <class Wire, class... Fields>
    void add(int opcode, Builds builds, Wire wire, Fields&... fields) {
        const auto transfer = [=]<size_t... I>(std::index_sequence<I...>, std::array<size_t, sizeof...(I)> offsets) {
            return [=](Io& io, void* record) {
                if (!io.reading()) io.out->write_u8(opcode);
                wire(io, *static_cast<Fields*>(at(record, offsets[I]))...);
            };
        };
        add_line(opcode, builds, {part(fields)...},
                 transfer(std::index_sequence_for<Fields...>(), {offset_of(&fields)...}));
    }

    template <class Wire, class... Fields>
    void add(int opcode, Wire wire, Fields&... fields) requires(!std::is_same_v<Wire, Builds>) {
        add(opcode, Builds(), wire, fields...);
    }

    /// A line for each element of an array, with opcodes from `first` up.
    template <class Wire, class Array>
    void add_each(int first, Builds builds, Wire wire, Array& elements) {
        for (auto& element : elements) add(first++, builds, wire, element);
    }

    /// An opcode that occurs once for each entry of a list.
    template <class Wire, class Entry>
    void add_repeated(int opcode, Builds builds, Wire wire, std::vector<Entry>& entries) {
        const auto transfer = [=, offset = offset_of(&entries)](Io& io, void* record) {
            auto& all = *static_cast<std::vector<Entry>*>(at(record, offset));
            if (io.reading()) return wire(io, all.emplace_back());
            for (Entry& entry : all) {
                io.out->write_u8(opcode);
                wire(io, entry);
            }
        };
        add_line(opcode, builds, {part(entries)}, transfer);
    }

    /// Ends the description.
    void finish();

    void read(Io& io, void* record) const;
    /// Writes the fewest lines that turn the defaults into the record, and fails with the field if none do.
    /// `scratch` is another record, which holds the defaults.
    void write(Io& io, const void* record, void* scratch) const;
    /// Resets the fields that no line of this build has, and gives the names of those that changed.
    std::vector<std::string_view> restrict_to(Build build, void* record) const;

    void walk_links(const void* record, LinkWalk& walk) const;

    /// Into the object that is open, leaving out `except`. A field that only revision 317 has is there if it is in use.
    void write_json(JsonWriter& out, const void* record, std::string_view except = {}) const;
    void read_json(JsonView view, void* record, std::vector<std::string_view> other_keys) const;

    /// Every line's opcode and builds.
    std::vector<std::pair<int, Builds>> opcodes() const;

private:
    /// A field, or an element of one.
    struct Part {
        size_t offset;
        bool (*equal)(const void*, const void*);
        void (*copy)(void*, const void*);
    };

    struct Field {
        std::string_view name;
        Part whole;
        void (*write_json)(JsonWriter&, const void*);
        void (*read_json)(JsonView, void*);
        void (*walk_links)(LinkWalk&, std::string_view name, const void*);
        bool is_of_old_school = false;
    };

    struct Line {
        int opcode;
        Builds builds;
        std::vector<Part> parts;
        /// Reading starts after the opcode; writing includes it.
        std::function<void(Io&, void*)> transfer;
    };

    /// An accent is stored with its letter, also where it was given apart from it.
    static bool same(const std::string& a, const std::string& b);
    static bool same(const std::variant<i64, std::string>& a, const std::variant<i64, std::string>& b);

    /// As ==, except that a stored float that is not a number equals its own copy.
    template <class T>
    static bool same(const T& a, const T& b) {
        if constexpr (std::is_floating_point_v<T>) {
            return a == b || (std::isnan(a) && std::isnan(b));
        } else if constexpr (kIsA<T, std::optional>) {
            return a && b ? same(*a, *b) : a.has_value() == b.has_value();
        } else if constexpr (HasFields<T>) {
            bool all = false;
            a.apply_fields([&](const auto&... left) {
                b.apply_fields([&](const auto&... right) { all = (same(left, right) && ...); });
            });
            return all;
        } else if constexpr (requires { a.begin(); }) {
            return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                              [](const auto& left, const auto& right) { return same(left, right); });
        } else {
            return a == b;
        }
    }

    template <class T>
    Part part(const T& value) const {
        return {offset_of(&value),
                [](const void* a, const void* b) { return same(*static_cast<const T*>(a), *static_cast<const T*>(b)); },
                [](void* to, const void* from) { *static_cast<T*>(to) = *static_cast<const T*>(from); }};
    }

    static void* at(void* record, size_t offset) { return static_cast<char*>(record) + offset; }
    static const void* at(const void* record, size_t offset) { return static_cast<const char*>(record) + offset; }
    static bool differs(const Part& part, const void* a, const void* b);
    static size_t count_differences(const Line& line, const void* a, const void* b);
    size_t offset_of(const void* value) const;
    void add_field(const Field& field);
    void add_line(int opcode, Builds builds, std::initializer_list<Part> parts,
                  std::function<void(Io&, void*)> transfer);
    const Field& field_of(const Part& part) const;
    const std::vector<const Line*>& lines_of(int opcode, Build build) const;
    const Line* line_for(int opcode, Build build) const;
    void read_lines(Io& io, void* record, bool to_terminator) const;

    const void* defaults_;
    std::vector<Field> fields_;
    std::vector<Line> lines_;
    /// For each era.
    std::array<std::array<std::vector<const Line*>, 256>, 2> by_opcode_;
};

/// A definition type has `void describe(OpcodeTable&, T&)` beside it.
template <class T>
concept Definition = requires(OpcodeTable& table, T& record) {
    describe(table, record);
};

template <Definition T>
const OpcodeTable& opcode_table() {
    struct Described {
        T defaults;
        OpcodeTable table{&defaults};

        Described() {
            describe(table, defaults);
            table.finish();
        }
    };
    static const Described kDescribed;
    return kDescribed.table;
}

template <Definition T>
void transfer_opcodes(Io& io, T& record) {
    if (io.reading()) return opcode_table<T>().read(io, &record);
    T scratch;
    opcode_table<T>().write(io, &record, &scratch);
}

template <Definition T>
void transfer(Io& io, T& record) {
    transfer_opcodes(io, record);
}

}  // namespace rc
