#include "rating/grid.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace loshu::rating {
namespace {

void recount(Grid::Contents& house, int value) {
  const int places = count(house.places[value]);
  house.once = (house.once & ~(1u << value)) | Mask(places == 1) << value;
  house.twice = (house.twice & ~(1u << value)) | Mask(places == 2) << value;
}

}  // namespace

Layout::Layout(int size, std::span<const std::uint16_t> units, std::span<const int> kinds)
    : size(size), units(units) {
  if (size < 1 || size > kMaxSize) throw std::invalid_argument("size must be from 1 to 9");
  if (std::ranges::any_of(kinds, [](int kind) { return kind < kBox || kind > kDiagonal; })) {
    throw std::invalid_argument("a unit is of no known kind");
  }
  const int area = size * size, first_row = int(std::ranges::find(kinds, kRow) - kinds.begin());
  if (units.size() != kinds.size() * size || first_row + 2 * size > int(kinds.size()) ||
      std::ranges::max(units) >= area) {
    throw std::invalid_argument("the units don't fit the size");
  }
  for (const int cell : units) ++first_seat[cell + 1];
  std::partial_sum(first_seat.begin(), first_seat.end(), first_seat.begin());
  auto next_seat = first_seat;
  all_seats.resize(units.size());
  houses.resize(kinds.size());
  for (int at = 0; at < int(kinds.size()); ++at) {
    House& house = houses[at] = {at, Kind(kinds[at]), units.subspan(at * size, size), {}};
    for (const int cell : house.cells) house.bits.add(cell);
    if (house.bits.size() < size) throw std::invalid_argument("a unit has a cell twice");
    for (int slot = 0; slot < size; ++slot) {
      const int cell = house.cells[slot];
      all_seats[next_seat[cell]++] = {at, 1u << slot};
      peers[cell] = (peers[cell] | house.bits) - Cells::only(cell);
    }
  }
  rows = &houses[first_row];
  columns = rows + size;
  const auto outside = [&](const House& house, const House& other) {
    Mask slots = 0;
    for (int slot = 0; slot < size; ++slot)
      slots |= Mask(!other.bits.has(house.cells[slot])) << slot;
    return slots;
  };
  for (const House& house : houses) {
    for (const House& cover : houses) {
      if (&cover == &house || !several(house.bits & cover.bits)) continue;
      overlaps[house.is_line()].push_back(
          {house.index, cover.index, outside(house, cover), outside(cover, house)});
    }
  }
}

Grid::Grid(const Layout& layout, std::span<const std::uint8_t> givens,
           std::span<const std::uint64_t> allowed)
    : layout(layout),
      size(layout.size),
      houses(layout.houses),
      peers(layout.peers.data()),
      contents(houses.size()) {
  const int area = size * size;
  if (int(givens.size()) != area || int(allowed.size()) != area ||
      std::ranges::max(givens) > size) {
    throw std::invalid_argument("the cells don't fit the size");
  }
  for (int cell = 0; cell < area; ++cell)
    masks[cell] = givens[cell] ? 0 : Mask(allowed[cell]) & ((1u << size) - 1);
  for (const House& house : houses) {
    Mask taken = 0;
    for (const int cell : house.cells) taken |= 1u << givens[cell] >> 1;
    for (const int cell : house.cells) masks[cell] &= ~taken;
  }
  for (int cell = 0; cell < area; ++cell) {
    if (givens[cell]) continue;
    unsolved.add(cell);
    by_count[count(masks[cell])].add(cell);
    for (int value = 0; value < kMaxSize; ++value) {
      places[value].words[cell / 64] |= std::uint64_t{masks[cell] >> value & 1} << cell % 64;
    }
    for (const auto [house, slot] : layout.seats(cell)) {
      contents[house].empty |= slot;
      for (int value = 0; value < kMaxSize; ++value) {
        contents[house].places[value] |= masks[cell] & 1u << value ? slot : 0;
      }
    }
  }
  for (Contents& own : contents) {
    for (int value = 0; value < kMaxSize; ++value) recount(own, value);
  }
}

void Grid::clear(int cell, int value) {
  by_count[count(masks[cell])].remove(cell);
  masks[cell] &= ~(1u << value);
  by_count[count(masks[cell])].add(cell);
  places[value].remove(cell);
  searched_[value] = 0;
  for (const auto [house, slot] : layout.seats(cell)) {
    contents[house].places[value] &= ~slot;
    contents[house].searched = 0;
    recount(contents[house], value);
  }
}

void Grid::apply(const Move& move) {
  const auto clear_all = [&](const Cells& cells, int value) {
    (cells & places[value]).for_each([&](std::size_t cell) { clear(int(cell), value); });
  };
  if (move.cell < 0) {
    for (int value = 0; value < size; ++value) clear_all(move.removed[value], value);
    return;
  }
  clear_all(peers[move.cell], move.value);
  while (masks[move.cell]) clear(move.cell, lowest(masks[move.cell]));
  for (const auto [house, slot] : layout.seats(move.cell)) contents[house].empty &= ~slot;
  unsolved.remove(move.cell);
}

bool Grid::remove(Move& move, const Cells& cells, Mask values) const {
  for (values &= (1u << size) - 1; values; values &= values - 1) {
    const int value = lowest(values);
    if (const Cells live = cells & places[value]; live.any()) {
      move.removed[value] = move.removed[value] | live;
      move.is_empty = false;
    }
  }
  return !move.is_empty;
}

bool Grid::place(Move& move, int cell, int value) {
  move.cell = cell;
  move.value = value;
  move.is_empty = false;
  return true;
}

Cells Grid::seeing(const Cells& cells) const {
  Cells common = unsolved;
  cells.for_each([&](std::size_t cell) { common = common & peers[cell]; });
  return common;
}

Masks Grid::masks_in(const House& house) const {
  Masks own{};
  for (int slot = 0; slot < size; ++slot) own[slot] = masks[house.cells[slot]];
  return own;
}

Mask Grid::values_to_search(Mask search) const {
  Mask values = 0;
  for (int value = 0; value < size; ++value) values |= Mask(!(searched_[value] & search)) << value;
  return values;
}

void Grid::searched_in_vain(Mask search, Mask values) const {
  for (; values; values &= values - 1) searched_[lowest(values)] |= search;
}

}  // namespace loshu::rating
