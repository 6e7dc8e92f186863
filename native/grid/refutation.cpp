#include "grid/refutation.hpp"

#include <algorithm>
#include <utility>

namespace loshu::grid {
namespace {

struct OutOfTime {};

// A cell to split into cases, with how much search each is likely to leave.
struct Split {
  int cell = -1;
  float cost = 0;
  std::vector<std::pair<float, int>> values;  // the cheapest first
};

class Refuter {
 public:
  Refuter(const Model& model, std::span<const Mask> candidates, Watch& watch)
      : model_(model),
        cells_(model.problem.cells),
        candidates_(candidates),
        store_(model, candidates),
        watch_(watch) {}

  std::vector<Refutation> each() {
    std::vector<Refutation> found;
    // The caller may not have made every deduction that propagation makes.
    const bool is_consistent = store_.propagate();
    for (int cell = 0; cell < cells_; ++cell) {
      if (is_single(candidates_[cell])) continue;
      for (Mask rest = candidates_[cell] & store_.full(cell); rest; rest &= rest - 1) {
        const int value = lowest(rest);
        const Mask left = is_consistent ? store_.domains()[cell] : 0;
        if (left == bit(value)) continue;
        // One that is gone already must be assumed before any propagation.
        auto proof = left & bit(value)
                         ? attempt(cell, value, false)
                         : Refuter(model_, candidates_, watch_).attempt(cell, value, false);
        if (proof) found.push_back(std::move(*proof));
      }
    }
    return found;
  }

  std::vector<Refutation> nested(std::span<const Mask> possible) {
    if (!store_.propagate()) return {};
    std::vector<Split> splits;
    for (int cell = 0; cell < cells_; ++cell) {
      if (!is_single(store_.domains()[cell])) splits.push_back(split_at(cell));
    }
    std::ranges::stable_sort(splits, {}, &Split::cost);
    for (const Split& split : splits) {
      for (const auto& [cost, value] : split.values) {
        if (possible[split.cell] & bit(value)) continue;
        if (auto proof = attempt(split.cell, value, true)) return {std::move(*proof)};
      }
    }
    return {};
  }

 private:
  bool assume(int cell, int value) {
    if (++probes_ % 64 == 0 && watch_.expired(0)) throw OutOfTime();
    store_.choose({cell, bit(value)});
    return store_.propagate();
  }

  // Refutes a candidate of an open cell. It fails if that has a solution, or needs lemmas unasked.
  std::optional<Refutation> attempt(int cell, int value, bool nests) {
    const int level = store_.level();
    const std::size_t start = level ? store_.trail().size() : 0, lemmas = lemmas_.size();
    bool has_failed = !assume(cell, value);
    while (nests && !has_failed) {
      const std::optional<Refutation> lemma = next_lemma();
      if (!lemma) break;
      lemmas_.push_back(std::make_shared<Refutation>(*lemma));
      store_.keep({lemma->cell, ~bit(lemma->value)}, {Reason::kLemma, int(lemmas_.size()) - 1});
      has_failed = !store_.propagate();
    }
    std::optional<Refutation> proof;
    if (has_failed) proof = trimmed(cell, value, int(start));
    store_.undo_to(level);
    lemmas_.resize(lemmas);
    return proof;
  }

  // Refutes the cheapest case of the cheapest split. It fails only if there is a solution.
  std::optional<Refutation> next_lemma() {
    Split best;
    for (int cell = 0; cell < cells_; ++cell) {
      if (is_single(store_.domains()[cell])) continue;
      Split split = split_at(cell);
      if (best.cell < 0 || split.cost < best.cost) best = std::move(split);
    }
    if (best.cell >= 0) return attempt(best.cell, best.values[0].second, true);
    return std::nullopt;
  }

  Split split_at(int cell) {
    Split split{cell, 0, {}};
    const int level = store_.level();
    const std::size_t start = store_.trail().size();
    for (Mask rest = store_.domains()[cell]; rest; rest &= rest - 1) {
      float cost = assume(cell, lowest(rest)) ? 1.f : 0.f;
      for (const Change& change : store_.trail().subspan(start)) {
        for (int gone = change.variable < cells_ ? count(change.removed) : 0; gone; --gone)
          cost *= kCostKeptByRemoval;
      }
      store_.undo_to(level);
      split.values.emplace_back(cost, lowest(rest));
      split.cost += cost + kCostOfCase;
    }
    std::ranges::sort(split.values);
    return split;
  }

  // Walks back from the conflict to the trail's place `start`, and keeps what it rests on.
  Refutation trimmed(int cell, int value, int start) {
    Refutation proof{cell, value, {}, 1, {}};
    std::vector<Mask> needed(store_.domains().size());
    std::vector<Literal> reasons;
    const auto note = [&](const Change& change, Mask removed) {
      for (const Literal& literal : reasons) needed[literal.variable] |= literal.options;
      add_step(change, removed, reasons, proof.steps);
      reasons.clear();
    };
    store_.explain_conflict(reasons);
    proof.steps.push_back(contradiction(reasons));
    const Change& conflict = store_.conflict();
    note(conflict.reason.kind == Reason::kPeer ? conflict : Change{}, 0);
    for (int at = int(store_.trail().size()) - 1; at >= start; --at) {
      const Change& change = store_.trail()[at];
      const Mask removed = change.removed & needed[change.variable];
      if (!removed) continue;
      needed[change.variable] ^= removed;
      if (change.reason.kind == Reason::kLemma) reasons = lemmas_[change.reason.index]->needs;
      store_.explain(at, removed, reasons);
      note(change, removed);
    }
    std::ranges::reverse(proof.steps);
    for (int variable = 0; variable < int(needed.size()); ++variable) {
      if (needed[variable]) proof.needs.push_back({variable, needed[variable]});
    }
    tidy(proof);
    return proof;
  }

  int source_of(Reason reason) const {
    return reason.kind == Reason::kArc ? model_.arcs[reason.index].source
                                       : model_.filters[reason.index]->source;
  }

  // The value for which a unit has one place or none, given the absences that show it.
  Mask owed(const Change& change, std::span<const Literal> reasons) const {
    if (change.variable >= 0) return store_.domains()[change.variable];
    if (!reasons.empty()) return reasons[0].options;
    Mask values = below(model_.problem.size);
    for (const int cell : model_.problem.units[change.reason.index])
      values &= ~store_.domains()[cell];
    return bit(lowest(values));
  }

  ProofStep contradiction(std::span<const Literal> reasons) const {
    const Change& conflict = store_.conflict();
    if (conflict.reason.kind == Reason::kPeer)
      return {ProofStep::kNakedSingle, 0, conflict.variable, 0, {}};
    if (const int source = source_of(conflict.reason); source >= 0)
      return {ProofStep::kConstraint, source, 0, 0, {}};
    return {ProofStep::kHiddenSingle, conflict.reason.index, 0, owed(conflict, reasons), {}};
  }

  // A unit's filter has the unit's own number, since those filters come first.
  void add_step(const Change& change, Mask removed, std::span<const Literal> reasons,
                std::vector<ProofStep>& steps) const {
    const auto [kind, index] = change.reason;
    if (kind == Reason::kChoice || change.variable >= cells_) return;
    if (kind == Reason::kPeer) {
      steps.push_back({ProofStep::kNakedSingle, 0, index, store_.domains()[index], {}});
    } else if (kind == Reason::kLemma) {
      steps.push_back({ProofStep::kLemma, 0, change.variable, removed, lemmas_[index]});
    } else if (const int source = source_of(change.reason); source >= 0) {
      steps.push_back({ProofStep::kConstraint, source, change.variable, removed, {}});
    } else {
      steps.push_back(
          {ProofStep::kHiddenSingle, index, change.variable, owed(change, reasons), {}});
    }
  }

  // Places each cell once only, and counts the steps.
  void tidy(Refutation& proof) const {
    std::vector<bool> is_placed(cells_);
    is_placed[proof.cell] = true;
    const ProofStep last = proof.steps.back();
    proof.steps.pop_back();
    std::erase_if(proof.steps, [&](const ProofStep& step) {
      if (step.kind > ProofStep::kHiddenSingle) return false;
      const bool was_placed = is_placed[step.cell];
      is_placed[step.cell] = true;
      return was_placed;
    });
    int source = -1;
    for (const ProofStep& step : proof.steps) {
      const int own = step.kind == ProofStep::kConstraint ? step.number : -1;
      proof.length += std::exchange(source, own) != own || own < 0;
    }
    proof.steps.push_back(last);
  }

  static constexpr float kCostOfCase = 0.01f;

  const Model& model_;
  const int cells_;
  std::span<const Mask> candidates_;
  Store store_;
  std::vector<std::shared_ptr<const Refutation>> lemmas_;
  Watch& watch_;
  std::uint64_t probes_ = 0;
};

template <class Search>
std::optional<std::vector<Refutation>> in_time(const Model& model, std::span<const Mask> candidates,
                                               Watch& watch, Search search) {
  const auto is_empty = [&](Mask mask) { return !(mask & below(model.problem.size)); };
  if (model.problem.is_impossible || std::ranges::any_of(candidates, is_empty))
    return std::vector<Refutation>();
  try {
    return search(Refuter(model, candidates, watch));
  } catch (const OutOfTime&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<std::vector<Refutation>> refute_each(const Model& model,
                                                   std::span<const Mask> candidates, Watch& watch) {
  return in_time(model, candidates, watch, [](Refuter refuter) { return refuter.each(); });
}

std::optional<std::vector<Refutation>> refute_nested(const Model& model,
                                                     std::span<const Mask> candidates,
                                                     std::span<const Mask> possible, Watch& watch) {
  return in_time(model, candidates, watch,
                 [&](Refuter refuter) { return refuter.nested(possible); });
}

}  // namespace loshu::grid
