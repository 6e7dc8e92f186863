#include "magic/estimate.hpp"

#include <algorithm>
#include <vector>

#include "common/random.hpp"

namespace loshu::magic {
namespace {

constexpr int kColumnDraws = 4;    // for one draw of the rows, which costs about as much as these
constexpr int kColumnsInFull = 3;  // the last ones have so few options that a draw would miss

// A draw picks one of the options at each step, and is weighted by how many there were.
class Sampler {
 public:
  Sampler(int order, std::uint64_t seed)
      : order_(order), total_(order * (order * order - 1) / 2), random_(seed) {}

  double sample() {
    const double ways = draw_rows();
    if (!ways) return 0;
    list_transversals();
    const Crossing crossing(order_, rows_);
    diagonals_[0] = options_[0];
    double sum = 0;
    for (int draw = 0; draw < kColumnDraws; ++draw) sum += draw_columns(crossing, 0, rows_[0]);
    return ways * sum / kColumnDraws;
  }

 private:
  struct Part {
    Series numbers;
    int sum;
  };

  double draw_rows() {
    std::vector<int> left(order_ * order_);
    for (std::size_t number = 0; number < left.size(); ++number) left[number] = int(number);
    double ways = 1;
    for (int row = 0; row < order_ && ways; ++row) {
      ways *= draw_series(left, rows_[row]);
      std::erase_if(left, [&](int number) { return rows_[row] >> number & 1; });
    }
    return ways;
  }

  // Any series of these numbers that has the first, all equally likely. Gives how many there are.
  std::uint32_t draw_series(const std::vector<int>& left, Series& series) {
    int wanted = order_ - 1, sum = total_ - left[0];
    const int width = sum + 1, layer = order_ * width;
    // ways(i, k, s): the sets of k of the numbers 1 to i of the list, that add up to s.
    table_.resize(left.size() * layer);
    const auto ways = [&](std::size_t i, int k) { return &table_[i * layer + k * width]; };
    std::fill_n(table_.begin(), layer, 0);
    table_[0] = 1;
    for (std::size_t i = 1; i < left.size(); ++i) {
      std::copy_n(ways(i - 1, 0), layer, ways(i, 0));
      for (int k = 1; k <= wanted; ++k) {
        const std::uint32_t* const without = ways(i - 1, k - 1);
        std::uint32_t* const with = ways(i, k) + left[i];
        for (int s = 0, end = width - left[i]; s < end; ++s) with[s] += without[s];
      }
    }
    const std::uint32_t count = ways(left.size() - 1, wanted)[sum];
    series = Series{1} << left[0];
    if (!count) return 0;
    auto rank = random_.below(count);
    for (std::size_t i = left.size() - 1; wanted; --i) {
      const std::uint32_t without = ways(i - 1, wanted)[sum];
      if (rank < without) continue;
      rank -= without, sum -= left[i], --wanted;
      series |= Series{1} << left[i];
    }
    return count;
  }

  // Joins the picks from the upper rows with those from the lower, by their sums.
  void list_transversals() {
    by_sum_.resize(total_ + 1);
    for (auto& parts : by_sum_) parts.clear();
    options_[0].clear();
    each_pick(0, order_ / 2, {}, [&](Part upper) { by_sum_[upper.sum].push_back(upper.numbers); });
    each_pick(order_ / 2, order_, {}, [&](Part lower) {
      for (const Series upper : by_sum_[total_ - lower.sum]) {
        options_[0].push_back(upper | lower.numbers);
      }
    });
  }

  template <class Visit>
  void each_pick(int row, int end, Part part, const Visit& visit) const {
    if (part.sum > total_) return;
    if (row == end) return visit(part);
    for (Series rest = rows_[row]; rest; rest &= rest - 1) {
      const int number = std::countr_zero(rest);
      each_pick(row + 1, end, {part.numbers | Series{1} << number, part.sum + number}, visit);
    }
  }

  // `heads` are the numbers of the first row that have no column yet.
  double draw_columns(const Crossing& crossing, int depth, Series heads) {
    if (!heads) return count_diagonals(crossing, diagonals_[depth]);
    const auto descend = [&](Series column) {
      columns_[depth] = column;
      keep(options_[depth], options_[depth + 1], [&](Series other) { return !(other & column); });
      keep(diagonals_[depth], diagonals_[depth + 1],
           [&](Series other) { return meet_once(other, column); });
      return draw_columns(crossing, depth + 1, heads & (heads - 1));
    };
    auto& choices = choices_[depth];
    keep(options_[depth], choices, [head = heads & (0 - heads)](Series s) { return s & head; });
    if (choices.empty()) return 0;
    if (order_ - depth > kColumnsInFull) {
      return static_cast<double>(choices.size()) * descend(choices[random_.below(choices.size())]);
    }
    double sum = 0;
    for (const Series column : choices) sum += descend(column);
    return sum;
  }

  double count_diagonals(const Crossing& crossing, const std::vector<Series>& list) const {
    int pairs = 0;
    for (std::size_t a = 0; a < list.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        const bool fit = order_ % 2 ? meet_once(list[a], list[b]) : !(list[a] & list[b]);
        pairs += fit && crossing.are_diagonals(columns_, list[a], list[b]);
      }
    }
    return 2.0 * pairs;
  }

  // Without a branch, which would be mispredicted half of the time.
  template <class Test>
  static void keep(const std::vector<Series>& from, std::vector<Series>& to, Test test) {
    to.resize(from.size());
    std::size_t kept = 0;
    for (const Series series : from) {
      to[kept] = series;
      kept += static_cast<bool>(test(series));
    }
    to.resize(kept);
  }

  int order_, total_;  // the numbers run from 0 here
  Random random_;
  Partition rows_{}, columns_{};
  std::vector<std::uint32_t> table_;
  std::vector<std::vector<Series>> by_sum_;
  std::array<std::vector<Series>, kMaxSeriesOrder + 1> options_, choices_, diagonals_;
};

}  // namespace

std::optional<Moments> sample_crossings(int order, std::uint64_t samples, std::uint64_t seed,
                                        Watch& watch) {
  Sampler sampler(order, seed);
  Moments moments;
  for (std::uint64_t done = 0; done < samples; ++done) {
    if (watch.expired(0)) return std::nullopt;
    const double sample = sampler.sample();
    moments.sum += sample;
    moments.sum_of_squares += sample * sample;
  }
  return moments;
}

}  // namespace loshu::magic
