// Propagation and search for any n x n grid whose units each hold every value once.
//
// A choice is a 64-bit mask of options, exactly one of which must be taken:
//
//   choice c, for c < n*n         the values that cell c may hold
//   choice n*n + u*n + v          the places in unit u that value v may take
//
// Naked and hidden singles are then one rule: a choice with one option left is made.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/watch.hpp"

namespace loshu::grid {

inline constexpr int kMaxSize = 64;

using Mask = std::uint64_t;

class Search {
 public:
  // `units` lists n cells for each unit, and `candidates` has a mask for each cell.
  Search(int size, std::span<const std::uint16_t> units, std::span<const Mask> candidates);

  // Makes every forced choice. False at a contradiction.
  bool propagate();
  std::span<const Mask> candidates() const { return {options_.data(), std::size_t(cells_)}; }

  // Counts solutions up to `limit`, appending each to `solutions` unless that is null. Gives up
  // after `patience` dead ends in a row. Call it once.
  Tally run(std::uint64_t limit, std::uint64_t patience, std::vector<std::uint8_t>* solutions,
            Watch& watch);

 private:
  struct Candidate {
    std::uint16_t cell;
    std::uint8_t value;
  };
  struct Seat {  // a cell's place in one of its units
    int first_choice, place;
  };
  struct Decision {
    Candidate candidate;
    std::size_t trail_size, open_size;
  };

  std::span<const Seat> seats(int cell) const;
  Candidate option(int choice, int index) const;
  void narrow(int choice, int index);
  void remove(Candidate candidate);
  void place(Candidate candidate);
  void undo(const Decision& decision);
  int pick_choice();
  Candidate pick_option(int choice) const;

  int size_, cells_;
  std::span<const std::uint16_t> units_;
  std::vector<Seat> seats_;
  std::vector<int> first_seat_;
  std::vector<Mask> options_;
  std::vector<std::uint8_t> counts_;    // of each choice's options
  std::vector<float> weights_;          // grow with the dead ends met at each choice
  std::vector<std::uint8_t> previous_;  // the value that each cell held last
  std::vector<int> forced_;             // choices that are down to one option
  std::vector<int> open_;               // its first open_size_ include every unmade choice
  std::size_t open_size_;
  std::vector<Candidate> trail_;  // removals, for undoing
  int emptied_ = -1;              // a choice with no option left
};

}  // namespace loshu::grid
