#include <krng/algorithms/detail/fills/element_parameters.hpp>
#include <stdexcept>
#include <string>

namespace krng::detail {
namespace {

std::string extents_of(const FillShape& shape) {
  std::string text;
  for (int d = 0; d < shape.rank; ++d) {
    text += (d == 0 ? "" : ", ") + std::to_string(shape.dimensions[d].extent);
  }
  return '(' + text + ')';
}

void check_shape(const FillShape& output, const FillShape& parameter, int number) {
  const auto refuse = [number](const std::string& problem) {
    throw std::invalid_argument("krng::per_element: the View of parameter " +
                                std::to_string(number) + problem);
  };
  bool is_same = parameter.rank == output.rank;
  for (int d = 0; is_same && d < output.rank; ++d) {
    is_same = parameter.dimensions[d].extent == output.dimensions[d].extent;
  }
  if (!is_same) {
    refuse(" must have the output's shape, the extents " + extents_of(output) + "; got " +
           extents_of(parameter));
  }
  if (!output.is_empty && parameter.footprint.address == 0) refuse(" is not allocated");
  if (!coincide(output.footprint, parameter.footprint) &&
      overlap(output.footprint, parameter.footprint)) {
    refuse(" overlaps the output; it may be the output itself, or lie apart");
  }
}

}  // namespace

ParameterMap map_parameter(FillShape& output, const FillShape& parameter, int number) {
  check_shape(output, parameter, number);
  ParameterMap map{true, 0, {}, {}};
  for (int d = 0; d < output.rank; ++d) map.rank += output.dimensions[d].extent > 1 ? 1 : 0;

  int place = map.rank;
  std::uint64_t step = 1;
  std::int64_t end_of_inner = 0;  // the stride that would make dimension d contiguous with the next
  for (int d = output.rank - 1; d >= 0; --d) {
    FillDimension& dimension = output.dimensions[d];
    if (dimension.extent > 1) {
      const std::int64_t stride = parameter.dimensions[d].stride;
      map.is_like_output = map.is_like_output && stride == dimension.stride;
      dimension.stays_apart = dimension.stays_apart || stride != end_of_inner;
      end_of_inner = dimension.extent * stride;
      map.steps[--place] = step;
      map.strides[place] = stride;
    }
    step *= dimension.global_extent;
  }
  return map;
}

}  // namespace krng::detail
