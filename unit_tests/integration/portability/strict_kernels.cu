// The plain formula as two kernels, whose code check_assembly.py reads with and without the flags
// of krng::strict.
#include <Kokkos_Core.hpp>

#include "plain_formula.hpp"

extern "C" __global__ void plain_float(float* x) { krng::test::plain_formula(x); }
extern "C" __global__ void plain_double(double* x) { krng::test::plain_formula(x); }
