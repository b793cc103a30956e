// The list's uniform, normal and exponential distributions.
#ifndef KRNG_TOOLS_CATALOG_LIST_BASIC_HPP
#define KRNG_TOOLS_CATALOG_LIST_BASIC_HPP

#include <cstdint>
#include <krng/distributions/exponential.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/distributions/uniform_int.hpp>

#include "../entry.hpp"

namespace krng::catalog {

template <class T, class Visitor>
void list_uniform_int(const List<Visitor>& list, const char* type, const Cases& cases) {
  list.template add<UniformInt<T>, T, T>({"uniform_int", type, "lo,hi", cases});
}

template <class Visitor>
void list_basic(const List<Visitor>& list) {
  list.template real<Uniform, 2>("uniform", "a,b", {"0,1", "-3,5.1", "1,1.000001", "-3e38,3e38"});
  list.template real<UniformOpen, 0>("uniform_open", "", {""});
  list.template real<Normal, 2>("normal", "mean,sigma", {"0,1", "-3,0.3"});
  list.template real<Exponential, 1>("exponential", "rate", {"1", "0.3"});
  list_uniform_int<std::int32_t>(list, "int32", {"0,99", "-2000000000,1000000000"});
  list_uniform_int<std::uint8_t>(list, "uint8", {"0,99"});
  list_uniform_int<std::int16_t>(list, "int16", {"-1000,1000"});
  list_uniform_int<std::uint32_t>(list, "uint32", {"0,4294967295"});
  list_uniform_int<std::int64_t>(list, "int64",
                                 {"0,99", "-9000000000000000000,4000000000000000000"});
  list_uniform_int<std::uint64_t>(list, "uint64", {"0,18446744073709551615"});
}

}  // namespace krng::catalog

#endif
