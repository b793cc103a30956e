// Numbers whose type is known only at run time.
#ifndef KRNG_PYTHON_SRC_NUMBERS_HPP
#define KRNG_PYTHON_SRC_NUMBERS_HPP

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <type_traits>

namespace krng::python {

/// A number's type, by NumPy's kind ('f', 'i', 'u', 'b' or 'c') and its size in bytes.
struct NumberType {
  bool operator==(const NumberType& other) const {
    return kind == other.kind && size == other.size;
  }

  char kind;
  std::size_t size;
};

template <class T>
constexpr NumberType number_type() {
  if (std::is_same_v<T, bool>) return {'b', 1};
  if (std::is_integral_v<T>) return {std::is_signed_v<T> ? 'i' : 'u', sizeof(T)};
  return {std::is_floating_point_v<T> ? 'f' : 'c', sizeof(T)};
}

/// A contiguous array.
struct Numbers {
  /// Calls use(data), with the data as whichever of these types they have.
  template <class... Types, class Use>
  void visit(const Use& use) const {
    if (!((type == number_type<Types>() && (use(static_cast<Types*>(data)), true)) || ...)) {
      throw std::invalid_argument("krng: an array has the wrong type");
    }
  }

  template <class T>
  [[nodiscard]] T* as() const {
    visit<T>([](T* /*data*/) {});
    return static_cast<T*>(data);
  }

  void* data;
  std::int64_t size;
  NumberType type;
};

}  // namespace krng::python

#endif
