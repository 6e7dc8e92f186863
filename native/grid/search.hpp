// Search with clause learning, for any model.
#pragma once

#include "common/watch.hpp"
#include "grid/model.hpp"

namespace loshu::grid {

// Counts solutions up to `limit`, appending the cells of each to `solutions` unless that is null.
Tally search(const Model& model, std::span<const Mask> candidates, std::uint64_t limit,
             std::vector<std::uint8_t>* solutions, Watch& watch);

}  // namespace loshu::grid
