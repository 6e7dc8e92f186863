#include "magic/elimination.hpp"

#include <algorithm>
#include <functional>

namespace loshu::magic {
namespace {
constexpr std::uint64_t kPrime = 2'147'483'647;
}

bool Elimination::add_line(std::span<const int> cells, std::int64_t total) {
  const std::size_t row = rows();
  table_.resize(table_.size() + width_);
  for (const int cell : cells) ++at(row)[cell];
  at(row)[width_ - 1] = static_cast<std::uint32_t>(total % kPrime);
  for (std::size_t other = 0; other < row; ++other) subtract(row, other);
  pivots_.push_back(0);
  return choose_pivot(row);
}

bool Elimination::assign(std::size_t cell, std::int64_t number) {
  const std::uint64_t opposite = kPrime - number % kPrime;
  for (std::size_t row = 0; row < rows(); ++row) {
    std::uint32_t& total = at(row)[width_ - 1];
    total = static_cast<std::uint32_t>((total + at(row)[cell] * opposite) % kPrime);
    at(row)[cell] = 0;
  }
  const auto orphan = std::ranges::find(pivots_, cell);
  return orphan == pivots_.end() || choose_pivot(orphan - pivots_.begin());
}

bool Elimination::forces_pivot(std::size_t row) const {
  return std::count(at(row), at(row) + width_ - 1, 0u) + 2 == static_cast<std::ptrdiff_t>(width_);
}

bool Elimination::is_solved_by(std::size_t row, std::int64_t number) const {
  return at(row)[pivots_[row]] * (number % kPrime) % kPrime == at(row)[width_ - 1];
}

// Clears the other row's pivot from this one. Cross-multiplying needs no inverse.
void Elimination::subtract(std::size_t row, std::size_t other) {
  const std::uint64_t own = at(row)[pivots_[other]], scale = at(other)[pivots_[other]];
  if (!own) return;
  for (std::size_t cell = 0; cell < width_; ++cell) {
    const std::uint64_t sum = at(row)[cell] * scale + at(other)[cell] * (kPrime - own);
    at(row)[cell] = static_cast<std::uint32_t>(sum % kPrime);
  }
}

// A row with no cell left is dropped.
bool Elimination::choose_pivot(std::size_t row) {
  const std::uint32_t* const total = at(row) + width_ - 1;
  const auto* const first = std::find_if<const std::uint32_t*>(at(row), total, std::identity());
  if (first == total) {
    const bool holds = !*total;
    table_.erase(table_.begin() + row * width_, table_.begin() + (row + 1) * width_);
    pivots_.erase(pivots_.begin() + row);
    return holds;
  }
  pivots_[row] = first - at(row);
  for (std::size_t other = 0; other < rows(); ++other) {
    if (other != row) subtract(other, row);
  }
  return true;
}

}  // namespace loshu::magic
