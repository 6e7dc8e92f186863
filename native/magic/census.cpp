#include "magic/census.hpp"

#include "common/bit_set.hpp"

namespace loshu::magic {
namespace {

using All = BitSet<kMaxSeries / 64>;

// For each series of a list: the others that miss it, and those that meet it exactly once.
template <class Set>
struct Meetings {
  std::array<Set, 25> holding;  // by number
  std::vector<Set> missing, once;

  void compute(std::span<const Series> list) {
    holding.fill({});
    Set all;
    for (std::size_t index = 0; index < list.size(); ++index) {
      all.add(index);
      for (Series rest = list[index]; rest; rest &= rest - 1) {
        holding[std::countr_zero(rest)].add(index);
      }
    }
    missing.resize(list.size());
    once.resize(list.size());
    for (std::size_t index = 0; index < list.size(); ++index) {
      Set some, several;
      for (Series rest = list[index]; rest; rest &= rest - 1) {
        const Set& holders = holding[std::countr_zero(rest)];
        several = several | (some & holders);
        some = some | holders;
      }
      missing[index] = all - some;
      once[index] = some - several;
    }
  }
};

// Given the rows, the columns and the diagonals are all among their transversals, which are so few
// that a set of them is a word or two.
template <class Set>
class Columns {
 public:
  Columns(int order, Crossings& found) : order_(order), found_(found) {}

  void count(const Partition& rows, std::span<const Series> transversals,
             std::span<const std::uint8_t> weights) {
    const Crossing crossing(order_, rows);
    crossing_ = &crossing;
    list_ = transversals;
    meetings_.compute(list_);
    for (std::size_t first = 0; first < list_.size(); ++first) {
      if (!(weight_ = weights[first])) continue;
      columns_[0] = list_[first];
      extend(1, rows[0] & ~list_[first], meetings_.missing[first], meetings_.once[first]);
    }
  }

 private:
  // `heads` are the numbers of the first row that have no column yet.
  void extend(int depth, Series heads, const Set& options, const Set& diagonals) {
    if (!heads) return count_diagonals(diagonals);
    (options & meetings_.holding[std::countr_zero(heads)]).for_each([&](std::size_t next) {
      columns_[depth] = list_[next];
      extend(depth + 1, heads & (heads - 1), options & meetings_.missing[next],
             diagonals & meetings_.once[next]);
    });
  }

  void count_diagonals(const Set& diagonals) {
    found_.grids += weight_;
    Set earlier;
    diagonals.for_each([&](std::size_t first) {
      if (order_ == 1) earlier.add(first);
      const Set& fitting = order_ % 2 ? meetings_.once[first] : meetings_.missing[first];
      (earlier & fitting).for_each([&](std::size_t second) {
        if (!crossing_->are_diagonals(columns_, list_[first], list_[second])) return;
        const int centre = std::countr_zero(list_[first] & list_[second]);
        found_.centres[centre] += first == second ? weight_ : 2 * weight_;
      });
      earlier.add(first);
    });
  }

  int order_;
  Crossings& found_;
  const Crossing* crossing_ = nullptr;
  std::span<const Series> list_;
  Meetings<Set> meetings_;
  Partition columns_{};
  unsigned weight_ = 0;
};

class Rows {
 public:
  Rows(int order, std::span<const Series> series, std::span<const std::uint8_t> weights,
       Watch& watch)
      : order_(order), series_(series), weights_(weights), watch_(watch) {
    meetings_.compute(series);
  }

  std::optional<Crossings> count(std::size_t first) {
    rows_[0] = series_[first];
    extend(1, series_[first], meetings_.missing[first], meetings_.once[first]);
    return is_late_ ? std::nullopt : std::optional(found_);
  }

 private:
  void extend(int depth, Series used, const All& options, const All& transversals) {
    if (depth == order_) return count_columns(transversals);
    if (depth == 2 && (is_late_ = is_late_ || watch_.expired(0))) return;
    (options & meetings_.holding[std::countr_one(used)]).for_each([&](std::size_t next) {
      rows_[depth] = series_[next];
      extend(depth + 1, used | series_[next], options & meetings_.missing[next],
             transversals & meetings_.once[next]);
    });
  }

  void count_columns(const All& transversals) {
    list_.clear();
    list_weights_.clear();
    transversals.for_each([&](std::size_t index) {
      list_.push_back(series_[index]);
      list_weights_.push_back(weights_[index]);
    });
    if (list_.size() <= 128) return few_.count(rows_, list_, list_weights_);
    if (list_.size() <= 256) return more_.count(rows_, list_, list_weights_);
    many_.count(rows_, list_, list_weights_);
  }

  int order_;
  std::span<const Series> series_;
  std::span<const std::uint8_t> weights_;
  Watch& watch_;
  bool is_late_ = false;
  Meetings<All> meetings_;
  Partition rows_{};
  std::vector<Series> list_;
  std::vector<std::uint8_t> list_weights_;
  Crossings found_;
  Columns<BitSet<2>> few_{order_, found_};
  Columns<BitSet<4>> more_{order_, found_};
  Columns<All> many_{order_, found_};
};

}  // namespace

std::optional<Crossings> count_crossings(int order, std::span<const Series> series, std::size_t row,
                                         std::span<const std::uint8_t> weights, Watch& watch) {
  return Rows(order, series, weights, watch).count(row);
}

}  // namespace loshu::magic
