// The digests of ReproducibleSum and Tally.
#include "../sums.hpp"

#include <krng/sums/tally.hpp>

#include "../buffer.hpp"
#include "../sections.hpp"

namespace krng::catalog {

template <class T>
struct AddTerm {
  const T* terms;

  KOKKOS_FUNCTION void operator()(std::int64_t i, ReproducibleSum<T>& sum) const {
    sum += terms[i];
  }
};

template <class T, class Space>
struct ReadTally {
  Tally<T, Space> tally;
  std::uint64_t* out;

  KOKKOS_FUNCTION void operator()(std::int64_t bin) const {
    out[bin] = detail::untrusted_bits(tally.value(bin));
  }
};

namespace {

template <class Space, class T>
Words summed_groups(const Streams& /*streams*/) {
  const Buffer<Space> terms(sum_terms<T>(false));
  return written_by<Space>(SumGroup<T>{terms.template as<T>(), nullptr}, sum_groups);
}

template <class Space, class T>
Words reduced_terms(const Streams& /*streams*/) {
  const Buffer<Space> terms(sum_terms<T>(true));
  ReproducibleSum<T> sum;
  Kokkos::parallel_reduce("krng::catalog", Kokkos::RangePolicy<Space>(0, sum_terms_count),
                          AddTerm<T>{terms.template as<T>()}, sum);
  return {word_of(sum.value())};
}

template <class Space, class T, bool has_range>
Words tallied_groups(const Streams& /*streams*/) {
  using Bins = Tally<T, Space>;
  const Buffer<Space> terms(sum_terms<T>(has_range));
  const Bins tally =
      has_range ? Bins("digest", sum_groups, tally_range) : Bins("digest", sum_groups);
  launch<Space>(sum_terms_count, ScoreTerm<T, Bins>{terms.template as<T>(), tally});
  return written_by<Space>(ReadTally<T, Space>{tally, nullptr}, sum_groups);
}

template <class Space, class T>
std::vector<Call> sum_calls(const std::string& type) {
  return {{"sum", type, summed_groups<Space, T>},
          {"parallel_reduce", "sum_" + type, reduced_terms<Space, T>},
          {"tally", type, tallied_groups<Space, T, false>},
          {"tally", "ranged_" + type, tallied_groups<Space, T, true>}};
}

}  // namespace

void add_sums(std::vector<Backend>& backends) {
  add_calls(backends,
            [](auto space) { return sum_calls<typename decltype(space)::type, float>("float"); });
  add_calls(backends,
            [](auto space) { return sum_calls<typename decltype(space)::type, double>("double"); });
}

}  // namespace krng::catalog
