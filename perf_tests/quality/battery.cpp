// Runs a TestU01 battery on the 32-bit words of standard input.
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

// From TestU01's unif01.h and bbattery.h, so that this file can be linted without them.
extern "C" {
struct unif01_Gen;
unif01_Gen* unif01_CreateExternGenBits(char* name, unsigned (*next)());
void unif01_DeleteExternGenBits(unif01_Gen* generator);
void bbattery_SmallCrush(unif01_Gen* generator);
void bbattery_Crush(unif01_Gen* generator);
void bbattery_BigCrush(unif01_Gen* generator);
void bbattery_RepeatCrush(unif01_Gen* generator, int* repeats);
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
std::array<int, crush_tests + 1> repeats{};

void run_chosen_test(unif01_Gen* generator) { bbattery_RepeatCrush(generator, repeats.data()); }

}  // namespace

int main(int argc, char* argv[]) {
  const std::string_view name = argc == 2 ? argv[1] : "";
  void (*battery)(unif01_Gen*) = nullptr;
  if (name == "SmallCrush") battery = bbattery_SmallCrush;
  if (name == "Crush") battery = bbattery_Crush;
  if (name == "BigCrush") battery = bbattery_BigCrush;
  for (int test = 1; test <= crush_tests; ++test) {
    if (name != "Crush" + std::to_string(test)) continue;
    repeats[test] = 1;
    battery = run_chosen_test;
  }
  if (battery == nullptr) {
    static_cast<void>(
        std::fputs("usage: battery SmallCrush|Crush|BigCrush|CrushN < words\n", stderr));
    return 2;
  }
  std::array<char, 6> label{"stdin"};
  unif01_Gen* const generator = unif01_CreateExternGenBits(label.data(), next_word);
  battery(generator);
  unif01_DeleteExternGenBits(generator);
}
