// Serves draws.py. A request is a line "name type (arguments) seed count". The answer is a line
// "ok <NumPy type> <components>" and the raw values of a fill, or a line "error <message>".
// The line "list" is answered by one line of every "name<type>".
#include <Kokkos_Core.hpp>
#include <catalog/catalog.hpp>
#include <exception>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>

namespace {

using krng::catalog::Backend;

void answer(const Backend& backend, const std::string& line) {
  if (line == "list") {
    for (const auto& sampler : backend.samplers) {
      std::cout << sampler.description.name << '<' << sampler.description.type << "> ";
    }
    std::cout << '\n';
    return;
  }
  std::string name;
  std::string type;
  std::string arguments;
  std::uint64_t seed = 0;
  std::int64_t count = 0;
  std::istringstream fields(line);
  if (!(fields >> name >> type >> arguments >> seed >> count) || count < 0) {
    throw std::invalid_argument("malformed request: " + line);
  }
  for (const auto& [description, value, draw, repeat_fill] : backend.samplers) {
    if (description.name != name || description.type != type) continue;
    const auto bytes = draw(arguments.substr(1, arguments.size() - 2),
                            {krng::catalog::Route::fill, krng::Streams(seed), 0, count});
    std::cout << "ok " << value.kind << value.scalar_size << ' ' << value.components << '\n';
    std::cout.write(reinterpret_cast<const char*>(bytes.data()),
                    static_cast<std::streamsize>(bytes.size()));
    return;
  }
  throw std::invalid_argument("the catalog has no " + name + " of type " + type);
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Backend backend = krng::catalog::backends().front();
  for (std::string line; std::getline(std::cin, line);) {
    try {
      answer(backend, line);
    } catch (const std::exception& error) {
      std::cout << "error " << error.what() << '\n';
    }
    std::cout.flush();
  }
}
