#include "grid/leftovers.hpp"

#include <algorithm>
#include <numeric>

namespace loshu::grid {
namespace {

constexpr int kMostCells = 6;     // a longer sum of innies and outies seldom says anything
constexpr double kUnusual = 2.5;  // standard deviations from its mean, for a joint sum to be kept
constexpr std::size_t kMostCages = 300;  // past that, joint sums take too long to find

struct Cage {
  CellSet cells;
  int count, total, source;
};

// Some cages that have no cell in common.
struct Taken {
  CellSet cells;
  int total = 0;
  std::vector<int> sources;

  bool add(const Cage& cage) {
    if ((cells & cage.cells).any()) return false;
    cells = cells | cage.cells, total += cage.total;
    sources.push_back(cage.source);
    return true;
  }
};

class Finder {
 public:
  Finder(const Problem& problem, std::span<const Equation> sums) : size_(problem.size) {
    for (const Cells& unit : problem.units) units_.push_back(set_of(unit));
    for (const auto& [source, cells, weights, total] : sums) {
      const bool is_plain = std::ranges::count(weights, 1) == std::ssize(cells);
      if (!is_plain || cells.empty()) continue;
      cages_.push_back({set_of(cells), int(cells.size()), total, source});
      known_.push_back({cages_.back().cells, {}, total});
    }
    known_.push_back({});
    // Of two that overlap, the larger is taken.
    std::ranges::stable_sort(cages_, std::greater(), &Cage::count);
  }

  // Keeps what leaves few cells, or only the innies of a single unit.
  void take_from(const std::vector<int>& units) {
    const CellSet area = area_of(units);
    Taken taken;
    const auto is_short = [&] {
      return ((taken.cells - area) | (area - taken.cells)).size() <= kMostCells;
    };
    std::vector<const Cage*> crossing;
    for (const Cage& cage : cages_) {
      const CellSet inside = cage.cells & area;
      if (inside == cage.cells)
        taken.add(cage);
      else if (inside.any())
        crossing.push_back(&cage);
    }
    if (!taken.sources.empty() && (units.size() == 1 || is_short())) keep(units, taken);
    // Of the cages that stick out, take those that are mostly inside, and then all.
    for (const bool takes_all : {false, true}) {
      bool has_grown = false;
      for (const Cage* cage : crossing) {
        has_grown |=
            (takes_all || 2 * (cage->cells & area).size() > cage->count) && taken.add(*cage);
      }
      if (has_grown && is_short()) keep(units, taken);
    }
  }

  // From each cage, adds others one by one for as long as the joint total grows more unusual.
  void join(const std::vector<int>& boxes) {
    if (cages_.size() > kMostCages) return;
    std::vector<Spread> spreads;
    for (const Cage& cage : cages_) {
      Spread& own = spreads.emplace_back(Spread{2 * cage.total - cage.count * (size_ + 1), {}});
      for (const int box : boxes) own.counts.push_back((cage.cells & units_[box]).size());
    }
    const Spread none{0, std::vector<int>(boxes.size())};
    for (std::size_t first = 0; first < cages_.size(); ++first) {
      Taken taken;
      Spread joint = none;
      double best = oddness(spreads[first], none);
      if (best < kUnusual * kUnusual / 4) continue;
      for (std::size_t next = first; taken.add(cages_[next]);) {
        joint.excess += spreads[next].excess;
        std::ranges::transform(joint.counts, spreads[next].counts, joint.counts.begin(),
                               std::plus());
        if (next != first && best >= kUnusual * kUnusual) keep(mostly_covered(boxes, joint), taken);
        for (std::size_t other = 0; other < cages_.size(); ++other) {
          const Spread& own = spreads[other];
          if ((own.excess > 0) != (joint.excess > 0) || (cages_[other].cells & taken.cells).any())
            continue;
          const bool is_near =
              std::inner_product(own.counts.begin(), own.counts.end(), joint.counts.begin(), 0);
          if (const double score = is_near ? oddness(joint, own) : 0; score > best)
            best = score, next = other;
        }
      }
    }
  }

  std::vector<Leftover> found;

 private:
  struct Known {
    CellSet added, taken;
    int total;
    bool operator==(const Known&) const = default;
  };
  struct Spread {
    int excess;               // twice the total's distance from its mean
    std::vector<int> counts;  // of cells in each box
  };

  // The square of a joint total's distance from its mean, in standard deviations.
  double oddness(const Spread& first, const Spread& second) const {
    int variance = 0;  // times 12 / (size + 1)
    for (std::size_t box = 0; box < first.counts.size(); ++box) {
      const int count = first.counts[box] + second.counts[box];
      variance += count * (size_ - count);
    }
    const double excess = first.excess + second.excess;
    return 3 * excess * excess / (std::max(variance, 1) * (size_ + 1));
  }

  // Such a box is quicker told by its other cells.
  std::vector<int> mostly_covered(const std::vector<int>& boxes, const Spread& joint) const {
    std::vector<int> units;
    for (std::size_t box = 0; box < boxes.size(); ++box) {
      if (2 * joint.counts[box] > size_) units.push_back(boxes[box]);
    }
    return units;
  }

  CellSet area_of(const std::vector<int>& units) const {
    CellSet area;
    for (const int unit : units) area = area | units_[unit];
    return area;
  }

  void keep(const std::vector<int>& units, const Taken& taken) {
    const CellSet area = area_of(units);
    const int total = int(units.size()) * size_ * (size_ + 1) / 2 - taken.total;
    Known own{area - taken.cells, taken.cells - area, total};
    const Known negative{own.taken, own.added, -total};
    if (std::ranges::any_of(known_,
                            [&](const Known& each) { return each == own || each == negative; }))
      return;
    known_.push_back(own = own.added.any() ? own : negative);
    Equation sum{0, {}, {}, own.total};
    for (const int weight : {1, -1}) {
      (weight > 0 ? own.added : own.taken).for_each([&](std::size_t cell) {
        sum.cells.push_back(int(cell));
        sum.weights.push_back(weight);
      });
    }
    found.push_back({std::move(sum), units, taken.sources});
  }

  int size_;
  std::vector<CellSet> units_;
  std::vector<Cage> cages_;
  std::vector<Known> known_;
};

}  // namespace

std::vector<Leftover> leftovers(const Problem& problem, std::span<const Equation> sums,
                                const Areas& areas, int first_source) {
  if (sums.empty() || areas.boxes.empty() || problem.is_impossible) return {};
  Finder finder(problem, sums);
  for (const auto& units : areas.areas) finder.take_from(units);
  finder.join(areas.boxes);
  for (Leftover& each : finder.found) each.sum.source = first_source++;
  return std::move(finder.found);
}

}  // namespace loshu::grid
