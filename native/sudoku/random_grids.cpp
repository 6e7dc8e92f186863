// Plain backtracking in reading order, so that tuning the solvers can't change the grids.
#include "sudoku/random_grids.hpp"

#include <array>

#include "common/random.hpp"

namespace loshu::sudoku {
namespace {

// For each set of values: its members, from the lowest up, and last their number.
constexpr auto kMembers = [] {
  std::array<std::array<std::uint8_t, 10>, 512> table{};
  for (unsigned set = 0; set < 512; ++set) {
    for (std::uint8_t value = 0; value < 9; ++value) {
      if (set >> value & 1) table[set][table[set][9]++] = value;
    }
  }
  return table;
}();

constexpr unsigned kMultiple = 2520;  // of each number from 1 to 9

void fill(Random& random, std::uint8_t* cells) {
  unsigned rows[9] = {}, columns[9] = {}, boxes[9] = {}, untried[81];
  const auto toggle = [&](int cell) {
    const unsigned value = 1u << (cells[cell] - 1);
    rows[cell / 9] ^= value, columns[cell % 9] ^= value,
        boxes[cell / 27 * 3 + cell % 9 / 3] ^= value;
  };
  for (int cell = 0; cell < 81; ++cell) {
    unsigned left =
        0x1FF & ~(rows[cell / 9] | columns[cell % 9] | boxes[cell / 27 * 3 + cell % 9 / 3]);
    while (!left) {
      toggle(--cell);
      left = untried[cell];
    }
    // As `below(count)` gives, but the long division need not wait for the count.
    const int value = kMembers[left][unsigned(random.below(kMultiple)) % kMembers[left][9]];
    cells[cell] = std::uint8_t(value + 1);
    untried[cell] = left ^ 1u << value;
    toggle(cell);
  }
}

}  // namespace

void random_grids(std::uint64_t seed, std::span<std::uint8_t> cells) {
  Random random(seed);
  for (std::size_t at = 0; at + 81 <= cells.size(); at += 81) fill(random, &cells[at]);
}

}  // namespace loshu::sudoku
