// The bases of the classes that have Kokkos' names. Each name is a type of its own, as it is in
// Kokkos, so that a program may overload or specialise for two of them.
#ifndef KRNG_COMPAT_DETAIL_NAMED_HPP
#define KRNG_COMPAT_DETAIL_NAMED_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/compat/random_generator.hpp>
#include <krng/compat/random_pool.hpp>

// Their own namespace keeps krng's internal functions out of argument-dependent lookup.
namespace krng::detail::named {

template <class DeviceType, template <class> class ItsPool>
class NamedGenerator : public compat::RandomGenerator<DeviceType> {
  using Base = compat::RandomGenerator<DeviceType>;

 public:
  using pool_type = ItsPool<DeviceType>;

  using Base::Base;
  /// Gives a RandomGenerator this type.
  KOKKOS_FORCEINLINE_FUNCTION explicit NamedGenerator(const Base& generator) : Base(generator) {}
};

template <class DeviceType, template <class> class ItsGenerator>
class NamedPool : public compat::RandomPool<DeviceType> {
  using Base = compat::RandomPool<DeviceType>;

 public:
  using generator_type = ItsGenerator<DeviceType>;

  using Base::Base;

#ifdef KRNG_COMPAT_REQUIRE_INDEX
  generator_type get_state() const = delete;  // KRNG_COMPAT_REQUIRE_INDEX: call get_state(i)
#else
  /// Works as `RandomPool::get_state()` does.
  KOKKOS_FORCEINLINE_FUNCTION generator_type get_state() const {
    return generator_type(Base::get_state());
  }
#endif

  /// Works as `RandomPool::get_state(i)` does.
  KOKKOS_FORCEINLINE_FUNCTION generator_type get_state(IndexParameter i) const {
    return generator_type(Base::get_state(i));
  }

  /// Works as `RandomPool::get_state_for` does.
  KOKKOS_FORCEINLINE_FUNCTION generator_type get_state_for(IdParameter id, StepParameter step,
                                                           IndexParameter use = 0) const {
    return generator_type(Base::get_state_for(id, step, use));
  }

  /// Works as `RandomPool::free_state` does.
  KOKKOS_FORCEINLINE_FUNCTION void free_state(const generator_type& generator) const {
    Base::free_state(generator);
  }
};

}  // namespace krng::detail::named

#endif
