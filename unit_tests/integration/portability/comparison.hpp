// Compares values with the frozen digests, for the programs in this folder.
#ifndef KRNG_UNIT_TESTS_INTEGRATION_PORTABILITY_COMPARISON_HPP
#define KRNG_UNIT_TESTS_INTEGRATION_PORTABILITY_COMPARISON_HPP

#include <Kokkos_Array.hpp>
#include <catalog/recipe.hpp>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <map>
#include <sstream>
#include <string>

namespace krng::test {

template <class T>
inline constexpr std::size_t scalar_size = sizeof(T);
template <class T, std::size_t N>
inline constexpr std::size_t scalar_size<Kokkos::Array<T, N>> = sizeof(T);

class Comparison {
 public:
  explicit Comparison(const char* path) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
      std::istringstream fields(line);
      std::string key;
      if (fields >> key && key[0] != '#') fields >> std::hex >> frozen_[key];
    }
  }

  template <class T>
  void check(const std::string& key, const T* values, std::size_t count) {
    record(key, catalog::digest(values, count * sizeof(T), scalar_size<T>));
  }

  void record(const std::string& key, std::uint64_t digest) {
    const auto entry = frozen_.find(key);
    if (entry != frozen_.end() && entry->second == digest) {
      ++equal_;
      return;
    }
    ++different_;
    std::printf("%s: %s\n", entry == frozen_.end() ? "not in the file" : "differs", key.c_str());
  }

  [[nodiscard]] bool report() const {
    std::printf("%d digests equal, %d not\n", equal_, different_);
    return equal_ > 0 && different_ == 0;
  }

 private:
  std::map<std::string, std::uint64_t> frozen_;
  int equal_ = 0;
  int different_ = 0;
};

}  // namespace krng::test

#endif
