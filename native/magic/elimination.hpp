#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace loshu::magic {

// The lines as equations in reduced echelon form, which shows the cells that they force together
// and no line does alone. It works modulo a prime: whatever follows there holds for integers too.
class Elimination {
 public:
  explicit Elimination(std::size_t cells = 0) : width_(cells + 1) {}

  // These two give false for a contradiction.
  bool add_line(std::span<const int> cells, std::int64_t total);
  bool assign(std::size_t cell, std::int64_t number);

  std::size_t rows() const { return pivots_.size(); }
  std::size_t pivot(std::size_t row) const { return pivots_[row]; }
  bool forces_pivot(std::size_t row) const;
  bool is_solved_by(std::size_t row, std::int64_t number) const;  // for a forced pivot

 private:
  std::uint32_t* at(std::size_t row) { return &table_[row * width_]; }
  const std::uint32_t* at(std::size_t row) const { return &table_[row * width_]; }
  void subtract(std::size_t row, std::size_t other);
  bool choose_pivot(std::size_t row);

  std::size_t width_;  // a weight for each cell, and the total
  std::vector<std::uint32_t> table_;
  std::vector<std::size_t> pivots_;
};

}  // namespace loshu::magic
