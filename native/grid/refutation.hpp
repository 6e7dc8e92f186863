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
  std::vector<Literal> needs;    // the absences from before the assumption that it rests on
};

// Returns the refutation of each candidate that propagation refutes. If there is none and `nests`
// is set, returns one with lemmas, unless every candidate is in some solution. Null if time ran
// out.
std::optional<std::vector<Refutation>> refute(const Model& model, std::span<const Mask> candidates,
                                              bool nests, Watch& watch);

}  // namespace loshu::grid
