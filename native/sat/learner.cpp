#include "sat/learner.hpp"

#include <algorithm>
#include <utility>

namespace loshu::sat {
namespace {

// A clause's *glue* is the number of levels among its literals. The lower, the more use it is.
constexpr int kLastingGlue = 2, kGoodGlue = 6;
constexpr int kDeepestMinimising = 100;
constexpr double kDecay = 0.95;  // of the activities, at each dead end
// A restart comes when the glue of recent clauses is so much above the usual.
constexpr double kWorseGlue = 1.1, kRecent = 32, kUsual = 4096;
// In dead ends.
constexpr std::uint64_t kShortestRun = 10, kFirstMemory = 2000, kMemoryGrowth = 50;

}  // namespace

Learner::Learner() { assign(new_variable(), {kFalse, kFalse}); }

Literal Learner::new_variable() {
  const int variable = variables();
  values_.resize(2 * variable + 2);
  short_clauses_.resize(values_.size());
  watchers_.resize(values_.size());
  causes_.emplace_back();
  guesses_.push_back(0);
  marks_.push_back(kUnseen);
  activities_.push_back(0);
  places_.push_back(variable ? int(heap_.size()) : -1);
  if (variable) heap_.push_back(variable);
  return 2 * variable;
}

void Learner::add(std::span<const Literal> clause) {
  undo(0);
  learnt_.clear();
  for (const Literal literal : clause) {
    if (holds(literal)) return;
    if (!values_[literal]) learnt_.push_back(literal);
  }
  impossible_ |= learnt_.empty();
  if (learnt_.size() == 1) assign(learnt_[0], {kFalse, kFalse});
  if (learnt_.size() > 1) attach(learnt_, 0);
}

inline void Learner::assign(Literal literal, Reason reason) {
  values_[literal] = 1;
  values_[negated(literal)] = -1;
  causes_[literal >> 1] = {reason, level()};
  trail_.push_back(literal);
}

void Learner::guess(Literal literal) {
  levels_.push_back(static_cast<int>(trail_.size()));
  assign(literal, {kFalse, kFalse});
}

void Learner::undo(int to) {
  if (to >= level()) return;
  propagated_ = levels_[to];
  for (const Literal literal : std::span(trail_).subspan(propagated_)) {
    values_[literal] = values_[negated(literal)] = 0;
    if (guesses_[literal >> 1] < kPreferred) guesses_[literal >> 1] = literal & 1;
    if (places_[literal >> 1] >= 0) continue;
    heap_.push_back(0);
    sift_up(literal >> 1, int(heap_.size()) - 1);
  }
  trail_.resize(propagated_);
  levels_.resize(to);
}

// Gives the clause as a reason for its first literal.
Learner::Reason Learner::attach(std::span<const Literal> clause, int glue) {
  if (clause.size() <= 3) {
    const Literal a = clause[0], b = clause[1], c = clause.size() > 2 ? clause[2] : kFalse;
    short_clauses_[a].push_back({b, c});
    short_clauses_[b].push_back({a, c});
    if (c != kFalse) short_clauses_[c].push_back({a, b});
    return {b, c};
  }
  const int place = static_cast<int>(arena_.size());
  arena_.insert(arena_.end(), {int(clause.size()), glue, 1});
  arena_.insert(arena_.end(), clause.begin(), clause.end());
  for (const int i : {0, 1}) watchers_[clause[i]].push_back({place, clause[1 - i]});
  return {kLong, place};
}

// False at a dead end, whose clause is then in `conflict_`.
bool Learner::propagate() {
  const std::int8_t* values = values_.data();
  while (propagated_ < trail_.size()) {
    const Literal lost = negated(trail_[propagated_++]);
    for (const auto [a, b] : short_clauses_[lost]) {
      if (values[a] + values[b] >= 0) continue;
      if (!values[a]) {
        assign(a, {lost, b});
      } else if (!values[b]) {
        assign(b, {lost, a});
      } else {
        conflict_ = {lost, a, b};
        return false;
      }
    }
    if (!visit_watchers(lost)) return false;
  }
  return true;
}

inline bool Learner::visit_watchers(Literal lost) {
  const std::int8_t* values = values_.data();
  std::vector<Watcher>& list = watchers_[lost];
  auto kept = list.begin(), next = kept;
  bool consistent = true;
  for (const auto end = list.end(); next != end && consistent;) {
    const Watcher watcher = *kept++ = *next++;
    if (values[watcher.blocker] > 0) continue;
    const std::span<Literal> clause = literals(watcher.clause);
    const Literal other = kept[-1].blocker = clause[0] ^ clause[1] ^ lost;
    if (values[other] > 0) continue;
    auto spare = clause.begin() + 2;
    while (spare != clause.end() && values[*spare] < 0) ++spare;
    if (spare != clause.end() && values[*spare] > 0) {
      kept[-1].blocker = *spare;
      continue;
    }
    clause[0] = other;
    clause[1] = lost;
    if (spare != clause.end()) {
      std::swap(clause[1], *spare);
      watchers_[clause[1]].push_back(*--kept);
    } else if (!values[other]) {
      assign(other, {kLong, watcher.clause});
    } else {
      conflict_.assign(clause.begin(), clause.end());
      consistent = false;
    }
  }
  list.erase(kept, next);
  return consistent;
}

// The false literals that forced the variable.
inline std::span<const Literal> Learner::reason_for(int variable) {
  const Reason& reason = causes_[variable].reason;
  if (reason[0] == kLong) return literals(reason[1]).subspan(1);
  return reason;
}

int Learner::glue_of(std::span<const Literal> clause) {
  level_stamps_.resize(std::max(level_stamps_.size(), levels_.size() + 1));
  ++stamp_;
  int glue = 0;
  for (const Literal literal : clause) {
    glue += std::exchange(level_stamps_[causes_[literal >> 1].level], stamp_) != stamp_;
  }
  return glue;
}

// Whether the learnt clause's other literals force this one. `glue_of` has stamped their levels.
bool Learner::is_implied(int variable, int depth) {
  const Cause& cause = causes_[variable];
  if (cause.level == 0) return true;
  if (depth && marks_[variable]) return marks_[variable] == kSeen;
  if (level_stamps_[cause.level] != stamp_ || depth > kDeepestMinimising ||
      trail_[levels_[cause.level - 1]] >> 1 == variable) {
    return false;
  }
  const bool implied = std::ranges::all_of(
      reason_for(variable), [&](Literal literal) { return is_implied(literal >> 1, depth + 1); });
  if (depth) {
    marks_[variable] = implied ? kSeen : kNeeded;
    marked_.push_back(variable);
  }
  return implied;
}

// Resolves the conflict until one literal of the last level is left, and jumps back to assert it.
void Learner::learn() {
  learnt_.assign(1, kFalse);
  auto last = trail_.end();
  std::span<const Literal> clause = conflict_;
  for (int pending = 0;;) {
    for (const Literal literal : clause) {
      const int variable = literal >> 1, at = causes_[variable].level;
      if (marks_[variable] || at == 0) continue;
      marks_[variable] = kSeen;
      marked_.push_back(variable);
      bump(variable);
      pending += at == level();
      if (at < level()) learnt_.push_back(literal);
    }
    while (!marks_[*--last >> 1]) continue;
    if (--pending == 0) break;
    clause = reason_for(*last >> 1);
    if (const auto [kind, place] = causes_[*last >> 1].reason; kind == kLong) {
      int& glue = arena_[place + kGlue];
      if (glue > kLastingGlue) glue = std::min(glue, glue_of(clause));
      arena_[place + kUsed] = 1 + (glue <= kGoodGlue);
    }
  }
  learnt_[0] = negated(*last);
  const int glue = glue_of(learnt_);
  learnt_.erase(std::remove_if(learnt_.begin() + 1, learnt_.end(),
                               [&](Literal literal) { return is_implied(literal >> 1, 0); }),
                learnt_.end());
  for (const int variable : marked_) marks_[variable] = kUnseen;
  marked_.clear();

  increment_ /= kDecay;
  recent_glue_ += (glue - recent_glue_) / kRecent;
  usual_glue_ += (glue - usual_glue_) / std::min(double(++dead_ends_), kUsual);
  if (learnt_.size() == 1) {
    undo(0);
    return assign(learnt_[0], {kFalse, kFalse});
  }
  const auto level_of = [&](Literal literal) { return causes_[literal >> 1].level; };
  std::swap(learnt_[1],
            *std::ranges::max_element(learnt_.begin() + 1, learnt_.end(), {}, level_of));
  undo(level_of(learnt_[1]));
  assign(learnt_[0], attach(learnt_, glue));
}

// Drops most of the clauses that have not been used of late, and whatever is settled.
void Learner::forget() {
  std::vector<int> idle;
  for (int at = 0; at < int(arena_.size()); at += kHeader + arena_[at + kSize]) {
    if (arena_[at + kGlue] > kLastingGlue && arena_[at + kUsed]-- <= 0) idle.push_back(at);
  }
  std::ranges::stable_sort(idle, std::greater(), [&](int at) {
    return std::pair(arena_[at + kGlue], arena_[at + kSize]);
  });
  for (const int at : std::span(idle).first(idle.size() * 3 / 4)) arena_[at + kHeader] = kTrue;

  for (auto& list : watchers_) list.clear();
  for (auto& list : short_clauses_) {
    std::erase_if(list, [&](Reason other) { return holds(other[0]) || holds(other[1]); });
  }
  const std::vector<int> old = std::exchange(arena_, {});
  for (auto at = old.begin(); at != old.end(); at += kHeader + at[kSize]) {
    learnt_.assign(at + kHeader, at + kHeader + at[kSize]);
    if (std::ranges::any_of(learnt_, [&](Literal literal) { return holds(literal); })) continue;
    std::erase_if(learnt_, [&](Literal literal) { return values_[literal] < 0; });
    const auto [kind, place] = attach(learnt_, at[kGlue]);
    if (kind == kLong) arena_[place + kUsed] = at[kUsed];
  }
  forgotten_at_ = dead_ends_;
  ++forgettings_;
}

inline void Learner::bump(int variable) {
  if ((activities_[variable] += increment_) > 1e100) {
    for (double& activity : activities_) activity *= 1e-100;
    increment_ *= 1e-100;
  }
  if (places_[variable] >= 0) sift_up(variable, places_[variable]);
}

void Learner::sift_up(int variable, int place) {
  for (int parent; place && activities_[heap_[parent = (place - 1) / 2]] < activities_[variable];) {
    places_[heap_[place] = heap_[parent]] = place;
    place = parent;
  }
  places_[heap_[place] = variable] = place;
}

// Of the open variables, or 0 if there is none.
int Learner::most_active() {
  if (trail_.size() == causes_.size()) return 0;
  while (values_[2 * heap_[0]]) {
    places_[heap_[0]] = -1;
    const int moved = heap_.back(), size = int(heap_.size()) - 1;
    heap_.pop_back();
    int place = 0;
    for (int child; (child = 2 * place + 1) < size; place = child) {
      child += child + 1 < size && activities_[heap_[child + 1]] > activities_[heap_[child]];
      if (activities_[heap_[child]] <= activities_[moved]) break;
      places_[heap_[place] = heap_[child]] = place;
    }
    places_[heap_[place] = moved] = place;
  }
  return heap_[0];
}

Learner::Answer Learner::solve(Literal assumption, std::uint64_t dead_ends, const Stop& stop) {
  undo(0);
  const std::uint64_t start = dead_ends_;
  for (std::uint64_t restarted_at = start; !impossible_ && values_[assumption] >= 0;) {
    if (!propagate()) {
      impossible_ = level() == 0;
      if (!impossible_) learn();
    } else if (dead_ends_ - start >= dead_ends || stop()) {
      undo(0);
      return Answer::kUndecided;
    } else if (dead_ends_ >= forgotten_at_ + kFirstMemory + kMemoryGrowth * forgettings_) {
      undo(0);
      forget();
    } else if (!holds(assumption)) {
      if (values_[assumption] == 0) guess(assumption);
    } else if (dead_ends_ > restarted_at + kShortestRun &&
               recent_glue_ > kWorseGlue * usual_glue_) {
      undo(causes_[assumption >> 1].level);
      restarted_at = dead_ends_;
    } else if (const int variable = most_active()) {
      guess(2 * variable + (guesses_[variable] & 1));
    } else {
      return Answer::kYes;
    }
  }
  return Answer::kNo;
}

}  // namespace loshu::sat
