// Variables of which a process has one, however many copies of krng are linked into it.
#ifndef KRNG_SRC_BASE_PROCESS_WIDE_HPP
#define KRNG_SRC_BASE_PROCESS_WIDE_HPP

#include <memory>
#include <string_view>

namespace krng::detail {

/// Returns the object that is known by this name, which is `candidate` if there was none.
void* register_once(std::string_view name, void* candidate);

/// The process's one T of this name, made from the arguments by whichever copy of krng asks first.
/// It is never destroyed, so the destructors of static objects may still use it. Its maker may be
/// unloaded, so it must hold no pointer to code, and the name must tell different layouts apart.
template <class T, class... Arguments>
T& process_wide(std::string_view name, const Arguments&... arguments) {
  auto candidate = std::make_unique<T>(arguments...);
  auto* const object = static_cast<T*>(register_once(name, candidate.get()));
  return object == candidate.get() ? *candidate.release() : *object;
}

}  // namespace krng::detail

#endif
