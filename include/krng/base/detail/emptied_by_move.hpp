#ifndef KRNG_BASE_DETAIL_EMPTIED_BY_MOVE_HPP
#define KRNG_BASE_DETAIL_EMPTIED_BY_MOVE_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/base/target/current.hpp>

namespace krng::detail {

/// A member that is reset to T() when it is moved from. A View that was moved from keeps its
/// address and extents, although it no longer owns the memory. So a class with Views keeps its size
/// or pointers in an EmptiedByMove, and is empty after a move.
template <class T>
class EmptiedByMove {
 public:
  EmptiedByMove() = default;
  EmptiedByMove(const EmptiedByMove&) = default;
  EmptiedByMove& operator=(const EmptiedByMove&) = default;
  ~EmptiedByMove() = default;

  EmptiedByMove(const T& value) : value_(value) {}  // NOLINT(google-explicit-constructor)

  KRNG_MAY_CALL_HOST_CODE
  KOKKOS_FUNCTION EmptiedByMove(EmptiedByMove&& other) noexcept
      : value_(static_cast<T&&>(other.value_)) {
    other.value_ = T();
  }

  KRNG_MAY_CALL_HOST_CODE
  KOKKOS_FUNCTION EmptiedByMove& operator=(EmptiedByMove&& other) noexcept {
    value_ = static_cast<T&&>(other.value_);
    other.value_ = T();
    return *this;
  }

  KOKKOS_FORCEINLINE_FUNCTION const T& operator*() const { return value_; }
  KOKKOS_FORCEINLINE_FUNCTION const T* operator->() const { return &value_; }

 private:
  T value_ = T();
};

}  // namespace krng::detail

#endif
