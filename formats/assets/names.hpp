#pragma once

#include <mutex>
#include <unordered_map>

#include "formats/assets/name_table.hpp"
#include "formats/assets/source.hpp"

namespace rc {

/// The ids of a source's gameval names. A kind's are read when one is first asked for. It is thread safe.
class Gamevals {
public:
    explicit Gamevals(std::shared_ptr<const Source> source) : source_(std::move(source)) {}
    /// The source has to outlive it.
    explicit Gamevals(const Source& source) : source_(std::shared_ptr<const Source>(), &source) {}

    /// Letter case makes no difference.
    std::optional<i32> find(Kind kind, std::string_view name) const;

private:
    std::shared_ptr<const Source> source_;
    mutable std::mutex mutex_;
    mutable std::map<Kind, std::unordered_map<std::string, i32>> tables_;
};

/// Turns what people type into ids: a number, the name that players see, a gameval name, or a hashed name. Letter case
/// and colour tags make no difference. A kind's names are decoded when one is first asked for.
class Names {
public:
    Names(const Source& source, Notes notes) : source_(source), notes_(std::move(notes)), gamevals_(source) {}

    /// Fails, with the near matches, if there is no such record. NameTable says which of several with one name it is.
    i32 resolve(Kind kind, std::string_view text, const NameTable::Suits& suits = {});
    /// Every id with this name, in rising order.
    std::vector<i32> all_named(Kind kind, std::string_view name);

    /// Those whose name fits a pattern in which * stands for any text. Fails if there are none.
    std::vector<i32> matching(Kind kind, std::string_view pattern);

private:
    const NameTable& table(Kind kind);

    const Source& source_;
    Notes notes_;
    Gamevals gamevals_;
    std::map<Kind, NameTable> tables_;
};

/// Text without its <col=...> and other tags.
std::string without_tags(std::string_view text);

}  // namespace rc
