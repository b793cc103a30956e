// Loads the two modules that its arguments name, and checks that they share one default source.
// With LOADER_HAS_KRNG the program links krng too, and must share it with them.

#include <dlfcn.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#ifdef LOADER_HAS_KRNG
#include <krng/algorithms/simd.hpp>
#include <krng/streams/source.hpp>
#endif

namespace {

void expect(bool holds, const char* what) {
  if (holds) return;
  std::printf("Failed: %s\n", what);
  std::exit(1);
}

void* load(const char* path) {
  void* const module = ::dlopen(path, RTLD_NOW | RTLD_LOCAL);
  expect(module != nullptr, module == nullptr ? ::dlerror() : "");
  return module;
}

template <class Result, class... Arguments>
Result call(void* module, const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(::dlsym(module, name))(arguments...);
}

std::int64_t step(void* module, std::uint64_t seed) {
  return call<std::int64_t>(module, "module_step", seed);
}

}  // namespace

int main(int argc, char* argv[]) {
  expect(argc == 3, "the arguments are two modules");
  void* const first = load(argv[1]);
  expect(step(first, 0) == 0, "the source starts from seed 0");
  ::dlclose(first);
  void* const second = load(argv[2]);
  expect(step(second, 0) == 1, "a module goes on where one that was closed stopped");

  void* const again = load(argv[1]);
  call<void>(second, "module_seed", std::uint64_t{7});
  expect(step(again, 7) == 0 && step(second, 7) == 1, "one module's seed reaches the other");

#ifdef LOADER_HAS_KRNG
  krng::seed(42);
  expect(step(again, 42) == 0 && step(second, 42) == 1, "the program's seed reaches the modules");
  expect(krng::default_source().split("child").step() == 2, "the program sees their steps");
  krng::set_simd_path(krng::SimdPath::portable);
  expect(call<bool>(second, "module_is_portable"), "the program's SIMD path reaches the modules");
#endif
}
