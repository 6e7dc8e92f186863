// The minlex form of a full grid. Its first row reads 1, 2, 3... whatever the order of the columns,
// so the second row decides that order: each of its values is the place of the column that has the
// same value on top. A column that is named before it has a place takes the first one open to it,
// which leaves few orders to try. The other rows are then sorted by their first values.
#include <algorithm>

#include "sudoku/canonical.hpp"

namespace loshu::sudoku {
namespace {

constexpr std::uint8_t kUnplaced = 0xFF;

class GridImages {
 public:
  GridImages(Boxes boxes, Least& least) : boxes_(boxes), size_(boxes.size()), least_(least) {
    for (int line = 0; line < size_; ++line) {
      band_of_[line] = static_cast<std::uint8_t>(line / boxes.rows);
      stack_of_[line] = static_cast<std::uint8_t>(line / boxes.columns);
      least.offer(line, line + 1);
    }
    place_of_.fill(kUnplaced);
    next_place_.fill(kUnplaced);
  }

  void offer_all(std::span<const Cells> views) {
    std::vector<Top> tops;
    tops.reserve(views.size() * size_ * (boxes_.rows - 1));
    int best = 0;
    for (std::size_t view = 0; view < views.size(); ++view) {
      for (int first = 0; first < size_; ++first) {
        const int band = band_of_[first] * boxes_.rows;
        for (int second = band; second < band + boxes_.rows; ++second) {
          if (second == first) continue;
          Top& top = tops.emplace_back(Top{views[view].data(), view == 1, first, second});
          best = std::max(best, weigh(top));
        }
      }
    }
    for (const Top& top : tops) {
      top_ = &top;
      for (int column = 0; column < size_; ++column) {
        if (top.promise[column] == best) with_placed(column, 0, [&] { offer_second_row(0); });
      }
    }
  }

 private:
  // A choice of the first two rows.
  struct Top {
    const std::uint8_t* cells;
    bool transposed;
    int first, second;
    Line topped_by{};  // the column that has each value in the first row
    Line named_by{};   // for each column, the one topped by its second value
    Line promise{};    // of each column, as the first
  };

  int value_at(const Top& top, int row, int column) const {
    return top.cells[row * size_ + column] - 1;
  }

  // The second row begins with a run of consecutive values, one for each column of the first stack
  // that names the same stack as the first column does. A longer run wins. If it leaves no choice
  // in that stack, so does a 1 just after it, which comes from two columns that name each other.
  int weigh(Top& top) const {
    const int size = size_, width = boxes_.columns;
    for (int column = 0; column < size; ++column) {
      top.topped_by[value_at(top, top.first, column)] = static_cast<std::uint8_t>(column);
    }
    for (int column = 0; column < size; ++column) {
      top.named_by[column] = top.topped_by[value_at(top, top.second, column)];
    }
    int best = 0;
    for (int begin = 0; begin < size; begin += width) {
      std::uint8_t runs[kMaxSize / 2] = {};
      for (int column = begin; column < begin + width; ++column) {
        ++runs[stack_of_[top.named_by[column]]];
      }
      for (int column = begin; column < begin + width; ++column) {
        const int named = top.named_by[column], run = runs[stack_of_[named]];
        const int promise = 2 * run + ((run + 1 >= width) & (top.named_by[named] == column));
        top.promise[column] = static_cast<std::uint8_t>(promise);
        best = std::max(best, promise);
      }
    }
    return best;
  }

  // The place that a column would get: the next in its stack, or the first of a new stack.
  int open_place(int column) const {
    const int next = next_place_[stack_of_[column]];
    return next == kUnplaced ? next_stack_ : next;
  }

  // Runs `then` with the column in its open place.
  template <class Then>
  void with_placed(int column, int place, Then then) {
    auto& next = next_place_[stack_of_[column]];
    const auto next_before = next;
    const int stack_before = next_stack_;
    if (next == kUnplaced) next_stack_ += boxes_.columns;
    next = static_cast<std::uint8_t>(place + 1);
    place_of_[column] = static_cast<std::uint8_t>(place);
    move_.columns[place] = static_cast<std::uint8_t>(column);
    taken_ ^= std::uint64_t{1} << place;
    then();
    taken_ ^= std::uint64_t{1} << place;
    place_of_[column] = kUnplaced;
    next_stack_ = stack_before;
    next = next_before;
  }

  void choose_column(int place) {
    if (place == size_) return offer_other_rows();
    if (taken_ >> place & 1) return offer_second_row(place);
    if (least_.out_of_time()) return;
    int begin = 0, end = size_;
    if (place < next_stack_) {
      begin = stack_of_[move_.columns[place - 1]] * boxes_.columns;
      end = begin + boxes_.columns;
    }
    for (int column = begin; column < end; ++column) {
      if (place_of_[column] != kUnplaced || open_place(column) != place) continue;
      with_placed(column, place, [&] { offer_second_row(place); });
    }
  }

  void offer_second_row(int place) {
    const int named = top_->named_by[move_.columns[place]];
    if (place_of_[named] != kUnplaced) {
      if (least_.offer(size_ + place, place_of_[named] + 1)) choose_column(place + 1);
    } else if (const int open = open_place(named); least_.offer(size_ + place, open + 1)) {
      with_placed(named, open, [&] { choose_column(place + 1); });
    }
  }

  void offer_other_rows() {
    const Top& top = *top_;
    const int size = size_;
    for (int value = 0; value < size; ++value)
      move_.labels[value] = place_of_[top.topped_by[value]];
    sort_rows(top);
    for (int row = 2; row < size; ++row) {
      for (int place = 0; place < size; ++place) {
        const int label = move_.labels[value_at(top, move_.rows[row], move_.columns[place])];
        if (!least_.offer(row * size + place, label + 1)) return;
      }
    }
    move_.transposed = top.transposed;
    least_.complete(move_);
  }

  void sort_rows(const Top& top) {
    Line by_first_value;
    for (int row = 0; row < size_; ++row) {
      const int label = move_.labels[value_at(top, row, move_.columns[0])];
      by_first_value[label] = static_cast<std::uint8_t>(row);
    }
    int next_row[kMaxSize / 2] = {};  // for each band; 0 until it has a place
    move_.rows[0] = static_cast<std::uint8_t>(top.first);
    move_.rows[1] = static_cast<std::uint8_t>(top.second);
    next_row[band_of_[top.first]] = 2;
    for (int value = 1, next_band = boxes_.rows; value < size_; ++value) {
      if (value == boxes_.columns) continue;  // the second row's
      const auto row = by_first_value[value];
      int& next = next_row[band_of_[row]];
      const bool is_new = !next;
      next += is_new * next_band;
      next_band += is_new * boxes_.rows;
      move_.rows[next++] = row;
    }
  }

  Boxes boxes_;
  int size_;
  Least& least_;
  const Top* top_ = nullptr;
  Move move_{};
  Line band_of_{}, stack_of_{};
  Line place_of_{};
  Line next_place_{};   // for each stack
  int next_stack_ = 0;  // the first place that belongs to no stack yet
  std::uint64_t taken_ = 0;
};

}  // namespace

void offer_grid_images(Boxes boxes, std::span<const Cells> views, Least& least) {
  GridImages(boxes, least).offer_all(views);
}

}  // namespace loshu::sudoku
