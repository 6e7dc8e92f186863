#include "nonogram/regions.hpp"

#include <algorithm>
#include <utility>

namespace loshu::nonogram {

int Splitter::root(int cell) {
  while (parents_[cell] != cell) cell = parents_[cell] = parents_[parents_[cell]];
  return cell;
}

// Joins the stretch's open cells and gives one of them, or -1 if they belong elsewhere.
int Splitter::join(const Stretch& stretch) {
  int joined = -1;
  for (int place = stretch.begin; place < stretch.end; ++place) {
    const int cell = grid_.cell_at(stretch.line, place);
    if (parents_[cell] < 0) continue;
    const int other = root(cell), lowest = joined < 0 ? other : std::min(joined, other);
    if (joined >= 0) parents_[joined] = lowest;
    joined = parents_[other] = lowest;
  }
  return joined;
}

std::vector<Region> Splitter::split(std::span<const int> cells) {
  for (const int cell : cells) parents_[cell] = grid_.is_open(cell) ? cell : -1;

  std::vector<std::pair<Stretch, int>> stretches;  // each with one of its cells
  for (const int line : grid_.open_lines(cells)) {
    const auto runs = grid_.runs(line);
    const std::size_t before = stretches.size();
    grid_.locate(line);
    for (int j = 0; j < int(runs.size()); ++j) {
      const auto [first, last] = grid_.start_range(j);
      if (first == last) continue;
      using Short = std::int16_t;
      const Stretch own = {Short(line), Short(j), Short(j), Short(first),
                           Short(last + runs[j].length)};
      Stretch* previous = stretches.size() > before ? &stretches.back().first : nullptr;
      if (previous && previous->last_run == j - 1 &&
          first < previous->end + runs[j - 1].gap_after) {
        previous->last_run = own.last_run;
        previous->end = own.end;
      } else {
        stretches.emplace_back(own, -1);
      }
    }
  }
  for (auto& [stretch, cell] : stretches) cell = join(stretch);

  // A root is its region's lowest cell, so the regions are made in the order of their roots.
  std::vector<Region> regions;
  const auto region_of = [&](int cell) -> Region& {
    return *std::ranges::lower_bound(regions, root(cell), {}, [](auto& r) { return r.cells[0]; });
  };
  for (const int cell : cells) {
    if (parents_[cell] == cell) {
      regions.push_back({{cell}, {}});
    } else if (parents_[cell] >= 0) {
      region_of(cell).cells.push_back(cell);
    }
  }
  for (const auto& [stretch, cell] : stretches) {
    if (cell >= 0) region_of(cell).stretches.push_back(stretch);
  }
  for (const int cell : cells) parents_[cell] = -1;
  std::ranges::stable_sort(regions, {}, [](const Region& region) { return region.cells.size(); });
  return regions;
}

std::string Splitter::key(const Region& region) const {
  std::string key;
  const auto add = [&](std::uint64_t number, int bits) {
    for (int shift = 0; shift < bits; shift += 8) key += static_cast<char>(number >> shift);
  };
  add(region.cells[0], 32);
  add(grid_.cells()[region.cells[0]], grid_.values());
  for (const auto [line, first_run, last_run, begin, end] : region.stretches) {
    for (const int number : {line, first_run, last_run, begin, end}) add(number, 16);
    for (int place = begin; place < end; ++place) {
      add(grid_.cells()[grid_.cell_at(line, place)], grid_.values());
    }
  }
  return key;
}

}  // namespace loshu::nonogram
