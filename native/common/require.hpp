#pragma once

#include <stdexcept>

namespace loshu {

// Python sees the exception as a ValueError.
inline void require(bool holds,
                    const char* cause = "the arguments are outside what the kernel takes") {
  if (!holds) throw std::invalid_argument(cause);
}

}  // namespace loshu
