// The game's own layout. An index file has six bytes a group: its size and its first sector. The data file is a row of
// 520-byte sectors, each headed by the group, the part number, the next sector and the index. The jag layout counts
// that index from 1.

#include <algorithm>
#include <array>

#include "formats/cache/jag_files.hpp"
#include "formats/cache/layouts.hpp"
#include "libs/base/byte_reader.hpp"
#include "libs/base/byte_writer.hpp"

namespace rc {
namespace {

constexpr size_t kSectorSize = 520;
constexpr size_t kEntrySize = 6;

/// Groups above 65,535 take four bytes in a sector's header, not two.
bool is_extended(i32 group) {
    return group > 0xFFFF;
}

size_t payload_size(i32 group) {
    return kSectorSize - (is_extended(group) ? 10 : 8);
}

int sector_index(int index, Layout layout) {
    return layout == Layout::jag ? index + 1 : index;
}

std::string index_file(int index) {
    return fmt::format("{}{}", kDiskIndexFile, index);
}

class DiskStore final : public LiveStore {
public:
    DiskStore(const FileTree& tree, const StorePlace& place)
        : LiveStore(tree),
          layout_(place.layout),
          data_name_(place.folder + std::string(data_file_of(layout_))),
          data_(tree.open(data_name_)) {
        const int needed = layout_ == Layout::jag ? 0 : UINT8_MAX;
        for (int index = 0; index <= UINT8_MAX; ++index) {
            const std::string name = place.folder + index_file(index);
            if (tree.contains(name) || index == needed) entries_[static_cast<size_t>(index)] = tree.read(name);
        }
    }

    Layout layout() const override { return layout_; }

    std::vector<i32> stored_groups(int index) const override {
        std::vector<i32> groups;
        ByteReader entries(entries_[static_cast<size_t>(index)]);
        for (i32 group = 0; !is_extended(group) && entries.remaining() >= kEntrySize; ++group) {
            const i32 size = entries.read_u24();
            if (entries.read_u24() != 0 && size != 0) groups.push_back(group);
        }
        return groups;
    }

    bool read(int index, i32 group, Bytes& out) const override {
        const ByteSpan entries = entries_[static_cast<size_t>(index)];
        const size_t at = static_cast<size_t>(group) * kEntrySize;
        if (at >= entries.size()) return false;
        if (at + kEntrySize > entries.size()) fail("{}{} is cut short", kDiskIndexFile, index);
        ByteReader entry(entries.subspan(at));
        const auto size = static_cast<size_t>(entry.read_u24());
        const i32 sector = entry.read_u24();
        if (sector == 0 || size == 0) return false;
        if (size > data_.size()) fail("its size, {}, is larger than {}", size, data_file_of(layout_));
        read_chain(index, group, sector, size, out);
        return true;
    }

private:
    std::vector<std::string> files_of(int /*index*/, i32 /*group*/) const override { return {data_name_}; }

    /// Sectors mostly follow each other, so they are fetched in runs.
    void read_chain(int index, i32 group, i32 sector, size_t size, Bytes& out) const {
        constexpr size_t kRunSectors = 32;
        std::array<u8, kRunSectors * kSectorSize> run;  // NOLINT(*-member-init): filled before it is read.
        ByteReader in({});
        out.clear();
        for (i32 part = 0, run_sector = -1; out.size() < size; ++part, ++run_sector) {
            const size_t left = size - out.size();
            if (sector == 0) fail("its sectors end {} bytes early", left);
            if (sector != run_sector || in.done()) {
                const size_t sectors = std::min(kRunSectors, (left - 1) / payload_size(group) + 1);
                const auto wanted = std::span(run).first(sectors * kSectorSize);
                in = ByteReader(wanted.first(data_.read_at(static_cast<u64>(sector) * kSectorSize, wanted)));
                run_sector = sector;
            }
            const size_t count = std::min(left, payload_size(group));
            if (in.remaining() < kSectorSize - payload_size(group) + count) {
                fail("sector {} lies past the end of {}", sector, data_file_of(layout_));
            }
            const i32 its_group = is_extended(group) ? in.read_i32() : in.read_u16();
            const i32 its_part = in.read_u16();
            const i32 next = in.read_u24();
            const int its_index = in.read_u8() - sector_index(0, layout_);
            if (its_group != group || its_part != part || its_index != index) {
                fail("sector {} holds part {} of group {}/{}, expected part {}", sector, its_part, its_index, its_group,
                     part);
            }
            const ByteSpan payload = in.read_bytes(count);
            out.insert(out.end(), payload.begin(), payload.end());
            sector = next;
        }
    }

    Layout layout_;
    std::string data_name_;
    TreeFile data_;
    std::array<Bytes, 256> entries_;
};

/// `data` starts at the sector `first`. Gives the group's entry for its index file.
Bytes append_sectors(int index, i32 group, ByteSpan container, Layout layout, size_t first, ByteWriter& data) {
    const i32 most_group = layout == Layout::jag ? UINT16_MAX : 1 << 24;
    if (group > most_group) fail("the {} layout holds no group above {}", name_of(layout), most_group);
    ByteWriter entry;
    entry.write_u24(std::ssize(container));
    entry.write_u24(container.empty() ? 0 : static_cast<i64>(first + data.size() / kSectorSize));
    for (i64 part = 0; !container.empty(); ++part) {
        const ByteSpan payload = container.first(std::min(container.size(), payload_size(group)));
        container = container.subspan(payload.size());
        const auto next = static_cast<i64>(first + data.size() / kSectorSize + 1);
        data.write_unsigned(is_extended(group) ? 4 : 2, group);
        data.write_u16(part);
        data.write_u24(container.empty() ? 0 : next);
        data.write_u8(sector_index(index, layout));
        data.write_bytes(payload);
        data.write_bytes(Bytes(payload_size(group) - payload.size()));
    }
    return entry.take();
}

}  // namespace

std::unique_ptr<Store> open_disk_store(const FileTree& tree, const StorePlace& place) {
    return std::make_unique<DiskStore>(tree, place);
}

void update_disk_files(const OutputFolder& folder, const Containers& changes, Layout layout) {
    const Path name = data_file_of(layout);
    const size_t first =
        std::max<size_t>((std::filesystem::file_size(folder.staged(name)) + kSectorSize - 1) / kSectorSize, 1);
    ByteWriter data;
    for (const auto& change : changes) {
        const int index = change.first.first;
        const i32 group = change.first.second;
        const Bytes entry = within(fmt::format("group {}/{}", index, group),
                                   [&] { return append_sectors(index, group, change.second, layout, first, data); });
        folder.write_at(index_file(index), static_cast<u64>(group) * kEntrySize, entry);
    }
    folder.write_at(name, first * kSectorSize, data.bytes());
}

FileMap disk_files(const Containers& containers, Layout layout) {
    ByteWriter data;
    data.write_bytes(Bytes(kSectorSize));  // Sector 0 stands for "none".
    std::map<int, ByteWriter> entries;
    for (int index = 0; layout == Layout::jag && index < jag::kFirstExtraIndex; ++index) entries[index];
    for (const auto& [place, container] : containers) {
        const int index = place.first;
        const i32 group = place.second;
        if (index == 255) entries.try_emplace(group);  // Every index has its file, even with no groups.
        within(fmt::format("group {}/{}", index, group), [&, &bytes = container] {
            const Bytes entry = append_sectors(index, group, bytes, layout, 0, data);
            ByteWriter& file = entries[index];
            file.write_bytes(Bytes(static_cast<size_t>(group) * kEntrySize - file.size()));
            file.write_bytes(entry);
        });
    }
    FileMap files;
    files[std::string(data_file_of(layout))] = data.take();
    for (auto& [index, entry] : entries) files[index_file(index)] = entry.take();
    return files;
}

}  // namespace rc
