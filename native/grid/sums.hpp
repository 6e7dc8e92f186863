// Filters for sums. A term is a variable whose option i stands for the number `offset` + i.
#pragma once

#include "grid/filter.hpp"

namespace loshu::grid {

struct Term {
  int variable, offset, weight;
};

// The weighted terms add up to a total.
class Linear final : public Filter {
 public:
  Linear(std::span<const Term> terms, std::int64_t total);
  bool narrow(Mask* domains) const override;

 private:
  bool narrow_exactly(Mask* domains, int slack, int side) const;

  std::vector<int> weights_;
  std::int64_t total_;  // less the terms' offsets
};

// Cells that all differ add up to a term, which is the last variable.
class DistinctSum final : public Filter {
 public:
  DistinctSum(std::span<const int> cells, Term sum);
  bool narrow(Mask* domains) const override;

 private:
  int offset_;
};

}  // namespace loshu::grid
