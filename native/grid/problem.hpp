// A puzzle's constraints, checked and in plain form. Both searches are built from this.
#pragma once

#include <map>

#include "common/bit_set.hpp"
#include "grid/diagram.hpp"

namespace loshu::grid {

using Cells = std::vector<int>;
using CellSet = BitSet<kMaxArity / 64>;  // so sums and words need a grid of at most 25x25

CellSet set_of(const Cells& cells);

// The share of a search that is left when one candidate goes, by which branches are compared.
constexpr float kCostKeptByRemoval = 0.974f;

struct Equation {
  int source;
  Cells cells;
  std::vector<int> weights;
  int total;
};

// Cells of a sum that have one weight, and that are known to differ.
struct Group {
  int weight;
  Cells cells;
};

// In each constraint, `source` is the caller's number for it.
struct Problem {
  struct Sum {
    int source, total;
    std::vector<Group> groups;
  };
  // Different cells that hold one of these sets of values.
  struct Cage {
    int source;
    Cells cells;
    std::vector<Mask> sets;
  };
  // Two cells, with the values of the second that suit each value of the first.
  struct Pair {
    int source, first, second;
    std::vector<Mask> suiting;
  };
  struct Word {
    int source;
    Cells cells;
    std::shared_ptr<const Diagram> diagram;
  };

  // `units` lists `size` cells for each unit.
  Problem(int size, std::span<const std::uint16_t> units);

  // Cells that differ come first, since the others make use of them.
  void add_different(Cells cells);
  void add_sum(const Equation& sum);
  void add_machine(Machine machine);  // they are numbered from 0
  void add_word(int source, Cells cells, int machine);

  // Returns the candidates without the values given in their units. This is far quicker than
  // making those removals one by one, with a reason for each.
  std::vector<Mask> without_givens(std::span<const Mask> candidates) const;

  // Cuts a sum into few groups. Different values add up to fewer totals than any values do.
  std::vector<Group> groups_of(const Equation& sum) const;

  int size, cells;
  bool is_impossible = false;
  std::vector<Cells> units, differents;
  std::vector<Sum> sums;
  std::vector<Cage> cages;
  std::vector<Pair> pairs;
  std::vector<Word> words;

 private:
  void require_cells(const Cells& listed) const;

  std::vector<CellSet> peers_;  // empty if the grid is too large
  std::vector<Machine> machines_;
  std::map<std::pair<int, int>, std::shared_ptr<const Diagram>> diagrams_;  // by machine and length
};

}  // namespace loshu::grid
