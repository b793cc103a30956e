/// @file
/// Adds a `ReproducibleSum`, a `ScatterSum` or a `Tally` over the ranks of an MPI communicator.
///
/// This is the only header that needs MPI. `<krng/krng.hpp>` does not include it, and a program
/// that includes it must link MPI itself. All messages are in host memory, so MPI need not be
/// GPU-aware.
#ifndef KRNG_MPI_HPP
#define KRNG_MPI_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <mpi.h>
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <krng/sums/reproducible_sum.hpp>
#include <krng/sums/scatter_sum.hpp>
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

/// Refuses an intercommunicator, over which MPI gives each group the total of the other.
inline void check_intracommunicator(MPI_Comm comm) {
  int is_inter = 0;
  check_mpi(MPI_Comm_test_inter(comm, &is_inter));
  require(is_inter == 0,
          "krng::all_reduce: the communicator is an intercommunicator; join its groups with "
          "MPI_Intercomm_merge");
}

/// Returns the mark of a total over `comm`, given this rank's. Every rank throws if two have the
/// same mark. A rank keeps the mark that it has, so that of a reduction in two levels is the first
/// level's, and the next batch is refused there.
inline ReductionMark next_mark(ReductionMark own, MPI_Comm comm) {
  int size = 0;
  int world_rank = 0;
  check_mpi(MPI_Comm_size(comm, &size));
  check_mpi(MPI_Comm_rank(MPI_COMM_WORLD, &world_rank));
  if (size == 1) return own;

  // Groups that reduce side by side get different new marks, from their ranks. The count of calls
  // keeps one group's totals apart, and moves the marks by the golden section of their range.
  constexpr std::uint64_t marks = (1U << reduction_mark_bits) - 1;
  static std::atomic<std::uint64_t> calls{0};
  const auto fresh = static_cast<int>((world_rank + 648056 * calls++) % marks + 1);
  const auto mark = static_cast<int>(own);
  int found[] = {fresh, mark};
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, found, 2, MPI_INT, MPI_MAX, comm));
  if (found[1] == 0) return found[0];

  std::vector<int> all(size);
  check_mpi(MPI_Allgather(&mark, 1, MPI_INT, all.data(), 1, MPI_INT, comm));
  std::sort(all.begin(), all.end());
  require(std::adjacent_find(std::upper_bound(all.begin(), all.end(), 0), all.end()) == all.end(),
          "krng::all_reduce: two ranks still hold the total of an earlier all_reduce, which would "
          "be counted twice; first set it to zero on all ranks but one");
  return own != 0 ? own : found[1];
}

inline Ranks ranks_of(MPI_Comm comm) {
  check_intracommunicator(comm);
  const auto combine = [comm](std::vector<std::int64_t>& words, bool by_or) {
    check_mpi(MPI_Allreduce(MPI_IN_PLACE, words.data(), static_cast<int>(words.size()), MPI_INT64_T,
                            by_or ? MPI_BOR : MPI_SUM, comm));
  };
  return {combine, [comm](ReductionMark own) { return next_mark(own, comm); }};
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

/// Replaces a `ReproducibleSum`, a `ScatterSum` or a `Tally` by its total over all the ranks of
/// `comm`.
///
/// Nothing is rounded, so the result does not depend on the number of ranks, or on which rank added
/// which value. Every rank gets the whole total. To go on adding and then reduce again, first set
/// the object to zero on all ranks but one. You may also reduce in levels, such as within each node
/// and then across the nodes.
///
/// @requires Every rank of `comm` makes the call, with the same `T`. Tallies must also have the
/// same size and range on every rank, and `ScatterSum`s the same extents, layout and limit.
/// @cost A `ReproducibleSum` takes one `MPI_Allreduce` of 8 bytes, and one of its 56 bytes (40 for
/// `float`). For the others, the call waits for all kernels, and copies the bins to the host and
/// back, a tally's 4000 at a time. It reduces 16 bytes a bin for each of the bins' 64-bit integers
/// that is in use on some rank. If a rank holds the result of an earlier call, the ranks also
/// gather 4 bytes from each.
/// @fails Every rank throws `std::invalid_argument` and keeps its totals if `comm` is an
/// intercommunicator, if the ranks' objects differ in what they must share, or if two ranks hold
/// the result of one earlier call, which would be counted twice. A tally's checkpoint does not
/// record that. If an MPI call returns an error, it throws `std::runtime_error` with MPI's message.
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
  detail::check_intracommunicator(comm);
  const detail::ReductionMark mark = detail::next_mark(sum.impl_mark(), comm);
  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_Op add = MPI_OP_NULL;
  detail::check_mpi(MPI_Type_contiguous(sizeof(sum), MPI_BYTE, &type));
  detail::check_mpi(MPI_Type_commit(&type));
  detail::check_mpi(MPI_Op_create(detail::add_sums<ReproducibleSum<T>>, 1, &add));
  const int status = MPI_Allreduce(MPI_IN_PLACE, &sum, 1, type, add, comm);
  MPI_Op_free(&add);
  MPI_Type_free(&type);
  detail::check_mpi(status);
  sum.impl_set_mark(mark);
}

/// Replaces each bin of a tally by its total over all the ranks of `comm`, after waiting for all
/// kernels.
template <class T, class Device>
void all_reduce(const Tally<T, Device>& tally, MPI_Comm comm) {
  const detail::Ranks ranks = detail::ranks_of(comm);
  detail::sum_over_ranks(tally.impl_image(), ranks);
}

/// Replaces each bin of a `ScatterSum` by its total over all the ranks of `comm`, after waiting for
/// all kernels. If one rank had a bad term, every rank's next `read` reports it.
template <class DataType, class... Properties>
void all_reduce(const ScatterSum<DataType, Properties...>& sum, MPI_Comm comm) {
  sum.impl_sum_over(detail::ranks_of(comm));
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
