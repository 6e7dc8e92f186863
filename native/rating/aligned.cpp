#include "rating/aligned.hpp"

#include <algorithm>

namespace loshu::rating {
namespace {

bool excludes(const Grid& grid, Move& move, std::array<int, 3> cells, int size, Cells neighbours) {
  const auto [a, b, c] = cells;  // in a pair, c is b
  const Mask all = grid.masks[a] | grid.masks[b] | grid.masks[c];
  Mask needs[kMaxSize * kMaxSize], kept[3] = {};
  int witnesses = 0;
  Cells involved = Cells::only(a) | Cells::only(b) | Cells::only(c);
  neighbours.for_each([&](std::size_t cell) {
    if (grid.masks[cell] & ~all) return;
    needs[witnesses++] = grid.masks[cell];
    involved.add(cell);
  });
  const auto holds_all = [&](const House* house) { return !(involved - house->bits).any(); };
  if (!witnesses || std::ranges::any_of(grid.houses_of(a), holds_all)) return false;
  const auto unless_seen = [&](int from, int to, Mask value) {
    return grid.peers[from].has(to) ? ~value : ~0u;
  };
  for (Mask xs = grid.masks[a]; xs; xs &= xs - 1) {
    const Mask x = 1u << lowest(xs);
    for (Mask ys = grid.masks[b] & unless_seen(a, b, x); ys; ys &= ys - 1) {
      const Mask y = 1u << lowest(ys);
      Mask zs = size == 2 ? y : grid.masks[c] & unless_seen(a, c, x) & unless_seen(b, c, y);
      for (const Mask need : std::span(needs, witnesses)) {
        if (const Mask left = need & ~(x | y); count(left) < 2) zs &= left ? ~left : 0;
      }
      if (zs) kept[0] |= x, kept[1] |= y, kept[2] |= zs;
    }
  }
  for (int at = 0; at < size; ++at) {
    if (kept[at] != grid.masks[cells[at]]) grid.remove(move, Cells::only(cells[at]), ~kept[at]);
  }
  return !move.is_empty;
}

// Whether some candidate would leave another cell no value, by way of cells of two candidates that
// see both. Each aligned pair is such a case.
bool may_have_pair(const Grid& grid) {
  for (int value = 0; value < grid.size; ++value) {
    // For each other value, the cells that could lose it.
    const Cells links = grid.places[value] & grid.with_count(2);
    std::array<Cells, kMaxSize> with{}, losing{};
    links.for_each([&](std::size_t link) {
      const int other = lowest(grid.masks[link] & ~(1u << value));
      with[other].add(link);
      losing[other] = losing[other] | grid.peers[link];
    });
    Cells stems = grid.unsolved;
    for (int other = 0; other < kMaxSize; ++other) {
      if (other != value) stems = stems - (grid.places[other] - losing[other]);
    }
    const auto is_emptied = [&](int stem) {
      Cells victims = grid.places[value] - Cells::only(stem);
      if (grid.places[value].has(stem)) victims = victims & grid.peers[stem];
      for (Mask left = grid.masks[stem] & ~(1u << value); left; left &= left - 1) {
        Cells seen;
        (with[lowest(left)] & grid.peers[stem]).for_each([&](std::size_t link) {
          seen = seen | grid.peers[link];
        });
        victims = victims & seen;
      }
      return victims.any();
    };
    if (some(stems, is_emptied)) return true;
  }
  return false;
}

// A quick test for a triple, where there is no pair. Say that the first cell is to lose x, and that
// the second has some y that no neighbour has. Then only the third cell can rule y out, by seeing
// it and needing y too. So apart from x, the two have the same one such value, or none.
bool may_lose(Mask first, Mask second, Mask third, Mask nearby, bool they_see) {
  const Mask shared = they_see ? second & third & ~nearby : 0;
  const Mask unshared = (second | third) & ~nearby & ~shared;
  return int(!(unshared & ~first)) & (count(unshared) < 2) & (count(unshared | shared) < 3);
}

}  // namespace

bool aligned(const Grid& grid, Move& move, int size) {
  const bool has_no_pair = !may_have_pair(grid);
  if (size == 2 && has_no_pair) return false;
  const Cells small = grid.with_count(2) | grid.with_count(size);
  Cells later = grid.unsolved;
  return some(grid.unsolved, [&](int a) {
    later.remove(a);
    Cells after_b = later;
    return some(later, [&](int b) {
      after_b.remove(b);
      const Cells common = grid.peers[a] & grid.peers[b] & small;
      if (!several(common)) return false;
      if (size == 2) return excludes(grid, move, {a, b, b}, 2, common);
      Cells once, twice;  // the cells that see so many of those, at least
      common.for_each([&](std::size_t cell) {
        twice = twice | (once & grid.peers[cell]);
        once = once | grid.peers[cell];
      });
      const Cells both = Cells::only(a) | Cells::only(b);
      Cells thirds = ((grid.peers[a] | grid.peers[b]) & small & twice) - both;
      if (small.has(b)) {  // it has been the third to each earlier cell
        const Cells earlier = grid.unsolved - after_b;
        thirds = thirds - (grid.peers[a].has(b) ? earlier : earlier & grid.peers[b]);
      }
      for (const House* house : grid.houses_of(a)) {
        if (!((common | both) - house->bits).any()) thirds = thirds - house->bits;
      }
      return some(thirds, [&](int c) {
        const Cells neighbours = common & grid.peers[c];
        const Mask x = grid.masks[a], y = grid.masks[b], z = grid.masks[c];
        Mask nearby = 0;
        neighbours.for_each([&](std::size_t cell) {
          nearby |= grid.masks[cell] & ~(x | y | z) ? 0 : grid.masks[cell];
        });
        const int ways = may_lose(x, y, z, nearby, grid.peers[b].has(c)) +
                         may_lose(y, x, z, nearby, grid.peers[a].has(c)) +
                         may_lose(z, x, y, nearby, grid.peers[a].has(b));
        return (ways || !has_no_pair) && nearby && excludes(grid, move, {a, b, c}, 3, neighbours);
      });
    });
  });
}

}  // namespace loshu::rating
