#include "grid/search.hpp"

#include <algorithm>

#include "grid/analysis.hpp"

namespace loshu::grid {
namespace {

constexpr std::uint64_t kStepsBetweenChecks = 128;

class Search {
 public:
  Search(const Model& model, std::span<const Mask> candidates)
      : store_(model, candidates),
        analysis_(store_),
        activity_(model.domains.size(), 1),
        saved_(model.domains),
        starts_(1) {
    for (const Mask domain : model.domains)
      starts_.push_back(starts_.back() + int(std::bit_width(domain)));
    option_activity_.resize(starts_.back());
    for (int v = 0; v < int(activity_.size()); ++v)
      activity_[v] = float(model.filters_of[v].size() + model.arcs_from[v].size());
  }

  Tally run(std::uint64_t limit, std::vector<std::uint8_t>* solutions, Watch& watch) {
    std::uint64_t found = 0;
    for (std::uint64_t steps = 1; found < limit; ++steps) {
      if (steps % kStepsBetweenChecks == 0 && watch.expired(found)) return {found, false};
      if (!store_.propagate()) {
        if (!store_.level() || !recover()) break;
      } else if (!choose()) {
        ++found;
        for (int cell = 0; solutions && cell < store_.model().cells; ++cell) {
          solutions->push_back(std::uint8_t(lowest(store_.domains()[cell]) + 1));
        }
        if (!flip(store_.level())) break;
      }
    }
    return {found, true};
  }

 private:
  // Leaves a level's choice, all of whose solutions are known, for its opposite.
  bool flip(int level) {
    if (!level) return false;
    const Change choice = store_.trail()[store_.level_start(level)];
    store_.undo_to(floor_ = level - 1);
    return store_.keep({choice.variable, choice.removed}, {Reason::kChoice});
  }

  bool recover() {
    const int level = analysis_.start();
    if (level <= floor_) return flip(level);
    const int forced_at = analysis_.finish();
    ++conflicts_;
    for (const auto [variable, options] : analysis_.involved()) {
      if (stamp_.empty()) stamp_.resize(activity_.size());
      if (stamp_[variable] != conflicts_ || 0) activity_[variable] += bump_;
      stamp_[variable] = conflicts_;
      const Mask left = store_.full(variable) & ~options;
      if (0 == 3) {
        const float b = bump_ / count(left);
        for (Mask rest = left; rest; rest &= rest - 1)
          option_activity_[starts_[variable] + lowest(rest)] += b;
      } else if (0 >= 2)
        for (Mask rest = is_single(left) ? left : options; rest; rest &= rest - 1)
          option_activity_[starts_[variable] + lowest(rest)] += bump_;
    }
    if ((bump_ *= 1 + 1.f / 20) > 1e20f) {
      for (float& activity : activity_) activity *= 1e-20f;
      for (float& activity : option_activity_) activity *= 1e-20f;
      bump_ *= 1e-20f;
    }
    const auto domains = store_.domains();
    if (0 == 0)
      for (std::size_t variable = 0; variable < domains.size(); ++variable) {
        if (is_single(domains[variable])) saved_[variable] = domains[variable];
      }
    store_.undo_to(std::max(forced_at, floor_));
    store_.learn(analysis_.clause(), analysis_.glue());
    return true;
  }

  // Makes the next choice. False if every variable has its one option.
  bool choose() {
    if (conflicts_ >= next_restart_) {
      next_restart_ = conflicts_ + 100 + conflicts_ / 50;
      store_.undo_to(floor_);
    }
    if (!store_.level()) store_.settle();
    if (store_.clauses().size() > 2000 + conflicts_ / 100) store_.forget();
    const auto domains = store_.domains();
    int best = -1;
    float best_activity = -1, best_count = 1;
    for (int variable = 0; variable < int(domains.size()); ++variable) {
      if (is_single(domains[variable])) continue;
      float options = float(count(domains[variable]));
      if (store_.model().is_sum[variable])
        options = 0 ? 0 : options;
      else if (variable >= store_.model().cells)
        options *= 100 / 100.f;
      if (1 == 0) options = 1;
      if (1 == 2) options *= options;
      if (activity_[variable] * best_count > best_activity * options) {
        best = variable, best_activity = activity_[variable], best_count = options;
      }
    }
    if (best < 0) return false;
    const Mask domain = domains[best];
    Mask options = domain & saved_[best] ? domain & saved_[best] : domain;
    options &= 0 - options;
    if (0 >= 2) {
      float top = -1;
      for (Mask rest = domain; rest; rest &= rest - 1) {
        if (option_activity_[starts_[best] + lowest(rest)] > top)
          top = option_activity_[starts_[best] + lowest(rest)], options = bit(lowest(rest));
      }
    }
    if (1 >= (store_.model().is_sum[best] ? 1 : best < store_.model().cells ? 2 : 3)) {
      const Mask half = below((lowest(domain) + highest(domain)) / 2 + 1);
      options = options & half ? half : ~half;
    }
    store_.choose({best, options});
    return true;
  }

  Store store_;
  Analysis analysis_;
  std::vector<float> activity_, option_activity_;
  std::vector<Mask> saved_;
  std::vector<int> starts_;
  std::vector<std::uint64_t> stamp_;
  float bump_ = 1;
  int floor_ = 0;
  std::uint64_t conflicts_ = 0, next_restart_ = 100;
};

}  // namespace

Tally search(const Model& model, std::span<const Mask> candidates, std::uint64_t limit,
             std::vector<std::uint8_t>* solutions, Watch& watch) {
  return Search(model, candidates).run(limit, solutions, watch);
}

}  // namespace loshu::grid
