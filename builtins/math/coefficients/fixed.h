// Written by fit/fixed.sollya. To refresh: ./dev build math-coefficients
#pragma once

// Qn means n fraction bits.
#define LOG2_E_Q30 1549082005U
#define LOG2_10_Q30 3566893132U
#define LN_2_Q31 1488522236
#define LOG10_2_Q31 646456993
#define SQRT_HALF_Q32 3037000500U
#define INVERSE_PI_Q64 5871781006564002453UL
#define QUARTER_PI_Q64 14488038916154245685UL

// The bits of 2 / pi, after 64 zeros, as far as the largest double needs them.
static constant ulong two_over_pi[] = {
    0UL,
    11743562013128004905UL,
    18169587780923219392UL,
    15808362127397457985UL,
    18325537948574664033UL,
    13196794004601950944UL,
    452944820249399836UL,
    18311050168422213438UL,
    16754012890938950788UL,
    16833452818741296705UL,
    4148332274289687028UL,
    11278244420634880059UL,
    2303758334597371919UL,
    17235013589178936607UL,
    7869616827067468215UL,
    5712322887342352941UL,
    8441921394348257659UL,
    4397547296490951402UL,
    7780917995555872008UL,
    6197850593633725355UL,
};

// (2^x - 1) / x in Q31. Error of the fit: 2^-18.3.
HELPER uint fixed_exp2_polynomial(uint x) {
  uint sum = 28831754;
  sum = mul_hi(sum, x) + 112193208;
  sum = mul_hi(sum, x) + 518143552;
  sum = mul_hi(sum, x) + 1488302719;
  return sum;
}

// log2(1 + x) / x in Q30. Error of the fit: 2^-19.7.
HELPER int fixed_log2_polynomial(int x) {
  int sum = 183696614;
  sum = mul_hi(sum, x) + -288907216;
  sum = mul_hi(sum, x) + 317581826;
  sum = mul_hi(sum, x) + -385912242;
  sum = mul_hi(sum, x) + 516067009;
  sum = mul_hi(sum, x) + -774557101;
  sum = mul_hi(sum, x) + 1549083517;
  return sum;
}

// sin(pi s) / s in Q28, x = s^2. Error of the fit: 2^-20.0.
HELPER int fixed_sinpi_polynomial(int x) {
  int sum = -149898636;
  sum = mul_hi(sum, x) + 682795922;
  sum = mul_hi(sum, x) + -1387104931;
  sum = mul_hi(sum, x) + 843314067;
  return sum;
}

// 1 / sqrt(x + 3/2) in Q30. Error of the fit: 2^-18.9.
HELPER int fixed_rsqrt_polynomial(int x) {
  int sum = 21234688;
  sum = mul_hi(sum, x) + -33799899;
  sum = mul_hi(sum, x) + 46728653;
  sum = mul_hi(sum, x) + -80471398;
  sum = mul_hi(sum, x) + 146148291;
  sum = mul_hi(sum, x) + -292258059;
  sum = mul_hi(sum, x) + 876706286;
  return sum;
}
