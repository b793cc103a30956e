// The digests of <krng/math.hpp>.
#include "../functions.hpp"

#include "../buffer.hpp"
#include "../sections.hpp"

namespace krng::catalog {
namespace {

template <class Space, class T>
Call function_call(const std::string& route, Function function) {
  return {"math", route, [function](const Streams& /*streams*/) {
            const auto cases = function_arguments<T>(function);
            const Buffer<Space> arguments(cases);
            const Evaluate<T> kernel{function, arguments.template as<HardCase<T>>(), nullptr};
            return written_by<Space>(kernel, cases.size());
          }};
}

}  // namespace

void add_functions(std::vector<Backend>& backends) {
  add_calls(backends, [](auto space) {
    using Space = typename decltype(space)::type;
    std::vector<Call> calls;
    for_each_function([&](const std::string& name, Function function) {
      calls.push_back(function_call<Space, float>(name + "_float", function));
      calls.push_back(function_call<Space, double>(name + "_double", function));
    });
    return calls;
  });
}

}  // namespace krng::catalog
