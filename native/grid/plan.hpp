// A problem as the list of steps that make one sweep. See sweep.hpp.
#pragma once

#include "grid/problem.hpp"
#include "grid/searcher.hpp"

namespace loshu::grid {

inline constexpr int kLargestInLanes = 16;  // a cell's candidates are a 16-bit word

struct Plan {
  using Bits = std::uint16_t;

  // Where a unit or a cage overlaps another unit: its own cells outside that, and the other's.
  struct Crossing {
    Cells own, others;
  };
  struct Cage {
    Cells cells;
    std::vector<Bits> sets;
    std::vector<Crossing> crossings;  // with each unit that has three of its cells, or both
  };
  // Each value in `from` is suited by the values in `to`.
  struct Link {
    Bits from, to;
  };
  struct Pair {
    int first, second;
    std::vector<Link> links;
  };

  explicit Plan(const Problem& problem);

  // False if the values or the sums don't fit in 16 bits.
  static bool suits(const Problem& problem);

  const Problem& problem;
  std::vector<Crossing> crossings;
  std::vector<Cage> cages;
  std::vector<Pair> pairs;
  Cells summed;                         // the cells that are in some sum
  int most_nodes = 0, most_groups = 0;  // of a diagram, and of a sum
  std::uint64_t cost = 0;               // about the number of instructions in a sweep
};

using StartLanes = std::unique_ptr<Searcher> (*)(const Plan&, std::span<const Mask> candidates,
                                                 Goal);

// The builds of lanes.hpp. One is null where the processor can't run it.
StartLanes portable_lanes();
StartLanes vector128_lanes();
StartLanes avx2_lanes();
StartLanes avx512_lanes();

}  // namespace loshu::grid
