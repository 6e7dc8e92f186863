#include "grid/store.hpp"

#include <algorithm>
#include <tuple>

namespace loshu::grid {

constexpr std::size_t kQuick = 400;  // a filter that costs more waits for those that don't

Store::Store(const Model& model, std::span<const Mask> candidates)
    : model_(model),
      domains_(model.domains),
      last_(domains_.size(), -1),
      changed_(domains_.size()),
      quick_(model.filters.size()),
      slow_(model.filters.size()),
      is_impossible_(model.problem.is_impossible),
      watchers_(domains_.size()) {
  for (int variable = 0; variable < int(domains_.size()); ++variable) {
    if (variable < model.problem.cells) domains_[variable] &= candidates[variable];
    is_impossible_ |= !domains_[variable];
    changed_.push(variable);
  }
  settle();
}

bool Store::keep(Literal literal, Reason reason) {
  const auto [variable, options] = literal;
  const Mask removed = domains_[variable] & ~options;
  if (!removed) return true;
  const Change change{variable, last_[variable], removed, reason, level()};
  if (removed == domains_[variable]) {
    conflict_ = change;
    return false;
  }
  domains_[variable] ^= removed;
  last_[variable] = int(trail_.size());
  trail_.push_back(change);
  changed_.push(variable);
  return true;
}

void Store::choose(Literal literal) {
  level_starts_.push_back(int(trail_.size()));
  keep(literal, {Reason::kChoice});
}

void Store::undo_to(int level) {
  if (level >= this->level()) return;
  for (const std::size_t start = level_starts_[level]; trail_.size() > start; trail_.pop_back()) {
    const Change& change = trail_.back();
    domains_[change.variable] |= change.removed;
    last_[change.variable] = change.previous;
  }
  level_starts_.resize(level);
  for (Queue* queue : {&changed_, &quick_, &slow_}) {
    while (!queue->empty()) queue->has[queue->pop()] = false;
  }
}

bool Store::propagate() {
  while (!is_impossible_) {
    Queue& queue = !changed_.empty() ? changed_ : !quick_.empty() ? quick_ : slow_;
    if (queue.empty()) return true;
    const int item = queue.pop();
    queue.has[item] = false;
    if (!(&queue == &changed_ ? spread(item) : run(item))) break;
  }
  return false;
}

// Passes a variable's change on to its peers, arcs and clauses, and queues its filters.
bool Store::spread(int variable) {
  const Mask domain = domains_[variable];
  work_ += 100 + 10 * watchers_[variable].size();
  if (is_single(domain)) {
    for (const int peer : model_.peers[variable]) {
      if ((domains_[peer] & domain) && !keep({peer, ~domain}, {Reason::kPeer, variable}))
        return false;
    }
  }
  for (const int index : model_.arcs_from[variable]) {
    const Arc& arc = model_.arcs[index];
    const Mask* supports = &model_.supports[arc.forward];
    Mask lacking = domains_[arc.to];
    for (Mask rest = domain; rest && lacking; rest &= rest - 1) lacking &= ~supports[lowest(rest)];
    if (lacking && !keep({arc.to, ~lacking}, {Reason::kArc, index})) return false;
  }
  if (!visit_clauses(variable)) return false;
  const int last = last_[variable];
  const Reason cause = last < 0 ? Reason{Reason::kChoice} : trail_[last].reason;
  for (const int index : model_.filters_of[variable]) {
    const Filter& filter = *model_.filters[index];
    if (filter.is_settled && cause.kind == Reason::kFilter && cause.index == index) continue;
    (filter.cost > kQuick ? slow_ : quick_).push(index);
  }
  return true;
}

bool Store::run(int index) {
  const Filter& filter = *model_.filters[index];
  const int arity = int(filter.variables.size());
  const int* variables = filter.variables.data();
  Mask narrowed[kMaxArity];
  work_ += filter.cost;
  for (int place = 0; place < arity; ++place) narrowed[place] = domains_[variables[place]];
  if (!filter.narrow(narrowed)) {
    conflict_ = {-1, -1, 0, {Reason::kFilter, index}, level()};
    return false;
  }
  for (int place = 0; place < arity; ++place) {
    if (narrowed[place] != domains_[variables[place]] &&
        !keep({variables[place], narrowed[place]}, {Reason::kFilter, index})) {
      return false;
    }
  }
  return true;
}

bool Store::visit_clauses(int variable) {
  std::vector<Watcher>& watchers = watchers_[variable];
  const Mask* domains = domains_.data();
  const Mask domain = domains[variable];
  Watcher *watcher = watchers.data(), *end = watcher + watchers.size();
  bool is_possible = true;
  for (; watcher != end && is_possible; ++watcher) {
    if ((watcher->options & domain) || !(domains[watcher->blocker] & ~watcher->blocker_options))
      continue;
    const Clause& clause = clauses_[watcher->clause];
    Literal *own = &literals_[clause.start], *last = own + clause.size, *other = own + 2;
    if (own[0].variable == variable) std::swap(own[0], own[1]);
    watcher->blocker = own[0].variable, watcher->blocker_options = own[0].options;
    if (!(domains[own[0].variable] & ~own[0].options)) continue;
    while (other != last && !(domains[other->variable] & other->options)) ++other;
    if (other == last) {
      is_possible = keep(own[0], {Reason::kClause, watcher->clause});
    } else {
      std::swap(own[1], *other);
      watcher->options = own[1].options;
      watchers_[own[1].variable].push_back(*watcher);
      *watcher-- = *--end;
    }
  }
  watchers.resize(end - watchers.data());
  return is_possible;
}

Mask Store::domain_before(int variable, int change) const {
  Mask domain = domains_[variable];
  for (int at = last_[variable]; at >= change; at = trail_[at].previous)
    domain |= trail_[at].removed;
  return domain;
}

void Store::explain(int change, Mask removed, std::vector<Literal>& needs) const {
  explain(trail_[change], change, removed, needs);
}

void Store::explain_conflict(std::vector<Literal>& needs) const {
  explain(conflict_, int(trail_.size()), conflict_.removed, needs);
  if (conflict_.variable < 0) return;
  Mask others = full_[conflict_.variable] & ~conflict_.removed;
  if (conflict_.reason.kind == Reason::kClause)
    others &= literals(clauses_[conflict_.reason.index])[0].options;
  needs.push_back({conflict_.variable, others});
}

// `at` is the change's place on the trail.
void Store::explain(const Change& change, int at, Mask removed, std::vector<Literal>& needs) const {
  const auto need = [&](int variable, Mask options) {
    if (options &= full_[variable]) needs.push_back({variable, options});
  };
  const int index = change.reason.index;
  if (change.reason.kind == Reason::kPeer) {
    need(index, ~removed);
  } else if (change.reason.kind == Reason::kArc) {
    const Arc& arc = model_.arcs[index];
    Mask suiting = 0;
    for (; removed; removed &= removed - 1)
      suiting |= model_.supports[arc.backward + lowest(removed)];
    need(arc.from, suiting);
  } else if (change.reason.kind == Reason::kClause) {
    for (const Literal& literal : literals(clauses_[index])) {
      if (literal.variable != change.variable) need(literal.variable, literal.options);
    }
  } else if (change.reason.kind == Reason::kFilter) {
    const Filter& filter = *model_.filters[index];
    const int arity = int(filter.variables.size());
    Mask domains[kMaxArity], full[kMaxArity], found[kMaxArity];
    domains[0] = full[0] = 0;  // or compilers warn of a filter with no variables
    int own = -1;  // a variable that is listed again is held to the removed options there too
    for (int place = 0; place < arity; ++place) {
      const int variable = filter.variables[place];
      domains[place] =
          variable == change.variable && own >= 0 ? removed : domain_before(variable, at);
      full[place] = variable == change.variable && own >= 0 ? removed : full_[variable];
      if (variable == change.variable && own < 0) own = place;
    }
    filter.explain(domains, full, own, removed, found);
    for (int place = 0; place < arity; ++place) need(filter.variables[place], found[place]);
  }
}

void Store::watch(int index) {
  if (clauses_[index].size < 2) return;
  const Literal* own = &literals_[clauses_[index].start];
  for (const int at : {0, 1}) {
    watchers_[own[at].variable].push_back(
        {own[at].options, own[1 - at].options, own[1 - at].variable, index});
  }
}

void Store::learn(std::span<const Literal> literals, int glue) {
  const int index = int(clauses_.size());
  clauses_.push_back({int(literals_.size()), int(literals.size()), glue, true});
  literals_.insert(literals_.end(), literals.begin(), literals.end());
  watch(index);
  keep(literals[0], {Reason::kClause, index});
}

void Store::forget() {
  std::vector<int> order(clauses_.size()), moved_to(clauses_.size(), -1);
  for (int index = 0; index < int(order.size()); ++index) order[index] = index;
  const auto rank = [&](int index) {
    const Clause& clause = clauses_[index];
    return std::tuple(clause.glue + (clause.is_used ? 0 : 4), clause.size, -index);
  };
  std::ranges::sort(order, {}, rank);
  for (std::size_t at = 0; at < order.size() / 2; ++at) moved_to[order[at]] = 0;
  for (const Change& change : trail_) {
    if (change.reason.kind == Reason::kClause) moved_to[change.reason.index] = 0;
  }
  for (auto& watchers : watchers_) watchers.clear();
  int kept = 0, end = 0;
  for (int index = 0; index < int(order.size()); ++index) {
    if (moved_to[index] < 0) continue;
    const Clause clause = clauses_[index];
    if (end != clause.start) std::ranges::copy(literals(clause), literals_.begin() + end);
    clauses_[kept] = {end, clause.size, clause.glue, false};
    end += clause.size;
    watch(moved_to[index] = kept++);
  }
  clauses_.resize(kept);
  literals_.resize(end);
  for (Change& change : trail_) {
    if (change.reason.kind == Reason::kClause) change.reason.index = moved_to[change.reason.index];
  }
}

}  // namespace loshu::grid
