// Adds a ReproducibleSum or a Tally over the ranks of a communicator, with no rounding. So the
// result does not depend on how many ranks there are, or on which of them took which value.
//
// Only this header needs MPI, and a program that includes it links MPI itself. Every rank must make
// the call, and every rank gets the result. The messages are in host memory.
#ifndef KRNG_MPI_HPP
#define KRNG_MPI_HPP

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

/// An MPI operation. It copies the sums, since MPI's buffers of bytes need not be aligned.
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

/// Replaces the sum by the sum over all ranks.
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

/// Replaces each bin by its sum over all ranks, once all earlier work has ended. If the tallies
/// differ in type, size or range, every rank throws std::invalid_argument and keeps its bins.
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

#endif
