#include "nonogram/count.hpp"

#include <algorithm>

namespace loshu::nonogram {
namespace {

constexpr int kMaxDepth = 1500;  // for the stack's sake; no count that deep would end
constexpr float kMuchBetter = 16;
constexpr std::size_t kMaxMemory = 128 << 20, kEntryOverhead = 128;

// total += term * factor * 2^(32 * shift)
void add_scaled(Natural& total, const Natural& term, std::uint32_t factor, std::size_t shift) {
  std::uint64_t carry = 0;
  for (std::size_t i = 0; factor && (i < term.size() || carry); ++i, carry >>= 32) {
    if (total.size() <= i + shift) total.resize(i + shift + 1);
    carry += total[i + shift] + (i < term.size() ? std::uint64_t{term[i]} * factor : 0);
    total[i + shift] = static_cast<std::uint32_t>(carry);
  }
}

Natural times(const Natural& a, const Natural& b) {
  Natural product;
  for (std::size_t i = 0; i < b.size(); ++i) add_scaled(product, a, b[i], i);
  return product;
}

bool reaches(const Natural& number, std::uint64_t limit) {
  if (limit == 0 || number.empty()) return false;
  return number.size() > 2 ||
         (number.size() > 1 ? std::uint64_t{number[1]} << 32 : 0) + number[0] >= limit;
}

}  // namespace

Counter::Counter(Grid& grid, Budget& budget, std::span<const std::uint8_t> known,
                 std::uint64_t limit)
    : grid_(grid),
      budget_(budget),
      known_(known),
      limit_(limit),
      prober_(grid, budget),
      splitter_(grid) {}

Natural Counter::run() {
  return grid_.propagate() ? product(grid_.open_cells(), true, 0) : Natural{};
}

// `has_known`: the known solution still fits these cells, so that each region has at least one.
Natural Counter::product(std::span<const int> cells, bool has_known, int depth) {
  if (!prober_.run(cells)) return {};
  Natural total = {1};
  for (const Region& region : splitter_.split(cells)) {
    if (has_known && reaches(total, limit_)) break;
    total = times(total, sum(region, has_known, depth + 1));
    if (total.empty()) break;
  }
  return total;
}

// Reading order makes the same regions come up again, so another cell must be much better.
int Counter::pick_cell(const Region& region) const {
  const auto merit = [&](int cell) {
    return prober_.has_score(cell) ? prober_.score(cell).least * prober_.score(cell).most : 0;
  };
  const int first = region.cells[0], best = *std::ranges::max_element(region.cells, {}, merit);
  return merit(best) > kMuchBetter * merit(first) ? best : first;
}

Natural Counter::sum(const Region& region, bool has_known, int depth) {
  cut_short_ = cut_short_ || depth > kMaxDepth || budget_.spent();
  if (cut_short_) return has_known ? Natural{1} : Natural{};
  if (const auto entry = memory_.find(splitter_.key(region)); entry != memory_.end()) {
    return entry->second;
  }

  const int cell = pick_cell(region);
  const std::size_t start = grid_.trail().size();
  Natural total;
  // The known solution's branch goes first, so that a lower bound is soon a product.
  for (Colours rest = grid_.cells()[cell]; rest && !reaches(total, limit_);) {
    const bool is_known = has_known && (rest >> known_[cell] & 1);
    const int colour = is_known ? known_[cell] : std::countr_zero(rest);
    rest &= ~(Colours{1} << colour);
    grid_.assume(cell, colour);
    add_scaled(total, product(region.cells, is_known, depth), 1, 0);
    prober_.undo(start);
    if (cut_short_) return total;
  }

  std::string key = splitter_.key(region);
  if ((memory_bytes_ += key.capacity() + kEntryOverhead) > kMaxMemory) {
    memory_.clear();
    memory_bytes_ = 0;
  }
  return memory_[std::move(key)] = total;
}

}  // namespace loshu::nonogram
