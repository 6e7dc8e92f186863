#include "chains/graph.hpp"

#include <numeric>
#include <stdexcept>

namespace loshu::chains {

Graph::Graph(int size, std::span<const std::uint16_t> units, std::span<const Mask> masks) {
  if (size < 1 || size > 63 || masks.size() != std::size_t(size) * size || units.size() % size) {
    throw std::invalid_argument("the units and the candidates don't fit the size");
  }
  const int area = size * size;
  std::vector<int> index(area * size, -1);
  candidate_names_.reserve(4 * area);  // all as is usual
  members_.reserve(16 * area);
  group_names_.reserve(4 * area);
  everything_.reserve(4 * area);
  first_member_.reserve(4 * area);
  first_member_.push_back(0);
  const auto close_group = [&](int name) {
    const int count = static_cast<int>(members_.size()) - first_member_.back();
    if (!count) return;
    group_names_.push_back(name);
    everything_.push_back((Mask{1} << count) - 1);
    first_member_.push_back(static_cast<int>(members_.size()));
  };
  for (int cell = 0; cell < area; ++cell) {
    for (int value = 0; value < size; ++value) {
      if (!(masks[cell] >> value & 1)) continue;
      members_.push_back(index[cell * size + value] = candidates());
      candidate_names_.push_back(cell * size + value);
    }
    close_group(cell);
  }
  cells_ = groups();
  for (int start = 0; start < int(units.size()); start += size) {
    for (int value = 0; value < size; ++value) {
      for (const int cell : units.subspan(start, size)) {
        if (cell >= area) throw std::invalid_argument("a unit has a cell outside the grid");
        if (const int member = index[cell * size + value]; member >= 0) members_.push_back(member);
      }
      close_group(area + start + value);
    }
  }

  first_seat_.assign(candidates() + 1, 0);
  for (const int member : members_) ++first_seat_[member + 1];
  std::partial_sum(first_seat_.begin(), first_seat_.end(), first_seat_.begin());
  seats_.resize(members_.size());
  std::vector<int> next = first_seat_;
  for (int group = 0; group < groups(); ++group) {
    for (int at = first_member_[group]; at < first_member_[group + 1]; ++at) {
      seats_[next[members_[at]]++] = {group, Mask{1} << (at - first_member_[group])};
    }
  }
}

}  // namespace loshu::chains
