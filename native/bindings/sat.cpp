#include <algorithm>
#include <limits>
#include <vector>

#include "bindings/bindings.hpp"
#include "sat/learner.hpp"

namespace loshu::bindings {
namespace {

using namespace sat;
constexpr int kMostVariables = 1 << 26;
constexpr int kStepsBetweenChecks = 256;

// The numbers are those of DIMACS: -v is "not v", and 0 ends a clause.
void add_clauses(Learner& learner, std::span<const int> numbers, const Stop& stop) {
  std::vector<Literal> clause;
  for (const int number : numbers) {
    if (number) {
      clause.push_back(number > 0 ? 2 * number : negated(-2 * number));
      continue;
    }
    if (stop()) return;
    std::ranges::sort(clause);
    clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
    const auto opposite = [](Literal a, Literal b) { return a == negated(b); };
    if (std::ranges::adjacent_find(clause, opposite) == clause.end()) learner.add(clause);
    clause.clear();
  }
}

// Whether the search ended in time, and for each solution a byte for each of the first `shown`
// variables. Each solution makes false some shown variable that an earlier one made true.
nb::tuple solutions(int variables, Array<const int> clauses, int shown, std::uint64_t limit,
                    nb::handle deadline) {
  const auto numbers = span_of(clauses);
  require(1 <= shown && shown <= variables && variables <= kMostVariables);
  require(std::ranges::all_of(numbers, [&](int n) { return -variables <= n && n <= variables; }));
  require(numbers.empty() || numbers.back() == 0);
  std::vector<std::uint8_t> truths;
  const bool finished = watched(deadline, [&](Watch& watch) {
    bool late = false;
    const Stop stop = [&, steps = 0u]() mutable {
      return late = late || (steps++ % kStepsBetweenChecks == 0 && watch.expired(0));
    };
    Learner learner;
    while (learner.variables() <= variables && !stop()) learner.new_variable();
    if (!late) add_clauses(learner, numbers, stop);
    for (std::uint64_t found = 0; found < limit && !stop(); ++found) {
      const auto answer = learner.solve(kTrue, std::numeric_limits<std::uint64_t>::max(), stop);
      if (answer != Learner::Answer::kYes) return answer == Learner::Answer::kNo;
      std::vector<Literal> differs;
      for (int variable = 1; variable <= shown; ++variable) {
        if (truths.emplace_back(learner.holds(2 * variable)))
          differs.push_back(negated(2 * variable));
      }
      learner.add(differs);
    }
    return !late;
  });
  return nb::make_tuple(finished, nb::bytes(truths.data(), truths.size()));
}

}  // namespace

void bind_sat(nb::module_& module) {
  using namespace nb::literals;
  module.def("sat_solutions", solutions, "variables"_a, "clauses"_a, "shown"_a, "limit"_a,
             "deadline"_a);
}

}  // namespace loshu::bindings
