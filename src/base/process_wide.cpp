// A static krng is copied into each program and module that links it, and the dynamic linker does
// not join the copies: RTLD_LOCAL, hidden visibility and version scripts each keep symbols apart.
//
// What they all share is the C library, and it has a table from names to strings: the one in which
// bindtextdomain keeps a folder for each package's translations. The copies keep an object's
// address there, under a name of krng's own. Unlike the environment, that table is thread-safe, and
// a program that is started by exec does not inherit it.
#include "process_wide.hpp"

#include <cstdio>
#include <string>

#ifdef __linux__
// This is declared here because the <libintl.h> of a separate gettext, as Spack installs, would
// call that library's function instead.
extern "C" char* bindtextdomain(const char* domain, const char* folder) noexcept;
#endif

namespace krng::detail {

void* register_once([[maybe_unused]] std::string_view name, void* candidate) {
  void* object = candidate;
#ifdef __linux__
  const std::string domain = "krng " + std::string(name);
  char address[32];
  static_cast<void>(std::snprintf(address, sizeof(address), "/krng/%p", candidate));
  ::flockfile(stderr);  // a lock that every copy knows
  const char* const known = ::bindtextdomain(domain.c_str(), nullptr);
  if (known == nullptr || std::sscanf(known, "/krng/%p", &object) != 1) {
    ::bindtextdomain(domain.c_str(), address);
  }
  ::funlockfile(stderr);
#endif
  return object;
}

}  // namespace krng::detail
