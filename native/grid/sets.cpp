#include "grid/sets.hpp"

#include <algorithm>

namespace loshu::grid {

Unit::Unit(std::span<const int> cells) {
  variables.assign(cells.begin(), cells.end());
  cost = std::min<std::size_t>(15 * cells.size(), 300);
}

bool Unit::narrow(Mask* domains) const {
  const int size = int(variables.size());
  Mask once = 0, twice = 0;
  for (int place = 0; place < size; ++place) {
    twice |= once & domains[place];
    once |= domains[place];
  }
  if (once != below(size)) return false;
  for (int place = 0; place < size; ++place) {
    // Of two hidden singles in one cell, the other is then found to have no place.
    if (const Mask alone = domains[place] & ~twice) domains[place] = alone & (0 - alone);
  }
  return true;
}

void Unit::explain(Mask* domains, const Mask*, int at, Mask removed, Mask* needs) const {
  const int size = int(variables.size());
  Mask owed = at < 0 ? below(size) : domains[at] & ~removed;
  for (int place = 0; place < size; ++place) {
    if (place != at) owed &= ~domains[place];
  }
  std::fill_n(needs, size, bit(lowest(owed)));
  if (at >= 0) needs[at] = 0;
}

Cage::Cage(std::span<const int> cells, std::span<const Mask> sets) : sets_(sets) {
  variables.assign(cells.begin(), cells.end());
  cost = 8 * cells.size() * (sets.size() + 3);
}

bool Cage::narrow(Mask* domains) const {
  const int length = int(variables.size());
  Mask kept[kMaxSize], once = 0, twice = 0, placed = 0;
  for (int place = 0; place < length; ++place) {
    twice |= once & domains[place], once |= domains[place];
    placed |= is_single(domains[place]) ? domains[place] : 0;
    kept[place] = 0;
  }
  for (const Mask set : sets_) {
    const auto is_left_out = [set](Mask domain) { return !(domain & set); };
    if ((set & ~once) || (placed & ~set) || std::any_of(domains, domains + length, is_left_out))
      continue;
    for (int place = 0; place < length; ++place) {
      const Mask alone = domains[place] & set & ~twice;  // a value with one place goes there
      kept[place] |= alone ? alone : domains[place] & set;
    }
  }
  std::copy_n(kept, length, domains);
  return kept[0];
}

}  // namespace loshu::grid
