// Splitting open cells into regions that can be solved apart.
//
// A run that can still move sweeps a stretch of its line. Runs whose stretches meet form one
// stretch, and only the open cells within a stretch constrain each other through that line.
#pragma once

#include <string>
#include <vector>

#include "nonogram/grid.hpp"

namespace loshu::nonogram {

struct Stretch {
  std::int16_t line, first_run, last_run, begin, end;
};

struct Region {
  std::vector<int> cells;
  std::vector<Stretch> stretches;
};

class Splitter {
 public:
  explicit Splitter(Grid& grid) : grid_(grid), parents_(grid.size(), -1) {}

  // `cells`, in order, is a union of regions at some earlier time, and the grid is propagated.
  // The smallest region comes first.
  std::vector<Region> split(std::span<const int> cells);

  // Equal only for regions that pose the same problem.
  std::string key(const Region& region) const;

 private:
  int root(int cell);
  int join(const Stretch& stretch);

  Grid& grid_;
  std::vector<int> parents_;  // -1 outside `split`, and for cells that it was not given
};

}  // namespace loshu::nonogram
