#ifndef KRNG_UNIT_TESTS_SUPPORT_SCRIPTED_ENGINE_HPP
#define KRNG_UNIT_TESTS_SUPPORT_SCRIPTED_ENGINE_HPP

#include <cstddef>
#include <cstdint>
#include <krng/engines/philox.hpp>
#include <utility>
#include <vector>

namespace krng::test {

/// Gives the scripted words and then random ones, and counts them. For the host.
class ScriptedEngine {
 public:
  using result_type = std::uint32_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return 0xFFFFFFFFU; }

  explicit ScriptedEngine(std::vector<result_type> script = {}) : script_(std::move(script)) {}

  result_type operator()() {
    ++used_;
    return used_ <= script_.size() ? script_[used_ - 1] : rest_();
  }

  [[nodiscard]] std::size_t used() const { return used_; }

 private:
  std::vector<result_type> script_;
  std::size_t used_ = 0;
  Philox4x32 rest_;
};

/// Gives one word for ever.
template <class Word>
struct ConstantEngine {
  using result_type = Word;
  KOKKOS_FUNCTION static constexpr Word min() { return 0; }
  KOKKOS_FUNCTION static constexpr Word max() { return ~Word{0}; }
  KOKKOS_FUNCTION Word operator()() const { return word; }

  Word word;
};

}  // namespace krng::test

#endif
