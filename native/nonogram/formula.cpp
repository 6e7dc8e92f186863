#include "nonogram/formula.hpp"

namespace loshu::nonogram {

std::uint64_t Formula::size(Grid& grid) {
  std::uint64_t size = 0;
  for (const Colours colours : grid.cells()) {  // its colours exclude each other in pairs
    size += std::popcount(colours) * std::popcount(colours) / 16;
  }
  for (const int line : grid.open_lines(grid.open_cells())) {
    grid.locate(line);
    for (int j = 0; j < int(grid.runs(line).size()); ++j) {
      size += grid.start_range(j).last - grid.start_range(j).first;
    }
  }
  return size;
}

Formula::Formula(Grid& grid, Learner& learner, Budget& budget)
    : grid_(grid), learner_(learner), cells_(grid.cells()), orders_(grid.lines()) {
  for (int cell = 0; cell < grid.size(); ++cell) add_cell(cell);
  for (const int line : grid.open_lines(grid.open_cells())) {
    if (!budget.spent()) add_line(line);
  }
}

// Two colours share a variable, and more have one each.
Literal Formula::has(int cell, int colour) const {
  const Colours colours = cells_[cell];
  if (!(colours >> colour & 1)) return kFalse;
  const int rank = std::popcount(colours & ((Colours{1} << colour) - 1));
  return firsts_[cell] + (std::popcount(colours) > 2 ? 2 * rank : rank);
}

void Formula::add_cell(int cell) {
  const int count = std::popcount(cells_[cell]);
  firsts_.push_back(count > 1 ? learner_.new_variable() : kTrue);
  if (count <= 2) return;
  std::vector<Literal> choices = {firsts_.back()};
  while (int(choices.size()) < count) {
    const Literal next = learner_.new_variable();
    for (const Literal other : choices) add(negated(other), negated(next));
    choices.push_back(next);
  }
  learner_.add(choices);
}

void Formula::add_line(int line) {
  const auto runs = grid_.runs(line);
  const int count = static_cast<int>(runs.size());
  const auto has_at = [&](int place, int colour) {
    return has(grid_.cell_at(line, place), colour);
  };
  std::vector<Order>& orders = orders_[line];
  grid_.locate(line);
  for (int j = 0; j < count; ++j) {
    const Order own = orders.emplace_back(Order{grid_.start_range(j), 2 * learner_.variables()});
    const auto [first, last] = own.starts;
    for (int p = first; p < last; ++p) add(negated(own.by(p - 1)), learner_.new_variable());
    for (int p = first; p < last + runs[j].length; ++p) {
      add(negated(own.by(p)), own.by(p - runs[j].length), has_at(p, runs[j].colour));
    }
    for (int p = first; j && p <= last; ++p) {
      add(negated(own.by(p)), orders[j - 1].by(p - runs[j - 1].length - runs[j - 1].gap_after));
    }
  }
  for (int j = 0; j <= count; ++j) {  // the blanks before run j, or after the last
    const int begin = j ? orders[j - 1].starts.first + runs[j - 1].length : 0;
    for (int p = begin; p < (j < count ? orders[j].starts.last : grid_.length(line)); ++p) {
      const Literal previous_ended = j ? orders[j - 1].by(p - runs[j - 1].length) : kTrue;
      add(negated(previous_ended), j < count ? orders[j].by(p) : kFalse, has_at(p, 0));
    }
  }
}

Picture Formula::picture() const {
  Picture picture(grid_.size());
  for (int cell = 0; cell < grid_.size(); ++cell) {
    while (!learner_.holds(has(cell, picture[cell]))) ++picture[cell];
  }
  return picture;
}

void Formula::prefer(std::span<const std::uint8_t> picture) {
  for (int cell = 0; cell < grid_.size(); ++cell) {
    for (Colours rest = cells_[cell]; rest; rest &= rest - 1) {
      const int colour = std::countr_zero(rest);
      learner_.prefer(has(cell, colour) ^ (colour != picture[cell]));
    }
  }
  for (int line = 0; line < grid_.lines(); ++line) {
    int start = 0;
    for (std::size_t j = 0; j < orders_[line].size(); ++j) {
      while (start < grid_.length(line) && !picture[grid_.cell_at(line, start)]) ++start;
      const Order& order = orders_[line][j];
      for (int p = order.starts.first; p < order.starts.last; ++p) {
        learner_.prefer(order.by(p) ^ (p < start));
      }
      start += grid_.runs(line)[j].length;
    }
  }
}

}  // namespace loshu::nonogram
