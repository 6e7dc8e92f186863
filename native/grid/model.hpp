// A puzzle's constraints, as variables, arcs and filters. It does not change after `finish`, so any
// number of searches may share it.
//
// The first size * size variables are the cells. A group of cells that all differ may get two more:
// its sum, and its set of values. Clauses that are learnt about those say much in few words.
#pragma once

#include <map>
#include <memory>

#include "grid/diagram.hpp"
#include "grid/partition.hpp"
#include "grid/sums.hpp"

namespace loshu::grid {

// One direction of a constraint on two variables.
struct Arc {
  int from, to, source;
  int forward,
      backward;  // in `supports`: for each option, those of the other variable that suit it
};

struct Group {
  int weight;
  std::vector<int> cells;
};

class Model {
 public:
  // `units` lists `size` cells for each unit. With `apart`, no two constraints share a variable
  // beyond the cells, so that each removal from a cell follows from one constraint.
  Model(int size, std::span<const std::uint16_t> units, bool apart);

  Model(const Model&) = delete;

  void add_different(std::span<const int> cells);
  // The cells of a group must be known to differ. `source` is the caller's number for the sum.
  void add_sum(int source, std::span<const Group> groups, int total);
  int add_machine(Machine machine);
  void add_word(int source, std::span<const int> cells, int machine, bool all_differ);
  void finish();

  int size, cells;
  bool is_finished = false;
  std::vector<Mask> domains, supports;
  std::vector<std::uint8_t> is_sum;
  std::vector<Arc> arcs;
  std::vector<std::unique_ptr<Filter>> filters;
  std::vector<std::vector<int>> peers, arcs_from, filters_of;  // by variable

 private:
  struct Cage {
    std::vector<int> cells;
    SetVariable set;
  };

  void require_cells(std::span<const int> cells) const;
  int add_variable(Mask domain);
  void add_filter(std::unique_ptr<Filter> filter, int source);
  void add_arcs(int source, int first, int second, std::span<const Mask> suiting);
  void add_terms(int source, Group group, std::vector<Term>& terms);
  void add_group_sum(int source, std::span<const int> cells, Term sum);
  void add_set(int source, std::span<const int> cells, std::vector<Mask> sets);
  void add_cages_of(std::span<const int> unit);

  bool apart_;
  std::vector<std::vector<int>> units_;
  std::vector<Cage> cages_;
  std::vector<Machine> machines_;
  std::map<std::vector<int>, Term> sums_;
  std::map<std::pair<int, int>, std::shared_ptr<const Diagram>> diagrams_;  // by machine and length
};

}  // namespace loshu::grid
