#include "rating/forcing.hpp"

#include <limits>
#include <memory>
#include <tuple>

#include "chains/search.hpp"
#include "rating/aligned.hpp"
#include "rating/links.hpp"

namespace loshu::rating {
namespace {

using chains::Query;
using chains::Shape;

constexpr int kFar = 3000;  // more nodes than any static chain has

struct Row {
  const char* technique;
  int tenths;
  Query query;
};

int most_nodes(int bonus) { return 2 + ((bonus % 2 ? 6 : 4) << bonus / 2); }

int length_bonus(int nodes) {
  int bonus = 0;
  while (nodes > most_nodes(bonus)) ++bonus;
  return bonus;
}

// Whether one of a value's places leads, by hidden singles, to a house that has no place for it.
bool has_nishio(const Grid& grid, int value) {
  std::vector<Cells> houses;
  houses.reserve(grid.houses.size());
  for (const House& house : grid.houses) {
    if (grid.places_in(house)[value]) houses.push_back(house.bits);
  }
  Cells safe;  // what follows from a start that holds up, holds up too
  return some(grid.places[value], [&](int start) {
    if (safe.has(start)) return false;
    Cells left = grid.places[value], placed;
    for (Cells singles = Cells::only(start); singles.any(); singles = singles - placed) {
      singles.for_each([&](std::size_t cell) { left = left - grid.peers[cell]; });
      placed = placed | singles;
      for (const Cells& house : houses) {
        const Cells spots = left & house;
        if (!spots.any()) return true;
        singles = singles | (several(spots) ? Cells() : spots);
      }
    }
    safe = safe | placed;
    return false;
  });
}

template <std::size_t Words>
class Rungs {
 public:
  Rungs(const Grid& grid, Ceiling ceiling, Watch& watch)
      : grid_(grid),
        all_(grid),
        ceiling_(ceiling.tenths),
        is_firm_(ceiling.is_firm),
        effort_{watch, std::numeric_limits<std::uint64_t>::max()} {}

  Found easiest() {
    Found found;
    const auto takes = [&](std::initializer_list<Row> rows) {
      return (found = contest(rows)).technique != nullptr;
    };
    if (takes({{"x-cycle", 65, {Shape::kCycle, false}},
               {"y-cycle", 65, {Shape::kCycle, true, false}},
               {"x-forcing-chain", 66, {Shape::kChain, false}},
               {"forcing-chain", 70, {Shape::kChain}},  // before the cycles, which it keeps short
               {"cycle", 70, {Shape::kCycle}}})) {
      return is_firm_ && tenths_ > ceiling_ ? Found() : found;
    }
    if (Move move; ceiling_ >= 75 && aligned(grid_, move, 3)) return {"aligned-triple", 0, move};
    if (takes({{"nishio", 75, {Shape::kDynamic, false}}}) ||
        takes({{"cell-forcing-chains", 80, {Shape::kCell}},
               {"unit-forcing-chains", 80, {Shape::kUnit}}})) {
      return found;
    }
    for (int level = 0; 85 + 5 * level <= ceiling_; ++level) {
      const auto name = level > 1 ? "nested-chain" : level ? "dynamic-chain-plus" : "dynamic-chain";
      if (takes({{name, 85, {Shape::kDynamic, true, true, level}}})) {
        found.extra += 5 * std::max(level - 2, 0);
        return found;
      }
      if (effort_.watch.expired(0)) throw chains::OutOfTime();
    }
    return {};
  }

 private:
  Found contest(std::initializer_list<Row> rows) {
    Found best;
    std::tuple<int, int, int, Shape, int, Shape> least;
    for (const auto& [technique, tenths, query] : rows) {
      const int spare = (best.technique ? std::get<0>(least) : ceiling_) - tenths;
      if (spare < 0) continue;
      // To win it needs a lower rating, or the same with no more nodes.
      const int most = !best.technique
                           ? kFar
                           : std::clamp(std::get<1>(least), spare ? most_nodes(spare - 1) : 0,
                                        most_nodes(spare));
      const auto chain = shortest(query, most);
      if (!chain) continue;
      const int extra = length_bonus(chain->nodes);
      const std::tuple key(tenths + extra, chain->nodes, 2 * query.cells + query.places,
                           std::max(query.shape, Shape::kChain), chain->start, query.shape);
      if (best.technique && key >= least) continue;
      best = {technique, extra, move_of(*chain)};
      least = key;
      tenths_ = tenths + extra;
    }
    return best;
  }

  // It may leave out a chain of more than `most` nodes.
  std::optional<Chain> shortest(const Query& query, int most) {
    if (query.shape == Shape::kDynamic) return query.cells ? net(query) : nishio(query);
    const Mask every = (1u << grid_.size) - 1;
    const Mask values = !query.cells ? grid_.values_to_search(kXChain) : query.places ? every : 0;
    auto& links = links_[query.cells + 2 * query.places - 1];
    if (!links) links.emplace(all_, query.cells, values);
    if (query.shape == Shape::kChain) return links->forcing_chain(most);
    if (query.shape != Shape::kCycle) return split(*links, query.shape == Shape::kCell);
    auto cycle = links->cycle(most);
    if (!query.cells && links->is_complete()) {
      Mask fruitless = values;
      links->refuted().for_each([&](std::size_t c) { fruitless &= ~(1u << all_.value(int(c))); });
      grid_.searched_in_vain(kXChain, fruitless);
    }
    return cycle;
  }

  std::optional<Chain> net(const Query& query) {
    return chain_of(graph(), chains::find(graph(), query, chains::Wanted::kBest, effort_));
  }

  std::optional<Chain> nishio(const Query& query) {
    for (Mask left = grid_.values_to_search(kNishio); left; left &= left - 1) {
      if (!has_nishio(grid_, lowest(left))) grid_.searched_in_vain(kNishio, 1u << lowest(left));
    }
    const Mask values = grid_.values_to_search(kNishio);
    if (!values) return std::nullopt;
    const chains::Graph part = graph_of(values);
    return chain_of(part, chains::find(part, query, chains::Wanted::kBest, effort_));
  }

  // The chains from the first cell, or else unit, whose members agree on something in fewest nodes.
  std::optional<Chain> split(const Links<Words>& links, bool by_cell) {
    const int size = all_.size();
    if (reached_.empty()) {
      lengths_ = std::unique_ptr<std::int16_t[]>(new std::int16_t[2 * size * size]);
      for (int start = 0; start < size; ++start) {
        reached_.push_back(links.measure(start, {lengths(start, 0), lengths(start, 1)}));
      }
    }
    int best = -1, best_seat = 0, fewest = kFar * kMaxSize;
    for (int start = 0; start < size; ++start) {
      if (count(grid_.masks[all_.cell(start)]) < 3) continue;
      int seat = -1;
      all_.each_group(start, true, [&](std::span<const int> members, bool is_cell) {
        ++seat;
        if (is_cell != by_cell || members[0] != start || members.size() == 1) return;
        for (const int is_on : {0, 1}) {
          auto agreed = reached_[start][is_on];
          for (const int member : members) agreed = agreed & reached_[member][is_on];
          agreed.for_each([&](std::size_t end) {
            int nodes = 0;
            for (const int member : members) nodes += lengths(member, is_on)[end];
            if (nodes < fewest) best = start, best_seat = seat, fewest = nodes;
          });
        }
      });
    }
    if (best < 0) return std::nullopt;
    chains::Search search(graph(), graph().everything(), {}, 0, chains::Wanted::kBest, effort_);
    search.net_at(graph().seats(best)[best_seat].group);
    return chain_of(graph(), search.proofs());
  }

  std::int16_t* lengths(int start, int is_on) const {
    return &lengths_[(2 * start + is_on) * all_.size()];
  }

  chains::Graph graph_of(Mask values) const {
    std::vector<chains::Mask> masks(grid_.size * grid_.size);
    for (std::size_t cell = 0; cell < masks.size(); ++cell)
      masks[cell] = grid_.masks[cell] & values;
    return {grid_.size, grid_.layout.units, masks};
  }

  const chains::Graph& graph() { return graph_ ? *graph_ : graph_.emplace(graph_of(~0u)); }

  std::optional<Chain> chain_of(const chains::Graph& graph,
                                const std::vector<chains::ProofPtr>& best) const {
    if (best.empty()) return std::nullopt;
    const auto own = [&](int literal) {
      const int name = graph.candidate_name(chains::candidate_of(literal));
      return all_.at(name / grid_.size, name % grid_.size);
    };
    Chain chain{best[0]->nodes, own(best[0]->cases[0].links[0].literal), best[0]->conclusions};
    for (int& literal : chain.conclusions) literal = 2 * own(literal) + chains::is_on(literal);
    return chain;
  }

  Move move_of(const Chain& chain) const {
    Move move;
    for (const int literal : chain.conclusions) {
      const int cell = all_.cell(literal / 2), value = all_.value(literal / 2);
      chains::is_on(literal) ? Grid::place(move, cell, value)
                             : grid_.remove(move, Cells::only(cell), 1u << value);
    }
    return move;
  }

  const Grid& grid_;
  const Candidates<Words> all_;
  int ceiling_;
  bool is_firm_;
  int tenths_ = 0;  // the rating of the last contest's winner
  chains::Effort effort_;
  std::optional<chains::Graph> graph_;
  std::array<std::optional<Links<Words>>, 3> links_;   // of cells, of places, and of both
  std::vector<std::array<BitSet<Words>, 2>> reached_;  // these two are from Links::measure
  std::unique_ptr<std::int16_t[]> lengths_;
};

}  // namespace

Found forcing(const Grid& grid, Ceiling ceiling, Watch& watch) {
  if (ceiling.tenths < 65) return {};
  if (watch.expired(0)) throw chains::OutOfTime();
  int candidates = 0;
  for (const Mask mask : grid.masks) candidates += count(mask);
  if (candidates <= 128) return Rungs<2>(grid, ceiling, watch).easiest();
  if (candidates <= 256) return Rungs<4>(grid, ceiling, watch).easiest();
  return Rungs<kMaxSize * kMaxCells / 64 + 1>(grid, ceiling, watch).easiest();
}

}  // namespace loshu::rating
