#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace loshu {

// A set of small numbers. Unlike std::bitset, it can list them quickly.
template <std::size_t Words>
struct BitSet {
  static constexpr std::size_t kCapacity = 64 * Words;
  std::array<std::uint64_t, Words> words{};

  static BitSet only(std::size_t member) {
    BitSet set;
    set.add(member);
    return set;
  }

  void add(std::size_t member) { words[member / 64] |= std::uint64_t{1} << member % 64; }
  void remove(std::size_t member) { words[member / 64] &= ~(std::uint64_t{1} << member % 64); }
  bool has(std::size_t member) const { return words[member / 64] >> member % 64 & 1; }

  bool any() const {
    std::uint64_t all = 0;
    for (const auto word : words) all |= word;
    return all;
  }

  int size() const {
    int count = 0;
    for (const auto word : words) count += std::popcount(word);
    return count;
  }

  // These two need a member.
  std::size_t first() const {
    std::size_t at = 0;
    while (at + 1 < Words && !words[at]) ++at;
    return 64 * at + std::countr_zero(words[at]);
  }
  std::size_t last() const {
    std::size_t at = Words - 1;
    while (at && !words[at]) --at;
    return 64 * at + 63 - std::countl_zero(words[at]);
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t at = 0; at < Words; ++at) {
      for (auto word = words[at]; word; word &= word - 1) visit(64 * at + std::countr_zero(word));
    }
  }

  friend BitSet operator&(BitSet left, const BitSet& right) {
    for (std::size_t at = 0; at < Words; ++at) left.words[at] &= right.words[at];
    return left;
  }
  friend BitSet operator|(BitSet left, const BitSet& right) {
    for (std::size_t at = 0; at < Words; ++at) left.words[at] |= right.words[at];
    return left;
  }
  friend BitSet operator-(BitSet left, const BitSet& right) {
    for (std::size_t at = 0; at < Words; ++at) left.words[at] &= ~right.words[at];
    return left;
  }
  friend bool operator==(const BitSet&, const BitSet&) = default;
};

}  // namespace loshu
