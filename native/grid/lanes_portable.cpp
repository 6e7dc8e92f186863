// The search in lanes, in standard C++ alone.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "grid/plan.hpp"

#define LOSHU_PLAIN_WORDS
constexpr int kWidth = 8;
#include "grid/lanes.hpp"

loshu::grid::StartLanes loshu::grid::portable_lanes() { return start; }
