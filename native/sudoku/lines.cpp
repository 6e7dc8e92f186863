#include "sudoku/lines.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <stdexcept>

namespace loshu::sudoku {
namespace {

constexpr std::size_t kIndexDigits = 20;
constexpr std::size_t kShortestGrid = kCells - 2;  // with cells lost in typing

bool is_separator(char c) { return c == ' ' || c == '\t' || c == ',' || c == ';'; }

// Without a branch or an overlap, so that compilers vectorise it.
bool read_grid(const char* text, std::uint8_t* grid) {
  std::uint8_t cells[kCells], dots = 0, zeros = 0, others = 0;
  for (std::size_t i = 0; i < kCells; ++i) {
    const std::uint8_t dot = text[i] == '.' ? 0xFF : 0;
    const auto value = static_cast<std::uint8_t>((text[i] - '0') & ~dot);
    dots |= dot;
    zeros |= text[i] == '0' ? 0xFF : 0;
    others |= value > 9 ? 0xFF : 0;
    cells[i] = value;
  }
  std::memcpy(grid, cells, kCells);
  return !others && !(dots && zeros);  // beside dots, 0 may be a symbol
}

bool starts_with_solution(std::string_view text) {
  if (text.size() < kCells || (text.size() > kCells && !is_separator(text[kCells]))) return false;
  std::uint8_t others = 0;
  for (std::size_t i = 0; i < kCells; ++i) {
    others |= static_cast<std::uint8_t>(text[i] - '1') > 8 ? 0xFF : 0;
  }
  return !others;
}

// Whether the text after a grid is for Python to judge. It must be true wherever _grids_beside in
// line.py could find a grid with empty cells: in one long field, or among many non-letters.
bool may_hold_puzzle(std::string_view rest, const std::uint8_t* grid) {
  std::size_t field = 0, marks = 0, i = 0;
  while (i < rest.size()) {
    if (field == 0 && starts_with_solution(rest.substr(i))) {
      i += kCells;
      continue;
    }
    const auto c = static_cast<unsigned char>(rest[i]);
    const int lower = c | 0x20;
    const std::size_t width = c > 127 ? 3 : 1;  // an ellipsis is three cells
    field = is_separator(rest[i++]) ? 0 : field + width;
    if (lower < 'a' || lower > 'z' || lower == 'x') marks += width;
    if (std::max(field, marks) >= kShortestGrid) return true;
  }
  return rest.size() >= kShortestGrid && !std::memchr(grid, 0, kCells);  // a solution came first
}

bool read_line(std::string_view line, std::size_t max_label, std::uint8_t* grid) {
  if (line.size() == kCells) return read_grid(line.data(), grid);
  if (line.find('"') != line.npos) return false;
  for (std::size_t start = 0; start <= max_label && start + kCells <= line.size(); ++start) {
    const std::size_t end = start + kCells;
    if ((start == 0 || is_separator(line[start - 1])) &&
        (end == line.size() || is_separator(line[end])) && read_grid(&line[start], grid)) {
      const std::string_view rest = line.substr(end);
      const bool other_columns = max_label == 0 && rest.starts_with(',');
      return other_columns || !may_hold_puzzle(rest, grid);
    }
    // A comment, or text that Python must decode before it knows.
    const auto c = static_cast<unsigned char>(line[start]);
    if (c == '#' || c == '/' || c == '`' || c > 127) return false;
  }
  return false;
}

}  // namespace

Scan scan_lines(std::string_view text, std::size_t max_label, std::uint8_t* grids) {
  Scan scan;
  for (std::size_t end; (end = text.find('\n', scan.bytes)) != text.npos; ++scan.puzzles) {
    std::string_view line = text.substr(scan.bytes, end - scan.bytes);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (!read_line(line, max_label, grids + kCells * scan.puzzles)) break;
    scan.bytes = end + 1;
  }
  return scan;
}

Template::Template(const std::string& text) {
  const std::size_t index = text.find('\1');
  has_index_ = index != text.npos;
  before_index_ = has_index_ ? text.substr(0, index) : "";
  rest_ = has_index_ ? text.substr(index + 1) : text;
  for (std::size_t i = 0; i < rest_.size(); ++i) {
    if (rest_[i] == '\2') cells_.push_back(i);
  }
  if (cells_.size() % kCells || cells_.size() > 2 * kCells) {
    throw std::invalid_argument("a template holds up to two whole grids");
  }
}

std::size_t Template::max_size() const {
  return before_index_.size() + kIndexDigits + rest_.size();
}

char* Template::write(char* out, std::uint64_t index, const std::uint8_t* first,
                      const std::uint8_t* second) const {
  if (has_index_) {
    out = std::copy(before_index_.begin(), before_index_.end(), out);
    out = std::to_chars(out, out + kIndexDigits, index).ptr;
  }
  std::memcpy(out, rest_.data(), rest_.size());
  for (std::size_t done = 0; done < cells_.size(); done += kCells) {
    const std::uint8_t* grid = done ? second : first;
    const std::size_t* places = &cells_[done];
    char digits[kCells];
    for (std::size_t i = 0; i < kCells; ++i) digits[i] = static_cast<char>('0' + grid[i]);
    if (places[kCells - 1] - places[0] == kCells - 1) {
      std::memcpy(out + places[0], digits, kCells);
    } else {
      for (std::size_t i = 0; i < kCells; ++i) out[places[i]] = digits[i];
    }
  }
  return out + rest_.size();
}

}  // namespace loshu::sudoku
