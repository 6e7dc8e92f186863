#pragma once

#include <optional>
#include <tuple>
#include <utility>

#include "common/watch.hpp"
#include "rating/forcing.hpp"

namespace loshu::rating {

// Each step's technique, and the tenths above that one's rating. The puzzle must be unique.
// It may stop short at a step above `ceiling`. It throws chains::OutOfTime.
std::vector<std::pair<const char*, int>> climb(Grid& grid, Ceiling ceiling, Watch& watch);

using Use = std::tuple<const char*, int, int>;  // a technique, its most tenths above, and its steps

// The same in sum, unless it stops short.
std::optional<std::vector<Use>> tally(Grid& grid, Ceiling ceiling, Watch& watch);

}  // namespace loshu::rating
