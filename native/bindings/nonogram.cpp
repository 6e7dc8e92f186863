#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <stdexcept>

#include "bindings/bindings.hpp"
#include "nonogram/contradictions.hpp"
#include "nonogram/count.hpp"
#include "nonogram/learning.hpp"
#include "nonogram/run_prober.hpp"
#include "nonogram/search.hpp"

namespace loshu::bindings {
namespace {

using namespace nonogram;
using Known = Array<const std::uint8_t>;
using Masks = Array<const Colours>;
using CellAndColour = std::pair<int, int>;

template <class T>
T field(nb::handle board, const char* name) {
  if (!nb::hasattr(board, name)) throw nb::type_error("that is not a board");
  return converted<T>(board.attr(name));
}

// A loshu.nonogram.board.Board, holding its arrays while the GIL is released.
struct Board {
  explicit Board(nb::handle board)
      : width(field<int>(board, "width")),
        height(field<int>(board, "height")),
        colours(field<int>(board, "colours")),
        clues(field<Array<const int>>(board, "packed_clues")),
        cells(field<Masks>(board, "packed_cells")) {}

  template <class Kernel>
  auto run(nb::handle deadline, Kernel kernel) const {
    return watched(deadline, [&](Watch& watch) {
      Grid grid(width, height, colours, span_of(clues), span_of(cells));
      Budget budget(grid, watch);
      return kernel(grid, budget);
    });
  }

  std::span<const std::uint8_t> picture(const Known& known, bool required) const {
    const auto view = span_of(known);
    if ((required || !view.empty()) &&
        (std::int64_t(view.size()) != std::int64_t{width} * height ||
         std::ranges::any_of(view, [&](int colour) { return colour > colours; }))) {
      throw nb::value_error("the picture does not fit the board");
    }
    return view;
  }

  int width, height, colours;
  Array<const int> clues;
  Array<const Colours> cells;
};

template <class T>
nb::bytes bytes_of(const std::vector<T>& items) {
  return nb::bytes(items.data(), items.size() * sizeof(T));
}

nb::tuple tuple_of(const Found& found) {
  nb::list solutions;
  for (const Picture& solution : found.solutions) solutions.append(bytes_of(solution));
  return nb::make_tuple(solutions, found.finished);
}

bool narrow(Grid& grid, Budget& budget, bool probing, bool runs) {
  return grid.propagate() && (!runs || probe_runs(grid, budget, grid.open_cells())) &&
         (!probing || Prober(grid, budget).run(grid.open_cells(), Prober::kEverywhere));
}

nb::object deduce(nb::handle board, bool probing, nb::handle deadline, bool runs) {
  const auto cells = Board(board).run(deadline, [&](Grid& grid, Budget& budget) {
    return narrow(grid, budget, probing, runs) ? grid.cells() : std::vector<Colours>{};
  });
  return cells.empty() ? nb::none() : nb::object(bytes_of(cells));
}

nb::tuple search(nb::handle handle, Known known, int limit, std::uint64_t effort,
                 nb::handle deadline, std::uint64_t seed) {
  if (limit != 1 && limit != 2) throw nb::value_error("the limit must be 1 or 2");
  const Board board(handle);
  const auto picture = board.picture(known, false);
  return tuple_of(board.run(deadline, [&](Grid& grid, Budget& budget) {
    budget.allow(effort);
    return Search(grid, budget, picture, seed).solve(limit);
  }));
}

nb::tuple learn(nb::handle handle, Known known, std::uint64_t dead_ends, std::uint64_t effort,
                std::uint64_t most_variables, nb::handle deadline) {
  const Board board(handle);
  const auto picture = board.picture(known, false);
  return tuple_of(board.run(deadline, [&](Grid& grid, Budget& budget) {
    if (!narrow(grid, budget, true, true)) return Found{{}, true};
    return another_solution(grid, budget, picture, {dead_ends, effort}, most_variables);
  }));
}

nb::bytes variations(nb::handle handle, Known known, std::uint64_t effort,
                     std::uint64_t most_variables, nb::handle deadline) {
  const Board board(handle);
  const auto picture = board.picture(known, true);
  return bytes_of(board.run(deadline, [&](Grid& grid, Budget& budget) {
    std::vector<Variation> states = Search(grid, budget, picture).variations(effort);
    settle_variations(grid, budget, picture, states, most_variables);
    return states;
  }));
}

nb::tuple count(nb::handle handle, Known known, std::uint64_t limit, nb::handle deadline) {
  const Board board(handle);
  const auto picture = board.picture(known, true);
  const auto [digits, cut_short] = board.run(deadline, [&](Grid& grid, Budget& budget) {
    Counter counter(grid, budget, picture, limit);
    const Natural total = counter.run();
    return std::pair(total, counter.was_cut_short());
  });
  return nb::make_tuple(digits, !cut_short);
}

std::vector<CellAndColour> refuted(nb::handle handle, Masks cells, std::size_t most,
                                   nb::handle deadline) {
  Board board(handle);
  board.cells = cells;
  return board.run(deadline, [&](Grid& grid, Budget& budget) {
    std::vector<CellAndColour> found;
    for (const auto& a : refuted_by_lines(grid, budget, most)) found.emplace_back(a.cell, a.colour);
    return found;
  });
}

std::optional<CellAndColour> nesting(nb::handle handle, Masks cells, Masks wrong,
                                     nb::handle deadline) {
  Board board(handle);
  board.cells = cells;
  const auto masks = span_of(wrong);
  if (std::int64_t(masks.size()) != std::int64_t{board.width} * board.height) {
    throw nb::value_error("the masks do not fit the board");
  }
  return board.run(deadline, [&](Grid& grid, Budget& budget) {
    const auto found = worth_nesting(grid, budget, masks);
    return found ? std::optional(CellAndColour(found->cell, found->colour)) : std::nullopt;
  });
}

std::optional<CellAndColour> splitting(nb::handle handle, Masks cells, nb::handle deadline) {
  Board board(handle);
  board.cells = cells;
  return board.run(deadline, [&](Grid& grid, Budget& budget) {
    const auto found = best_split(grid, budget);
    return found ? std::optional(CellAndColour(found->cell, found->colour)) : std::nullopt;
  });
}

void store(nb::object mask, Word* words, int count) {
  require(nb::isinstance<nb::int_>(mask));
  for (int i = 0; i < count; ++i) {
    if (i > 0) mask = mask >> nb::int_(64);
    words[i] = PyLong_AsUnsignedLongLongMask(mask.ptr());
  }
}

nb::list integers(const std::vector<Word>& words, int stride) {
  nb::list masks;
  for (std::size_t at = 0; at < words.size(); at += stride) {
    nb::object mask = nb::int_(words[at + stride - 1]);
    for (int i = stride - 2; i >= 0; --i) mask = mask << nb::int_(64) | nb::int_(words[at + i]);
    masks.append(mask);
  }
  return masks;
}

// One line, on masks that are Python's integers. It is over sooner than the GIL could be released.
nb::object one_line(const std::vector<std::pair<int, int>>& clue, int size, nb::tuple masks) {
  const int values = static_cast<int>(masks.size());
  require(size > 0 && size <= kMaxLength && values > 0);
  std::vector<Run> runs;
  for (const auto& [length, colour] : clue) {
    require(length > 0 && colour > 0 && colour < values);
    if (length > size) return nb::none();
    if (!runs.empty()) runs.back().gap_after = runs.back().colour == colour;
    runs.push_back({length, colour, false});
  }
  const int stride = static_cast<int>(std::bit_ceil(size / 64 + 1u));
  std::vector<Word> may(values * stride), kept(may), starts(runs.size() * stride), gaps(starts);
  for (int i = 0; i < values; ++i) store(masks[i], &may[i * stride], stride);
  if (!solve_any_line(
          {size, stride, values, runs, may.data(), kept.data(), starts.data(), gaps.data()})) {
    return nb::none();
  }
  std::vector<int> first, last;
  for (std::size_t j = 0; j < runs.size(); ++j) {
    const Range range = range_of(&starts[j * stride], stride);
    first.push_back(range.first);
    last.push_back(range.last);
  }
  return nb::make_tuple(nb::tuple(integers(kept, stride)), integers(starts, stride), first, last);
}

}  // namespace

void bind_nonogram(nb::module_& module) {
  using namespace nb::literals;
  module.def("nonogram_deduce", deduce, "board"_a, "probing"_a, "deadline"_a, "runs"_a = false);
  module.def("nonogram_search", search, "board"_a, "known"_a, "limit"_a, "effort"_a, "deadline"_a,
             "seed"_a = 0);
  module.def("nonogram_learn", learn, "board"_a, "known"_a, "dead_ends"_a, "effort"_a,
             "most_variables"_a, "deadline"_a);
  module.def("nonogram_variations", variations, "board"_a, "known"_a, "effort"_a,
             "most_variables"_a, "deadline"_a);
  module.def("nonogram_count", count, "board"_a, "known"_a, "limit"_a, "deadline"_a);
  module.def("nonogram_line", one_line, "clue"_a, "size"_a, "may"_a);
  module.def("nonogram_refuted", refuted, "board"_a, "cells"_a, "most"_a, "deadline"_a);
  module.def("nonogram_nesting", nesting, "board"_a, "cells"_a, "wrong"_a, "deadline"_a);
  module.def("nonogram_split", splitting, "board"_a, "cells"_a, "deadline"_a);
}

}  // namespace loshu::bindings
