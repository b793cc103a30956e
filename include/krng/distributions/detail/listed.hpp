// The types in which list.hpp is written.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_LISTED_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_LISTED_HPP

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace krng::detail::list {

/// A distribution in one type, and the types that its constructor takes.
template <class Distribution, class... Parameters>
struct Listed {
  using distribution = Distribution;

  const char* name;
  const char* type;
  const char* parameters;  // their names, separated by commas
};

template <class... Entries>
struct List : Entries... {
  static constexpr int size = sizeof...(Entries);

  template <class Visit>
  void for_each(Visit&& visit) const {
    (visit(static_cast<const Entries&>(*this)), ...);
  }
};

template <class... A, class... B>
constexpr List<A..., B...> operator+(const List<A...>& a, const List<B...>& b) {
  return {static_cast<const A&>(a)..., static_cast<const B&>(b)...};
}

template <class Distribution, class... Parameters>
constexpr List<Listed<Distribution, Parameters...>> listed(const char* name, const char* type,
                                                           const char* parameters) {
  return {{name, type, parameters}};
}

template <class T, std::size_t>
using Again = T;

template <class Distribution, class T, std::size_t... i>
constexpr auto with_parameters(const char* name, const char* type, const char* parameters,
                               std::index_sequence<i...> /*each*/) {
  return listed<Distribution, Again<T, i>...>(name, type, parameters);
}

/// Lists a distribution in float and in double, with `count` parameters of that type.
/// With `template <class...> class`, nvcc would write host code that does not compile.
template <template <class, class...> class Distribution, std::size_t count>
constexpr auto real(const char* name, const char* parameters) {
  constexpr std::make_index_sequence<count> each{};
  return with_parameters<Distribution<float>, float>(name, "float", parameters, each) +
         with_parameters<Distribution<double>, double>(name, "double", parameters, each);
}

}  // namespace krng::detail::list

#endif
