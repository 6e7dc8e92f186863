#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "bindings/bindings.hpp"
#include "grid/search.hpp"
#include "grid/store.hpp"

namespace loshu::bindings {
namespace {

using grid::Mask;
using grid::Model;
using Cells = std::vector<int>;
using Masks = Array<const Mask>;

void construct(Model* model, int size, Array<const std::uint16_t> units, bool apart) {
  new (model) Model(size, span_of(units), apart);
}

void add_sum(Model& model, int source, std::vector<std::pair<int, Cells>> pairs, int total) {
  std::vector<grid::Group> groups;
  for (auto& [weight, cells] : pairs) groups.push_back({weight, std::move(cells)});
  model.add_sum(source, groups, total);
}

int add_machine(Model& model, Array<const int> moves, Array<const std::uint8_t> accepting) {
  const auto next = span_of(moves);
  const auto ends = span_of(accepting);
  return model.add_machine({{next.begin(), next.end()}, {ends.begin(), ends.end()}});
}

std::optional<std::vector<Mask>> propagate(const Model& model, Masks candidates) {
  grid::Store store(model, span_of(candidates));
  nb::gil_scoped_release released;
  if (!store.propagate()) return std::nullopt;
  return std::vector<Mask>(store.domains().begin(), store.domains().begin() + model.cells);
}

nb::tuple search(const Model& model, Masks candidates, std::uint64_t limit, bool keep,
                 nb::handle deadline) {
  std::vector<std::uint8_t> solutions;
  const Tally tally = watched(deadline, [&](Watch& watch) {
    return grid::search(model, span_of(candidates), limit, keep ? &solutions : nullptr, watch);
  });
  return nb::make_tuple(tally.count, tally.finished, nb::bytes(solutions.data(), solutions.size()));
}

}  // namespace

void bind_grid(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Model>(module, "GridModel")
      .def("__init__", construct, "size"_a, "units"_a, "apart"_a)
      .def(
          "add_different", [](Model& model, const Cells& cells) { model.add_different(cells); },
          "cells"_a)
      .def("add_sum", add_sum, "source"_a, "groups"_a, "total"_a)
      .def("add_machine", add_machine, "moves"_a, "accepting"_a)
      .def(
          "add_word",
          [](Model& model, int source, const Cells& cells, int machine, bool all_differ) {
            model.add_word(source, cells, machine, all_differ);
          },
          "source"_a, "cells"_a, "machine"_a, "all_differ"_a)
      .def("finish", &Model::finish)
      .def("propagate", propagate, "candidates"_a)
      .def("search", search, "candidates"_a, "limit"_a, "keep"_a, "deadline"_a);
}

}  // namespace loshu::bindings
