#include "grid/diagram.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace loshu::grid {
namespace {

constexpr std::size_t kMostPaths = 2'000;

}  // namespace

Diagram::Diagram(const Machine& machine, int size, int length) : starts(length + 1) {
  const auto moves = [&](int state) {
    return std::span(machine.moves).subspan(state * size, size);
  };
  std::vector<std::vector<int>> states(length + 1, std::vector<int>());
  std::vector<int> node_of(machine.accepting.size(), -1), next_node_of;
  states[0] = {0};
  for (int place = 0; place < length; ++place) {
    for (const int state : states[place]) {
      for (const int next : moves(state)) {
        if (next >= 0 && std::exchange(node_of[next], place) != place)
          states[place + 1].push_back(next);
      }
    }
  }
  for (const int state : states[length]) node_of[state] = machine.accepting[state] ? 0 : -1;
  // From the end, so that states with the same future become one node.
  for (int place = length - 1; place >= 0; --place) {
    next_node_of = node_of;
    std::map<std::vector<int>, int> known{{std::vector<int>(size, -1), -1}};
    std::vector<int> targets(size);
    for (const int state : states[place]) {
      std::ranges::transform(moves(state), targets.begin(),
                             [&](int to) { return to < 0 ? -1 : next_node_of[to]; });
      const auto [found, is_new] = known.try_emplace(targets, nodes);
      node_of[state] = found->second;
      const std::size_t first = edges.size();
      for (int value = 0; is_new && value < size; ++value) {
        if (targets[value] < 0) continue;
        const auto edge = std::find_if(edges.begin() + first, edges.end(),
                                       [&](Edge& e) { return e.to == targets[value]; });
        (edge != edges.end() ? *edge : edges.emplace_back(Edge{nodes, targets[value], 0})).values |=
            bit(value);
      }
      nodes += is_new;
    }
    starts[place] = int(edges.size());
  }
  root = node_of[0];
}

Combinations Diagram::combinations() const {
  // The number of paths, by the node that they reach and the values that they use.
  std::map<std::pair<int, Mask>, double> paths{{{root, 0}, 1}}, longer;
  double orders = 1;
  for (int place = 0; place + 1 < int(starts.size()); orders *= ++place) {
    for (const Edge& edge : layer(place)) {
      auto path = paths.lower_bound({edge.from, 0});
      for (; path != paths.end() && path->first.first == edge.from; ++path) {
        const Mask used = path->first.second;
        for (Mask rest = edge.values & ~used; rest; rest &= rest - 1) {
          longer[{edge.to, used | bit(lowest(rest))}] += path->second;
        }
      }
      if (longer.size() > kMostPaths) return {};
    }
    paths = std::exchange(longer, {});
  }
  if (paths.empty() || paths.size() > 64) return {};
  Combinations found{{}, orders < 1e15};  // past that, a double can't count exactly
  for (const auto& [end, words] : paths) {
    found.sets.push_back(end.second);
    found.is_any_order &= words == orders;
  }
  return found;
}

Word::Word(std::span<const int> cells, std::shared_ptr<const Diagram> diagram)
    : diagram_(std::move(diagram)) {
  variables.assign(cells.begin(), cells.end());
  cost = 20 * diagram_->edges.size();
}

bool Word::narrow(Mask* domains) const {
  enum : std::uint8_t { kReached = 1, kOnAPath = 3 };
  const int length = int(variables.size());
  std::vector<std::uint8_t> scratch(diagram_->nodes);
  std::uint8_t* const marks = scratch.data();
  marks[diagram_->root] = kReached;
  for (int place = 0; place < length; ++place) {
    const Mask domain = domains[place];
    for (const auto& [from, to, values] : diagram_->layer(place)) {
      marks[to] |= marks[from] & std::uint8_t((values & domain) != 0);
    }
  }
  if (!marks[0]) return false;
  marks[0] = kOnAPath;
  for (int place = length - 1; place >= 0; --place) {
    const Mask domain = domains[place];
    Mask kept = 0;
    for (const auto& [from, to, values] : diagram_->layer(place)) {
      if (marks[to] == kOnAPath && marks[from] && (values & domain)) {
        marks[from] = kOnAPath;
        kept |= values;
      }
    }
    domains[place] = domain & kept;
  }
  return true;
}

}  // namespace loshu::grid
