// The audit of repeats, which a build with KRNG_AUDIT defined has. There KRNG_AUDIT_DRAW calls
// AuditLog::note, and in any other build it is nothing. The core is compiled without it, so an
// audited build turns off the paths on which the core computes a kernel's draws in advance.
#ifndef KRNG_BASE_DETAIL_AUDIT_HPP
#define KRNG_BASE_DETAIL_AUDIT_HPP

#include <krng/base/detail/basics.hpp>

#if defined(KRNG_AUDIT) && !defined(KRNG_WITHOUT_KOKKOS)
#include <krng/base/detail/audit_hooks.hpp>
#define KRNG_IS_AUDITED true
#define KRNG_AUDIT_DRAW(...) KOKKOS_IF_ON_HOST((::krng::detail::AuditHooks::note(__VA_ARGS__);))
#else
#define KRNG_IS_AUDITED false
#define KRNG_AUDIT_DRAW(...)
#endif

#endif
