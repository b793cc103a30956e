// 99 host threads at once each draw a matrix A and a vector b, and solve (A^T A) x = b with Kokkos
// Kernels. Task j has a Source of its own, so no result depends on which thread gets ahead.
#include <KokkosBatched_Gemm_Decl.hpp>
#include <KokkosBatched_Gesv.hpp>
#include <Kokkos_Core.hpp>
#include <cmath>
#include <krng/krng.hpp>
#include <set>
#include <vector>

#include "checks.hpp"
#include "host_tasks.hpp"

namespace {

constexpr int tasks = 99;
constexpr int rows = 48;
constexpr int unknowns = 16;
using Solution = std::vector<double>;

template <class Space>
struct Problem {
  Kokkos::View<double**, Space> a;
  Kokkos::View<double*, Space> b;

  Problem(const Space& exec, const krng::Streams& streams, int j)
      : a(Kokkos::view_alloc(exec, "A"), rows, unknowns),
        b(Kokkos::view_alloc(exec, "b"), unknowns) {
    const krng::Source source(streams.split(j));
    krng::fill(exec, a, source, krng::Normal<double>{});
    krng::fill(exec, b, source, krng::Uniform<double>{-1, 1});
  }
};

// This uses the routines that run inside a kernel. KokkosBlas::gemm would call the vendor's
// library, for which Kokkos Kernels has only one handle that all threads would share.
template <class Space>
Solution solve(const Space& exec, const Problem<Space>& problem) {
  using Team = typename Kokkos::TeamPolicy<Space>::member_type;
  using KokkosBatched::Trans;
  using Gemm = KokkosBatched::TeamGemm<Team, Trans::Transpose, Trans::NoTranspose,
                                       KokkosBatched::Algo::Gemm::Unblocked>;
  using Gesv = KokkosBatched::TeamGesv<Team, KokkosBatched::Gesv::NoPivoting>;

  const Kokkos::View<double**, Space> gram(Kokkos::view_alloc(exec, "A^T A"), unknowns, unknowns);
  const Kokkos::View<double*, Space> x(Kokkos::view_alloc(exec, "x"), unknowns);
  Kokkos::parallel_for(
      "solve", Kokkos::TeamPolicy<Space>(exec, 1, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
        Gemm::invoke(team, 1.0, problem.a, problem.a, 0.0, gram);
        team.team_barrier();
        Gesv::invoke(team, gram, x, problem.b);  // positive definite, so it needs no pivots
      });

  Solution solution(unknowns);
  Kokkos::deep_copy(exec, Kokkos::View<double*, Kokkos::HostSpace>(solution.data(), unknowns), x);
  exec.fence();
  return solution;
}

/// |A^T A x - b|^2, with A and b drawn again on the host.
double squared_residual(const krng::Streams& streams, int j, const Solution& x) {
  const Kokkos::DefaultHostExecutionSpace host;
  const Problem problem(host, streams, j);
  host.fence();
  double sum = 0;
  for (int k = 0; k < unknowns; ++k) {
    double residual = -problem.b(k);
    for (int i = 0; i < rows; ++i) {
      for (int l = 0; l < unknowns; ++l) residual += problem.a(i, k) * problem.a(i, l) * x[l];
    }
    sum += residual * residual;
  }
  return sum;
}

template <class Space>
void run(const Space& exec) {
  const krng::Streams streams(2024);
  std::vector<Solution> in_turn(tasks);
  double residuals = 0;
  for (int j = 0; j < tasks; ++j) {
    in_turn[j] = solve(exec, Problem(exec, streams, j));
    residuals += squared_residual(streams, j, in_turn[j]);
  }
  example::check_near("residual of all solutions", std::sqrt(residuals), 0, 1e-12);
  example::check("no two tasks have the same solution",
                 std::set(in_turn.begin(), in_turn.end()).size() == tasks);

  const std::vector<Space> instances = example::separate_instances(exec, tasks);
  for (int repeat = 0; repeat < 3; ++repeat) {
    std::vector<Solution> at_once(tasks);
    example::run_at_once<Space>(
        tasks, [&](int j) { at_once[j] = solve(instances[j], Problem(instances[j], streams, j)); });
    example::check("all tasks at once give exactly what they give in turn", at_once == in_turn);
  }
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return example::on_every_space([](const auto& exec) { run(exec); });
}
