#include "chains/search.hpp"

#include <algorithm>
#include <iterator>

#include "chains/patterns.hpp"

namespace loshu::chains {
namespace {

constexpr std::uint64_t kWorkBetweenLooks = 20'000;

auto rank(const Proof& proof) { return std::pair(proof.nodes, proof.kind); }

template <class T>
void sort_unique(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

int node_of(const Spread& spread, int literal) {
  return int(std::ranges::find(spread.nodes, literal, &Spread::Node::literal) -
             spread.nodes.begin());
}

}  // namespace

std::vector<ProofPtr> find(const Graph& graph, const Query& query, Wanted wanted, Effort& effort) {
  const auto [shape, cells, places, level] = query;
  const bool is_dynamic = shape == Shape::kDynamic, splits = is_dynamic && cells;
  Search search(graph, graph.everything(), {cells, places, is_dynamic}, level, wanted, effort);
  if (shape == Shape::kCycle) {
    search.cycles();
  } else if (shape == Shape::kChain) {
    search.forcing_chains();
  } else {
    search.nets(is_dynamic, splits || shape == Shape::kCell, splits || shape == Shape::kUnit);
  }
  return search.proofs();
}

Search::Search(const Graph& graph, const Alive& alive, Rules rules, int level, Wanted wanted,
               Effort& effort)
    : graph_(graph),
      alive_(alive),
      rules_(rules),
      wanted_(wanted),
      effort_(effort),
      spreader_(graph, alive, rules,
                level ? [this, level](const Alive& now) { return help(now, level); }
                      : Spreader::Helper()),
      best_(wanted == Wanted::kBest ? 1 : 2 * graph.candidates()),
      marks_(2 * graph.candidates()),
      votes_(2 * graph.candidates()) {}

std::vector<ProofPtr> Search::help(const Alive& alive, int level) const {
  effort_.done += graph_.groups();
  auto found = patterns(graph_, alive);
  const auto nest = [&](bool dynamic, int inner, bool linear) {
    if (!found.empty()) return;
    Search search(graph_, alive, {.dynamic = dynamic}, inner, Wanted::kEveryRemoval, effort_);
    linear ? search.forcing_chains() : search.nets(dynamic, true, true);
    found = search.proofs();
  };
  if (level == 2 || level == 3) nest(false, 0, true);
  if (level == 3) nest(false, 0, false);
  if (level >= 4) nest(true, 0, false);
  if (level >= 5) nest(true, level - 3, false);
  return found;
}

// The candidates of its cell, or 0 if it is gone or an outer assumption has settled it.
int Search::choices(int candidate) const {
  const auto [cell, slot] = graph_.seats(candidate)[0];
  const int count = alive_[cell] & slot ? std::popcount(alive_[cell]) : 0;
  return count == 1 && wanted_ == Wanted::kEveryRemoval ? 0 : count;
}

void Search::run(int assumption, Spread& into, int goal) {
  spreader_.run(assumption, into, goal);
  effort_.done += into.nodes.size();
  if (effort_.done < effort_.next_look) return;
  effort_.next_look = effort_.done + kWorkBetweenLooks;
  if (effort_.watch.expired(0)) throw OutOfTime();
}

const Spread& Search::spread_of(int assumption) {
  if (spreads_[assumption].nodes.empty()) run(assumption, spreads_[assumption]);
  return spreads_[assumption];
}

void Search::cycles() {
  Spread spread;
  for (int start = 0; start < graph_.candidates(); ++start) {
    spread.nodes.clear();
    for (const auto& [group, slot] : graph_.seats(start)) {
      const bool counts = graph_.is_cell(group) ? rules_.cells : rules_.places;
      if (!counts || std::popcount(alive_[group]) != 2) continue;
      const int partner = graph_.first(group, alive_[group] & ~slot);
      if (spread.nodes.empty()) run(on(start), spread);
      for (int node = 1; node < int(spread.nodes.size()); ++node) {
        const int last = candidate_of(spread.nodes[node].literal);
        if (!is_on(spread.nodes[node].literal) || last == partner) continue;
        const auto shares = [&](Graph::Seat seat) { return graph_.slot(seat.group, last) != 0; };
        if (std::ranges::any_of(graph_.seats(partner).subspan(!rules_.cells), shares)) {
          close_cycle(spread, node, partner, group);
        }
      }
    }
  }
}

// Either the cycle's on nodes are all true or its off nodes are, so what sees both kinds is false.
void Search::close_cycle(const Spread& spread, int last, int partner, int group) {
  Proof proof{Kind::kCycle, trace(spread, last) + 1, {}, {group}, {}, {}};
  if (wanted_ == Wanted::kBest && !improves(0, proof.nodes, proof.kind)) return;
  std::vector<int> literals{off(partner)}, seen[2];
  for (const int node : ancestors_) literals.push_back(spread.nodes[node].literal);
  if (std::ranges::count(literals, off(partner)) > 1) return;
  for (const int literal : literals) {
    for (const auto& seat : graph_.seats(candidate_of(literal)).subspan(1)) {
      graph_.each(seat.group, alive_[seat.group],
                  [&](int member) { seen[is_on(literal)].push_back(member); });
    }
  }
  sort_unique(seen[0]);
  for (const int member : seen[0]) {
    const auto same_cell = [&](int literal) {
      return graph_.cell_of(candidate_of(literal)) == graph_.cell_of(member);
    };
    if (std::ranges::count(seen[1], member) && std::ranges::none_of(literals, same_cell)) {
      proof.conclusions.push_back(off(member));
    }
  }
  if (proof.conclusions.empty()) return;
  proof.cases.push_back(traced_case(spread));
  proof.cases[0].links.push_back({off(partner), -1, {}, {}});
  offer(std::move(proof));
}

void Search::forcing_chains() {
  Spread spread;
  for (int start = 0; start < graph_.candidates(); ++start) {
    for (const int assumption : {on(start), off(start)}) {
      if (!choices(start) || (!is_on(assumption) && wanted_ == Wanted::kEveryRemoval)) continue;
      run(assumption, spread, assumption ^ 1);
      const int end = int(spread.nodes.size()) - 1;
      if (spread.nodes[end].literal != (assumption ^ 1)) continue;
      const int nodes = trace(spread, end);
      if (!improves(assumption ^ 1, nodes, Kind::kContradiction)) continue;
      const int last = is_on(assumption) ? spread.parents_of(end)[0] : end;
      offer({Kind::kContradiction,
             nodes,
             {assumption ^ 1},
             {},
             {clashing_case(spread, last, 0)},
             {}});
    }
  }
}

void Search::nets(bool by_candidate, bool by_cell, bool by_unit) {
  spreads_.resize(2 * graph_.candidates());
  for (int start = 0; start < graph_.candidates(); ++start) {
    if (wanted_ != Wanted::kEveryRemoval && offers_ && effort_.done > effort_.patience) return;
    // The classic ladder starts a static net only at a cell of three candidates or more.
    if (choices(start) < (rules_.dynamic ? 1 : 3)) continue;
    if (by_candidate) refute(spread_of(on(start)));
    if (by_candidate && wanted_ != Wanted::kEveryRemoval) {
      const Spread* both[] = {&spread_of(on(start)), &spread_of(off(start))};
      refute(*both[1]);
      if (rules_.cells && choices(start) > 2) agree(Kind::kEitherWay, -1, both);
    }
    const auto seats = graph_.seats(start);
    for (const auto& [group, slot] : seats.subspan(1)) {
      if (by_unit && !(alive_[group] & (slot - 1))) split(group);  // at its first member
    }
    if (by_cell && alive_[seats[0].group] / 2 < seats[0].slot) split(seats[0].group);  // its last
  }
}

void Search::net_at(int group) {
  spreads_.resize(2 * graph_.candidates());
  split(group);
}

void Search::refute(const Spread& spread) {
  if (!spread.clashes()) return;
  const int conclusion = spread.nodes[0].literal ^ 1;
  // Each trace replaces the last one's ancestors, and a sum would leave their order open.
  int nodes = trace(spread, spread.clash_on);
  nodes += trace(spread, spread.clash_off);
  trace(spread, spread.clash_on, false);
  nodes += nested_nodes(spread);
  if (!improves(conclusion, nodes, Kind::kContradiction)) return;
  Case only = clashing_case(spread, spread.clash_on, spread.clash_off);
  offer({Kind::kContradiction, nodes, {conclusion}, {}, {std::move(only)}, {}});
}

void Search::split(int group) {
  if (std::popcount(alive_[group]) < 2) return;
  const Spread* spreads[64];
  std::size_t count = 0;
  graph_.each(group, alive_[group], [&](int member) { spreads[count++] = &spread_of(on(member)); });
  agree(graph_.is_cell(group) ? Kind::kCell : Kind::kUnit, group, {spreads, count});
}

void Search::agree(Kind kind, int group, std::span<const Spread* const> spreads) {
  const auto vote = [&](int weight) {
    for (const Spread* spread : spreads) {
      for (const auto& node : spread->nodes) votes_[node.literal] += weight;
    }
  };
  vote(1);
  for (const bool places : {true, false}) {
    if (places && wanted_ == Wanted::kEveryRemoval) continue;
    for (const auto& node : spreads[0]->nodes) {
      if (is_on(node.literal) != places || votes_[node.literal] != int(spreads.size())) continue;
      Proof proof{kind, 0, {}, {}, {}, {}};
      for (const Spread* spread : spreads) {
        if (!improves(node.literal, proof.nodes, kind)) break;
        proof.nodes += trace(*spread, node_of(*spread, node.literal));
        proof.nodes += nested_nodes(*spread);
      }
      if (!improves(node.literal, proof.nodes, kind)) continue;
      proof.conclusions = {node.literal};
      if (group >= 0) proof.bases = {group};
      for (const Spread* spread : spreads) {
        trace(*spread, node_of(*spread, node.literal));
        proof.cases.push_back(traced_case(*spread));
      }
      offer(std::move(proof));
    }
  }
  vote(-1);
}

int Search::trace(const Spread& spread, int node, bool anew) {
  if (anew) {
    for (const int old : ancestors_) marks_[old] = 0;
    ancestors_.clear();
  }
  const auto visit = [&](int reached) {
    if (!marks_[reached]) ancestors_.push_back(reached);
    marks_[reached] = 1;
  };
  std::size_t next = ancestors_.size();
  for (visit(node); next < ancestors_.size(); ++next) {
    for (const int parent : spread.parents_of(ancestors_[next])) visit(parent);
  }
  return int(ancestors_.size());
}

int Search::nested_nodes(const Spread& spread) const {
  int nodes = 0;
  for (const int node : ancestors_) {
    // A nested chain has one conclusion, and a pattern has no nodes, so none is counted twice.
    if (const int proof = spread.nodes[node].proof; proof >= 0)
      nodes += spread.proofs[proof]->nodes;
  }
  return nodes;
}

Case Search::traced_case(const Spread& spread) {
  std::ranges::sort(ancestors_);
  Case result;
  result.links.reserve(ancestors_.size() + 1);
  for (const int node : ancestors_) {
    const auto& [literal, group, first, count, proof] = spread.nodes[node];
    result.links.push_back({literal, group, {}, proof < 0 ? nullptr : spread.proofs[proof]});
    for (const int parent : spread.parents_of(node)) {
      result.links.back().parents.push_back(marks_[parent] - 1);
    }
    marks_[node] = int(result.links.size());
  }
  return result;
}

// `last` is the one member left in its group, and `rival` rules that one out too.
Case Search::clashing_case(const Spread& spread, int last, int rival) {
  trace(spread, rival);
  for (const int parent : spread.parents_of(last)) trace(spread, parent, false);
  Case result = traced_case(spread);
  Link clash{spread.nodes[last].literal, spread.nodes[last].group, {marks_[rival] - 1}, {}};
  for (const int parent : spread.parents_of(last)) clash.parents.push_back(marks_[parent] - 1);
  result.links.push_back(std::move(clash));
  result.clashes = true;
  return result;
}

bool Search::improves(int literal, int nodes, Kind kind) const {
  const ProofPtr& best = best_[wanted_ == Wanted::kBest ? 0 : literal].proof;
  return !best || std::pair(nodes, kind) < rank(*best);
}

void Search::offer(Proof proof) {
  proof.truths = proof.bases;
  for (const Case& each : proof.cases) {
    for (const Link& link : each.links) {
      if (link.proof) {
        proof.truths.insert(proof.truths.end(), link.proof->truths.begin(),
                            link.proof->truths.end());
      } else if (is_on(link.literal) && link.group >= 0) {
        proof.truths.push_back(link.group);
      }
    }
  }
  sort_unique(proof.truths);
  const auto kept = std::make_shared<const Proof>(std::move(proof));
  ++offers_;
  for (const int literal : kept->conclusions) {
    if (!improves(literal, kept->nodes, kept->kind)) continue;
    best_[wanted_ == Wanted::kBest ? 0 : literal] = {kept, offers_};
  }
}

std::vector<ProofPtr> Search::proofs() const {
  std::vector<Offer> offers;
  std::ranges::copy_if(best_, std::back_inserter(offers), [](const Offer& o) { return !!o.proof; });
  std::ranges::sort(offers, {}, [](const Offer& o) { return std::pair(rank(*o.proof), o.order); });
  std::vector<ProofPtr> proofs;
  for (const Offer& offer : offers) {
    if (proofs.empty() || proofs.back() != offer.proof) proofs.push_back(offer.proof);
  }
  return proofs;
}

}  // namespace loshu::chains
