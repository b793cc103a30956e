// The module's distributions. A new line in the library's list joins them by itself.

#include <krng/distributions/detail/list.hpp>

#include "typed_law.hpp"

namespace krng::python {
namespace {

/// Leaves out Dirichlet and Multinomial, whose lengths are fixed when they are compiled.
template <class Distribution, class... Types>
void add(std::vector<Law>& all, const detail::list::Listed<Distribution, Types...>& entry) {
  if constexpr ((std::is_arithmetic_v<Types> && ...)) {
    using Typed = TypedLaw<Distribution, std::index_sequence_for<Types...>, Types...>;
    all.push_back(Typed::describe({entry.name, entry.type, entry.parameters}));
  }
}

/// A distribution that keeps a table, which make(arrays) builds from parameters of these types.
template <auto make, class... Types>
Law table_law(const Names& names, ArraysAre arrays_are) {
  using Same = Drawing<decltype(make(Arrays()))>;
  return Same::describe(
      names, {number_type<Types>()...}, arrays_are,
      [](Arrays& arrays, const detail::StepArgument& from) {
        Same::fill(make(arrays), arrays, from);
      },
      [](const Arrays& arrays, Engine& engine) { Same::draw(make(arrays), arrays, engine); });
}

/// Copies a parameter, which is a contiguous array, into a vector.
template <class T>
std::vector<T> list_in(const Arrays& arrays, int p) {
  const T* const first = elements_of<const T>(arrays.parameters[p]);
  return {first, first + size_of(arrays.parameters[p])};
}

detail::AliasTable discrete(const Arrays& arrays) {
  return detail::make_alias_table(list_in<double>(arrays, 0));
}

detail::AliasTable poisson(const Arrays& arrays) {
  return detail::make_poisson_table(Poisson<std::int64_t>(list_in<double>(arrays, 0)[0]).mean());
}

detail::AliasTable binomial(const Arrays& arrays) {
  const Binomial<std::int64_t> law(list_in<std::int64_t>(arrays, 0)[0],
                                   list_in<double>(arrays, 1)[0]);
  return detail::make_binomial_table(law.n(), law.p());
}

template <class T>
detail::TriangleTable<T> piecewise(const Arrays& arrays) {
  return {list_in<T>(arrays, 0), list_in<double>(arrays, 1)};
}

std::vector<Law> make_laws() {
  namespace list = detail::list;
  std::vector<Law> all;
  (list::common + list::plain_types + list::narrow).for_each([&](const auto& entry) {
    add(all, entry);
  });

  constexpr ArraysAre lists = ArraysAre::lists;
  constexpr ArraysAre refused = ArraysAre::refused;
  const char* const shape = "knots,densities";
  all.insert(
      all.end(),
      {table_law<discrete, double>({"discrete", "int64", "weights"}, lists),
       table_law<poisson, double>({"tabulated_poisson", "int64", "mean"}, refused),
       table_law<binomial, std::int64_t, double>({"tabulated_binomial", "int64", "n,p"}, refused),
       table_law<piecewise<float>, float, double>({"piecewise_linear", "float", shape}, lists),
       table_law<piecewise<double>, double, double>({"piecewise_linear", "double", shape}, lists)});
  return all;
}

}  // namespace

const std::vector<Law>& laws() {
  static const std::vector<Law> all = make_laws();
  return all;
}

}  // namespace krng::python
