// The module's distributions. A new line in the library's list joins them by itself.

#include <krng/distributions/detail/list.hpp>
#include <optional>
#include <string>

#include "typed_law.hpp"

namespace krng::python {
namespace {

/// Leaves out Dirichlet and Multinomial, which the list has in only one length.
template <class Distribution, class... Types>
void add(std::vector<Law>& all, const detail::list::Listed<Distribution, Types...>& entry) {
  if constexpr ((std::is_arithmetic_v<Types> && ...)) {
    static_assert(sizeof...(Types) <= most_parameters);
    using Typed = TypedLaw<Distribution, std::index_sequence_for<Types...>, Types...>;
    all.push_back(Typed::describe({entry.name, entry.type, entry.parameters}));
  }
}

/// The table that make(arrays) builds from parameters of these types. A thread keeps its last one,
/// since a replay draws from it many times, one value at a time.
template <auto make, class... Types>
const auto& table_for(const Arrays& arrays) {
  thread_local std::string last_parameters;
  thread_local std::optional<decltype(make(arrays))> last;
  std::string parameters;
  const detail::FillShape* list = arrays.parameters.data();
  for (const std::size_t size : {sizeof(Types)...}) {
    parameters += std::to_string(size_of(*list)) + ':';
    parameters.append(elements_of<const char>(*list), size_of(*list) * size);
    ++list;
  }
  if (!last || parameters != last_parameters) {
    last = make(arrays);
    last_parameters = std::move(parameters);
  }
  return *last;
}

template <auto make, class... Types>
Law table_law(const Names& names, Parameter::Form form) {
  using Same = Drawing<decltype(make(Arrays()))>;
  return Same::describe(
      names, {{number_type<Types>(), form}...},
      [](Arrays& arrays, const detail::StepArgument& from) {
        Same::fill(make(arrays), arrays, from);
      },
      [](const Arrays& arrays, Engine& engine) {
        Same::draw(table_for<make, Types...>(arrays), arrays, engine);
      });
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
  std::vector<Law> all = vector_laws();
  (list::common + list::plain_types + list::narrow).for_each([&](const auto& entry) {
    add(all, entry);
  });

  constexpr auto lists = Parameter::Form::list;
  constexpr auto numbers = Parameter::Form::number;
  const char* const shape = "knots,densities";
  all.insert(
      all.end(),
      {table_law<discrete, double>({"discrete", "int64", "weights"}, lists),
       table_law<poisson, double>({"tabulated_poisson", "int64", "mean"}, numbers),
       table_law<binomial, std::int64_t, double>({"tabulated_binomial", "int64", "n,p"}, numbers),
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
