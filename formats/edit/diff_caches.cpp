#include "formats/edit/diff_caches.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "formats/assets/parts.hpp"
#include "formats/edit/record_links.hpp"
#include "formats/edit/record_names.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// A short list of plain values, such as a position, reads best whole.
bool is_short(JsonView list) {
    const auto items = list.items();
    return items.size() <= 16 && std::ranges::none_of(items, &JsonView::is_object);
}

void diff_as_sets(JsonView before, JsonView after, const std::string& path, std::vector<FieldChange>& changes) {
    std::map<std::string, int> surplus;
    for (const JsonView item : before.items()) --surplus[item.text()];
    for (const JsonView item : after.items()) ++surplus[item.text()];
    for (const auto& [text, count] : surplus) {
        for (int i = 0; i < std::abs(count); ++i)
            changes.push_back(count < 0 ? FieldChange{path + "[]", text, {}} : FieldChange{path + "[]", {}, text});
    }
}

void diff_values(std::optional<JsonView> before, std::optional<JsonView> after, const std::string& path,
                 std::vector<FieldChange>& changes) {
    if (before == after) return;
    const bool both = before && after;
    if (both && before->is_object() && after->is_object()) {
        std::set<std::string_view> keys;
        for (const JsonView side : {*before, *after}) {
            for (const auto& [key, member] : side.members()) keys.insert(key);
        }
        for (const std::string_view key : keys) {
            diff_values(before->find(key), after->find(key), fmt::format("{}{}{}", path, path.empty() ? "" : ".", key),
                        changes);
        }
    } else if (both && before->is_list() && after->is_list() && !(is_short(*before) && is_short(*after))) {
        if (before->size() != after->size()) return diff_as_sets(*before, *after, path, changes);
        for (size_t i = 0; i < before->size(); ++i) {
            if ((*before)[i] != (*after)[i])
                diff_values((*before)[i], (*after)[i], fmt::format("{}[{}]", path, i), changes);
        }
    } else {
        const auto text = [](const std::optional<JsonView>& side) {
            return side ? std::optional(side->text()) : std::nullopt;
        };
        changes.push_back({path, text(before), text(after)});
    }
}

/// Whether equal bytes are equal records in these two builds.
bool reads_alike(const KindInfo& kind, Build one, Build other) {
    if (one.era() != other.era()) return false;
    const auto lies_between = [&](Build first) {
        return std::min(one, other) < first && first <= std::max(one, other);
    };
    if (std::ranges::any_of(kind.breaks, lies_between)) return false;
    // An opcode with one meaning has it in every build.
    std::set<int> seen;
    for (const auto& [opcode, builds] :
         kind.codec.table != nullptr ? kind.codec.table().opcodes() : std::vector<std::pair<int, Builds>>()) {
        if (!seen.insert(opcode).second && lies_between(builds.first)) return false;
    }
    return true;
}

/// Whether both caches store the same bytes for a group, and take them to be the same things.
bool is_unchanged(const CacheSource& before, const CacheSource& after, int index, i32 id) {
    const GroupEntry* old_entry = before.cache().find(index, id);
    const GroupEntry* new_entry = after.cache().find(index, id);
    if (old_entry == nullptr || new_entry == nullptr || old_entry->crc != new_entry->crc ||
        old_entry->name_hash != new_entry->name_hash ||
        !std::ranges::equal(old_entry->files, new_entry->files, {}, &FileEntry::id, &FileEntry::id))
        return false;
    const KindInfo* kind = before.kind_of(index, *old_entry);
    if (kind != after.kind_of(index, *new_entry)) return false;
    if (kind != nullptr && !reads_alike(*kind, before.build_of(kind->kind), after.build_of(kind->kind))) return false;
    if (index == kMapIndex &&
        (before.dialect().terrain < kFirstWideTerrainBuild) != (after.dialect().terrain < kFirstWideTerrainBuild))
        return false;
    if (before.cache().view() != nullptr || after.cache().view() != nullptr) {
        const Group one = before.cache().read(index, *old_entry);
        const Group other = after.cache().read(index, *new_entry);
        return one.state == other.state && one.state != GroupState::damaged &&
               std::ranges::equal(one.files, other.files, std::ranges::equal);
    }
    std::array<Bytes, 2> stored;
    try {
        return before.cache().store().read(index, id, stored[0]) == after.cache().store().read(index, id, stored[1]) &&
               stored[0] == stored[1];
    } catch (const Error&) {
        return false;  // The dump reports it.
    }
}

/// A dump's lines one by one, made ahead on all threads.
class Lines {
public:
    Lines(const CacheSource& source, std::string_view subject, const DumpOptions& options, const Jobs& jobs,
          GapLog& gaps)
        : dumper_(source, subject, options, gaps), jobs_(jobs.threads()) {}

    const DumpLine* peek() {
        constexpr size_t kAhead = 256;
        while (ready_.empty() && next_ < dumper_.pieces()) {
            const size_t count = std::min(kAhead, dumper_.pieces() - next_);
            for (auto& lines : jobs_.map("", count, [&](size_t i) { return dumper_.piece(next_ + i); })) {
                std::ranges::move(lines, std::back_inserter(ready_));
            }
            next_ += count;
        }
        return ready_.empty() ? nullptr : &ready_.front();
    }

    void pop() { ready_.pop_front(); }

private:
    Dumper dumper_;
    Jobs jobs_;
    size_t next_ = 0;
    std::deque<DumpLine> ready_;
};

RecordChange change_of(std::string_view subject, const DumpLine* before, const DumpLine* after) {
    const DumpLine& latest = after != nullptr ? *after : *before;
    const JsonDocument document(latest.json);
    RecordChange change{after == nullptr ? ChangeType::removed : ChangeType::added, subject, latest.subject,
                        latest.order};
    if (const auto name = document.root().find("name"); name && name->is_string() && name->string() != kNoName)
        change.name = name->string();
    if (before != nullptr && after != nullptr) {
        change.type = ChangeType::changed;
        change.fields = diff_json(JsonDocument(before->json).root(), document.root());
        // An absent closing byte says the same as a zero, and a list in another order is still a change.
        if (change.fields.empty()) change.fields.push_back({"(the order of a list)", {}, {}});
        std::erase_if(change.fields, [](const FieldChange& field) {
            return field.field == "terrain.closing_flags" &&
                   std::set{field.before, field.after} == std::set<std::optional<std::string>>{"null", "0"};
        });
    }
    return change;
}

/// For an id, or a short list of them, as JSON text.
std::string names_in(const Source& source, Kind kind, const std::optional<std::string>& text) {
    const JsonDocument value(text.value_or("null"));
    std::vector<std::string> names;
    for (const JsonView id : value.root().is_list() ? value.root().items() : std::vector{value.root()}) {
        const std::string name = id.is_number() && id.integer() >= 0 ? record_name(source, kind, id.as<i32>()) : "";
        if (!name.empty()) names.push_back(name);
    }
    return join(names, ", ");
}

void add_names(const Source& before, const Source& after, Kind kind, RecordChange& change) {
    if (change.name.empty())
        change.name =
            record_name(change.type == ChangeType::removed ? before : after, kind, static_cast<i32>(change.id));
    const auto links = link_fields(kind);
    for (FieldChange& field : change.fields) {
        const auto link =
            links.find(field.field.substr(0, field.field.ends_with(']') ? field.field.find('[') : std::string::npos));
        if (link == links.end()) continue;
        field.name_before = names_in(before, link->second, field.before);
        field.name_after = names_in(after, link->second, field.after);
    }
}

}  // namespace

std::vector<GroupChange> diff_groups(const CacheSource& before, const CacheSource& after) {
    std::vector<GroupChange> changes;
    const Cache& old_cache = before.cache().stored();
    const Cache& new_cache = after.cache().stored();
    if (before.dialect().build.era() != after.dialect().build.era()) return changes;
    for (const auto& [index, table] : new_cache.indexes()) {
        const bool is_of_keys = index == kMapIndex && table.named;
        for (const GroupEntry& entry : table.groups) {
            const GroupEntry* earlier = old_cache.find(index, entry.id);
            if (earlier == nullptr || earlier->name_hash != entry.name_hash ||
                (earlier->crc == entry.crc && earlier->version == entry.version))
                continue;
            GroupChange& change = changes.emplace_back(GroupChange{.place = {index, entry.id},
                                                                   .versions = {earlier->version, entry.version},
                                                                   .has_other_bytes = earlier->crc != entry.crc});
            if (!is_of_keys) continue;
            if (const auto part = after.maps().part_at(entry.id, 0)) change.square = part->first;
            const Group one = old_cache.read(index, *earlier);
            const Group other = new_cache.read(index, entry);
            if (one.state == GroupState::absent || other.state == GroupState::absent) continue;
            change.is_encrypted = {one.key || one.locked(), other.key || other.locked()};
            change.has_other_key = one.key && other.key && one.key != other.key;
        }
    }
    return changes;
}

std::vector<FieldChange> diff_json(JsonView before, JsonView after) {
    std::vector<FieldChange> changes;
    diff_values(before, after, "", changes);
    return changes;
}

void diff_caches(const CacheSource& before, const CacheSource& after, std::string_view subject, const Jobs& jobs,
                 GapLog& gaps, FunctionRef<void(const RecordChange&)> report) {
    const DumpOptions options{.full = true, .skips = [&](int index, const GroupEntry& group) {
                                  return is_unchanged(before, after, index, group.id);
                              }};
    Lines old_lines(before, subject, options, jobs, gaps);
    Lines new_lines(after, subject, options, jobs, gaps);
    while (old_lines.peek() != nullptr || new_lines.peek() != nullptr) {
        const DumpLine* old_line = old_lines.peek();
        const DumpLine* new_line = new_lines.peek();
        if (old_line != nullptr && new_line != nullptr && old_line->order != new_line->order) {
            (old_line->order < new_line->order ? new_line : old_line) = nullptr;
        }
        if (old_line == nullptr || new_line == nullptr || old_line->json != new_line->json) {
            RecordChange change = change_of(subject, old_line, new_line);
            if (const KindInfo* kind = find_kind(subject)) add_names(before, after, kind->kind, change);
            if (change.type != ChangeType::changed || !change.fields.empty()) report(change);
        }
        if (old_line != nullptr) old_lines.pop();
        if (new_line != nullptr) new_lines.pop();
    }
}

}  // namespace rc
