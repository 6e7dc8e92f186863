// Depth-first search in 32 nodes at once. The file that includes this defines kWidth.
//
// Each lane works on a node. When the sweeps remove little more, the lane branches on a candidate:
// it goes on with the candidate true, and stacks the node with it false for any idle lane.
//
// A candidate's *cost* estimates how much of the search is left once it is true. It is a running
// mean, taken from how many candidates went each time. The search branches in the cell, or among a
// value's places in a unit, where the costs add up to least.
//
// The number of lanes is fixed, so the solutions found don't depend on the width of a vector.
#pragma once

#include "grid/sweep.hpp"

namespace loshu::grid {
namespace {

class LaneSearch final : public Searcher {
 public:
  LaneSearch(const Plan& plan, std::span<const Mask> candidates, Goal goal)
      : Searcher(goal),
        plan_(plan),
        size_(plan.problem.size),
        cells_(plan.problem.cells),
        sweeper_(plan),
        grids_(kLanes / kWidth * cells_, Words(0)),
        costs_(cells_ * size_, kMostCost / 2) {
    for (const Mask mask : candidates) stacked_cells_.push_back(std::uint16_t(mask & below(size_)));
    stack_.emplace_back();
    float cost = kMostCost;
    for (int& each : cost_after_) each = 1 + int(cost *= kCostKeptByRemoval);
  }

  bool advance(std::uint64_t work) override {
    for (std::uint64_t done = 0; done < work; done += kSweeps * plan_.cost) {
      bool is_over = true;
      for (int lane = 0; lane < kLanes; ++lane) is_over &= !wake(lane);
      if (is_over) return true;
      for (int first = 0; first < kLanes; first += kWidth) {
        if (std::find(is_busy_ + first, is_busy_ + first + kWidth, true) !=
            is_busy_ + first + kWidth) {
          surveys_[first / kWidth] = survey(grid_of(first));
        }
      }
      for (int lane = 0; lane < kLanes; ++lane) {
        if (is_busy_[lane]) decide(lane);
        if (found == goal_.limit) return true;
      }
    }
    return false;
  }

 private:
  static constexpr int kLanes = 32, kMostCells = kLargestInLanes * kLargestInLanes;
  static constexpr int kSweeps = 2;   // between two looks at the lanes
  static constexpr int kSettled = 6;  // removals in a sweep, up to which a lane may branch
  static constexpr int kMostCost = 1200, kCostOfFailure = 60;  // so that a sum fits a signed word

  // How a node came about: the candidate that was made true, and how many there were before.
  struct Origin {
    int candidate = -1, surplus = 0;
  };
  // `surplus` counts the candidates beyond one a cell. `choice` is a cell, or else
  // cells + unit * size + value.
  struct Survey {
    Words failed, surplus, removed, choice;
  };

  Words* grid_of(int lane) { return &grids_[lane / kWidth * cells_]; }

  // Gives an idle lane a node, if there is one. Returns whether the lane is busy.
  bool wake(int lane) {
    if (is_busy_[lane] || stack_.empty()) return is_busy_[lane];
    const std::uint16_t* from = &stacked_cells_[stacked_cells_.size() - cells_];
    Words* grid = grid_of(lane);
    for (int cell = 0; cell < cells_; ++cell) grid[cell].bits[lane % kWidth] = from[cell];
    stacked_cells_.resize(stacked_cells_.size() - cells_);
    origins_[lane] = stack_.back();
    stack_.pop_back();
    return is_busy_[lane] = true;
  }

  Survey survey(Words* grid) {
    Words failed(0);
    const auto surplus = [&] {
      Words total(-cells_);
      for (int cell = 0; cell < cells_; ++cell)
        total += count(grid[cell]), failed |= is_zero(grid[cell]);
      return total;
    };
    for (int sweep = 1; sweep < kSweeps; ++sweep) failed |= sweeper_.sweep(grid);
    const Words before = surplus();
    failed |= sweeper_.sweep(grid);
    const Words after = surplus();
    return {failed, after, before - after, cheapest_choice(grid)};
  }

  Words cheapest_choice(const Words* grid) const {
    Words open[kMostCells], own[kMostCells], totals[kMostCells], least(0x7FFF), choice(0);
    const auto offer = [&](Words total, int number) {
      total = (total - Words(1)) & Words(0x7FFF);  // a choice that is made costs 0, and comes last
      const Words is_less = less(total, least);
      least = min(least, total);
      choice = without(choice, is_less) | (Words(number) & is_less);
    };
    for (int cell = 0; cell < cells_; ++cell) {
      open[cell] = without(grid[cell], single(grid[cell]));
      totals[cell] = Words(0);
    }
    for (int value = 0; value < size_; ++value) {
      for (int cell = 0; cell < cells_; ++cell) {
        totals[cell] += own[cell] =
            when(Words(costs_[cell * size_ + value]), open[cell] & Words(1 << value));
      }
      int number = cells_ + value;
      for (const Cells& unit : plan_.problem.units) {
        Words total(0);
        for (const int cell : unit) total += own[cell];
        offer(total + (total >> 1),
              number);  // a cell is the better choice, unless it costs far more
        number += size_;
      }
    }
    for (int cell = 0; cell < cells_; ++cell) offer(totals[cell], cell);
    return choice;
  }

  void learn_cost(const Origin& origin, int cost) {
    if (origin.candidate >= 0) costs_[origin.candidate] += (cost - costs_[origin.candidate]) / 8;
  }

  // Ends a lane's node or branches in it, unless the sweeps are still getting on.
  void decide(int lane) {
    const Survey& survey = surveys_[lane / kWidth];
    const int at = lane % kWidth, surplus = survey.surplus.bits[at];
    if (survey.failed.bits[at]) {
      learn_cost(origins_[lane], kCostOfFailure);
      is_busy_[lane] = false;
    } else if (survey.removed.bits[at] > (surplus ? kSettled : 0)) {
      return;
    } else if (surplus) {
      learn_cost(origins_[lane], cost_after_[std::clamp(origins_[lane].surplus - surplus, 0, 255)]);
      branch(lane, survey.choice.bits[at], surplus);
    } else {  // a whole sweep has found no fault in the full grid
      for (int cell = 0; goal_.keep && cell < cells_; ++cell) {
        solutions.push_back(std::uint8_t(lowest(grid_of(lane)[cell].bits[at]) + 1));
      }
      ++found;
      is_busy_[lane] = false;
    }
  }

  void branch(int lane, int choice, int surplus) {
    Words* grid = grid_of(lane);
    const int at = lane % kWidth;
    int options[kLargestInLanes], count = 0;
    for (int place = 0; place < size_; ++place) {
      const int cell =
          choice < cells_ ? choice : plan_.problem.units[(choice - cells_) / size_][place];
      const int value = choice < cells_ ? place : (choice - cells_) % size_;
      options[count] = cell * size_ + value;
      count += grid[cell].bits[at] >> value & 1;
    }
    for (int option = 1; option < count; ++option) {
      if (costs_[options[option]] < costs_[options[0]]) std::swap(options[0], options[option]);
    }
    const int cell = options[0] / size_, value = options[0] % size_;
    if (count > 1) {
      const std::size_t start = stacked_cells_.size();
      stacked_cells_.resize(start + cells_);
      std::uint16_t* to = &stacked_cells_[start];
      for (int each = 0; each < cells_; ++each) to[each] = grid[each].bits[at];
      to[cell] &= std::uint16_t(~bit(value));
      stack_.push_back({count == 2 ? options[1] : -1, surplus});
    }
    grid[cell].bits[at] = std::uint16_t(bit(value));
    origins_[lane] = {options[0], surplus};
  }

  const Plan& plan_;
  const int size_, cells_;
  Sweeper sweeper_;
  std::vector<Words> grids_;  // a vector for each cell, for each kWidth lanes
  std::vector<int> costs_;    // by candidate: cell * size + value - 1
  std::vector<Origin> stack_;
  std::vector<std::uint16_t> stacked_cells_;
  Survey surveys_[kLanes / kWidth];
  Origin origins_[kLanes];
  bool is_busy_[kLanes] = {};
  int cost_after_[256];  // so many removals
};

std::unique_ptr<Searcher> start(const Plan& plan, std::span<const Mask> candidates, Goal goal) {
  return std::unique_ptr<Searcher>(new LaneSearch(plan, candidates, goal));
}

}  // namespace
}  // namespace loshu::grid
