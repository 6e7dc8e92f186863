#include "magic/search.hpp"

#include <algorithm>
#include <set>

#include "common/bit_set.hpp"
#include "common/random.hpp"
#include "magic/elimination.hpp"
#include "magic/line_sums.hpp"

namespace loshu::magic {
namespace {

constexpr std::uint64_t kFirstPatience = 200;  // dead ends before a restart; it then grows
constexpr std::uint64_t kMostRemembered = 2;   // solutions, across restarts

// Propagation and depth-first search. It branches on the cell with fewest candidates for the dead
// ends met in its lines. While it looks for a verdict it restarts, since luck varies widely.
template <class Set>
class Search {
 public:
  Search(const Problem& problem, std::uint64_t limit, std::vector<std::uint8_t>* out, Watch& watch)
      : problem_(problem),
        size_(problem.numbers.size()),
        limit_(limit),
        out_(out),
        watch_(watch),
        sums_(problem.numbers),
        lines_of_(size_),
        blame_(problem.lines.size(), 1),
        is_queued_(problem.lines.size()),
        levels_(size_ + 2) {
    for (std::size_t line = 0; line < problem.lines.size(); ++line) {
      for (const int cell : problem.lines[line]) lines_of_[cell].push_back(line);
    }
  }

  Tally run() {
    State& root = levels_[0];
    for (std::size_t index = 0; index < size_; ++index) root.unused.add(index);
    root.open = root.unused;
    root.cells.assign(size_, root.unused);
    root.equations = Elimination(size_);
    for (std::size_t line = 0; line < problem_.lines.size(); ++line) {
      enqueue(line);
      if (!problem_.is_dense) continue;
      if (!root.equations.add_line(problem_.lines[line], problem_.totals[line])) return {0, true};
    }
    if (!propagate(root)) return {0, true};
    for (std::uint64_t patience = kFirstPatience;; patience += patience / 2) {
      patience_ = limit_ <= kMostRemembered ? patience : UINT64_MAX;
      if (explore(0) || count_ >= limit_) return {count_, true};
      if (is_late_) return {count_, false};
    }
  }

 private:
  struct State {
    std::vector<Set> cells;  // each one's candidates, as indices of numbers
    Set open, unused;
    Elimination equations;
  };

  void enqueue(std::size_t line) {
    if (!is_queued_[line]) is_queued_[line] = true, queue_.push_back(line);
  }

  bool restrict(State& state, std::size_t cell, const Set& candidates) {
    if (candidates == state.cells[cell]) return true;
    state.cells[cell] = candidates;
    for (const auto line : lines_of_[cell]) enqueue(line);
    return candidates.any();
  }

  // Settles the cells with one candidate and the numbers with one cell, until there are none.
  bool settle(State& state) {
    for (bool again = true; again;) {
      again = false;
      Set once, twice;
      bool alive = true;
      Set(state.open).for_each([&](std::size_t cell) {
        const Set left = state.cells[cell] & state.unused;
        if (!(alive = alive&& restrict(state, cell, left))) return;
        if (left.first() == left.last()) {
          state.open.remove(cell), state.unused = state.unused - left, again = true;
          alive = state.equations.assign(cell, problem_.numbers[left.first()]);
        }
        twice = twice | (once & left), once = once | left;
      });
      if (!alive || (state.unused - once).any()) return false;
      if (const Set hidden = state.unused - twice; !again && hidden.any()) {
        state.open.for_each([&](std::size_t cell) {
          const Set own = state.cells[cell] & hidden;
          if (own.any()) restrict(state, cell, Set::only(own.first()));
        });
        again = true;
      }
    }
    return true;
  }

  bool narrow(State& state, std::size_t line) {
    std::int64_t total = problem_.totals[line];
    open_.clear(), candidates_.clear();
    for (const int cell : problem_.lines[line]) {
      if (state.open.has(cell)) {
        open_.push_back(cell), candidates_.push_back(state.cells[cell]);
      } else {
        total -= problem_.numbers[state.cells[cell].first()];
      }
    }
    if (open_.empty()) return total == 0;
    if (!sums_.narrow(candidates_, total)) return false;
    for (std::size_t at = 0; at < open_.size(); ++at) restrict(state, open_[at], candidates_[at]);
    return true;
  }

  bool apply_equations(State& state) {
    const Elimination& equations = state.equations;
    for (std::size_t row = 0; row < equations.rows(); ++row) {
      if (!equations.forces_pivot(row)) continue;
      Set kept;
      state.cells[equations.pivot(row)].for_each([&](std::size_t index) {
        if (equations.is_solved_by(row, problem_.numbers[index])) kept.add(index);
      });
      if (!restrict(state, equations.pivot(row), kept)) return false;
    }
    return true;
  }

  bool propagate(State& state) {
    const auto cheap_steps = [&] {
      return settle(state) && (!problem_.is_dense || (apply_equations(state) && settle(state)));
    };
    bool alive = cheap_steps();
    while (alive && !queue_.empty()) {
      batch_.swap(queue_);
      for (const auto line : batch_) {
        if (alive && !(alive = narrow(state, line))) ++blame_[line];
        is_queued_[line] = false;
      }
      batch_.clear();
      alive = alive && cheap_steps();
    }
    for (const auto line : queue_) is_queued_[line] = false;
    queue_.clear();
    return alive;
  }

  std::size_t branching_cell(const State& state) {
    // A line with few open cells is soon decided, so it counts for more.
    urgency_.assign(problem_.lines.size(), 0);
    for (std::size_t line = 0; line < urgency_.size(); ++line) {
      int open = 0;
      for (const int cell : problem_.lines[line]) open += state.open.has(cell);
      urgency_[line] = open ? blame_[line] * 1024 / (open * open * open) + 1 : 0;
    }
    std::size_t best = 0;
    std::uint64_t best_score = 0;
    state.open.for_each([&](std::size_t cell) {
      std::uint64_t score = 1;
      for (const auto line : lines_of_[cell]) score += urgency_[line];
      score = score * 256 / state.cells[cell].size();
      if (score > best_score) best = cell, best_score = score;
    });
    return best;
  }

  // Equal numbers are alike, so a cell tries only one of each.
  void list_choices(const Set& candidates, std::vector<std::size_t>& choices) {
    candidates.for_each([&](std::size_t index) {
      if (choices.empty() || problem_.numbers[choices.back()] != problem_.numbers[index]) {
        choices.push_back(index);
      }
    });
    for (std::size_t left = choices.size(); left > 1; --left) {
      std::swap(choices[left - 1], choices[random_.below(left)]);
    }
  }

  // True if the whole subtree was seen.
  bool explore(std::size_t depth) {
    const State& state = levels_[depth];
    if (!state.open.any()) return record(state);
    const std::size_t cell = branching_cell(state);
    std::vector<std::size_t> choices;
    list_choices(state.cells[cell], choices);
    for (const auto index : choices) {
      if (++nodes_ % 64 == 0 && (is_late_ = watch_.expired(count_))) return false;
      State& next = levels_[depth + 1] = state;
      restrict(next, cell, Set::only(index));
      if (propagate(next) ? !explore(depth + 1) : !--patience_) return false;
    }
    return true;
  }

  bool record(const State& state) {
    if (limit_ <= kMostRemembered) {
      std::vector<std::int64_t> numbers;
      for (const Set& cell : state.cells) numbers.push_back(problem_.numbers[cell.first()]);
      if (!seen_.insert(numbers).second) return true;
    }
    if (out_) {
      for (const Set& cell : state.cells) out_->push_back(static_cast<std::uint8_t>(cell.first()));
    }
    return ++count_ < limit_;
  }

  const Problem& problem_;
  std::size_t size_;
  std::uint64_t limit_;
  std::vector<std::uint8_t>* out_;
  Watch& watch_;
  LineSums<Set> sums_;
  Random random_{0};

  std::vector<std::vector<std::size_t>> lines_of_;
  std::vector<std::uint64_t> blame_, urgency_;
  std::vector<char> is_queued_;
  std::vector<std::size_t> queue_, batch_, open_;
  std::vector<Set> candidates_;
  std::vector<State> levels_;
  std::set<std::vector<std::int64_t>> seen_;
  std::uint64_t count_ = 0, nodes_ = 0, patience_ = 0;
  bool is_late_ = false;
};

}  // namespace

Tally search(const Problem& problem, std::uint64_t limit, std::vector<std::uint8_t>* solutions,
             Watch& watch) {
  if (problem.numbers.size() <= 64)
    return Search<BitSet<1>>(problem, limit, solutions, watch).run();
  return Search<BitSet<kMaxBlanks / 64>>(problem, limit, solutions, watch).run();
}

}  // namespace loshu::magic
