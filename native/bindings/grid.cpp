#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "bindings/bindings.hpp"
#include "grid/leftovers.hpp"
#include "grid/refutation.hpp"
#include "grid/solver.hpp"

namespace loshu::bindings {
namespace {

using namespace grid;
using Masks = Array<const Mask>;
using Numbers = Array<const int>;
using SumArguments = std::tuple<int, Cells, std::vector<int>, int>;
using MachineArguments = std::pair<Numbers, Array<const std::uint8_t>>;
using WordArguments = std::tuple<int, Cells, int>;

// A solver, with the sums that it was given and those that it derived.
struct GridSolver : Solver {
  GridSolver(Problem problem, std::vector<Leftover> sums)
      : Solver(std::move(problem)), sums(std::move(sums)) {}
  std::vector<Leftover> sums;
};

// Lists of units, each ended by -1. The first is the boxes, and the others are the areas.
Areas areas_in(std::span<const int> numbers, const Problem& problem) {
  std::vector<std::vector<int>> lists(1);
  for (const int unit : numbers) {
    require(unit >= -1 && unit < std::ssize(problem.units) &&
            std::ssize(lists.back()) <= problem.size);
    unit < 0 ? void(lists.emplace_back()) : lists.back().push_back(unit);
  }
  return {{lists.begin() + 1, lists.end()}, lists[0]};
}

void construct(GridSolver* solver, int size, Array<const std::uint16_t> units, Numbers areas,
               std::vector<Cells> differents, std::vector<SumArguments> sums,
               const std::vector<MachineArguments>& machines, std::vector<WordArguments> words) {
  Problem problem(size, span_of(units));
  const int constraints = int(differents.size() + sums.size() + words.size());
  for (Cells& cells : differents) problem.add_different(std::move(cells));
  for (const auto& machine : machines) {
    const auto moves = span_of(machine.first);
    const auto accepting = span_of(machine.second);
    problem.add_machine({{moves.begin(), moves.end()}, {accepting.begin(), accepting.end()}});
  }
  for (auto& [source, cells, machine] : words) problem.add_word(source, std::move(cells), machine);
  std::vector<Equation> stated;
  for (auto& [source, cells, weights, total] : sums) {
    problem.add_sum(
        stated.emplace_back(Equation{source, std::move(cells), std::move(weights), total}));
  }
  std::vector<Leftover> all =
      leftovers(problem, stated, areas_in(span_of(areas), problem), constraints);
  for (const Leftover& each : all) problem.add_sum(each.sum);
  for (Equation& sum : stated) all.push_back({std::move(sum), {}, {}});
  new (solver) GridSolver(std::move(problem), std::move(all));
}

// For each sum: its source, its groups with their weights, its total, its units and its cages.
nb::list sums_of(const GridSolver& solver) {
  nb::list sums;
  for (const auto& [sum, units, cages] : solver.sums) {
    nb::list groups;
    for (const auto& [weight, cells] : solver.problem.groups_of(sum))
      groups.append(nb::make_tuple(weight, cells));
    sums.append(nb::make_tuple(sum.source, groups, sum.total, units, cages));
  }
  return sums;
}

std::span<const Mask> checked(const GridSolver& solver, const Masks& candidates) {
  require(candidates.size() == std::size_t(solver.problem.cells));
  return span_of(candidates);
}

std::optional<std::vector<Mask>> propagate(const GridSolver& solver, Masks candidates) {
  Store store(solver.model(), solver.problem.without_givens(checked(solver, candidates)));
  nb::gil_scoped_release released;
  if (!store.propagate()) return std::nullopt;
  return std::vector<Mask>(store.domains().begin(), store.domains().begin() + candidates.size());
}

// The names are those of the 9x9 kernels. "none" leaves the learning search alone.
StartLanes lanes_named(const std::string& name) {
  const StartLanes lanes = name == "avx512"      ? avx512_lanes()
                           : name == "avx2"      ? avx2_lanes()
                           : name == "vector128" ? vector128_lanes()
                           : name == "portable"  ? portable_lanes()
                                                 : nullptr;
  if (!lanes && name != "none") throw nb::value_error("this processor has no such kernel");
  return lanes;
}

nb::tuple search(const std::string& kernel, const GridSolver& solver, Masks candidates,
                 std::uint64_t limit, bool keep, nb::handle deadline) {
  const StartLanes lanes = lanes_named(kernel);
  const auto masks = checked(solver, candidates);
  std::vector<std::uint8_t> solutions;
  const Tally tally = watched(deadline, [&](Watch& watch) {
    return solver.search(masks, {limit, keep}, lanes, solutions, watch);
  });
  return nb::make_tuple(tally.count, tally.finished, nb::bytes(solutions.data(), solutions.size()));
}

// As the tuples that loshu.grid.explaining.techniques.contradictions reads.
nb::object to_python(const Refutation& proof) {
  nb::list steps;
  for (const auto& [kind, number, cell, values, lemma] : proof.steps) {
    steps.append(
        nb::make_tuple(int(kind), number, cell, values, lemma ? to_python(*lemma) : nb::none()));
  }
  return nb::make_tuple(proof.cell, proof.value + 1, proof.length, steps);
}

// Those that are no longer than the shortest or, with `every`, all. With `possible`, one that
// nests.
nb::object refutations(const GridSolver& solver, Masks candidates, bool every,
                       std::optional<Masks> possible, nb::handle deadline) {
  const auto masks = checked(solver, candidates),
             kept = checked(solver, possible.value_or(candidates));
  const auto found = watched(deadline, [&](Watch& watch) {
    return possible ? refute_nested(solver.model(), masks, kept, watch)
                    : refute_each(solver.model(), masks, watch);
  });
  if (!found) return nb::none();
  nb::list proofs;
  const auto shortest = std::ranges::min_element(*found, {}, &Refutation::length);
  for (const Refutation& proof : *found) {
    if (every || proof.length == shortest->length) proofs.append(to_python(proof));
  }
  return proofs;
}

}  // namespace

void bind_grid(nb::module_& module) {
  using namespace nb::literals;
  nb::set_leak_warnings(false);  // solvers stay in Python's caches until the process ends
  nb::class_<GridSolver>(module, "GridSolver")
      .def("__init__", construct, "size"_a, "units"_a, "areas"_a, "differents"_a, "sums"_a,
           "machines"_a, "words"_a);
  module.def("grid_sums", sums_of, "solver"_a);
  module.def("grid_propagate", propagate, "solver"_a, "candidates"_a);
  module.def("grid_search", search, "kernel"_a, "solver"_a, "candidates"_a, "limit"_a, "keep"_a,
             "deadline"_a);
  module.def("grid_refute", refutations, "solver"_a, "candidates"_a, "every"_a, "possible"_a.none(),
             "deadline"_a);
}

}  // namespace loshu::bindings
