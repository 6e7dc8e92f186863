// Places the last few clues of a search, so as to hit the smallest of its sets. Those sets are the
// bits of one word, and the open cells are the bits of another. So a clue costs one mask, and so
// does each step of picking disjoint sets. With n clues to come:
//
//   n + 1 disjoint sets   are a set of too high a degree, and end the branch;
//   n disjoint sets       take one clue each and leave none for elsewhere, so a set that meets only
//                         one of them must be hit by that one's clue.
//
// The processor can't predict which nodes live. So those of a depth go through each step in a
// batch, and a step keeps or drops a node by arithmetic. They stay in depth-first order.
//
// It is compiled once for each instruction set, so everything here is private to its file.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "sudoku/clues.hpp"
#include "sudoku/incidence.hpp"

#ifndef LOSHU_COUNTR_ZERO
#define LOSHU_COUNTR_ZERO std::countr_zero
#endif

namespace loshu::sudoku {
namespace {

constexpr int kTableClues = 7;
constexpr std::size_t kNodesAtOnce = 128;

// Loops of a fixed length are much faster here than thorough ones.
constexpr int kSetsCompared = 6;   // in choosing one to branch on
constexpr int kSetsNarrowing = 2;  // the home of each clue
constexpr int kSetsLeftOver = 4;   // by the other homes, and so narrowing the one that is tried

// Hears of each branch whose clues hit the table's sets, and says whether to go on.
using OnHit = std::function<bool(Branch)>;

class Table {
 public:
  // The sets hold only open cells, the fewest first. `order` lists those cells as they are tried.
  Table(const Incidence& incidence, std::span<const std::uint8_t> order, Branch branch,
        const OnHit& on_hit)
      : order_(order),
        unhit_(first_bits(incidence.sets.size())),
        open_(first_bits(order.size())),
        top_(branch),
        on_hit_(on_hit) {
    for (std::size_t at = 0; at < order.size(); ++at) hit_by_[at] = incidence.sets_at[order[at]];
    std::copy_n(hit_by_, kTableCells, cells_);
    transpose(cells_);
    for (int byte = 0; byte < 8; ++byte) fill_unions(hit_by_byte_[byte], hit_by_ + 8 * byte);
    for (std::size_t set = 0; set < kTableSets; ++set) meets_[set] = sets_meeting(cells_[set]);
    cells_[kTableSets] = open_;
    meets_[kTableSets] = 0;
  }

  template <int More = kTableClues>
  void run() {
    if (top_.more == More) {
      Batch<More> batch;
      add(batch, unhit_, open_, 0);
      place(batch);
    } else if constexpr (More > 1) {
      run<More - 1>();
    }
  }

 private:
  struct Node {
    Bits unhit, clues, open;  // with `open` beside `unhit`, GCC would slowly make them a vector
    Bits tries;               // the cells for its next clue
  };

  // Nodes with so many clues to come. One is *tight* if it has as many disjoint sets.
  template <int More>
  struct Batch {
    Node nodes[kNodesAtOnce + 1];  // try_each looks one ahead
    struct Tight {
      Bits met_once;  // the sets that meet just one of those picked
      std::uint8_t node, picked[kTableClues];
    } tight[kNodesAtOnce];
    std::uint8_t slack[kNodesAtOnce];  // the other nodes
    std::size_t size = 0, tight_size = 0;
  };

  static std::size_t first_of(Bits bits) { return LOSHU_COUNTR_ZERO(bits); }  // 64 for none
  static Bits rest_of(Bits bits) { return bits & (bits - 1); }
  static Bits all_if(bool condition) { return Bits{0} - condition; }

  // For each subset of eight words.
  template <int kWords = 8>
  static void fill_unions(Bits* unions, const Bits* words) {
    if constexpr (kWords == 0) {
      unions[0] = 0;
    } else {
      constexpr int kHalf = 1 << (kWords - 1);
      fill_unions<kWords - 1>(unions, words);
      const Bits last = words[kWords - 1];
      for (int subset = 0; subset < kHalf; ++subset) unions[kHalf + subset] = unions[subset] | last;
    }
  }

  // Leaves out a node that has too many disjoint sets.
  template <int More>
  void add(Batch<More>& batch, Bits unhit, Bits open, Bits clues) const {
    const std::size_t size = batch.size, tight_size = batch.tight_size;
    auto& tight = batch.tight[tight_size];
    Bits apart = unhit, met_once = unhit;  // the sets that meet none of those picked, and just one
    bool is_tight = false;
    for (int at = 0; at < More; ++at) {
      const auto set = first_of(apart);
      const Bits clear = ~meets_[set];
      tight.picked[at] = static_cast<std::uint8_t>(set);
      is_tight = apart;
      met_once &= apart | clear;
      apart &= clear;
    }
    tight.met_once = met_once;
    tight.node = batch.slack[size - tight_size] = static_cast<std::uint8_t>(size);
    batch.nodes[size] = {unhit, clues, open, 0};
    batch.size = size + !apart;
    batch.tight_size = tight_size + (!apart & is_tight);
  }

  // Chooses each node's tries, and searches below those that have any.
  template <int More>
  void place(Batch<More>& batch) {
    Node* const nodes = batch.nodes;
    if constexpr (More > 0) {
      for (const auto& tight : std::span(batch.tight, batch.tight_size)) {
        narrow<More>(nodes[tight.node], tight.picked, tight.met_once);
      }
      for (const auto at : std::span(batch.slack, batch.size - batch.tight_size)) {
        nodes[at].tries = smallest(nodes[at].unhit, nodes[at].open);
      }
    }
    nodes[batch.size] = {};
    Node* end = nodes;
    for (const Node node : std::span(nodes, batch.size)) {
      if (node.unhit) {
        *end = node;
        end += node.tries != 0;
      } else {
        try_each<More>(nodes, std::exchange(end, nodes));
        if (going_) report(node, More);
      }
    }
    try_each<More>(nodes, end);
  }

  // A clue's home is the cells of its set where it may still go. The smallest home is tried.
  template <int More>
  void narrow(Node& node, const std::uint8_t* picked, Bits met_once) const {
    Bits least = 0, all = 0;
    int fewest = 0;
    for (int at = 0; at < More; ++at) {
      Bits home = cells_[picked[at]] & node.open, own = rest_of(met_once & meets_[picked[at]]);
      for (int step = 0; step < kSetsNarrowing; ++step, own = rest_of(own)) {
        home &= cells_[first_of(own)];
      }
      all |= home;
      const int size = std::popcount(home);
      least ^= (least ^ home) & all_if(!at || size < fewest);
      fewest = at ? std::min(fewest, size) : size;
    }
    node.open = all & ~least;
    if constexpr (More > 2) {  // nearer the leaves, trying a cell costs no more than this
      Bits own = rest_of(node.unhit & ~sets_meeting(node.open));
      for (int step = 0; step < kSetsLeftOver; ++step, own = rest_of(own)) {
        least &= cells_[first_of(own)];
      }
    }
    node.tries = least;
  }

  Bits sets_meeting(Bits cells) const {
    Bits sets = 0;
    for (int byte = 0; byte < 8; ++byte) sets |= hit_by_byte_[byte][cells >> 8 * byte & 0xFF];
    return sets;
  }

  // Each cell is closed to the tries after it.
  template <int More>
  void try_each(const Node* node, const Node* end) {
    if constexpr (More > 0) {
      for (Bits left = node->tries; node != end && going_;) {
        Batch<More - 1> batch;
        while (node != end && batch.size < kNodesAtOnce) {
          const Bits later = rest_of(left);
          add(batch, node->unhit & ~hit_by_[first_of(left)], node->open & ~(node->tries ^ later),
              node->clues | (left ^ later));
          left = later | (node[1].tries & all_if(!later));
          node += !later;
        }
        place(batch);
      }
    }
  }

  Bits smallest(Bits unhit, Bits open) const {
    std::size_t least = 64 << 8 | first_of(unhit);
    for (int step = 0; step < kSetsCompared; ++step, unhit = rest_of(unhit)) {
      least = std::min(least, std::popcount(cells_[first_of(unhit)] & open) << 8 | first_of(unhit));
    }
    return cells_[least & 0xFF] & open;
  }

  CellSet in_grid(Bits cells) const {
    CellSet set;
    for (; cells; cells = rest_of(cells)) set.add(order_[first_of(cells)]);
    return set;
  }

  void report(const Node& node, int more) {
    going_ = on_hit_({top_.clues | in_grid(node.clues), in_grid(node.open), more});
  }

  // Cells are numbered by their place in `order_`. The entries past the last set or cell change
  // nothing.
  std::span<const std::uint8_t> order_;
  Bits cells_[kTableSets + 1], meets_[kTableSets + 1], hit_by_[kTableCells + 1] = {};
  alignas(64) Bits hit_by_byte_[8][256];  // for the cells of each byte of a word
  Bits unhit_, open_;
  Branch top_;
  const OnHit& on_hit_;
  bool going_ = true;
};

}  // namespace
}  // namespace loshu::sudoku
