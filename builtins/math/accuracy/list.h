// The results that the accuracy tools judge. entries.cl reads this list to compute them, and
// function.cpp to know what they should be. The operands are x, y and z, or x and an int n.
// A second result goes to the variable `other`, or to `integer`.
//
//   APPROXIMATE(name, operands, allowed ULP): judged by the reference of that name.
//   PART(name, operands, allowed ULP, reference, expression): one result of two.
//   REDUCED(name, operands): the half_ and native_ forms, for float only.
//   EXACT(name, operands, expression, the same from the host's C library)

// clang-format off
APPROXIMATE(acos, X, 4) APPROXIMATE(acosh, X, 4) APPROXIMATE(acospi, X, 5)
APPROXIMATE(asin, X, 4) APPROXIMATE(asinh, X, 4) APPROXIMATE(asinpi, X, 5)
APPROXIMATE(atan, X, 5) APPROXIMATE(atanh, X, 5) APPROXIMATE(atanpi, X, 5)
APPROXIMATE(atan2, XY, 6) APPROXIMATE(atan2pi, XY, 6)
APPROXIMATE(cos, X, 4) APPROXIMATE(cosh, X, 4) APPROXIMATE(cospi, X, 4)
APPROXIMATE(sin, X, 4) APPROXIMATE(sinh, X, 4) APPROXIMATE(sinpi, X, 4)
APPROXIMATE(tan, X, 5) APPROXIMATE(tanh, X, 5) APPROXIMATE(tanpi, X, 6)
APPROXIMATE(exp, X, 3) APPROXIMATE(exp2, X, 3) APPROXIMATE(exp10, X, 3) APPROXIMATE(expm1, X, 3)
APPROXIMATE(log, X, 3) APPROXIMATE(log2, X, 3) APPROXIMATE(log10, X, 3) APPROXIMATE(log1p, X, 2)
APPROXIMATE(pow, XY, 16) APPROXIMATE(powr, XY, 16) APPROXIMATE(pown, XN, 16)
APPROXIMATE(rootn, XN, 16) APPROXIMATE(rsqrt, X, 2) APPROXIMATE(cbrt, X, 2) APPROXIMATE(hypot, XY, 4)
APPROXIMATE(erf, X, 16) APPROXIMATE(erfc, X, 16) APPROXIMATE(tgamma, X, 16)
APPROXIMATE(lgamma, X, UNSPECIFIED) APPROXIMATE(degrees, X, 2) APPROXIMATE(radians, X, 2)

PART(sincos, X, 4, sin, sincos(x, &other))
PART(sincos_cosine, X, 4, cos, (sincos(x, &other), other))

REDUCED(cos, X) REDUCED(sin, X) REDUCED(tan, X) REDUCED(exp, X) REDUCED(exp2, X) REDUCED(exp10, X)
REDUCED(log, X) REDUCED(log2, X) REDUCED(log10, X) REDUCED(powr, XY) REDUCED(rsqrt, X)
REDUCED(sqrt, X) REDUCED(recip, X) REDUCED(divide, XY)

EXACT(ceil, X, ceil(x), std::ceil(x))
EXACT(floor, X, floor(x), std::floor(x))
EXACT(rint, X, rint(x), std::nearbyint(x))
EXACT(round, X, round(x), std::round(x))
EXACT(trunc, X, trunc(x), std::trunc(x))
EXACT(fabs, X, fabs(x), std::fabs(x))
EXACT(sqrt, X, sqrt(x), x < 0 ? NAN : std::sqrt(x))
EXACT(logb, X, logb(x), std::logb(x))
EXACT(ilogb, X, ilogb(x), x == 0 ? INT_MIN : std::isfinite(x) ? std::ilogb(x) : INT_MAX)
EXACT(fract, X, fract(x, &other), fraction_above_floor(x))
EXACT(fract_floor, X, (fract(x, &other), other), std::floor(x))
EXACT(modf, X, modf(x, &other), std::modf(x, &other))
EXACT(modf_whole, X, (modf(x, &other), other), std::trunc(x))
EXACT(frexp, X, frexp(x, &integer), std::frexp(x, &integer))
EXACT(frexp_exponent, X, (frexp(x, &integer), integer), (std::frexp(x, &integer), integer))
EXACT(lgamma_r_sign, X, (lgamma_r(x, &integer), integer), sign_of_gamma(x))
EXACT(ldexp, XN, ldexp(x, n), std::ldexp(x, n))
EXACT(copysign, XY, copysign(x, y), std::copysign(x, y))
EXACT(fdim, XY, fdim(x, y), std::fdim(x, y))
EXACT(fmax, XY, fmax(x, y), x == y ? x : std::fmax(x, y))
EXACT(fmin, XY, fmin(x, y), x == y ? x : std::fmin(x, y))
EXACT(maxmag, XY, maxmag(x, y), x == y ? x : by_magnitude(x, y, x, y, std::fmax(x, y)))
EXACT(minmag, XY, minmag(x, y), x == y ? x : by_magnitude(x, y, y, x, std::fmin(x, y)))
EXACT(nextafter, XY, nextafter(x, y), std::nextafter(x, y))
EXACT(fmod, XY, fmod(x, y), std::fmod(x, y))
EXACT(remainder, XY, remainder(x, y), std::remquo(x, y, &integer))
EXACT(remquo, XY, remquo(x, y, &integer), std::remquo(x, y, &integer))
EXACT(remquo_quotient, XY, (remquo(x, y, &integer), integer), low_quotient_bits(x, y))
EXACT(fma, XYZ, fma(x, y, z), std::fma(x, y, z))
EXACT(mad, XYZ, mad(x, y, z), std::fma(x, y, z))
    // clang-format on
