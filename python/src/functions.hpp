// The functions of krng::math, as the inner loops of NumPy's ufuncs.
#ifndef KRNG_PYTHON_SRC_FUNCTIONS_HPP
#define KRNG_PYTHON_SRC_FUNCTIONS_HPP

#include <cstdint>
#include <vector>

namespace krng::python {

struct Function {
  using Loop = void (*)(char** arrays, const std::intptr_t* count, const std::intptr_t* strides,
                        void* unused);

  const char* name;
  int inputs;
  int outputs;
  Loop loops[2];  // for doubles and for floats
};

std::vector<Function> functions();

}  // namespace krng::python

#endif
