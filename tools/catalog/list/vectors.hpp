// The list's distributions of real vectors.
#ifndef KRNG_TOOLS_CATALOG_LIST_VECTORS_HPP
#define KRNG_TOOLS_CATALOG_LIST_VECTORS_HPP

#include <krng/distributions/dirichlet.hpp>
#include <krng/distributions/in_ball.hpp>
#include <krng/distributions/on_circle.hpp>
#include <krng/distributions/on_sphere.hpp>

#include "../entry.hpp"

namespace krng::catalog {

template <class T>
struct MakeDirichlet {
  Dirichlet<T, 3> operator()(Arguments& arguments) const {
    Kokkos::Array<T, 3> alpha{};
    for (int i = 0; i < 3; ++i) alpha[i] = arguments.next<T>();
    return Dirichlet<T, 3>(alpha);
  }
};

template <class T, class Visitor>
void list_sized_vectors(const List<Visitor>& list, const char* type) {
  list.template add<InBall<T, 2>>({"in_disc", type, "", {""}});
  list.template add<InBall<T, 3>>({"in_ball", type, "", {""}});
  list.visit(Description{"dirichlet", type, "alpha0,alpha1,alpha2", {"1,2,7", "0.01,0,0.3"}},
             MakeDirichlet<T>{});
}

template <class Visitor>
void list_vectors(const List<Visitor>& list) {
  list.template real<OnCircle, 0>("on_circle", "", {""});
  list.template real<OnSphere, 0>("on_sphere", "", {""});
  list_sized_vectors<float>(list, "float");
  list_sized_vectors<double>(list, "double");
}

}  // namespace krng::catalog

#endif
