// The digests of ReproducibleSum, ScatterSum, Tally and krng::digest.
//
// - `sum/TYPE`: the `ReproducibleSum` of each of 128 groups of 256 terms, which cover the whole
//   range, cancel, and include infinities; sums.hpp makes them
// - `tally/TYPE`: the same groups as the bins of a `Tally`
// - `tally/ranged_TYPE`: groups of terms below 1024, in a `Tally` with that range
// - `scatter_sum/TYPE`: the words and then the totals of those groups, in a `ScatterSum` with the
//   limit 2^18
// - `parallel_reduce/sum_TYPE`: all those terms in one reduction
// - `digest/TYPE`: `krng::digest` of those terms as 256 rows, in order and in any order, and then
//   of the first three columns
#include "../sums.hpp"

#include <krng/algorithms/digest.hpp>
#include <krng/sums/scatter_sum.hpp>
#include <krng/sums/tally.hpp>

#include "../buffer.hpp"
#include "../sections.hpp"

namespace krng::catalog {
namespace {

template <class Space, class T>
Words summed_groups(const Streams& /*streams*/) {
  const Buffer<Space> terms(sum_terms<T>(false));
  return written_by<Space>(SumGroup<T>{terms.template as<T>(), nullptr}, sum_groups);
}

template <class Space, class T>
Words reduced_terms(const Streams& /*streams*/) {
  const Buffer<Space> buffer(sum_terms<T>(true));
  const T* const terms = buffer.template as<T>();
  ReproducibleSum<T> total;
  Kokkos::parallel_reduce(
      "krng::catalog", Kokkos::RangePolicy<Space>(0, sum_terms_count),
      KOKKOS_LAMBDA(std::int64_t i, ReproducibleSum<T>& sum) { sum += terms[i]; }, total);
  return {word_of(total.value())};
}

template <class Space, class T>
Words tallied_groups(const Streams& /*streams*/, bool has_range) {
  using Bins = Tally<T, Space>;
  const Buffer<Space> terms(sum_terms<T>(has_range));
  const Bins tally =
      has_range ? Bins("digest", sum_groups, tally_range) : Bins("digest", sum_groups);
  launch<Space>(sum_terms_count, ScoreTerm<T, Bins>{terms.template as<T>(), tally});
  return returned_by<Space>(
      KOKKOS_LAMBDA(std::int64_t bin)->std::uint64_t {
        return detail::untrusted_bits(tally.value(bin));
      },
      sum_groups);
}

template <class Space, class T>
Words scattered_groups(const Streams& /*streams*/) {
  const Buffer<Space> buffer(sum_terms<T>(true));
  const T* const terms = buffer.template as<T>();
  const ScatterSum<T*, Space> sum("digest", 256 * tally_range, sum_groups);
  launch<Space>(
      sum_terms_count, KOKKOS_LAMBDA(std::int64_t i) { sum.access()(i % sum_groups) += terms[i]; });
  Words words = row_major(sum.words());
  append(words, row_major(sum.values()));
  return words;
}

template <class Space, class T>
Words digested_terms(const Streams& /*streams*/) {
  const Buffer<Space> terms(sum_terms<T>(true));
  const Kokkos::View<const T**, Kokkos::LayoutRight, Space> rows(
      terms.template as<T>(), sum_terms_count / sum_groups, sum_groups);
  const auto narrow = Kokkos::subview(rows, Kokkos::ALL, std::pair(0, 3));
  return {krng::digest(rows), krng::digest(rows, any_order), krng::digest(narrow),
          krng::digest(narrow, any_order)};
}

template <class Space, class T>
std::vector<Call> sum_calls(const std::string& type) {
  return {{"sum", type, summed_groups<Space, T>},
          {"parallel_reduce", "sum_" + type, reduced_terms<Space, T>},
          {"digest", type, digested_terms<Space, T>},
          {"scatter_sum", type, scattered_groups<Space, T>},
          {"tally", type, tallied_groups<Space, T>, false},
          {"tally", "ranged_" + type, tallied_groups<Space, T>, true}};
}

}  // namespace

KRNG_CATALOG_SECTION(add_sums) {
  append(backend.calls, sum_calls<Space, float>("float"));
  append(backend.calls, sum_calls<Space, double>("double"));
}

}  // namespace krng::catalog
