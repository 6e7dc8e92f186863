// A SAT solver that learns a clause from each dead end. Unlike a library's, it can be steered to
// search near a known solution, and a brief call of it costs next to nothing.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace loshu::sat {

// Twice a variable's number, and one more for its negation.
using Literal = int;
inline constexpr Literal kTrue = 0, kFalse = 1;
constexpr Literal negated(Literal literal) { return literal ^ 1; }

// Is asked before each guess whether to give up.
using Stop = std::function<bool()>;

class Learner {
 public:
  enum class Answer { kYes, kNo, kUndecided };

  Learner();

  Literal new_variable();
  int variables() const { return static_cast<int>(causes_.size()); }
  // No variable may occur twice in a clause.
  void add(std::span<const Literal> clause);
  // Guesses will make the literal true. Until then, they give a variable the value it had last.
  void prefer(Literal literal) { guesses_[literal >> 1] = kPreferred | (literal & 1); }

  // Looks for a solution in which the assumption holds, for so many dead ends or until stopped.
  Answer solve(Literal assumption, std::uint64_t dead_ends, const Stop& stop);
  // In the solution just found. After any other answer: in all solutions, as far as is known.
  bool holds(Literal literal) const { return values_[literal] > 0; }

 private:
  // The other literals of a clause of up to three. Nearly all of a nonogram's clauses are so short.
  // For a long clause, they are kLong and its place in the arena.
  using Reason = std::array<Literal, 2>;
  static constexpr std::uint8_t kPreferred = 2;
  static constexpr Literal kLong = -1;
  struct Cause {
    Reason reason;
    int level;
  };
  struct Watcher {
    int clause;
    Literal blocker;  // while it holds, the clause need not be read
  };
  // A long clause is these numbers and then its literals, of which the first two are watched.
  enum Header { kSize, kGlue, kUsed, kHeader };
  enum Mark : std::uint8_t { kUnseen, kSeen, kNeeded };

  int level() const { return static_cast<int>(levels_.size()); }
  std::span<Literal> literals(int clause) {
    return {&arena_[clause + kHeader], std::size_t(arena_[clause + kSize])};
  }
  void assign(Literal literal, Reason reason);
  void guess(Literal literal);
  void undo(int level);
  Reason attach(std::span<const Literal> clause, int glue);
  bool propagate();
  bool visit_watchers(Literal lost);
  std::span<const Literal> reason_for(int variable);
  int glue_of(std::span<const Literal> clause);
  void learn();
  bool is_implied(int variable, int depth);
  void forget();
  void bump(int variable);
  void sift_up(int variable, int place);
  int most_active();

  std::vector<std::int8_t> values_;  // of each literal: 1, -1, or 0 while it is open
  std::vector<Cause> causes_;
  std::vector<std::uint8_t> guesses_;  // the sign, perhaps with kPreferred
  std::vector<Literal> trail_;
  std::vector<int> levels_;  // the trail's size at each guess
  std::size_t propagated_ = 0;
  std::vector<std::vector<Reason>> short_clauses_;  // of each literal
  std::vector<std::vector<Watcher>> watchers_;
  std::vector<int> arena_;  // the long clauses
  std::vector<Literal> conflict_, learnt_;
  std::vector<Mark> marks_;
  std::vector<int> marked_;
  std::vector<std::uint64_t> level_stamps_;
  std::vector<double> activities_;  // how much each variable was in recent dead ends
  std::vector<int> heap_, places_;  // a variable's place in the heap is -1 while it is out
  double increment_ = 1, recent_glue_ = 0, usual_glue_ = 0;
  std::uint64_t stamp_ = 0, dead_ends_ = 0, forgotten_at_ = 0, forgettings_ = 0;
  bool impossible_ = false;
};

}  // namespace loshu::sat
