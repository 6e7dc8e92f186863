// The clue search, with the bit counting that comes with AVX2.
#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <optional>
#include <utility>

#include "common/cpu.hpp"
#include "grid/solver.hpp"
#include "sudoku/clues.hpp"

#ifdef LOSHU_X86_64
#include <immintrin.h>
// GCC turns the test for 0 in std::countr_zero into branches, which are often mispredicted.
#define LOSHU_COUNTR_ZERO _tzcnt_u64
#endif

LOSHU_BEGIN_AVX2
#include "sudoku/clue_tree.hpp"
LOSHU_END_TARGET

namespace loshu::sudoku {

Branches search_with_avx2(const ClueSearch& search, Branch branch, int last_more, double limit,
                          Watch& watch) {
  return Tree(search, last_more, limit, watch).run(branch);
}

}  // namespace loshu::sudoku
