// Depth-first search of one puzzle, whose whole position stays in nine short vectors:
//
//   lane   0          1             2             3
//          top band   middle band   bottom band   ignored
//
// Besides the arithmetic of sweep.hpp, Q has `next_band`, which turns the first three lanes, and
// loads and stores at any address. The tree is the very one that lanes.hpp searches, so that an
// answer does not depend on which of the two gave it.
#pragma once

#include "sudoku/board.hpp"
#include "sudoku/kernel.hpp"

namespace loshu::sudoku {

inline constexpr int kMaxDepth = kCells + 1;  // since each guess settles a cell
inline constexpr unsigned kStepsBetweenChecks = 1024, kPuzzlesBetweenChecks = 16;

// Deduces until nothing changes. False at a dead end.
template <class Q>
inline bool settle(Band<Q>& band) {
  constexpr unsigned kBands = 0b111;
  for (;;) {
    const Band<Q> before = band;
    Lines<Q> one = band.columns(), other;
    for_three([&](int column) {
      one.at[column] = next_band(one.at[column]);
      other.at[column] = next_band(one.at[column]);
    });
    if (~zeros(narrow(band, one, other)) & kBands) return false;
    Q changed(0);
    for_places([&](int r, int c) { changed = changed | (band.at[r][c] ^ before.at[r][c]); });
    if (!(~zeros(changed) & kBands)) return true;
  }
}

// The same, for a board in memory.
template <class Q>
LOSHU_FLATTEN bool settle(Board& board) {
  Band<Q> band;
  for_places([&](int r, int c) { band.at[r][c] = Q::load(board.words + word_at(0, r, c)); });
  if (!settle(band)) return false;
  // Each store covers the ignored lane of the one before.
  for_places([&](int r, int c) { band.at[r][c].store(board.words + word_at(0, r, c)); });
  for (int word = kWords; word < 32; ++word) board.words[word] = 0;
  return true;
}

template <class V, class Q>
Verdict solve_one(const Batch& batch, std::size_t index, Watch& watch) {
  Board stack[kMaxDepth];
  stack[0] = {};
  for_words(
      [&](int word) { stack[0].words[word] = word_of(batch.puzzles + kCells * index, word); });
  std::uint32_t guesses = 0;
  std::uint8_t found = 0;
  for (int top = 0; top >= 0 && found < kMultiple;) {
    Board& board = stack[top];
    if (!settle<Q>(board)) {
      --top;
    } else if (const Guess guess = choose_guess<V>(board); !guess.lowest) {
      write_solution<V>(board, (found++ ? batch.seconds : batch.firsts) + kCells * index);
      --top;
    } else {
      if (guesses++ == batch.max_guesses) return kUnknown;
      if (guesses % kStepsBetweenChecks == 0 && watch.expired(index)) return kUnknown;
      stack[++top] = board;
      stack[top].words[guess.word] ^= guess.others;
      board.words[guess.word] ^= guess.lowest;
    }
  }
  return static_cast<Verdict>(found);
}

}  // namespace loshu::sudoku
