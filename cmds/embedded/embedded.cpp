#include "cmds/embedded/embedded.hpp"

namespace rc {

ByteSpan demo_pack_bytes();

std::shared_ptr<const Pack> pack_or_demo(const std::optional<Path>& path) {
    return path ? Pack::open(*path)
                : std::make_shared<const Pack>(PackFile("the built-in demo town", demo_pack_bytes()));
}

}  // namespace rc
