#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include "bindings/bindings.hpp"
#include "grid/search.hpp"

namespace loshu::bindings {
namespace {

using grid::Mask;
using Units = Array<const std::uint16_t>;
using Masks = Array<const Mask>;

std::optional<std::vector<Mask>> propagate(int size, Units units, Masks candidates) {
  nb::gil_scoped_release released;
  grid::Search search(size, span_of(units), span_of(candidates));
  if (!search.propagate()) return std::nullopt;
  return std::vector<Mask>(search.candidates().begin(), search.candidates().end());
}

nb::tuple search(int size, Units units, Masks candidates, std::uint64_t limit,
                 std::uint64_t patience, bool keep, nb::handle deadline) {
  std::vector<std::uint8_t> solutions;
  const Tally tally = watched(deadline, [&](Watch& watch) {
    grid::Search search(size, span_of(units), span_of(candidates));
    return search.run(limit, patience, keep ? &solutions : nullptr, watch);
  });
  return nb::make_tuple(tally.count, tally.finished, nb::bytes(solutions.data(), solutions.size()));
}

}  // namespace

void bind_grid(nb::module_& module) {
  using namespace nb::literals;
  module.def("grid_propagate", propagate, "size"_a, "units"_a, "candidates"_a);
  module.def("grid_search", search, "size"_a, "units"_a, "candidates"_a, "limit"_a, "patience"_a,
             "keep"_a, "deadline"_a);
}

}  // namespace loshu::bindings
