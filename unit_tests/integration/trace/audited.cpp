// Runs the case that its arguments name, in a build with KRNG_AUDIT.
#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>
#include <krng/compat.hpp>
#include <krng/krng.hpp>
#include <krng/trace.hpp>
#include <string>

namespace audited {

using Host = Kokkos::DefaultHostExecutionSpace;
using Range = Kokkos::RangePolicy<Host>;
using Normal = krng::Normal<double>;
constexpr int n = 500;

struct Cases {
  template <class Body>
  static void twice(const Body& body, std::int64_t count = n) {
    Kokkos::parallel_for("first", Range(0, count), [&](int i) { body(i, 0); });
    Kokkos::parallel_for("second", Range(0, count), [&](int i) { body(i, 1); });
  }

  /// Each has a mistake if `k` is 0, and none if it is 1.
  void run(const std::string& name, int k) {
    const krng::Streams other = k == 0 ? step : step.split(1);
    if (name == "fill") {
      krng::fill(x, step, Normal{});
      krng::fill(x, other, krng::Uniform<double>{});
    } else if (name == "shuffle") {
      krng::shuffle(x, step);
      krng::shuffle(x, other);
    } else if (name == "loop") {
      krng::parallel_for(
          "first", Range(0, n), step, krng::draws<2>(Normal{}),
          KOKKOS_CLASS_LAMBDA(int i, const Kokkos::Array<double, 2>& z) { x(i) = z[1]; });
      krng::parallel_for(
          "second", Range(0, n), other, KOKKOS_CLASS_LAMBDA(int i, krng::Generator& gen) {
            auto z = krng::variates(Normal{}, gen);
            for (int draw = 0; draw < 100; ++draw) x(i) += z();
          });
    } else if (name == "particle") {
      twice([&](int i, int /*launch*/) {
        krng::GeneratorState copy = states(i);
        x(i) = krng::uniform<double>(copy.acquire());
        if (i != 77 || k != 0) states(i) = copy;
      });
    } else if (name == "id") {
      twice([&](int i, int launch) { x(i) = drop_in.get_state_for(i, 3, launch * k).drand(); });
    } else if (name == "engine") {
      twice([&](int i, int launch) {
        x(i) = krng::uniform<double>(step.engine<krng::Xoshiro256pp>(i + launch * k * n));
      });
    } else if (name == "many") {
      twice([&](int i, int launch) { static_cast<void>(step(i + launch * k * (1 << 24))()); },
            1 << 23);
    } else if (name == "graph") {
      submit_twice(k);
    }
  }

  void submit_twice(int k) const {
    const auto graph = Kokkos::Experimental::create_graph<Host>([&](const auto& root) {
      root.then_parallel_for("node", Range(0, n), [this, k](int i) {
        x(i) = k == 0 ? krng::uniform<double>(step(i)) : krng::uniform<double>(pool.acquire(i));
      });
    });
    graph.submit();
    graph.submit();
  }

  /// What looks like a repeat and is none.
  void share() {
    twice([&](int i, int /*launch*/) { x(i) = Normal{}(step.pair(i, n - i)); });
    using Teams = Kokkos::TeamPolicy<Host>;
    Kokkos::parallel_for("teams", Teams(n, Kokkos::AUTO), [&](const Teams::member_type& team) {
      for (int member = 0; member < 2; ++member) Normal{}(step.split(1)(team.league_rank()));
    });
    Kokkos::parallel_scan("scan", Range(0, n), Scan{step.split(2)});
    for (const int first : {0, 251}) {
      krng::fill(Kokkos::subview(x, std::pair(first, first + 249 + (first == 0 ? 2 : 0))), step,
                 Normal{}, krng::Window<1>{{first}, {n}});
    }
    krng::shuffle(x, step);
    for (int launch = 0; launch < 3; ++launch) {
      krng::parallel_for(
          "carried", Range(0, n), krng::carried(states),
          KOKKOS_CLASS_LAMBDA(int i, krng::Generator& gen) {
            if (i % 3 == launch) x(i) += Normal{}(gen);
          });
      krng::parallel_for(
          "pool", Range(0, n), pool,
          KOKKOS_CLASS_LAMBDA(int i, krng::Generator& gen) { x(i) += Normal{}(gen); });
    }
    twice([&](int i, int launch) {
      auto gen = step.split(3)(i);
      gen.discard(launch);
      x(i) += gen() + drop_in.get_state(i).drand();
    });
    x(0) += Normal{}(step.split(1)(0));  // the host checks what a kernel drew
  }

  struct Scan {
    KOKKOS_FUNCTION void operator()(int i, double& sum, bool /*is_final*/) const {
      sum += Normal{}(streams(i));
    }
    krng::Streams streams;
  };

  krng::Streams step{42};
  Kokkos::View<double*, Host> x{"x", n};
  Kokkos::View<krng::GeneratorState*, Host> states{"states", n};
  krng::Pool<Host> pool{43, n};
  krng::compat::RandomPool<Host> drop_in{44, n};
};

}  // namespace audited

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos;
  const krng::Trace trace;
  audited::Cases cases;
  for (int i = 0; i < audited::n; ++i) cases.states(i) = cases.step.split(9).state(i);
  if (argc == 3) {
    cases.run(argv[1], std::stoi(argv[2]));
  } else {
    cases.share();
  }
}
