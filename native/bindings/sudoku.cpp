#include "bindings/sudoku.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "sudoku/kernel.hpp"
#include "sudoku/lines.hpp"
#include "sudoku/random_grids.hpp"

namespace loshu::bindings {
namespace {

using sudoku::kCells;
using Input = Array<const std::uint8_t>;
using Output = Array<std::uint8_t>;

// The fastest first.
std::array<std::pair<const char*, const sudoku::Kernel*>, 4> named_kernels() {
  return {{{"avx512", sudoku::avx512_kernel()},
           {"avx2", sudoku::avx2_kernel()},
           {"vector128", sudoku::vector128_kernel()},
           {"portable", sudoku::portable_kernel()}}};
}

std::vector<std::string> kernels() {
  std::vector<std::string> names;
  for (const auto& [name, kernel] : named_kernels()) {
    if (kernel) names.emplace_back(name);
  }
  return names;
}

const sudoku::Kernel& kernel_named(const std::string& wanted) {
  for (const auto& [name, kernel] : named_kernels()) {
    if (kernel && name == wanted) return *kernel;
  }
  throw nb::value_error("this processor has no such kernel");
}

void require_grids(std::size_t bytes, std::size_t grids) {
  if (bytes != kCells * grids) throw nb::value_error("an array needs 81 bytes for each grid");
}

void solve(const std::string& kernel, Input puzzles, Output verdicts, Output firsts, Output seconds,
           std::uint32_t max_guesses, nb::handle deadline, bool singly) {
  for (const auto bytes : {puzzles.size(), firsts.size(), seconds.size()}) {
    require_grids(bytes, verdicts.size());
  }
  if (verdicts.size() == 0) return;
  const sudoku::Batch batch = {puzzles.data(), verdicts.size(), verdicts.data(),
                               firsts.data(),  seconds.data(),  max_guesses};
  const sudoku::Kernel& chosen = kernel_named(kernel);
  const auto run = singly ? chosen.solve_singly : chosen.solve;
  watched(deadline, [&](Watch& watch) { run(batch, watch); });
}

nb::tuple count(const std::string& kernel, Input puzzle, std::uint64_t limit, nb::handle deadline) {
  require_grids(puzzle.size(), 1);
  const Tally tally = watched(deadline, [&](Watch& watch) {
    return kernel_named(kernel).count(puzzle.data(), limit, watch);
  });
  return nb::make_tuple(tally.count, tally.finished);
}

bool dig(const std::string& kernel, Output puzzles, Input floors, Input orders,
         const std::vector<std::vector<std::uint8_t>>& orbits, nb::handle deadline) {
  require_grids(puzzles.size(), floors.size());
  require(orders.size() == floors.size() * orbits.size());
  std::vector<std::uint8_t> cells, starts = {0};
  for (const auto& orbit : orbits) {
    for (const auto cell : orbit) {
      require(cell < kCells && std::ranges::count(cells, cell) == 0);
      cells.push_back(cell);
    }
    require(!orbit.empty());
    starts.push_back(static_cast<std::uint8_t>(cells.size()));
  }
  // A private copy, since the kernel indexes by it.
  const std::vector<std::uint8_t> order(orders.data(), orders.data() + orders.size());
  for (const auto orbit : order) require(orbit < orbits.size());
  const sudoku::Digging job = {puzzles.data(), floors.size(), floors.data(), order.data(),
                               orbits.size(),  cells.data(),  starts.data()};
  return watched(deadline, [&](Watch& watch) { return kernel_named(kernel).dig(job, watch); });
}

nb::tuple scan_lines(Input text, const std::string& words, const std::string& delimiter,
                     std::size_t place, std::size_t columns) {
  nb::bytearray grids(nullptr, text.size());
  auto* const out = static_cast<std::uint8_t*>(grids.data());
  sudoku::Scan scan;
  {
    nb::gil_scoped_release released;
    const std::string_view view(reinterpret_cast<const char*>(text.data()), text.size());
    scan = sudoku::scan_lines(view, words, {delimiter[0], place, columns}, out);
  }
  grids.resize(kCells * scan.puzzles);
  return nb::make_tuple(grids, scan.puzzles, scan.bytes);
}

nb::bytearray write_results(bool as_json, std::uint64_t first_index, Input verdicts, Input firsts,
                            Input seconds) {
  for (const auto bytes : {firsts.size(), seconds.size()}) require_grids(bytes, verdicts.size());
  // A private copy, since another thread could change a verdict after it is checked.
  const std::vector<std::uint8_t> codes(verdicts.data(), verdicts.data() + verdicts.size());
  for (const auto code : codes) require(code < 4);
  nb::bytearray text(nullptr, codes.size() * sudoku::kResultBytes);
  char* const start = static_cast<char*>(text.data());
  char* end = start;
  {
    nb::gil_scoped_release released;
    for (std::size_t i = 0; i < codes.size(); ++i) {
      end = sudoku::write_result(end, as_json, first_index + i, codes[i],
                                 firsts.data() + kCells * i, seconds.data() + kCells * i);
    }
  }
  text.resize(end - start);
  return text;
}

nb::bytes random_grids(std::uint64_t seed, std::uint16_t count) {
  std::vector<std::uint8_t> cells(81 * count);
  {
    nb::gil_scoped_release released;
    sudoku::random_grids(seed, cells);
  }
  return nb::bytes(cells.data(), cells.size());
}

}  // namespace

void bind_sudoku(nb::module_& module) {
  using namespace nb::literals;
  module.def("sudoku_random_grids", random_grids, "seed"_a, "count"_a);
  module.def("sudoku_kernels", kernels);
  module.def("sudoku_solve", solve, "kernel"_a, "puzzles"_a, "verdicts"_a.noconvert(),
             "firsts"_a.noconvert(), "seconds"_a.noconvert(), "max_guesses"_a, "deadline"_a,
             "singly"_a = false);
  module.def("sudoku_count", count, "kernel"_a, "puzzle"_a, "limit"_a, "deadline"_a);
  module.def("sudoku_dig", dig, "kernel"_a, "puzzles"_a.noconvert(), "floors"_a, "orders"_a,
             "orbits"_a, "deadline"_a);
  module.def("sudoku_scan_lines", scan_lines, "text"_a, "words"_a, "delimiter"_a, "place"_a,
             "columns"_a);
  module.def("sudoku_write_results", write_results, "as_json"_a, "first_index"_a, "verdicts"_a,
             "firsts"_a, "seconds"_a);
  bind_sudoku_symmetry(module);
  bind_sudoku_sets(module);
}

}  // namespace loshu::bindings
