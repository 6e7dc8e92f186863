#pragma once

#include <cstdint>
#include <span>

#include "common/watch.hpp"

namespace loshu::latin {

// Runs Jacobson and Matthews's chain on a Latin square of symbols from 0, in place, until it has
// been at `visits` proper squares. Counting those, and not the moves, is what makes it uniform.
// False if time ran out.
bool shuffle(int size, std::span<std::uint16_t> square, std::uint64_t visits, std::uint64_t seed,
             Watch& watch);

}  // namespace loshu::latin
