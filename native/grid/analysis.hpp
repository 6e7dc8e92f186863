// Turns a conflict into a clause.
//
// A conflict rests on some options being absent. Those that went at its last level are replaced by
// their reasons, from the latest back, until they all belong to one variable. The clause then says
// that one of the absent options is taken after all. It has one literal for each variable.
#pragma once

#include "grid/store.hpp"

namespace loshu::grid {

class Analysis {
 public:
  explicit Analysis(Store& store);

  // Starts on the store's conflict, and returns the last level that the conflict rests on.
  int start();
  // Makes the clause, with the literal to assert first. Returns the level at which that is forced.
  int finish();

  std::span<const Literal> clause() const { return clause_; }
  int glue() const { return glue_; }
  // Every absence that played a part.
  std::span<const Literal> involved() const { return involved_; }

 private:
  void need(Literal literal);
  bool is_implied(int change, Mask removed, int depth);
  int latest_level(Literal literal) const;
  int count_levels(std::span<const Literal> literals);

  Store& store_;
  int level_ = 0, open_variables_ = 0, glue_ = 0;
  std::uint64_t stamp_ = 0;
  // By variable: the options in the clause, those of them that went at the last level, those known
  // to be absent whenever the clause's are, and those not.
  std::vector<Mask> needed_, open_, implied_, unimplied_;
  std::vector<std::uint64_t> level_stamps_;
  std::vector<int> variables_, touched_;
  std::vector<Literal> reasons_, clause_, involved_;
};

}  // namespace loshu::grid
