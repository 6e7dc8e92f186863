// A problem as variables, arcs and filters, for the search that learns and for explanations. It
// does not change, so any number of searches may share it.
//
// The first variables are the cells. Each group of a sum adds one for its own sum, and no other
// constraint uses that. So each removal from a cell follows from one constraint.
#pragma once

#include "grid/problem.hpp"
#include "grid/sums.hpp"

namespace loshu::grid {

// One direction of a constraint on two cells.
struct Arc {
  int from, to, source;
  int forward, backward;  // in `supports`: for each value, those of the other cell that suit it
};

class Model {
 public:
  explicit Model(const Problem& problem);

  const Problem& problem;
  std::vector<Mask> domains, supports;
  std::vector<Arc> arcs;
  std::vector<std::unique_ptr<Filter>> filters;
  std::vector<std::vector<int>> peers, arcs_from, filters_of;  // by variable

 private:
  int add_variable(Mask domain);
  void add_filter(std::unique_ptr<Filter> filter, int source);
  void add_peers();
  void add_pair(const Problem::Pair& pair);
  void add_sum(const Problem::Sum& sum);
  void add_terms(int source, const Group& group, std::vector<Term>& terms);
  void add_group_sum(int source, const Cells& cells, Term sum);
};

}  // namespace loshu::grid
