// Text at the kernel's pace: the plainest puzzle lines in, answer lines out. Python reads every
// line that is not plain, and supplies the wording.
#pragma once

#include <string>
#include <string_view>
#include <vector>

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

// An answer in which \1 stands for the puzzle's index, and each later \2 for the next cell of the
// first solution and then of the second.
class Template {
 public:
  explicit Template(const std::string& text);
  std::size_t max_size() const;
  char* write(char* out, std::uint64_t index, const std::uint8_t* first,
              const std::uint8_t* second) const;

 private:
  std::string before_index_, rest_;
  bool has_index_;
  std::vector<std::size_t> cells_;
};

}  // namespace loshu::sudoku
