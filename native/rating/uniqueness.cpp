#include "rating/uniqueness.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

namespace loshu::rating {
namespace {

constexpr int kLongestLoop = 14, kLargestSubset = 5;

struct Pattern {
  Cells guarded;
  Mask extras = 0;  // the guardians' values
  Mask pair = 0;    // the deadly values, if all cells have the same
  std::function<Mask(int)> pair_of;
};

// Offers each step with its type, from 1 to 4, and its tenths for a subset's size.
using Offer = std::function<void(int type, int extra, const Move&)>;

void subsets(const Grid& grid, const Pattern& pattern, const House& house, const Offer& offer) {
  const int empty = grid.empty_in(house), least = count(pattern.extras);
  Masks masks = grid.masks_in(house), places = grid.places_in(house);
  Mask base = 0;
  for (int slot = 0; slot < grid.size; ++slot) {
    if (pattern.guarded.has(house.cells[slot])) masks[slot] = 0;
    if (masks[slot] & pattern.pair) base |= 1u << slot;
    if (masks[slot]) masks[slot] |= pattern.extras;
  }
  for (int size = least; size <= std::min(empty - pattern.guarded.size(), kLargestSubset); ++size) {
    some_union(masks, size - 1, size, 2, [&](Mask slots, Mask values) {
      const Cells cleared = house.bits - house.at(slots) - pattern.guarded;
      if (Move move; count(values) == size && grid.remove(move, cleared, values)) {
        offer(3, size - 1, move);
      }
      return false;
    });
  }
  for (int value = 0; value < grid.size; ++value) {
    const bool is_free = places[value] && !((pattern.pair | pattern.extras) >> value & 1);
    places[value] = is_free ? places[value] | base : 0;
  }
  for (int size = least; pattern.pair && 2 * size < empty && size <= kLargestSubset; ++size) {
    some_union(places, size - 2, size - 1, 1, [&](Mask values, Mask slots) {
      const Cells cells = house.at(slots | base);
      if (Move move;
          cells.size() == size - 1 && grid.remove(move, cells, ~(values | pattern.pair))) {
        offer(3, size - 2, move);
      }
      return false;
    });
  }
}

void try_types(const Grid& grid, const Pattern& pattern, const Offer& offer) {
  const Cells& guarded = pattern.guarded;
  if (Move move; single(guarded)) {
    if (grid.remove(move, guarded, ~pattern.extras)) offer(1, 0, move);
    return;
  } else if (count(pattern.extras) == 1 &&
             grid.remove(move, grid.seeing(guarded), pattern.extras)) {
    offer(2, 0, move);
  }
  const int first = int(guarded.first()), last = int(guarded.last());
  for (const House* house : grid.houses_of(last)) {
    if ((guarded - house->bits).any()) continue;
    if (count(pattern.extras) > 1) subsets(grid, pattern, *house, offer);
    if (guarded.size() > 2) continue;
    some(pattern.pair_of(first) & pattern.pair_of(last) & ~pattern.extras, [&](int value) {
      if ((grid.places[value] & house->bits) != guarded) return false;
      Move move;
      for (const int cell : {first, last}) {
        grid.remove(move, Cells::only(cell), pattern.pair_of(cell) & ~(1u << value));
      }
      if (!move.is_empty) offer(4, 0, move);
      return false;
    });
  }
}

// Grows sets of cells that have, in each unit, none or one cell of each of two sides.
struct Loops {
  const Grid& grid;
  Mask pair;
  std::function<void(const Pattern&, int)> visit;
  std::vector<std::pair<int, int>> path{};

  void grow(int cell, int side, Cells chosen, std::array<Cells, 2> free, Pattern pattern) {
    chosen.add(cell);
    free[side] = free[side] - grid.peers[cell];
    if (grid.masks[cell] != pair) pattern.guarded.add(cell);
    pattern.extras |= grid.masks[cell] & ~pair;
    if (count(pattern.extras) > 1 && pattern.guarded.size() > 2) return;
    path.emplace_back(cell, side);
    if (const auto [house, wanted] = open_house(chosen); !house) {
      if (pattern.extras) visit(pattern, int(path.size()));
    } else if (path.size() < kLongestLoop) {
      const int next_side = wanted;
      ((free[wanted] & house->bits) - chosen).for_each([&](std::size_t next) {
        grow(int(next), next_side, chosen, free, pattern);
      });
    }
    path.pop_back();
  }

  std::pair<const House*, int> open_house(const Cells& chosen) const {
    for (const auto& [cell, side] : path) {
      for (const House* house : grid.houses_of(cell)) {
        if (single(house->bits & chosen)) return {house, 1 - side};
      }
    }
    return {nullptr, 0};
  }
};

}  // namespace

Found unique_loop(const Grid& grid) {
  static constexpr const char* kNames[] = {"unique-rectangle-1", "unique-rectangle-2",
                                           "unique-rectangle-3", "unique-rectangle-4",
                                           "unique-rectangle-5", "unique-loop"};
  Found best;
  std::tuple<int, int, int> least;
  const auto visit = [&](const Pattern& pattern, int length) {
    const auto in_line = [&](const House* house) {
      return (house->kind == kRow || house->kind == kColumn) &&
             !(pattern.guarded - house->bits).any();
    };
    try_types(grid, pattern, [&](int type, int extra, const Move& move) {
      const bool is_loop = length > 4;
      const bool is_five =
          type == 2 && std::ranges::none_of(grid.houses_of(pattern.guarded.last()), in_line);
      const int row = is_loop ? 5 : is_five ? 4 : type - 1;
      extra += length > 8 ? 4 : length == 8;
      if (const std::tuple key(extra + is_loop, type, row); !best.technique || key < least) {
        best = {kNames[row], extra, move};
        least = key;
      }
    });
  };
  Cells starts;
  grid.with_count(2).for_each([&](std::size_t start) {
    const Mask pair = grid.masks[start];
    const Cells pool =
        (grid.places[lowest(pair)] & grid.places[lowest(pair & (pair - 1))]) - starts;
    starts.add(start);
    const Pattern pattern{{}, 0, pair, [pair](int) { return pair; }};
    if (pool.size() >= 4) Loops{grid, pair, visit}.grow(int(start), 0, {}, {pool, pool}, pattern);
  });
  return best;
}

Found grave(const Grid& grid) {
  auto pairs = grid.masks;
  Pattern pattern{grid.unsolved - grid.with_count(2), 0, 0, [&](int cell) { return pairs[cell]; }};
  for (const House& house : grid.houses) {
    Mask odd = 0;  // the values that have places, but not two
    for (const int cell : house.cells) odd |= grid.masks[cell];
    for (odd &= ~grid.contents[house.index].twice; odd; odd &= odd - 1) {
      const int value = lowest(odd);
      const Cells crowded = grid.places[value] & house.bits & pattern.guarded;
      if (!crowded.any()) return {};
      if (single(crowded)) pairs[crowded.first()] &= ~(1u << value), pattern.extras |= 1u << value;
    }
  }
  if (!pattern.extras || some(grid.unsolved, [&](int cell) { return count(pairs[cell]) != 2; })) {
    return {};
  }
  for (const House& house : grid.houses) {
    for (int value = 0; value < grid.size; ++value) {
      const auto has = [&](int cell) { return pairs[cell] >> value & 1; };
      if (std::ranges::count_if(house.cells, has) & ~2) return {};
    }
  }
  static constexpr const char* kNames[] = {"bug-1", "bug-2", "bug-3", "bug-4"};
  Found best;
  std::pair<int, int> least;
  try_types(grid, pattern, [&](int type, int extra, const Move& move) {
    if (const std::pair key(extra, type); !best.technique || key < least) {
      best = {kNames[type - 1], extra, move};
      least = key;
    }
  });
  return best;
}

}  // namespace loshu::rating
