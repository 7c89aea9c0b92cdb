#pragma once

#include "formats/assets/ids.hpp"
#include "formats/assets/kind.hpp"

namespace rc {

/// The background sound of an area.
struct Ambience {
    static constexpr Kind kKind = Kind::ambience;

    struct RandomSounds {
        std::array<i32, 2> delay{};
        std::vector<SoundId> sounds;

        RC_FIELDS(RandomSounds, delay, sounds);
    };

    std::vector<SoundId> loops;
    std::vector<RandomSounds> random_sounds;
    /// The curve and the length.
    std::array<i32, 2> fade_in{};
    std::array<i32, 2> fade_out{};

    bool operator==(const Ambience&) const = default;
};

void describe(OpcodeTable& table, Ambience& record);

}  // namespace rc
