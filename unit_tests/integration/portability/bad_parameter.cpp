// A kernel makes a normal distribution whose sigma is a NaN. That must end the program with krng's
// message, also in a release build and under fast-math flags.

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <krng/distributions/normal.hpp>
#include <krng/streams/streams.hpp>

#include "launch.hpp"

int main() {
  const auto value = krng::test::allocate<double>(1);
  std::memset(value.get(), 0xFF, sizeof(double));
  krng::test::launch(1, [x = value.get(), streams = krng::Streams(1)](std::int64_t i) {
    *x = krng::Normal<double>(0, *x * 2)(streams(i));
  });
  std::printf("the kernel went on, and drew %g\n", value[0]);
}
