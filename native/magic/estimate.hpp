#pragma once

#include <optional>

#include "common/watch.hpp"
#include "magic/series.hpp"

namespace loshu::magic {

struct Moments {
  double sum = 0, sum_of_squares = 0;
};

// Knuth's estimate of the tree that `count_crossings` walks in full. Each sample is independent,
// and its mean is the number of (rows, columns, ordered diagonals). Empty if time ran out.
std::optional<Moments> sample_crossings(int order, std::uint64_t samples, std::uint64_t seed,
                                        Watch& watch);

}  // namespace loshu::magic
