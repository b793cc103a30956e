// Runs a TestU01 battery, or one of its tests, on the 32-bit words of standard input.
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>

// From TestU01's unif01.h and bbattery.h, so that this file can be linted without them.
extern "C" {
struct unif01_Gen;
unif01_Gen* unif01_CreateExternGenBits(char* name, unsigned (*next)());
void unif01_DeleteExternGenBits(unif01_Gen* generator);
void bbattery_SmallCrush(unif01_Gen* generator);
void bbattery_Crush(unif01_Gen* generator);
void bbattery_RepeatCrush(unif01_Gen* generator, int* repeats);
void bbattery_RepeatBigCrush(unif01_Gen* generator, int* repeats);
}

namespace {

unsigned next_word() {
  static std::array<std::uint32_t, 1 << 14> words;
  static std::size_t position = 0;
  static std::size_t count = 0;
  if (position == count) {
    position = 0;
    count = std::fread(words.data(), sizeof(words[0]), words.size(), stdin);
    if (count == 0) {
      static_cast<void>(std::fputs("battery: the input ended before the battery did\n", stderr));
      std::exit(2);
    }
  }
  return words[position++];
}

constexpr int crush_tests = 96;
constexpr int big_crush_tests = 106;

using Battery = std::function<void(unif01_Gen*)>;

/// The battery that has only test number `test` of another.
Battery one_test(void (*repeat)(unif01_Gen*, int*), int test) {
  return [=](unif01_Gen* generator) {
    std::array<int, big_crush_tests + 1> repeats{};
    repeats[test] = 1;
    repeat(generator, repeats.data());
  };
}

}  // namespace

int main(int argc, char* argv[]) {
  std::map<std::string, Battery> batteries{{"SmallCrush", bbattery_SmallCrush},
                                           {"Crush", bbattery_Crush}};
  for (int test = 1; test <= big_crush_tests; ++test) {
    const std::string number = std::to_string(test);
    if (test <= crush_tests) batteries["Crush" + number] = one_test(bbattery_RepeatCrush, test);
    batteries["BigCrush" + number] = one_test(bbattery_RepeatBigCrush, test);
  }
  const auto battery = batteries.find(argc == 2 ? argv[1] : "");
  if (battery == batteries.end()) {
    static_cast<void>(std::fputs(
        "usage: battery SmallCrush|Crush|Crush1..Crush96|BigCrush1..BigCrush106 < words\n",
        stderr));
    return 2;
  }
  std::array<char, 6> label{"stdin"};
  unif01_Gen* const generator = unif01_CreateExternGenBits(label.data(), next_word);
  battery->second(generator);
  unif01_DeleteExternGenBits(generator);
}
