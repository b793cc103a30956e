// With krng::strict, a product is rounded before it is added, also in a file that includes no
// header of krng's.

int main(int argc, char* /*argv*/[]) {
  const double x = 1 + argc * 0x1p-52;
  return x * x - (1 + 0x1p-51) == 0 ? 0 : 1;
}
