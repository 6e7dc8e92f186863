#pragma once

namespace loshu::sudoku {

// A box's shape. A band has `rows` rows, and a stack has `columns` columns.
struct Boxes {
  int rows, columns;

  int size() const { return rows * columns; }
  int cells() const { return size() * size(); }
  int stacks() const { return rows; }
  int box_of(int row, int column) const { return row / rows * stacks() + column / columns; }
};

}  // namespace loshu::sudoku
