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

  // Exact, or at least the limit; or, where it was cut short, a lower bound.
  Natural run();
  bool was_cut_short() const { return cut_short_; }

 private:
  Natural product(std::span<const int> cells, bool has_known, int depth);
  Natural sum(const Region& region, bool has_known, int depth);
  int pick_cell(const Region& region) const;

  Grid& grid_;
  Budget& budget_;
  std::span<const std::uint8_t> known_;
  std::uint64_t limit_;
  Prober prober_;
  Splitter splitter_;
  std::unordered_map<std::string, Natural> memory_;
  std::size_t memory_bytes_ = 0;
  bool cut_short_ = false;
};

}  // namespace loshu::nonogram
