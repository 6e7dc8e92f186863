// The search that learns a clause from each conflict.
//
// It branches on the variable that has been in most recent conflicts for its number of options.
// After a solution it takes the opposite of the last choice, and from then on never jumps back over
// such a step, so that no solution is counted twice.
#pragma once

#include "grid/analysis.hpp"
#include "grid/searcher.hpp"

namespace loshu::grid {

class LearningSearch final : public Searcher {
 public:
  LearningSearch(const Model& model, std::span<const Mask> candidates, Goal goal);
  bool advance(std::uint64_t work) override;

 private:
  bool flip(int level);
  bool recover();
  bool choose();

  Store store_;
  Analysis analysis_;
  std::vector<float> activity_;
  std::vector<Mask> saved_;  // the option that each variable had last
  float bump_ = 1;
  int floor_ = 0;  // the level of the last flipped choice
  std::uint64_t conflicts_ = 0, next_restart_;
};

}  // namespace loshu::grid
