#include "grid/problem.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace loshu::grid {
namespace {

void require(bool holds, const char* cause) {
  if (!holds) throw std::invalid_argument(cause);
}

// Appends the sets of `count` values up to `top` with this sum. It stops once there are over 64.
void add_combinations(int count, int top, int sum, Mask chosen, std::vector<Mask>& sets) {
  const int least = count * (count + 1) / 2;
  if (count > top || sum < least || sum > least + count * (top - count) || sets.size() > 64) return;
  if (!count) return sets.push_back(chosen);
  add_combinations(count - 1, top - 1, sum - top, chosen | bit(top - 1), sets);
  add_combinations(count, top - 1, sum, chosen, sets);
}

}  // namespace

Problem::Problem(int size, std::span<const std::uint16_t> listed) : size(size) {
  require(size >= 1 && size <= kMaxSize, "size must be from 1 to 64");
  require(listed.size() % size == 0, "the units do not fit the size");
  cells = size * size;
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
  (int(listed.size()) == size ? units : differents).push_back(std::move(listed));
}

void Problem::add_sum(int source, std::vector<Group> groups, int total) {
  std::int64_t length = 0, least = 0, most = 0;
  for (const auto& [weight, listed] : groups) {
    require_cells(listed);
    require(weight && std::abs(std::int64_t{weight}) < 1 << 15, "a weight is 0, or too large");
    require((length += listed.size()) < kMaxArity, "a constraint has too many cells");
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
    add_combinations(int(length), size, total / groups[0].weight, 0, cage.sets);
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

void Problem::add_word(int source, Cells listed, int machine, bool all_differ) {
  require_cells(listed);
  require(machine >= 0 && machine < int(machines_.size()), "there is no such machine");
  const int length = int(listed.size());
  auto& diagram = diagrams_[{machine, length}];
  if (!diagram) diagram = std::make_shared<Diagram>(machines_[machine], size, length);
  if (is_impossible |= diagram->root < 0) return;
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
