// The minlex form of a grid or a puzzle: read row by row, with an empty cell as 0.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/watch.hpp"
#include "sudoku/boxes.hpp"

namespace loshu::sudoku {

inline constexpr int kMaxSize = 36;

using Cells = std::span<const std::uint8_t>;
using Line = std::array<std::uint8_t, kMaxSize>;

// A symmetry. It transposes first, if at all. Then `rows` and `columns` list the old lines in
// their new order, and value v becomes labels[v - 1] + 1.
struct Move {
  bool transposed;
  Line rows, columns, labels;
};

// The minlex form so far, and the symmetries that give it. A search offers each image a cell at a
// time, in reading order, and must complete any image of which a part has been accepted.
class Least {
 public:
  // Up to `keep` moves are kept. If that is none, the ties may go uncounted too.
  Least(Boxes boxes, std::size_t keep, Watch& watch);

  // False if time ran out. Of the symmetries that differ only in how they order empty lines or
  // label absent values, one is counted.
  bool find(Cells cells);

  Cells form() const { return form_; }
  std::span<const Move> moves() const { return moves_; }
  std::uint64_t ties() const { return ties_; }

  bool offer(int cell, int value) {
    if (cell < known_ && value >= form_[cell]) return value == form_[cell];
    form_[cell] = static_cast<std::uint8_t>(value);
    known_ = cell + 1;
    ties_ = 0;
    return true;
  }
  void complete(const Move& move);

  // A search asks this once for each branch.
  bool out_of_time() {
    if (!(++steps_ & 0x3FFF)) late_ = watch_.expired(0);
    return late_;
  }

 private:
  Boxes boxes_;
  std::size_t keep_;
  Watch& watch_;
  std::vector<std::uint8_t> form_, transposed_;
  std::vector<Move> moves_;
  int known_ = 0;  // cells of the form that are valid
  std::uint64_t ties_ = 0, steps_ = 0;
  bool late_ = false;
};

// `views` are the cells and, for square boxes, their transpose.
void offer_grid_images(Boxes boxes, std::span<const Cells> views, Least& least);
void offer_puzzle_images(Boxes boxes, std::span<const Cells> views, Least& least);
// A shortcut for 3x3 boxes. False if a line has a value twice, or too many images tie.
bool find_classic_form(std::span<const Cells> views, std::span<std::uint8_t> form);

}  // namespace loshu::sudoku
