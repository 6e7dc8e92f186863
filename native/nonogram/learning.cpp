#include "nonogram/learning.hpp"

#include <algorithm>
#include <utility>

#include "common/random.hpp"
#include "nonogram/formula.hpp"
#include "nonogram/regions.hpp"

namespace loshu::nonogram {
namespace {

using Answer = Learner::Answer;

// In dead ends.
constexpr std::uint64_t kFirstTry = 100, kTryFactor = 3;

// Regions that are done with need no clauses.
void fill_decided_regions(Grid& grid, std::span<const std::uint8_t> known,
                          const std::vector<Variation>& states) {
  for (const Region& region : Splitter(grid).split(grid.open_cells())) {
    if (std::ranges::any_of(region.cells, [&](int cell) { return states[cell] == kUndecided; })) {
      continue;
    }
    for (const int cell : region.cells) grid.assume(cell, known[cell]);
  }
}

}  // namespace

Found another_solution(Grid& grid, Budget& budget, std::span<const std::uint8_t> known, Turns turns,
                       std::uint64_t most_variables) {
  if (Formula::size(grid) >= most_variables) {
    Found found = Search(grid, budget, known).solve(known.empty() ? 1 : 2);
    std::erase_if(found.solutions, [&](auto& one) { return std::ranges::equal(one, known); });
    return found;
  }
  Learner learner;
  Formula formula(grid, learner, budget);
  if (!known.empty()) {
    std::vector<Literal> differs;
    for (const int cell : grid.open_cells()) {
      differs.push_back(negated(formula.has(cell, known[cell])));
    }
    learner.add(differs);
  }
  // For a first solution they take turns: learning wins on small hard grids, and fresh searches on
  // large sparse ones.
  for (std::uint64_t seed = 1; !budget.out_of_time(); ++seed) {
    budget.allow(Grid::kAnyEffort);
    const Answer answer = learner.solve(kTrue, turns.dead_ends, budget);
    if (answer == Answer::kYes) return {{formula.picture()}, true};
    if (answer == Answer::kNo) return {{}, true};
    if (!known.empty()) continue;
    budget.allow(turns.effort);
    if (Found found = Search(grid, budget, {}, seed).solve(1); found.finished) return found;
  }
  return {};
}

// Each cell is tried briefly before any is tried for long, since what one teaches helps the others.
// Guesses follow the latest solution: most new solutions are a small change to an old one.
void settle_variations(Grid& grid, Budget& budget, std::span<const std::uint8_t> known,
                       std::vector<Variation>& states, std::uint64_t most_variables) {
  if (std::ranges::count(states, kUndecided) == 0 || budget.out_of_time()) return;
  budget.allow(Grid::kAnyEffort);
  const std::size_t start = grid.trail().size();
  fill_decided_regions(grid, known, states);
  if (!grid.propagate()) return;  // only if `known` is no solution
  if (Formula::size(grid) >= most_variables) {
    grid.undo(start);
    states = Search(grid, budget, known).variations(Grid::kAnyEffort);
    return;
  }
  Learner learner;
  Formula formula(grid, learner, budget);
  formula.prefer(known);
  std::vector<int> cells(grid.size());
  Random random(1);
  for (int cell = 0; cell < grid.size(); ++cell) {  // neighbours would lead to like solutions
    cells[cell] = cell;
    std::swap(cells[cell], cells[random.below(cell + 1)]);
  }
  for (std::uint64_t dead_ends = kFirstTry;; dead_ends *= kTryFactor) {
    std::erase_if(cells, [&](int cell) { return states[cell] != kUndecided; });
    if (cells.empty()) return;
    budget.report(100 * (grid.size() - cells.size()) / grid.size());
    for (const int cell : cells) {
      if (states[cell] != kUndecided) continue;
      if (budget.spent()) return;
      const Literal differs = negated(formula.has(cell, known[cell]));
      const Answer answer = learner.solve(differs, dead_ends, budget);
      if (answer == Answer::kNo) states[cell] = kFixed;
      if (answer != Answer::kYes) continue;
      const Picture other = formula.picture();
      for (int each = 0; each < grid.size(); ++each) {
        if (other[each] != known[each]) states[each] = kVaries;
      }
      formula.prefer(other);
    }
  }
}

}  // namespace loshu::nonogram
