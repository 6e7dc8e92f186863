#include "grid/model.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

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

Model::Model(int size, std::span<const std::uint16_t> units, bool apart)
    : size(size), apart_(apart) {
  require(size >= 1 && size <= kMaxSize, "size must be from 1 to 64");
  require(units.size() % size == 0, "the units do not fit the size");
  for (cells = 0; cells < size * size; ++cells) add_variable(below(size));
  for (auto unit = units.begin(); unit != units.end(); unit += size) {
    add_different(std::vector<int>(unit, unit + size));
  }
}

void Model::require_cells(std::span<const int> listed) const {
  require(!is_finished, "the model is finished");
  require(listed.size() < kMaxArity, "a constraint has too many cells");
  for (const int cell : listed) require(cell >= 0 && cell < cells, "a cell is outside the grid");
}

int Model::add_variable(Mask domain) {
  domains.push_back(domain);
  is_sum.push_back(false);
  for (auto* lists : {&peers, &arcs_from, &filters_of}) lists->emplace_back();
  return int(domains.size()) - 1;
}

void Model::add_filter(std::unique_ptr<Filter> filter, int source) {
  filter->source = source;
  for (const int variable : filter->variables) filters_of[variable].push_back(int(filters.size()));
  filters.push_back(std::move(filter));
}

// `suiting` has, for each option of the first variable, those of the second that go with it.
void Model::add_arcs(int source, int first, int second, std::span<const Mask> suiting) {
  const int forward = int(supports.size()), backward = forward + int(suiting.size());
  supports.insert(supports.end(), suiting.begin(), suiting.end());
  supports.resize(backward + std::bit_width(domains[second] | below(size)));
  for (int option = 0; option < int(suiting.size()); ++option) {
    for (Mask rest = suiting[option]; rest; rest &= rest - 1)
      supports[backward + lowest(rest)] |= bit(option);
  }
  for (const Arc arc : {Arc{first, second, source, forward, backward},
                        Arc{second, first, source, backward, forward}}) {
    arcs_from[arc.from].push_back(int(arcs.size()));
    arcs.push_back(arc);
  }
}

void Model::add_different(std::span<const int> listed) {
  require_cells(listed);
  for (const int cell : listed) {
    require(std::ranges::count(listed, cell) == 1, "a cell can't differ from itself");
    peers[cell].insert(peers[cell].end(), listed.begin(), listed.end());
  }
  if (int(listed.size()) > size) domains[listed[0]] = 0;
  if (int(listed.size()) == size) {
    units_.emplace_back(listed.begin(), listed.end());
    add_filter(std::make_unique<Unit>(listed), -1);
  }
}

void Model::add_sum(int source, std::span<const Group> groups, int total) {
  std::size_t length = 0;
  require_cells({});
  for (const Group& group : groups) {
    require_cells(group.cells);
    require(!group.cells.empty() && group.weight && std::abs(std::int64_t{group.weight}) < 1 << 20,
            "a group is empty or has a bad weight");
    require((length += group.cells.size()) < kMaxArity, "a constraint has too many cells");
    if (int(group.cells.size()) > size) return void(add_variable(0));
  }
  if (groups.size() == 1 && groups[0].cells.size() > 1) {
    const auto& [weight, listed] = groups[0];
    const std::int64_t sum = std::int64_t{total} / weight;
    if (sum * weight != total || sum < 0 || sum > size * size) return void(add_variable(0));
    std::vector<Mask> sets;
    add_combinations(int(listed.size()), size, int(sum), 0, sets);
    if (sets.size() <= 64 && 1) add_set(source, listed, std::move(sets));
    return add_group_sum(source, listed, {add_variable(1), int(sum), -1});
  }
  std::vector<Term> terms;
  for (const Group& group : groups) add_terms(source, group, terms);
  if (terms.empty())
    add_variable(total == 0);
  else
    add_filter(std::make_unique<Linear>(terms, total), source);
}

// Appends a term for a group's sum, or several if one variable can't hold all its values.
void Model::add_terms(int source, Group group, std::vector<Term>& terms) {
  const int count = int(group.cells.size()), range = count * (size - count) + 1;
  if (count == 1) return terms.push_back({group.cells[0], 1, group.weight});
  if (range > 64) {
    const auto middle = group.cells.begin() + count / 2;
    add_terms(source, {group.weight, {group.cells.begin(), middle}}, terms);
    return add_terms(source, {group.weight, {middle, group.cells.end()}}, terms);
  }
  std::ranges::sort(group.cells);
  if (apart_) sums_.clear();
  const auto [known, is_new] = sums_.try_emplace(group.cells);
  if (is_new) {
    known->second = {add_variable(below(range)), count * (count + 1) / 2, -1};
    is_sum.back() = true;
    add_group_sum(source, group.cells, known->second);
  }
  terms.push_back({known->second.variable, known->second.offset, group.weight});
}

void Model::add_group_sum(int source, std::span<const int> listed, Term sum) {
  add_filter(std::make_unique<DistinctSum>(listed, sum), source);
  filters.back()->is_slow = listed.size() > 2;
  filters.back()->is_settled = listed.size() <= 3 && size <= 10;
  if (filters.back()->is_settled) return;
  std::vector<Term> terms{sum};
  for (const int cell : listed) terms.push_back({cell, 1, 1});
  add_filter(std::make_unique<Linear>(terms, 0), source);
}

// Adds a variable for the set of values that some different cells hold.
void Model::add_set(int source, std::span<const int> listed, std::vector<Mask> sets) {
  const int variable = add_variable(below(int(sets.size())));
  if (sets.empty() || int(listed.size()) == size) return;
  for (const int cell : listed) add_arcs(source, variable, cell, sets);
  cages_.push_back({{listed.begin(), listed.end()}, {variable, sets, size}});
  for (Mask& set : sets) set ^= below(size);
  const std::vector<SetVariable> lacking{{variable, std::move(sets), size}};
  add_filter(std::make_unique<Partition>(size, listed, lacking), source);
}

int Model::add_machine(Machine machine) {
  const int states = int(machine.accepting.size());
  require(states > 0 && machine.moves.size() == machine.accepting.size() * size,
          "the moves do not fit the states");
  for (const int next : machine.moves)
    require(next >= -1 && next < states, "a move leads to no state");
  machines_.push_back(std::move(machine));
  return int(machines_.size()) - 1;
}

void Model::add_word(int source, std::span<const int> listed, int machine, bool all_differ) {
  require_cells(listed);
  require(!listed.empty() && machine >= 0 && machine < int(machines_.size()),
          "there is no such word");
  const int length = int(listed.size());
  auto& diagram = diagrams_[{machine, length}];
  if (!diagram) diagram = std::make_shared<Diagram>(machines_[machine], size, length);
  if (diagram->root < 0) return void(add_variable(0));
  if (length == 2 && listed[0] != listed[1]) {
    std::vector<Mask> suiting(size);
    for (const auto& first : diagram->layer(0)) {
      for (const auto& second : diagram->layer(1)) {
        for (Mask rest = first.to == second.from ? first.values : 0; rest; rest &= rest - 1) {
          suiting[lowest(rest)] |= second.values & ~(all_differ ? bit(lowest(rest)) : 0);
        }
      }
    }
    return add_arcs(source, listed[0], listed[1], suiting);
  }
  add_filter(std::make_unique<Word>(listed, diagram), source);
  filters.back()->is_slow = true;
  filters.back()->is_settled = all_differ;  // so no cell is listed twice
  if (all_differ && length > 2 && length < size) {
    if (auto sets = diagram->value_sets(); !sets.empty()) add_set(source, listed, std::move(sets));
  }
}

// Lets the cages inside a unit share out its values with each other, and with its other cells.
void Model::add_cages_of(std::span<const int> unit) {
  std::vector<int> others(unit.begin(), unit.end());
  std::vector<SetVariable> sets;
  const auto among = [](const std::vector<int>& cells) {
    return [&cells](int cell) { return std::ranges::find(cells, cell) != cells.end(); };
  };
  for (const Cage& cage : cages_) {
    if (std::ranges::all_of(cage.cells, among(others))) {
      std::erase_if(others, among(cage.cells));
      sets.push_back(cage.set);
    }
  }
  if (!sets.empty()) add_filter(std::make_unique<Partition>(size, others, std::move(sets)), -1);
}

void Model::finish() {
  require_cells({});
  for (const auto& unit : units_) {
    if (!apart_ && 1) add_cages_of(unit);
  }
  std::vector<int> seen_by(cells, -1);
  for (int cell = 0; cell < cells; ++cell) {
    seen_by[cell] = cell;
    std::erase_if(peers[cell],
                  [&](int peer) { return std::exchange(seen_by[peer], cell) == cell; });
  }
  is_finished = true;
}

}  // namespace loshu::grid
