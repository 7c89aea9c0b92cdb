// Most of a patch is stored as runs of keys that share a value: the lengths of all runs but the last, ended by a zero.

#include "formats/assets/patch.hpp"

#include <algorithm>
#include <set>

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

using Note = Patch::Note;
using Notes = std::vector<Note*>;

/// One field of the notes, as runs.
struct Runs {
    Bytes lengths;
    std::vector<i32> values;

    /// `also` is a second field that has to be equal within a run.
    static Runs of(const Notes& notes, i32 Note::*field, i32 Note::*also) {
        Runs runs{.values = {notes.empty() ? Note().*field : notes.front()->*field}};
        for (size_t i = 1, start = 0; i < notes.size(); ++i) {
            if (notes[i]->*field == notes[start]->*field && notes[i]->*also == notes[start]->*also) continue;
            runs.lengths.push_back(static_cast<u8>(i - std::exchange(start, i)));
            runs.values.push_back(notes[i]->*field);
        }
        return runs;
    }

    void transfer_lengths(Io& io) {
        until(0, uint8)(io, lengths);
        values.resize(lengths.size() + 1);
    }

    /// Calls `visit(run, its notes)` for each run that has notes.
    template <class Visit>
    void for_each(std::span<Note* const> notes, Visit&& visit) const {
        for (size_t run = 0; !notes.empty(); ++run) {
            const size_t count = run < lengths.size() ? std::min<size_t>(lengths[run], notes.size()) : notes.size();
            visit(run, notes.first(count));
            notes = notes.subspan(count);
        }
    }

    void spread(const Notes& notes, i32 Note::*field) const {
        for_each(notes, [&](size_t run, std::span<Note* const> part) {
            for (Note* note : part) note->*field = values[run];
        });
    }
};

Notes notes_of(Patch& patch, bool sounding_only) {
    Notes notes;
    for (Note& note : patch.notes) {
        if (note.source != 0 || !sounding_only) notes.push_back(&note);
    }
    return notes;
}

void pan(Io& io, i32& value) {
    if (!io.reading() && value % 4 != 0) fail("a pan must be a multiple of 4");
    i32 stored = value / 4 - 16;
    int8(io, stored);
    if (io.reading()) value = (stored + 16) * 4;
}

/// The first two runs use envelopes 0 and 1. For each other, 0 is the next new one; else it skips the previous run's.
i64 envelope_choices(Io& io, std::vector<i32>& choices) {
    i32 used = 0;
    for (size_t run = 0; run < choices.size(); ++run) {
        i32& choice = choices[run];
        i32 code = choice == used ? 0 : choice + (run > 0 && choice < choices[run - 1] ? 1 : 0);
        if (!io.reading() && (choice < 0 || choice > used)) fail("envelopes must be in the order of their first use");
        if (run >= 2) uint8(io, code);
        if (io.reading()) choice = run < 2 || code == 0 ? used : code - (code <= choices[run - 1] ? 1 : 0);
        if (io.reading() && run >= 2 && code != 0 && choice >= used) io.in->reject("there is no envelope {}", choice);
        used = std::max(used, choice + 1);
    }
    return used;
}

/// All low bytes and then all high bytes, each as the change from the key before.
void roots(Io& io, Patch& patch) {
    for (const Note& note : patch.notes) {
        if (note.root < 0 || note.root > 0xFFFF) fail("a root is from 0 to 65535, found {}", note.root);
    }
    for (const int shift : {0, 8}) {
        int sum = 0;
        std::array<int, 128> low_sums{};
        for (size_t key = 0; key < low_sums.size(); ++key) {
            const int before = key == 0 ? 0 : low_sums[key - 1];
            low_sums[key] = before + ((patch.notes[key].root - before) & 0xFF);
        }
        for (size_t key = 0; key < low_sums.size(); ++key) {
            i32& root = patch.notes[key].root;
            int change = ((shift == 0 ? root : (root - low_sums[key]) >> 8) - sum) & 0xFF;
            uint8(io, change);
            sum += change;
            if (io.reading()) root = (root + (sum << shift)) & 0xFFFF;
        }
    }
}

void point_count(Io& io, Patch::Points& points, int unstored) {
    i64 count = points.empty() ? 0 : std::ssize(points) - unstored;
    uint8(io, count);
    size_to(io, count == 0 ? 0 : count + unstored, points);
}

void levels(Io& io, Patch::Points& points, size_t unstored_ends) {
    for (size_t i = unstored_ends; i + unstored_ends < points.size(); ++i) int8(io, points[i][1]);
}

void positions(Io& io, Patch::Points& points, bool first_is_stored) {
    if (points.empty()) return;
    if (first_is_stored) uint8(io, points[0][0]);
    if (!first_is_stored && points[0][0] != 0) fail("an attack or a release must start at time 0");
    for (size_t i = 1; i < points.size(); ++i) plus(-points[i - 1][0] - 1, uint8)(io, points[i][0]);
}

void curves(Io& io, Patch& patch) {
    for (Patch::Shape& shape : patch.envelopes) {
        levels(io, shape.attack, 0);
        levels(io, shape.release, 1);
        if (!shape.release.empty()) constant(64)(io, shape.release[0][1]);
    }
    levels(io, patch.volume_curve, 0);
    levels(io, patch.pan_curve, 0);
    for (Patch::Shape& shape : patch.envelopes) positions(io, shape.release, false);
    for (Patch::Shape& shape : patch.envelopes) positions(io, shape.attack, false);
    positions(io, patch.volume_curve, true);
    positions(io, patch.pan_curve, true);
}

void rates(Io& io, std::vector<Patch::Shape>& shapes) {
    const auto byte_if = [&](bool stored, i32& value) { stored ? uint8(io, value) : constant(0)(io, value); };
    for (Patch::Shape& shape : shapes) uint8(io, shape.decay);
    for (Patch::Shape& shape : shapes) {
        byte_if(!shape.attack.empty(), shape.attack_scaling);
        byte_if(!shape.release.empty(), shape.release_scaling);
        byte_if(shape.decay > 0, shape.decay_scaling);
    }
    for (Patch::Shape& shape : shapes) uint8(io, shape.vibrato_rate);
    for (Patch::Shape& shape : shapes) byte_if(shape.vibrato_rate > 0, shape.vibrato_depth);
    for (Patch::Shape& shape : shapes) byte_if(shape.vibrato_depth > 0, shape.vibrato_ramp);
}

}  // namespace

void transfer(Io& io, Patch& patch) {
    const Notes all = notes_of(patch, false);
    const auto runs_of = [&](i32 Note::*field) { return Runs::of(notes_of(patch, true), field, field); };
    Runs groups = runs_of(&Note::group);
    Runs pans = runs_of(&Note::pan);
    Runs envelopes = runs_of(&Note::envelope);
    Runs sources = Runs::of(all, &Note::source, &Note::volume);

    groups.transfer_lengths(io);
    every(plus(1, int8))(io, groups.values);
    pans.transfer_lengths(io);
    every(pan)(io, pans.values);
    envelopes.transfer_lengths(io);
    size_to(io, envelope_choices(io, envelopes.values), patch.envelopes);
    for (Patch::Shape& shape : patch.envelopes) {
        point_count(io, shape.attack, 0);
        point_count(io, shape.release, 1);
    }
    point_count(io, patch.volume_curve, 0);
    point_count(io, patch.pan_curve, 0);
    sources.transfer_lengths(io);
    roots(io, patch);
    sources.for_each(all, [&](size_t run, auto /*notes*/) { midi_number(io, sources.values[run]); });
    sources.for_each(all, [&](size_t run, std::span<Note* const> notes) {
        i32 volume = notes.front()->volume;
        if (sources.values[run] != 0) plus(-1, uint8)(io, volume);
        for (Note* note : notes) constant(volume)(io, note->volume);
    });
    if (io.reading()) {
        sources.spread(all, &Note::source);
        const Notes sounding = notes_of(patch, true);
        groups.spread(sounding, &Note::group);
        pans.spread(sounding, &Note::pan);
        envelopes.spread(sounding, &Note::envelope);
    }
    plus(-1, uint8)(io, patch.volume);
    curves(io, patch);
    rates(io, patch.envelopes);
}

void summarise(JsonWriter& out, const Patch& patch) {
    std::array<std::set<i32>, 2> samples;
    for (const Note& note : patch.notes) {
        if (note.source != 0) samples[note.is_vorbis() ? 1 : 0].insert(note.sample());
    }
    out.field("volume", patch.volume);
    out.field("keys", 128 - std::ranges::count(patch.notes, 0, &Note::source));
    out.field("envelopes", patch.envelopes.size());
    out.field("sounds", samples[0]);
    out.field("vorbis_samples", samples[1]);
}

template Codec make_codec<Patch>();

}  // namespace rc
