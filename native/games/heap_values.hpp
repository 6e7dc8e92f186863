#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/watch.hpp"

namespace loshu::games {

using Value = std::uint16_t;

// How many beans a move may take from a heap, by what it leaves.
struct HeapRule {
  std::vector<std::uint32_t> leaving_none, leaving_one, leaving_two;
  bool unequal = false;  // the two heaps left must differ, as in Grundy's game
};

struct Filled {
  std::size_t heaps;    // short of all of them if time ran out, or a value passed its type
  std::uint64_t pairs;  // the splits looked at, as a measure of work that no clock affects
};

// Fills in the Grundy values of heaps `known` and up. The sparse space is chosen from the known
// ones, so a caller that lets the sequence grow by stages keeps it up to date.
Filled fill_values(const HeapRule& rule, std::span<Value> values, std::size_t known, Watch& watch);

}  // namespace loshu::games
