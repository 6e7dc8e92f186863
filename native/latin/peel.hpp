#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "common/watch.hpp"

namespace loshu::latin {

constexpr int kMaxCensusSize = 9;  // past it, the weights outgrow 64 bits

// A regular bipartite graph: for each column of a square, the symbols that it still lacks.
using Graph = std::array<std::uint16_t, kMaxCensusSize>;
using Layer = std::vector<std::pair<Graph, std::uint64_t>>;

// Fills one more row in every way that gives the first column its least symbol. The graphs that
// are left come relabelled, so that most isomorphic ones are equal and their weights add up.
// Empty if time ran out.
Layer peel(int size, const Layer& layer, Watch& watch);

}  // namespace loshu::latin
