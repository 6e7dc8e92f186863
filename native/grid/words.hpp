// A vector of kWidth 16-bit words. The file that includes this defines kWidth, and also
// LOSHU_PLAIN_WORDS if it wants only standard C++.
//
// A comparison gives all ones in a lane where it holds, and 0 elsewhere. Comparisons are signed.
#pragma once

namespace loshu::grid {
namespace {

struct Words {
#if defined(__GNUC__) && !defined(LOSHU_PLAIN_WORDS)
  using Bits [[gnu::vector_size(2 * kWidth)]] = std::uint16_t;
  using Signed [[gnu::vector_size(2 * kWidth)]] = std::int16_t;
  Words(Bits bits) : bits(bits) {}
  explicit Words(int word) : bits(Bits{} + std::uint16_t(word)) {}
#else
  using Bits = std::array<std::uint16_t, kWidth>;
  explicit Words(int word) { bits.fill(std::uint16_t(word)); }
#endif
  Words() = default;

  alignas(2 * kWidth) Bits bits;
};

#if defined(__GNUC__) && !defined(LOSHU_PLAIN_WORDS)
#define LOSHU_EACH_LANE(name, vector, scalar)                                        \
  inline Words name(Words first, Words second) {                                     \
    const Words::Bits a = first.bits, b = second.bits;                               \
    [[maybe_unused]] const Words::Signed x = Words::Signed(a), y = Words::Signed(b); \
    return Words::Bits(vector);                                                      \
  }
inline Words operator>>(Words a, int bits) { return a.bits >> bits; }
#else
#define LOSHU_EACH_LANE(name, vector, scalar)                                       \
  inline Words name(Words first, Words second) {                                    \
    for (int lane = 0; lane < kWidth; ++lane) {                                     \
      const unsigned a = first.bits[lane], b = second.bits[lane];                   \
      [[maybe_unused]] const std::int16_t x = std::int16_t(a), y = std::int16_t(b); \
      first.bits[lane] = std::uint16_t(scalar);                                     \
    }                                                                               \
    return first;                                                                   \
  }
inline Words operator>>(Words a, int bits) {
  for (std::uint16_t& word : a.bits) word >>= bits;
  return a;
}
#endif

LOSHU_EACH_LANE(operator&, a& b, a& b)
LOSHU_EACH_LANE(operator|, a | b, a | b)
LOSHU_EACH_LANE(operator+, a + b, a + b)
LOSHU_EACH_LANE(operator-, a - b, a - b)
LOSHU_EACH_LANE(times, (a)*b, (a)*b)
LOSHU_EACH_LANE(without, a & ~b, a & ~b)
LOSHU_EACH_LANE(equal, a == b, -(a == b))
LOSHU_EACH_LANE(less, x < y, -(x < y))
LOSHU_EACH_LANE(min, x < y ? x : y, x < y ? x : y)
LOSHU_EACH_LANE(max, x < y ? y : x, x < y ? y : x)
// `a` in the lanes where `b` is 0, or where it is not, and 0 in the others.
LOSHU_EACH_LANE(unless, b == 0 ? a : b ^ b, b ? 0 : a)
LOSHU_EACH_LANE(when, b == 0 ? b : a, b ? a : 0)
#undef LOSHU_EACH_LANE

inline Words& operator&=(Words& a, Words b) { return a = a & b; }
inline Words& operator|=(Words& a, Words b) { return a = a | b; }
inline Words& operator+=(Words& a, Words b) { return a = a + b; }
inline Words is_zero(Words a) { return equal(a, Words(0)); }
// A word that has just one bit, and 0 in place of any other.
inline Words single(Words a) { return unless(a, a & (a - Words(1))); }

inline Words count(Words a) {
  a = a - (a >> 1 & Words(0x5555));
  a = (a & Words(0x3333)) + (a >> 2 & Words(0x3333));
  return times((a + (a >> 4)) & Words(0x0F0F), Words(0x0101)) >> 8;
}

}  // namespace
}  // namespace loshu::grid
