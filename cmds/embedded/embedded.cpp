#include "cmds/embedded/embedded.hpp"

#include "formats/pack/content_chunks.hpp"

namespace rc {

ByteSpan demo_pack_bytes();
ByteSpan rules_pack_bytes();

Content compiled_rules() {
    Content rules = read_content(PackFile("the built-in rules", rules_pack_bytes()));
    // That marks an exported pack, and a snapshot of version 1 may well have been taken with the built-in rules.
    rules.is_after_version_1 = false;
    return rules;
}

std::shared_ptr<const Pack> pack_or_demo(const std::optional<Path>& path) {
    return path ? Pack::open(*path)
                : std::make_shared<const Pack>(PackFile("the built-in demo town", demo_pack_bytes()));
}

}  // namespace rc
