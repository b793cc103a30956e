#include <krng/engines/detail/list.hpp>

#include "../compile.hpp"

namespace krng::catalog {

struct NextOutput {
  template <class Engine>
  KOKKOS_FUNCTION auto operator()(Engine& engine) const {
    return engine();
  }
};

template <class Space, class Engine>
Bytes draw_words(const Request& request) {
  using Word = typename Engine::result_type;
  const Buffer<Space> buffer(request.count * values_per_item * sizeof(Word));
  Word* const out = buffer.template as<Word>();
  if (request.route == Route::pool) {
    draw_from_pool<Space, Engine>(NextOutput{}, request, out);
  } else {
    launch<Space>(
        request.count, KOKKOS_LAMBDA(std::int64_t i) {
          const std::uint64_t id = request.first + i;
          Engine engine = request.route == Route::fill ? Engine(request.streams.key(), id)
                                                       : request.streams.engine<Engine>(id);
          for (int k = 0; k < values_per_item; ++k) out[i * values_per_item + k] = engine();
        });
  }
  return buffer.to_host();
}

KRNG_CATALOG_SECTION(add_engines) {
  detail::for_each_engine([&](const char* name, auto tag) {
    using Engine = typename decltype(tag)::type;
    backend.engines.push_back(
        {name, sizeof(typename Engine::result_type), draw_words<Space, Engine>});
  });
}

}  // namespace krng::catalog
