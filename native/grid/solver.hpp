// Solves a problem, by two searches that take turns.
//
// The one in lanes visits nodes some 30 times as fast, and wins on most puzzles up to 9x9. The one
// that learns clauses wins where a few conflicts recur without end, as in large or sparse grids.
// Turns are measured in work and not by the clock, so any machine finds the same solutions.
#pragma once

#include <mutex>
#include <optional>

#include "common/watch.hpp"
#include "grid/model.hpp"
#include "grid/plan.hpp"

namespace loshu::grid {

class Solver {
 public:
  explicit Solver(Problem problem) : problem(std::move(problem)) {}

  const Model& model() const;

  // `candidates` has a mask for each cell. The cells of the solutions go into `solutions` if the
  // goal says so. Without `lanes`, only the learning search runs.
  Tally search(std::span<const Mask> candidates, Goal goal, StartLanes lanes,
               std::vector<std::uint8_t>& solutions, Watch& watch) const;

  const Problem problem;

 private:
  // Each is made on first use, since most puzzles need only one of them.
  mutable std::once_flag is_modelled_, is_planned_;
  mutable std::optional<Model> model_;
  mutable std::optional<Plan> plan_;
};

}  // namespace loshu::grid
