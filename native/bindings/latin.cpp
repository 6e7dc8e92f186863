#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "bindings/bindings.hpp"
#include "latin/peel.hpp"
#include "latin/shuffle.hpp"

namespace loshu::bindings {
namespace {

bool is_latin(std::size_t size, std::span<const std::uint16_t> square) {
  std::vector<bool> in_row(square.size()), in_column(square.size());
  for (std::size_t cell = 0; cell < square.size(); ++cell) {
    const std::size_t symbol = square[cell];
    const std::size_t row = cell / size * size + symbol, column = cell % size * size + symbol;
    if (symbol >= size || in_row[row] || in_column[column]) return false;
    in_row[row] = in_column[column] = true;
  }
  return true;
}

bool shuffle(int size, Array<std::uint16_t> square, std::uint64_t visits, std::uint64_t seed,
             nb::handle deadline) {
  require(size > 0 && square.size() == std::size_t(size) * size);
  require(is_latin(size, span_of(square)));  // or the chain may never reach a proper square
  return watched(deadline, [&](Watch& watch) {
    return latin::shuffle(size, span_of(square), visits, seed, watch);
  });
}

latin::Layer peel(int size, latin::Layer layer, nb::handle deadline) {
  require(size > 0 && size <= latin::kMaxCensusSize);
  for (const auto& [graph, weight] : layer) {
    for (const auto symbols : graph) require(!(symbols >> size));
  }
  return watched(deadline, [&](Watch& watch) { return latin::peel(size, layer, watch); });
}

}  // namespace

void bind_latin(nb::module_& module) {
  using namespace nb::literals;
  module.def("latin_shuffle", shuffle, "size"_a, "square"_a.noconvert(), "visits"_a, "seed"_a,
             "deadline"_a);
  module.def("latin_peel", peel, "size"_a, "layer"_a, "deadline"_a);
}

}  // namespace loshu::bindings
