// The words of one length that an automaton accepts, as a decision diagram: a layer of edges for
// each cell, in which every path from the root is such a word.
#pragma once

#include <memory>

#include "grid/filter.hpp"

namespace loshu::grid {

struct Machine {
  std::vector<int> moves;  // at state * size + value - 1: the next state, or -1
  std::vector<std::uint8_t> accepting;
};

// The sets of values that some different cells may hold.
struct Combinations {
  std::vector<Mask> sets;     // empty if there are over 64, or if they are slow to find
  bool is_any_order = false;  // the constraint asks nothing more
};

struct Diagram {
  struct Edge {
    int from, to;
    Mask values;
  };

  Diagram(const Machine& machine, int size, int length);

  std::span<const Edge> layer(int place) const {
    return {edges.data() + starts[place + 1], edges.data() + starts[place]};
  }
  // Looks only at the words that repeat no value.
  Combinations combinations() const;

  std::vector<Edge> edges;  // from the last layer to the first
  std::vector<int> starts;
  int nodes = 1, root = -1;  // node 0 is the end, and there is no root if there is no word
};

// The cells spell a word of a diagram.
class Word final : public Filter {
 public:
  Word(std::span<const int> cells, std::shared_ptr<const Diagram> diagram);
  bool narrow(Mask* domains) const override;

 private:
  std::shared_ptr<const Diagram> diagram_;
};

}  // namespace loshu::grid
