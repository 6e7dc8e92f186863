#include "grid/filter.hpp"

#include <algorithm>

namespace loshu::grid {

// This suits any filter. Each variable in turn gets all its options back, except those that would
// then make the impossible possible. Those are the ones whose absence matters.
void Filter::explain(Mask* domains, const Mask* full, int at, Mask removed, Mask* needs) const {
  const int arity = int(variables.size());
  Mask trial[kMaxArity];
  if (at >= 0) domains[at] = removed;
  for (int place = 0; place < arity; ++place) {
    needs[place] = 0;
    if (place == at || domains[place] == full[place]) continue;
    std::copy_n(domains, arity, trial);
    trial[place] = full[place] & ~domains[place];
    if (narrow(trial)) needs[place] = trial[place];
    domains[place] = full[place] & ~needs[place];
  }
}

}  // namespace loshu::grid
