// Keeps two users off one slot of a pool, since both would draw the same numbers.
//
// A user *holds* a slot by writing a marker over its first word, and lets go by writing the slot's
// new state over that marker. So the check needs no memory of its own, and touches none that the
// draws would not.
#ifndef KRNG_STREAMS_DETAIL_SLOT_HOLD_HPP
#define KRNG_STREAMS_DETAIL_SLOT_HOLD_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>

#ifndef KRNG_WITHOUT_KOKKOS
#include <Kokkos_Atomic.hpp>
#endif

namespace krng::detail {

KOKKOS_FORCEINLINE_FUNCTION void require_slot_free(bool is_free) {
  require(is_free,
          "krng::Pool: the slot is already in use by a lease or by a kernel, and both would draw "
          "the same numbers");
}

KOKKOS_FORCEINLINE_FUNCTION void require_current_copy(bool is_current) {
  require(is_current,
          "krng::Pool: this copy was made before the pool grew or loaded other slots, and could "
          "repeat its draws; copy the pool again after resize or load");
}

/// Puts the marker into a slot's first word, and fails if it was there. An atomic exchange would
/// also catch two threads that arrive together, but it slows a GPU's lease by up to four fifths, so
/// only a Kokkos with its own checks gets one.
///
/// Call it after every other check. The compiler then drops the store from a kernel in which
/// nothing could see the marker.
template <class Word>
KOKKOS_FORCEINLINE_FUNCTION void put_marker(Word* word, Word marker) {
#if defined(KOKKOS_ENABLE_DEBUG) || defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
  require_slot_free(Kokkos::atomic_exchange(word, marker) != marker);
#else
  require_slot_free(*word != marker);
  *word = marker;
#endif
}

}  // namespace krng::detail

#endif
