// The domains during a search, with the trail of their changes and the reason for each.
#pragma once

#include "grid/model.hpp"

namespace loshu::grid {

// The statement that a variable takes one of these options.
struct Literal {
  int variable;
  Mask options;
};

struct Reason {
  enum Kind : std::uint8_t { kChoice, kPeer, kArc, kFilter, kClause, kLemma } kind;
  int index = 0;  // of the peer, arc, filter or clause, or the caller's number for its lemma
};

struct Change {
  int variable, previous;  // the variable's change before this one, or -1
  Mask removed;
  Reason reason;
  int level;  // the number of choices made, with this one
};

// One of its literals is true. The first two are watched: neither is false while there is another.
struct Clause {
  int start, size;
  int glue;  // the number of levels that it joined, when it was last used
  bool is_used;
};

class Store {
 public:
  // `candidates` has a mask for each cell.
  Store(const Model& model, std::span<const Mask> candidates);

  // Applies every arc, filter and clause until nothing changes. False at a conflict.
  bool propagate();
  // Keeps only these options. False, with the conflict noted, if that leaves none.
  bool keep(Literal literal, Reason reason);
  // Begins a level with a choice, which must be possible and not yet sure.
  void choose(Literal literal);
  void undo_to(int level);
  // Takes the present domains for granted, so that no reason mentions what they lack.
  void settle() { full_ = domains_; }

  // Append false literals, whose being false removed these options or caused the last conflict.
  void explain(int change, Mask removed, std::vector<Literal>& needs) const;
  void explain_conflict(std::vector<Literal>& needs) const;
  const Change& conflict() const { return conflict_; }

  // Adds a clause whose first literal is the only one not false, and makes that one true.
  void learn(std::span<const Literal> literals, int glue);
  // Drops the less useful half of the clauses.
  void forget();
  std::vector<Clause>& clauses() { return clauses_; }
  std::span<const Literal> literals(const Clause& clause) const {
    return {literals_.data() + clause.start, std::size_t(clause.size)};
  }

  // Grows with the time spent, but is the same on every machine.
  std::uint64_t work() const { return work_; }
  const Model& model() const { return model_; }
  std::span<const Mask> domains() const { return domains_; }
  Mask full(int variable) const { return full_[variable]; }
  std::span<const Change> trail() const { return trail_; }
  int last_change(int variable) const { return last_[variable]; }
  int level() const { return int(level_starts_.size()); }
  int level_start(int level) const { return level_starts_[level - 1]; }

 private:
  struct Watcher {
    Mask options, blocker_options;  // if the blocker is true, so is the clause
    int blocker, clause;
  };
  // First in, first out, with no item twice.
  struct Queue {
    explicit Queue(std::size_t capacity) : items(std::bit_ceil(capacity + 1)), has(capacity) {}
    bool empty() const { return head == tail; }
    void push(int item) {
      items[tail & (items.size() - 1)] = item;
      tail += !has[item];
      has[item] = true;
    }
    int pop() { return items[head++ & (items.size() - 1)]; }

    std::vector<int> items, has;
    std::size_t head = 0, tail = 0;
  };

  bool spread(int variable);
  bool visit_clauses(int variable);
  bool run(int filter);
  void watch(int clause);
  Mask domain_before(int variable, int change) const;
  void explain(const Change& change, int at, Mask removed, std::vector<Literal>& needs) const;

  const Model& model_;
  std::vector<Mask> domains_, full_;
  std::vector<Change> trail_;
  std::vector<int> last_, level_starts_;
  Queue changed_, quick_, slow_;
  Change conflict_{};
  bool is_impossible_;
  std::uint64_t work_ = 0;
  std::vector<Clause> clauses_;
  std::vector<Literal> literals_;
  std::vector<std::vector<Watcher>> watchers_;
};

}  // namespace loshu::grid
