#include <krng/engines/detail/list.hpp>

#include "../compile.hpp"
#include "../sections.hpp"

namespace krng::catalog {

struct NextOutput {
  template <class Engine>
  KOKKOS_FUNCTION auto operator()(Engine& engine) const {
    return engine();
  }
};

template <class Engine>
struct DrawWords {
  Request request;
  typename Engine::result_type* out;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    const std::uint64_t id = request.first + i;
    Engine engine = request.route == Route::fill ? Engine(request.streams.key(), id)
                                                 : request.streams.engine<Engine>(id);
    for (int k = 0; k < values_per_item; ++k) out[i * values_per_item + k] = engine();
  }
};

namespace {

template <class Space, class Engine>
Bytes draw_words(const Request& request) {
  using Word = typename Engine::result_type;
  const Buffer<Space> buffer(request.count * values_per_item * sizeof(Word));
  Word* const out = buffer.template as<Word>();
  if (request.route == Route::pool) {
    draw_from_pool<Space, Engine>(NextOutput{}, request, out);
  } else {
    launch<Space>(request.count, DrawWords<Engine>{request, out});
  }
  return buffer.to_host();
}

template <class Space>
void add_engines_of(Backend& backend) {
  detail::for_each_engine([&](const char* name, auto tag) {
    using Engine = typename decltype(tag)::type;
    backend.engines.push_back(
        {name, sizeof(typename Engine::result_type), draw_words<Space, Engine>});
  });
}

}  // namespace

void add_engines(std::vector<Backend>& backends) {
  auto backend = backends.begin();
  for_each_space([&](auto space) { add_engines_of<typename decltype(space)::type>(*backend++); });
}

}  // namespace krng::catalog
