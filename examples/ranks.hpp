// The ranks of the run. Without EXAMPLE_WITH_MPI there is only one.
#ifndef KRNG_EXAMPLES_RANKS_HPP
#define KRNG_EXAMPLES_RANKS_HPP

#include <cstdint>
#include <numeric>
#include <vector>

#ifdef EXAMPLE_WITH_MPI
#include <mpi.h>
#endif

namespace example {

struct Ranks {
#ifdef EXAMPLE_WITH_MPI
  Ranks() {
    MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
  }
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  ~Ranks() { MPI_Finalize(); }

  /// Returns the items of all ranks, which travel as their bytes.
  template <class Item>
  [[nodiscard]] std::vector<Item> gather(const std::vector<Item>& own) const {
    const auto own_bytes = static_cast<int>(own.size() * sizeof(Item));
    std::vector<int> bytes(count);
    MPI_Allgather(&own_bytes, 1, MPI_INT, bytes.data(), 1, MPI_INT, MPI_COMM_WORLD);
    std::vector<int> starts(count + 1);
    std::partial_sum(bytes.begin(), bytes.end(), starts.begin() + 1);
    std::vector<Item> all(starts.back() / sizeof(Item));
    MPI_Allgatherv(own.data(), own_bytes, MPI_BYTE, all.data(), bytes.data(), starts.data(),
                   MPI_BYTE, MPI_COMM_WORLD);
    return all;
  }
#else
  template <class Item>
  [[nodiscard]] std::vector<Item> gather(const std::vector<Item>& own) const {
    return own;
  }
#endif

  /// This rank's share of so many items is from first(items) to before last(items).
  [[nodiscard]] int first(std::int64_t items) const {
    return static_cast<int>(items * rank / count);
  }
  [[nodiscard]] int last(std::int64_t items) const {
    return static_cast<int>(items * (rank + 1) / count);
  }

  int rank = 0;
  int count = 1;
};

}  // namespace example

#endif
