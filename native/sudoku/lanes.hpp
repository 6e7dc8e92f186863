// Depth-first search in 32 lanes: sweeps are shared, guesses and refills are scalar.
//
//   words_[word][lane]    the positions, so that a vector is one word of several puzzles
//   stack_[depth][lane]   the branches still to try, each a whole Board
#pragma once

#include <bit>
#include <cstring>
#include <memory>

#include "sudoku/board.hpp"
#include "sudoku/kernel.hpp"
#include "sudoku/single.hpp"

namespace loshu::sudoku {

inline constexpr std::size_t kFewestForLanes = 16;  // puzzles; fewer are faster one at a time

using LaneBits = std::uint32_t;

// A lane that is in neither has made progress.
struct Outcome {
  LaneBits dead, stalled;
};

template <class V>
class Lanes {
 public:
  static constexpr int kLanes = 32;
  static constexpr LaneBits kAll = ~LaneBits{0};

  // Vectors without a busy lane are left out.
  Outcome advance(LaneBits busy) {
    Outcome all = {};
    for (int first = 0; first < kLanes; first += V::kLanes) {
      if (!(busy >> first & ((1u << V::kLanes) - 1))) continue;
      const Outcome outcome = sweep(first);
      all.dead |= outcome.dead << first;
      all.stalled |= outcome.stalled << first;
    }
    return {all.dead & busy, all.stalled & busy};
  }

  LOSHU_FLATTEN void load(int lane, const std::uint8_t* puzzle) {
    for_words([&](int word) { words_[word][lane] = word_of(puzzle, word); });
    depth_[lane] = 0;
  }

  LOSHU_FLATTEN void load(int lane, const Board& board) {
    for_words([&](int word) { words_[word][lane] = board.words[word]; });
    depth_[lane] = 0;
  }

  // Copies positions to just above their stacks. It does all before any is read, since a vector
  // load must wait for the narrow stores that it spans.
  LOSHU_FLATTEN void copy_out(LaneBits lanes) {
    for (; lanes; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      Board& board = copy_of(lane);
      for_words([&](int word) { board.words[word] = words_[word][lane]; });
      for (int word = kWords; word < 32; ++word) board.words[word] = 0;
    }
  }

  Board& copy_of(int lane) { return stack_[depth_[lane]][lane]; }

  // For a lane that is copied out. Tries a cell's lowest candidate, and stacks the position
  // without it. False if the lane is solved.
  LOSHU_FLATTEN bool guess(int lane) {
    Board& board = copy_of(lane);
    const Guess guess = choose_guess<V>(board);
    if (!guess.lowest) return false;
    words_[guess.word][lane] ^= guess.others;
    board.words[guess.word] ^= guess.lowest;
    ++depth_[lane];
    return true;
  }

  // Moves the latest stacked position of `donor` into `lane`, if there is one.
  LOSHU_FLATTEN bool resume(int lane, int donor) {
    if (depth_[donor] == 0) return false;
    const Board& board = stack_[--depth_[donor]][donor];
    for_words([&](int word) { words_[word][lane] = board.words[word]; });
    return true;
  }

 private:
  // Each band sees what the ones before it have just deduced.
  LOSHU_FLATTEN Outcome sweep(int first) {
    const auto words = [&](int band, int row, int column) {
      return &words_[word_at(band, row, column)][first];
    };
    const auto fetch = [&](int index) {
      Band<V> band;
      for_places([&](int r, int c) { band.at[r][c] = V::load(words(index, r, c)); });
      return band;
    };
    Lines<V> one = fetch(1).columns(), other = fetch(2).columns();
    V faults(0), changed(0);
    for (int index = 0; index < 3; ++index) {
      Band<V> band = fetch(index);
      faults = faults | narrow(band, one, other);
      for_places([&](int r, int c) {
        changed = changed | (band.at[r][c] ^ V::load(words(index, r, c)));
        band.at[r][c].store(words(index, r, c));
      });
      one = other;
      other = band.columns();
    }
    const LaneBits alive = zeros(faults);
    return {alive ^ ((1u << V::kLanes) - 1), alive & zeros(changed)};
  }

  alignas(64) Word words_[kWords][kLanes] = {};
  int depth_[kLanes] = {};
  std::unique_ptr<Board[][kLanes]> stack_{new Board[kMaxDepth][kLanes]};
};

// A lane keeps its puzzle to the end, so an answer never depends on the rest of the batch.
template <class V>
void solve_in_lanes(const Batch& batch, Watch& watch) {
  struct Task {
    std::size_t index;
    std::uint32_t guesses;
    std::uint8_t found;
  };
  Lanes<V> lanes;
  Task tasks[Lanes<V>::kLanes] = {};
  LaneBits busy = 0;
  std::size_t next = 0;

  for (unsigned sweeps = 1;; ++sweeps) {
    for (LaneBits idle = Lanes<V>::kAll & ~busy; idle && next < batch.size; idle &= idle - 1) {
      const int lane = std::countr_zero(idle);
      lanes.load(lane, batch.puzzles + kCells * next);
      tasks[lane] = {next++, 0, 0};
      busy |= 1u << lane;
    }
    if (!busy || (sweeps % kStepsBetweenChecks == 0 && watch.expired(next))) return;

    auto [ended, stalled] = lanes.advance(busy);
    lanes.copy_out(stalled);
    for (; stalled; stalled &= stalled - 1) {
      const int lane = std::countr_zero(stalled);
      Task& task = tasks[lane];
      if (!lanes.guess(lane)) {
        std::uint8_t* grids = task.found++ ? batch.seconds : batch.firsts;
        write_solution<V>(lanes.copy_of(lane), grids + kCells * task.index);
        ended |= 1u << lane;
      } else if (task.guesses++ == batch.max_guesses) {
        busy &= ~(1u << lane);
      }
    }
    for (; ended; ended &= ended - 1) {
      const int lane = std::countr_zero(ended);
      if (tasks[lane].found < kMultiple && lanes.resume(lane, lane)) continue;
      batch.verdicts[tasks[lane].index] = tasks[lane].found;
      busy &= ~(1u << lane);
    }
  }
}

template <class V, class Q>
void solve_singly(const Batch& batch, Watch& watch) {
  std::memset(batch.verdicts, kUnknown, batch.size);
  for (std::size_t index = 0; index < batch.size; ++index) {
    if (index % kPuzzlesBetweenChecks == kPuzzlesBetweenChecks - 1 && watch.expired(index)) return;
    batch.verdicts[index] = solve_one<V, Q>(batch, index, watch);
  }
}

template <class V, class Q>
void solve(const Batch& batch, Watch& watch) {
  if (batch.size < kFewestForLanes) return solve_singly<V, Q>(batch, watch);
  std::memset(batch.verdicts, kUnknown, batch.size);
  solve_in_lanes<V>(batch, watch);
}

// All lanes share one puzzle's tree: an idle lane takes a branch from a busy one.
template <class V>
Tally count(const std::uint8_t* puzzle, std::uint64_t limit, Watch& watch) {
  Lanes<V> lanes;
  lanes.load(0, puzzle);
  std::uint64_t found = 0;
  for (LaneBits busy = 1, sweeps = 1; busy && found < limit; ++sweeps) {
    if (sweeps % kStepsBetweenChecks == 0 && watch.expired(found)) return {found, false};
    auto [ended, stalled] = lanes.advance(busy);
    lanes.copy_out(stalled);
    for (; stalled; stalled &= stalled - 1) {
      const int lane = std::countr_zero(stalled);
      if (!lanes.guess(lane)) ++found, ended |= 1u << lane;
    }
    for (; ended; ended &= ended - 1) {
      const int lane = std::countr_zero(ended);
      if (!lanes.resume(lane, lane)) busy &= ~(1u << lane);
    }
    for (LaneBits donors = busy; donors && busy != Lanes<V>::kAll; donors &= donors - 1) {
      const int lane = std::countr_one(busy);
      if (lanes.resume(lane, std::countr_zero(donors))) busy |= 1u << lane;
    }
  }
  return {found < limit ? found : limit, true};
}

}  // namespace loshu::sudoku
