#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <cstdint>
#include <span>

#include "common/require.hpp"
#include "common/watch.hpp"

namespace loshu::bindings {

namespace nb = nanobind;

// Any flat buffer will do, so that the command line need not import NumPy.
template <class T>
using Array = nb::ndarray<T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class T>
std::span<T> span_of(const Array<T>& array) {
  // A memoryview can put words at any address.
  require(array.size() == 0 || reinterpret_cast<std::uintptr_t>(array.data()) % alignof(T) == 0);
  return {array.data(), array.size()};
}

// Where nb::cast would raise a RuntimeError, this raises what a bad argument does.
template <class T>
T converted(nb::handle object) {
  T value{};
  if (!nb::try_cast(object, value)) throw nb::type_error("an argument does not fit its type");
  return value;
}

// Runs `kernel(watch)` without the GIL, under a loshu.core.deadline.Deadline. Each poll runs
// Python code, and so also delivers Ctrl-C, on any platform.
template <class Kernel>
auto watched(nb::handle deadline, Kernel kernel) {
  Watch watch(nb::cast<double>(deadline.attr("remaining")()), [deadline](std::uint64_t progress) {
    nb::gil_scoped_acquire held;
    deadline.attr("poll")(progress);
  });
  nb::gil_scoped_release released;
  return kernel(watch);
}

void bind_chains(nb::module_& module);
void bind_games(nb::module_& module);
void bind_grid(nb::module_& module);
void bind_latin(nb::module_& module);
void bind_magic(nb::module_& module);
void bind_nonogram(nb::module_& module);
void bind_sat(nb::module_& module);
void bind_sudoku(nb::module_& module);

}  // namespace loshu::bindings
