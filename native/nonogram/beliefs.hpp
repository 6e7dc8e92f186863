// Belief propagation: each line weighs all its placements by what the crossing lines believe, and
// so estimates how likely each colour of each cell is. It only guides guesses.
#pragma once

#include <vector>

#include "nonogram/budget.hpp"

namespace loshu::nonogram {

class Beliefs {
 public:
  struct Guess {
    int colour;
    double chance;
  };

  explicit Beliefs(Grid& grid);

  // Goes on from the last beliefs, in the lines of these cells. The grid must be propagated.
  void update(std::span<const int> cells, int rounds, Budget& budget);
  Guess likeliest(int cell) const;

 private:
  void update_line(int line);
  bool weigh_placements(int line);

  Grid& grid_;
  std::vector<float> from_rows_, from_columns_;  // for each cell, a weight for each colour
  // For the line in hand, in rows of its length plus one.
  std::vector<double> weights_, products_, chances_, forward_, backward_;
};

}  // namespace loshu::nonogram
