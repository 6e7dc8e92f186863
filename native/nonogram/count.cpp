#include "nonogram/count.hpp"

#include <algorithm>

namespace loshu::nonogram {
namespace {

// A region is not kept during a guess if its cells times the depth are more. It is found again.
constexpr std::size_t kMostKept = 1 << 19;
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
  if (!grid_.propagate()) return {};
  levels_.push_back(level_for(grid_.open_cells(), true));
  while (true) {
    Level& level = levels_.back();
    if (level.cell >= 0) {
      if (level.untried && !cut_short_ && !reaches(level.sum, limit_)) {
        try_colour();
        continue;
      }
      if (!cut_short_) remember(level.regions.back(), level.sum);
      end_sum(level, level.sum);
    } else if (level.regions.empty() || level.product.empty() ||
               (level.has_known && reaches(level.product, limit_))) {
      Natural count = std::move(level.product);
      levels_.pop_back();
      if (levels_.empty()) return count;
      take_count(levels_.back(), count);
    } else {
      begin_sum(level);
    }
  }
}

Counter::Level Counter::level_for(std::span<const int> cells, bool has_known) {
  if (!prober_.run(cells)) return {has_known};
  Level level = {has_known, splitter_.split(cells), {1}};
  std::ranges::reverse(level.regions);
  return level;
}

// Reading order makes the same regions come up again, so another cell must be much better.
int Counter::pick_cell(const Region& region) const {
  const auto merit = [&](int cell) {
    return prober_.has_score(cell) ? prober_.score(cell).least * prober_.score(cell).most : 0;
  };
  const int first = region.cells[0], best = *std::ranges::max_element(region.cells, {}, merit);
  return merit(best) > kMuchBetter * merit(first) ? best : first;
}

void Counter::begin_sum(Level& level) {
  const Region& region = level.regions.back();
  cut_short_ = cut_short_ || budget_.spent();
  if (cut_short_) return end_sum(level, level.has_known ? Natural{1} : Natural{});
  if (const auto entry = memory_.find(splitter_.key(region)); entry != memory_.end()) {
    return end_sum(level, entry->second);
  }
  level.cell = pick_cell(region);
  level.untried = grid_.cells()[level.cell];
  level.trail_size = grid_.trail().size();
  level.sum.clear();
}

// The known solution's branch goes first, so that a lower bound is soon a product.
void Counter::try_colour() {
  Level& level = levels_.back();
  const bool is_known = level.has_known && (level.untried >> known_[level.cell] & 1);
  const int colour = is_known ? known_[level.cell] : std::countr_zero(level.untried);
  level.untried &= ~(Colours{1} << colour);
  grid_.assume(level.cell, colour);
  Region& region = level.regions.back();
  Level next = level_for(region.cells, is_known);
  if (region.cells.size() * levels_.size() > kMostKept) region = Region();
  levels_.push_back(std::move(next));
}

void Counter::take_count(Level& level, const Natural& count) {
  add_scaled(level.sum, count, 1, 0);
  prober_.undo(level.trail_size);
  if (cut_short_ || !level.regions.back().cells.empty()) return;
  for (Region& region : splitter_.split(grid_.open_cells())) {
    if (std::ranges::binary_search(region.cells, level.cell)) level.regions.back() = region;
  }
}

void Counter::end_sum(Level& level, const Natural& sum) {
  level.product = times(level.product, sum);
  level.regions.pop_back();
  level.cell = -1;
}

void Counter::remember(const Region& region, const Natural& count) {
  std::string key = splitter_.key(region);
  if ((memory_bytes_ += key.capacity() + kEntryOverhead) > kMaxMemory) {
    memory_.clear();
    memory_bytes_ = 0;
  }
  memory_[std::move(key)] = count;
}

}  // namespace loshu::nonogram
