#include "grid/plan.hpp"

#include <algorithm>
#include <cstdlib>

namespace loshu::grid {
namespace {

Cells without(Cells cells, const CellSet& others) {
  std::erase_if(cells, [&](int cell) { return others.has(cell); });
  return cells;
}

}  // namespace

bool Plan::suits(const Problem& problem) {
  const auto fits = [&](const Problem::Sum& sum) {
    std::int64_t reach = std::abs(sum.total);
    for (const auto& [weight, cells] : sum.groups)
      reach += std::int64_t{2} * std::abs(weight) * problem.size * cells.size();
    return reach < 1 << 15;
  };
  return problem.size <= kLargestInLanes && std::ranges::all_of(problem.sums, fits);
}

Plan::Plan(const Problem& problem) : problem(problem) {
  const auto& units = problem.units;
  std::vector<CellSet> unit_sets;
  for (const Cells& unit : units) unit_sets.push_back(set_of(unit));
  const auto each_crossing = [&](const Cells& cells, std::size_t end, int least,
                                 std::vector<Crossing>& found) {
    const CellSet own = set_of(cells);
    for (std::size_t unit = 0; unit < end; ++unit) {
      if (std::ranges::count_if(cells, [&](int cell) { return unit_sets[unit].has(cell); }) < least)
        continue;
      found.push_back({without(cells, unit_sets[unit]), without(units[unit], own)});
      cost += 6 * problem.size;
    }
  };
  for (std::size_t unit = 0; unit < units.size(); ++unit)
    each_crossing(units[unit], unit, 2, crossings);
  for (const auto& [source, cells, sets] : problem.cages) {
    Cage& cage = cages.emplace_back(Cage{cells, {sets.begin(), sets.end()}, {}});
    each_crossing(cells, units.size(), std::min(int(cells.size()), 3), cage.crossings);
    cost += 8 * cells.size() * sets.size();
  }
  for (const auto& [source, first, second, suiting] : problem.pairs) {
    auto& links = pairs.emplace_back(Pair{first, second, {}}).links;
    for (int value = 0; value < problem.size; ++value) {
      const auto same = std::ranges::find(links, suiting[value], &Link::to);
      if (suiting[value])
        (same != links.end() ? *same : links.emplace_back(Link{0, Bits(suiting[value])})).from |=
            bit(value);
    }
    cost += 10 * links.size();
  }
  for (const Problem::Word& word : problem.words) {
    most_nodes = std::max(most_nodes, word.diagram->nodes);
    cost += 20 * word.diagram->edges.size();
  }
  CellSet is_summed;
  for (const Problem::Sum& sum : problem.sums) {
    most_groups = std::max(most_groups, int(sum.groups.size()));
    for (const Group& group : sum.groups) {
      is_summed = is_summed | set_of(group.cells);
      cost += 20 * group.cells.size();
    }
  }
  for (int cell = 0; cell < problem.cells; ++cell) {
    if (is_summed.has(cell)) summed.push_back(cell);
  }
  cost += 60 * summed.size() + 20 * problem.size * units.size() + 3 * problem.size * problem.cells;
  for (const Cells& cells : problem.differents) cost += 12 * cells.size();
}

}  // namespace loshu::grid
