#include "grid/partition.hpp"

#include <algorithm>

namespace loshu::grid {

Unit::Unit(std::span<const int> cells) { variables.assign(cells.begin(), cells.end()); }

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
  Mask owed = below(size) & ~removed;
  for (int place = 0; place < size; ++place) {
    if (place != at) owed &= ~domains[place];
  }
  std::fill_n(needs, size, bit(lowest(owed)));
  if (at >= 0) needs[at] = 0;
}

SetVariable::SetVariable(int variable, std::vector<Mask> sets, int size)
    : variable(variable), sets(std::move(sets)), having(size) {
  for (int option = 0; option < int(this->sets.size()); ++option) {
    for (Mask rest = this->sets[option]; rest; rest &= rest - 1)
      having[lowest(rest)] |= bit(option);
  }
}

Partition::Partition(int size, std::span<const int> cells, std::vector<SetVariable> sets)
    : values_(below(size)), cells_(int(cells.size())), sets_(std::move(sets)) {
  variables.assign(cells.begin(), cells.end());
  for (const SetVariable& set : sets_) variables.push_back(set.variable);
}

void Partition::survey(const Mask* domains, Claims& claims) const {
  for (int place = 0; place < int(variables.size()); ++place) {
    Mask may = domains[place], must = is_single(may) ? may : 0;
    if (place >= cells_) {
      const Mask* sets = sets_[place - cells_].sets.data();
      may = 0, must = values_;
      for (Mask rest = domains[place]; rest; rest &= rest - 1) {
        may |= sets[lowest(rest)];
        must &= sets[lowest(rest)];
      }
    }
    claims.may[place] = may, claims.must[place] = must;
    claims.twice |= claims.once & may, claims.once |= may;
    claims.taken_twice |= claims.taken & must, claims.taken |= must;
  }
}

// The values that no other place can hold.
Mask Partition::owed(const Claims& claims, int place) const {
  return values_ & ~claims.twice & (claims.may[place] | ~claims.once);
}

Mask Partition::having(int place, int value) const {
  return place < cells_ ? bit(value) : sets_[place - cells_].having[value];
}

Mask Partition::left(const Claims& claims, int place, Mask domain) const {
  const Mask barred = claims.barred(place) & claims.may[place];
  const Mask lacking = owed(claims, place) & ~claims.must[place];
  if (place < cells_)
    return domain & ~barred & (!lacking ? domain : is_single(lacking) ? lacking : 0);
  for (Mask rest = barred; rest; rest &= rest - 1) domain &= ~having(place, lowest(rest));
  for (Mask rest = lacking; rest; rest &= rest - 1) domain &= having(place, lowest(rest));
  return domain;
}

bool Partition::narrow(Mask* domains) const {
  Claims claims;
  survey(domains, claims);
  for (int place = 0; place < int(variables.size()); ++place) {
    if (!(domains[place] = left(claims, place, domains[place]))) return false;
  }
  return true;
}

void Partition::explain(Mask* domains, const Mask* full, int at, Mask removed, Mask* needs) const {
  const int arity = int(variables.size());
  Claims claims;
  survey(domains, claims);
  std::fill_n(needs, arity, 0);
  const bool has_failed = at < 0;
  if (has_failed) {
    for (at = 0; left(claims, at, domains[at]);) ++at;
    removed = domains[at];
  }
  Mask explained = 0;
  for (Mask rest = claims.barred(at); rest && removed; rest &= rest - 1) {
    const int value = lowest(rest);
    if (!(removed & having(at, value))) continue;
    int holder = 0;
    while (holder == at || !(claims.must[holder] & bit(value))) ++holder;
    needs[holder] |= ~having(holder, value);
    explained |= having(at, value);
    removed &= ~explained;
  }
  for (Mask rest = owed(claims, at); rest && removed; rest &= rest - 1) {
    const int value = lowest(rest);
    if (!(removed & ~having(at, value))) continue;
    for (int place = 0; place < arity; ++place) {
      if (place != at) needs[place] |= having(place, value);
    }
    explained |= ~having(at, value);
    removed &= ~explained;
  }
  if (has_failed) needs[at] = full[at] & ~explained;
}

}  // namespace loshu::grid
