// Aligned pairs and triples: a candidate goes if each way to fill the cells with it would empty a
// neighbour that sees them all.
#pragma once

#include "rating/grid.hpp"

namespace loshu::rating {

bool aligned(const Grid& grid, Move& move, int size);

}  // namespace loshu::rating
