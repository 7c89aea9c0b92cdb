#pragma once

#include <functional>
#include <string>
#include <vector>

#include "libs/base/random.hpp"
#include "libs/files/input.hpp"

// A target hands untrusted bytes to one parser, and then uses what it made. An Error is a refusal. Anything else that
// goes wrong is a finding.
namespace rc::test {

struct FuzzTarget {
    std::string name;
    std::function<void(ByteSpan input)> run;
    /// Sound inputs to start from.
    std::function<std::vector<Bytes>()> seeds;
    /// Whether its inputs are mostly JSON, which is then changed value by value.
    bool is_json = false;
    /// If there is one, it changes one value of an input that is sound.
    std::function<Bytes(ByteSpan input, Random& random)> change;

    /// False if it is refused.
    bool accepts(ByteSpan input) const;
};

const std::vector<FuzzTarget>& fuzz_targets();

std::vector<FuzzTarget> cache_targets();
std::vector<FuzzTarget> jag_targets();
std::vector<FuzzTarget> patch_targets();
std::vector<FuzzTarget> record_targets();
std::vector<FuzzTarget> pack_targets();
std::vector<FuzzTarget> content_targets();
std::vector<FuzzTarget> script_targets();
std::vector<FuzzTarget> play_targets();

/// For a promise that does not hold.
void require(bool holds, std::string_view promise);

/// A file with these bytes, for parsers that take a path. It lasts until the next with that name.
Path scratch_file(const Path& name, ByteSpan bytes);

/// The files of the checkout under `relative` whose names end so.
std::vector<Bytes> source_files(const Path& relative, std::string_view ending);

std::vector<Bytes> texts(std::initializer_list<std::string_view> list);

/// The first byte, which chooses among `count` ways to take the rest.
size_t take_choice(ByteSpan& input, size_t count);
Bytes with_choices(std::initializer_list<size_t> choices, ByteSpan rest);

}  // namespace rc::test
