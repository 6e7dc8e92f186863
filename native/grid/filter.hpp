// The engine's variables, and what narrows them.
//
// A variable is a cell, or the sum of some cells. Its domain is a mask of its options. A filter
// removes the options that its constraint rules out.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace loshu::grid {

using Mask = std::uint64_t;

inline constexpr int kMaxSize = 64;
inline constexpr int kMaxArity = 640;

constexpr Mask bit(int index) { return Mask{1} << index; }
constexpr Mask below(int count) { return count >= 64 ? ~Mask{0} : bit(count) - 1; }
constexpr int lowest(Mask mask) { return std::countr_zero(mask); }
constexpr int highest(Mask mask) { return 63 - std::countl_zero(mask); }
constexpr bool is_single(Mask mask) { return !(mask & (mask - 1)); }
// Leftwards, or rightwards if `by` is negative.
constexpr Mask shifted(Mask mask, int by) {
  return by >= 64 || by <= -64 ? 0 : by >= 0 ? mask << by : mask >> -by;
}

// Without a popcount instruction, which a portable build lacks, the library calls a function.
constexpr int count(Mask mask) {
  mask -= mask >> 1 & 0x5555555555555555;
  mask = (mask & 0x3333333333333333) + (mask >> 2 & 0x3333333333333333);
  return int(((mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

class Filter {
 public:
  virtual ~Filter() = default;

  // Narrows the domains of `variables`, none of which is empty. False if no option can work.
  // Once each has one option, the answer must be exact.
  virtual bool narrow(Mask* domains) const = 0;

  // Says why these domains rule out `removed` at place `at`, or everything if `at` is negative.
  // For each place, `needs` gets the options of `full` whose absence matters. Spoils `domains`.
  virtual void explain(Mask* domains, const Mask* full, int at, Mask removed, Mask* needs) const;

  std::vector<int> variables;
  int source = -1;          // the caller's number for its constraint; -1 for a unit
  std::size_t cost = 0;     // about the number of instructions in a call of `narrow`
  bool is_settled = false;  // a second call of `narrow` finds nothing new
};

}  // namespace loshu::grid
