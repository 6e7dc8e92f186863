// The search in lanes, in AVX2.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "common/cpu.hpp"
#include "grid/plan.hpp"

constexpr int kWidth = 16;
LOSHU_BEGIN_AVX2
#include "grid/lanes.hpp"
LOSHU_END_TARGET

loshu::grid::StartLanes loshu::grid::avx2_lanes() { return has_avx2() ? start : nullptr; }
