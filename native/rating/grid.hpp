// A small grid with its pencil marks, for the fast path of the classic rating. This folder follows
// src/loshu/grid/explaining/techniques, which is the reference, and must take the very same
// steps.
#pragma once

#include <array>
#include <ranges>
#include <span>
#include <vector>

#include "common/bit_set.hpp"

namespace loshu::rating {

inline constexpr int kMaxSize = 9, kMaxCells = kMaxSize * kMaxSize;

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
  for (int at = 0; at < 2; ++at) {
    for (auto word = cells.words[at]; word; word &= word - 1) {
      if (test(64 * at + std::countr_zero(word))) return true;
    }
  }
  return false;
}

template <class Test>
bool some_union_of(const Masks& sets, Mask left, int wanted, int most, const Test& test,
                   Mask chosen, Mask all) {
  if (!wanted) return test(chosen, all);
  while (count(left) >= wanted) {
    const int at = lowest(left);
    left &= left - 1;
    const Mask more = all | sets[at];
    Mask fitting = 0;
    for (int other = 0; wanted > 1 && other < kMaxSize; ++other) {
      fitting |= Mask(count(more | sets[other]) <= most) << other;
    }
    if (count(left & fitting) >= wanted - 1 &&
        some_union_of(sets, left & fitting, wanted - 1, most, test, chosen | 1u << at, more)) {
      return true;
    }
  }
  return false;
}

// The same for the choices of `wanted` sets, each of `least` members or more, whose union has at
// most `most`. The test gets the choice and the union.
template <class Test>
bool some_union(const Masks& sets, int wanted, int most, int least, const Test& test) {
  Mask fitting = 0;
  for (int at = 0; at < kMaxSize; ++at) {
    fitting |= Mask(int(count(sets[at]) >= least) & (count(sets[at]) <= most)) << at;
  }
  return count(fitting) >= wanted && some_union_of(sets, fitting, wanted, most, test, 0, 0);
}

struct House {
  int index;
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

// What all puzzles of the same rules share.
struct Layout {
  struct Seat {
    int house;
    Mask slot;
  };
  // Two houses that share several cells, with the slots of each that lie outside the other.
  struct Overlap {
    int house, cover;
    Mask house_only, cover_only;
  };

  // The units come as boxes and regions, rows, columns, diagonals.
  Layout(int size, std::span<const std::uint16_t> units, std::span<const int> kinds);
  Layout(const Layout&) = delete;

  std::span<const Seat> seats(int cell) const {
    return {all_seats.data() + first_seat[cell], all_seats.data() + first_seat[cell + 1]};
  }

  int size;
  std::span<const std::uint16_t> units;
  std::vector<House> houses;
  const House *rows = nullptr, *columns = nullptr;
  std::array<Cells, kMaxCells> peers{};
  std::vector<Seat> all_seats;
  std::array<int, kMaxCells + 1> first_seat{};
  std::vector<Overlap> overlaps[2];  // by whether the house is a line
};

// Most searches look at one house or one value at a time. Where one has found nothing, it need not
// look again until a candidate goes from there. Each has a bit, or a run of bits for its variants.
enum Search : Mask {
  kNakedSet = 1 << 0,  // shifted by the size, as are the next three
  kHiddenSet = 1 << 3,
  kDirectHiddenSet = 1 << 6,
  kFish = 1 << 9,
  kIntersection = 1 << 14,  // shifted by 1 from lines, and by 2 if direct
  kXChain = 1 << 18,
  kNishio = 1 << 19,
};

// A step that removes candidates, or places a value.
struct Move {
  std::array<Cells, kMaxSize> removed{};  // by value
  int cell = -1, value = 0;
  bool is_empty = true;
};

struct Grid {
  struct Contents {             // of a house
    Masks places{};             // by value
    Mask once = 0, twice = 0;   // the values that have so many places
    Mask empty = 0;             // slots
    mutable Mask searched = 0;  // in vain, since it last changed
  };

  // A given is a value from 1.
  Grid(const Layout& layout, std::span<const std::uint8_t> givens,
       std::span<const std::uint64_t> allowed);

  void apply(const Move& move);
  // Each of these gives whether the move now does something.
  bool remove(Move& move, const Cells& cells, Mask values) const;
  static bool place(Move& move, int cell, int value);

  auto houses_of(int cell) const {
    return layout.seats(cell) |
           std::views::transform([this](Layout::Seat seat) { return &houses[seat.house]; });
  }
  Cells seeing(const Cells& cells) const;
  const Cells& with_count(int candidates) const { return by_count[candidates]; }
  int empty_in(const House& house) const { return count(contents[house.index].empty); }
  Masks masks_in(const House& house) const;
  const Masks& places_in(const House& house) const { return contents[house.index].places; }
  Mask values_to_search(Mask search) const;
  void searched_in_vain(Mask search, Mask values) const;

  const Layout& layout;
  int size;
  std::span<const House> houses;
  const Cells* peers;
  std::array<Mask, kMaxCells> masks{};  // none for a solved cell
  std::array<Cells, kMaxSize> places{};
  std::array<Cells, kMaxSize + 1> by_count{};  // the cells that have so many candidates, from 1
  std::vector<Contents> contents;
  Cells unsolved;

 private:
  void clear(int cell, int value);

  mutable Masks searched_{};  // by value
};

}  // namespace loshu::rating
