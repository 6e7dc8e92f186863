#include "games/sparse_space.hpp"

#include <algorithm>

namespace loshu::games {

std::optional<SparseSpace> sparsest(const HeapRule& rule, std::span<const Value> values,
                                    std::size_t value_bound) {
  if (rule.leaving_two.empty()) return std::nullopt;
  const unsigned shift = rule.leaving_two[0] & 1;
  const bool one_parity =
      std::ranges::all_of(rule.leaving_two, [&](auto take) { return (take & 1) == shift; });

  // The Walsh-Hadamard transform of the counts gives rare less common, for all colourings at once.
  std::vector<std::int64_t> excess(2 * value_bound);
  for (std::size_t heap = 1; heap < values.size(); ++heap) {
    ++excess[2 * std::size_t{values[heap]} + ((heap + shift) & 1)];
  }
  for (std::size_t bit = 1; bit < excess.size(); bit *= 2) {
    for (std::size_t low = 0; low < excess.size(); ++low) {
      if (low & bit) continue;
      const std::int64_t without = excess[low], with = excess[low | bit];
      excess[low] = without + with;
      excess[low | bit] = without - with;
    }
  }
  unsigned best = 0;
  for (unsigned index = 0; index < excess.size(); index += one_parity ? 1 : 2) {
    if (excess[index] < excess[best]) best = index;
  }
  const std::int64_t heaps = excess[0], rare = (heaps + excess[best]) / 2;
  if (3 * rare >= heaps) return std::nullopt;
  return SparseSpace{best >> 1, best & 1, shift};
}

}  // namespace loshu::games
