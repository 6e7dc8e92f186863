#include "common/watch.hpp"

#include <utility>

namespace loshu {
namespace {
constexpr double kPollSeconds = 0.05;
}

Watch::Watch(double seconds, std::function<void(std::uint64_t)> poll)
    : start_(std::chrono::steady_clock::now()),
      seconds_(seconds),
      next_poll_(kPollSeconds),
      poll_(std::move(poll)) {}

bool Watch::expired(std::uint64_t progress) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  if (elapsed.count() >= next_poll_) {
    next_poll_ = elapsed.count() + kPollSeconds;
    poll_(progress);
  }
  return elapsed.count() >= seconds_;
}

}  // namespace loshu
