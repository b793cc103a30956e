/// @file
/// The drop-in for Kokkos' random pools: their interface, with krng's numbers and no locks. This
/// header includes all of it, and also `Kokkos::rand` and `Kokkos::fill_random`, which accept the
/// drop-in. It is not part of `<krng/krng.hpp>`. docs/migration.md shows how to switch, and lists
/// the differences from Kokkos.
///
/// ```cpp
/// const krng::compat::Random_XorShift64_Pool<> pool(42);  // only the namespace has changed
/// const Kokkos::View<double*> x("x", 100);
/// Kokkos::fill_random(x, pool, 1.0);
/// ```
#ifndef KRNG_COMPAT_HPP
#define KRNG_COMPAT_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Random.hpp>
#include <krng/compat/checkpoint.hpp>
#include <krng/compat/kokkos_names.hpp>
#include <krng/compat/random_generator.hpp>
#include <krng/compat/random_pool.hpp>

#include <krng/base/detail/restore_min_max.hpp>
#endif
