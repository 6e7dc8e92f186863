// What clause learning does once the search has stalled. The grids are propagated. Where the
// formula's size would reach `most_variables`, the search goes on alone instead.
#pragma once

#include "nonogram/search.hpp"

namespace loshu::nonogram {

// What learning and a fresh search each get, when they take turns.
struct Turns {
  std::uint64_t dead_ends, effort;
};

// A solution other than `known`, which may be empty.
Found another_solution(Grid& grid, Budget& budget, std::span<const std::uint8_t> known, Turns turns,
                       std::uint64_t most_variables);

// Decides the cells that `Search::variations` left undecided.
void settle_variations(Grid& grid, Budget& budget, std::span<const std::uint8_t> known,
                       std::vector<Variation>& states, std::uint64_t most_variables);

}  // namespace loshu::nonogram
