#include "grid/learning.hpp"

#include <algorithm>

namespace loshu::grid {
namespace {

constexpr std::uint64_t kFirstRestart = 400, kClausesKept = 2'000;
constexpr float kBumpGrowth = 1.01f, kLargestBump = 1e20f;

}  // namespace

LearningSearch::LearningSearch(const Model& model, std::span<const Mask> candidates, Goal goal)
    : Searcher(goal),
      store_(model, candidates),
      analysis_(store_),
      saved_(model.domains),
      next_restart_(kFirstRestart) {
  for (std::size_t variable = 0; variable < saved_.size(); ++variable) {
    activity_.push_back(
        float(model.filters_of[variable].size() + model.arcs_from[variable].size()));
  }
}

bool LearningSearch::advance(std::uint64_t work) {
  // Learning and choosing take about as long again as propagation.
  for (const std::uint64_t end = store_.work() + work / 2; store_.work() < end;) {
    if (!store_.propagate()) {
      if (!store_.level() || !recover()) return true;
    } else if (!choose()) {
      for (int cell = 0; goal_.keep && cell < store_.model().problem.cells; ++cell) {
        solutions.push_back(std::uint8_t(lowest(store_.domains()[cell]) + 1));
      }
      if (++found == goal_.limit || !flip(store_.level())) return true;
    }
  }
  return false;
}

// Leaves a level's choice, all of whose solutions are known, for its opposite.
bool LearningSearch::flip(int level) {
  if (!level) return false;
  const Change choice = store_.trail()[store_.level_start(level)];
  store_.undo_to(floor_ = level - 1);
  return store_.keep({choice.variable, choice.removed}, {Reason::kChoice});
}

// Goes back from a conflict. False if there is nowhere left to go.
bool LearningSearch::recover() {
  const int level = analysis_.start();
  if (level <= floor_) return flip(level);
  const int forced_at = analysis_.finish();
  ++conflicts_;
  for (const Literal& literal : analysis_.involved()) activity_[literal.variable] += bump_;
  if ((bump_ *= kBumpGrowth) > kLargestBump) {
    for (float& activity : activity_) activity /= kLargestBump;
    bump_ /= kLargestBump;
  }
  for (const Change& change : store_.trail().subspan(store_.level_start(floor_ + 1))) {
    if (const Mask left = store_.domains()[change.variable]; is_single(left))
      saved_[change.variable] = left;
  }
  store_.undo_to(std::max(forced_at, floor_));
  store_.learn(analysis_.clause(), analysis_.glue());
  return true;
}

// Makes the next choice. False if every variable has its one option.
bool LearningSearch::choose() {
  if (conflicts_ >= next_restart_) {
    next_restart_ = conflicts_ + kFirstRestart + conflicts_ / 50;
    store_.undo_to(floor_);
  }
  if (!store_.level()) store_.settle();
  if (store_.clauses().size() > kClausesKept + conflicts_ / 50) store_.forget();
  const auto domains = store_.domains();
  int best = -1;
  float best_activity = -1, best_options = 1;
  for (int variable = 0; variable < int(domains.size()); ++variable) {
    if (is_single(domains[variable])) continue;
    const float options = float(count(domains[variable]));
    if (activity_[variable] * best_options > best_activity * options) {
      best = variable, best_activity = activity_[variable], best_options = options;
    }
  }
  if (best < 0) return false;
  const Mask domain = domains[best];
  Mask options = bit(lowest(domain & saved_[best] ? domain & saved_[best] : domain));
  if (best >= store_.model().problem.cells) {  // a sum is halved, since its bounds say most
    const Mask half = below((lowest(domain) + highest(domain)) / 2 + 1);
    options = options & half ? half : ~half;
  }
  store_.choose({best, options});
  return true;
}

}  // namespace loshu::grid
