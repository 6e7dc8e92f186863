// The minlex form of a 9x9 puzzle, without its symmetries, which is all that an id needs. It keeps
// every image whose rows so far are least, and so compares whole rows, as numbers. Columns and
// stacks are loose as in canonical_puzzle.cpp. All the images have the same rows so far, so they
// are loose in the same places, and tie in the same ways.
#include <algorithm>
#include <bit>

#include "sudoku/canonical.hpp"

namespace loshu::sudoku {
namespace {

constexpr std::size_t kMostImages = 256;
constexpr std::uint8_t kNew = 10;  // a value without a label, which would get the highest yet

using Order = std::array<std::uint8_t, 9>;

struct Image {
  const std::uint8_t* cells;
  unsigned rows_left;
  Order columns;
  std::array<std::uint8_t, 10> labels;
};

// An image's next row, in its least order. Each stack has three labels and then their three
// columns, at four bits each.
struct Row {
  const Image* image;
  int number;
  std::array<unsigned, 3> stacks;

  std::uint64_t key() const {
    return std::uint64_t{stacks[0] >> 12} << 24 | stacks[1] >> 12 << 12 | stacks[2] >> 12;
  }
  int label(int place) const { return stacks[place / 3] >> (20 - place % 3 * 4) & 15; }
  int column(int place) const { return stacks[place / 3] >> (8 - place % 3 * 4) & 15; }
};

void sort_first(std::array<unsigned, 3>& items, int count) {
  const auto order = [&](int at, bool is_wanted) {
    const unsigned swap =
        (items[at] ^ items[at + 1]) & (0u - (is_wanted & (items[at] > items[at + 1])));
    items[at] ^= swap, items[at + 1] ^= swap;
  };
  order(0, count > 1), order(1, count > 2), order(0, count > 2);
}

class ClassicImages {
 public:
  explicit ClassicImages(std::span<const Cells> views) {
    for (const Cells view : views) {
      Image& image = images_[0][count_++] = {view.data(), 0x1FF, {0, 1, 2, 3, 4, 5, 6, 7, 8}, {}};
      std::fill(image.labels.begin() + 1, image.labels.end(), kNew);
    }
  }

  // False if there are too many ties.
  bool add_row(int depth, std::uint8_t* form) {
    std::uint64_t least = ~std::uint64_t{0};
    std::size_t winners = 0;
    for (const Image& image : std::span(images_[depth % 2], count_)) {
      unsigned rows = image.rows_left;
      for (int band = 0; depth % 3 && band < 9; band += 3) {
        rows &= (rows >> band & 7) == 7 ? ~(7u << band) : ~0u;
      }
      for (; rows; rows &= rows - 1) {
        const Row row = row_of(image, std::countr_zero(rows));
        winners = row.key() < least ? 0 : winners;
        least = std::min(least, row.key());
        winners_[winners] = row;
        if ((winners += row.key() == least) == kMostImages) return false;
      }
    }
    if (!list_ties(winners_[0]) || winners * ties_ > kMostImages) return false;
    for (int place = 0; place < 9; ++place) {
      const int label = winners_[0].label(place);
      labels_used_ += label == kNew;
      form[place] = std::uint8_t(label == kNew ? labels_used_ : label);
    }
    count_ = 0;
    for (const Row& row : std::span(winners_, winners)) {
      Order columns;
      for (int place = 0; place < 9; ++place) columns[place] = std::uint8_t(row.column(place));
      for (const Order& order : std::span(orders_, ties_)) {
        Image& image = images_[1 - depth % 2][count_++] = *row.image;
        const std::uint8_t* const values = image.cells + 9 * row.number;
        image.rows_left ^= 1u << row.number;
        for (int place = 0; place < 9; ++place) {
          image.labels[values[image.columns[place] = columns[order[place]]]] = form[place];
        }
      }
    }
    loose_stacks_ = 0;
    for (int stack = 0; stack < 3; ++stack) {
      const std::uint8_t* const own = form + 3 * stack;
      loose_[stack] =
          std::min(loose_[stack], !own[0] + !(own[0] | own[1]) + !(own[0] | own[1] | own[2]));
      loose_stacks_ += loose_[stack] == 3;
    }
    return true;
  }

 private:
  Row row_of(const Image& image, int number) const {
    Row row{&image, number, {}};
    for (int stack = 0; stack < 3; ++stack) {
      std::array<unsigned, 3> cells;
      for (int at = 0; at < 3; ++at) {
        const unsigned column = image.columns[3 * stack + at];
        cells[at] = unsigned{image.labels[image.cells[9 * number + column]]} << 12 | column;
      }
      sort_first(cells, loose_[stack]);
      row.stacks[stack] = cells[0] << 8 | cells[1] << 4 | cells[2];
    }
    sort_first(row.stacks, loose_stacks_);
    return row;
  }

  // The orders of the places that leave the row as it is, and differ in more than empty columns.
  bool list_ties(const Row& row) {
    orders_[0] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    ties_ = 1;
    // Lets the `width` places from `place` on change with each of so many such runs before them.
    const auto tie = [&](int place, int width, int runs) {
      const std::size_t known = ties_;
      if (known * (runs + 1) > kMostImages) return false;
      for (int run = 1; run <= runs; ++run) {
        for (std::size_t at = 0; at < known; ++at) {
          const auto own = (orders_[ties_++] = orders_[at]).begin() + place;
          std::swap_ranges(own, own + width, own - run * width);
        }
      }
      return true;
    };
    for (int stack = 0; stack < 3; ++stack) {
      for (int at = 1, runs = 0; at < loose_[stack]; ++at) {
        if (row.label(3 * stack + at - 1) == kNew && !tie(3 * stack + at, 1, ++runs)) return false;
      }
    }
    for (int stack = 1, runs = 0; stack < loose_stacks_; ++stack) {
      const unsigned labels = row.stacks[stack] >> 12;
      runs = labels && labels == row.stacks[stack - 1] >> 12 ? runs + 1 : 0;
      if (!tie(3 * stack, 3, runs)) return false;
    }
    return true;
  }

  Image images_[2][kMostImages];  // before and after a row, by turns
  Row winners_[kMostImages];
  Order orders_[kMostImages];
  std::size_t count_ = 0, ties_ = 0;
  std::array<int, 3> loose_ = {3, 3, 3};  // columns, in each place of a stack
  int loose_stacks_ = 3, labels_used_ = 0;
};

}  // namespace

bool find_classic_form(std::span<const Cells> views, std::span<std::uint8_t> form) {
  unsigned repeated = 0;
  for (const Cells view : views) {
    for (int row = 0; row < 81; row += 9) {
      unsigned sum = 0, seen = 0;
      for (const auto value : view.subspan(row, 9))
        sum += 1u << value >> 1, seen |= 1u << value >> 1;
      repeated |= sum ^ seen;
    }
  }
  if (repeated) return false;
  ClassicImages images(views);
  for (int depth = 0; depth < 9; ++depth) {
    if (!images.add_row(depth, &form[9 * depth])) return false;
  }
  return true;
}

}  // namespace loshu::sudoku
