#include "nonogram/prober.hpp"

#include <algorithm>

namespace loshu::nonogram {

Prober::Prober(Grid& grid, Budget& budget) : grid_(grid), budget_(budget), probes_(grid.size()) {}

bool Prober::is_stale(int cell) const {
  const Probe& probe = probes_[cell];
  return !probe.made || (probe.touched.rows & changed_.rows) ||
         (probe.touched.columns & changed_.columns);
}

int Prober::settled_neighbours(int cell) const {
  const int row = grid_.row_of(cell), column = grid_.column_of(cell), width = grid_.width();
  return (row == 0 || !grid_.is_open(cell - width)) + (column == 0 || !grid_.is_open(cell - 1)) +
         (row + 1 == grid_.height() || !grid_.is_open(cell + width)) +
         (column + 1 == width || !grid_.is_open(cell + 1));
}

Prober::Lines Prober::lines_since(std::size_t trail_size) const {
  Lines lines;
  for (std::size_t i = trail_size; i < grid_.trail().size(); ++i) {
    lines.rows |= Word{1} << (grid_.row_of(grid_.trail()[i].cell) & 63);
    lines.columns |= Word{1} << (grid_.column_of(grid_.trail()[i].cell) & 63);
  }
  return lines;
}

void Prober::note_changes(std::size_t trail_size) {
  const Lines lines = lines_since(trail_size);
  changed_.rows |= lines.rows;
  changed_.columns |= lines.columns;
  seen_ = grid_.trail().size();
}

void Prober::undo(std::size_t trail_size) {
  note_changes(std::min(seen_, trail_size));
  grid_.undo(trail_size);
  seen_ = trail_size;
}

bool Prober::probe(int cell) {
  const std::size_t start = grid_.trail().size();
  Probe& probe = probes_[cell] = {{}, {1e9f, 0, 0}, true, runs_};
  const Colours colours = grid_.cells()[cell];
  for (Colours rest = colours; rest; rest &= rest - 1) {
    const int colour = std::countr_zero(rest);
    grid_.assume(cell, colour);
    if (!grid_.propagate()) {
      grid_.undo(start);
      common_.assign(1, {cell, colour});
      break;
    }
    if (rest == colours) {
      common_.assign(grid_.trail().begin() + start, grid_.trail().end());
    } else {
      std::erase_if(common_, [&](auto one) { return grid_.cells()[one.cell] >> one.colour & 1; });
    }
    const Lines lines = lines_since(start);
    probe.touched.rows |= lines.rows;
    probe.touched.columns |= lines.columns;
    const auto removals = static_cast<float>(grid_.trail().size() - start);
    probe.score.least = std::min(probe.score.least, removals);
    if (removals > probe.score.most) probe.score = {probe.score.least, removals, colour};
    grid_.undo(start);
  }
  if (common_.empty()) return true;
  probe.made = false;
  for (const auto& removal : common_) grid_.remove(removal.cell, removal.colour);
  return grid_.propagate();
}

// Fresh changes are where probes pay best, so their neighbours go first, and then theirs.
bool Prober::probe_around(std::size_t trail_size) {
  const int width = grid_.width();
  for (std::size_t i = trail_size; i < grid_.trail().size() && !budget_.spent(); ++i) {
    const int changed = grid_.trail()[i].cell;
    for (const int cell : {changed - width, changed - 1, changed + 1, changed + width}) {
      if (cell < 0 || cell >= grid_.size() || probes_[cell].run != runs_) continue;
      if (grid_.is_open(cell) && settled_neighbours(cell) >= kCorners && !probe(cell)) return false;
    }
  }
  return true;
}

bool Prober::run(std::span<const int> cells, int neighbours) {
  if (!grid_.propagate()) return false;
  ++runs_;
  for (const int cell : cells) probes_[cell].run = runs_;
  if (seen_ > 0 && !probe_around(seen_)) return false;
  for (int wanted = kCorners; wanted >= neighbours && !budget_.spent();) {
    note_changes(seen_);
    for (const int cell : cells) probes_[cell].made = !is_stale(cell);
    changed_ = {};
    for (const int cell : cells) {
      if (!grid_.is_open(cell) || probes_[cell].made || settled_neighbours(cell) < wanted) continue;
      if (budget_.spent()) break;
      const std::size_t before = grid_.trail().size();
      if (!probe(cell) || !probe_around(before)) return false;
    }
    wanted = grid_.trail().size() > seen_ ? kCorners : wanted - 1;
  }
  return true;
}

}  // namespace loshu::nonogram
