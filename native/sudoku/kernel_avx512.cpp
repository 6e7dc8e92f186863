// The kernel in AVX-512, where compilers also merge any logic on three words into one instruction.
#include <bit>
#include <cstring>
#include <memory>
#include <span>

#include "common/cpu.hpp"
#include "sudoku/kernel.hpp"
#include "sudoku/layout.hpp"

#ifdef LOSHU_X86_64
#if defined(__GNUC__) && !defined(__clang__)
// GCC 12 warns of the vectors that its own intrinsics leave undefined.
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>

LOSHU_BEGIN_AVX512

#include "sudoku/dig.hpp"
#include "sudoku/lanes.hpp"
#include "sudoku/vectors_x86.hpp"

namespace loshu::sudoku {
namespace {

LOSHU_VECTOR(Vector, 512, _mm512)

inline unsigned zeros(Vector a) { return _mm512_testn_epi32_mask(a.bits, a.bits); }

// Each byte names a bit of a pair of words. A word's last bit is always clear.
inline std::uint64_t guard_bits(Vector a) {
  return _mm512_bitshuffle_epi64_mask(a.bits, _mm512_set1_epi64(0x3F3D3329'1F1D1309));
}

// Byte shuffles between a grid and a board that has a byte for each field.
struct Shuffles {
  Word to_board[32], to_grid[32];
};

constexpr Shuffles kShuffles = [] {
  Shuffles shuffles{};
  for (int word = 0; word < kWords; ++word) {
    for (int field = 0; field < 3; ++field) {
      const int cell = first_cell(word) + 3 * field;
      shuffles.to_board[word] |= cell << 8 * field;
      shuffles.to_grid[cell / 4] |= (4 * word + field) << cell % 4 * 8;
    }
  }
  return shuffles;
}();

constexpr __mmask64 kLastCells = (1 << (kCells - 64)) - 1;

inline Vector shuffled(const Word* places, Vector low, Vector high) {
  return _mm512_permutex2var_epi8(low.bits, Vector::load(places).bits, high.bits);
}

template <>
inline void write_solution<Vector>(const Board& board, std::uint8_t* grid) {
  Vector digits[2] = {Vector(0), Vector(0)};
  for (int half = 0; half < 2; ++half) {
    for (int field = 0; field < 3; ++field) {
      const Vector cells = Vector::load(board.words + 16 * half) >> kFieldBits * field;
      const Vector digit = _mm512_popcnt_epi32((cells ^ (cells - Vector(1))).bits);
      digits[half] = digits[half] | digit << 8 * field;
    }
  }
  _mm512_storeu_si512(grid, shuffled(kShuffles.to_grid, digits[0], digits[1]).bits);
  _mm512_mask_storeu_epi8(grid + 64, kLastCells,
                          shuffled(kShuffles.to_grid + 16, digits[0], digits[1]).bits);
}

}  // namespace

template <>
inline void Lanes<Vector>::load(int lane, const std::uint8_t* puzzle) {
  const Vector low = _mm512_loadu_si512(puzzle);
  const Vector high = _mm512_maskz_loadu_epi8(kLastCells, puzzle + 64);
  Board board;
  for (int first = 0; first < 32; first += 16) {
    const Vector bytes = shuffled(kShuffles.to_board + first, low, high);
    const Vector digits = _mm512_min_epu8(bytes.bits, _mm512_set1_epi8(15));
    Vector words(0);
    for (int field = 0; field < 3; ++field) {
      const __m512i table = Vector::load(kCandidates[field].data()).bits;
      words = words | _mm512_permutexvar_epi32((digits >> 8 * field).bits, table);
    }
    words.store(board.words + first);
  }
  load(lane, board);
}

namespace {

constexpr Kernel kKernel = {solve<Vector, Quad>, solve_singly<Vector, Quad>, count<Vector>,
                            dig<Vector>};

}  // namespace
}  // namespace loshu::sudoku

LOSHU_END_TARGET
#endif  // LOSHU_X86_64

const loshu::sudoku::Kernel* loshu::sudoku::avx512_kernel() {
#ifdef LOSHU_X86_64
  if (has_avx512()) return &kKernel;
#endif
  return nullptr;
}
