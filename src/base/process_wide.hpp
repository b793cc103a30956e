// Variables that exist once in a process, however many copies of krng are linked into it.
#ifndef KRNG_SRC_BASE_PROCESS_WIDE_HPP
#define KRNG_SRC_BASE_PROCESS_WIDE_HPP

#include <memory>
#include <string_view>

namespace krng::detail {

/// Returns the object that is registered under this name. If there is none yet, it registers
/// `candidate` and returns that.
void* register_once(std::string_view name, void* candidate);

/// Returns the process's one T of this name. The first copy of krng that asks for it constructs it
/// from the arguments. It is never destroyed, so the destructors of static objects may still use
/// it.
///
/// The module that constructed it may be unloaded, so T must hold no pointer to code. Copies from
/// different releases share it, so a T with a new layout needs a new name.
template <class T, class... Arguments>
T& process_wide(std::string_view name, const Arguments&... arguments) {
  auto candidate = std::make_unique<T>(arguments...);
  auto* const object = static_cast<T*>(register_once(name, candidate.get()));
  return object == candidate.get() ? *candidate.release() : *object;
}

}  // namespace krng::detail

#endif
