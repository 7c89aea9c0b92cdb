#include "libs/codec/xtea.hpp"

#include <algorithm>

namespace rc {
namespace {

constexpr u32 kDelta = 0x9E3779B9;
constexpr u32 kRounds = 32;

// Blocks are independent, so a batch of them goes through each round together, in vector registers.
constexpr size_t kBatch = 16;
using Words = std::array<u32, kBatch>;

u32 mix(u32 word, u32 sum, i32 key_word) {
    return ((word << 4 ^ word >> 5) + word) ^ (sum + static_cast<u32>(key_word));
}

template <class Cipher>
void for_each_batch(std::span<u8> bytes, Cipher cipher) {
    for (size_t start = 0; start + 8 <= bytes.size(); start += kBatch * 8) {
        const size_t count = std::min(kBatch, (bytes.size() - start) / 8) * 8;
        std::array<Words, 2> halves{};
        for (size_t i = 0; i < count; ++i) halves[i / 4 % 2][i / 8] |= u32{bytes[start + i]} << (24 - i % 4 * 8);
        cipher(halves[0], halves[1]);
        for (size_t i = 0; i < count; ++i)
            bytes[start + i] = static_cast<u8>(halves[i / 4 % 2][i / 8] >> (24 - i % 4 * 8));
    }
}

}  // namespace

void xtea_encrypt(std::span<u8> bytes, const XteaKey& key) {
    for_each_batch(bytes, [key](Words& left, Words& right) {
        for (u32 sum = 0; sum != kDelta * kRounds;) {
            for (size_t i = 0; i < kBatch; ++i) left[i] += mix(right[i], sum, key[sum & 3]);
            sum += kDelta;
            for (size_t i = 0; i < kBatch; ++i) right[i] += mix(left[i], sum, key[sum >> 11 & 3]);
        }
    });
}

void xtea_decrypt(std::span<u8> bytes, const XteaKey& key) {
    for_each_batch(bytes, [key](Words& left, Words& right) {
        for (u32 sum = kDelta * kRounds; sum != 0;) {
            for (size_t i = 0; i < kBatch; ++i) right[i] -= mix(left[i], sum, key[sum >> 11 & 3]);
            sum -= kDelta;
            for (size_t i = 0; i < kBatch; ++i) left[i] -= mix(right[i], sum, key[sum & 3]);
        }
    });
}

}  // namespace rc
