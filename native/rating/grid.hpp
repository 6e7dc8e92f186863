// A small grid with its pencil marks, for the fast path of the classic rating. This folder follows
// src/loshu/grid/explaining/techniques, which is the reference, and must take the very same
// steps.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "common/bit_set.hpp"

namespace loshu::rating {

inline constexpr int kMaxSize = 9;

using Cells = BitSet<2>;
using Mask = unsigned;  // bit v for value v, from 0; or bit i for a house's cell i
using Masks = std::array<Mask, kMaxSize>;

enum Kind { kBox, kRegion, kRow, kColumn, kDiagonal };

// Without an instruction that not every x86-64 has, std::popcount is a call.
inline constexpr auto kCounts = [] {
  std::array<std::uint8_t, 1 << kMaxSize> counts{};
  for (Mask mask = 0; mask < counts.size(); ++mask)
    counts[mask] = std::uint8_t(std::popcount(mask));
  return counts;
}();

inline int count(Mask mask) { return kCounts[mask]; }
inline int lowest(Mask mask) { return std::countr_zero(mask); }
inline bool several(const Cells& cells) {
  const auto [low, high] = cells.words;
  return bool((low & (low - 1)) | (high & (high - 1))) | (bool(low) & bool(high));
}
inline bool single(const Cells& cells) { return cells.any() && !several(cells); }

// Whether the test holds for some member, trying them in rising order.
template <class Test>
bool some(Mask mask, Test test) {
  for (; mask; mask &= mask - 1) {
    if (test(lowest(mask))) return true;
  }
  return false;
}
template <class Test>
bool some(Cells cells, Test test) {
  for (; cells.any(); cells.remove(cells.first())) {
    if (test(int(cells.first()))) return true;
  }
  return false;
}

// The same for the choices of `wanted` sets, each of `least` members or more, whose union has at
// most `most`. The test gets the choice and the union.
template <class Test>
bool some_union(const Masks& sets, int wanted, int most, int least, const Test& test, int from = 0,
                Mask chosen = 0, Mask all = 0) {
  if (!wanted) return test(chosen, all);
  for (int at = from; at + wanted <= kMaxSize; ++at) {
    if (count(sets[at]) >= least && count(all | sets[at]) <= most &&
        some_union(sets, wanted - 1, most, least, test, at + 1, chosen | 1u << at,
                   all | sets[at])) {
      return true;
    }
  }
  return false;
}

struct House {
  Kind kind;
  std::span<const std::uint16_t> cells;
  Cells bits;

  bool is_line() const { return kind >= kRow; }
  Cells at(Mask slots) const {
    Cells chosen;
    for (; slots; slots &= slots - 1) chosen.add(cells[lowest(slots)]);
    return chosen;
  }
};

// A step that removes candidates, or places a value.
struct Move {
  std::array<Cells, kMaxSize> removed{};  // by value
  int cell = -1, value = 0;
  bool is_empty = true;
};

struct Grid {
  // The units come as boxes and regions, rows, columns, diagonals. A given is a value from 1.
  Grid(int size, std::span<const std::uint16_t> units, std::span<const int> kinds,
       std::span<const std::uint8_t> givens, std::span<const std::uint64_t> allowed);

  void apply(const Move& move);
  // Each of these gives whether the move now does something.
  bool remove(Move& move, const Cells& cells, Mask values) const;
  static bool place(Move& move, int cell, int value);

  Cells seeing(const Cells& cells) const;
  Cells with_count(int candidates) const;
  int empty_in(const House& house) const { return (house.bits & unsolved).size(); }
  Masks masks_in(const House& house) const;
  Masks places_in(const House& house) const;

  int size;
  std::span<const std::uint16_t> units;
  std::vector<House> houses;
  std::vector<std::vector<const House*>> houses_of;
  const House *rows = nullptr, *columns = nullptr;
  std::vector<Cells> peers;
  std::vector<Mask> masks;  // none for a solved cell
  std::array<Cells, kMaxSize> places{};
  Cells unsolved;
};

}  // namespace loshu::rating
