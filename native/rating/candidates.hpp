// A position's candidates, numbered by cell and then value as in chains::Graph, with the sets of
// them that chains are made from.
#pragma once

#include "rating/grid.hpp"

namespace loshu::rating {

template <std::size_t Words>
class Candidates {
 public:
  using Set = BitSet<Words>;
  static constexpr std::size_t kMost = Set::kCapacity;

  explicit Candidates(const Grid& grid) : grid(grid) {
    grid.unsolved.for_each([&](std::size_t cell) {
      first_[cell] = std::uint16_t(size_);
      for (Mask left = grid.masks[cell]; left; left &= left - 1) {
        names_[size_] = {std::uint8_t(cell), std::uint8_t(lowest(left))};
        in_cell_[cell].add(size_);
        of_value_[lowest(left)].add(size_++);
      }
    });
    for (const House& house : grid.houses) {
      Set all;
      for (const int cell : house.cells) all = all | in_cell_[cell];
      for (const int cell : house.cells) in_houses_[cell] = in_houses_[cell] | all;
    }
  }

  int size() const { return size_; }
  int at(int cell, int value) const {
    return first_[cell] + count(grid.masks[cell] & ((1u << value) - 1));
  }
  int cell(int candidate) const { return names_[candidate].cell; }
  int value(int candidate) const { return names_[candidate].value; }

  // These two include the candidate itself.
  const Set& sharing_cell(int candidate) const { return in_cell_[cell(candidate)]; }
  Set sharing_house(int candidate) const {
    return in_houses_[cell(candidate)] & of_value_[value(candidate)];
  }

  // Visits a candidate's groups in chains::Graph's order, each as its members and whether it is a
  // cell.
  template <class Visit>
  void each_group(int candidate, bool with_cell, Visit visit) const {
    const int own = cell(candidate), digit = value(candidate);
    int members[kMaxSize], found = 0;
    if (with_cell) {
      for (; found < count(grid.masks[own]); ++found) members[found] = first_[own] + found;
      visit(std::span<const int>(members, found), true);
    }
    for (const House* house : grid.houses_of(own)) {
      found = 0;
      for (Mask left = grid.places_in(*house)[digit]; left; left &= left - 1) {
        members[found++] = at(house->cells[lowest(left)], digit);
      }
      visit(std::span<const int>(members, found), false);
    }
  }

  const Grid& grid;

 private:
  struct Name {
    std::uint8_t cell, value;
  };

  int size_ = 0;
  std::array<Name, kMost> names_;
  std::array<std::uint16_t, kMaxCells> first_;
  std::array<Set, kMaxCells> in_cell_{}, in_houses_{};
  std::array<Set, kMaxSize> of_value_{};
};

}  // namespace loshu::rating
