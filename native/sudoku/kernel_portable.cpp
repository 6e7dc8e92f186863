// The lanes in standard C++. Compilers turn these loops into the platform's own vectors.
#include "sudoku/lanes.hpp"

namespace loshu::sudoku {
namespace {

struct Vector {
  static constexpr int kLanes = 4;
  Word lanes[kLanes];

  Vector() = default;
  explicit Vector(Word word) {
    for (Word& lane : lanes) lane = word;
  }

  static Vector load(const Word* from) {
    Vector vector;
    for (int i = 0; i < kLanes; ++i) vector.lanes[i] = from[i];
    return vector;
  }

  void store(Word* to) const {
    for (int i = 0; i < kLanes; ++i) to[i] = lanes[i];
  }

  static void unpack(const std::uint8_t* cells, Word (&words)[9]) {
    Word by_value[16] = {};
    for (int cell = 0; cell < 27; ++cell) {
      by_value[cells[cell] < 10 ? cells[cell] : 10] |= Word{1} << bit_of(cell);
    }
    for (int digit = 0; digit < 9; ++digit) words[digit] = by_value[digit + 1] | by_value[0];
  }

  static void pack(const Word (&planes)[4], std::uint8_t* cells) {
    for (int cell = 0; cell < 27; ++cell) {
      Word value = 0;
      for (int plane = 0; plane < 4; ++plane) value |= (planes[plane] >> bit_of(cell) & 1) << plane;
      cells[cell] = static_cast<std::uint8_t>(value);
    }
  }
};

template <class Operation>
inline Vector each(Vector a, Vector b, Operation operation) {
  for (int i = 0; i < Vector::kLanes; ++i) a.lanes[i] = operation(a.lanes[i], b.lanes[i]);
  return a;
}

inline Vector operator&(Vector a, Vector b) { return each(a, b, std::bit_and<Word>()); }
inline Vector operator|(Vector a, Vector b) { return each(a, b, std::bit_or<Word>()); }
inline Vector operator^(Vector a, Vector b) { return each(a, b, std::bit_xor<Word>()); }
inline Vector operator+(Vector a, Vector b) { return each(a, b, std::plus<Word>()); }
inline Vector operator-(Vector a, Vector b) { return each(a, b, std::minus<Word>()); }

inline Vector operator<<(Vector a, int bits) {
  for (Word& lane : a.lanes) lane <<= bits;
  return a;
}

inline Vector operator>>(Vector a, int bits) {
  for (Word& lane : a.lanes) lane >>= bits;
  return a;
}

inline Vector without(Vector a, Vector b) { return a & (b ^ Vector(~Word{0})); }
inline Vector spread(Vector row) { return row | row << 10 | row << 20; }

inline unsigned zeros(Vector a) {
  unsigned mask = 0;
  for (int i = 0; i < Vector::kLanes; ++i) mask |= unsigned{a.lanes[i] == 0} << i;
  return mask;
}

constexpr Kernel kKernel = {solve<Vector>, count<Vector>};

}  // namespace

const Kernel* portable_kernel() { return &kKernel; }

}  // namespace loshu::sudoku
