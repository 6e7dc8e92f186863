// The scalar steps of a search: reading a puzzle, choosing a guess, and writing a solution.
//
// It is compiled once for each instruction set, so everything here is private to its file.
#pragma once

#include <bit>

#include "sudoku/sweep.hpp"

namespace loshu::sudoku {
namespace {

// Calls `body(word)` for all 27, unrolled.
template <class Body>
inline void for_words(Body body) {
  for_places(
      [&](int row, int column) { for_three([&](int band) { body(word_at(band, row, column)); }); });
}

inline Word word_of(const std::uint8_t* puzzle, int word) {
  const std::uint8_t* cells = puzzle + first_cell(word);
  return kCandidates[0][cells[0]] | kCandidates[1][cells[3]] | kCandidates[2][cells[6]];
}

// A kernel may have a faster one for its V.
template <class V>
LOSHU_FLATTEN inline void write_solution(const Board& board, std::uint8_t* grid) {
  for_words([&](int word) {
    const Word cells = board.words[word] << 1;  // so that a bit's place is its digit
    for_three([&](int field) {
      const int digit = std::countr_zero(cells >> kFieldBits * field);
      grid[first_cell(word) + 3 * field] = static_cast<std::uint8_t>(digit);
    });
  });
}

// The cells with more than kCount candidates. `guard_bits` gives four bits for each lane of V, of
// which the first three are its guards.
template <class V, int kCount>
inline Cells with_more_than(const Board& board) {
  std::uint64_t halves[2] = {};
  for (int word = 0; word < kWords; word += V::kLanes) {
    V cells = V::load(board.words + word);
    for (int taken = 0; taken < kCount; ++taken) cells = beyond_first(cells);
    halves[word / 16] |= guard_bits(cells + V(kFields)) << word % 16 * 4;
  }
  return {halves[0], halves[1]};
}

// The two branches at a cell, as the candidates that each takes from its word.
struct Guess {
  int word;
  Word lowest, others;  // both 0 if the board is solved
};

// Of the cells with two candidates, or else three, or else any, one with many open peers.
template <class V>
inline Guess choose_guess(const Board& board) {
  const Cells open = with_more_than<V, 1>(board);
  if (!(open.low | open.high)) return {};
  const auto open_except = [&](Cells wide) {
    return Cells{open.low ^ wide.low, open.high ^ wide.high};
  };
  Cells fewest = open_except(with_more_than<V, 2>(board));
  if (!(fewest.low | fewest.high)) fewest = open_except(with_more_than<V, 3>(board));
  if (!(fewest.low | fewest.high)) fewest = open;

  // Loops of a fixed length are faster than thorough ones, though they choose a little worse.
  int best = 0;
  const auto consider = [&](int half, std::uint64_t rest, int cells) {
    for (; cells; --cells, rest &= rest - 1) {
      const int bit = std::countr_zero(rest);
      const Cells& peers = kPeers[half][bit];
      const int count = std::popcount(peers.low & open.low) + std::popcount(peers.high & open.high);
      const int score = count * 128 + 64 * half + bit;
      best = score > best ? score : best;
    }
  };
  consider(0, fewest.low, 4);
  consider(1, fewest.high, 3);
  const int word = best >> 2 & 31;
  const Word digits = board.words[word] & kDigits << kFieldBits * (best & 3);
  const Word others = digits & (digits - 1);
  return {word, digits ^ others, others};
}

}  // namespace
}  // namespace loshu::sudoku
