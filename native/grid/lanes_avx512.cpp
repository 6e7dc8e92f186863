// The search in lanes, in AVX-512.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "common/cpu.hpp"
#include "grid/plan.hpp"

constexpr int kWidth = 32;
LOSHU_BEGIN_AVX512
#include "grid/lanes.hpp"
LOSHU_END_TARGET

loshu::grid::StartLanes loshu::grid::avx512_lanes() { return has_avx512() ? start : nullptr; }
