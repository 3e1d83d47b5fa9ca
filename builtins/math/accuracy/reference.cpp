#include "builtins/math/accuracy/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>

namespace smyle::builtins {
namespace {

using std::numbers::pi;

template <auto function>
int unary(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*y*/) {
  return function(result, x, MPFR_RNDN);
}

template <auto function>
int binary(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y) {
  return function(result, x, y, MPFR_RNDN);
}

template <auto function>
int with_integer(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr n) {
  return function(result, x, mpfr_get_si(n, MPFR_RNDN), MPFR_RNDN);
}

int precise_lgamma(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*y*/) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, x, MPFR_RNDN);
}

int precise_recip(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*y*/) {
  return mpfr_ui_div(result, 1, x, MPFR_RNDN);
}

int precise_degrees(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*y*/) {
  mpfr_const_pi(result, MPFR_RNDN);
  mpfr_ui_div(result, 180, result, MPFR_RNDN);
  return mpfr_mul(result, result, x, MPFR_RNDN);
}

int precise_radians(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*y*/) {
  mpfr_const_pi(result, MPFR_RNDN);
  mpfr_div_ui(result, result, 180, MPFR_RNDN);
  return mpfr_mul(result, result, x, MPFR_RNDN);
}

// MPFR's is positive at -0, where OpenCL's is 1 / sqrt(-0).
int precise_rsqrt(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y) {
  return mpfr_zero_p(x) ? precise_recip(result, x, y) : mpfr_rec_sqrt(result, x, MPFR_RNDN);
}

// MPFR's is 1 for x = 1 and a NaN y, where OpenCL's is a NaN.
int precise_powr(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y) {
  return mpfr_nan_p(y) ? mpfr_set(result, y, MPFR_RNDN) : mpfr_powr(result, x, y, MPFR_RNDN);
}

// The C library is slow to report errors, so these keep its arguments in range.
template <double (*function)(double), int low>
double from(double x) {
  return x >= low ? function(x) : NAN;
}

template <double (*function)(double)>
double within_one(double x) {
  return std::fabs(x) <= 1 ? function(x) : NAN;
}

template <double (*function)(double), int limit>
double saturating(double x) {
  static const double below = function(-limit);
  static const double above = function(limit);
  if (std::isinf(x) || !(std::fabs(x) > limit)) return function(x);
  return x < 0 ? below : above;
}

template <double (*function)(double)>
double in_half_turns(double x) {
  return function(x) / pi;
}

// For x >= 0. Reducing before the product keeps the accuracy near zeros.
double quick_sinpi(double x) {
  const double n = std::nearbyint(x);
  const bool odd = n / 2 != std::floor(n / 2);
  return std::sin(pi * (odd ? n - x : x - n));
}

double quick_cospi(double x) { return quick_sinpi(x - 2 * std::floor(x / 2) + 0.5); }
double quick_tanpi(double x) { return quick_sinpi(x) / quick_cospi(x); }
double quick_rsqrt(double x) { return 1 / from<sqrt, 0>(x); }
double quick_recip(double x) { return 1 / x; }
bool is_negative_integer(double x) { return x < 0 && x == std::floor(x); }

double quick_tgamma(double x) {
  return is_negative_integer(x) ? NAN : x > 40 ? INFINITY : tgamma(x);
}

double quick_lgamma(double x) {
  int sign = 0;
  return is_negative_integer(x) ? INFINITY : lgamma_r(x, &sign);
}

using enum Symmetry;

constexpr Reference references[] = {
    {"acos", unary<mpfr_acos>, within_one<acos>},
    {"acosh", unary<mpfr_acosh>, from<acosh, 1>},
    {"acospi", unary<mpfr_acospi>, in_half_turns<within_one<acos>>},
    {"asin", unary<mpfr_asin>, within_one<asin>, Odd},
    {"asinh", unary<mpfr_asinh>, asinh, Odd},
    {"asinpi", unary<mpfr_asinpi>, in_half_turns<within_one<asin>>, Odd},
    {"atan", unary<mpfr_atan>, atan, Odd},
    {"atan2", binary<mpfr_atan2>},
    {"atan2pi", binary<mpfr_atan2pi>},
    {"atanh", unary<mpfr_atanh>, within_one<atanh>, Odd},
    {"atanpi", unary<mpfr_atanpi>, in_half_turns<atan>, Odd},
    {"cbrt", unary<mpfr_cbrt>, cbrt, Odd},
    {"cos", unary<mpfr_cos>, cos, Even},
    {"cosh", unary<mpfr_cosh>, saturating<cosh, 200>, Even},
    {"cospi", unary<mpfr_cospi>, quick_cospi, Even},
    {"degrees", precise_degrees, [](double x) { return x * (180 / pi); }, Odd},
    {"divide", binary<mpfr_div>},
    {"erf", unary<mpfr_erf>, erf, Odd},
    {"erfc", unary<mpfr_erfc>, saturating<erfc, 20>},
    {"exp", unary<mpfr_exp>, saturating<exp, 200>},
    {"exp10", unary<mpfr_exp10>, saturating<exp10, 200>},
    {"exp2", unary<mpfr_exp2>, saturating<exp2, 200>},
    {"expm1", unary<mpfr_expm1>, saturating<expm1, 200>},
    {"hypot", binary<mpfr_hypot>},
    {"lgamma", precise_lgamma, quick_lgamma},
    {"log", unary<mpfr_log>, from<log, 0>},
    {"log10", unary<mpfr_log10>, from<log10, 0>},
    {"log1p", unary<mpfr_log1p>, from<log1p, -1>},
    {"log2", unary<mpfr_log2>, from<log2, 0>},
    {"pow", binary<mpfr_pow>},
    {"pown", with_integer<mpfr_pow_si>},
    {"powr", precise_powr},
    {"radians", precise_radians, [](double x) { return x * (pi / 180); }, Odd},
    {"recip", precise_recip, quick_recip, Odd},
    {"rootn", with_integer<mpfr_rootn_si>},
    {"rsqrt", precise_rsqrt, quick_rsqrt},
    {"sin", unary<mpfr_sin>, sin, Odd},
    {"sinh", unary<mpfr_sinh>, saturating<sinh, 200>, Odd},
    {"sinpi", unary<mpfr_sinpi>, quick_sinpi, Odd},
    {"sqrt", unary<mpfr_sqrt>, from<sqrt, 0>},
    {"tan", unary<mpfr_tan>, tan, Odd},
    {"tanh", unary<mpfr_tanh>, tanh, Odd},
    {"tanpi", unary<mpfr_tanpi>, quick_tanpi, Odd},
    {"tgamma", unary<mpfr_gamma>, quick_tgamma},
};

}  // namespace

const Reference& reference_named(std::string_view name) {
  const auto* found = std::ranges::find(references, name, &Reference::name);
  if (found == std::end(references)) throw std::out_of_range("no reference " + std::string(name));
  return *found;
}

}  // namespace smyle::builtins
