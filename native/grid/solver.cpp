#include "grid/solver.hpp"

#include <algorithm>

#include "grid/learning.hpp"

namespace loshu::grid {

constexpr std::uint64_t kFirstTurn = 400'000, kLongestTurn = 20'000'000;

Tally Solver::search(std::span<const Mask> candidates, Goal goal, StartLanes start_lanes,
                     std::vector<std::uint8_t>& solutions, Watch& watch) const {
  if (!goal.limit) return {0, true};
  LearningSearch learning(model_, candidates, goal);
  std::unique_ptr<Searcher> lanes;
  const std::uint64_t share =
      problem_.size <= 9 || !goal.keep ? 16 : 1;  // of lanes, to 1 of learning
  const auto result = [&](Searcher& searcher, bool finished) {
    solutions = std::move(searcher.solutions);
    return Tally{searcher.found, finished};
  };
  for (std::uint64_t turn = kFirstTurn;; turn = std::min(turn + turn / 2, kLongestTurn / share)) {
    if (learning.advance(turn)) return result(learning, true);
    if (!lanes && start_lanes && Plan::suits(problem_)) {
      std::call_once(is_planned_, [&] { plan_.emplace(problem_); });
      lanes = start_lanes(*plan_, candidates, goal);
    }
    if (lanes && lanes->advance(share * turn)) return result(*lanes, true);
    Searcher& ahead = lanes && lanes->found > learning.found ? *lanes : learning;
    if (watch.expired(ahead.found)) return result(ahead, false);
  }
}

}  // namespace loshu::grid
