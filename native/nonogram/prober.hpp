// Probing: try each colour of a cell under line logic. A colour that fails goes, and so does
// whatever every colour of the cell would remove.
#pragma once

#include <vector>

#include "nonogram/budget.hpp"

namespace loshu::nonogram {

class Prober {
 public:
  // How many of a cell's four neighbours must be settled or beyond the edge, for it to be probed.
  static constexpr int kCorners = 2, kEverywhere = 0;

  struct Score {
    float least, most;  // removals that follow from the cell's colours
    int strongest;      // the colour with the most
  };

  Prober(Grid& grid, Budget& budget);

  // Probes these cells until nothing changes or the budget is spent. False at a contradiction.
  bool run(std::span<const int> cells, int neighbours = kCorners);
  // Undoes through here, so that the probes that this outdates are made again.
  void undo(std::size_t trail_size);

  bool has_score(int cell) const { return !is_stale(cell); }
  const Score& score(int cell) const { return probes_[cell].score; }

 private:
  // A set of lines, folded into 128 bits.
  struct Lines {
    Word rows = 0, columns = 0;
  };
  // A probe stands until a line that it touched changes.
  struct Probe {
    Lines touched;
    Score score;
    bool made = false;
    unsigned run = 0;  // the latest one that included the cell
  };

  bool is_stale(int cell) const;
  int settled_neighbours(int cell) const;
  Lines lines_since(std::size_t trail_size) const;
  void note_changes(std::size_t trail_size);
  bool probe(int cell);
  bool probe_around(std::size_t trail_size);

  Grid& grid_;
  Budget& budget_;
  std::vector<Probe> probes_;
  Lines changed_;         // since the probes were last marked
  std::size_t seen_ = 0;  // how much of the trail `changed_` covers
  unsigned runs_ = 0;
  std::vector<Grid::Removal> common_;
};

}  // namespace loshu::nonogram
