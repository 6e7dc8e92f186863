// The ladder's rungs from 6.5 up: cycles, chains and nets.
#pragma once

#include "common/watch.hpp"
#include "rating/uniqueness.hpp"

namespace loshu::rating {

// A technique that is rated above `tenths` is not tried. A chain's length may still take it above,
// unless the ceiling is firm.
struct Ceiling {
  int tenths;
  bool is_firm = false;
};

// The easiest step among them, or none if each that is within `ceiling` fails.
Found forcing(const Grid& grid, Ceiling ceiling, Watch& watch);

}  // namespace loshu::rating
