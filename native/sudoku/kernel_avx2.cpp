// The lanes in AVX2. Only the code between the pragmas is compiled for it. A compiler flag would
// also reach the standard library's inline functions, which the linker shares between files.
#include <bit>
#include <cstring>
#include <memory>

#include "common/cpu.hpp"
#include "sudoku/kernel.hpp"
#include "sudoku/layout.hpp"

#ifdef LOSHU_X86_64
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2,bmi,popcnt")
#endif

#include "sudoku/lanes.hpp"

namespace loshu::sudoku {
namespace {

// A band's 27 bytes travel as two overlapping halves, cells 0-15 and 11-26, so that no access
// strays outside the grid.
constexpr int kOverlap = 11;

struct alignas(32) Shuffles {
  std::uint8_t cell_at_bit[32], byte_of_cell[32], bit_of_cell[32];
};

constexpr Shuffles kShuffles = [] {
  Shuffles shuffles{};
  for (auto& guard : shuffles.cell_at_bit) guard = 0x80;
  for (int cell = 0; cell < 27; ++cell) {
    const int bit = bit_of(cell);
    shuffles.cell_at_bit[bit] = static_cast<std::uint8_t>(bit < 16 ? cell : cell - kOverlap);
  }
  for (int i = 0; i < 32; ++i) {
    const int bit = bit_of(i < 16 ? i : i - 16 + kOverlap);
    shuffles.byte_of_cell[i] = static_cast<std::uint8_t>(bit / 8);
    shuffles.bit_of_cell[i] = static_cast<std::uint8_t>(1 << bit % 8);
  }
  return shuffles;
}();

inline __m256i read(const void* from) {
  return _mm256_load_si256(static_cast<const __m256i*>(from));
}

// Two registers, because one chain of dependent steps leaves the processor half idle.
struct Vector {
  static constexpr int kLanes = 16;
  __m256i low, high;

  Vector() {}
  Vector(__m256i low, __m256i high) : low(low), high(high) {}
  explicit Vector(Word word) : low(_mm256_set1_epi32(static_cast<int>(word))), high(low) {}

  static Vector load(const Word* from) { return {read(from), read(from + 8)}; }

  void store(Word* to) const {
    _mm256_store_si256(reinterpret_cast<__m256i*>(to), low);
    _mm256_store_si256(reinterpret_cast<__m256i*>(to + 8), high);
  }

  static void unpack(const std::uint8_t* cells, Word (&words)[9]) {
    const __m256i halves = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(cells + kOverlap),
                                               reinterpret_cast<const __m128i*>(cells));
    const __m256i bytes = _mm256_shuffle_epi8(halves, read(kShuffles.cell_at_bit));
    const Word empty = _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256()));
    for (int digit = 0; digit < 9; ++digit) {
      const __m256i value = _mm256_set1_epi8(static_cast<char>(digit + 1));
      words[digit] = _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, value)) | (empty & kBand);
    }
  }

  static void pack(const Word (&planes)[4], std::uint8_t* cells) {
    const __m256i bits = read(kShuffles.bit_of_cell);
    __m256i values = _mm256_setzero_si256();
    for (int plane = 3; plane >= 0; --plane) {
      const __m256i word = _mm256_set1_epi32(static_cast<int>(planes[plane]));
      const __m256i bytes = _mm256_shuffle_epi8(word, read(kShuffles.byte_of_cell));
      const __m256i minus_one = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, bits), bits);
      values = _mm256_sub_epi8(_mm256_add_epi8(values, values), minus_one);
    }
    _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(cells + kOverlap),
                         reinterpret_cast<__m128i*>(cells), values);
  }
};

#define LOSHU_LANEWISE(name, intrinsic)                          \
  inline Vector name(Vector a, Vector b) {                       \
    return {intrinsic(a.low, b.low), intrinsic(a.high, b.high)}; \
  }
LOSHU_LANEWISE(operator&, _mm256_and_si256)
LOSHU_LANEWISE(operator|, _mm256_or_si256)
LOSHU_LANEWISE(operator^, _mm256_xor_si256)
LOSHU_LANEWISE(operator+, _mm256_add_epi32)
LOSHU_LANEWISE(operator-, _mm256_sub_epi32)
LOSHU_LANEWISE(operator*, _mm256_mullo_epi32)
LOSHU_LANEWISE(not_and, _mm256_andnot_si256)
LOSHU_LANEWISE(equal, _mm256_cmpeq_epi32)
#undef LOSHU_LANEWISE

inline Vector operator<<(Vector a, int bits) {
  return {_mm256_slli_epi32(a.low, bits), _mm256_slli_epi32(a.high, bits)};
}

inline Vector operator>>(Vector a, int bits) {
  return {_mm256_srli_epi32(a.low, bits), _mm256_srli_epi32(a.high, bits)};
}

inline Vector without(Vector a, Vector b) { return not_and(b, a); }
inline Vector spread(Vector row) { return row * Vector(in_each_row(1)); }

inline unsigned zeros(Vector a) {
  const Vector zero = equal(a, Vector(0));
  return _mm256_movemask_ps(_mm256_castsi256_ps(zero.low)) |
         _mm256_movemask_ps(_mm256_castsi256_ps(zero.high)) << 8;
}

constexpr Kernel kKernel = {solve<Vector>, count<Vector>};

}  // namespace
}  // namespace loshu::sudoku

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif
#endif  // LOSHU_X86_64

const loshu::sudoku::Kernel* loshu::sudoku::avx2_kernel() {
#ifdef LOSHU_X86_64
  if (has_avx2()) return &kKernel;
#endif
  return nullptr;
}
