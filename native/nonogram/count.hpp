// Counting solutions: multiply over independent regions, add over a cell's colours, and remember
// the regions that come up again.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "nonogram/prober.hpp"
#include "nonogram/regions.hpp"

namespace loshu::nonogram {

// Digits in base 2^32, lowest first, with no zero on top. Zero has none.
using Natural = std::vector<std::uint32_t>;

class Counter {
 public:
  // `known` is a solution. A region's count stops once it reaches `limit`, unless that is 0.
  Counter(Grid& grid, Budget& budget, std::span<const std::uint8_t> known, std::uint64_t limit);

  // Exact, or at least the limit; or, where time ran out, a lower bound.
  Natural run();
  bool was_cut_short() const { return cut_short_; }

 private:
  // A product of regions' counts, and the sum that is under way for the last of those regions.
  // A sparse grid needs thousands of these at once, which is too many for recursion.
  struct Level {
    bool has_known;  // the known solution still fits these cells, so each region has at least one
    std::vector<Region> regions = {};  // still to count, from the last
    Natural product = {}, sum = {};
    int cell = -1;  // whose colours are being summed, if any
    Colours untried = 0;
    std::size_t trail_size = 0;
  };

  Level level_for(std::span<const int> cells, bool has_known);
  void begin_sum(Level& level);
  void try_colour();
  void take_count(Level& level, const Natural& count);
  void end_sum(Level& level, const Natural& sum);
  void remember(const Region& region, const Natural& count);
  int pick_cell(const Region& region) const;

  Grid& grid_;
  Budget& budget_;
  std::span<const std::uint8_t> known_;
  std::uint64_t limit_;
  Prober prober_;
  Splitter splitter_;
  std::vector<Level> levels_;
  std::unordered_map<std::string, Natural> memory_;
  std::size_t memory_bytes_ = 0;
  bool cut_short_ = false;
};

}  // namespace loshu::nonogram
