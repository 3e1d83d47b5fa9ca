// Written by fit/fixed.sollya. To refresh: ./dev build math-coefficients
#pragma once

// Qn means n fraction bits.
#define LOG2_E_Q30 1549082005U
#define LOG2_10_Q30 3566893132U
#define LN_2_Q23 5814540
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
  sum = 112193208 + mul_hi(sum, x);
  sum = 518143552 + mul_hi(sum, x);
  sum = 1488302719 + mul_hi(sum, x);
  return sum;
}

// log2(1 + x) / x in Q30. Error of the fit: 2^-19.7.
HELPER int fixed_log2_polynomial(int x) {
  int sum = 183696614;
  sum = -288907216 + mul_hi(sum, x);
  sum = 317581826 + mul_hi(sum, x);
  sum = -385912242 + mul_hi(sum, x);
  sum = 516067009 + mul_hi(sum, x);
  sum = -774557101 + mul_hi(sum, x);
  sum = 1549083517 + mul_hi(sum, x);
  return sum;
}

// log(1 + x) / x in Q30. Error of the fit: 2^-16.9.
HELPER int fixed_log_polynomial(int x) {
  int sum = -153696575;
  sum = 236883860 + mul_hi(sum, x);
  sum = -272735354 + mul_hi(sum, x);
  sum = 357101678 + mul_hi(sum, x);
  sum = -536766693 + mul_hi(sum, x);
  sum = 1073746729 + mul_hi(sum, x);
  return sum;
}

// sin(pi s) / s in Q28, x = s^2. Error of the fit: 2^-20.0.
HELPER uint fixed_sinpi_polynomial(uint x) {
  uint sum = 149898636;
  sum = 682795922 - mul_hi(sum, x);
  sum = 1387104931 - mul_hi(sum, x);
  sum = 843314067 - mul_hi(sum, x);
  return sum;
}

// 1 / sqrt(x + 3/2) in Q30. Error of the fit: 2^-18.9.
HELPER int fixed_rsqrt_polynomial(int x) {
  int sum = 21234688;
  sum = -33799899 + mul_hi(sum, x);
  sum = 46728653 + mul_hi(sum, x);
  sum = -80471398 + mul_hi(sum, x);
  sum = 146148291 + mul_hi(sum, x);
  sum = -292258059 + mul_hi(sum, x);
  sum = 876706286 + mul_hi(sum, x);
  return sum;
}
