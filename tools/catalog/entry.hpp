// Makes the library's listed distributions from parameters that are given as text. It needs no
// Kokkos runtime.
#ifndef KRNG_TOOLS_CATALOG_ENTRY_HPP
#define KRNG_TOOLS_CATALOG_ENTRY_HPP

#include <cstddef>
#include <krng/distributions/detail/list.hpp>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace krng::catalog {

struct Description {
  /// Finds the cases, and throws if cases.hpp has none.
  Description(const char* own_name, const char* own_type, const char* own_parameters);

  const char* name;
  const char* type;
  const char* parameters;          // their names, separated by commas
  std::vector<const char*> cases;  // the values whose digests are frozen; the first is the default

  /// For example "normal<double>(0,1)".
  [[nodiscard]] std::string label(std::string_view arguments) const;
};

/// Reads a distribution's parameters from numbers separated by commas. Bad text throws a
/// std::invalid_argument that names the parameter.
class Arguments {
 public:
  Arguments(const Description& description, std::string_view text);

  template <class T>
  T next();

  template <class T>
  std::vector<T> rest() {
    std::vector<T> values;
    while (position_ < values_.size()) values.push_back(next<T>());
    return values;
  }

  template <class T>
  void read(T& number) {
    number = next<T>();
  }

  template <class T, std::size_t N>
  void read(Kokkos::Array<T, N>& numbers) {
    for (std::size_t i = 0; i < N; ++i) read(numbers[i]);
  }

  void expect_end() const;

 private:
  [[noreturn]] void fail(const std::string& problem) const;

  std::string distribution_;
  std::vector<std::string> names_;
  std::vector<std::string> values_;
  std::size_t position_ = 0;
};

/// Makes a distribution from one argument of each type.
template <class Distribution, class... Types>
struct FromArguments {
  Distribution operator()(Arguments& arguments) const {
    std::tuple<Types...> values;
    std::apply([&](auto&... value) { (arguments.read(value), ...); }, values);
    return std::make_from_tuple<Distribution>(values);
  }
};

template <class Distribution, class... Types>
FromArguments<Distribution, Types...> maker_of(
    detail::list::Listed<Distribution, Types...> /*entry*/) {
  return {};
}

/// Calls visit(description, make) for each entry of one of the library's lists, where
/// make(Arguments&) returns the distribution.
template <class List, class Visitor>
void for_each_in(const List& list, Visitor&& visit) {
  list.for_each([&](const auto& entry) {
    visit(Description(entry.name, entry.type, entry.parameters), maker_of(entry));
  });
}

template <class Make>
auto make_distribution(const Description& description, const Make& make, std::string_view text) {
  Arguments arguments(description, text);
  auto distribution = make(arguments);
  arguments.expect_end();
  return distribution;
}

}  // namespace krng::catalog

#endif
