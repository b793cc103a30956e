// The digests of the operations that are hardest to keep exact.
#include "../buffer.hpp"
#include "../hard_cases.hpp"
#include "../sections.hpp"

namespace krng::catalog {
namespace {

template <class Space, class T>
Call hard_call(const std::string& route, Operation operation) {
  return {"arithmetic", route, [operation](const Streams& /*streams*/) {
            const auto cases = HardCases<T>::of(operation);
            const Buffer<Space> operands(cases);
            const Operate<T> kernel{operation, operands.template as<HardCase<T>>(), nullptr};
            return written_by<Space>(kernel, cases.size());
          }};
}

}  // namespace

void add_arithmetic(std::vector<Backend>& backends) {
  add_calls(backends, [](auto space) {
    using Space = typename decltype(space)::type;
    std::vector<Call> calls;
    for_each_operation([&](const std::string& route, auto zero, Operation operation) {
      calls.push_back(hard_call<Space, decltype(zero)>(route, operation));
    });
    return calls;
  });
}

}  // namespace krng::catalog
