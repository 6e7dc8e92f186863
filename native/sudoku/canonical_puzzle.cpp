// The minlex form of any puzzle, a row at a time. A column is loose while the rows so far have no
// clue in it. Loose columns lead their stack, and wholly loose stacks lead the grid, in an order
// that need not be chosen until a clue tells them apart.
#include <algorithm>
#include <bit>
#include <numeric>

#include "sudoku/canonical.hpp"

namespace loshu::sudoku {
namespace {

using Lines = std::uint64_t;  // a set of rows, columns or stacks

constexpr std::uint8_t kLoose = 0xFF;

constexpr Lines only(int line) { return Lines{1} << line; }
constexpr Lines run_of(int first, int count) { return (only(count) - 1) << first; }

struct Row {
  int view, number;
  const std::uint8_t* values;
  Lines columns = 0, stacks = 0;  // those in which it has a clue
  Line stack_order{};             // the emptiest first
  std::uint64_t pattern = 0;      // its clues' places, as bits, if it were the first row
};

Row row_of(Boxes boxes, int view, int number, const std::uint8_t* values) {
  Row row{view, number, values};
  Line clues{};
  for (int column = 0; column < boxes.size(); ++column) {
    if (!values[column]) continue;
    row.columns |= only(column);
    row.stacks |= only(column / boxes.columns);
    ++clues[column / boxes.columns];
  }
  const auto order = std::span(row.stack_order).first(boxes.stacks());
  std::iota(order.begin(), order.end(), std::uint8_t{0});
  std::ranges::sort(order, {}, [&](int stack) { return clues[stack] * kMaxSize + stack; });
  for (const int stack : order) {
    row.pattern = row.pattern << boxes.columns | run_of(0, clues[stack]);
  }
  return row;
}

class PuzzleImages {
 public:
  PuzzleImages(Boxes boxes, std::span<const Cells> views, Least& least)
      : boxes_(boxes), size_(boxes.size()), least_(least) {
    rows_.reserve(views.size() * size_);
    for (int view = 0; view < std::ssize(views); ++view) {
      for (int row = 0; row < size_; ++row) {
        rows_.push_back(row_of(boxes, view, row, &views[view][row * size_]));
        if (!rows_.back().columns) empty_rows_[view] |= only(row);
      }
    }
    // The likely winners go first, since each prunes those after it.
    std::ranges::stable_sort(rows_, {}, &Row::pattern);
    move_.columns.fill(kLoose);
    stack_at_.fill(kLoose);
    loose_columns_ = rows_left_ = run_of(0, size_);
    loose_stacks_ = run_of(0, boxes.stacks());
  }

  void choose_row(int depth) {
    if (depth == size_) return complete();
    for (const Row& row : rows_) {
      if (!may_come(row, depth)) continue;
      move_.transposed = row.view;
      move_.rows[depth] = static_cast<std::uint8_t>(row.number);
      rows_left_ ^= only(row.number);
      choose_stack(row, depth, 0);
      rows_left_ ^= only(row.number);
    }
  }

 private:
  Lines band_of(int row) const { return run_of(row - row % boxes_.rows, boxes_.rows); }
  Lines columns_of(int stack) const { return run_of(stack * boxes_.columns, boxes_.columns); }

  // Empty rows of a band, and empty bands, are alike, so they come only in their own order.
  bool may_come(const Row& row, int depth) const {
    if ((depth && row.view != int{move_.transposed}) || !(rows_left_ & only(row.number))) {
      return false;
    }
    const Lines band = band_of(row.number), empty = empty_rows_[row.view];
    if (depth % boxes_.rows && band != band_of(move_.rows[depth - 1])) return false;
    if (row.columns) return true;
    const Lines earlier = empty & rows_left_ & (only(row.number) - 1);
    if (earlier & band) return false;
    if (band & ~empty) return true;
    for (int top = 0; top < row.number; top += boxes_.rows) {
      if (!(band_of(top) & ~earlier)) return false;
    }
    return true;
  }

  void choose_stack(const Row& row, int depth, int slot) {
    if (slot == boxes_.stacks()) return choose_row(depth + 1);
    const int first = slot * boxes_.columns;
    if (stack_at_[slot] != kLoose) return choose_column(row, depth, slot, 0);
    if (slot < std::popcount(loose_stacks_ & ~row.stacks)) {
      for (int at = 0; at < boxes_.columns; ++at) least_.offer(depth * size_ + first + at, 0);
      return choose_stack(row, depth, slot + 1);
    }
    for (const auto stack : std::span(row.stack_order).first(boxes_.stacks())) {
      if (!(loose_stacks_ & row.stacks & only(stack))) continue;
      stack_at_[slot] = stack;
      loose_stacks_ ^= only(stack);
      choose_column(row, depth, slot, 0);
      loose_stacks_ ^= only(stack);
    }
    stack_at_[slot] = kLoose;
  }

  void choose_column(const Row& row, int depth, int slot, int at) {
    if (at == boxes_.columns) return choose_stack(row, depth, slot + 1);
    const int place = slot * boxes_.columns + at;
    if (move_.columns[place] != kLoose) return offer_value(row, depth, slot, at);
    const Lines loose = loose_columns_ & columns_of(stack_at_[slot]);
    if (at < std::popcount(loose & ~row.columns)) {
      least_.offer(depth * size_ + place, 0);
      return choose_column(row, depth, slot, at + 1);
    }
    for (Lines left = loose & row.columns; left; left &= left - 1) {
      const int column = std::countr_zero(left);
      move_.columns[place] = static_cast<std::uint8_t>(column);
      loose_columns_ ^= only(column);
      offer_value(row, depth, slot, at);
      loose_columns_ ^= only(column);
    }
    move_.columns[place] = kLoose;
  }

  void offer_value(const Row& row, int depth, int slot, int at) {
    if (least_.out_of_time()) return;
    const int place = slot * boxes_.columns + at, value = row.values[move_.columns[place]];
    const bool is_new = value && !label_of_[value];
    if (is_new) label_of_[value] = ++labels_used_;
    if (least_.offer(depth * size_ + place, label_of_[value])) {
      choose_column(row, depth, slot, at + 1);
    }
    if (is_new) {
      label_of_[value] = 0;
      --labels_used_;
    }
  }

  // What is still loose or has no label keeps its order.
  void complete() {
    Move move = move_;
    Lines stacks = loose_stacks_;
    for (int slot = 0; slot < boxes_.stacks(); ++slot) {
      int stack = stack_at_[slot], place = slot * boxes_.columns;
      if (stack == kLoose) {
        stack = std::countr_zero(stacks);
        stacks &= stacks - 1;
      }
      for (Lines left = loose_columns_ & columns_of(stack); left; left &= left - 1) {
        move.columns[place++] = static_cast<std::uint8_t>(std::countr_zero(left));
      }
    }
    for (int value = 1, spare = labels_used_; value <= size_; ++value) {
      const int label = label_of_[value] ? label_of_[value] : ++spare;
      move.labels[value - 1] = static_cast<std::uint8_t>(label - 1);
    }
    least_.complete(move);
  }

  Boxes boxes_;
  int size_;
  Least& least_;
  std::vector<Row> rows_;
  Lines empty_rows_[2] = {};
  Move move_{};
  Line stack_at_;
  Lines rows_left_, loose_columns_, loose_stacks_;
  std::array<std::uint8_t, kMaxSize + 1> label_of_{};
  std::uint8_t labels_used_ = 0;
};

}  // namespace

void offer_puzzle_images(Boxes boxes, std::span<const Cells> views, Least& least) {
  PuzzleImages(boxes, views, least).choose_row(0);
}

}  // namespace loshu::sudoku
