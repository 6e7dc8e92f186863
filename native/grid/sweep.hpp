// Propagation in several nodes of the search tree at once, one in each lane of a vector.
//
// A sweep applies every constraint once, in a fixed order and with no branch that depends on the
// candidates. So it does needless work, but each instruction serves every lane.
#pragma once

#include "grid/words.hpp"

namespace loshu::grid {
namespace {

class Sweeper {
 public:
  explicit Sweeper(const Plan& plan)
      : plan_(plan),
        size_(plan.problem.size),
        values_(int(below(size_))),
        reached_(plan.most_nodes),
        ending_(plan.most_nodes),
        least_(plan.summed.empty() ? 0 : plan.problem.cells),
        greatest_(least_.size()),
        ranges_(plan.most_groups) {}

  // Narrows a vector for each cell. Returns a word that is not 0 in the lanes that have failed,
  // but a lane may also fail by a cell's having no candidate.
  Words sweep(Words* cells) {
    Words failed(0);
    for (const Cells& unit : plan_.problem.units) failed |= singles<true>(cells, unit);
    for (const Cells& group : plan_.problem.differents) failed |= singles<false>(cells, group);
    for (const Plan::Pair& pair : plan_.pairs) narrow(cells, pair);
    for (const Plan::Cage& cage : plan_.cages) narrow(cells, cage);
    for (const Problem::Word& word : plan_.problem.words) narrow(cells, word);
    for (const auto& [own, others] : plan_.crossings) {
      const Words first = either(cells, own), second = either(cells, others);
      keep(cells, own, second);
      keep(cells, others, first);
    }
    read_bounds(cells);
    for (const Problem::Sum& sum : plan_.problem.sums) failed |= narrow(sum);
    write_bounds(cells);
    return failed;
  }

 private:
  static Words either(const Words* cells, const Cells& listed) {
    Words values(0);
    for (const int cell : listed) values |= cells[cell];
    return values;
  }

  static void keep(Words* cells, const Cells& listed, Words values) {
    for (const int cell : listed) cells[cell] &= values;
  }

  // Naked singles and, in a unit, hidden ones.
  template <bool kIsUnit>
  Words singles(Words* cells, const Cells& listed) const {
    Words placed(0), failed(0), once(0), twice(0);
    for (const int cell : listed) {
      const Words own = cells[cell], value = single(own);
      failed |= placed & value, placed |= value;
      twice |= once & own, once |= own;
    }
    const Words lone = without(once, twice);
    for (const int cell : listed) {
      Words own = cells[cell];
      own = without(own, when(placed, own & (own - Words(1))));
      cells[cell] = kIsUnit ? without(own, when(twice, own & lone)) : own;
    }
    return kIsUnit ? failed | without(values_, once) : failed;
  }

  static void narrow(Words* cells, const Plan::Pair& pair) {
    const Words first = cells[pair.first], second = cells[pair.second];
    Words kept_first(0), kept_second(0);
    for (const auto [from, to] : pair.links) {
      kept_first |= when(Words(from), second & Words(to));
      kept_second |= when(Words(to), first & Words(from));
    }
    cells[pair.first] = first & kept_first;
    cells[pair.second] &= kept_second;
  }

  void narrow(Words* cells, const Plan::Cage& cage) const {
    const int length = int(cage.cells.size());
    Words own[kLargestInLanes], kept[kLargestInLanes];
    Words once(0), twice(0), owed(0), always = values_;
    for (int at = 0; at < length; ++at) {
      own[at] = cells[cage.cells[at]], kept[at] = Words(0);
      twice |= once & own[at], once |= own[at];
    }
    // The cage has each value for which a crossing unit has no other place.
    for (const auto& crossing : cage.crossings)
      owed |= without(values_, either(cells, crossing.others));
    const Words absent = without(values_, once);
    for (const Plan::Bits bits : cage.sets) {
      const Words set(bits);
      Words alive = unless(set, (set & absent) | without(owed, set));
      for (int at = 0; at < length; ++at) alive = when(alive, own[at] & set);
      always = without(always, when(without(values_, set), alive));
      // A value of the set that has one place goes there.
      const Words lone = without(set, twice), shared = alive & twice;
      for (int at = 0; at < length; ++at) kept[at] |= without(alive, when(shared, own[at] & lone));
    }
    for (int at = 0; at < length; ++at) cells[cage.cells[at]] = own[at] & kept[at];
    // A value that the cage must have inside a unit goes from the rest of that unit.
    for (const auto& crossing : cage.crossings) {
      keep(cells, crossing.others, without(values_, without(always, either(cells, crossing.own))));
    }
  }

  void narrow(Words* cells, const Problem::Word& word) {
    const Diagram& diagram = *word.diagram;
    const int length = int(word.cells.size());
    for (int node = 0; node < diagram.nodes; ++node) reached_[node] = ending_[node] = Words(0);
    reached_[diagram.root] = ending_[0] = values_;
    for (int place = 0; place < length; ++place) {
      const Words own = cells[word.cells[place]];
      for (const auto& [from, to, values] : diagram.layer(place)) {
        reached_[to] |= when(reached_[from], own & Words(int(values)));
      }
    }
    for (int place = length - 1; place >= 0; --place) {
      const Words own = cells[word.cells[place]];
      Words kept(0);
      for (const auto& [from, to, values] : diagram.layer(place)) {
        const Words usable = when(own & Words(int(values)) & reached_[from], ending_[to]);
        ending_[from] |= usable, kept |= usable;
      }
      cells[word.cells[place]] = kept;
    }
  }

  // Sums work on each cell's least and greatest value.
  void read_bounds(const Words* cells) {
    for (const int cell : plan_.summed) {
      Words own = cells[cell];
      least_[cell] = count(without(own - Words(1), own)) + Words(1);
      for (const int shift : {1, 2, 4, 8}) own |= own >> shift;
      greatest_[cell] = count(own);
    }
  }

  // The values up to a bound, which is from 0 to 16.
  static Words up_to(Words bound) {
    Words power = Words(1) + (bound & Words(1));
    power = power + when(times(power, Words(3)), bound & Words(2));
    power = power + when(times(power, Words(15)), bound & Words(4));
    power = power + when(times(power, Words(255)), bound & Words(8));
    return unless(power, bound & Words(16)) - Words(1);
  }

  void write_bounds(Words* cells) const {
    for (const int cell : plan_.summed) {
      cells[cell] &= without(up_to(greatest_[cell]), up_to(least_[cell] - Words(1)));
    }
  }

  struct Range {
    Words least, greatest;  // of a group's sum
    Words top, bottom;      // the greatest value in its least sum, and the least in its greatest
  };

  // Different values can't all be at their bounds, so those in order are made to step by one.
  Range range_of(const Cells& listed) const {
    Words lows[kLargestInLanes], highs[kLargestInLanes];
    const int length = int(listed.size());
    lows[0] = least_[listed[0]], highs[0] = greatest_[listed[0]];
    for (int next = 1; next < length; ++next) {
      Words low = least_[listed[next]], high = greatest_[listed[next]];
      for (int at = 0; at < next; ++at) {
        const Words lower = min(lows[at], low), higher = max(highs[at], high);
        low = max(lows[at], low), high = min(highs[at], high);
        lows[at] = lower, highs[at] = higher;
      }
      lows[next] = low, highs[next] = high;
    }
    Range range{lows[0], highs[0], lows[0], highs[0]};
    for (int at = 1; at < length; ++at) {
      range.least += range.top = max(lows[at], range.top + Words(1));
      range.greatest += range.bottom = min(highs[at], range.bottom - Words(1));
    }
    return range;
  }

  // How many times the weight goes into a slack, up to the grid's size.
  Words quotient(Words slack, int weight) const {
    if (weight == 1) return slack;
    Words steps(0);
    for (int step = 1; step < size_; ++step) steps = steps - less(Words(step * weight - 1), slack);
    return steps;
  }

  Words narrow(const Problem::Sum& sum) {
    Words above(sum.total), under(-sum.total);  // the total, from the least sum and the greatest
    Range* range = ranges_.data();
    for (const auto& [weight, listed] : sum.groups) {
      *range = range_of(listed);
      above = above - times(weight > 0 ? range->least : range->greatest, Words(weight));
      under = under + times(weight > 0 ? range->greatest : range->least, Words(weight));
      ++range;
    }
    const Words failed = less(min(above, under), Words(0));
    above = max(above, Words(0)), under = max(under, Words(0));
    range = ranges_.data();
    for (const auto& [weight, listed] : sum.groups) {
      const Words up = quotient(weight > 0 ? above : under, std::abs(weight));
      const Words down = quotient(weight > 0 ? under : above, std::abs(weight));
      // Without one cell, the group's least sum falls by its bound and by each step that it forced.
      Words steps_up = range->least, steps_down = Words(0) - range->greatest;
      for (const int cell : listed)
        steps_up = steps_up - least_[cell], steps_down += greatest_[cell];
      for (const int cell : listed) {
        const Words low = least_[cell], high = greatest_[cell];
        greatest_[cell] = max(min(high, min(range->top, low + steps_up) + up), Words(0));
        least_[cell] = min(max(low, max(range->bottom, high - steps_down) - down), Words(17));
      }
      ++range;
    }
    return failed;
  }

  const Plan& plan_;
  const int size_;
  const Words values_;
  std::vector<Words> reached_, ending_;  // by a diagram's node
  std::vector<Words> least_, greatest_;  // by cell
  std::vector<Range> ranges_;            // by group
};

}  // namespace
}  // namespace loshu::grid
