#include "grid/model.hpp"

#include <utility>

#include "grid/sets.hpp"

namespace loshu::grid {

Model::Model(const Problem& problem) : problem(problem) {
  for (int cell = 0; cell < problem.cells; ++cell) add_variable(below(problem.size));
  if (problem.is_impossible) return;
  add_peers();
  for (const Cells& unit : problem.units) add_filter(std::make_unique<Unit>(unit), -1);
  for (const Problem::Pair& pair : problem.pairs) add_pair(pair);
  for (const auto& [source, cells, sets] : problem.cages) {
    if (cells.size() > 2)
      add_filter(std::make_unique<Cage>(cells, sets), source);  // or it's a pair
  }
  for (const Problem::Sum& sum : problem.sums) add_sum(sum);
  for (const auto& [source, cells, diagram] : problem.words)
    add_filter(std::make_unique<Word>(cells, diagram), source);
}

int Model::add_variable(Mask domain) {
  domains.push_back(domain);
  for (auto* lists : {&peers, &arcs_from, &filters_of}) lists->emplace_back();
  return int(domains.size()) - 1;
}

void Model::add_filter(std::unique_ptr<Filter> filter, int source) {
  filter->source = source;
  for (const int variable : filter->variables) filters_of[variable].push_back(int(filters.size()));
  filters.push_back(std::move(filter));
}

void Model::add_peers() {
  for (const auto* groups : {&problem.units, &problem.differents}) {
    for (const Cells& group : *groups) {
      for (const int cell : group)
        peers[cell].insert(peers[cell].end(), group.begin(), group.end());
    }
  }
  std::vector<int> seen_by(problem.cells, -1);
  for (int cell = 0; cell < problem.cells; ++cell) {
    seen_by[cell] = cell;
    std::erase_if(peers[cell],
                  [&](int peer) { return std::exchange(seen_by[peer], cell) == cell; });
  }
}

void Model::add_pair(const Problem::Pair& pair) {
  const auto& [source, first, second, suiting] = pair;
  const int forward = int(supports.size()), backward = forward + problem.size;
  supports.insert(supports.end(), suiting.begin(), suiting.end());
  supports.resize(backward + problem.size);
  for (int value = 0; value < problem.size; ++value) {
    for (Mask rest = suiting[value]; rest; rest &= rest - 1)
      supports[backward + lowest(rest)] |= bit(value);
  }
  for (const Arc arc : {Arc{first, second, source, forward, backward},
                        Arc{second, first, source, backward, forward}}) {
    arcs_from[arc.from].push_back(int(arcs.size()));
    arcs.push_back(arc);
  }
}

void Model::add_sum(const Problem::Sum& sum) {
  const Group& first = sum.groups[0];
  if (sum.groups.size() == 1 && first.cells.size() > 1) {
    return add_group_sum(sum.source, first.cells, {add_variable(1), sum.total / first.weight, -1});
  }
  std::vector<Term> terms;
  for (const Group& group : sum.groups) add_terms(sum.source, group, terms);
  add_filter(std::make_unique<Linear>(terms, sum.total), sum.source);
}

// Appends a term for a group's sum, or several if one variable can't hold all its values.
void Model::add_terms(int source, const Group& group, std::vector<Term>& terms) {
  const auto& [weight, cells] = group;
  const int count = int(cells.size()), range = count * (problem.size - count) + 1;
  if (count == 1) return terms.push_back({cells[0], 1, weight});
  if (range > 64) {
    add_terms(source, {weight, {cells.begin(), cells.begin() + count / 2}}, terms);
    return add_terms(source, {weight, {cells.begin() + count / 2, cells.end()}}, terms);
  }
  const Term sum{add_variable(below(range)), count * (count + 1) / 2, -1};
  add_group_sum(source, cells, sum);
  terms.push_back({sum.variable, sum.offset, weight});
}

void Model::add_group_sum(int source, const Cells& cells, Term sum) {
  add_filter(std::make_unique<DistinctSum>(cells, sum), source);
  // It is exact for so few cells. For more, the cells' own bounds help.
  if ((filters.back()->is_settled = cells.size() <= 3 && problem.size <= 10)) return;
  std::vector<Term> terms{sum};
  for (const int cell : cells) terms.push_back({cell, 1, 1});
  add_filter(std::make_unique<Linear>(terms, 0), source);
}

}  // namespace loshu::grid
