#include "grid/analysis.hpp"

#include <algorithm>
#include <utility>

namespace loshu::grid {

constexpr int kDeepest = 4;  // reasons to follow when shortening a clause

Analysis::Analysis(Store& store)
    : store_(store),
      needed_(store.domains().size()),
      open_(needed_),
      implied_(needed_),
      unimplied_(needed_) {}

int Analysis::latest_level(Literal literal) const {
  const auto trail = store_.trail();
  for (int at = store_.last_change(literal.variable); at >= 0; at = trail[at].previous) {
    if (trail[at].removed & literal.options) return trail[at].level;
  }
  return 0;
}

// Also stamps those levels.
int Analysis::count_levels(std::span<const Literal> literals) {
  int levels = 0;
  ++stamp_;
  for (const Literal& literal : literals) {
    levels += std::exchange(level_stamps_[latest_level(literal)], stamp_) != stamp_;
  }
  return levels;
}

int Analysis::start() {
  reasons_.clear();
  store_.explain_conflict(reasons_);
  level_ = 0;
  for (const Literal& literal : reasons_) level_ = std::max(level_, latest_level(literal));
  return level_;
}

void Analysis::need(Literal literal) {
  const int variable = literal.variable;
  const Mask options = literal.options & ~needed_[variable];
  if (!options) return;
  if (!implied_[variable]) variables_.push_back(variable);
  involved_.push_back({variable, options});
  needed_[variable] |= options;
  implied_[variable] = ~Mask{0};  // until the clause is whole, this only marks it as listed
  const auto trail = store_.trail();
  const bool was_open = open_[variable];
  for (int at = store_.last_change(variable); at >= 0 && trail[at].level >= level_;
       at = trail[at].previous) {
    open_[variable] |= trail[at].removed & options;
  }
  open_variables_ += !was_open && open_[variable];
}

int Analysis::finish() {
  const auto trail = store_.trail();
  if (int(level_stamps_.size()) <= store_.level()) level_stamps_.resize(store_.level() + 1);
  involved_.clear();
  open_variables_ = 0;
  for (int at = int(trail.size());;) {
    for (const Literal& literal : reasons_) need(literal);
    reasons_.clear();
    if (open_variables_ == 1) break;
    while (--at, !(trail[at].removed & open_[trail[at].variable])) {
    }
    const Change& change = trail[at];
    store_.explain(at, change.removed & open_[change.variable], reasons_);
    needed_[change.variable] &= ~change.removed;
    open_variables_ -= !(open_[change.variable] &= ~change.removed);
    if (change.reason.kind == Reason::kClause) {
      Clause& used = store_.clauses()[change.reason.index];
      used.is_used = true;
      if (used.glue > 2) used.glue = std::min(used.glue, count_levels(reasons_) + 1);
    }
  }

  clause_.clear();
  for (const int variable : variables_) {
    if ((implied_[variable] = needed_[variable])) clause_.push_back({variable, needed_[variable]});
    if (std::exchange(open_[variable], 0)) std::swap(clause_.front(), clause_.back());
  }
  count_levels(clause_);
  // Drop the absences that follow from the rest. A variable's latest ones go first.
  for (auto& [variable, options] : std::span(clause_).subspan(1)) {
    for (int at = store_.last_change(variable); at >= 0; at = trail[at].previous) {
      const Mask removed = trail[at].removed & options;
      if (removed && !is_implied(at, removed, 1)) break;
      options ^= removed;
    }
  }
  std::erase_if(clause_, [](const Literal& literal) { return !literal.options; });
  glue_ = count_levels(clause_);
  for (auto* list : {&variables_, &touched_}) {
    for (const int variable : *list)
      needed_[variable] = implied_[variable] = unimplied_[variable] = 0;
    list->clear();
  }

  int forced_at = 0;
  for (Literal& literal : std::span(clause_).subspan(1)) {
    if (const int level = latest_level(literal); level > forced_at) {
      forced_at = level;
      std::swap(literal, clause_[1]);
    }
  }
  return forced_at;
}

// Whether a change's removals follow from the other absences in the clause.
bool Analysis::is_implied(int change, Mask removed, int depth) {
  const auto trail = store_.trail();
  const Change& own = trail[change];
  if (own.reason.kind == Reason::kChoice || level_stamps_[own.level] != stamp_ || depth > kDeepest)
    return false;
  const std::size_t first = reasons_.size();
  store_.explain(change, removed, reasons_);
  bool is_so = true;
  for (std::size_t next = first; is_so && next < reasons_.size(); ++next) {
    const auto [variable, options] = reasons_[next];
    Mask rest = options & ~implied_[variable];
    is_so = !(rest & unimplied_[variable]);
    for (int at = store_.last_change(variable); is_so && rest; at = trail[at].previous) {
      if (const Mask part = trail[at].removed & rest) {
        is_so = is_implied(at, part, depth + 1);
        (is_so ? implied_ : unimplied_)[variable] |= part;
        touched_.push_back(variable);
        rest ^= part;
      }
    }
  }
  reasons_.resize(first);
  return is_so;
}

}  // namespace loshu::grid
