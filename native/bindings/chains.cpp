#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings/bindings.hpp"
#include "chains/search.hpp"
#include "rating/ladder.hpp"

namespace loshu::bindings {
namespace {

using namespace chains;

// As the tuples that loshu.sudoku.techniques.proofs reads.
nb::object to_python(const Graph& graph, const ProofPtr& proof) {
  if (!proof) return nb::none();
  const auto literal = [&](int own) { return 2 * graph.candidate_name(own / 2) + own % 2; };
  const auto group = [&](int own) { return own < 0 ? own : graph.group_name(own); };
  nb::list conclusions, bases, cases;
  for (const int conclusion : proof->conclusions) conclusions.append(literal(conclusion));
  for (const int base : proof->bases) bases.append(group(base));
  for (const Case& each : proof->cases) {
    nb::list links;
    for (const Link& link : each.links) {
      links.append(nb::make_tuple(literal(link.literal), group(link.group), link.parents,
                                  to_python(graph, link.proof)));
    }
    cases.append(nb::make_tuple(links, each.clashes));
  }
  return nb::make_tuple(proof->kind == Kind::kCycle, proof->nodes, conclusions, bases, cases);
}

// None if time runs out.
template <class Kernel>
auto in_time(nb::handle deadline, Kernel kernel) {
  return watched(deadline, [&](Watch& watch) -> std::optional<decltype(kernel(watch))> {
    try {
      return kernel(watch);
    } catch (const OutOfTime&) {
      return std::nullopt;
    }
  });
}

nb::object search(int size, Array<const std::uint16_t> units, Array<const Mask> masks, int shape,
                  bool cells, bool places, int level, bool every, std::uint64_t patience,
                  nb::handle deadline) {
  const Query query{Shape(shape), cells, places, level};
  require(shape >= 0 && query.shape <= Shape::kDynamic);
  require(level == 0 || (level > 0 && query.shape == Shape::kDynamic));
  const Graph graph(size, span_of(units), span_of(masks));
  const auto found = in_time(deadline, [&](Watch& watch) {
    Effort effort{watch, patience};
    return find(graph, query, every ? Wanted::kEvery : Wanted::kBest, effort);
  });
  if (!found) return nb::none();
  nb::list proofs;
  for (const ProofPtr& proof : *found) proofs.append(to_python(graph, proof));
  return proofs;
}

auto climb(int size, Array<const std::uint16_t> units, const std::vector<int>& kinds,
           Array<const std::uint8_t> givens, Array<const Mask> masks, int ceiling,
           nb::handle deadline) {
  return in_time(deadline, [&](Watch& watch) {
    const rating::Layout layout(size, span_of(units), kinds);
    rating::Grid grid(layout, span_of(givens), span_of(masks));
    auto steps = rating::climb(grid, {ceiling}, watch);
    return std::pair(std::move(steps), !grid.unsolved.any());
  });
}

// For puzzles end to end. One has no tally if it stops short, or takes more than `seconds`.
auto tally(int size, Array<const std::uint16_t> units, const std::vector<int>& kinds,
           Array<const std::uint8_t> givens, int ceiling, double seconds, nb::handle deadline,
           bool is_firm) {
  require(size > 0 && size <= rating::kMaxSize && givens.size() % (size * size) == 0);
  const std::vector<Mask> anything(size * size, ~Mask{0});
  return in_time(deadline, [&](Watch& watch) {
    const rating::Layout layout(size, span_of(units), kinds);
    std::vector<std::optional<std::vector<rating::Use>>> tallies;
    const auto look = [&](std::uint64_t) {
      if (watch.expired(0)) throw OutOfTime();
    };
    for (auto rest = span_of(givens); !rest.empty(); rest = rest.subspan(anything.size())) {
      rating::Grid grid(layout, rest.first(anything.size()), anything);
      Watch own(seconds, look);
      try {
        tallies.push_back(rating::tally(grid, {ceiling, is_firm}, own));
      } catch (const OutOfTime&) {
        tallies.emplace_back();
      }
      look(0);
    }
    return tallies;
  });
}

}  // namespace

void bind_chains(nb::module_& module) {
  using namespace nb::literals;
  module.def("sudoku_chains", search, "size"_a, "units"_a, "masks"_a, "shape"_a, "cells"_a,
             "places"_a, "level"_a, "every"_a, "patience"_a, "deadline"_a);
  module.def("sudoku_climb", climb, "size"_a, "units"_a, "kinds"_a, "givens"_a, "masks"_a,
             "ceiling"_a, "deadline"_a);
  module.def("sudoku_tally_steps", tally, "size"_a, "units"_a, "kinds"_a, "givens"_a, "ceiling"_a,
             "seconds"_a, "deadline"_a, "is_firm"_a = false);
}

}  // namespace loshu::bindings
