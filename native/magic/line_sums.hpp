#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace loshu::magic {

// Removes the candidates of a line's open cells with which its total is out of reach.
//
//   before_[i]   bit s: the cells before i can add up to s
//   after_       bit s: the cells after i can add the rest to s
//
// Cell i may hold v if before_[i] << v meets after_. Both count from the least possible sum.
template <class Set>
class LineSums {
 public:
  explicit LineSums(std::span<const std::int64_t> numbers) : numbers_(numbers) {}

  // False if the total can't be reached.
  bool narrow(std::span<Set> cells, std::int64_t total) {
    std::int64_t least = 0, most = 0;
    for (const Set& cell : cells) least += numbers_[cell.first()], most += numbers_[cell.last()];
    if (total < least || total > most) return false;
    if (cells.size() == 2) return narrow_pair(cells[0], cells[1], total);
    const std::int64_t slack = total - least;
    if (cells.size() > kLongest || slack >= kWidest) return narrow_ends(cells, slack, most - total);
    return narrow_by_sums(cells, slack);
  }

 private:
  static constexpr std::size_t kLongest = 6;  // a longer line reaches every sum within its bounds
  static constexpr std::int64_t kWidest = 2048;

  bool narrow_pair(Set& first, Set& second, std::int64_t total) const {
    Set firsts, seconds;
    std::size_t end = second.last() + 1;
    first.for_each([&](std::size_t a) {
      while (end && numbers_[a] + numbers_[end - 1] > total) --end;
      for (std::size_t b = end; b-- && numbers_[a] + numbers_[b] == total;) {
        if (a != b && second.has(b)) firsts.add(a), seconds.add(b);
      }
    });
    first = firsts, second = seconds;
    return firsts.any();
  }

  bool narrow_ends(std::span<Set> cells, std::int64_t up, std::int64_t down) const {
    for (Set& cell : cells) {
      const std::int64_t high = numbers_[cell.first()] + up, low = numbers_[cell.last()] - down;
      while (cell.any() && numbers_[cell.last()] > high) cell.remove(cell.last());
      while (cell.any() && numbers_[cell.first()] < low) cell.remove(cell.first());
      if (!cell.any()) return false;
    }
    return true;
  }

  bool narrow_by_sums(std::span<Set> cells, std::int64_t slack) {
    const std::size_t words = slack / 64 + 1;
    before_.assign(words * cells.size(), 0);
    before_[0] = 1;
    for (std::size_t i = 0; i + 1 < cells.size(); ++i) {
      const std::uint64_t* const from = &before_[i * words];
      std::uint64_t* const to = &before_[(i + 1) * words];
      each_step(cells[i], slack, [&](std::size_t, std::size_t skip, unsigned bits) {
        std::uint64_t carry = 0;
        for (std::size_t at = 0; at + skip < words; ++at) {
          to[at + skip] |= from[at] << bits | carry;
          carry = from[at] >> 1 >> (63 - bits);
        }
      });
    }
    after_.assign(words + 1, 0);
    after_[slack / 64] = std::uint64_t{1} << slack % 64;
    for (std::size_t i = cells.size(); i--;) {
      const std::uint64_t* const reached = &before_[i * words];
      earlier_.assign(words + 1, 0);
      Set kept;
      each_step(cells[i], slack, [&](std::size_t index, std::size_t skip, unsigned bits) {
        std::uint64_t met = 0;
        for (std::size_t at = 0; at + skip < words; ++at) {
          const auto sums = after_[at + skip] >> bits | after_[at + skip + 1] << 1 << (63 - bits);
          earlier_[at] |= sums;
          met |= sums & reached[at];
        }
        if (met) kept.add(index);
      });
      if (!kept.any()) return false;
      cells[i] = kept;
      after_.swap(earlier_);
    }
    return true;
  }

  // Each candidate, with its excess over the cell's least as whole words and bits.
  template <class Visit>
  void each_step(const Set& cell, std::int64_t slack, Visit visit) const {
    const std::int64_t least = numbers_[cell.first()];
    cell.for_each([&](std::size_t index) {
      const auto step = static_cast<std::uint64_t>(numbers_[index] - least);
      if (step <= static_cast<std::uint64_t>(slack)) visit(index, step / 64, step % 64);
    });
  }

  std::span<const std::int64_t> numbers_;
  std::vector<std::uint64_t> before_, after_, earlier_;
};

}  // namespace loshu::magic
