// One round of deduction on every lane at once, without a branch. See layout.hpp for the bits.
//
// V is a vector of words, one lane a puzzle, with &, |, ^, +, -, shifts, `without`, `zeros` (a
// bit for each lane that is 0) and `spread` (row 0 copied to all three rows).
#pragma once

#include "sudoku/layout.hpp"

// GCC otherwise leaves calls to the vector's operators in the sweep, and runs ten times slower.
#ifdef __GNUC__
#define LOSHU_FLATTEN [[gnu::flatten]]
#else
#define LOSHU_FLATTEN
#endif

namespace loshu::sudoku {

template <class V>
struct alignas(64) Boards {
  Word candidates[kWords][V::kLanes];
  Word open[3][V::kLanes];   // cells with several candidates
  Word pairs[3][V::kLanes];  // cells with exactly two
};

// A bit for each lane. A lane that is in none of the three has made progress.
struct Outcome {
  unsigned dead, solved, stalled;
};

// All the cells of each row whose guard is set in `sum`.
template <class V>
inline V carried_rows(V sum) {
  const V guards = sum & V(kGuards);
  return guards - (guards >> 9);
}

// Where a row has cells in `singles`, keeps the first alone. A second such cell so loses its
// only candidate, which is how the clash comes to light.
template <class V>
inline V place_singles(V cells, V singles) {
  const V sum = singles + V(kBand);
  return without(cells, without(carried_rows(sum), without(singles, sum)));
}

// The cells that are alone in their row.
template <class V>
inline V row_singles(V cells) {
  const V beyond_first = cells & (cells + V(kBand));
  return without(cells, carried_rows(beyond_first + V(kBand)));
}

template <class V>
inline V next_row(V word) {
  return word >> 10 | word << 20;
}

// Locked candidates. `word` holds three 3x3 patterns, whose rows are the word's rows and whose
// columns lie kStep bits apart, from `kFirst` on. A digit takes one entry from each row and each
// column of a pattern, so an entry stays only if it lies on such a permutation.
template <int kStep, Word kFirst, class V>
inline V on_a_permutation(V word) {
  constexpr Word kSecond = kFirst << kStep, kThird = kSecond << kStep;
  const V next = (word >> kStep & V(kFirst | kSecond)) | (word << 2 * kStep & V(kThird));
  const V last = (word >> 2 * kStep & V(kFirst)) | (word << kStep & V(kSecond | kThird));
  return word & next_row((next & next_row(last)) | (last & next_row(next)));
}

// Rows against boxes. Band b's pattern has its entries at bit b of each box's part of a row.
template <class V>
inline void lock_bands(V& top, V& middle, V& bottom) {
  const auto squeeze = [](V band) { return (band | band >> 1 | band >> 2) & V(kBoxStarts); };
  const auto widen = [](V pattern) {
    const V starts = pattern & V(kBoxStarts);
    return (starts << 3) - starts;
  };
  const V kept = on_a_permutation<3, in_each_row(0b111)>(squeeze(top) | squeeze(middle) << 1 |
                                                         squeeze(bottom) << 2);
  top = top & widen(kept);
  middle = middle & widen(kept >> 1);
  bottom = bottom & widen(kept >> 2);
}

template <class V>
inline V columns_of(V band) {
  return (band | band >> 10 | band >> 20) & V(kRow);
}

// Columns against boxes. Row b of the patterns holds band b's columns. Returns the columns in
// which the digit still has a place.
template <class V>
inline V lock_stacks(V& top, V& middle, V& bottom) {
  const V kept = on_a_permutation<1, kBoxStarts>(columns_of(top) | columns_of(middle) << 10 |
                                                 columns_of(bottom) << 20);
  const V upper = kept & V(kRow), centre = kept >> 10 & V(kRow), lower = kept >> 20;
  top = top & spread(upper);
  middle = middle & spread(centre);
  bottom = bottom & spread(lower);
  return upper | centre | lower;
}

// Clearing a single's row is enough: locked candidates then clears its box and its column. In
// the same way every hidden single ends as a single of its row.
template <class V>
LOSHU_FLATTEN Outcome sweep(Boards<V>& boards) {
  V later[kWords];  // the candidates of all higher digits
  for (int band = 0; band < 3; ++band) {
    V seen(0);
    for (int word = 24 + band; word >= 0; word -= 3) {
      later[word] = seen;
      seen = seen | V::load(boards.candidates[word]);
    }
  }

  V own[kWords];  // where each digit is placed
  V earlier[3] = {V(0), V(0), V(0)}, placed[3] = {V(0), V(0), V(0)};
  V columns(kRow);
  for (int word = 0; word < kWords; word += 3) {
    const auto fetch = [&](int band) {
      const V cells = without(V::load(boards.candidates[word + band]), placed[band]);
      return place_singles(cells, without(cells, earlier[band] | later[word + band]));
    };
    const auto commit = [&](int band, V cells) {
      cells.store(boards.candidates[word + band]);
      own[word + band] = row_singles(cells);
      placed[band] = placed[band] | own[word + band];
      earlier[band] = earlier[band] | cells;
    };
    V top = fetch(0), middle = fetch(1), bottom = fetch(2);
    lock_bands(top, middle, bottom);
    columns = columns & lock_stacks(top, middle, bottom);
    commit(0, top);
    commit(1, middle);
    commit(2, bottom);
  }

  V filled(kBand), changed(0), open(0);
  for (int band = 0; band < 3; ++band) {
    V one(0), two(0), three(0);  // cells with at least so many candidates
    for (int word = band; word < kWords; word += 3) {
      const V cells = without(V::load(boards.candidates[word]), placed[band]) | own[word];
      cells.store(boards.candidates[word]);
      three = three | (two & cells);
      two = two | (one & cells);
      one = one | cells;
    }
    filled = filled & one;
    changed = changed | (two ^ V::load(boards.open[band]));
    open = open | two;
    two.store(boards.open[band]);
    without(two, three).store(boards.pairs[band]);
  }

  // With 81 cells placed, each digit has one in every row. It has passed lock_stacks with all
  // nine columns, so it also has one in every column and box.
  const unsigned alive = zeros((filled ^ V(kBand)) | (columns ^ V(kRow)));
  const unsigned full = zeros((placed[0] & placed[1] & placed[2]) ^ V(kBand));
  return {~alive, alive & full, alive & zeros(changed) & ~zeros(open)};
}

}  // namespace loshu::sudoku
