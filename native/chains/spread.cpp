#include "chains/spread.hpp"

namespace loshu::chains {
namespace {
constexpr std::size_t kUsualNodes = 48;
}

Spreader::Spreader(const Graph& graph, const Alive& start, Rules rules, Helper helper)
    : graph_(graph),
      start_(start),
      rules_(rules),
      helper_(std::move(helper)),
      alive_(start),
      node_of_(2 * graph.candidates(), -1) {}

void Spreader::run(int assumption, Spread& into, int goal) {
  spread_ = &into;
  goal_ = goal;
  into.nodes.clear();
  into.parents.clear();
  into.nodes.reserve(kUsualNodes);
  into.parents.reserve(kUsualNodes);
  into.proofs.clear();
  into.clash_on = into.clash_off = -1;
  const auto next = [&](std::size_t& cursor, bool wanted) {
    while (cursor < into.nodes.size() && is_on(into.nodes[cursor].literal) != wanted) ++cursor;
    return cursor < into.nodes.size();
  };
  std::size_t ons = 0, offs = 0;
  for (bool goes_on = add(assumption, -1); goes_on;) {
    goes_on = next(ons, true)     ? turn_off_rivals(int(ons++))
              : next(offs, false) ? turn_on_survivors(int(offs++))
                                  : ask_helper();
  }
  for (const auto& node : into.nodes) {
    node_of_[node.literal] = -1;
    if (!rules_.dynamic || is_on(node.literal)) continue;
    for (const auto& seat : graph_.seats(candidate_of(node.literal))) {
      alive_[seat.group] = start_[seat.group];
    }
  }
}

bool Spreader::add(int literal, int group, int proof) {
  auto& nodes = spread_->nodes;
  const int first = nodes.empty() ? 0 : nodes.back().first_parent + nodes.back().parent_count;
  const int node = node_of_[literal] = static_cast<int>(nodes.size());
  nodes.push_back({literal, group, first, int(spread_->parents.size()) - first, proof});
  if (const int opposite = node_of_[literal ^ 1]; rules_.dynamic && opposite >= 0) {
    spread_->clash_on = is_on(literal) ? node : opposite;
    spread_->clash_off = is_on(literal) ? opposite : node;
    return false;
  }
  return literal != goal_;
}

void Spreader::push_removed(int group) {
  graph_.each(group, start_[group] & ~alive_[group],
              [&](int member) { spread_->parents.push_back(node_of_[off(member)]); });
}

bool Spreader::turn_off_rivals(int node) {
  const auto seats = graph_.seats(candidate_of(spread_->nodes[node].literal));
  for (const auto& [group, slot] : seats.subspan(!rules_.cells)) {
    for (Mask rivals = alive_[group] & ~slot; rivals; rivals &= rivals - 1) {
      const int literal = off(graph_.first(group, rivals));
      if (node_of_[literal] >= 0) continue;
      spread_->parents.push_back(node);
      if (!add(literal, group)) return false;
    }
  }
  return true;
}

bool Spreader::turn_on_survivors(int node) {
  const int candidate = candidate_of(spread_->nodes[node].literal);
  for (const auto& [group, slot] : graph_.seats(candidate)) {
    const Mask left = alive_[group] & ~slot;
    const bool counts = graph_.is_cell(group) ? rules_.cells : rules_.places;
    // None is left only if the position had a single, which is so where singles are switched off.
    if (counts && (left ? !(left & (left - 1)) : rules_.dynamic)) {
      const int literal = on(graph_.first(group, left ? left : slot));
      if (node_of_[literal] < 0) {
        spread_->parents.push_back(node);
        push_removed(group);
        if (!add(literal, group)) return false;
      }
    }
    if (rules_.dynamic) alive_[group] = left;
  }
  return true;
}

bool Spreader::ask_helper() {
  if (!helper_) return false;
  const auto proofs = helper_(alive_);
  for (const ProofPtr& proof : proofs) {
    spread_->proofs.push_back(proof);
    for (const int literal : proof->conclusions) {
      if (node_of_[literal] >= 0) continue;
      const std::size_t before = spread_->parents.size();
      for (const int group : proof->truths) push_removed(group);
      // It held without the assumption, by a technique that is switched off. A case has one root.
      if (spread_->parents.size() == before) spread_->parents.push_back(0);
      if (!add(literal, -1, int(spread_->proofs.size()) - 1)) return false;
    }
  }
  return !proofs.empty();
}

}  // namespace loshu::chains
