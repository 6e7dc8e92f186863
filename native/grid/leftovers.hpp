// Sums that follow from others. Here any sum of cells, each taken once, is a *cage*.
//
// The rule of 45. A unit's values have a known total, which is 45 in a 9x9. Take away the cages
// that lie in an *area* of one or more units, and its other cells, the *innies*, have a known total
// too. A cage that is taken away may have cells outside the area. Those *outies* count negatively.
//
// Joint sums. Cages that are all high, or all low, compete for the same values where they share a
// box. Their joint total can then be near its limit, though none of theirs is.
#pragma once

#include "grid/problem.hpp"

namespace loshu::grid {

// Where to look. Each lists units by number, and those have no cell in common.
struct Areas {
  std::vector<std::vector<int>> areas;
  std::vector<int> boxes;
};

// The units less the cages. `sum` is that equation, or its negative if it has no innies.
struct Leftover {
  Equation sum;
  std::vector<int> units, cages;  // the cages are given by their sources
};

// Returns the sums that are likely to help a solver, each once, with sources from `first_source`.
std::vector<Leftover> leftovers(const Problem& problem, std::span<const Equation> sums,
                                const Areas& areas, int first_source);

}  // namespace loshu::grid
