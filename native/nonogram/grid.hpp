// A nonogram's cells, with line logic and undo. Lines are numbered rows first, then columns.
//
// What a cell may be is kept three times: as a mask of colours (bit 0 is blank), and as a bit in
// its row's and in its column's mask of each colour.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nonogram/line.hpp"
#include "nonogram/line_cache.hpp"

namespace loshu::nonogram {

inline constexpr int kMaxLength = 1023;
inline constexpr int kMaxColours = 63;

using Colours = std::uint64_t;
using Picture = std::vector<std::uint8_t>;  // a colour for each cell

class Grid {
 public:
  static constexpr std::uint64_t kAnyEffort = std::uint64_t{1} << 62;

  // A colour that a cell lost, or kConfined and a cell of a line whose run lost some starts.
  static constexpr int kConfined = -1;
  struct Removal {
    int cell, colour;
  };

  // `clues` has, for each line, its number of runs (or -1 for no clue) and then each run's length
  // and colour. `cells` has a mask for each cell, or is empty. `colours` does not count blank.
  Grid(int width, int height, int colours, std::span<const int> clues,
       std::span<const Colours> cells);

  int width() const { return width_; }
  int height() const { return height_; }
  int lines() const { return width_ + height_; }
  int values() const { return values_; }
  int size() const { return width_ * height_; }
  int length(int line) const { return line < height_ ? width_ : height_; }
  int cell_at(int line, int place) const {
    return line < height_ ? line * width_ + place : place * width_ + line - height_;
  }
  int row_of(int cell) const { return places_[cell].row; }
  int column_of(int cell) const { return places_[cell].column; }
  bool has_clue(int line) const { return has_clue_[line]; }
  std::span<const Run> runs(int line) const {
    return {runs_.data() + first_run_[line], runs_.data() + first_run_[line + 1]};
  }
  const std::vector<Colours>& cells() const { return cells_; }
  bool is_open(int cell) const { return cells_[cell] & (cells_[cell] - 1); }
  std::vector<int> open_cells() const;
  // The lines, with clues, of those of these cells that are open.
  std::vector<int> open_lines(std::span<const int> cells) const;

  // A hash of what the line's cells may be.
  Word digest(int line) const {
    const int words = values_ * stride_;
    return LineCache::hash(tags_[line], &may_[std::size_t(line) * words], words);
  }

  void remove(int cell, int colour);
  void assume(int cell, int colour);
  // Keeps a run's start within the range. That can say more than any cell's colours do.
  void confine(int line, int run, Range starts);
  // Solves lines until none changes. False at a contradiction, which only `undo` mends.
  // It starts on no further line once it has spent `most_effort`.
  bool propagate(std::uint64_t most_effort = kAnyEffort);
  const std::vector<Removal>& trail() const { return trail_; }
  void undo(std::size_t trail_size);

  // The work done so far, in runs solved or looked up. It is the same on every machine.
  std::uint64_t effort() const { return effort_; }

  // Finds where a line's runs may start, for the two queries below. False if they don't fit.
  bool locate(int line) {
    effort_ += costs_[line];
    located_words_ = length(line) / 64 + 1;
    return run_solver(line);
  }
  bool may_start(int run, int place) const {
    return starts_[run * stride_ + place / 64] >> place % 64 & 1;
  }
  Range start_range(int run) const { return range_of(&starts_[run * stride_], located_words_); }

 private:
  struct Place {
    std::int16_t row, column;
  };

  struct Confinement {
    int line, run;  // the run's number among all runs
    Range before;
    Word tag_before;
  };

  Word* masks(int line) { return &may_[std::size_t(line) * values_ * stride_]; }
  void flip(int cell, int colour);
  void enqueue(int line);
  void set_bounds(int run, Range starts);
  bool run_solver(int line);
  // For lines of this many words, over all colours; 0 for any number.
  template <int kWords>
  bool propagate_until(std::uint64_t end);

  int width_, height_, values_, stride_;
  std::vector<Run> runs_;
  std::vector<int> first_run_;
  std::vector<char> has_clue_;
  std::vector<int> waiting_, costs_;
  std::vector<Place> places_;
  std::vector<Colours> cells_;
  std::vector<Word> may_, kept_, starts_, gaps_;
  std::vector<int> queue_;  // a ring, since no line waits twice
  unsigned head_ = 0, tail_ = 0;
  std::vector<Removal> trail_;
  std::vector<Range> bounds_;  // of each run's start; empty until one is confined
  std::vector<Word> allowed_;  // the same as masks
  std::vector<Confinement> confinements_;
  // A tag names a line's clue with its bounds. It is the line's number while there are none.
  std::vector<Word> tags_;
  Word next_tag_ = 0;
  LineCache cache_;
  int located_words_ = 0;
  bool impossible_ = false;
  std::uint64_t effort_ = 0;
};

}  // namespace loshu::nonogram
