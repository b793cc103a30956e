#ifndef KRNG_ALGORITHMS_PER_ELEMENT_HPP
#define KRNG_ALGORITHMS_PER_ELEMENT_HPP

#include <tuple>

namespace krng {

/// What per_element returns.
template <class Distribution, class... Parameters>
struct PerElement {
  explicit PerElement(const Parameters&... given) : parameters(given...) {}
  // With these, a move copies. A View that was moved from would still point to its memory, but no
  // longer keep it alive.
  PerElement(const PerElement&) = default;
  PerElement& operator=(const PerElement&) = default;
  ~PerElement() = default;

  std::tuple<Parameters...> parameters;
};

/// For fill: each element is drawn from a Distribution of its own. The parameters are those of its
/// constructor, and each is a scalar or a View with the output's extents, in any layout. A View may
/// be the output itself, but any other overlap is refused.
///
/// An element has the value that a plain fill with its parameters would give it, except that no two
/// elements share a replacement word of UniformInt or Bernoulli.
///
/// On a CPU, a bad parameter makes fill throw std::invalid_argument before it changes anything. On
/// a GPU the kernel aborts with the same message.
template <class Distribution, class... Parameters>
PerElement<Distribution, Parameters...> per_element(const Parameters&... parameters) {
  return PerElement<Distribution, Parameters...>(parameters...);
}

}  // namespace krng

#endif
