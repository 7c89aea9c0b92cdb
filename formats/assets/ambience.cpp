#include "formats/assets/ambience.hpp"

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

void describe(OpcodeTable& table, Ambience& record) {
    table.add(1, since(238), list(uint8, uint16), RC_FIELD(loops));
    table.add_repeated(2, since(238), fields(every(uint16), list(uint8, uint16)), RC_FIELD(random_sounds));
    table.add(3, since(238), each(uint8, uint16), RC_FIELD(fade_in)[0], RC_FIELD(fade_in)[1]);
    table.add(4, since(238), each(uint8, uint16), RC_FIELD(fade_out)[0], RC_FIELD(fade_out)[1]);
}

template Codec make_codec<Ambience>();

}  // namespace rc
