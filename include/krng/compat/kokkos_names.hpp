/// @file
/// The drop-in under the names of Kokkos' pools and generators, so that a program switches by
/// changing `Kokkos` to `krng::compat`. All the names exist with every supported Kokkos.
///
/// None of these classes runs the algorithm that it is named after. Each is a `RandomPool` or a
/// `RandomGenerator` with krng's numbers, and a seed gives the same numbers under every name. They
/// are distinct types, as in Kokkos, so a program may overload or specialise for each.
#ifndef KRNG_COMPAT_KOKKOS_NAMES_HPP
#define KRNG_COMPAT_KOKKOS_NAMES_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <krng/compat/checkpoint.hpp>
#include <krng/compat/detail/named.hpp>
#include <vector>

namespace krng::compat {

template <class DeviceType = Kokkos::DefaultExecutionSpace>
class Random_XorShift64_Pool;
template <class DeviceType = Kokkos::DefaultExecutionSpace>
class Random_XorShift1024_Pool;
template <class DeviceType = Kokkos::DefaultExecutionSpace>
class Random_SFC64_Pool;

/// The `RandomGenerator` that `Random_XorShift64_Pool` hands out.
template <class DeviceType = Kokkos::DefaultExecutionSpace>
class Random_XorShift64 : public detail::named::NamedGenerator<DeviceType, Random_XorShift64_Pool> {
 public:
  using Random_XorShift64::NamedGenerator::NamedGenerator;
};

/// Stands in for `Kokkos::Random_XorShift64_Pool`. It has all the constructors and members of
/// `RandomPool`, and its `generator_type` is `Random_XorShift64`. This entry holds for the other
/// two pools in this header as well.
///
/// @requires `DeviceType` is an execution space, a memory space or a `Kokkos::Device`. A program
/// that says both `using namespace Kokkos` and `using namespace krng::compat` must qualify the
/// name.
/// @cost That of `RandomPool`.
/// @fails As `RandomPool` does.
///
/// ```cpp
/// using Pool = krng::compat::Random_XorShift64_Pool<>;
/// const Pool pool(42);
/// const Kokkos::View<double*> x("x", 100);
/// Kokkos::parallel_for(
///     "noise", x.size(), KOKKOS_LAMBDA(int i) {
///       Pool::generator_type gen = pool.get_state();
///       x(i) = gen.normal();
///       pool.free_state(gen);
///     });
/// ```
template <class DeviceType>
class Random_XorShift64_Pool : public detail::named::NamedPool<DeviceType, Random_XorShift64> {
 public:
  using Random_XorShift64_Pool::NamedPool::NamedPool;
};

/// The `RandomGenerator` that `Random_XorShift1024_Pool` hands out.
template <class DeviceType = Kokkos::DefaultExecutionSpace>
class Random_XorShift1024
    : public detail::named::NamedGenerator<DeviceType, Random_XorShift1024_Pool> {
 public:
  using Random_XorShift1024::NamedGenerator::NamedGenerator;
};

/// Stands in for `Kokkos::Random_XorShift1024_Pool`. It differs from `Random_XorShift64_Pool` only
/// in its name and that of its generator.
template <class DeviceType>
class Random_XorShift1024_Pool : public detail::named::NamedPool<DeviceType, Random_XorShift1024> {
 public:
  using Random_XorShift1024_Pool::NamedPool::NamedPool;
};

/// The `RandomGenerator` that `Random_SFC64_Pool` hands out.
template <class DeviceType = Kokkos::DefaultExecutionSpace>
class Random_SFC64 : public detail::named::NamedGenerator<DeviceType, Random_SFC64_Pool> {
 public:
  using Random_SFC64::NamedGenerator::NamedGenerator;
};

/// Stands in for `Kokkos::Random_SFC64_Pool`. It is like `Random_XorShift64_Pool`, and can also be
/// compared.
template <class DeviceType>
class Random_SFC64_Pool : public detail::named::NamedPool<DeviceType, Random_SFC64> {
 public:
  using Random_SFC64_Pool::NamedPool::NamedPool;

  /// Whether two pools have the same seed, ids, states and number of restarts. Calls of
  /// `get_state()` without an index make no difference to that. It waits for all kernels, and
  /// copies both pools to the host.
  bool operator==(const Random_SFC64_Pool& other) const {
    return this->impl_seeded() == other.impl_seeded() &&
           (!other.impl_seeded() || states_of(*this) == states_of(other));
  }
  bool operator!=(const Random_SFC64_Pool& other) const { return !(*this == other); }

 private:
  /// As in Kokkos, a pool with the offset 0 equals one with none.
  static std::vector<std::byte> states_of(const Random_SFC64_Pool& pool) {
    detail::DropInImage image = pool.impl_save();
    image.is_part = false;
    return detail::encode_drop_in(image);
  }
};

// As in Kokkos, a pool may be declared without angle brackets.
template <class... Arguments>
Random_XorShift64_Pool(Arguments...) -> Random_XorShift64_Pool<>;
template <class... Arguments>
Random_XorShift1024_Pool(Arguments...) -> Random_XorShift1024_Pool<>;
template <class... Arguments>
Random_SFC64_Pool(Arguments...) -> Random_SFC64_Pool<>;

}  // namespace krng::compat

#include <krng/base/detail/restore_min_max.hpp>
#endif
