#include "grid/search.hpp"

#include <bit>
#include <numeric>
#include <stdexcept>

namespace loshu::grid {
namespace {

constexpr std::uint64_t kFirstRestart = 64;
constexpr std::uint64_t kStepsBetweenChecks = 256;

constexpr Mask bit(int index) { return Mask{1} << index; }

}  // namespace

Search::Search(int size, std::span<const std::uint16_t> units, std::span<const Mask> candidates)
    : size_(size), units_(units) {
  if (size < 1 || size > kMaxSize) throw std::invalid_argument("size must be from 1 to 64");
  cells_ = size * size;
  if (candidates.size() != std::size_t(cells_) || units.size() % size) {
    throw std::invalid_argument("the arrays do not fit the size");
  }
  first_seat_.assign(cells_ + 1, 0);
  for (const int cell : units) {
    if (cell >= cells_) throw std::invalid_argument("a unit names a cell outside the grid");
    ++first_seat_[cell];
  }
  std::partial_sum(first_seat_.begin(), first_seat_.end(), first_seat_.begin());
  seats_.resize(units.size());
  for (int i = 0; i < int(units.size()); ++i) {
    seats_[--first_seat_[units[i]]] = {cells_ + i - i % size, i % size};
  }

  const std::size_t choices = cells_ + units.size();
  options_.assign(choices, 0);
  for (int cell = 0; cell < cells_; ++cell) {
    options_[cell] = candidates[cell] & ~Mask{0} >> (kMaxSize - size);
    for (Mask rest = options_[cell]; rest; rest &= rest - 1) {
      for (const Seat& seat : seats(cell)) {
        options_[seat.first_choice + std::countr_zero(rest)] |= bit(seat.place);
      }
    }
  }
  for (int choice = 0; choice < int(choices); ++choice) {
    counts_.push_back(static_cast<std::uint8_t>(std::popcount(options_[choice])));
    if (counts_[choice] == 0) emptied_ = choice;
    if (counts_[choice] == 1) forced_.push_back(choice);
    open_.push_back(choice);
  }
  open_size_ = choices;
  weights_.assign(choices, 1);
  previous_.assign(cells_, 0);
}

std::span<const Search::Seat> Search::seats(int cell) const {
  return {seats_.data() + first_seat_[cell], seats_.data() + first_seat_[cell + 1]};
}

Search::Candidate Search::option(int choice, int index) const {
  if (choice < cells_) return {std::uint16_t(choice), std::uint8_t(index)};
  const int value = (choice - cells_) % size_;
  return {units_[choice - cells_ - value + index], std::uint8_t(value)};
}

void Search::narrow(int choice, int index) {
  options_[choice] &= ~bit(index);
  const int left = --counts_[choice];
  if (left == 1) forced_.push_back(choice);
  if (left == 0) emptied_ = choice;
}

void Search::remove(Candidate candidate) {
  trail_.push_back(candidate);
  narrow(candidate.cell, candidate.value);
  for (const Seat& seat : seats(candidate.cell)) {
    narrow(seat.first_choice + candidate.value, seat.place);
  }
}

void Search::place(Candidate candidate) {
  const auto [cell, value] = candidate;
  previous_[cell] = value;
  for (Mask rest = options_[cell] & ~bit(value); rest; rest &= rest - 1) {
    remove({cell, std::uint8_t(std::countr_zero(rest))});
  }
  for (const Seat& seat : seats(cell)) {
    const std::uint16_t* unit = &units_[seat.first_choice - cells_];
    for (Mask rest = options_[seat.first_choice + value] & ~bit(seat.place); rest;
         rest &= rest - 1) {
      remove({unit[std::countr_zero(rest)], value});
    }
  }
}

bool Search::propagate() {
  for (std::size_t next = 0; emptied_ < 0 && next < forced_.size(); ++next) {
    const int choice = forced_[next];
    place(option(choice, std::countr_zero(options_[choice])));
  }
  forced_.clear();
  return emptied_ < 0;
}

void Search::undo(const Decision& decision) {
  for (; trail_.size() > decision.trail_size; trail_.pop_back()) {
    const auto [cell, value] = trail_.back();
    options_[cell] |= bit(value);
    ++counts_[cell];
    for (const Seat& seat : seats(cell)) {
      options_[seat.first_choice + value] |= bit(seat.place);
      ++counts_[seat.first_choice + value];
    }
  }
  open_size_ = decision.open_size;
  emptied_ = -1;
}

// The choice with fewest options for its weight, or -1 when all are made.
int Search::pick_choice() {
  int best = -1;
  float best_count = 1, best_weight = 0;
  for (std::size_t i = 0; i < open_size_;) {
    const int choice = open_[i];
    if (counts_[choice] == 1) {
      std::swap(open_[i], open_[--open_size_]);
      continue;
    }
    if (counts_[choice] * best_weight < best_count * weights_[choice]) {
      best = choice;
      best_count = counts_[choice];
      best_weight = weights_[choice];
    }
    ++i;
  }
  return best;
}

// Taking a cell's previous value again keeps the work that a restart would throw away.
Search::Candidate Search::pick_option(int choice) const {
  for (Mask rest = options_[choice]; rest; rest &= rest - 1) {
    const Candidate candidate = option(choice, std::countr_zero(rest));
    if (previous_[candidate.cell] == candidate.value) return candidate;
  }
  return option(choice, std::countr_zero(options_[choice]));
}

Tally Search::run(std::uint64_t limit, std::uint64_t patience, std::vector<std::uint8_t>* solutions,
                  Watch& watch) {
  std::vector<Decision> path;
  std::uint64_t found = 0, dead_ends = 0, restart = kFirstRestart;
  for (std::uint64_t steps = 1; found < limit; ++steps) {
    if (steps % kStepsBetweenChecks == 0 && watch.expired(found)) return {found, false};
    if (!propagate()) {
      ++weights_[emptied_];
      ++dead_ends;
    } else if (const int choice = pick_choice(); choice >= 0) {
      path.push_back({pick_option(choice), trail_.size(), open_size_});
      place(path.back().candidate);
      continue;
    } else {
      ++found;
      dead_ends = 0;
      for (int cell = 0; solutions && cell < cells_; ++cell) {
        solutions->push_back(static_cast<std::uint8_t>(std::countr_zero(options_[cell]) + 1));
      }
    }
    if (path.empty()) break;
    if (dead_ends > patience) return {found, false};
    // After the first solution, a restart could count it twice.
    if (found == 0 && dead_ends >= restart && path.size() > 1) {
      restart += kFirstRestart + restart / 8;
      undo(path.front());
      path.clear();
    } else {
      undo(path.back());
      remove(path.back().candidate);
      path.pop_back();
    }
  }
  return {found, true};
}

}  // namespace loshu::grid
