# Writes INPUT's bytes to OUTPUT as C++ source. See rc_embed.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${OUTPUT} "#include \"libs/base/bytes.hpp\"
namespace rc {
ByteSpan ${FUNCTION}() {
    alignas(64) static const unsigned char kBytes[] = \"${escaped}\";
    return {kBytes, sizeof kBytes - 1};
}
}
")
