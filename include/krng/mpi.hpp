/// @file
/// Adds a `ReproducibleSum` or a `Tally` over the ranks of an MPI communicator.
///
/// This is the only header that needs MPI. `<krng/krng.hpp>` does not include it, and a program
/// that includes it must link MPI itself. All messages are in host memory, so MPI need not be
/// GPU-aware.
#ifndef KRNG_MPI_HPP
#define KRNG_MPI_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <mpi.h>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <krng/sums/reproducible_sum.hpp>
#include <krng/sums/tally.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace krng {

namespace detail {

inline void check_mpi(int status) {
  if (status == MPI_SUCCESS) return;
  char text[MPI_MAX_ERROR_STRING];
  int length = 0;
  MPI_Error_string(status, text, &length);
  throw std::runtime_error("krng::all_reduce: " + std::string(text, length));
}

/// The MPI operation that adds sums. It works on copies, since MPI's byte buffers may be unaligned.
template <class Sum>
void add_sums(void* from, void* into, int* count, MPI_Datatype* /*type*/) {
  for (int i = 0; i < *count; ++i) {
    Sum pair[2];
    std::memcpy(&pair[0], static_cast<char*>(into) + i * sizeof(Sum), sizeof(Sum));
    std::memcpy(&pair[1], static_cast<char*>(from) + i * sizeof(Sum), sizeof(Sum));
    pair[0] += pair[1];
    std::memcpy(static_cast<char*>(into) + i * sizeof(Sum), &pair[0], sizeof(Sum));
  }
}

}  // namespace detail

/// Replaces a `ReproducibleSum` or a `Tally` by its total over all the ranks of `comm`.
///
/// Nothing is rounded, so the result does not depend on the number of ranks, or on which rank added
/// which value. Every rank gets the whole total. To go on adding and then reduce again, first set
/// the object to zero on all ranks but one, or the earlier total is counted once for each rank.
///
/// @requires Every rank of `comm` makes the call, with the same `T`. Tallies must also have the
/// same size and range on every rank.
/// @cost A sum takes one `MPI_Allreduce` of its 56 bytes (40 for `float`). For a tally, the call
/// waits for all kernels and copies the bins to the host and back; it holds two copies on the host
/// meanwhile. After a small reduction that compares the tallies, it reduces 16 bytes a bin for each
/// of the bins' 64-bit integers that is in use on some rank.
/// @fails If the ranks' tallies differ in type, size or range, every rank throws
/// `std::invalid_argument` and keeps its bins. If an MPI call returns an error, it throws
/// `std::runtime_error` with MPI's message.
///
/// ```cpp
/// int ranks = 0;
/// MPI_Comm_size(MPI_COMM_WORLD, &ranks);
/// krng::ReproducibleSum<double> energy;
/// energy += 0.5;  // this rank's share
/// krng::all_reduce(energy, MPI_COMM_WORLD);
/// assert(energy.value() == 0.5 * ranks);
/// ```
template <class T>
void all_reduce(ReproducibleSum<T>& sum, MPI_Comm comm) {
  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_Op add = MPI_OP_NULL;
  detail::check_mpi(MPI_Type_contiguous(sizeof(sum), MPI_BYTE, &type));
  detail::check_mpi(MPI_Type_commit(&type));
  detail::check_mpi(MPI_Op_create(detail::add_sums<ReproducibleSum<T>>, 1, &add));
  const int status = MPI_Allreduce(MPI_IN_PLACE, &sum, 1, type, add, comm);
  MPI_Op_free(&add);
  MPI_Type_free(&type);
  detail::check_mpi(status);
}

/// Replaces each bin of a tally by its total over all the ranks of `comm`, after waiting for all
/// kernels.
template <class T, class Device>
void all_reduce(const Tally<T, Device>& tally, MPI_Comm comm) {
  const auto combine = [comm](std::vector<std::int64_t>& words, bool by_or) {
    constexpr std::size_t longest = std::size_t{1} << 27;  // MPI counts in int
    for (std::size_t start = 0; start < words.size(); start += longest) {
      const auto count = static_cast<int>(std::min(longest, words.size() - start));
      detail::check_mpi(MPI_Allreduce(MPI_IN_PLACE, &words[start], count, MPI_INT64_T,
                                      by_or ? MPI_BOR : MPI_SUM, comm));
    }
  };
  tally.impl_assign(detail::sum_over_ranks(tally.impl_image(), combine));
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
