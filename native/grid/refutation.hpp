// Proofs that a candidate is false, for explanations: assume it, and propagate to a conflict.
//
// A proof keeps only the steps that the conflict rests on. Where no assumption fails by propagation
// alone, a proof has lemmas, which are proofs of their own under its assumption.
#pragma once

#include <optional>

#include "common/watch.hpp"
#include "grid/store.hpp"

namespace loshu::grid {

struct Refutation;

struct ProofStep {
  enum Kind {
    kNakedSingle,   // the cell has only `values` left; at the end, none
    kHiddenSingle,  // unit `number` has only this cell for `values`; at the end, none
    kConstraint,    // the constraint with source `number` removes `values`; at the end, it fails
    kLemma,         // `lemma` removes `values`
  } kind;
  int number, cell;
  Mask values;
  std::shared_ptr<const Refutation> lemma;
};

struct Refutation {
  int cell, value;               // the assumption; the value counts from 0
  std::vector<ProofStep> steps;  // the last is the contradiction
  int length;                    // removals in a row by one constraint are one step
  std::vector<Literal> needs;    // the absences from before the assumption that it rests on
};

// Returns the refutation of each candidate that propagation refutes. These return null if time runs
// out.
std::optional<std::vector<Refutation>> refute_each(const Model& model,
                                                   std::span<const Mask> candidates, Watch& watch);

// Returns one refutation with lemmas, of a candidate that is not `possible`, if there is any.
std::optional<std::vector<Refutation>> refute_nested(const Model& model,
                                                     std::span<const Mask> candidates,
                                                     std::span<const Mask> possible, Watch& watch);

}  // namespace loshu::grid
