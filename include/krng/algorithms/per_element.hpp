/// @file
/// `per_element` lets `fill` draw each element with parameters of its own.
#ifndef KRNG_ALGORITHMS_PER_ELEMENT_HPP
#define KRNG_ALGORITHMS_PER_ELEMENT_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <tuple>

namespace krng {

/// The request that `per_element` returns: a distribution's type and its parameters.
template <class Distribution, class... Parameters>
struct PerElement {
  /// Keeps a copy of each scalar, and shares each View.
  explicit PerElement(const Parameters&... given) : parameters(given...) {}
  // Declaring the copies makes a move copy too. Otherwise a View in a moved-from PerElement would
  // still point to its memory, but no longer keep that memory alive.
  PerElement(const PerElement&) = default;
  PerElement& operator=(const PerElement&) = default;
  ~PerElement() = default;

  /// The scalars and Views, in the order of the distribution's constructor.
  std::tuple<Parameters...> parameters;
};

/// Takes the place of the distribution in a `fill`, and gives each element its own parameters.
///
/// The parameters are those of the distribution's constructor, and you may leave out those that
/// have defaults. Each is a scalar, which all elements share, or a View with a value for each
/// element. The output itself may be one of the Views.
///
/// An element gets the value that a plain `fill` with its parameters would put there. UniformInt
/// and Bernoulli are exceptions in the cases where a value needs more than one word. A plain fill
/// takes those further words from a stream that neighbours share, which would tie together elements
/// with different parameters. docs/specification.md defines the values.
///
/// @requires Each parameter converts to the type that the constructor takes. A View has the
/// output's rank and extents, in any layout, and the execution space can access it. A View that is
/// not the output itself does not overlap the output.
/// @cost A CPU checks all the parameters in one kernel, and draws in a second. An asynchronous
/// host backend waits between them. A CPU computes Normal, Gamma, Poisson and Binomial by SIMD, and
/// constructs any other distribution once for each element. A GPU checks and draws in the same
/// kernel.
/// @fails `fill` throws `std::invalid_argument` before the launch if a View has the wrong shape,
/// overlaps the output or is not allocated. A parameter is bad if the constructor refuses it, or if
/// it allows integers that the output's type cannot hold. On a CPU, `fill` then throws
/// `std::invalid_argument` with the reason, writes nothing and takes no step. On a GPU the kernel
/// aborts with the reason.
///
/// ```cpp
/// const Kokkos::View<double**> image("image", 64, 64);
/// Kokkos::deep_copy(image, 100.0);  // the expected photons in each pixel
/// const krng::Source rng(42);
/// krng::fill(image, rng, krng::per_element<krng::Poisson<int>>(image));         // shot noise
/// krng::fill(image, rng, krng::per_element<krng::Normal<double>>(image, 3.0));  // read noise
/// ```
template <class Distribution, class... Parameters>
PerElement<Distribution, Parameters...> per_element(const Parameters&... parameters) {
  return PerElement<Distribution, Parameters...>(parameters...);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
