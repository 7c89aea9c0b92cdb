#include "formats/assets/library.hpp"

namespace rc {

Library::Library(const Source& source) : source_(source) {}

Library::~Library() = default;

Library::Shared Library::find(Kind kind, i32 id, Tile at, bool keep) const {
    if (id < 0) return nullptr;
    const auto use = [&](const Entry& entry) {
        if (entry.gap) gaps_.add({entry.gap->type, entry.gap->subject, entry.gap->cause, at});
        return entry.record;
    };
    const u64 key = static_cast<u64>(kind) << 32 | static_cast<u64>(id);
    {
        const std::shared_lock lock(mutex_);
        if (const auto found = entries_.find(key); found != entries_.end()) return use(found->second);
    }
    Entry entry = read(kind, id);
    if (!keep) return use(entry);
    const std::scoped_lock lock(mutex_);
    return use(entries_.try_emplace(key, std::move(entry)).first->second);
}

Library::Entry Library::read(Kind kind, i32 id) const {
    Gap gap{.type = GapType::damaged};
    try {
        if (const auto stored = source_.record(kind, id)) {
            gap.type = GapType::undecodable;
            return {.record = info_of(kind).codec.decode_shared(stored->bytes, source_.build_of(kind), id)};
        }
        gap = {.type = GapType::missing, .cause = fmt::format("it is not in the {}", source_.noun())};
    } catch (const Error& error) {
        gap.cause = error.what();
    }
    gap.subject = fmt::format("{} {}", info_of(kind).singular, id);
    return {.gap = std::make_unique<Gap>(gap)};
}

i32 Library::named(Kind kind, std::string_view name) const {
    if (const auto id = source_.id_named(kind, name)) return *id;
    gaps_.add({.subject = fmt::format("{} \"{}\"", info_of(kind).singular, name),
               .cause = fmt::format("it is not in the {}", source_.noun())});
    return -1;
}

}  // namespace rc
