// The little of MPI that the simulation needs. Every message is in host memory, so MPI need not
// know of GPUs.
#ifndef KRNG_UNIT_TESTS_INTEGRATION_MPI_RANKS_HPP
#define KRNG_UNIT_TESTS_INTEGRATION_MPI_RANKS_HPP

#include <mpi.h>

#include <cstdint>
#include <numeric>
#include <vector>

namespace krng::test {

struct Share {
  std::int64_t first;
  std::int64_t count;
};

inline Share share_of(std::int64_t total, int part, int parts) {
  const std::int64_t first = total * part / parts;
  return {first, total * (part + 1) / parts - first};
}

struct Ranks {
  explicit Ranks(MPI_Comm communicator) : comm(communicator) {
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
  }

  /// Sends outgoing[r] to rank r, and returns what arrives, in the order of the senders.
  template <class T>
  [[nodiscard]] std::vector<T> exchange(const std::vector<std::vector<T>>& outgoing) const {
    std::vector<T> sent;
    std::vector<int> sent_bytes;
    for (const auto& items : outgoing) {
      sent.insert(sent.end(), items.begin(), items.end());
      sent_bytes.push_back(static_cast<int>(items.size() * sizeof(T)));
    }
    std::vector<int> received_bytes(size);
    MPI_Alltoall(sent_bytes.data(), 1, MPI_INT, received_bytes.data(), 1, MPI_INT, comm);
    const std::vector<int> received_starts = starts(received_bytes);
    std::vector<T> received(received_starts.back() / sizeof(T));
    MPI_Alltoallv(sent.data(), sent_bytes.data(), starts(sent_bytes).data(), MPI_BYTE,
                  received.data(), received_bytes.data(), received_starts.data(), MPI_BYTE, comm);
    return received;
  }

  /// Everyone's items, on every rank.
  template <class T>
  [[nodiscard]] std::vector<T> gather(const std::vector<T>& items) const {
    return exchange(std::vector<std::vector<T>>(size, items));
  }

  static std::vector<int> starts(const std::vector<int>& counts) {
    std::vector<int> result(counts.size() + 1);
    std::partial_sum(counts.begin(), counts.end(), result.begin() + 1);
    return result;
  }

  MPI_Comm comm;
  int rank = 0;
  int size = 1;
};

}  // namespace krng::test

#endif
