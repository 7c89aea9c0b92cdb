#include "formats/assets/interfaces.hpp"

#include <set>

#include "libs/text/strings.hpp"

namespace rc {
namespace {

constexpr i32 kItemCount = 4;
constexpr i32 kHasItem = 10;

/// "@red@" becomes "<col=ff0000>", and a backslash and an n become "<br>".
std::string with_old_school_tags(std::string_view text) {
    static const std::map<std::string_view, i32> kColours = {
        {"red", 0xFF0000}, {"gre", 0x00FF00}, {"blu", 0x0000FF}, {"yel", 0xFFFF00}, {"cya", 0x00FFFF},
        {"mag", 0xFF00FF}, {"whi", 0xFFFFFF}, {"bla", 0x000000}, {"lre", 0xFF9040}, {"dre", 0x800000},
        {"dbl", 0x000080}, {"or1", 0xFFB000}, {"or2", 0xFF7000}, {"or3", 0xFF3000}, {"gr1", 0xC0FF00},
        {"gr2", 0x80FF00}, {"gr3", 0x40FF00}};
    std::string tagged;
    // A tag holds to the end of its line.
    std::string closing;
    for (size_t taken = 1; !text.empty(); text.remove_prefix(std::exchange(taken, 1))) {
        if (text.size() > 4 && text[0] == '@' && text[4] == '@') {
            const std::string_view tag = text.substr(1, 3);
            if (kColours.contains(tag)) tagged += fmt::format("<col={:06x}>", kColours.at(tag));
            if (tag == "str" || tag == "end") tagged += tag == "str" ? "<str>" : "</str>";
            closing += tag == "str" ? "</str>" : "</col>";
            taken = 5;
        } else if (text.starts_with("\\n")) {
            tagged += std::exchange(closing, "") + "<br>";
            taken = 2;
        } else {
            tagged += text[0] == '<' ? "<lt>" : text[0] == '>' ? "<gt>" : text.substr(0, 1);
        }
    }
    return tagged;
}

/// Two opcodes name an inventory, which in Old School is an interface and then a component.
std::vector<i32> with_interfaces_named(const Library& library, std::span<const i32> program) {
    std::vector<i32> words;
    while (!program.empty()) {
        const i32 opcode = program.front();
        const size_t size = std::min(program.size(), 1 + program_operands(opcode, kRevision317));
        words.push_back(opcode);
        if ((opcode == kItemCount || opcode == kHasItem) && size > 1) {
            const Component* inventory = library.find(ComponentId(program[1]));
            words.push_back(inventory != nullptr ? inventory->parent : -1);
        }
        words.insert(words.end(), program.begin() + 1, program.begin() + static_cast<std::ptrdiff_t>(size));
        program = program.subspan(size);
    }
    return words;
}

std::vector<InterfacePart> load_tree(const Library& library, i32 interface) {
    std::vector<InterfacePart> parts;
    std::set<i32> seen;
    if (interface > INT16_MAX || !library.source().lists(Kind::component, interface)) return parts;
    for (std::vector<std::pair<i32, Component::Child>> waiting = {{-1, {interface}}}; !waiting.empty();) {
        const auto [layer, child] = waiting.back();
        waiting.pop_back();
        const Component* stored = seen.insert(child.id).second ? library.find(ComponentId(child.id)) : nullptr;
        if (stored == nullptr) continue;
        Component& own =
            parts.emplace_back(InterfacePart{ComponentId(interface << 16 | child.id), *stored, false}).component;
        own.parent = layer;
        own.position = {child.x, child.y};
        for (Component::Look* look : {&own.look, &own.active_look}) look->text = with_old_school_tags(look->text);
        for (std::vector<i32>& program : own.programs) program = with_interfaces_named(library, program);
        for (; !own.children.empty(); own.children.pop_back()) waiting.emplace_back(child.id, own.children.back());
    }
    return parts;
}

}  // namespace

std::vector<i32> interface_ids(const Source& source) {
    const bool is_old_school = source.build_of(Kind::component).era() == Era::old_school;
    const Library library(source);
    std::set<i32> ids;
    for (const i32 id : source.ids(Kind::component)) {
        const auto component = is_old_school ? nullptr : library.take(ComponentId(id));
        if (is_old_school || (component && component->parent == id)) ids.insert(is_old_school ? id >> 16 : id);
    }
    return {ids.begin(), ids.end()};
}

std::vector<InterfacePart> load_interface(const Library& library, i32 interface) {
    if (library.source().build_of(Kind::component).era() != Era::old_school) return load_tree(library, interface);
    std::vector<InterfacePart> parts;
    for (const i32 id : library.source().ids(Kind::component)) {
        const Component* component = id >> 16 == interface ? library.find(ComponentId(id)) : nullptr;
        if (component != nullptr) parts.push_back({ComponentId(id), *component});
    }
    return parts;
}

SpriteFrame sprite_frame_named(const Source& source, std::string_view name) {
    const size_t comma = name.rfind(',');
    if (comma == std::string_view::npos) return {};
    return {SpriteId(source.id_named(Kind::sprite, name.substr(0, comma)).value_or(-1)),
            static_cast<size_t>(parse_unsigned(name.substr(comma + 1)).value_or(0))};
}

size_t program_operands(i32 opcode, Build build) {
    if (opcode == kItemCount || opcode == kHasItem) return build.era() == Era::old_school ? 3 : 2;
    constexpr std::string_view kCounts = "011101110000021000001";
    return static_cast<size_t>(opcode) < kCounts.size()
               ? static_cast<size_t>(kCounts[static_cast<size_t>(opcode)] - '0')
               : 0;
}

}  // namespace rc
