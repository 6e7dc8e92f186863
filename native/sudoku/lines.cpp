#include "sudoku/lines.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <stdexcept>
#include <string>

namespace loshu::sudoku {
namespace {

constexpr std::size_t kIndexDigits = 20;
constexpr std::size_t kLongestLabel = 40, kMostDigits = 60;  // as in line.py and description.py

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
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
  std::uint8_t twins = 0;
  for (std::size_t i = 1; i < kCells; ++i) twins += text[i] == text[i - 1] ? 1 : 0;
  return !others && twins < kCells / 4;  // as in line.py, a map of regions has many
}

// Ids, ratings and known words. This must accept no more than is_stock in description.py.
bool is_description(std::string_view text, std::string_view words, std::size_t& digits) {
  std::size_t field = 0;
  for (std::size_t i = 0; i < text.size();) {
    std::size_t end = i, figures = 0;
    while (end < text.size() && (is_digit(text[end]) || is_letter(text[end]))) {
      figures += is_digit(text[end++]);
    }
    const std::string_view word = text.substr(i, end - i);
    if (word.empty()) {
      const bool is_joint = std::string_view("./=-").find(text[end++]) != text.npos;
      if ((!is_joint && !is_separator(text[i])) || text.substr(i, 2) == "..") return false;
    } else if (figures) {
      const bool is_plain =
          std::none_of(word.begin() + 1, word.end(), [](char c) { return c >= 'A' && c <= 'Z'; });
      if ((word[0] | 0x20) == 'r' || !is_plain) return false;  // it may name a cell, or be words
    } else {
      const std::string known =
          std::string{' ', static_cast<char>(word[0] | 0x20)}.append(word.substr(1)) + ' ';
      if (words.find(known) == words.npos && word != "ED") return false;
    }
    field = is_separator(text[i]) ? 0 : field + end - i;
    digits += figures;
    if (field > kLongestLabel || digits > kMostDigits) return false;
    i = end;
  }
  return true;
}

bool read_line(std::string_view line, std::string_view words, std::uint8_t* grid) {
  if (line.size() == kCells) return read_grid(line.data(), grid);
  for (std::size_t start = 0; start <= kLongestLabel && start + kCells <= line.size(); ++start) {
    const std::size_t end = start + kCells;
    if ((start && !is_separator(line[start - 1])) ||
        (end < line.size() && !is_separator(line[end])) || !read_grid(&line[start], grid)) {
      continue;
    }
    const std::size_t hash = std::min(line.find('#', end), line.size());
    const std::string_view rest = line.substr(end, hash - end), comment = line.substr(hash);
    std::size_t solution = 0;  // its place in the rest, or the rest's end
    while (solution < rest.size() && !(solution && is_separator(rest[solution - 1]) &&
                                       starts_with_solution(rest.substr(solution)))) {
      ++solution;
    }
    // Python would take tags, arrays and links out of a comment.
    const auto is_plain = [](char c) {
      return c >= ' ' && c <= 'z' && !std::strchr("([<\\?:+&", c);
    };
    std::size_t before = 0, after = 0;  // the digits of the label, and of the remark
    return line[0] != '/' && is_description(line.substr(0, start), words, before) &&
           is_description(rest.substr(0, solution), words, after) &&
           is_description(rest.substr(std::min(solution + kCells, rest.size())), words, after) &&
           std::all_of(comment.begin(), comment.end(), is_plain);
  }
  return false;
}

// The header has shown that the other columns are description, unless one holds a puzzle.
// With `words`, some column is free text, in which any other word may state a rule.
bool read_row(std::string_view line, std::string_view words, const Table& table,
              std::uint8_t* grid) {
  const char first = line.empty() ? '#' : line[0];
  if (!(is_digit(first) || is_letter(first) || first == '.') || line.starts_with("sep="))
    return false;
  if (line.find('"') != line.npos) return false;
  std::size_t column = 0;
  for (std::size_t start = 0; start <= line.size(); ++column) {
    const std::size_t end = std::min(line.find(table.delimiter, start), line.size());
    const std::string_view field = line.substr(start, end - start);
    if (column >= table.columns && !field.empty()) return false;
    if (column == table.place) {
      if (field.size() != kCells || !read_grid(field.data(), grid)) return false;
    } else if (field.size() != kCells || !starts_with_solution(field)) {
      std::size_t digits = 0;
      if (!words.empty() && !is_description(field, words, digits)) return false;
      if (field.size() > kLongestLabel && std::none_of(field.begin(), field.end(), is_letter)) {
        return false;
      }
    }
    start = end + 1;
  }
  return column > table.place;
}

}  // namespace

Scan scan_lines(std::string_view text, std::string_view words, const Table& table,
                std::uint8_t* grids) {
  Scan scan;
  for (std::size_t end; (end = text.find('\n', scan.bytes)) != text.npos; ++scan.puzzles) {
    std::string_view line = text.substr(scan.bytes, end - scan.bytes);
    if (line.ends_with('\r')) line.remove_suffix(1);
    std::uint8_t* const grid = grids + kCells * scan.puzzles;
    if (!(table.columns ? read_row(line, words, table, grid) : read_line(line, words, grid))) break;
    scan.bytes = end + 1;
  }
  return scan;
}

namespace {

char* append(char* out, std::string_view text) { return std::copy(text.begin(), text.end(), out); }

char* append_digits(char* out, const std::uint8_t* grid) {
  char digits[kCells];  // a local buffer can't overlap the grid, so the loop is vectorised
  for (std::size_t cell = 0; cell < kCells; ++cell) digits[cell] = '0' + grid[cell];
  return append(out, {digits, kCells});
}

char* append_rows(char* out, const std::uint8_t* grid) {
  *out++ = '[';
  for (std::size_t row = 0; row < 9; ++row, grid += 9) {
    char* const next = append(out, "[0,0,0,0,0,0,0,0,0],");
    for (std::size_t column = 0; column < 9; ++column) out[1 + 2 * column] = '0' + grid[column];
    out = next;
  }
  out[-1] = ']';
  return out;
}

}  // namespace

char* write_result(char* out, bool as_json, std::uint64_t index, std::uint8_t verdict,
                   const std::uint8_t* first, const std::uint8_t* second) {
  constexpr std::string_view kVerdicts[] = {"none", "unique", "multiple", "unknown"};
  const int solutions = verdict % 3;
  if (!as_json) {
    out = append(out, kVerdicts[verdict]);
    if (solutions > 0) out = append_digits(append(out, " "), first);
    if (solutions > 1) out = append_digits(append(out, " "), second);
    return append(out, "\n");
  }
  out = append(out, R"({"index":)");
  out = std::to_chars(out, out + kIndexDigits, index).ptr;
  out = append(append(out, R"(,"verdict":")"), kVerdicts[verdict]);
  out = append(out, R"(","solutions":[)");
  if (solutions > 0) out = append_rows(out, first);
  if (solutions > 1) out = append_rows(append(out, ","), second);
  return append(out, "]}\n");
}

}  // namespace loshu::sudoku
