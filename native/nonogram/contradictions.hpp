// Which assumption an explanation should try next. The proof itself is worked out by the caller.
// An assumption is followed only through the lines that it changes, nearest first.
#pragma once

#include <optional>
#include <vector>

#include "nonogram/budget.hpp"

namespace loshu::nonogram {

struct Assumption {
  int cell, colour;
  std::uint64_t score;  // the lower, the better
};

// Up to `most` of the assumptions that line logic refutes soonest, or all of them if `most` is 0.
std::vector<Assumption> refuted_by_lines(Grid& grid, Budget& budget, std::size_t most);

// One of the colours in `wrong`, which has a mask for each cell: one that a single level of further
// assumptions refutes, or else the one that splits the search best.
std::optional<Assumption> worth_nesting(Grid& grid, Budget& budget, std::span<const Colours> wrong);

// A colour of the cell whose colours all leave the runs least room, once they have been probed.
// That makes for a far smaller proof than `worth_nesting` does, where many levels are needed.
std::optional<Assumption> best_split(Grid& grid, Budget& budget);

}  // namespace loshu::nonogram
