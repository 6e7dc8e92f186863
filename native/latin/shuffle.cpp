#include "latin/shuffle.hpp"

#include <vector>

#include "common/random.hpp"

namespace loshu::latin {
namespace {

struct Point {
  int row, column, symbol;
};

// A square is a cube of 0s and 1s with one 1 on every line, which is kept for all three directions.
// A move adds 1 and -1 in turn to the corners of a box. That may leave a -1: then the square is
// improper, and each of the three lines through that point has a second 1.
class Chain {
 public:
  Chain(int size, std::span<std::uint16_t> square, std::uint64_t seed)
      : size_(size),
        symbols_(square),
        columns_(square.size()),
        rows_(square.size()),
        random_(seed) {
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) set({row, column, symbol(row, column)});
    }
  }

  void move_to_next_proper() {
    Point at;
    do at = {pick(), pick(), pick()};
    while (symbol(at.row, at.column) == at.symbol);
    Point far = ones_through(at), kept = at;
    while (true) {
      // `kept` has the 1s that stay on the lines through `at`. The far corner may become -1.
      const Point others = ones_through(far);
      symbol(at.row, at.column) = narrow(kept.symbol);
      column(at.row, at.symbol) = narrow(kept.column);
      row(at.column, at.symbol) = narrow(kept.row);
      set({at.row, far.column, far.symbol});
      set({far.row, at.column, far.symbol});
      set({far.row, far.column, at.symbol});
      if (others.symbol == far.symbol) return;

      const Point fresh = at;
      at = far;
      const std::uint64_t coins = random_.next();
      const auto choose = [&](int coin, int Point::* axis) {
        far.*axis = (coins >> coin & 1 ? fresh : others).*axis;
        kept.*axis = (coins >> coin & 1 ? others : fresh).*axis;
      };
      choose(0, &Point::row);
      choose(1, &Point::column);
      choose(2, &Point::symbol);
    }
  }

 private:
  static std::uint16_t narrow(int value) { return static_cast<std::uint16_t>(value); }
  int pick() { return static_cast<int>(random_.below(size_)); }
  std::uint16_t& symbol(int row, int column) { return symbols_[row * size_ + column]; }
  std::uint16_t& column(int row, int symbol) { return columns_[row * size_ + symbol]; }
  std::uint16_t& row(int column, int symbol) { return rows_[column * size_ + symbol]; }

  Point ones_through(Point at) {
    return {row(at.column, at.symbol), column(at.row, at.symbol), symbol(at.row, at.column)};
  }

  void set(Point at) {
    symbol(at.row, at.column) = narrow(at.symbol);
    column(at.row, at.symbol) = narrow(at.column);
    row(at.column, at.symbol) = narrow(at.row);
  }

  int size_;
  std::span<std::uint16_t> symbols_;
  std::vector<std::uint16_t> columns_, rows_;
  Random random_;
};

}  // namespace

bool shuffle(int size, std::span<std::uint16_t> square, std::uint64_t visits, std::uint64_t seed,
             Watch& watch) {
  if (size < 2) return true;
  Chain chain(size, square, seed);
  for (std::uint64_t visit = 1; visit <= visits; ++visit) {
    chain.move_to_next_proper();
    if (visit % 1024 == 0 && watch.expired(0)) return false;
  }
  return true;
}

}  // namespace loshu::latin
