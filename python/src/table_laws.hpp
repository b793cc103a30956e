// The distributions that keep a table. Their C++ classes hold it in a View; these hold the same
// table in a vector, and draw from it by the same samplers.
#ifndef KRNG_PYTHON_SRC_TABLE_LAWS_HPP
#define KRNG_PYTHON_SRC_TABLE_LAWS_HPP

#include <cstdint>
#include <krng/distributions/binomial.hpp>
#include <krng/distributions/detail/alias_table.hpp>
#include <krng/distributions/detail/triangle_sampler.hpp>
#include <krng/distributions/poisson.hpp>
#include <vector>

#include "typed_law.hpp"

namespace krng::python {

/// Copies a contiguous array into a vector.
template <class T>
std::vector<T> list_of(const detail::FillShape& array) {
  return {elements_of<const T>(array), elements_of<const T>(array) + size_of(array)};
}

inline detail::AliasRule rule_of(const detail::AliasTable& table) {
  return {table.entries.data(), table.fine.data(), table.shift};
}

/// Draws what Discrete<std::int64_t> does.
struct Choice {
  using block_distribution = Choice;
  using lanes_distribution = Choice;
  static constexpr int values_per_block = 4;

  template <class Bits>
  std::int64_t operator()(Bits& bits) const {
    return impl_result(detail::by_leading_words<1, 1>(rule_of(table), bits).data());
  }

  template <int N, class Bits>
  Kokkos::Array<std::int64_t, N> block(Bits& bits) const {
    const auto classes = impl_sampler().template block<N>(bits);
    Kokkos::Array<std::int64_t, N> values{};
    for (int i = 0; i < N; ++i) values[i] = impl_result(&classes[i]);
    return values;
  }

  [[nodiscard]] detail::RuleSampler<detail::AliasRule> impl_sampler() const {
    return {rule_of(table)};
  }
  [[nodiscard]] std::int64_t impl_result(const std::uint32_t* chosen) const {
    return table.first + *chosen;
  }

  const detail::AliasTable& table;
};

/// Draws what PiecewiseLinear<T> does.
template <class T>
struct Triangles {
  using lanes_distribution = Triangles;

  template <class Bits>
  T operator()(Bits& bits) const {
    return sampler(bits);
  }
  [[nodiscard]] const detail::TriangleSampler<T>& impl_sampler() const { return sampler; }

  detail::TriangleSampler<T> sampler;
};

// Each of these holds a table that it makes from the parameters, and lends it to a distribution.

struct Weights {
  explicit Weights(const Arrays& arrays)
      : table(detail::make_alias_table(list_of<double>(arrays.parameters[0]))) {}
  [[nodiscard]] Choice distribution() const { return {table}; }

  detail::AliasTable table;
};

struct PoissonTable {
  explicit PoissonTable(const Arrays& arrays)
      : table(detail::make_poisson_table(
            Poisson<std::int64_t>(*elements_of<const double>(arrays.parameters[0])).mean())) {}
  [[nodiscard]] Choice distribution() const { return {table}; }

  detail::AliasTable table;
};

struct BinomialTable {
  explicit BinomialTable(const Arrays& arrays) {
    const Binomial<std::int64_t> checked(*elements_of<const std::int64_t>(arrays.parameters[0]),
                                         *elements_of<const double>(arrays.parameters[1]));
    table = detail::make_binomial_table(checked.n(), checked.p());
  }
  [[nodiscard]] Choice distribution() const { return {table}; }

  detail::AliasTable table;
};

template <class T>
struct Knots {
  explicit Knots(const Arrays& arrays)
      : knots(list_of<T>(arrays.parameters[0])),
        table(detail::make_triangle_table({knots.begin(), knots.end()},
                                          list_of<double>(arrays.parameters[1]),
                                          detail::Ieee<T>::largest)) {}
  [[nodiscard]] Triangles<T> distribution() const { return {{rule_of(table), knots.data()}}; }

  std::vector<T> knots;
  detail::AliasTable table;
};

template <class Table, class... Types>
Law table_law(const catalog::Description& description, ArraysAre arrays_are) {
  using Same = Drawing<decltype(std::declval<Table>().distribution())>;
  return Same::describe(
      description, {number_type<Types>()...}, arrays_are,
      [](Arrays& arrays, const detail::StepArgument& from) {
        Same::fill(Table(arrays).distribution(), arrays, from);
      },
      [](const Arrays& arrays, Engine& engine) {
        Same::draw(Table(arrays).distribution(), arrays, engine);
      });
}

}  // namespace krng::python

#endif
