#include "grid/solver.hpp"

#include <algorithm>

#include "grid/learning.hpp"

namespace loshu::grid {

constexpr std::uint64_t kLongestTurn = 20'000'000;

const Model& Solver::model() const {
  std::call_once(is_modelled_, [&] { model_.emplace(problem); });
  return *model_;
}

Tally Solver::search(std::span<const Mask> candidates, Goal goal, StartLanes start_lanes,
                     std::vector<std::uint8_t>& solutions, Watch& watch) const {
  if (!goal.limit || problem.is_impossible) return {0, true};
  const bool has_lanes = start_lanes && Plan::suits(problem);
  const bool is_small = problem.size <= 9;
  const std::uint64_t share = is_small || !goal.keep ? 16 : 1;  // of lanes, to 1 of learning
  std::unique_ptr<Searcher> learning, lanes;
  const auto result = [&](Searcher& searcher, bool finished) {
    solutions = std::move(searcher.solutions);
    return Tally{searcher.found, finished};
  };
  // The first turn is enough for a puzzle that needs a few guesses.
  const std::uint64_t pairs = std::uint64_t(problem.cells) * problem.cells;
  const auto first = std::min(50'000 + (is_small ? 5 : 50) * pairs, kLongestTurn);
  for (std::uint64_t turn = first;; turn = std::min(turn + turn / 2, kLongestTurn / share)) {
    // Learning starts at once and so goes first, but it is slow on sums.
    if (!has_lanes || lanes || problem.sums.empty()) {
      if (!learning)
        learning =
            std::make_unique<LearningSearch>(model(), problem.without_givens(candidates), goal);
      if (learning->advance(turn)) return result(*learning, true);
    }
    if (has_lanes) {
      std::call_once(is_planned_, [&] { plan_.emplace(problem); });
      if (!lanes) lanes = start_lanes(*plan_, candidates, goal);
      if (lanes->advance(share * turn)) return result(*lanes, true);
    }
    Searcher& ahead = !learning || (lanes && lanes->found > learning->found) ? *lanes : *learning;
    if (watch.expired(ahead.found)) return result(ahead, false);
  }
}

}  // namespace loshu::grid
