#pragma once

#include <algorithm>

#include "common/watch.hpp"
#include "nonogram/grid.hpp"

namespace loshu::nonogram {

// Ends work on a grid at an amount of effort, or at the deadline.
class Budget {
 public:
  Budget(const Grid& grid, Watch& watch) : grid_(grid), watch_(watch) {}

  void allow(std::uint64_t effort) { end_ = grid_.effort() + std::min(effort, Grid::kAnyEffort); }
  void extend(std::uint64_t effort) { end_ += effort; }
  void report(std::uint64_t progress) { progress_ = progress; }
  bool out_of_time() const { return out_of_time_; }

  bool spent() {
    if (!out_of_time_ && (grid_.effort() >= next_check_ || ++calls_ % kCallsBetweenChecks == 0)) {
      next_check_ = grid_.effort() + kEffortBetweenChecks;
      out_of_time_ = watch_.expired(progress_);
    }
    return out_of_time_ || grid_.effort() >= end_;
  }

 private:
  static constexpr std::uint64_t kEffortBetweenChecks = 20'000, kCallsBetweenChecks = 64;

  const Grid& grid_;
  Watch& watch_;
  std::uint64_t end_ = Grid::kAnyEffort, next_check_ = 0, calls_ = 0, progress_ = 0;
  bool out_of_time_ = false;
};

}  // namespace loshu::nonogram
