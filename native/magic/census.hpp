#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/watch.hpp"
#include "magic/series.hpp"

namespace loshu::magic {

constexpr std::size_t kMaxSeries = 22 * 64;  // order 5 has 1,394

struct Crossings {
  std::uint64_t grids = 0;                  // pairs of a row partition and a column partition
  std::array<std::uint64_t, 65> centres{};  // those with ordered diagonals, by the centre's bit
};

// Counts the squares that have the series `row` as a row. The weights pick out one of their
// columns, that through some number, and say how often each counts. An even order has its centre
// at 64.
std::optional<Crossings> count_crossings(int order, std::span<const Series> series, std::size_t row,
                                         std::span<const std::uint8_t> weights, Watch& watch);

}  // namespace loshu::magic
