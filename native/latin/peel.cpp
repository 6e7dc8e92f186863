#include "latin/peel.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>

namespace loshu::latin {
namespace {

constexpr int kSide = kMaxCensusSize;
constexpr int kLanes = 24;  // both sides' vertices, padded to whole vectors
using Colours = std::array<std::uint16_t, kLanes>;

// Arbitrary odd weights: of two vertices on one side by their shared neighbours, and of an edge.
constexpr std::uint16_t kShared[] = {0x9E37, 0x79B9, 0x7F4B, 0x7C15, 0xBF59,
                                     0x476D, 0x1CE5, 0xE5BB, 0x94D1, 0x49BD};
constexpr std::uint16_t kEdge = 0x1331;

// Orders the vertices by hashed colour refinement, and breaks a tie at will, with no backtracking.
// That is not quite a canonical form. But any relabelling has the same number of completions, so
// a miss costs only time.
class Relabelling {
 public:
  Relabelling(int size, const Graph& graph) : size_(size), graph_(graph) {
    Graph across{};
    for (int left = 0; left < size; ++left) {
      for (unsigned rest = graph[left]; rest; rest &= rest - 1) {
        const int right = std::countr_zero(rest);
        across[right] |= 1 << left;
        weights_[left][kSide + right] = weights_[kSide + right][left] = kEdge;
      }
    }
    for (int a = 0; a < size; ++a) {
      colours_[a] = 1, colours_[kSide + a] = 2;
      for (int b = 0; b < a; ++b) {
        weights_[a][b] = weights_[b][a] = shared(graph[a] & graph[b]);
        weights_[kSide + a][kSide + b] = weights_[kSide + b][kSide + a] =
            shared(across[a] & across[b]);
      }
    }
  }

  Graph form() {
    refine();
    for (int round = 0; round < 2 * size_; ++round) {
      refine();
      refine();
      const int tied = least_tied();
      if (tied < 0) break;
      if (round) ++colours_[tied];
    }
    Graph form{};
    for (int left = 0; left < size_; ++left) {
      int rank = 0;
      for (int other = 0; other < size_; ++other) {
        rank += colours_[other] * kSide + other < colours_[left] * kSide + left;
      }
      for (int right = 0; right < kSide; ++right)
        form[right] |= (graph_[left] >> right & 1) << rank;
    }
    std::sort(form.begin(), form.begin() + size_);
    return form;
  }

 private:
  static std::uint16_t shared(unsigned neighbours) {
    static constexpr auto kTable = [] {
      std::array<std::uint16_t, 1 << kSide> table{};
      for (unsigned set = 0; set < table.size(); ++set) table[set] = kShared[std::popcount(set)];
      return table;
    }();
    return kTable[neighbours];
  }

  void refine() {
    Colours sums = colours_;
    for (int from = 0; from < 2 * kSide; ++from) {
      const unsigned colour = colours_[from];
      for (int to = 0; to < kLanes; ++to) sums[to] += weights_[from][to] * colour;
    }
    for (int at = 0; at < kLanes; ++at) colours_[at] = (sums[at] ^ sums[at] >> 7) * 0x2C1Bu;
  }

  // Two vertices with the same neighbours need no order.
  int least_tied() const {
    int tied = -1;
    for (int a = 0; a < size_; ++a) {
      bool is_tied = false;
      for (int b = 0; b < a; ++b) is_tied |= colours_[a] == colours_[b] && graph_[a] != graph_[b];
      if (is_tied && (tied < 0 || colours_[a] < colours_[tied])) tied = a;
    }
    return tied;
  }

  int size_;
  const Graph& graph_;
  std::array<Colours, 2 * kSide> weights_{};
  Colours colours_{};
};

struct Hash {
  std::size_t operator()(const Graph& graph) const {
    return std::accumulate(graph.begin(), graph.end(), std::size_t{0},
                           [](std::size_t hash, auto row) { return hash * 1'000'003 + row; });
  }
};

template <class Visit>
void remove_matchings(int size, Graph& graph, int left, unsigned taken, Visit& visit) {
  if (left == size) return visit(graph);
  for (unsigned rest = graph[left] & ~taken; rest; rest &= rest - 1) {
    const unsigned right = rest & (0 - rest);
    graph[left] ^= right;
    remove_matchings(size, graph, left + 1, taken | right, visit);
    graph[left] ^= right;
    if (left == 0) break;
  }
}

}  // namespace

Layer peel(int size, const Layer& layer, Watch& watch) {
  std::unordered_map<Graph, std::uint64_t, Hash> next;
  for (const auto& entry : layer) {
    auto add = [&](const Graph& left) { next[Relabelling(size, left).form()] += entry.second; };
    Graph graph = entry.first;
    remove_matchings(size, graph, 0, 0, add);
    if (watch.expired(0)) return {};
  }
  return {next.begin(), next.end()};
}

}  // namespace loshu::latin
