#include "sudoku/canonical.hpp"

namespace loshu::sudoku {
namespace {

bool is_grid(Boxes boxes, Cells cells) {
  const int size = boxes.size();
  const std::uint64_t values = (std::uint64_t{2} << size) - 2;
  const auto has_all = [&](int top, int left, int rows, int columns) {
    std::uint64_t seen = 0;
    for (int row = top; row < top + rows; ++row) {
      for (int column = left; column < left + columns; ++column) {
        seen |= std::uint64_t{1} << cells[row * size + column];
      }
    }
    return seen == values;
  };
  for (int unit = 0; unit < size; ++unit) {
    const int top = unit - unit % boxes.rows, left = unit % boxes.rows * boxes.columns;
    if (!has_all(unit, 0, 1, size) || !has_all(0, unit, size, 1) ||
        !has_all(top, left, boxes.rows, boxes.columns)) {
      return false;
    }
  }
  return true;
}

}  // namespace

Least::Least(Boxes boxes, std::size_t keep, Watch& watch)
    : boxes_(boxes), keep_(keep), watch_(watch), form_(boxes.cells()), transposed_(boxes.cells()) {}

bool Least::find(Cells cells) {
  const int size = boxes_.size();
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      transposed_[column * size + row] = cells[row * size + column];
    }
  }
  const Cells both[] = {cells, transposed_};
  const std::span<const Cells> views(both, boxes_.rows == boxes_.columns ? 2 : 1);
  const bool is_classic = boxes_.rows == 3 && boxes_.columns == 3;
  if (!keep_ && is_classic && find_classic_form(views, form_)) return true;
  known_ = 0;
  (is_grid(boxes_, cells) ? offer_grid_images : offer_puzzle_images)(boxes_, views, *this);
  return !late_;
}

void Least::complete(const Move& move) {
  if (!ties_++) moves_.clear();
  if (moves_.size() < keep_) moves_.push_back(move);
}

}  // namespace loshu::sudoku
