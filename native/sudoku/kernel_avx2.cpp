// The kernel in AVX2.
#include <bit>
#include <cstring>
#include <memory>
#include <span>

#include "common/cpu.hpp"
#include "sudoku/kernel.hpp"
#include "sudoku/layout.hpp"

#ifdef LOSHU_X86_64
#include <immintrin.h>

LOSHU_BEGIN_AVX2

#include "sudoku/dig.hpp"
#include "sudoku/lanes.hpp"
#include "sudoku/vectors_x86.hpp"

namespace loshu::sudoku {
namespace {

LOSHU_VECTOR(Vector, 256, _mm256)

inline unsigned zeros(Vector a) {
  return _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a.bits, Vector(0).bits)));
}

// The product moves each guard to the top of a byte, from the second byte on. GCC would turn a
// product of whole words into slower shifts and sums.
inline std::uint64_t guard_bits(Vector a) {
  const __m256i moved =
      _mm256_mullo_epi16((a & Vector(kGuards)).bits, Vector(0b10100 << 16 | 1 << 6).bits);
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(moved)) >> 1;
}

constexpr Kernel kKernel = {solve<Vector, Quad>, solve_singly<Vector, Quad>, count<Vector>,
                            dig<Vector>};

}  // namespace
}  // namespace loshu::sudoku

LOSHU_END_TARGET
#endif  // LOSHU_X86_64

const loshu::sudoku::Kernel* loshu::sudoku::avx2_kernel() {
#ifdef LOSHU_X86_64
  if (has_avx2()) return &kKernel;
#endif
  return nullptr;
}
