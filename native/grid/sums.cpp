#include "grid/sums.hpp"

#include <algorithm>
#include <cstdlib>

namespace loshu::grid {

// Past these, only bounds are used.
constexpr int kMostOpenExactly = 4, kMostFillings = 100;

Linear::Linear(std::span<const Term> terms, std::int64_t total) : total_(total) {
  for (const Term& term : terms) {
    variables.push_back(term.variable);
    weights_.push_back(term.weight);
    total_ -= std::int64_t{term.weight} * term.offset;
  }
  cost = 60 * terms.size();
}

bool Linear::narrow(Mask* domains) const {
  const int arity = int(weights_.size());
  std::int64_t above = total_, under = -total_,
               widest = 0;  // the total from the least and greatest
  int open = 0;
  bool has_gaps = false;
  for (int place = 0; place < arity; ++place) {
    const Mask domain = domains[place];
    const std::int64_t weight = weights_[place];
    const std::int64_t first = weight * lowest(domain), last = weight * highest(domain);
    above -= std::min(first, last);
    under += std::max(first, last);
    widest = std::max(widest, std::abs(last - first));
    open += first != last;
    has_gaps |= (domain & ((domain | (domain - 1)) + 1)) || (first != last && weight * weight > 1);
  }
  if (above < 0 || under < 0) return false;
  if (has_gaps && open <= kMostOpenExactly && std::min(above, under) < 64) {
    return narrow_exactly(domains, int(std::min(above, under)), above < under ? 1 : -1);
  }
  if (widest <= std::min(above, under)) return true;
  for (int place = 0; place < arity; ++place) {
    const int weight = weights_[place];
    std::int64_t up = weight > 0 ? above : under, down = weight > 0 ? under : above;
    if (weight * std::int64_t{weight} > 1) up /= std::abs(weight), down /= std::abs(weight);
    const int most = int(std::min<std::int64_t>(lowest(domains[place]) + up, 63));
    const int least = int(std::max<std::int64_t>(highest(domains[place]) - down, 0));
    if (!(domains[place] &= below(most + 1) & ~below(least))) return false;
  }
  return true;
}

// Finds the sums that the terms before and after each place can reach, as bit sets. A term counts
// from its least value or, if `side` is -1, down from its greatest, and all must make up `slack`.
bool Linear::narrow_exactly(Mask* domains, int slack, int side) const {
  const int arity = int(weights_.size());
  Mask before[kMaxArity + 1];
  const auto each_option = [&](int place, auto visit) {
    const int weight = side * weights_[place];
    const int start = weight > 0 ? lowest(domains[place]) : highest(domains[place]);
    for (Mask rest = domains[place]; rest; rest &= rest - 1) {
      const std::int64_t step = std::int64_t{weight} * (lowest(rest) - start);
      if (step <= slack) visit(rest & (0 - rest), int(step));
    }
  };
  before[0] = 1;
  for (int place = 0; place < arity; ++place) {
    Mask reached = 0;
    each_option(place, [&](Mask, int step) { reached |= before[place] << step; });
    before[place + 1] = reached;
  }
  Mask wanted = before[arity] & bit(slack);
  if (!wanted) return false;
  for (int place = arity - 1; place >= 0; --place) {
    Mask kept = 0, earlier = 0;
    each_option(place, [&](Mask option, int step) {
      const Mask from = wanted >> step & before[place];
      earlier |= from;
      kept |= from ? option : 0;
    });
    domains[place] = kept, wanted = earlier;
  }
  return true;
}

DistinctSum::DistinctSum(std::span<const int> cells, Term sum) : offset_(sum.offset) {
  variables.assign(cells.begin(), cells.end());
  variables.push_back(sum.variable);
  cost = cells.size() > 2 ? 800 : 150;
}

namespace {

// Tries every way to fill some open cells with different values.
struct Fillings {
  Mask domains[kMaxSize], kept[kMaxSize];
  int last;
  Mask sums, kept_sums = 0;

  // A value v in the last cell gives the sum's option `base` + v - 1.
  bool fill(int place, Mask used, int base) {
    if (place == last) return finish(used, base);
    Mask good = 0;
    for (Mask rest = domains[place] & ~used; rest; rest &= rest - 1) {
      const Mask value = rest & (0 - rest);
      const int next = base + lowest(rest) + 1;
      if (place + 1 == last ? finish(used | value, next) : fill(place + 1, used | value, next))
        good |= value;
    }
    kept[place] |= good;
    return good;
  }

  bool finish(Mask used, int base) {
    const Mask good = domains[last] & ~used & shifted(sums, -base);
    kept[last] |= good;
    kept_sums |= shifted(good, base);
    return good;
  }
};

// The least sum of so many different values of a mask, and the greatest of those values.
std::pair<int, int> least_sum(Mask values, int count) {
  int sum = 0, value = 0;
  for (; count; --count, values &= values - 1) sum += value = lowest(values) + 1;
  return {sum, value};
}

std::pair<int, int> greatest_sum(Mask values, int count) {
  int sum = 0, value = 0;
  for (; count; --count, values ^= bit(value - 1)) sum += value = highest(values) + 1;
  return {sum, value};
}

}  // namespace

bool DistinctSum::narrow(Mask* domains) const {
  const int cells = int(variables.size()) - 1;
  Fillings open;
  int places[kMaxSize], opens = 0, base = -offset_;
  Mask fixed = 0, values = 0;
  for (int place = 0; place < cells; ++place) {
    if (!is_single(domains[place])) {
      places[opens++] = place;
    } else if (fixed & domains[place]) {
      return false;
    } else {
      fixed |= domains[place], base += lowest(domains[place]) + 1;
    }
  }
  if (!opens) return domains[cells] &= shifted(1, base);
  double ways = 1;
  for (int at = 0; at < opens; ++at) {
    values |= open.domains[at] = domains[places[at]] & ~fixed;
    open.kept[at] = 0;
    if (at + 1 < opens) ways *= count(open.domains[at]);
  }
  if (ways <= kMostFillings) {
    open.last = opens - 1, open.sums = domains[cells];
    if (!open.fill(0, 0, base + 1)) return false;
    for (int at = 0; at < opens; ++at) domains[places[at]] = open.kept[at];
    domains[cells] = open.kept_sums;
    return true;
  }
  // Too many to try, so only bound the sum by the values that are left, and the values by the sum.
  if (count(values) < opens) return false;
  const auto [least, top] = least_sum(values, opens);
  const auto [greatest, bottom] = greatest_sum(values, opens);
  const int first = std::max(base + least, 0), end = std::max(base + greatest + 1, 0);
  const Mask sums = domains[cells] &= below(end) & ~below(first);
  if (!sums) return false;
  values &= below(top + highest(sums) - base - least);
  values &= ~below(std::max(bottom - (base + greatest - lowest(sums)) - 1, 0));
  for (int at = 0; at < opens; ++at) {
    if (!(domains[places[at]] &= values)) return false;
  }
  return true;
}

}  // namespace loshu::grid
