#include "libs/codec/checksum.hpp"
#include "libs/codec/compression.hpp"
#include "libs/codec/xtea.hpp"
#include "libs/text/strings.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

TEST(Codec, Crc32HasItsCheckValue) {
    EXPECT_EQ(crc32_of(bytes_of("6789"), crc32_of(bytes_of("12345"))), 0xCBF43926);
}

TEST(Codec, XteaMatchesItsTestVectorAndLeavesAPartialBlock) {
    const XteaKey key = {0x00010203, 0x04050607, 0x08090A0B, 0x0C0D0E0F};
    Bytes bytes = copy_of(bytes_of("ABCDEFGHxyz"));
    xtea_encrypt(bytes, key);
    EXPECT_EQ(to_hex(bytes), "497df3d072612cb578797a");
    xtea_decrypt(bytes, key);
    EXPECT_EQ(text_of(bytes), "ABCDEFGHxyz");
}

TEST(Codec, DecompressorsFillTheirBufferExactlyOrFail) {
    const Bytes plain(3000, 'x');
    using Pair = std::pair<Bytes (*)(ByteSpan), void (*)(ByteSpan, std::span<u8>)>;
    for (const Pair& codec :
         {Pair(gzip, gunzip), Pair(bzip2_headless, bunzip2_headless), Pair(lz4_compress, lz4_decompress)}) {
        const Bytes packed = codec.first(plain);
        Bytes out(plain.size() + 1);
        EXPECT_THROW(codec.second(packed, out), Error);
        out.resize(plain.size() - 1);
        EXPECT_THROW(codec.second(packed, out), Error);
        out.resize(plain.size());
        for (size_t size = 0; size < packed.size(); ++size)
            EXPECT_THROW(codec.second(ByteSpan(packed).first(size), out), Error);
        codec.second(packed, out);
        EXPECT_EQ(out, plain);
    }
}

}  // namespace
}  // namespace rc::test
