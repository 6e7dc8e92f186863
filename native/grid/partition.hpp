// Filters in which variables share out the values, so that each value is held exactly once.
#pragma once

#include "grid/filter.hpp"

namespace loshu::grid {

// The cells of a unit. It finds hidden singles, and leaves naked ones to the cells' peers.
class Unit final : public Filter {
 public:
  explicit Unit(std::span<const int> cells);
  bool narrow(Mask* domains) const override;
  void explain(Mask* domains, const Mask* full, int at, Mask removed, Mask* needs) const override;
};

// A variable whose options are sets of values, such as a cage's combinations.
struct SetVariable {
  SetVariable(int variable, std::vector<Mask> sets, int size);

  int variable;
  std::vector<Mask> sets;    // by option
  std::vector<Mask> having;  // by value, the options that have it
};

// Cells and set variables. A cage is its cells with the set of the values that it lacks, and a unit
// is its cages' sets with its other cells.
class Partition final : public Filter {
 public:
  Partition(int size, std::span<const int> cells, std::vector<SetVariable> sets);
  bool narrow(Mask* domains) const override;
  void explain(Mask* domains, const Mask* full, int at, Mask removed, Mask* needs) const override;

 private:
  struct Claims {
    Mask may[kMaxSize + 1], must[kMaxSize + 1];  // the values of some option, and of every option
    Mask once = 0, twice = 0, taken = 0, taken_twice = 0;

    Mask barred(int place) const { return (taken & ~must[place]) | taken_twice; }
  };

  void survey(const Mask* domains, Claims& claims) const;
  Mask owed(const Claims& claims, int place) const;
  Mask having(int place, int value) const;
  Mask left(const Claims& claims, int place, Mask domain) const;

  Mask values_;
  int cells_;
  std::vector<SetVariable> sets_;
};

}  // namespace loshu::grid
