// The digests of resampling and of weighted samples. docs/digests.md describes them.
#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/resample.hpp>
#include <krng/algorithms/weighted_sample.hpp>
#include <string>
#include <vector>

#include "../buffer.hpp"
#include "../recipe.hpp"
#include "../sections.hpp"

namespace krng::catalog {
namespace {

/// Plain weights lie on both sides of the smallest normal number, and logarithms from -2^-2 to
/// -2^6. One in eight is a weight of zero. They are built from integers, so that no flag can change
/// them.
template <class T>
std::vector<detail::BitsOf<T>> weight_bits(bool are_logarithms) {
  using F = detail::Ieee<T>;
  using Bits = detail::BitsOf<T>;
  constexpr Bits unit = F::fraction_mask + 1;  // adds one to the exponent
  std::vector<Bits> weights(fill_length);
  Philox4x32 random(7);
  for (Bits& bits : weights) {
    const Bits size = detail::next_word<Bits>(random) % (8 * unit);
    const bool is_zero = random() % 8 == 0;
    bits = are_logarithms
               ? F::sign_mask | (is_zero ? F::exponent_mask : (F::bias - 2) * unit + size)
               : (is_zero ? 0 : size);
  }
  return weights;
}

/// Returns the indices that choose(out, weights, streams) writes to `out`.
template <class Space, class T, class Choose>
void add_choice(std::vector<Call>& calls, const char* name, const std::string& route,
                std::int64_t count, Choose choose) {
  using Memory = typename Space::memory_space;
  for (const bool are_logarithms : {false, true}) {
    const std::string kind =
        std::string(are_logarithms ? "log_" : "") + (sizeof(T) == 4 ? "float" : "double");
    calls.push_back(
        {name, route + kind, [=](const Streams& streams) {
           const Buffer<Space> given(weight_bits<T>(are_logarithms));
           const Buffer<Space> chosen(count * sizeof(std::int64_t));
           const Kokkos::View<const T*, Memory> weights(given.template as<T>(), fill_length);
           const Kokkos::View<std::int64_t*, Memory> out(chosen.template as<std::int64_t>(), count);
           if (are_logarithms) {
             choose(out, log_weights(weights), streams);
           } else {
             choose(out, weights, streams);
           }
           return chosen.words();
         }});
  }
}

template <class Space, class T>
void add_choices_of(std::vector<Call>& calls) {
  for (const auto& named : {std::pair{"systematic_", Resampling::systematic},
                            std::pair{"stratified_", Resampling::stratified},
                            std::pair{"multinomial_", Resampling::multinomial}}) {
    add_choice<Space, T>(calls, "resample", named.first, 50001,
                         [=](const auto& out, const auto& weights, const Streams& streams) {
                           resample(Space(), out, weights, streams, named.second);
                         });
  }
  add_choice<Space, T>(calls, "weighted_sample", "", 5001,
                       [](const auto& out, const auto& weights, const Streams& streams) {
                         weighted_sample_without_replacement(Space(), out, weights, streams);
                       });
}

}  // namespace

void add_choices(std::vector<Backend>& backends) {
  add_calls(backends, [](auto space) {
    using Space = typename decltype(space)::type;
    std::vector<Call> calls;
    add_choices_of<Space, float>(calls);
    add_choices_of<Space, double>(calls);
    return calls;
  });
}

}  // namespace krng::catalog
