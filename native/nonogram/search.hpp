// Depth-first search, with probing at every node.
#pragma once

#include <optional>
#include <vector>

#include "nonogram/beliefs.hpp"
#include "nonogram/prober.hpp"

namespace loshu::nonogram {

struct Found {
  std::vector<Picture> solutions;
  bool finished = false;  // the limit was reached, or there is no other solution
};

// What is known of each cell, across all solutions.
enum Variation : std::uint8_t { kFixed, kVaries, kUndecided };

class Search {
 public:
  // `known` is a solution to start from, or is empty. Another seed leads to other guesses.
  Search(Grid& grid, Budget& budget, std::span<const std::uint8_t> known, std::uint64_t seed = 0)
      : grid_(grid), budget_(budget), known_(known), prober_(grid, budget), random_(seed) {}

  // Up to `limit` solutions, which is 1 or 2. The grid keeps what probing proved.
  Found solve(int limit);

  // Needs a known solution. A region is left once it stops yielding, by about so much effort.
  std::vector<Variation> variations(std::uint64_t effort);

 private:
  // Restarts change the strategy, since each has puzzles on which it is lost.
  enum class Strategy {
    kLikely,    // what belief propagation favours: for large, loose pictures
    kHot,       // the same, but first where the dead ends were: for a small hard core
    kForceful,  // what settles most: for pictures on which the beliefs mislead
    kKnown,     // the known solution's colour, in the cell that keeps the tree small
  };
  struct Decision {
    int cell, colour;
    std::size_t trail_size;
  };

  // Their pictures hold only these cells. They take a propagated grid, and leave it as it was.
  Found dive(std::span<const int> cells, int limit);
  Found explore(std::span<const int> cells, int limit, Strategy strategy,
                std::uint64_t proof_effort = Grid::kAnyEffort);
  std::optional<Decision> decide(std::span<const int> cells, Strategy strategy);
  void note_dead_end();
  // Marks the cells in which fresh solutions differ from the known one, while that pays.
  void sample(std::span<const int> cells, std::uint64_t effort, std::vector<Variation>& states);
  // Gives the number of cells that it newly marks.
  int mark(std::span<const int> cells, const Picture& part, std::vector<Variation>& states) const;
  // Looks again for a solution that differs from `picture` in these cells, after probing runs.
  Found prove(std::span<const int> cells, const Picture& picture);

  Grid& grid_;
  Budget& budget_;
  std::span<const std::uint8_t> known_;
  Prober prober_;
  Random random_;
  std::optional<Beliefs> beliefs_;
  int restarts_ = 0;
  std::vector<double> heat_;  // for each line, the recent dead ends that it had a part in
};

}  // namespace loshu::nonogram
