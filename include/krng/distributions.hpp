// Every distribution.
#ifndef KRNG_DISTRIBUTIONS_HPP
#define KRNG_DISTRIBUTIONS_HPP

#include <krng/distributions/bernoulli.hpp>
#include <krng/distributions/binomial.hpp>
#include <krng/distributions/discrete.hpp>
#include <krng/distributions/draw.hpp>
#include <krng/distributions/exponential.hpp>
#include <krng/distributions/gamma.hpp>
#include <krng/distributions/geometric.hpp>
#include <krng/distributions/multinomial.hpp>
#include <krng/distributions/negative_binomial.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/distributions/piecewise_linear.hpp>
#include <krng/distributions/poisson.hpp>
#include <krng/distributions/tabulate.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/distributions/uniform_complex.hpp>
#include <krng/distributions/uniform_half.hpp>
#include <krng/distributions/uniform_int.hpp>

#endif
