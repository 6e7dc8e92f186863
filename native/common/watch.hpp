#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace loshu {

// A kernel's view of its deadline and of its caller.
class Watch {
 public:
  // `poll` hears of the progress about 20 times a second, and cancels the kernel by throwing.
  Watch(double seconds, std::function<void(std::uint64_t)> poll);

  // Reads the clock, so call it once in many steps.
  bool expired(std::uint64_t progress);

 private:
  std::chrono::steady_clock::time_point start_;
  double seconds_;
  double next_poll_;
  std::function<void(std::uint64_t)> poll_;
};

// How many solutions a search saw, and whether it stopped for a reason of its own (the tree
// or the limit was reached) and not for lack of time or budget.
struct Tally {
  std::uint64_t count = 0;
  bool finished = false;
};

}  // namespace loshu
