// What the two searches have in common, so that they can take turns.
#pragma once

#include <cstdint>
#include <vector>

namespace loshu::grid {

struct Goal {
  std::uint64_t limit;  // of solutions
  bool keep;            // their cells
};

class Searcher {
 public:
  explicit Searcher(Goal goal) : goal_(goal) {}
  virtual ~Searcher() = default;

  // Goes on for about so many instructions. True once it has reached the limit, or seen everything.
  virtual bool advance(std::uint64_t work) = 0;

  std::uint64_t found = 0;
  std::vector<std::uint8_t> solutions;  // end to end, with values from 1

 protected:
  Goal goal_;
};

}  // namespace loshu::grid
