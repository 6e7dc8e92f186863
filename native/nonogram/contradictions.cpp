#include "nonogram/contradictions.hpp"

#include <algorithm>

#include "nonogram/prober.hpp"

namespace loshu::nonogram {
namespace {

// In runs solved. Most contradictions are short, so longer ones are sought only if there is none.
constexpr std::uint64_t kFirstReach = 32, kReachFactor = 4;
constexpr std::size_t kSplitsTried = 40;

struct Outcome {
  bool consistent;
  std::uint64_t effort, removals;
};

Outcome follow(Grid& grid, int cell, int colour, std::uint64_t reach = Grid::kAnyEffort) {
  const std::size_t start = grid.trail().size();
  const std::uint64_t before = grid.effort();
  grid.assume(cell, colour);
  const bool consistent = grid.propagate(reach);
  const Outcome outcome = {consistent, grid.effort() - before, grid.trail().size() - start};
  grid.undo(start);
  return outcome;
}

void insert_in_order(std::vector<Assumption>& list, const Assumption& item) {
  list.insert(std::ranges::upper_bound(list, item.score, {}, &Assumption::score), item);
}

// Whether line logic, and removing the colours that it refutes, come to a contradiction.
bool collapses(Grid& grid, Budget& budget) {
  if (!grid.propagate()) return true;
  for (int cell = 0, quiet = 0; quiet < grid.size(); cell = (cell + 1) % grid.size(), ++quiet) {
    if (grid.is_open(cell) && budget.spent()) break;
    for (int colour = 0; colour < grid.values() && grid.is_open(cell); ++colour) {
      if (!(grid.cells()[cell] >> colour & 1) || follow(grid, cell, colour).consistent) continue;
      grid.remove(cell, colour);
      if (!grid.propagate()) return true;
      quiet = 0;
    }
  }
  return false;
}

// The least and the most that follow from one of the cell's colours.
std::pair<std::uint64_t, std::uint64_t> removals_by_colours(Grid& grid, int cell) {
  std::uint64_t least = Grid::kAnyEffort, most = 0;
  for (Colours rest = grid.cells()[cell]; rest; rest &= rest - 1) {
    const std::uint64_t removals = follow(grid, cell, std::countr_zero(rest)).removals;
    least = std::min(least, removals);
    most = std::max(most, removals);
  }
  return {least, most};
}

// The cells whose colours all settle much come first.
std::vector<Assumption> by_promise(Grid& grid, Budget& budget, std::span<const Colours> wrong) {
  std::vector<Assumption> list;
  for (const int cell : grid.open_cells()) {
    if (budget.spent()) break;
    const auto [least, most] = removals_by_colours(grid, cell);
    for (Colours rest = grid.cells()[cell] & wrong[cell]; rest; rest &= rest - 1) {
      list.push_back({cell, std::countr_zero(rest), Grid::kAnyEffort - least * most});
    }
  }
  std::ranges::stable_sort(list, {}, &Assumption::score);
  return list;
}

// Eight times the logarithm of the ways to place the runs, if each could move alone. A long run
// counts for more.
std::uint64_t room(Grid& grid) {
  std::uint64_t total = 0;
  for (int line = 0; line < grid.lines(); ++line) {
    if (!grid.has_clue(line) || !grid.locate(line)) continue;
    for (int j = 0; j < int(grid.runs(line).size()); ++j) {
      const unsigned starts = grid.start_range(j).last - grid.start_range(j).first + 1;
      const int power = std::bit_width(starts) - 1;
      total += grid.runs(line)[j].length * (8 * power + (8 * starts >> power) - 8);
    }
  }
  return total;
}

}  // namespace

std::vector<Assumption> refuted_by_lines(Grid& grid, Budget& budget, std::size_t most) {
  grid.propagate(0);  // only empties the queue
  const std::vector<int> open = grid.open_cells();
  std::vector<Assumption> found;
  bool cut_short = true;
  for (std::uint64_t reach = most ? kFirstReach : Grid::kAnyEffort; cut_short && found.empty();
       reach *= kReachFactor) {
    cut_short = false;
    for (const int cell : open) {
      if (budget.spent()) return found;
      for (Colours rest = grid.cells()[cell]; rest; rest &= rest - 1) {
        const int colour = std::countr_zero(rest);
        const bool is_full = most && found.size() == most;
        const Outcome outcome = follow(grid, cell, colour, is_full ? found.back().score : reach);
        cut_short |= outcome.effort >= reach;
        if (outcome.consistent) continue;
        insert_in_order(found, {cell, colour, outcome.effort});
        if (is_full) found.pop_back();
      }
    }
  }
  return found;
}

std::optional<Assumption> worth_nesting(Grid& grid, Budget& budget,
                                        std::span<const Colours> wrong) {
  grid.propagate(0);
  const std::vector<Assumption> list = by_promise(grid, budget, wrong);
  for (const Assumption& assumption : list) {
    if (budget.spent()) break;
    const std::size_t start = grid.trail().size();
    grid.assume(assumption.cell, assumption.colour);
    const bool fails = collapses(grid, budget);
    grid.undo(start);
    if (fails) return assumption;
  }
  return list.empty() ? std::nullopt : std::optional(list.front());
}

std::optional<Assumption> best_split(Grid& grid, Budget& budget) {
  Prober prober(grid, budget);
  if (!grid.propagate(0)) return {};
  const std::vector<int> open = grid.open_cells();
  std::vector<std::pair<std::uint64_t, int>> cells;  // by the least that a colour settles at once
  for (const int cell : open) {
    if (budget.spent()) return {};
    const auto [least, most] = removals_by_colours(grid, cell);
    cells.emplace_back(Grid::kAnyEffort - 100 * least - most, cell);
  }
  std::ranges::sort(cells);
  cells.resize(std::min(cells.size(), kSplitsTried));

  const std::uint64_t before = room(grid);
  const std::size_t start = grid.trail().size();
  std::optional<Assumption> best;
  for (const auto& [rank, cell] : cells) {
    std::uint64_t least = before, most = 0;
    int strongest = 0;
    for (Colours rest = grid.cells()[cell]; rest; rest &= rest - 1) {
      grid.assume(cell, std::countr_zero(rest));
      const std::uint64_t gain = before - (prober.run(open) ? room(grid) : 0);
      prober.undo(start);
      least = std::min(least, gain);
      if (gain >= most) strongest = std::countr_zero(rest);
      most = std::max(most, gain);
    }
    const std::uint64_t score = Grid::kAnyEffort - least * most;
    if (!best || score < best->score) best = {cell, strongest, score};
  }
  return best;
}

}  // namespace loshu::nonogram
