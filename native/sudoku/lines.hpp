// Text at the kernel's pace: the plainest puzzle lines in, result lines out. Python reads every
// line that is not plain.
#pragma once

#include <string_view>

#include "sudoku/kernel.hpp"

namespace loshu::sudoku {

struct Scan {
  std::size_t puzzles = 0, bytes = 0;
};

// The puzzle is in column `place`, from 0. With no columns, the lines are not a table's.
struct Table {
  char delimiter;
  std::size_t place, columns;
};

// Reads lines until one is not plain. A plain line is 81 digits with either 0 or a dot for empty,
// beside nothing but its solution and description: figures, a comment, or `words`, which are in
// lower case with a space on each side. `grids` needs room for text.size() bytes.
Scan scan_lines(std::string_view text, std::string_view words, const Table& table,
                std::uint8_t* grids);

// No line of `write_result` is longer.
constexpr std::size_t kResultBytes = 448;

// Writes what `loshu sudoku solve` prints for a puzzle in a batch, as text or as JSON, and returns
// the end. A test compares it with what Python writes for a Result. `verdict` is from 0 to 3.
char* write_result(char* out, bool as_json, std::uint64_t index, std::uint8_t verdict,
                   const std::uint8_t* first, const std::uint8_t* second);

}  // namespace loshu::sudoku
