#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <krng/algorithms/simd.hpp>
#include <map>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

namespace krng::perf {
namespace {

struct Target {
  std::string group;
  std::string contender;
  std::string peer_group;
  std::string peer;
  double ratio;
};

struct Registry {
  std::vector<void (*)()> registrations;
  std::vector<Target> targets;
  std::map<std::string, std::map<std::string, double>> rates;  // by group and contender
};

Registry& registry() {
  static Registry instance;
  return instance;
}

double seconds_each(const Launch& launch, int launches) {
  const Kokkos::Timer timer;
  for (int i = 0; i < launches; ++i) launch();
  Kokkos::fence();
  return timer.seconds() / launches;
}

/// The median of 11 batches of at least 2 ms, after a warm-up. A launch that takes over a second is
/// steady enough for 3.
double median_seconds(const Launch& launch) {
  seconds_each(launch, 1);
  int launches = 1;
  double batch = seconds_each(launch, launches);
  while (batch < 2e-3 && launches < 4096) {
    launches *= 2;
    batch = seconds_each(launch, launches) * launches;
  }
  std::vector<double> samples(batch > 1 ? 3 : 11);
  for (double& sample : samples) sample = seconds_each(launch, launches);
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 2];
}

/// Removes an option from the arguments and returns its value, or nothing.
std::string take_option(std::string_view prefix, int& argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    if (std::string_view(argv[i]).substr(0, prefix.size()) != prefix) continue;
    std::rotate(argv + i, argv + i + 1, argv + argc);
    return argv[--argc] + prefix.size();
  }
  return "";
}

/// Rates that another program measured: lines of group, contender and values a second, with tabs.
void read_peers(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::string group;
  std::string contender;
  std::string rate;
  while (std::getline(file, group, '\t') && std::getline(file, contender, '\t') &&
         std::getline(file, rate)) {
    registry().rates[group][contender] = std::stod(rate);
  }
}

/// Prints the ratios whose two sides were run, and writes them with tabs if there is a path.
void report(const std::string& path) {
  std::ofstream file;
  if (!path.empty()) {
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.open(path);
    file << "work\tcontender\trate\tpeer\tpeer_rate\ttarget\n";
  }
  std::printf("\n%-46s %-18s %9s  %-26s %9s %7s %7s\n", "work", "contender", "1e9/s", "peer",
              "1e9/s", "ratio", "target");
  for (const Target& target : registry().targets) {
    const double rate = registry().rates[target.group][target.contender] / 1e9;
    std::pair<double, std::string> best{0, ""};
    for (const auto& [name, peer_rate] : registry().rates[target.peer_group]) {
      if (name.rfind(target.peer, 0) == 0) best = std::max(best, {peer_rate / 1e9, name});
    }
    if (rate == 0 || best.first == 0) continue;
    const std::string peer = target.peer_group == target.group ? best.second : target.peer_group;
    std::printf("%-46s %-18s %9.4g  %-26s %9.4g %7.3f", target.group.c_str(),
                target.contender.c_str(), rate, peer.c_str(), best.first, rate / best.first);
    if (target.ratio > 0) {
      std::printf(" %7.2f%s", target.ratio, rate < target.ratio * best.first ? " missed" : "");
    }
    std::puts("");
    if (path.empty()) continue;
    file << target.group << '\t' << target.contender << '\t' << rate << '\t' << peer << '\t'
         << best.first << '\t' << target.ratio << '\n';
  }
}

}  // namespace

Group::Group(std::string name, std::int64_t values) : name_(std::move(name)), values_(values) {}

void Group::add(const std::string& contender, const std::function<Launch()>& prepare) const {
  const auto run = [group = name_, values = values_, contender, prepare](benchmark::State& state) {
    const Launch launch = prepare();
    for ([[maybe_unused]] auto iteration : state) {
      const double seconds = median_seconds(launch);
      state.SetIterationTime(seconds);
      registry().rates[group][contender] = static_cast<double>(values) / seconds;
    }
    state.SetItemsProcessed(values);
  };
  benchmark::RegisterBenchmark((name_ + '/' + contender).c_str(), run)
      ->UseManualTime()
      ->Iterations(1)
      ->Unit(benchmark::kMicrosecond);
}

void Group::target(const std::string& contender, const std::string& peer, double ratio,
                   const std::string& peer_group) const {
  registry().targets.push_back(
      {name_, contender, peer_group.empty() ? name_ : peer_group, peer, ratio});
}

Registration::Registration(void (*add_groups)()) { registry().registrations.push_back(add_groups); }

Host host_instance([[maybe_unused]] int threads) {
#ifdef KOKKOS_ENABLE_OPENMP
  return Kokkos::OpenMP(threads);
#else
  return {};
#endif
}

void add_scaling(const std::string& work, std::int64_t values_a_thread,
                 const std::function<Launch(const Host&, int)>& prepare) {
  const Group group(title<Host>(work + ", a thread"), values_a_thread);
  for (int threads = 1; threads <= Host().concurrency(); threads *= 2) {
    const std::string name = threads == 1 ? "one thread" : std::to_string(threads) + " threads";
    group.add(name, [=] {
      Launch launch = prepare(host_instance(threads), threads);
      // For tens of milliseconds after a team changes its size, any loop may run much slower.
      for (const Kokkos::Timer timer; timer.seconds() < 0.3;) launch();
      return launch;
    });
    if (threads > 1) group.target(name, "one thread", 0.9);
  }
}

}  // namespace krng::perf

/// Besides Kokkos' and Google Benchmark's options it takes --ratios=FILE and --peers=FILE.
int main(int argc, char* argv[]) {
  const std::string path = krng::perf::take_option("--ratios=", argc, argv);
  const std::string peers = krng::perf::take_option("--peers=", argc, argv);
  if (!peers.empty()) krng::perf::read_peers(peers);

  const Kokkos::ScopeGuard kokkos(argc, argv);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("simd_path", krng::name(krng::simd_path()));
  for (const auto add_groups : krng::perf::registry().registrations) add_groups();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::ClearRegisteredBenchmarks();  // they may hold Kokkos objects
  benchmark::Shutdown();
  krng::perf::report(path);
}
