#include "nonogram/search.hpp"

#include <algorithm>
#include <utility>

#include "nonogram/regions.hpp"
#include "nonogram/run_prober.hpp"

namespace loshu::nonogram {
namespace {

constexpr int kFirstRounds = 20, kLaterRounds = 2;          // of belief propagation
constexpr double kFirstRestart = 15, kRestartGrowth = 1.2;  // in dead ends
constexpr double kCooling = 0.97;                           // at each dead end
constexpr std::uint64_t kLeastYield = 3;  // of cells, for a sample to be worth another
// Where deciding a cell takes more than this, clause learning does it sooner.
constexpr std::uint64_t kEffortPerCell = 150'000;
// Rough beliefs are quick, and enough for most puzzles. After a restart they are made with care.
constexpr float kFirstTolerance = 0.5f, kLaterTolerance = 0.03f;
// Runs are probed only for a proof that has taken this much effort. The generators give a proof no
// more than that, so a smaller figure would change what some seeds make.
constexpr std::uint64_t kQuickProof = 500'000;

std::uint8_t colour_of(const Grid& grid, int cell) {
  return static_cast<std::uint8_t>(std::countr_zero(grid.cells()[cell]));
}

Picture part_of(const Grid& grid, std::span<const int> cells) {
  Picture part;
  for (const int cell : cells) part.push_back(colour_of(grid, cell));
  return part;
}

void paint(Picture& picture, std::span<const int> cells, const Picture& part) {
  for (std::size_t i = 0; i < cells.size(); ++i) picture[cells[i]] = part[i];
}

}  // namespace

std::optional<Search::Decision> Search::decide(std::span<const int> cells, Strategy strategy) {
  if (std::ranges::none_of(cells, [&](int cell) { return grid_.is_open(cell); })) return {};
  const bool has_beliefs = strategy == Strategy::kLikely || strategy == Strategy::kHot;
  if (has_beliefs) {
    const int rounds = beliefs_ ? kLaterRounds : kFirstRounds;
    if (!beliefs_) beliefs_.emplace(grid_, restarts_ ? kLaterTolerance : kFirstTolerance, random_);
    beliefs_->update(cells, rounds, budget_);
  }
  Decision best{};
  double best_merit = -1;
  for (const int cell : cells) {
    if (!grid_.is_open(cell)) continue;
    const Prober::Score score =
        prober_.has_score(cell) ? prober_.score(cell) : Prober::Score{0, 0, colour_of(grid_, cell)};
    int colour = score.strongest;
    double merit = score.most;
    if (has_beliefs) {  // most progress for the risk
      const Beliefs::Guess guess = beliefs_->likeliest(cell);
      merit = (guess.colour == colour ? score.most : score.least) / (1.0001 - guess.chance);
      colour = guess.colour;
    } else if (strategy == Strategy::kKnown) {
      merit = score.least * score.most;
      if (grid_.cells()[cell] >> known_[cell] & 1) colour = known_[cell];
    }
    if (strategy == Strategy::kHot) {
      const double heat =
          (1 + heat_[grid_.row_of(cell)]) * (1 + heat_[grid_.height() + grid_.column_of(cell)]);
      merit *= heat * heat;
    }
    if (merit > best_merit || best_merit < 0) {
      best_merit = merit;
      best = {cell, colour, grid_.trail().size()};
    }
  }
  return best;
}

// The last cell to change is in or beside the line that failed.
void Search::note_dead_end() {
  heat_.resize(grid_.lines());
  for (double& heat : heat_) heat *= kCooling;
  if (grid_.trail().empty()) return;
  const int cell = grid_.trail().back().cell;
  ++heat_[grid_.row_of(cell)];
  ++heat_[grid_.height() + grid_.column_of(cell)];
}

// In reading order and without probing, up to a few dead ends. That is all that a loose region
// needs, such as one run of 1 in every line, and there probes cost most.
Found Search::dive(std::span<const int> cells, int limit) {
  const std::size_t start = grid_.trail().size();
  Found found;
  std::vector<Decision> path;
  auto next = cells.begin();
  for (int dead_ends = 0; !found.finished;) {
    const bool consistent = grid_.propagate();
    if (dead_ends > kFirstRestart || budget_.spent()) break;
    next = std::find_if(next, cells.end(), [&](int cell) { return grid_.is_open(cell); });
    if (!consistent) {
      ++dead_ends;
    } else if (next != cells.end()) {
      const Colours colours = grid_.cells()[*next];
      const bool has_known = !known_.empty() && (colours >> known_[*next] & 1);
      const int colour = has_known ? known_[*next] : 63 - std::countl_zero(colours);
      path.push_back({*next, colour, grid_.trail().size()});
      grid_.assume(*next, colour);
      continue;
    } else {
      found.solutions.push_back(part_of(grid_, cells));
    }
    found.finished = path.empty() || int(found.solutions.size()) == limit;
    if (found.finished) break;
    grid_.undo(path.back().trail_size);
    grid_.remove(path.back().cell, path.back().colour);
    next = std::ranges::lower_bound(cells, path.back().cell);
    path.pop_back();
  }
  grid_.undo(start);
  return found;
}

Found Search::explore(std::span<const int> cells, int limit, Strategy strategy,
                      std::uint64_t proof_effort) {
  if (Found found = dive(cells, limit); found.finished) return found;
  const std::size_t start = grid_.trail().size();
  Found found;
  std::vector<Decision> path;
  double dead_ends = 0, restart = kFirstRestart;
  std::uint64_t end = Grid::kAnyEffort;
  while (grid_.effort() < end) {
    const bool consistent = prober_.run(cells);
    if (budget_.spent()) break;
    if (!consistent) {
      ++dead_ends;
      note_dead_end();
    } else if (const auto decision = decide(cells, strategy)) {
      path.push_back(*decision);
      grid_.assume(decision->cell, decision->colour);
      continue;
    } else {
      found.solutions.push_back(part_of(grid_, cells));
      end = grid_.effort() + proof_effort;
    }
    found.finished = path.empty() || int(found.solutions.size()) == limit;
    if (found.finished) break;
    // After the first solution, a restart could find it again.
    if (found.solutions.empty() && dead_ends >= restart && path.size() > 1) {
      dead_ends = 0;
      restart *= kRestartGrowth;
      constexpr Strategy kTurns[] = {Strategy::kForceful, Strategy::kLikely, Strategy::kHot,
                                     Strategy::kHot,      Strategy::kLikely, Strategy::kHot};
      strategy = kTurns[restarts_++ % std::size(kTurns)];
      beliefs_.reset();  // they would lead back to the same dead end
      prober_.undo(path.front().trail_size);
      path.clear();
    } else {
      prober_.undo(path.back().trail_size);
      grid_.remove(path.back().cell, path.back().colour);
      path.pop_back();
    }
  }
  prober_.undo(start);
  return found;
}

Found Search::prove(std::span<const int> cells, const Picture& picture) {
  probe_runs(grid_, budget_, cells);  // it can't fail, since there is a solution
  const auto known = std::exchange(known_, picture);
  Found found = explore(cells, 2, Strategy::kKnown);
  known_ = known;
  return found;
}

Found Search::solve(int limit) {
  if (!grid_.propagate()) return {{}, true};
  const std::vector<int> open = grid_.open_cells();
  if (!prober_.run(open)) return {{}, true};

  Picture first(grid_.size()), other_part;
  for (int cell = 0; cell < grid_.size(); ++cell) first[cell] = colour_of(grid_, cell);
  const std::vector<Region> regions = Splitter(grid_).split(open);
  const Region* varying = nullptr;
  bool finished = true;
  for (const Region& region : regions) {
    const Strategy strategy = known_.empty() ? Strategy::kLikely : Strategy::kKnown;
    Found part = explore(region.cells, varying ? 1 : limit, strategy, kQuickProof);
    if (part.solutions.empty()) return {{}, part.finished};
    paint(first, region.cells, part.solutions[0]);
    if (!part.finished && !budget_.spent()) part = prove(region.cells, first);
    finished &= part.finished;
    if (part.solutions.size() > 1) {
      varying = &region;
      other_part = part.solutions[1];
    }
  }
  if (!varying) return {{first}, finished};
  Picture second = first;
  paint(second, varying->cells, other_part);
  return {{first, second}, true};
}

int Search::mark(std::span<const int> cells, const Picture& part,
                 std::vector<Variation>& states) const {
  int marked = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (part[i] != known_[cells[i]]) marked += std::exchange(states[cells[i]], kVaries) != kVaries;
  }
  return marked;
}

// A search that follows the known solution changes few cells, and one from afar changes many.
void Search::sample(std::span<const int> cells, std::uint64_t effort,
                    std::vector<Variation>& states) {
  for (int misses = 0; misses < 2 && !budget_.out_of_time();) {
    budget_.allow(effort);
    beliefs_.reset();
    const std::uint64_t before = grid_.effort();
    const Found other = explore(cells, 1, Strategy::kLikely);
    if (other.solutions.empty()) return;
    const std::uint64_t wanted = kLeastYield + (grid_.effort() - before) / kEffortPerCell;
    misses = std::cmp_less(mark(cells, other.solutions[0], states), wanted) ? misses + 1 : 0;
  }
}

std::vector<Variation> Search::variations(std::uint64_t effort) {
  std::vector<Variation> states(grid_.size(), kFixed);
  if (!grid_.propagate()) return states;
  const std::vector<int> open = grid_.open_cells();
  if (!prober_.run(open)) return states;
  probe_runs(grid_, budget_, open);
  for (const int cell : open) states[cell] = grid_.is_open(cell) ? kUndecided : kFixed;

  for (const Region& region : Splitter(grid_).split(open)) {
    sample(region.cells, effort, states);
    budget_.allow(effort);
    for (const int cell : region.cells) {
      if (states[cell] == kVaries || budget_.spent()) continue;
      states[cell] = kFixed;
      if (!grid_.is_open(cell)) continue;
      const std::size_t start = grid_.trail().size();
      grid_.remove(cell, known_[cell]);
      const Found other =
          grid_.propagate() ? explore(region.cells, 1, Strategy::kKnown) : Found{{}, true};
      prober_.undo(start);
      budget_.extend(kEffortPerCell);
      if (!other.finished) {
        states[cell] = kUndecided;
        break;
      }
      if (other.solutions.empty()) {
        grid_.assume(cell, known_[cell]);
        if (!grid_.propagate()) return states;  // only if `known` is no solution
      } else {
        mark(region.cells, other.solutions[0], states);
      }
    }
  }
  return states;
}

}  // namespace loshu::nonogram
