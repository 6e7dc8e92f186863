#include "nonogram/grid.hpp"

#include <algorithm>

#include "common/require.hpp"

namespace loshu::nonogram {

Grid::Grid(int width, int height, int colours, std::span<const int> clues,
           std::span<const Colours> cells)
    : width_(width), height_(height) {
  require(std::min(width, height) > 0 && std::max(width, height) <= kMaxLength, "bad size");
  require(colours > 0 && colours <= kMaxColours, "bad number of colours");
  require(cells.empty() || cells.size() == std::size_t(size()), "the cells do not fit the size");
  values_ = colours + 1;
  stride_ = static_cast<int>(std::bit_ceil(std::max(width, height) / 64 + 1u));

  std::size_t next = 0, most_runs = 0;
  for (int line = 0; line < lines(); ++line) {
    require(next < clues.size(), "too few clues");
    has_clue_.push_back(clues[next] >= 0);
    first_run_.push_back(static_cast<int>(runs_.size()));
    const std::size_t count = std::max(clues[next++], 0);
    require(count <= (clues.size() - next) / 2, "a clue is cut short");
    for (std::size_t j = 0; j < count; ++j, next += 2) {
      const int run = clues[next], colour = clues[next + 1];
      require(run > 0 && colour > 0 && colour <= colours, "bad run");
      impossible_ |= run > length(line);
      runs_.push_back({run, colour, j + 1 < count && clues[next + 3] == colour});
    }
    most_runs = std::max(most_runs, count);
  }
  first_run_.push_back(static_cast<int>(runs_.size()));

  may_.resize(std::size_t(lines()) * values_ * stride_);
  kept_.resize(values_ * stride_);
  starts_.resize(most_runs * stride_);
  gaps_.resize(most_runs * stride_);
  queue_.resize(std::bit_ceil(lines() + 1u));
  cells_.resize(size());

  // Leaving out the colours that a cell's clues lack keeps them off the trail.
  std::vector<Colours> in_line(lines(), 1);
  for (int line = 0; line < lines(); ++line) {
    if (!has_clue(line)) in_line[line] = ~Colours{0} >> (63 - colours);
    for (const Run& run : runs(line)) in_line[line] |= Colours{1} << run.colour;
    waiting_.push_back(!has_clue(line));  // for ever, so that it never joins the queue
    costs_.push_back((int(runs(line).size()) + 1) * (length(line) / 64 + 1));
    tags_.push_back(next_tag_++);
    enqueue(line);
  }
  for (int cell = 0; cell < size(); ++cell) {
    places_.push_back({std::int16_t(cell / width), std::int16_t(cell % width)});
    Colours rest = in_line[row_of(cell)] & in_line[height + column_of(cell)];
    if (!cells.empty()) rest &= cells[cell];
    impossible_ |= rest == 0;
    for (; rest; rest &= rest - 1) flip(cell, std::countr_zero(rest));
  }
}

std::vector<int> Grid::open_cells() const {
  std::vector<int> open;
  for (int cell = 0; cell < size(); ++cell) {
    if (is_open(cell)) open.push_back(cell);
  }
  return open;
}

std::vector<int> Grid::open_lines(std::span<const int> cells) const {
  std::vector<char> wanted(lines());
  for (const int cell : cells) {
    if (is_open(cell)) wanted[row_of(cell)] = wanted[height_ + column_of(cell)] = true;
  }
  std::vector<int> open;
  for (int line = 0; line < lines(); ++line) {
    if (wanted[line] && has_clue(line)) open.push_back(line);
  }
  return open;
}

inline void Grid::flip(int cell, int colour) {
  const unsigned row = row_of(cell), column = column_of(cell);
  cells_[cell] ^= Colours{1} << colour;
  masks(row)[colour * stride_ + column / 64] ^= Word{1} << column % 64;
  masks(height_ + column)[colour * stride_ + row / 64] ^= Word{1} << row % 64;
}

inline void Grid::enqueue(int line) {
  queue_[tail_ & (queue_.size() - 1)] = line;
  tail_ += !waiting_[line];  // no branch, since none could be predicted
  waiting_[line] = true;
}

void Grid::remove(int cell, int colour) {
  flip(cell, colour);
  trail_.push_back({cell, colour});
  enqueue(row_of(cell));
  enqueue(height_ + column_of(cell));
}

void Grid::assume(int cell, int colour) {
  for (Colours rest = cells_[cell] & ~(Colours{1} << colour); rest; rest &= rest - 1) {
    remove(cell, std::countr_zero(rest));
  }
}

void Grid::set_bounds(int run, Range starts) {
  bounds_[run] = starts;
  const auto below = [](int place) {
    return place >= 64 ? ~Word{0} : (Word{1} << std::max(place, 0)) - 1;
  };
  for (int word = 0; word < stride_; ++word) {
    allowed_[run * stride_ + word] =
        below(starts.last + 1 - 64 * word) & ~below(starts.first - 64 * word);
  }
}

void Grid::confine(int line, int run, Range starts) {
  if (bounds_.empty()) {
    bounds_.assign(runs_.size(), {0, kMaxLength});
    allowed_.assign(runs_.size() * stride_, ~Word{0});
  }
  run += first_run_[line];
  const Range before = bounds_[run];
  confinements_.push_back({line, run, before, tags_[line]});
  set_bounds(run, {std::max(before.first, starts.first), std::min(before.last, starts.last)});
  tags_[line] = next_tag_++;
  trail_.push_back({cell_at(line, std::clamp(starts.first, 0, length(line) - 1)), kConfined});
  enqueue(line);
}

bool Grid::run_solver(int line) {
  const bool is_confined = tags_[line] != Word(line);
  return solve_any_line({length(line), stride_, values_, runs(line), masks(line), kept_.data(),
                         starts_.data(), gaps_.data(),
                         is_confined ? &allowed_[first_run_[line] * stride_] : nullptr});
}

template <int kWords>
bool Grid::propagate_until(std::uint64_t end) {
  const int words = kWords ? kWords : values_ * stride_, stride = kWords == 2 ? 1 : stride_;
  const int shift = std::countr_zero(unsigned(stride));
  const auto wrap = static_cast<unsigned>(queue_.size() - 1);
  bool consistent = !impossible_;
  for (; head_ != tail_ && consistent && effort_ < end; ++head_) {
    const int line = queue_[head_ & wrap];
    const Word* may = &may_[std::size_t(line) * words];
    effort_ += costs_[line];
    const Word* lost = cache_.losses(tags_[line], may, words, [&](Word* losses) {
      if (!run_solver(line)) return false;
      for (int at = 0; at < words; ++at) losses[at] = may[at] & ~kept_[at];
      return true;
    });
    consistent = lost;
    // Each cell that changes is in another crossing line.
    const bool is_row = line < height_;
    const int first = cell_at(line, 0), step = is_row ? 1 : width_;
    const int crossing = is_row ? height_ : 0, across = is_row ? line : line - height_;
    for (int at = 0; consistent && at < words; ++at) {
      if (!lost[at]) continue;
      const int colour = at >> shift, base = 64 * (at & (stride - 1));
      may_[std::size_t(line) * words + at] ^= lost[at];
      Word* others = &may_[std::size_t(crossing) * words + colour * stride + across / 64];
      for (Word rest = lost[at]; rest; rest &= rest - 1) {
        const int place = base + std::countr_zero(rest), cell = first + place * step;
        cells_[cell] ^= Colours{1} << colour;
        others[place * words] ^= Word{1} << across % 64;
        trail_.push_back({cell, colour});
        enqueue(crossing + place);
      }
    }
    waiting_[line] = false;
  }
  for (; head_ != tail_; ++head_) waiting_[queue_[head_ & wrap]] = false;
  return consistent;
}

bool Grid::propagate(std::uint64_t most_effort) {
  const int words = values_ * stride_;
  cache_.grow(effort_, words);
  if (words == 2) return propagate_until<2>(effort_ + most_effort);
  if (words == 4) return propagate_until<4>(effort_ + most_effort);
  return propagate_until<0>(effort_ + most_effort);
}

void Grid::undo(std::size_t trail_size) {
  for (std::size_t at = trail_.size(); at > trail_size; --at) {
    const auto [cell, colour] = trail_[at - 1];
    if (colour != kConfined) {
      flip(cell, colour);
      continue;
    }
    const Confinement& last = confinements_.back();
    set_bounds(last.run, last.before);
    tags_[last.line] = last.tag_before;
    confinements_.pop_back();
  }
  if (trail_size < trail_.size()) trail_.resize(trail_size);
}

}  // namespace loshu::nonogram
