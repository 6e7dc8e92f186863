// Each fills in the first move of its technique, and gives whether there is one.
#pragma once

#include "rating/grid.hpp"

namespace loshu::rating {

bool last_cell(const Grid& grid, Move& move);
bool hidden_single(const Grid& grid, Move& move, bool in_lines);
bool naked_single(const Grid& grid, Move& move);
bool intersection(const Grid& grid, Move& move, bool from_lines, bool direct);
bool naked_set(const Grid& grid, Move& move, int size);
bool hidden_set(const Grid& grid, Move& move, int size, bool direct);
bool fish(const Grid& grid, Move& move, int size);
bool wing(const Grid& grid, Move& move, int pivot_size);

}  // namespace loshu::rating
