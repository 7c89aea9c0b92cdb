#pragma once

// The `expect` lines of action files.

#include <map>

#include "sim/replay/measures.hpp"
#include "sim/replay/words.hpp"

namespace rc {

/// Whom a line is about: a place in one of the file's two lists.
struct Subject {
    bool is_npc = false;
    size_t index = 0;
    /// Whether it is whoever has that NPC slot of the world at the time instead.
    bool is_slot = false;
};

using TagTable = std::map<std::string, Subject, std::less<>>;

/// Fails with the near matches.
Subject tagged(const TagTable& tags, const std::string& word);

enum class Expected : u8 { position, measure, event, hash };
enum class Comparison : u8 { equal, unequal, less, at_most, greater, at_least };
RC_ENUM_NAMES(Comparison, "=", "!=", "<", "<=", ">", ">=");

struct Expectation {
    int line = 0;
    i64 tick = 0;
    Expected what = Expected::position;
    Subject subject;
    /// After "no" or "not".
    bool is_denied = false;
    /// A position, which may lack its level, or a hash; or the name that a measure takes, and then its number.
    std::string text;
    i32 named = -1;
    const Measure* measure = nullptr;
    Comparison comparison = Comparison::equal;
    i64 number = 0;
    EventType event = EventType::refused;
    std::optional<Refusal> reason;

    bool matches(const Event& happened) const {
        return happened.type == event && (!reason || happened.reason == *reason);
    }
};

/// Reads what follows "expect" into one that has its line, its tick and the line's own subject.
void read_expectation(Words& words, const TagTable& tags, Expectation& expected);

/// "expected …, found …", or nothing if it holds.
std::optional<std::string> failure_of(const Expectation& expected, const World& world, Actor subject);

}  // namespace rc
