// A puzzle has a clue in every unavoidable set. So take a set that has none yet, and try each of
// its cells as a clue, closing each to the tries after it. Near the root the sets are a list that
// is made anew at each node; the last clues are placed by hitting_table.hpp. Clues that hit
// every known set go to the solver, and a second solution shows a further set.
//
// It is compiled once for each instruction set, so everything here is private to its file.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "grid/solver.hpp"
#include "sudoku/hitting_table.hpp"

namespace loshu::sudoku {
namespace {

constexpr std::size_t kMostLearnt = 2'000;  // sets from the solver
constexpr int kCellsAtMost = kMaxSetSize * kMaxSetSize;

using Sets = std::vector<CellSet>;
using Weights = std::array<std::int32_t, (kCellsAtMost + 7) / 8 * 8>;

// Sets at a node with so many clues to come. More prune less than they cost.
constexpr std::size_t most_listed(int more) {
  return more <= kTableClues + 1 ? 110 : more == kTableClues + 2 ? 180 : 400;
}

double choices(int from, int taken) {
  double ways = 1;
  for (int step = 0; step < taken; ++step) ways = ways * (from - step) / (step + 1);
  return ways;
}

// How useful each cell is as a clue. A set counts half as much for each further cell that it has.
Weights weights_of(const Incidence& incidence) {
  Weights weights{};
  const auto sets = incidence.sets;
  for (std::size_t from = 0, to = 0; from < sets.size(); from = to) {
    const int size = sets[from].size(), shift = std::max(16 - size, 0);
    while (to < sets.size() && sets[to].size() == size) ++to;
    const Bits alike = first_bits(to) ^ first_bits(from);
    for (int cell = 0; cell < kCellsAtMost; ++cell) {
      weights[cell] += std::popcount(incidence.sets_at[cell] & alike) << shift;
    }
  }
  return weights;
}

// Useful cells go first, so that most of the tries have to do without them.
class Order {
 public:
  // Counting the greater keys beats sorting, since it has no branch to mispredict.
  Order(CellSet cells, const Weights& weights) {
    Weights keys{};
    cells.for_each([&](std::size_t cell) { keys[size_++] = weights[cell] << 7 | int(cell); });
    for (const auto key : std::span(keys).first(size_)) {
      int greater = 0;
      for (std::size_t at = 0; at < (size_ + 7) / 8 * 8; ++at) greater += keys[at] > key;
      cells_[greater] = key & 127;
    }
  }

  std::span<const std::uint8_t> cells() const { return {cells_, size_}; }

 private:
  std::uint8_t cells_[kCellsAtMost];
  std::size_t size_ = 0;
};

// Of the smallest sets, the one with the most useful cells.
CellSet best_to_branch_on(const Sets& sets, const Weights& weights) {
  CellSet best = sets.front();
  std::uint64_t most = 0;
  for (const CellSet& set : sets) {
    if (set.size() > best.size()) break;
    std::uint64_t total = 0;
    set.for_each([&](std::size_t cell) { total += weights[cell]; });
    if (total > most) most = total, best = set;
  }
  return best;
}

// Disjoint sets make one of higher degree, which needs a clue for each.
bool needs_more_than(int clues, const Sets& sets) {
  CellSet used;
  for (const CellSet& set : sets) {
    if ((set & used).any()) continue;
    used = used | set;
    if (--clues < 0) return true;
  }
  return false;
}

class Tree {
 public:
  Tree(const ClueSearch& search, int last_more, double limit, Watch& watch)
      : search_(search),
        known_(search.sets.begin(), search.sets.end()),
        lists_(kCellsAtMost + 1),
        last_more_(last_more),
        wanted_(limit),
        watch_(watch) {}

  Branches run(Branch branch) {
    visit(branch, known_, last_more_ < 0);
    return {std::move(found_), !late_};
  }

 private:
  bool is_over() const { return late_ || wanted_ <= 0; }

  void visit(Branch branch, const Sets& above, bool may_use_table) {
    late_ = late_ || watch_.expired(0);
    if (is_over() || branch.open.size() < branch.more) return;
    if (branch.more == last_more_) return found_.push_back(branch);
    if (branch.more == 0 && misses_a_known_set(branch.clues)) return;
    Sets& sets = lists_[branch.more];
    list_unhit(above, branch, sets);
    if (sets.empty()) list_unhit(known_, branch, sets);
    if (sets.empty() && !ask_solver(branch, sets)) return;
    if (!sets.front().any() || needs_more_than(branch.more, sets)) return;

    const Incidence incidence(sets);
    const Weights weights = weights_of(incidence);
    if (may_use_table && branch.more <= kTableClues && branch.open.size() <= int{kTableCells}) {
      const OnHit rest = [&](Branch below) {
        visit(below, {}, false);
        return !is_over();
      };
      return Table(incidence, Order(branch.open, weights).cells(), branch, rest).run();
    }
    const Order order(best_to_branch_on(sets, weights), weights);
    for (const auto cell : order.cells()) {
      branch.open.remove(cell);
      visit({branch.clues | CellSet::only(cell), branch.open, branch.more - 1}, sets,
            may_use_table);
    }
  }

  bool misses_a_known_set(CellSet clues) const {
    for (const CellSet& set : known_) {
      if (!(set & clues).any()) return true;
    }
    return false;
  }

  // The open cells of each set that has no clue, the fewest first.
  void list_unhit(const Sets& sets, const Branch& branch, Sets& unhit) {
    if (spare_.size() < sets.size()) spare_.resize(sets.size());
    const CellSet clues = branch.clues, open = branch.open;
    CellSet* end = spare_.data();
    for (const CellSet& set : sets) {
      const bool is_unhit = !(set & clues).any();
      *end = set & open;
      end += is_unhit;  // a branch would often be mispredicted
    }
    const std::span kept(spare_.data(), end);
    std::array<std::uint32_t, kCellsAtMost + 2> starts{};
    for (const CellSet& set : kept) ++starts[set.size() + 1];
    for (std::size_t size = 1; size < starts.size(); ++size) starts[size] += starts[size - 1];
    unhit.resize(kept.size());
    for (const CellSet& set : kept) unhit[starts[set.size()]++] = set;
    unhit.resize(std::min(unhit.size(), most_listed(branch.more)));
  }

  // Lists the cells in which another solution differs. False if there is none, or no time.
  bool ask_solver(const Branch& branch, Sets& unhit) {
    const auto grid = search_.grid;
    std::vector<grid::Mask> candidates(grid.size(), (grid::Mask{1} << search_.size) - 1);
    branch.clues.for_each([&](std::size_t cell) { candidates[cell] &= 1u << (grid[cell] - 1); });
    std::vector<std::uint8_t> solutions;
    if (!solver_) solver_.emplace(grid::Problem(search_.size, search_.units));
    const Tally tally = solver_->search(candidates, {2, true}, nullptr, solutions, watch_);
    if (!tally.finished) {
      late_ = true;
      return false;
    }
    if (tally.count < 2) {
      found_.push_back(branch);
      wanted_ -= choices(branch.open.size(), branch.more);
      return false;
    }
    CellSet changed;
    for (auto other = solutions.begin(); !changed.any(); other += grid.size()) {
      for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        if (other[cell] != grid[cell]) changed.add(cell);
      }
    }
    if (known_.size() == search_.sets.size() + kMostLearnt) known_.resize(search_.sets.size());
    known_.push_back(changed);
    unhit.push_back(changed & branch.open);
    return true;
  }

  const ClueSearch& search_;
  std::optional<grid::Solver> solver_;  // most branches never need it
  Sets known_;
  std::vector<Sets> lists_;  // by the number of clues to come
  Sets spare_;               // room for list_unhit
  std::vector<Branch> found_;
  int last_more_;  // where to stop when splitting, or -1
  double wanted_;
  Watch& watch_;
  bool late_ = false;
};

}  // namespace
}  // namespace loshu::sudoku
