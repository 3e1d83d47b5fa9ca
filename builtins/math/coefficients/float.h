// Written by fit/float.sollya. To refresh: ./dev build math-coefficients
#pragma once

#define LOG2_E 0x1.715476p0f
#define LOG2_E_LOW 0x1.4ae0cp-26f
#define LOG10_E 0x1.bcb7b2p-2f
#define LOG2_10 0x1.a934fp1f
#define PI 0x1.921fb6p1f
#define INVERSE_PI 0x1.45f306p-2f
#define SQRT_HALF 0x1.6a09e6p-1f
#define CBRT_2 0x1.428a3p0f
#define CBRT_4 0x1.965feap0f
#define LN_2_HIGH 0x1.62e43p-1f
#define LN_2_LOW -0x1.05c61p-29f
#define LOG10_2_HIGH 0x1.344134p-2f
#define LOG10_2_LOW 0x1.09f7ap-26f
#define PI_HEAD 0x1.921fb4p1f
#define PI_TAIL_HIGH 0x1.4442dp-23f
#define PI_TAIL_LOW 0x1.84698ap-47f

// (e^x - 1) / x. Error of the fit: 2^-23.3.
HELPER float exp_polynomial(float x) {
  float sum = 0x1.0fbe04p-7f;
  sum = fma(sum, x, 0x1.573ff2p-5f);
  sum = fma(sum, x, 0x1.555a4ep-3f);
  sum = fma(sum, x, 0x1.fffdb4p-2f);
  sum = fma(sum, x, 0x1.fffff6p-1f);
  return sum;
}

// (2^x - 1) / x. Error of the fit: 2^-23.3.
HELPER float exp2_polynomial(float x) {
  float sum = 0x1.5b87eep-10f;
  sum = fma(sum, x, 0x1.3ce9f4p-7f);
  sum = fma(sum, x, 0x1.c6b802p-5f);
  sum = fma(sum, x, 0x1.ebf9bep-3f);
  sum = fma(sum, x, 0x1.62e428p-1f);
  return sum;
}

// (10^x - 1) / x. Error of the fit: 2^-27.9.
HELPER float exp10_polynomial(float x) {
  float sum = 0x1.a610d8p-3f;
  sum = fma(sum, x, 0x1.156bbp-1f);
  sum = fma(sum, x, 0x1.2bda3ep0f);
  sum = fma(sum, x, 0x1.046f9ap1f);
  sum = fma(sum, x, 0x1.53524ap1f);
  sum = fma(sum, x, 0x1.26bb1cp1f);
  return sum;
}

// (e^x - 1 - x) / x^2. Error of the fit: 2^-26.0.
HELPER float expm1_polynomial(float x) {
  float sum = 0x1.6b9fdp-10f;
  sum = fma(sum, x, 0x1.1225dap-7f);
  sum = fma(sum, x, 0x1.5556fp-5f);
  sum = fma(sum, x, 0x1.5554b4p-3f);
  sum = fma(sum, x, 0x1.fffffep-2f);
  return sum;
}

// (sinh(s) - s) / s^3, x = s^2. Error of the fit: 2^-25.2.
HELPER float sinh_polynomial(float x) {
  float sum = 0x1.ab4b6p-13f;
  sum = fma(sum, x, 0x1.10f742p-7f);
  sum = fma(sum, x, 0x1.555598p-3f);
  return sum;
}

// (2 atanh(s) - 2s) / s^3, x = s^2. Error of the fit: 2^-30.1.
HELPER float log_polynomial(float x) {
  float sum = 0x1.31e984p-2f;
  sum = fma(sum, x, 0x1.995e9ap-2f);
  sum = fma(sum, x, 0x1.55557ap-1f);
  return sum;
}

// The same in base 2. Error of the fit: 2^-30.1.
HELPER float log2_tail_polynomial(float x) {
  float sum = 0x1.b93ebcp-2f;
  sum = fma(sum, x, 0x1.274cap-1f);
  sum = fma(sum, x, 0x1.ec70d2p-1f);
  return sum;
}

// x^(1/3). Error of the fit: 2^-13.6.
HELPER float cbrt_polynomial(float x) {
  float sum = 0x1.7b7ccp-6f;
  sum = fma(sum, x, -0x1.4e408ep-3f);
  sum = fma(sum, x, 0x1.2cc508p-1f);
  sum = fma(sum, x, 0x1.1af8bp-1f);
  return sum;
}

// (sin(s) - s) / s^3, x = s^2, for |s| <= pi/2. Error of the fit: 2^-26.8.
HELPER float wide_sin_polynomial(float x) {
  float sum = 0x1.5da5bp-19f;
  sum = fma(sum, x, -0x1.9f6f04p-13f);
  sum = fma(sum, x, 0x1.110ed4p-7f);
  sum = fma(sum, x, -0x1.55554cp-3f);
  return sum;
}

// The same for |s| <= pi/4. Error of the fit: 2^-27.7.
HELPER float sin_polynomial(float x) {
  float sum = -0x1.9915c2p-13f;
  sum = fma(sum, x, 0x1.1106b8p-7f);
  sum = fma(sum, x, -0x1.555544p-3f);
  return sum;
}

// (cos(s) - 1) / s^2, x = s^2. Error of the fit: 2^-30.1.
HELPER float cos_polynomial(float x) {
  float sum = 0x1.99cac6p-16f;
  sum = fma(sum, x, -0x1.6c0bc2p-10f);
  sum = fma(sum, x, 0x1.55554ap-5f);
  sum = fma(sum, x, -0x1p-1f);
  return sum;
}

// (asin(s) - s) / s^3, x = s^2. Error of the fit: 2^-27.5.
HELPER float asin_polynomial(float x) {
  float sum = 0x1.59a70ep-5f;
  sum = fma(sum, x, 0x1.8bf166p-6f);
  sum = fma(sum, x, 0x1.74821ap-5f);
  sum = fma(sum, x, 0x1.3301d8p-4f);
  sum = fma(sum, x, 0x1.5555c8p-3f);
  return sum;
}

// (atan(s) - s) / s^3, x = s^2. Error of the fit: 2^-25.5.
HELPER float atan_polynomial(float x) {
  float sum = 0x1.7e9898p-9f;
  sum = fma(sum, x, -0x1.0c1226p-6f);
  sum = fma(sum, x, 0x1.61eb0ap-5f);
  sum = fma(sum, x, -0x1.354faep-4f);
  sum = fma(sum, x, 0x1.b4de4cp-4f);
  sum = fma(sum, x, -0x1.230a8cp-3f);
  sum = fma(sum, x, 0x1.9978ecp-3f);
  sum = fma(sum, x, -0x1.5554dcp-2f);
  return sum;
}

// erf(s) / s - 1, x = s^2. Error of the fit: 2^-24.1.
HELPER float erf_polynomial(float x) {
  float sum = -0x1.26be0cp-11f;
  sum = fma(sum, x, 0x1.4221e2p-8f);
  sum = fma(sum, x, -0x1.b59c0ep-6f);
  sum = fma(sum, x, 0x1.ce08aep-4f);
  sum = fma(sum, x, -0x1.81267p-2f);
  sum = fma(sum, x, 0x1.06eba2p-3f);
  return sum;
}

#define ERF_SATURATION 0x1p2f

// log2(erfc(x + 1)). Error of the fit: 2^-25.7.
HELPER float log2_erfc_polynomial(float x) {
  float sum = -0x1.b8a8eap-10f;
  sum = fma(sum, x, 0x1.acc95cp-7f);
  sum = fma(sum, x, -0x1.e56304p-5f);
  sum = fma(sum, x, -0x1.376c32p0f);
  sum = fma(sum, x, -0x1.e752d8p1f);
  sum = fma(sum, x, -0x1.558eaep1f);
  return sum;
}

#define ERFC_PIVOT 0x1p1f
#define ERFC_UNDERFLOW 0x1.48p3f

// erfc(a) e^(a^2) (a + pivot), x = (a - pivot) / (a + pivot). Error of the fit: 2^-24.6.
HELPER float erfc_polynomial(float x) {
  float sum = -0x1.6f4e54p-15f;
  sum = fma(sum, x, -0x1.141f74p-11f);
  sum = fma(sum, x, -0x1.7f1ddep-11f);
  sum = fma(sum, x, 0x1.8e7aep-9f);
  sum = fma(sum, x, 0x1.a5ea1ep-8f);
  sum = fma(sum, x, -0x1.6048d2p-6f);
  sum = fma(sum, x, -0x1.2a7d2cp-5f);
  sum = fma(sum, x, 0x1.1e2dbep-2f);
  sum = fma(sum, x, -0x1.5fd38cp-1f);
  sum = fma(sum, x, 0x1.058672p0f);
  return sum;
}

// gamma(a) e^a / a^(a - 1/2), x = 1 / a, for a >= 8. Error of the fit: 2^-31.6.
HELPER float stirling_polynomial(float x) {
  float sum = -0x1.bc7f4ap-8f;
  sum = fma(sum, x, 0x1.1d4c52p-7f);
  sum = fma(sum, x, 0x1.abcc3ap-3f);
  sum = fma(sum, x, 0x1.40d932p1f);
  return sum;
}

// (1 / gamma(1 + x) - 1) / x. Error of the fit: 2^-25.6.
HELPER float gamma_polynomial(float x) {
  float sum = -0x1.1cfe2p-10f;
  sum = fma(sum, x, 0x1.d1d80cp-8f);
  sum = fma(sum, x, -0x1.3bd28ap-7f);
  sum = fma(sum, x, -0x1.598a9ap-5f);
  sum = fma(sum, x, 0x1.5512dep-3f);
  sum = fma(sum, x, -0x1.5817bap-5f);
  sum = fma(sum, x, -0x1.4fcf42p-1f);
  sum = fma(sum, x, 0x1.2788dp-1f);
  return sum;
}

// (2^x - 1) / x. Error of the fit: 2^-18.3.
HELPER float native_exp2_polynomial(float x) {
  float sum = 0x1.b7fp-7f;
  sum = fma(sum, x, 0x1.abfbb2p-5f);
  sum = fma(sum, x, 0x1.ee23e4p-3f);
  sum = fma(sum, x, 0x1.62d6cap-1f);
  return sum;
}

// log2(1 + x) / x. Error of the fit: 2^-19.7.
HELPER float native_log2_polynomial(float x) {
  float sum = 0x1.5e5e22p-3f;
  sum = fma(sum, x, -0x1.138668p-2f);
  sum = fma(sum, x, 0x1.2edf04p-2f);
  sum = fma(sum, x, -0x1.7008dp-2f);
  sum = fma(sum, x, 0x1.ec28e2p-2f);
  sum = fma(sum, x, -0x1.71566ep-1f);
  sum = fma(sum, x, 0x1.71548ep0f);
  return sum;
}
