// Depth-first search in every lane: sweeps are shared, guesses and refills are scalar.
//
// Besides the arithmetic of sweep.hpp, V turns a band's 27 bytes into nine words (`unpack`), and
// the four bit planes of its digits back into bytes (`pack`).
#pragma once

#include <bit>
#include <cstring>
#include <memory>

#include "sudoku/kernel.hpp"
#include "sudoku/sweep.hpp"

namespace loshu::sudoku {

template <class V>
class Lanes {
 public:
  static constexpr unsigned kAll = (1u << V::kLanes) - 1;

  Outcome advance() { return sweep(boards_); }

  void load(int lane, const std::uint8_t* puzzle) {
    for (int band = 0; band < 3; ++band) {
      Word words[9];
      V::unpack(puzzle + 27 * band, words);
      for (int digit = 0; digit < 9; ++digit) at(3 * digit + band, lane) = words[digit];
    }
    depth_[lane] = 0;
    forget_progress(lane);
  }

  void write_solution(int lane, std::uint8_t* grid) {
    for (int band = 0; band < 3; ++band) {
      const auto of = [&](int value) { return at(3 * (value - 1) + band, lane); };
      const Word planes[4] = {of(1) | of(3) | of(5) | of(7) | of(9), of(2) | of(3) | of(6) | of(7),
                              of(4) | of(5) | of(6) | of(7), of(8) | of(9)};
      V::pack(planes, grid + 27 * band);
    }
  }

  // Tries a cell's lowest candidate, and stacks the position without that candidate.
  void guess(int lane) {
    const int cell = choose_cell(lane), band = cell / 32;
    const Word bit = Word{1} << cell % 32;
    Word* saved = stack_[depth_[lane]++].lanes[lane];
    for (int word = 0; word < kWords; ++word) saved[word] = at(word, lane);
    unsigned digits = 0;
    for (int digit = 0; digit < 9; ++digit) {
      Word& cells = at(3 * digit + band, lane);
      digits |= unsigned{(cells & bit) != 0} << digit;
      cells &= ~bit;
    }
    const int word = 3 * std::countr_zero(digits) + band;
    at(word, lane) |= bit;
    saved[word] &= ~bit;
    boards_.open[band][lane] &= ~bit;
  }

  // Moves the latest stacked position of `donor` into `lane`, if there is one.
  bool resume(int lane, int donor) {
    if (depth_[donor] == 0) return false;
    const Word* saved = stack_[--depth_[donor]].lanes[donor];
    for (int word = 0; word < kWords; ++word) at(word, lane) = saved[word];
    forget_progress(lane);
    return true;
  }

 private:
  struct Level {
    Word lanes[V::kLanes][kWords];
  };

  Word& at(int word, int lane) { return boards_.candidates[word][lane]; }

  void forget_progress(int lane) {
    for (auto& band : boards_.open) band[lane] = 0;
  }

  // Of the cells with fewest candidates, the one with most open peers, as 32 * band + bit.
  int choose_cell(int lane) {
    Word cells[3] = {boards_.pairs[0][lane], boards_.pairs[1][lane], boards_.pairs[2][lane]};
    if ((cells[0] | cells[1] | cells[2]) == 0) triples_or_any(lane, cells);
    const std::uint64_t upper = boards_.open[0][lane] | std::uint64_t{boards_.open[1][lane]} << 32;
    const Word lower = boards_.open[2][lane];
    int best = 0;
    const auto consider = [&](int cell) {
      const Peers& peers = kPeers[cell];
      const int open = std::popcount(peers.upper & upper) + std::popcount(peers.lower & lower);
      const int score = open << 7 | cell;
      best = score > best ? score : best;
    };
    for (auto rest = cells[0] | std::uint64_t{cells[1]} << 32; rest; rest &= rest - 1) {
      consider(std::countr_zero(rest));
    }
    for (Word rest = cells[2]; rest; rest &= rest - 1) consider(64 + std::countr_zero(rest));
    return best & 127;
  }

  void triples_or_any(int lane, Word (&cells)[3]) {
    for (int band = 0; band < 3; ++band) {
      Word one = 0, two = 0, three = 0, four = 0;
      for (int word = band; word < kWords; word += 3) {
        four |= three & at(word, lane);
        three |= two & at(word, lane);
        two |= one & at(word, lane);
        one |= at(word, lane);
      }
      cells[band] = three & ~four;
    }
    if (cells[0] | cells[1] | cells[2]) return;
    for (int band = 0; band < 3; ++band) cells[band] = boards_.open[band][lane];
  }

  Boards<V> boards_{};
  int depth_[V::kLanes] = {};
  // Each guess settles a cell, which bounds the depth.
  std::unique_ptr<Level[]> stack_{new Level[kCells]};
};

inline constexpr unsigned kSweepsBetweenChecks = 1024;

// A lane keeps its puzzle to the end, so an answer never depends on the rest of the batch.
template <class V>
void solve(const Batch& batch, Watch& watch) {
  struct Task {
    std::size_t index;
    std::uint32_t guesses;
    std::uint8_t found;
  };
  Lanes<V> lanes;
  Task tasks[V::kLanes] = {};
  unsigned busy = 0;
  std::size_t next = 0;
  std::memset(batch.verdicts, kUnknown, batch.size);

  for (unsigned sweeps = 1;; ++sweeps) {
    for (unsigned idle = Lanes<V>::kAll & ~busy; idle && next < batch.size; idle &= idle - 1) {
      const int lane = std::countr_zero(idle);
      lanes.load(lane, batch.puzzles + kCells * next);
      tasks[lane] = {next++, 0, 0};
      busy |= 1u << lane;
    }
    if (!busy || (sweeps % kSweepsBetweenChecks == 0 && watch.expired(next))) return;

    const Outcome outcome = lanes.advance();
    for (unsigned rest = outcome.solved & busy; rest; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      Task& task = tasks[lane];
      std::uint8_t* grids = task.found++ ? batch.seconds : batch.firsts;
      lanes.write_solution(lane, grids + kCells * task.index);
    }
    for (unsigned rest = (outcome.solved | outcome.dead) & busy; rest; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      if (tasks[lane].found < kMultiple && lanes.resume(lane, lane)) continue;
      batch.verdicts[tasks[lane].index] = tasks[lane].found;
      busy &= ~(1u << lane);
    }
    for (unsigned rest = outcome.stalled & busy; rest; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      if (tasks[lane].guesses++ < batch.max_guesses) {
        lanes.guess(lane);
      } else {
        busy &= ~(1u << lane);
      }
    }
  }
}

// All lanes share one puzzle's tree: an idle lane takes a branch from a busy one.
template <class V>
Tally count(const std::uint8_t* puzzle, std::uint64_t limit, Watch& watch) {
  Lanes<V> lanes;
  lanes.load(0, puzzle);
  std::uint64_t found = 0;
  for (unsigned busy = 1, sweeps = 1; busy && found < limit; ++sweeps) {
    if (sweeps % kSweepsBetweenChecks == 0 && watch.expired(found)) return {found, false};
    const Outcome outcome = lanes.advance();
    found += std::popcount(outcome.solved & busy);
    for (unsigned rest = outcome.stalled & busy; rest; rest &= rest - 1) {
      lanes.guess(std::countr_zero(rest));
    }
    for (unsigned rest = (outcome.solved | outcome.dead) & busy; rest; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      if (!lanes.resume(lane, lane)) busy &= ~(1u << lane);
    }
    for (unsigned donors = busy; donors && busy != Lanes<V>::kAll; donors &= donors - 1) {
      const int lane = std::countr_one(busy);
      if (lanes.resume(lane, std::countr_zero(donors))) busy |= 1u << lane;
    }
  }
  return {found < limit ? found : limit, true};
}

}  // namespace loshu::sudoku
