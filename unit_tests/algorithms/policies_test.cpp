// The patterns of docs/usage.md for Kokkos' policies, each against a plain loop on the host.
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <catch2/generators/catch_generators.hpp>
#include <cstdint>
#include <cstring>
#include <krng/krng.hpp>
#include <support/spaces.hpp>
#include <vector>

namespace {

using krng::test::same_bits;
using krng::test::Spaces;
using krng::test::to_vector;

template <class Space>
using Field = Kokkos::View<double***, Kokkos::LayoutRight, Space>;
template <class Space>
using Table = Kokkos::View<double**, Kokkos::LayoutRight, Space>;
template <class Space>
using Member = typename Kokkos::TeamPolicy<Space>::member_type;

/// The first normal of each id.
std::vector<double> serial_normals(const krng::Streams& streams, std::int64_t count) {
  std::vector<double> values(count);
  for (std::int64_t id = 0; id < count; ++id) values[id] = krng::normal<double>(streams(id));
  return values;
}

/// The policy nearest to these sizes that the backend can run.
template <class Space, class Kernel>
void launch_teams(int teams, int threads, int lanes, const Kernel& kernel) {
  using Policy = Kokkos::TeamPolicy<Space>;
  lanes = std::min(lanes, Policy::vector_length_max());
  const int most = Policy(teams, 1, lanes).team_size_max(kernel, Kokkos::ParallelForTag());
  // The threads of a team on a CPU spin while they wait for each other.
  const int limit = Kokkos::SpaceAccessibility<Space, Kokkos::HostSpace>::accessible ? 2 : most;
  Kokkos::parallel_for("teams", Policy(teams, std::min({threads, most, limit}), lanes), kernel);
}

template <Kokkos::Iterate order, class Space>
std::vector<double> by_md_range(const Space& exec, const krng::Streams& streams, int tile) {
  const std::int64_t nx = 13;
  const std::int64_t ny = 7;
  const std::int64_t nz = 22;
  const Field<Space> field("field", nx, ny, nz);
  using Policy = Kokkos::MDRangePolicy<Space, Kokkos::Rank<3, order, order>>;
  const Policy cells(exec, {0, 0, 0}, {nx, ny, nz}, {tile, 2, tile});

  Kokkos::parallel_for(
      "cells", cells, KOKKOS_LAMBDA(std::int64_t i, std::int64_t j, std::int64_t k) {
        krng::Generator gen = streams(i, j, k);
        field(i, j, k) = krng::normal<double>(gen);
      });
  return to_vector(field);
}

// The Threads backend takes a range's size by reference, and device code cannot refer to a host's
// constant. So the kernels pass copies.
constexpr int cells = 9;
constexpr int particles = 37;  // in a cell
constexpr int modes = 21;      // of a particle

template <class Space>
struct Levels {
  Table<Space> of_cell{"of_cell", cells, particles};  // as each particle sees it
  Table<Space> of_particle{"of_particle", cells, particles};
  Field<Space> of_mode{"of_mode", cells, particles, modes};
};

template <class Space>
struct DrawAtEachLevel {
  Levels<Space> out;
  krng::Streams step;
  int particles = out.of_mode.extent_int(1);
  int modes = out.of_mode.extent_int(2);

  KOKKOS_FUNCTION void operator()(const Member<Space>& team) const {
    const std::int64_t cell = team.league_rank();
    const krng::Streams per_particle = step.split(1);
    const krng::Streams per_mode = step.split(2);
    const double shared = krng::normal<double>(step(cell));  // one draw for the team

    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, particles), [&](int p) {
      const std::int64_t particle = cell * particles + p;
      const double own = krng::normal<double>(per_particle(particle));  // the same in all lanes
      Kokkos::single(Kokkos::PerThread(team), [&] {
        out.of_cell(cell, p) = shared;
        out.of_particle(cell, p) = own;
      });
      Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, modes), [&](int m) {
        out.of_mode(cell, p, m) = krng::normal<double>(per_mode(particle * modes + m));
      });
    });
  }
};

template <class Space>
struct LeaseAtEachLevel {
  Levels<Space> out;
  krng::Pool<Space> cell_pool = krng::Pool<Space>(1, cells);
  krng::Pool<Space> particle_pool = krng::Pool<Space>(2, out.of_particle.size());
  krng::Pool<Space> mode_pool = krng::Pool<Space>(3, out.of_mode.size());

  KOKKOS_FUNCTION void operator()(const Member<Space>& team) const {
    const std::int64_t cell = team.league_rank();
    double shared = 0;
    Kokkos::single(
        Kokkos::PerTeam(team),
        [&](double& value) { value = krng::normal<double>(cell_pool.acquire(cell)); }, shared);

    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, int{particles}), [&](int p) {
      const std::int64_t particle = cell * particles + p;
      Kokkos::single(Kokkos::PerThread(team), [&] {
        out.of_cell(cell, p) = shared;
        out.of_particle(cell, p) = krng::normal<double>(particle_pool.acquire(particle));
      });
      Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, int{modes}), [&](int m) {
        out.of_mode(cell, p, m) = krng::normal<double>(mode_pool.acquire(particle * modes + m));
      });
    });
  }
};

/// The next normal of each slot.
std::vector<double> serial_normals(const krng::Pool<Kokkos::HostSpace>& pool) {
  std::vector<double> values(pool.size());
  for (std::int64_t i = 0; i < pool.size(); ++i) values[i] = krng::normal<double>(pool.acquire(i));
  return values;
}

std::vector<double> seen_by_particles(const std::vector<double>& of_cells) {
  std::vector<double> values;
  for (const double value : of_cells) values.insert(values.end(), particles, value);
  return values;
}

constexpr int threads_per_team = 512;

template <class Space>
struct DrawTuples {
  Table<Space> tuples;
  krng::Streams streams;

  KOKKOS_FUNCTION void operator()(const Member<Space>& team) const {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, int{threads_per_team}), [&](int thread) {
      const std::int64_t id = std::int64_t{team.league_rank()} * threads_per_team + thread;
      krng::Generator gen = streams(id);
      for (int k = 0; k < 7; ++k) tuples(id, k) = krng::uniform<double>(gen);
    });
  }
};

template <class Space>
std::int64_t count_hits(const Space& exec, const krng::Streams& streams, std::int64_t n) {
  std::int64_t hits = 0;
  Kokkos::parallel_reduce(
      "hits", Kokkos::RangePolicy(exec, 0, n),
      KOKKOS_LAMBDA(std::int64_t i, std::int64_t& count) {
        const auto point = krng::draw<2>(krng::Uniform<double>{}, streams(i));
        if (point[1] < point[0] * point[0]) ++count;
      },
      hits);
  return hits;
}

template <class Space>
double largest_by_teams(const Space& exec, const krng::Streams& streams) {
  double largest = 0;
  Kokkos::parallel_reduce(
      "largest", Kokkos::TeamPolicy<Space>(exec, cells, Kokkos::AUTO),
      KOKKOS_LAMBDA(const Member<Space>& team, double& of_all) {
        double of_cell = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamVectorRange(team, int{particles}),
            [&](int p, double& so_far) {
              const double x = krng::normal<double>(streams(team.league_rank() * particles + p));
              so_far = Kokkos::max(so_far, x);
            },
            Kokkos::Max<double>(of_cell));
        of_all = Kokkos::max(of_all, of_cell);
      },
      Kokkos::Max<double>(largest));
  return largest;
}

template <class Space>
std::vector<int> walk_by_scan(const Space& exec, const krng::Streams& streams, int n) {
  const Kokkos::View<int*, Space> walk("walk", n);
  Kokkos::parallel_scan(
      "walk", Kokkos::RangePolicy(exec, 0, n), KOKKOS_LAMBDA(int i, int& position, bool is_final) {
        position += krng::UniformInt<int>{-3, 3}(streams(i));  // the same in every pass
        if (is_final) walk(i) = position;
      });
  return to_vector(walk);
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("an MDRangePolicy's order and tiles change nothing", "", Spaces) {
  const krng::Streams streams(1);
  const int tile = GENERATE(1, 4, 5);
  std::vector<double> expected(13 * 7 * 22);
  for (int n = 0; n < 13 * 7 * 22; ++n)
    expected[n] = krng::normal<double>(streams(n / (7 * 22), n / 22 % 7, n % 22));
  CHECK(same_bits(by_md_range<Kokkos::Iterate::Left>(TestType(), streams, tile), expected));
  CHECK(same_bits(by_md_range<Kokkos::Iterate::Right>(TestType(), streams, tile), expected));
}

TEMPLATE_LIST_TEST_CASE("streams for a team, a thread and a lane, in teams of any size", "",
                        Spaces) {
  const int threads = GENERATE(1, 2, 32);
  const int lanes = GENERATE(1, 8);
  const krng::Streams step(2);
  const Levels<TestType> out;
  launch_teams<TestType>(cells, threads, lanes, DrawAtEachLevel<TestType>{out, step});
  CHECK(same_bits(to_vector(out.of_cell), seen_by_particles(serial_normals(step, cells))));
  CHECK(same_bits(to_vector(out.of_particle), serial_normals(step.split(1), cells * particles)));
  CHECK(
      same_bits(to_vector(out.of_mode), serial_normals(step.split(2), cells * particles * modes)));
}

TEMPLATE_LIST_TEST_CASE("pools for a team, a thread and a lane advance once a launch", "", Spaces) {
  using HostPool = krng::Pool<Kokkos::HostSpace>;
  const HostPool cell_pool(1, cells);
  const HostPool particle_pool(2, cells * particles);
  const HostPool mode_pool(3, cells * particles * modes);
  const LeaseAtEachLevel<TestType> kernel;
  for (const int threads : {32, 1, 2}) {
    for (const int lanes : {8, 1}) {
      launch_teams<TestType>(cells, threads, lanes, kernel);
      CHECK(same_bits(to_vector(kernel.out.of_cell), seen_by_particles(serial_normals(cell_pool))));
      CHECK(same_bits(to_vector(kernel.out.of_particle), serial_normals(particle_pool)));
      CHECK(same_bits(to_vector(kernel.out.of_mode), serial_normals(mode_pool)));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("2000 teams of 512 threads draw no 7-tuple twice", "", Spaces) {
  constexpr int teams = 2000;
  const krng::Streams streams(3);
  const Table<TestType> drawn("tuples", teams * threads_per_team, 7);
  // A CPU's team of one goes through the 512 items in turn.
  const bool on_host = Kokkos::SpaceAccessibility<TestType, Kokkos::HostSpace>::accessible;
  launch_teams<TestType>(teams, on_host ? 1 : threads_per_team, 1,
                         DrawTuples<TestType>{drawn, streams});

  std::vector<std::array<double, 7>> tuples(drawn.extent(0));
  for (std::size_t id = 0; id < tuples.size(); ++id) {
    krng::Generator gen = streams(id);
    for (double& x : tuples[id]) x = krng::uniform<double>(gen);
  }
  CHECK(std::memcmp(to_vector(drawn).data(), tuples.data(), drawn.size() * sizeof(double)) == 0);
  std::sort(tuples.begin(), tuples.end());
  CHECK((std::adjacent_find(tuples.begin(), tuples.end()) == tuples.end()));
}

TEMPLATE_LIST_TEST_CASE("counts, maxima and integer scans of draws are exact", "", Spaces) {
  constexpr int n = 100'000;
  const krng::Streams streams(4);
  std::int64_t hits = 0;
  std::vector<int> walk(n);
  for (int i = 0; i < n; ++i) {
    const auto point = krng::draw<2>(krng::Uniform<double>{}, streams(i));
    if (point[1] < point[0] * point[0]) ++hits;
    walk[i] = (i == 0 ? 0 : walk[i - 1]) + krng::UniformInt<int>{-3, 3}(streams(i));
  }
  const auto normals = serial_normals(streams, cells * particles);
  CHECK(count_hits(TestType(), streams, n) == hits);
  CHECK(largest_by_teams(TestType(), streams) == *std::max_element(normals.begin(), normals.end()));
  CHECK(same_bits(walk_by_scan(TestType(), streams, n), walk));
}
