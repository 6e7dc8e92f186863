#include "rating/patterns.hpp"

#include <algorithm>

namespace loshu::rating {
namespace {

template <class Test>
bool some_house(const Grid& grid, Test test) {
  return std::ranges::any_of(grid.houses, test);
}

// These two pass over what the search has seen before.
template <class Test>
bool some_house(const Grid& grid, Mask search, Test test) {
  for (const House& house : grid.houses) {
    Mask& searched = grid.contents[house.index].searched;
    if (searched & search) continue;
    if (test(house)) return true;
    searched |= search;
  }
  return false;
}
template <class Test>
bool some_value(const Grid& grid, Mask search, Test test) {
  return some(grid.values_to_search(search), [&](int value) {
    if (test(value)) return true;
    grid.searched_in_vain(search, 1u << value);
    return false;
  });
}

// Places the value, if clearing those cells leaves it one place in the house.
bool leaves_single(const Grid& grid, Move& move, const House& house, int value, Cells cleared) {
  const Cells spots = grid.places[value] & house.bits, left = spots - cleared;
  return left != spots && single(left) && Grid::place(move, int(left.first()), value);
}

}  // namespace

bool last_cell(const Grid& grid, Move& move) {
  return some_house(grid, [&](const House& house) {
    if (grid.empty_in(house) != 1) return false;
    const int cell = house.cells[lowest(grid.contents[house.index].empty)];
    const Mask left = grid.masks[cell];  // none, in a puzzle without a solution
    return left && Grid::place(move, cell, lowest(left));
  });
}

bool hidden_single(const Grid& grid, Move& move, bool in_lines) {
  return some_house(grid, [&](const House& house) {
    const Mask values = grid.contents[house.index].once;
    if (!values || house.is_line() != in_lines) return false;
    const int value = lowest(values);
    return Grid::place(move, house.cells[lowest(grid.places_in(house)[value])], value);
  });
}

bool naked_single(const Grid& grid, Move& move) {
  return some(grid.with_count(1),
              [&](int cell) { return Grid::place(move, cell, lowest(grid.masks[cell])); });
}

bool intersection(const Grid& grid, Move& move, bool from_lines, bool direct) {
  const Mask search = kIntersection << from_lines;
  return some_value(grid, direct ? search << 2 : search, [&](int value) {
    bool has_any = false;
    for (const auto& overlap : grid.layout.overlaps[from_lines]) {
      const Mask own = grid.contents[overlap.house].places[value];
      const Mask others = grid.contents[overlap.cover].places[value] & overlap.cover_only;
      if (bool(own & overlap.house_only) | !(own & (own - 1)) | !others) continue;
      const Cells cleared = grid.houses[overlap.cover].at(others);
      const auto places = [&](const House& other) {
        return other.kind == grid.houses[overlap.house].kind &&
               leaves_single(grid, move, other, value, cleared);
      };
      if (direct ? some_house(grid, places) : grid.remove(move, cleared, 1u << value)) return true;
      has_any = true;
    }
    if (!has_any) grid.searched_in_vain(search, 1u << value);
    return false;
  });
}

bool naked_set(const Grid& grid, Move& move, int size) {
  return some_house(grid, kNakedSet << size, [&](const House& house) {
    return grid.empty_in(house) >= 2 * size &&
           some_union(grid.masks_in(house), size, size, 2, [&](Mask slots, Mask values) {
             return grid.remove(move, house.bits - house.at(slots), values);
           });
  });
}

bool hidden_set(const Grid& grid, Move& move, int size, bool direct) {
  return some_house(
      grid, (direct ? kDirectHiddenSet : kHiddenSet) << size, [&](const House& house) {
        return grid.empty_in(house) > (direct ? size : 2 * size) &&
               some_union(grid.places_in(house), size, size, 2, [&](Mask values, Mask slots) {
                 if (!direct) return grid.remove(move, house.at(slots), ~values);
                 const Masks& places = grid.places_in(house);
                 for (int value = 0; value < grid.size; ++value) {
                   const Mask left = places[value] & ~slots;
                   if (int(left != places[value]) & (count(left) == 1)) {
                     return Grid::place(move, house.cells[lowest(left)], value);
                   }
                 }
                 return false;
               });
      });
}

bool fish(const Grid& grid, Move& move, int size) {
  const auto cells_of = [](const House* lines, Mask chosen) {
    Cells cells;
    for (; chosen; chosen &= chosen - 1) cells = cells | lines[lowest(chosen)].bits;
    return cells;
  };
  return some_value(grid, kFish << size, [&](int value) {
    const auto catches = [&](const House* bases, const House* covers) {
      Masks meetings{};
      for (int at = 0; at < grid.size; ++at) meetings[at] = grid.places_in(bases[at])[value];
      return kMaxSize - std::ranges::count(meetings, 0u) >= 2 * size &&
             some_union(meetings, size, size, 2, [&](Mask base, Mask cover) {
               return grid.remove(move, cells_of(covers, cover) - cells_of(bases, base),
                                  1u << value);
             });
    };
    const House *const rows = grid.layout.rows, *const columns = grid.layout.columns;
    return catches(columns, rows) || catches(rows, columns);
  });
}

bool wing(const Grid& grid, Move& move, int pivot_size) {
  return some(grid.with_count(pivot_size), [&](int pivot) {
    const Mask mask = grid.masks[pivot];
    Cells once, twice;  // the cells that have so many of the pivot's values, at least
    for (Mask left = mask; left; left &= left - 1) {
      twice = twice | (once & grid.places[lowest(left)]);
      once = once | grid.places[lowest(left)];
    }
    Cells later = grid.with_count(2) & grid.peers[pivot] & (pivot_size == 3 ? twice : once - twice);
    return several(later) && some(later, [&](int first) {
             later.remove(first);
             return some(later, [&](int second) {
               const Mask z = grid.masks[first] & grid.masks[second];
               if (int(count(z) != 1) | ((grid.masks[first] | grid.masks[second]) != (mask | z))) {
                 return false;
               }
               const Cells seen = grid.peers[first] & grid.peers[second];
               return grid.remove(move, pivot_size == 3 ? seen & grid.peers[pivot] : seen, z);
             });
           });
  });
}

}  // namespace loshu::rating
