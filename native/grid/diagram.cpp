#include "grid/diagram.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace loshu::grid {
namespace {

constexpr std::size_t kMostPaths = 2'000;

template <class T>
void drop_repeats(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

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

std::vector<Mask> Diagram::value_sets() const {
  std::vector<std::pair<int, Mask>> paths{{root, 0}}, longer;
  for (int place = 0; place + 1 < int(starts.size()); ++place) {
    for (const Edge& edge : layer(place)) {
      auto path = std::ranges::lower_bound(paths, std::pair(edge.from, Mask{0}));
      for (; path != paths.end() && path->first == edge.from; ++path) {
        for (Mask rest = edge.values & ~path->second; rest; rest &= rest - 1) {
          longer.emplace_back(edge.to, path->second | bit(lowest(rest)));
        }
      }
    }
    drop_repeats(longer);
    if (longer.size() > kMostPaths) return {};
    paths = std::exchange(longer, {});
  }
  std::vector<Mask> sets;
  for (const auto& [node, set] : paths) sets.push_back(set);
  return sets.size() > 64 ? std::vector<Mask>() : sets;
}

Word::Word(std::span<const int> cells, std::shared_ptr<const Diagram> diagram)
    : diagram_(std::move(diagram)) {
  variables.assign(cells.begin(), cells.end());
}

bool Word::narrow(Mask* domains) const {
  enum : std::uint8_t { kReached = 1, kOnAPath = 3 };
  const int length = int(variables.size());
  thread_local std::vector<std::uint8_t> scratch;
  scratch.assign(diagram_->nodes, 0);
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
