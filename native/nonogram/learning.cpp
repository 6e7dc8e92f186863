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
constexpr std::uint64_t kEffortPerSample = 2'000'000;
constexpr int kMostMisses = 4;  // of samples, in a row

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

void mark_differences(const Picture& other, std::span<const std::uint8_t> known,
                      std::vector<Variation>& states) {
  for (std::size_t cell = 0; cell < other.size(); ++cell) {
    if (other[cell] != known[cell]) states[cell] = kVaries;
  }
}

// Makes a few of the cells differ and searches afresh, while that succeeds. Beliefs find solutions
// that are too far from the latest one for the learner.
void sample_afar(Grid& grid, Budget& budget, std::span<const std::uint8_t> known,
                 std::vector<int> cells, Random& random, std::vector<Variation>& states) {
  const std::size_t start = grid.trail().size();
  for (int at_once = 1, misses = 0; misses < kMostMisses && !budget.out_of_time();) {
    std::erase_if(cells,
                  [&](int cell) { return states[cell] != kUndecided || !grid.is_open(cell); });
    if (cells.empty()) return;
    for (int i = 0; i < at_once; ++i) {
      const int cell = cells[random.below(cells.size())];
      if (!grid.is_open(cell) || !(grid.cells()[cell] >> known[cell] & 1)) continue;
      const std::size_t before = grid.trail().size();
      grid.remove(cell, known[cell]);
      if (!grid.propagate()) grid.undo(before);
    }
    Found found;
    if (grid.trail().size() > start) {
      budget.allow(kEffortPerSample);
      found = Search(grid, budget, {}, random.next()).solve(1);
      budget.allow(Grid::kAnyEffort);
      grid.undo(start);
    }
    for (const Picture& other : found.solutions) mark_differences(other, known, states);
    misses = found.solutions.empty() ? misses + 1 : 0;
    at_once = misses ? (at_once + 1) / 2 : at_once + 1;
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
    const Answer answer = learner.solve(kTrue, turns.dead_ends, [&] { return budget.spent(); });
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
      const Answer answer = learner.solve(differs, dead_ends, [&] { return budget.spent(); });
      if (answer == Answer::kNo) {
        states[cell] = kFixed;
        grid.assume(cell, known[cell]);
      }
      if (answer != Answer::kYes) continue;
      const Picture other = formula.picture();
      mark_differences(other, known, states);
      formula.prefer(other);
    }
    if (!grid.propagate()) return;  // only if `known` is no solution
    sample_afar(grid, budget, known, cells, random, states);
  }
}

}  // namespace loshu::nonogram
