#include "builtins/math/accuracy/judge.hpp"

#include <algorithm>
#include <cfloat>

#include "builtins/math/accuracy/reference.hpp"

namespace smyle::builtins {
namespace {

constexpr int working_bits = 96;

struct Format {
  long digits;
  long min_exponent;
  long max_exponent;
};

Format format_of(Precision precision) {
  return precision == Precision::Float ? Format{FLT_MANT_DIG, FLT_MIN_EXP, FLT_MAX_EXP}
                                       : Format{DBL_MANT_DIG, DBL_MIN_EXP, DBL_MAX_EXP};
}

bool is_subnormal_float(double value) { return value != 0 && std::fabs(value) < FLT_MIN; }

// The exponent of the ULP. At a power of two, it is that of the smaller gap.
long ulp_exponent(const Function& function, const Input& input, mpfr_srcptr truth) {
  const Format format = format_of(function.precision);
  const long exponent = mpfr_get_exp(truth) - (mpfr_min_prec(truth) == 1 ? 1 : 0);
  const bool absolute = function.rule == Rule::Unspecified && input.x < 0;
  return std::clamp(exponent, absolute ? 5 : format.min_exponent, format.max_exponent) -
         format.digits;
}

double error_against_mpfr(const Function& function, const Input& input, double result) {
  MPFR_DECL_INIT(x, DBL_MANT_DIG);
  MPFR_DECL_INIT(y, DBL_MANT_DIG);
  MPFR_DECL_INIT(truth, working_bits);
  mpfr_set_d(x, input.x, MPFR_RNDN);
  mpfr_set_d(y, input.y, MPFR_RNDN);
  const bool exact = reference_named(function.reference).precise(truth, x, y) == 0;
  const double nearest = function.precision == Precision::Float ? mpfr_get_flt(truth, MPFR_RNDN)
                                                                : mpfr_get_d(truth, MPFR_RNDN);

  if (function.rule == Rule::Native) {
    if (!(std::fabs(nearest) >= 0x1p-8 && std::fabs(nearest) <= 0x1p8)) return 0;
  }
  if (function.rule == Rule::Half && result == 0 && is_subnormal_float(nearest)) return 0;
  const bool at_edge = input.x == 0 || std::isinf(input.x) || std::isinf(input.y);
  if (!mpfr_regular_p(truth) || (at_edge && exact && mpfr_cmp_d(truth, nearest) == 0)) {
    return same_bits(result, nearest) ? 0 : INFINITY;
  }
  if (std::isnan(result)) return INFINITY;
  if (result == 0 && std::signbit(result) != std::signbit(nearest)) return INFINITY;
  if (std::isinf(result) && result == nearest) return 0;

  MPFR_DECL_INIT(difference, working_bits);
  mpfr_set_d(difference, result, MPFR_RNDN);
  // An early overflow counts as the number after the largest.
  if (std::isinf(result)) {
    mpfr_set_si_2exp(difference, result < 0 ? -1 : 1, format_of(function.precision).max_exponent,
                     MPFR_RNDN);
  }
  mpfr_sub(difference, difference, truth, MPFR_RNDN);
  mpfr_div_2si(difference, difference, ulp_exponent(function, input, truth), MPFR_RNDN);
  return std::fabs(mpfr_get_d(difference, MPFR_RNDN));
}

double error_of_half(const Function& function, const Input& input, double result) {
  if (takes_angle(function) && std::isfinite(input.x) && std::fabs(input.x) > reduced_range) {
    return std::fabs(result) <= (function.reference == "tan" ? INFINITY : 1) ? 0 : INFINITY;
  }
  const double error = error_against_mpfr(function, input, result);
  if (!is_subnormal_float(input.x)) return error;
  return std::min(error, error_against_mpfr(function, {0 * input.x, input.y}, result));
}

bool is_promised_natively(double operand) {
  return std::fabs(operand) >= FLT_MIN && std::fabs(operand) <= reduced_range;
}

}  // namespace

double error_of(const Function& function, const Input& input, double result) {
  if (function.rule == Rule::Exact) {
    double expected = 0;
    function.exact(&input.x, &input.y, &input.z, &expected, 1);
    return same_bits(result, expected) ? 0 : INFINITY;
  }
  if (function.rule == Rule::Half) return error_of_half(function, input, result);
  if (function.rule == Rule::Native) {
    if (!is_promised_natively(input.x)) return 0;
    if (function.operands == Operands::XY && !is_promised_natively(input.y)) return 0;
  }
  return error_against_mpfr(function, input, result);
}

void Worst::consider(const Function& function, const Input& candidate, double its_result) {
  consider({error_of(function, candidate, its_result), candidate, its_result});
}

Worst worst_of(const Function& function, std::span<const Input> inputs) {
  const std::vector<double> on_chip = evaluate(function.on_chip, inputs);
  const std::vector<double> on_cpu = evaluate(function.on_cpu, inputs);
  Worst worst;
  for (size_t i = 0; i < inputs.size(); ++i) {
    worst.consider(function, inputs[i], on_cpu[i]);
    if (same_bits(on_chip[i], on_cpu[i])) continue;
    if (function.same_on_both_devices()) return {INFINITY, inputs[i], on_chip[i]};
    worst.consider(function, inputs[i], on_chip[i]);
  }
  return worst;
}

}  // namespace smyle::builtins
