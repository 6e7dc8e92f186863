// A grid's open cells as clauses.
//
// A run's variables say "it starts at or before p". A cell then takes a run's colour if the run
// starts by it and not too early to reach it, and is blank between one run's end and the next's
// start.
#pragma once

#include "nonogram/budget.hpp"
#include "nonogram/grid.hpp"
#include "sat/learner.hpp"

namespace loshu::nonogram {

using sat::kFalse, sat::kTrue, sat::Learner, sat::Literal, sat::negated;

class Formula {
 public:
  // About how much memory a propagated grid's clauses would take, in variables.
  static std::uint64_t size(Grid& grid);

  // Adds them to the learner. If the budget is spent meanwhile, some are left out.
  Formula(Grid& grid, Learner& learner, Budget& budget);

  Literal has(int cell, int colour) const;
  // The solution that the learner has just found.
  Picture picture() const;
  // Makes the learner's guesses lead to this solution.
  void prefer(std::span<const std::uint8_t> picture);

 private:
  // A run's literals.
  struct Order {
    Range starts;
    Literal first;
    Literal by(int place) const {
      if (place < starts.first) return kFalse;
      return place >= starts.last ? kTrue : first + 2 * (place - starts.first);
    }
  };

  void add_cell(int cell);
  void add_line(int line);
  void add(Literal a, Literal b, Literal c = kFalse) { learner_.add(std::array{a, b, c}); }

  Grid& grid_;
  Learner& learner_;
  std::vector<Colours> cells_;              // as they were, since the grid may go on to change
  std::vector<Literal> firsts_;             // of each cell's literals
  std::vector<std::vector<Order>> orders_;  // for each line
};

}  // namespace loshu::nonogram
