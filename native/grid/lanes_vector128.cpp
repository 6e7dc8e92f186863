// The search in lanes, in the vectors of GCC and Clang, which become NEON or SSE2.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "grid/plan.hpp"

constexpr int kWidth = 8;
#include "grid/lanes.hpp"

loshu::grid::StartLanes loshu::grid::vector128_lanes() { return start; }
