// RuneLite's text layout: a file for each index, of key=value lines. It spells the reference table out instead of
// storing it, so index 255 is made again from those lines.

#include <algorithm>

#include "formats/cache/container.hpp"
#include "formats/cache/index.hpp"
#include "formats/cache/layouts.hpp"
#include "libs/base/error.hpp"
#include "libs/codec/checksum.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

i32 word(std::string_view text, i64 least = INT32_MIN, i64 most = UINT32_MAX) {
    const auto number = parse_integer(text);
    if (!number || *number < least || *number > most)
        fail("\"{:.40}\" is not a number from {} to {}", text, least, most);
    return static_cast<i32>(*number);
}

std::pair<std::string_view, std::string_view> split_setting(std::string_view line) {
    const size_t equals = line.find('=');
    if (equals == std::string_view::npos) fail("expected key=value");
    return {trim(line.substr(0, equals)), trim(line.substr(equals + 1))};
}

class FlatcacheStore final : public Store {
public:
    FlatcacheStore(const FileTree& tree, const std::string& folder) {
        for (int index = 0; index < kTableIndex; ++index) {
            const std::string name = fmt::format("{}{}{}", folder, index, kFlatcacheEnding);
            if (!tree.contains(name)) continue;
            within(tree.describe(name), [&] { parse(index, decode_text(tree.read(name))); });
        }
    }

    Layout layout() const override { return Layout::flatcache; }

    bool read(int index, i32 group, Bytes& out) const override {
        const auto found = containers_.find({index, group});
        if (found != containers_.end()) out = found->second;
        return found != containers_.end();
    }

private:
    void parse(int index, std::string_view text) {
        Index table;
        size_t number = 0;
        for (const std::string_view line : split(text, '\n')) {
            ++number;
            try {
                if (!trim(line).empty()) parse_line(index, line, table);
            } catch (const Error& error) {
                fail("line {}: {}", number, error.what());
            }
        }
        std::ranges::sort(table.groups, {}, &GroupEntry::id);
        containers_[{kTableIndex, index}] = pack_container(table.encode(), Compression::gzip);
    }

    void parse_line(int index, std::string_view line, Index& table) {
        const auto [key, value] = split_setting(line);
        if (key == "id") {
            table.groups.push_back({.id = word(value, 0, INT32_MAX)});
        } else if (key == "compression") {
            word(value, 0, 2);  // The container says it again.
        } else if (table.groups.empty()) {
            parse_header(key, value, table);
        } else if (key == "contents") {
            containers_[{index, table.groups.back().id}] = from_base64(value);
        } else {
            parse_group(key, value, table.groups.back());
        }
    }

    static void parse_header(std::string_view key, std::string_view value, Index& table) {
        if (key == "protocol") {
            table.protocol = word(value, 5, 7);
        } else if (key == "revision") {
            table.revision = word(value);
        } else if (key == "named") {
            table.named = lower_case(value) == "true";
        } else if (key != "crc") {
            fail("the key \"{:.40}\" is unknown", key);
        }
    }

    static void parse_group(std::string_view key, std::string_view value, GroupEntry& group) {
        if (key == "namehash") {
            group.name_hash = word(value);
        } else if (key == "revision") {
            group.version = word(value);
        } else if (key == "crc") {
            group.crc = static_cast<u32>(word(value));
        } else if (key == "file") {
            const auto [id, hash] = split_setting(value);
            group.files.push_back({word(id, 0, INT32_MAX), word(hash)});
        } else {
            fail("the key \"{:.40}\" is unknown", key);
        }
    }

    Containers containers_;
};

std::string describe_index(int index, ByteSpan stored_table, const Containers& containers) {
    const Container container = Container::parse(stored_table);
    Bytes plain;
    container.unpack(nullptr, plain);
    const Index table = Index::decode(plain);
    std::string text =
        fmt::format("protocol={}\nrevision={}\ncompression={}\ncrc={}\nnamed={}\n", table.protocol, table.revision,
                    static_cast<int>(container.compression), static_cast<i32>(crc32_of(container.body)), table.named);
    for (const GroupEntry& group : table.groups) {
        text += fmt::format("id={}\nnamehash={}\nrevision={}\ncrc={}\n", group.id, group.name_hash, group.version,
                            static_cast<i32>(group.crc));
        const auto stored = containers.find({index, group.id});
        const bool present = stored != containers.end() && !stored->second.empty();
        if (present) text += fmt::format("contents={}\n", to_base64(stored->second));
        text += fmt::format("compression={}\n", present ? stored->second.front() : 0);
        for (const FileEntry& file : group.files) text += fmt::format("file={}={}\n", file.id, file.name_hash);
    }
    return text;
}

}  // namespace

std::unique_ptr<Store> open_flatcache_store(const FileTree& tree, const std::string& folder) {
    return std::make_unique<FlatcacheStore>(tree, folder);
}

FileMap flatcache_files(const Containers& containers) {
    FileMap files;
    for (const auto& [place, container] : containers) {
        if (place.first != kTableIndex || place.second == kTableIndex) continue;
        const std::string text = describe_index(place.second, container, containers);
        files[fmt::format("{}{}", place.second, kFlatcacheEnding)] = copy_of(bytes_of(text));
    }
    return files;
}

}  // namespace rc
