#include "formats/assets/opcode_table.hpp"

#include <algorithm>
#include <map>

#include "libs/text/encoding.hpp"

namespace rc {

OpcodeTable::OpcodeTable(const void* defaults) : defaults_(defaults) {}

OpcodeTable::~OpcodeTable() = default;

bool OpcodeTable::same(const std::string& a, const std::string& b) {
    return a == b || composed(a) == composed(b);
}

bool OpcodeTable::same(const std::variant<i64, std::string>& a, const std::variant<i64, std::string>& b) {
    const auto* left = std::get_if<std::string>(&a);
    const auto* right = std::get_if<std::string>(&b);
    return left != nullptr && right != nullptr ? same(*left, *right) : a == b;
}

bool OpcodeTable::differs(const Part& part, const void* a, const void* b) {
    return !part.equal(at(a, part.offset), at(b, part.offset));
}

size_t OpcodeTable::count_differences(const Line& line, const void* a, const void* b) {
    return static_cast<size_t>(
        std::ranges::count_if(line.parts, [&](const Part& part) { return differs(part, a, b); }));
}

size_t OpcodeTable::offset_of(const void* value) const {
    return static_cast<size_t>(static_cast<const char*>(value) - static_cast<const char*>(defaults_));
}

void OpcodeTable::add_field(const Field& field) {
    if (std::ranges::find(fields_, field.name, &Field::name) == fields_.end()) fields_.push_back(field);
}

void OpcodeTable::add_line(int opcode, Builds builds, std::initializer_list<Part> parts,
                           std::function<void(Io&, void*)> transfer) {
    lines_.push_back({opcode, builds, parts, std::move(transfer)});
}

void OpcodeTable::finish() {
    // JSON follows the order of the struct.
    std::ranges::sort(fields_, {}, [](const Field& field) { return field.whole.offset; });
    for (const Line& line : lines_) {
        const auto opcode = static_cast<size_t>(line.opcode);
        by_opcode_[static_cast<size_t>(Era::runescape_2)].at(opcode).push_back(&line);
        if (line.builds == kOnly317) continue;
        by_opcode_[static_cast<size_t>(Era::old_school)].at(opcode).push_back(&line);
        for (const Part& part : line.parts)
            fields_[static_cast<size_t>(&field_of(part) - fields_.data())].is_of_old_school = true;
    }
}

const std::vector<const OpcodeTable::Line*>& OpcodeTable::lines_of(int opcode, Build build) const {
    return by_opcode_[static_cast<size_t>(build.era())][static_cast<size_t>(opcode)];
}

const OpcodeTable::Field& OpcodeTable::field_of(const Part& part) const {
    return *std::prev(
        std::ranges::upper_bound(fields_, part.offset, {}, [](const Field& field) { return field.whole.offset; }));
}

const OpcodeTable::Line* OpcodeTable::line_for(int opcode, Build build) const {
    const auto& lines = lines_of(opcode, build);
    for (const Line* line : lines) {
        if (line->builds.contains(build)) return line;
    }
    // Outside its builds, an opcode has the meaning that is nearest in time.
    if (lines.empty()) return nullptr;
    return build < lines.front()->builds.first ? lines.front() : lines.back();
}

void OpcodeTable::read(Io& io, void* record) const {
    read_lines(io, record, true);
}

void OpcodeTable::read_lines(Io& io, void* record, bool to_terminator) const {
    while (to_terminator || !io.in->done()) {
        const int opcode = io.in->read_u8();
        if (opcode == 0) return;
        const Line* line = line_for(opcode, io.build);
        if (line == nullptr) fail("opcode {}: offset {}: the opcode is unknown", opcode, io.in->offset() - 1);
        const Build first = lines_of(opcode, io.build).front()->builds.first;
        if (first > io.newest_opcode.first) io.newest_opcode = {first, opcode};
        try {
            line->transfer(io, record);
        } catch (const Error& error) {
            fail("opcode {}: {}", opcode, error.what());
        }
    }
}

void OpcodeTable::write(Io& io, const void* record, void* scratch) const {
    // Lines of the build come first, and among them those that say the most.
    std::multimap<std::pair<bool, i64>, const Line*> candidates;
    for (const Line& line : lines_) {
        const auto differences = static_cast<i64>(count_differences(line, record, defaults_));
        if (differences == 0 || line_for(line.opcode, io.build) != &line) continue;
        candidates.emplace(std::pair(!line.builds.contains(io.build), -differences), &line);
    }
    // Each line written is read back into `scratch`, which so shows what is still missing.
    std::map<const Line*, Bytes> written;
    std::map<std::string_view, std::string> causes;
    for (const auto& [rank, line] : candidates) {
        if (count_differences(*line, record, scratch) == 0) continue;
        try {
            ByteWriter out;
            Io writing{.out = &out, .build = io.build, .id = io.id};
            line->transfer(writing, const_cast<void*>(record));  // Writing changes nothing.
            ByteReader in(out.bytes());
            Io reading{.in = &in, .build = io.build, .id = io.id, .count_overflow = writing.count_overflow};
            read_lines(reading, scratch, false);
            written[line] = out.take();
        } catch (const Error& error) {
            for (const Part& part : line->parts) causes.emplace(field_of(part).name, error.what());
        }
    }
    for (const Field& field : fields_) {
        if (!differs(field.whole, record, scratch)) continue;
        causes.emplace(field.name, fmt::format("build {} has no way to store this value", io.build));
        fail("{}: {}", field.name, causes[field.name]);
    }
    for (const auto& [line, bytes] : written) io.out->write_bytes(bytes);
    io.out->write_u8(0);
}

std::vector<std::string_view> OpcodeTable::restrict_to(Build build, void* record) const {
    std::vector<std::string_view> dropped;
    for (const Field& field : fields_) {
        const auto stores_it = [&](const Line& line) {
            return line.builds.contains(build) &&
                   std::ranges::any_of(line.parts, [&](const Part& part) { return &field_of(part) == &field; });
        };
        if (!differs(field.whole, record, defaults_) || std::ranges::any_of(lines_, stores_it)) continue;
        field.whole.copy(at(record, field.whole.offset), at(defaults_, field.whole.offset));
        dropped.push_back(field.name);
    }
    return dropped;
}

void OpcodeTable::walk_links(const void* record, LinkWalk& walk) const {
    for (const Field& field : fields_) field.walk_links(walk, field.name, at(record, field.whole.offset));
}

void OpcodeTable::write_json(JsonWriter& out, const void* record, std::string_view except) const {
    for (const Field& field : fields_) {
        if (!field.is_of_old_school && !differs(field.whole, record, defaults_)) continue;
        if (field.name != except) field.write_json(out.key(field.name), at(record, field.whole.offset));
    }
}

void OpcodeTable::read_json(JsonView view, void* record, std::vector<std::string_view> other_keys) const {
    for (const Field& field : fields_) {
        other_keys.push_back(field.name);
        if (const auto member = view.find(field.name)) field.read_json(*member, at(record, field.whole.offset));
    }
    view.allow_only(other_keys);
}

std::vector<std::pair<int, Builds>> OpcodeTable::opcodes() const {
    std::vector<std::pair<int, Builds>> all;
    for (const Line& line : lines_) all.emplace_back(line.opcode, line.builds);
    return all;
}

}  // namespace rc
