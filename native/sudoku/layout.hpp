// One 32-bit word holds the cells of one band (three rows) where one digit may go:
//
//   bit  31 30 29 28 ...... 20 19 18 ...... 10  9  8 ....... 0
//         -  -  G    row 2      G    row 1      G    row 0
//
// Within a row, bit c is column c. The guard bits G are kept clear, so that one addition works
// on the three rows apart: adding kBand carries into a row's guard when the row is not empty,
// and leaves the row's value less one beneath it.
#pragma once

#include <array>
#include <cstdint>

namespace loshu::sudoku {

using Word = std::uint32_t;

inline constexpr int kWords = 27;  // word 3 * digit + band
inline constexpr Word kRow = 0x1FF;

constexpr Word in_each_row(Word row) { return row | row << 10 | row << 20; }

inline constexpr Word kBand = in_each_row(kRow);
inline constexpr Word kGuards = in_each_row(0x200);
inline constexpr Word kBoxStarts = in_each_row(0b001'001'001);

// The bit of a band's cell, 0 to 26.
constexpr int bit_of(int cell) { return cell + cell / 9; }

// For each band and bit, the cells that share a unit with it.
struct Peers {
  std::uint64_t upper;  // bands 0 and 1
  Word lower;           // band 2
};

inline constexpr auto kPeers = [] {
  std::array<Peers, 96> table{};
  for (int cell = 0; cell < 81; ++cell) {
    const int band = cell / 27, row = cell / 9 % 3, column = cell % 9;
    Word words[3] = {};
    for (Word& word : words) word = in_each_row(Word{1} << column);
    words[band] |= kRow << 10 * row | in_each_row(Word{7} << column / 3 * 3);
    table[32 * band + bit_of(cell % 27)] = {words[0] | std::uint64_t{words[1]} << 32, words[2]};
  }
  return table;
}();

}  // namespace loshu::sudoku
