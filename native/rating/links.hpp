// Static chains on sets of candidates. The general search follows one assumption a node at a time,
// and keeps its reasons. A rating needs only lengths, and those come for all assumptions at once:
//
//     a off  --partners-->  b on  --rivals-->  c off        is a *hop* from a to c
//
// Only a candidate that has a partner can hop, and its *reach* is all that it turns off within so
// many hops. Ties are broken as in chains/search.cpp, which is the reference.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "chains/graph.hpp"
#include "rating/candidates.hpp"

namespace loshu::rating {

struct Chain {
  int nodes;
  int start;  // the candidate of its first node
  std::vector<int> conclusions;
};

template <std::size_t Words>
class Links {
 public:
  using Set = BitSet<Words>;

  // Partners are the two candidates of a cell, if `cells`, and the two places in a house of one of
  // the `values`.
  Links(const Candidates<Words>& all, bool cells, Mask values) : all_(all), cells_(cells) {
    const Grid& grid = all.grid;
    rows_.reserve(all.size());
    std::fill_n(row_of_.begin(), all.size(), -1);
    links_.reserve(2 * all.size());
    for (const House& house : grid.houses | std::views::reverse) {
      for (Mask left = grid.contents[house.index].twice & values; left; left &= left - 1) {
        const int value = lowest(left);
        const Mask slots = grid.places_in(house)[value];
        link(all.at(house.cells[lowest(slots)], value),
             all.at(house.cells[lowest(slots & (slots - 1))], value));
      }
    }
    (cells ? grid.with_count(2) : Cells()).for_each([&](std::size_t cell) {
      const int first = all.at(int(cell), 0);
      link(first, first + 1);
    });
    reach_.reserve(rows_.size());
    hops_.reserve(8 * rows_.size());
    for (const Row& row : rows_) {
      const auto from = std::uint16_t(reach_.size());
      reach_.push_back(row.next);
      ((row.next & linked_) - Set::only(row.candidate)).for_each([&](std::size_t to) {
        hops_.push_back({from, std::uint16_t(row_of_[to])});
      });
    }
    look_for_chain();
  }

  // The first of the shortest chains from an assumption to its opposite, of at most `most` nodes.
  std::optional<Chain> forcing_chain(int most) {
    while (!chain_ && 2 * depth_ + 4 <= most && deepen()) {
    }
    return chain_ && chain_->nodes <= most ? chain_ : std::nullopt;
  }

  // The first of the shortest cycles that remove something, of at most `most` nodes.
  std::optional<Chain> cycle(int most) {
    while (2 * depth_ < most && deepen()) {
    }
    std::optional<Chain> best;
    strides_.reserve(4 * rows_.size());
    cycle_starts().for_each([&](std::size_t each) {
      const int start = int(each);
      if (chain_->nodes > most + 2) return;  // a cycle makes a chain for what it removes
      const int size = grow_tree(start, most);
      for (int at = row(start).first_link; at >= 0; at = links_[at].next) {
        const int partner = links_[at].partner;
        for (int last = 1; last < size && tree_[last].nodes <= most; ++last) {
          if (int(tree_[last].first_off == partner) | !row(partner).rivals.has(tree_[last].on))
            continue;
          const Set removed = removed_by_cycle(last, partner);
          if (!removed.any()) continue;
          best = {tree_[last].nodes, start, {}};
          removed.for_each(
              [&](std::size_t c) { best->conclusions.push_back(chains::off(int(c))); });
          most = best->nodes - 1;
        }
      }
    });
    return best;
  }

  // The candidates that turn themselves off, within the hops so far.
  Set refuted() const {
    Set found;
    for (std::size_t at = 0; at < rows_.size(); ++at)
      found = found | (rows_[at].rivals & reach_[at]);
    return found;
  }
  bool is_complete() const { return is_complete_; }

  // What `start` being on turns off, and what it turns on. For each of those, `nodes` gets the
  // length of the shortest chain to it.
  std::array<Set, 2> measure(int start, const std::array<std::int16_t*, 2>& nodes) const {
    Set offs = rivals(start), all_off = offs, all_on = Set::only(start);
    nodes[1][start] = 1;
    for (std::int16_t length = 2; offs.any(); length += 2) {
      Set ons, next;
      offs.for_each([&](std::size_t off) { nodes[0][off] = length; });
      (offs & linked_).for_each([&](std::size_t off) {
        ons = ons | row(int(off)).partners;
        next = next | row(int(off)).next;
      });
      (ons - all_on).for_each([&](std::size_t on) { nodes[1][on] = length + 1; });
      offs = next - all_off;
      all_on = all_on | ons;
      all_off = all_off | offs;
    }
    return {all_off, all_on};
  }

 private:
  struct Row {  // of a candidate that has a partner
    Set rivals, partners, next;
    int candidate;
    int first_link = -1;
    int first_stride = -1, strides = 0;  // once they are listed
  };
  struct Link {  // a list of partners, in the general search's order
    int partner, next;
  };
  struct Stride {  // from a candidate that is on
    int off, on;
  };
  struct Hop {
    std::uint16_t from, to;  // rows
  };
  struct Node {
    int off, on;
    int parent, first_off;
    int nodes;  // of a cycle that closes here
  };

  const Row& row(int candidate) const { return rows_[row_of_[candidate]]; }
  const Set& reach(int candidate) const { return reach_[row_of_[candidate]]; }

  Set rivals(int candidate) const {
    const Set houses = all_.sharing_house(candidate);
    return (cells_ ? houses | all_.sharing_cell(candidate) : houses) - Set::only(candidate);
  }

  // Each new partner goes first in its list.
  void link(int a, int b) {
    for (const int each : {a, b}) {
      if (row_of_[each] >= 0) continue;
      row_of_[each] = std::int16_t(rows_.size());
      rows_.push_back({rivals(each), {}, {}, each});
      linked_.add(each);
    }
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
      Row& own = rows_[row_of_[from]];
      own.partners.add(to);
      own.next = own.next | row(to).rivals;
      links_.push_back({to, std::exchange(own.first_link, int(links_.size()))});
    }
  }

  // Lengthens each reach by a hop. False if none grows.
  bool deepen() {
    if (is_complete_) return false;
    before_ = reach_;
    for (const auto [from, to] : hops_) reach_[from] = reach_[from] | before_[to];
    if ((is_complete_ = reach_ == before_)) return false;
    ++depth_;
    look_for_chain();
    return true;
  }

  void look_for_chain() {
    if (chain_) return;
    // A candidate that turns itself on refutes its partner, in as many nodes or fewer.
    const Set wrong = refuted();
    if (!wrong.any()) return;
    int assumption = chains::on(int(wrong.first()));
    for (std::size_t at = 0; at < rows_.size(); ++at) {
      const int start = rows_[at].candidate;
      if (start < chains::candidate_of(assumption) && (rows_[at].partners & reach_[at]).any()) {
        assumption = chains::off(start);
      }
    }
    chain_ = {2 * depth_ + 2, chains::candidate_of(assumption), {assumption ^ 1}};
  }

  // The candidates that may be on in a cycle that removes something. What it removes is refuted,
  // and sees an on node and an off node. Any two on nodes reach each other, as do any two off
  // nodes.
  Set cycle_starts() const {
    Set ons, starts;
    refuted().for_each([&](std::size_t removed) {
      const Set seen = (all_.sharing_house(int(removed)) & linked_) - Set::only(removed);
      (seen - ons).for_each([&](std::size_t on) {
        Set offs;
        row(int(on)).partners.for_each([&](std::size_t off) { offs = offs | reach(int(off)); });
        ((offs & seen) - Set::only(on)).for_each([&](std::size_t off) {
          if ((row(int(off)).partners & reach(int(on))).any()) ons.add(on);
        });
      });
    });
    ons.for_each([&](std::size_t on) {
      ((reach(int(on)) & linked_) - starts).for_each([&](std::size_t other) {
        if (reach(int(other)).has(on)) starts.add(other);
      });
    });
    return starts;
  }

  // What a cycle removes depends on its path, so paths are found in the general search's order.
  std::span<const Stride> strides_from(int candidate) {
    Row& own = rows_[row_of_[candidate]];
    if (own.first_stride < 0) {
      own.first_stride = int(strides_.size());
      Set taken = Set::only(candidate);
      all_.each_group(candidate, cells_, [&](std::span<const int> members, bool) {
        for (const int off : members) {
          if (off == candidate || !linked_.has(off)) continue;
          const Row& other = row(off);
          for (int at = other.first_link; at >= 0; at = links_[at].next) {
            const int on = links_[at].partner;
            if (!taken.has(on)) strides_.push_back({off, on});
            taken.add(on);
          }
        }
      });
      own.strides = int(strides_.size()) - own.first_stride;
    }
    return std::span(strides_).subspan(own.first_stride, own.strides);
  }

  // Gives the size of the tree. Only what `start` reaches can lead back to it.
  int grow_tree(int start, int most) {
    tree_.resize(rows_.size() + 1);
    tree_[0] = {-1, start, -1, -1, 2};
    Set fresh = reach(start) - Set::only(start);
    int size = 1;
    for (int at = 0; at < size && tree_[at].nodes + 2 <= most; ++at) {
      const Node node = tree_[at];
      for (const auto [off, on] : strides_from(node.on)) {
        tree_[size] = {off, on, at, at ? node.first_off : off, node.nodes + 2};
        size += fresh.has(on);
        fresh.remove(on);
      }
    }
    return size;
  }

  // Either the cycle's on nodes are all true or its off nodes are, so what sees both is false.
  Set removed_by_cycle(int last, int partner) const {
    Set see_on, see_off, own_cells;
    for (int at = last; at >= 0; at = tree_[at].parent) {
      const int on = tree_[at].on, off = at ? tree_[at].off : partner;
      see_on = see_on | all_.sharing_house(on);
      see_off = see_off | all_.sharing_house(off);
      own_cells = own_cells | all_.sharing_cell(on) | all_.sharing_cell(off);
    }
    return (see_on & see_off) - own_cells;
  }

  const Candidates<Words>& all_;
  bool cells_;
  Set linked_;  // those that have a partner
  std::array<std::int16_t, Set::kCapacity> row_of_;
  std::vector<Row> rows_;
  std::vector<Link> links_;
  std::vector<Stride> strides_;
  std::vector<Hop> hops_;
  std::vector<Set> reach_, before_;  // by row
  int depth_ = 1;                    // the hops that they cover
  bool is_complete_ = false;         // more hops would add nothing
  std::optional<Chain> chain_;
  std::vector<Node> tree_;
};

}  // namespace loshu::rating
