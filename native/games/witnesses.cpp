#include "games/witnesses.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace loshu::games {
namespace {

constexpr std::size_t kRows = 12;
constexpr std::size_t kLongestGap = 1 << 15;  // so that the bits in use stay in the cache
constexpr std::size_t kReach = 1 << 17;       // heaps, which bounds the memory
constexpr std::size_t kProbesARow = 128, kProbesAValue = 768, kProbesAtOnce = 8;
constexpr std::uint8_t kEvenHeaps = 0x55, kOddHeaps = 0xAA;
constexpr std::uint64_t kWorkAProbe = 4;  // in splits that could be marked meanwhile

// The most frequent first.
std::vector<Value> most_frequent(std::span<const Value> values, std::size_t value_bound) {
  std::vector<std::size_t> counts(value_bound);
  for (const Value value : values) ++counts[value];
  std::vector<Value> order(value_bound);
  std::iota(order.begin(), order.end(), Value{0});
  std::ranges::stable_sort(order, std::greater(), [&](Value value) { return counts[value]; });
  order.resize(std::min(kRows, value_bound));
  return order;
}

}  // namespace

Witnesses::Witnesses(const HeapRule& rule, const SparseSpace& space, std::span<const Value> known)
    : space_(space) {
  // A gap is under half of the heap, so the two parts differ, as some rules demand.
  const std::size_t first_block = known.size() - known.size() % kBlock;
  const std::size_t gaps = std::min(first_block / 2, kLongestGap);
  origin_ = first_block - gaps;
  end_ = first_block + std::min(first_block, kReach);
  row_bytes_ = (end_ - origin_) / 8 + 1;

  const auto recent = known.subspan(origin_);
  const std::size_t value_bound = std::ranges::max(recent) + std::size_t{1};
  const auto frequent = most_frequent(recent, value_bound);
  row_of_.assign(value_bound, -1);
  for (std::size_t row = 0; row < frequent.size(); ++row) row_of_[frequent[row]] = int(row);
  rows_.resize(8 * frequent.size() * row_bytes_);
  for (std::size_t heap = origin_; heap < known.size(); ++heap) note(heap, known[heap]);

  probes_.resize(value_bound);
  shown_.resize(kBlock / 8 * value_bound);
  plan(rule, known.first(gaps), frequent);
}

void Witnesses::plan(const HeapRule& rule, std::span<const Value> small,
                     std::span<const Value> frequent) {
  // By the small part's value. From a block's length up, the larger part is known in time.
  std::vector<std::vector<int>> gaps(std::bit_ceil(probes_.size()));
  for (std::size_t gap = kBlock; gap < small.size(); ++gap) {
    for (const std::size_t take : rule.leaving_two) {
      if (take >= gap || small[gap - take] >= gaps.size()) continue;
      auto& alike = gaps[small[gap - take]];
      if (alike.size() < kProbesARow) alike.push_back(int(gap));
    }
  }
  for (unsigned value = 0; value < probes_.size(); ++value) {
    if (space_.is_common(0, value) && space_.is_common(1, value)) continue;
    auto& probes = probes_[value];
    // The rows take turns, since values come in rhythms, and one pair suits only some heaps.
    for (std::size_t turn = 0; turn < kProbesARow && probes.size() < kProbesAValue; ++turn) {
      for (std::size_t row = 0; row < frequent.size(); ++row) {
        const auto& alike = gaps[value ^ frequent[row]];
        if (turn >= alike.size()) continue;
        probes.push_back(int((8 * row + alike[turn] % 8) * row_bytes_) - alike[turn] / 8);
      }
    }
    probes.resize(probes.size() - probes.size() % kProbesAtOnce);
  }
}

std::uint64_t Witnesses::show_block() {
  const std::uint8_t* const start = &rows_[(block_ - origin_) / 8];
  std::uint64_t work = 0;
  const std::size_t values = probes_.size();
  for (unsigned value = 0; value < values; ++value) {
    const std::span probes(probes_[value]);
    if (probes.empty()) continue;
    std::uint8_t* const column = &shown_[value];
    const unsigned common =
        space_.is_common(0, value) * kEvenHeaps | space_.is_common(1, value) * kOddHeaps;
    std::array<std::uint8_t, kBlock / 8> shown{};
    std::uint8_t in_every_byte = 0;
    for (std::size_t done = 0; done < probes.size() && (in_every_byte | common) != 0xFF;) {
      // With a fixed number of probes inside, compilers vectorise the loop over the bytes.
      const std::uint8_t* bits[kProbesAtOnce];
      for (auto& each : bits) each = start + probes[done++];
      in_every_byte = 0xFF;
      for (std::size_t at = 0; at < shown.size(); ++at) {
        std::uint8_t byte = shown[at];
        for (const auto each : bits) byte |= each[at];
        in_every_byte &= shown[at] = byte;
      }
      work += kProbesAtOnce * kWorkAProbe;
    }
    for (std::size_t at = 0; at < shown.size(); ++at) column[at * values] = shown[at];
  }
  return work;
}

std::uint64_t Witnesses::mark_options(std::size_t heap, std::span<std::uint8_t> seen) {
  const bool is_new = heap - block_ >= kBlock;
  block_ = heap - heap % kBlock;
  const std::uint64_t work = is_new ? show_block() : 0;
  const std::size_t values = probes_.size();
  const std::uint8_t* const bytes = &shown_[heap % kBlock / 8 * values];
  const auto bit = std::uint8_t(1 << heap % 8);
  for (std::size_t value = 0; value < values; ++value) seen[value] = (bytes[value] & bit) != 0;
  return work;
}

}  // namespace loshu::games
