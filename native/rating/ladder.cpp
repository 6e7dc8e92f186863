#include "rating/ladder.hpp"

#include <algorithm>
#include <string_view>

#include "rating/aligned.hpp"
#include "rating/forcing.hpp"
#include "rating/patterns.hpp"
#include "rating/uniqueness.hpp"

namespace loshu::rating {
namespace {

Found easiest(const Grid& g, Ceiling limit, Watch& watch) {
  const int ceiling = limit.tenths;
  Found found;
  Move& m = found.move;
  const auto is = [&](const char* technique, bool applies) {
    return applies && (found.technique = technique);
  };
  const auto takes = [&](const Found& other) { return (found = other).technique != nullptr; };
  // Each stage is worth trying only if its easiest technique is within the ceiling.
  const auto singles = [&] {
    return is("last-cell", last_cell(g, m)) ||
           is("hidden-single-box", hidden_single(g, m, false)) ||
           is("hidden-single-line", hidden_single(g, m, true));
  };
  const auto direct = [&] {
    return is("direct-pointing", intersection(g, m, false, true)) ||
           is("direct-claiming", intersection(g, m, true, true)) ||
           is("direct-hidden-pair", hidden_set(g, m, 2, true)) ||
           is("naked-single", naked_single(g, m)) ||
           is("direct-hidden-triple", hidden_set(g, m, 3, true));
  };
  // clang-format off
  const auto sets = [&] {
    return is("pointing", intersection(g, m, false, false)) ||
           is("claiming", intersection(g, m, true, false)) ||
           is("naked-pair", naked_set(g, m, 2)) ||
           is("x-wing", fish(g, m, 2)) ||
           is("hidden-pair", hidden_set(g, m, 2, false)) ||
           is("naked-triple", naked_set(g, m, 3)) ||
           is("swordfish", fish(g, m, 3)) ||
           is("hidden-triple", hidden_set(g, m, 3, false)) ||
           is("xy-wing", wing(g, m, 2)) ||
           is("xyz-wing", wing(g, m, 3));
  };
  const auto rare = [&] {
    return takes(unique_loop(g)) ||
           is("naked-quad", naked_set(g, m, 4)) ||
           is("jellyfish", fish(g, m, 4)) ||
           is("hidden-quad", hidden_set(g, m, 4, false)) ||
           takes(grave(g)) ||
           is("aligned-pair", aligned(g, m, 2));
  };
  // clang-format on
  if (singles() || (ceiling >= 17 && direct()) || (ceiling >= 26 && sets()) ||
      (ceiling >= 45 && rare())) {
    return found;
  }
  return forcing(g, limit, watch);
}

}  // namespace

std::vector<std::pair<const char*, int>> climb(Grid& grid, Ceiling ceiling, Watch& watch) {
  std::vector<std::pair<const char*, int>> steps;
  steps.reserve(kMaxCells);
  while (grid.unsolved.any()) {
    const Found found = easiest(grid, ceiling, watch);
    if (!found.technique) break;
    steps.emplace_back(found.technique, found.extra);
    grid.apply(found.move);
  }
  return steps;
}

std::optional<std::vector<Use>> tally(Grid& grid, Ceiling ceiling, Watch& watch) {
  std::vector<Use> uses;
  for (const auto& step : climb(grid, ceiling, watch)) {
    const auto is_same = [&](const Use& use) {
      return std::string_view(std::get<0>(use)) == step.first;
    };
    const auto known = std::ranges::find_if(uses, is_same);
    auto& [technique, extra, times] =
        known == uses.end() ? uses.emplace_back(step.first, 0, 0) : *known;
    extra = std::max(extra, step.second);
    ++times;
  }
  if (grid.unsolved.any()) return std::nullopt;
  return uses;
}

}  // namespace loshu::rating
