// Filters for cells that hold a set of different values.
#pragma once

#include "grid/filter.hpp"

namespace loshu::grid {

// The cells hold every value. It finds hidden singles, and leaves naked ones to the cells' peers.
class Unit final : public Filter {
 public:
  explicit Unit(std::span<const int> cells);
  bool narrow(Mask* domains) const override;
  void explain(Mask* domains, const Mask* full, int at, Mask removed, Mask* needs) const override;
};

// The cells hold one of some sets of values, such as a killer cage's combinations.
class Cage final : public Filter {
 public:
  Cage(std::span<const int> cells, std::span<const Mask> sets);
  bool narrow(Mask* domains) const override;

 private:
  std::span<const Mask> sets_;
};

}  // namespace loshu::grid
