#include <krng/algorithms/detail/fills/element_type.hpp>
#include <string>

namespace krng::detail {
namespace {

std::string type_name(NumberFormat type) {
  if (type.digits == 1) return "bool";
  if (!type.is_real)
    return (type.is_signed ? "int" : "uint") + std::to_string(8 * type.size) + "_t";
  if (type.size == 2) return type.digits == 8 ? "bhalf_t" : "half_t";
  return type.size == 4 ? "float" : "double";
}

[[noreturn]] void refuse_value(NumberFormat type, WholeRange range, const std::string& value) {
  throw_invalid(("krng::fill: the distribution reaches " + value + ", but the View's type, " +
                 type_name(type) + ", holds every integer only from " +
                 std::to_string(range.lowest) + " to " + std::to_string(range.highest))
                    .c_str());
}

}  // namespace

void throw_does_not_fit(NumberFormat type, WholeRange range, std::int64_t value) {
  refuse_value(type, range, std::to_string(value));
}

void throw_does_not_fit(NumberFormat type, WholeRange range, std::uint64_t value) {
  refuse_value(type, range, std::to_string(value));
}

}  // namespace krng::detail
