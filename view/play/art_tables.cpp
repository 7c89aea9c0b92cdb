#include "view/play/art_tables.hpp"

#include "libs/json/value.hpp"
#include "libs/text/strings.hpp"

namespace rc {

ByteSpan boss_art_texts();
ByteSpan stances_text();
ByteSpan art_ids_text();

namespace view {

EncounterRows art_rows_of(std::string_view encounter) {
    for (const std::string_view text : split(text_of(boss_art_texts()), '\0')) {
        const JsonDocument document(text);
        if (document.root().at("encounter").string() == encounter) return document.root().as<EncounterRows>();
    }
    return {};
}

std::vector<StanceRow> stance_rows() {
    return JsonDocument(text_of(stances_text())).root().as<std::vector<StanceRow>>();
}

KnownIds known_art_ids() {
    const JsonDocument document(text_of(art_ids_text()));
    KnownIds ids;
    for (const Kind kind : {Kind::seq, Kind::spotanim, Kind::loc}) {
        for (const auto& [name, id] : document.root().at(info_of(kind).name).members())
            ids[{kind, std::string(name)}] = id.as<i32>();
    }
    return ids;
}

}  // namespace view
}  // namespace rc
