#include "grid/problem.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/require.hpp"

namespace loshu::grid {
namespace {

// Appends the sets of `count` values up to `top` with this sum. It stops once there are over 64.
void add_combinations(int count, int top, int sum, Mask chosen, std::vector<Mask>& sets) {
  const int least = count * (count + 1) / 2;
  if (count > top || sum < least || sum > least + count * (top - count) || sets.size() > 64) return;
  if (!count) return sets.push_back(chosen);
  add_combinations(count - 1, top - 1, sum - top, chosen | bit(top - 1), sets);
  add_combinations(count, top - 1, sum, chosen, sets);
}

}  // namespace

CellSet set_of(const Cells& cells) {
  CellSet set;
  for (const int cell : cells) set.add(cell);
  return set;
}

Problem::Problem(int size, std::span<const std::uint16_t> listed) : size(size) {
  require(size >= 1 && size <= kMaxSize, "size must be from 1 to 64");
  require(listed.size() % size == 0, "the units do not fit the size");
  cells = size * size;
  if (cells <= int(CellSet::kCapacity)) peers_.resize(cells);
  for (auto unit = listed.begin(); unit != listed.end(); unit += size)
    add_different({unit, unit + size});
}

void Problem::require_cells(const Cells& listed) const {
  require(!listed.empty() && listed.size() < kMaxArity, "a constraint has no cells, or too many");
  for (const int cell : listed) require(cell >= 0 && cell < cells, "a cell is outside the grid");
}

void Problem::add_different(Cells listed) {
  require_cells(listed);
  for (const int cell : listed)
    require(std::ranges::count(listed, cell) == 1, "a cell can't differ from itself");
  is_impossible |= int(listed.size()) > size;
  if (!peers_.empty()) {
    const CellSet set = set_of(listed);
    for (const int cell : listed) peers_[cell] = peers_[cell] | (set - CellSet::only(cell));
  }
  (int(listed.size()) == size ? units : differents).push_back(std::move(listed));
}

std::vector<Mask> Problem::without_givens(std::span<const Mask> candidates) const {
  std::vector<Mask> left(candidates.begin(), candidates.end());
  for (const Cells& unit : units) {
    Mask given = 0;
    for (const int cell : unit) given |= is_single(left[cell]) ? left[cell] : 0;
    for (const int cell : unit) left[cell] &= is_single(left[cell]) ? left[cell] : ~given;
  }
  return left;
}

std::vector<Group> Problem::groups_of(const Equation& sum) const {
  std::vector<Group> groups;
  CellSet left = set_of(sum.cells);
  for (std::size_t first = 0; left.any(); first += !left.has(sum.cells[first])) {
    if (!left.has(sum.cells[first])) continue;
    Group& group = groups.emplace_back(Group{sum.weights[first], {}});
    Cells near;
    for (std::size_t at = first; at < sum.cells.size(); ++at) {
      if (sum.weights[at] == group.weight && left.has(sum.cells[at])) near.push_back(sum.cells[at]);
    }
    while (!near.empty()) {  // take the cell that keeps most others in reach
      const auto reach = [&](int cell) {
        return std::ranges::count_if(near, [&](int other) { return peers_[cell].has(other); });
      };
      const int best = *std::ranges::max_element(near, {}, reach);
      group.cells.push_back(best);
      left.remove(best);
      std::erase_if(near, [&](int other) { return !peers_[best].has(other); });
    }
  }
  return groups;
}

void Problem::add_sum(const Equation& sum) {
  const int source = sum.source, total = sum.total, length = int(sum.cells.size());
  if (length) require_cells(sum.cells);
  require(!peers_.empty() && sum.weights.size() == sum.cells.size() &&
              set_of(sum.cells).size() == length,
          "a sum needs a grid up to 25x25, different cells, and a weight for each");
  std::vector<Group> groups = groups_of(sum);
  std::int64_t least = 0, most = 0;
  for (const auto& [weight, listed] : groups) {
    require(weight && std::abs(std::int64_t{weight}) < 1 << 15, "a weight is 0, or too large");
    const std::int64_t count = listed.size(), low = count * (count + 1) / 2,
                       high = low + count * (size - count);
    least += weight * (weight > 0 ? low : high), most += weight * (weight > 0 ? high : low);
    is_impossible |= count > size;
  }
  is_impossible |=
      total < least || total > most || (groups.size() == 1 && total % groups[0].weight);
  if (is_impossible || groups.empty()) return;
  if (groups.size() == 1 && length == size) return;  // a unit, and its total is right
  if (length == 2) {
    const Group &first = groups.front(), &second = groups.back();
    Pair& pair = pairs.emplace_back(
        Pair{source, first.cells.front(), second.cells.back(), std::vector<Mask>(size)});
    for (int value = 1; value <= size; ++value) {
      const int rest = total - first.weight * value, other = rest / second.weight;
      const bool suits = other * second.weight == rest && other >= 1 && other <= size;
      if (suits && (other != value || groups.size() == 2)) pair.suiting[value - 1] = bit(other - 1);
    }
  }
  if (groups.size() == 1 && length > 1) {
    Cage cage{source, groups[0].cells, {}};
    add_combinations(length, size, total / groups[0].weight, 0, cage.sets);
    if (cage.sets.size() <= 64) cages.push_back(std::move(cage));
  }
  if (length != 2) sums.push_back({source, total, std::move(groups)});
}

void Problem::add_machine(Machine machine) {
  const int states = int(machine.accepting.size());
  require(states > 0 && machine.moves.size() == machine.accepting.size() * size,
          "the moves do not fit the states");
  for (const int next : machine.moves)
    require(next >= -1 && next < states, "a move leads to no state");
  machines_.push_back(std::move(machine));
}

void Problem::add_word(int source, Cells listed, int machine) {
  require_cells(listed);
  require(!peers_.empty(), "a word needs a grid up to 25x25");
  const CellSet set = set_of(listed);
  const bool all_differ = std::ranges::all_of(
      listed, [&](int cell) { return (set & peers_[cell]).size() + 1 == std::ssize(listed); });
  require(machine >= 0 && machine < int(machines_.size()), "there is no such machine");
  const int length = int(listed.size());
  auto& diagram = diagrams_[{machine, length}];
  if (!diagram) diagram = std::make_shared<Diagram>(machines_[machine], size, length);
  is_impossible |= diagram->root < 0;
  if (is_impossible) return;
  if (length == 2 && listed[0] != listed[1]) {
    Pair& pair = pairs.emplace_back(Pair{source, listed[0], listed[1], std::vector<Mask>(size)});
    for (const auto& first : diagram->layer(0)) {
      for (const auto& second : diagram->layer(1)) {
        for (Mask rest = first.to == second.from ? first.values : 0; rest; rest &= rest - 1) {
          pair.suiting[lowest(rest)] |= second.values & ~(all_differ ? bit(lowest(rest)) : 0);
        }
      }
    }
    return;
  }
  Combinations found;
  if (all_differ && length > 2 && length < size) found = diagram->combinations();
  if (!found.sets.empty()) cages.push_back({source, listed, std::move(found.sets)});
  if (!found.is_any_order) words.push_back({source, std::move(listed), diagram});
}

}  // namespace loshu::grid
