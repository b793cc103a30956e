// The types in which the entries of list.hpp are written. They need no Kokkos runtime.
#ifndef KRNG_TOOLS_CATALOG_ENTRY_HPP
#define KRNG_TOOLS_CATALOG_ENTRY_HPP

#include <cstddef>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace krng::catalog {

/// Up to eight sets of parameters, each as text such as "0,1". It is not a std::vector because the
/// library's SIMD kernels include the list. They would compile the vector's code for instructions
/// that a processor may lack, and the linker might then give that code to every other caller.
class Cases {
 public:
  template <class... Texts, std::enable_if_t<(std::is_same_v<Texts, const char*> && ...), int> = 0>
  [[gnu::always_inline]] Cases(Texts... texts)  // NOLINT(google-explicit-constructor)
      : texts_{texts...}, count_(sizeof...(Texts)) {}

  [[nodiscard]] const char* const* begin() const { return texts_; }
  [[nodiscard]] const char* const* end() const { return texts_ + count_; }
  [[nodiscard]] const char* front() const { return texts_[0]; }
  [[nodiscard]] std::size_t size() const { return count_; }

 private:
  const char* texts_[8];
  std::size_t count_;
};

struct Description {
  const char* name;
  const char* type;
  const char* parameters;  // their names, separated by commas
  Cases cases;             // the values whose digests are frozen; the first is the default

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
  Distribution operator()([[maybe_unused]] Arguments& arguments) const {
    return std::make_from_tuple<Distribution>(std::tuple<Types...>{arguments.next<Types>()...});
  }
};

/// A section of the list adds its entries through this. Each entry becomes a call of
/// visit(description, make), where make(Arguments&) returns the distribution.
template <class Visitor>
struct List {
  Visitor& visit;

  template <class Distribution, class... Types>
  void add(const Description& description) const {
    visit(description, FromArguments<Distribution, Types...>{});
  }

  /// Adds the distribution in float and in double, with `count` parameters of that type.
  template <template <class...> class Distribution, std::size_t count>
  void real(const char* name, const char* parameters, const Cases& cases) const {
    constexpr auto each = std::make_index_sequence<count>{};
    add_real<Distribution<float>, float>({name, "float", parameters, cases}, each);
    add_real<Distribution<double>, double>({name, "double", parameters, cases}, each);
  }

 private:
  template <class T, std::size_t>
  using Repeat = T;

  template <class Distribution, class T, std::size_t... i>
  void add_real(const Description& description, std::index_sequence<i...> /*each*/) const {
    add<Distribution, Repeat<T, i>...>(description);
  }
};

template <class Make>
auto make_distribution(const Description& description, const Make& make, std::string_view text) {
  Arguments arguments(description, text);
  auto distribution = make(arguments);
  arguments.expect_end();
  return distribution;
}

}  // namespace krng::catalog

#endif
