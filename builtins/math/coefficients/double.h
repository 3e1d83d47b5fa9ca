// Written by fit/double.sollya. To refresh: ./dev build math-coefficients
#pragma once

#define LOG2_E 0x1.71547652b82fep0
#define LOG2_E_LOW 0x1.777d0ffda0d24p-56
#define LOG10_E 0x1.bcb7b1526e50ep-2
#define LOG2_10 0x1.a934f0979a371p1
#define PI 0x1.921fb54442d18p1
#define INVERSE_PI 0x1.45f306dc9c883p-2
#define SQRT_HALF 0x1.6a09e667f3bcdp-1
#define CBRT_2 0x1.428a2f98d728bp0
#define CBRT_4 0x1.965fea53d6e3dp0
#define LN_2_HIGH 0x1.62e42fefa39efp-1
#define LN_2_LOW 0x1.abc9e3b39803fp-56
#define LOG10_2_HIGH 0x1.34413509f79fep-2
#define LOG10_2_LOW 0x1.e623e2566b02ep-55
#define PI_HEAD 0x1.921fb54442d18p1
#define PI_TAIL_HIGH 0x1.1a62633145c06p-53
#define PI_TAIL_LOW 0x1.c1cd129024e09p-106

// (e^x - 1) / x. Error of the fit: 2^-56.4.
HELPER double exp_polynomial(double x) {
  double sum = 0x1.ad80e7f4c71a2p-26;
  sum = fma(sum, x, 0x1.28ae05cc02ebdp-22);
  sum = fma(sum, x, 0x1.71df25fb8f531p-19);
  sum = fma(sum, x, 0x1.a01999742da39p-16);
  sum = fma(sum, x, 0x1.a01a012931f5ep-13);
  sum = fma(sum, x, 0x1.6c16c1845d8b7p-10);
  sum = fma(sum, x, 0x1.1111111128287p-7);
  sum = fma(sum, x, 0x1.55555555507bfp-5);
  sum = fma(sum, x, 0x1.55555555554f7p-3);
  sum = fma(sum, x, 0x1.000000000000ap-1);
  sum = fma(sum, x, 0x1p0);
  return sum;
}

// (2^x - 1) / x. Error of the fit: 2^-56.7.
HELPER double exp2_polynomial(double x) {
  double sum = 0x1.e8089daf01ep-32;
  sum = fma(sum, x, 0x1.e613027742fa5p-28);
  sum = fma(sum, x, 0x1.b52614f0deb46p-24);
  sum = fma(sum, x, 0x1.62bfcd170d1fep-20);
  sum = fma(sum, x, 0x1.ffcbfbf387766p-17);
  sum = fma(sum, x, 0x1.4309130c4cf92p-13);
  sum = fma(sum, x, 0x1.5d87fe78b5346p-10);
  sum = fma(sum, x, 0x1.3b2ab6fba109bp-7);
  sum = fma(sum, x, 0x1.c6b08d704a0cbp-5);
  sum = fma(sum, x, 0x1.ebfbdff82c59cp-3);
  sum = fma(sum, x, 0x1.62e42fefa39efp-1);
  return sum;
}

// (10^x - 1) / x. Error of the fit: 2^-56.7.
HELPER double exp10_polynomial(double x) {
  double sum = 0x1.44f67b07f14fp-15;
  sum = fma(sum, x, 0x1.f4d9c5e147513p-13);
  sum = fma(sum, x, 0x1.2ec562902159dp-10);
  sum = fma(sum, x, 0x1.489b16516b2bep-8);
  sum = fma(sum, x, 0x1.4116a4a39d4a9p-6);
  sum = fma(sum, x, 0x1.16e4de8432eap-4);
  sum = fma(sum, x, 0x1.a7ed708839951p-3);
  sum = fma(sum, x, 0x1.1429ffd23bb8ap-1);
  sum = fma(sum, x, 0x1.2bd7609fd90fap0);
  sum = fma(sum, x, 0x1.0470591de2af6p1);
  sum = fma(sum, x, 0x1.53524c73cea6ap1);
  sum = fma(sum, x, 0x1.26bb1bbb55516p1);
  return sum;
}

// (e^x - 1 - x) / x^2. Error of the fit: 2^-55.5.
HELPER double expm1_polynomial(double x) {
  double sum = 0x1.ae91a9c6ca21ap-26;
  sum = fma(sum, x, 0x1.28a1df8550101p-22);
  sum = fma(sum, x, 0x1.71de6c522848ep-19);
  sum = fma(sum, x, 0x1.a019a76d4fb4ap-16);
  sum = fma(sum, x, 0x1.a01a0183f0344p-13);
  sum = fma(sum, x, 0x1.6c16c17ee3a2dp-10);
  sum = fma(sum, x, 0x1.111111111587dp-7);
  sum = fma(sum, x, 0x1.5555555552226p-5);
  sum = fma(sum, x, 0x1.555555555554cp-3);
  sum = fma(sum, x, 0x1.0000000000005p-1);
  return sum;
}

// (sinh(s) - s) / s^3, x = s^2. Error of the fit: 2^-60.0.
HELPER double sinh_polynomial(double x) {
  double sum = 0x1.b5cdd34e047bbp-41;
  sum = fma(sum, x, 0x1.6116e666c44fbp-33);
  sum = fma(sum, x, 0x1.ae647011d1ba3p-26);
  sum = fma(sum, x, 0x1.71de3a3aec2a8p-19);
  sum = fma(sum, x, 0x1.a01a01a0373c6p-13);
  sum = fma(sum, x, 0x1.111111111101ep-7);
  sum = fma(sum, x, 0x1.5555555555556p-3);
  return sum;
}

// (2 atanh(s) - 2s) / s^3, x = s^2. Error of the fit: 2^-59.4.
HELPER double log_polynomial(double x) {
  double sum = 0x1.2f0002657e863p-3;
  sum = fma(sum, x, 0x1.39a243f2fa04ap-3);
  sum = fma(sum, x, 0x1.7466399c249bep-3);
  sum = fma(sum, x, 0x1.c71c5222d429cp-3);
  sum = fma(sum, x, 0x1.24924941d2ab1p-2);
  sum = fma(sum, x, 0x1.999999997ffc4p-2);
  sum = fma(sum, x, 0x1.5555555555592p-1);
  return sum;
}

#define LOG2_CUBIC_HIGH 0x1.ec709dc3a03fdp-1
#define LOG2_CUBIC_LOW 0x1.d27f05548af0cp-55

// The same in base 2, from its s^5 term on. Error of the fit: 2^-66.2.
HELPER double log2_tail_polynomial(double x) {
  double sum = 0x1.85e96bf86d489p-3;
  sum = fma(sum, x, 0x1.87b0bb3847d05p-3);
  sum = fma(sum, x, 0x1.c69f8c4b1d9b1p-3);
  sum = fma(sum, x, 0x1.0c9a63d65f8fdp-2);
  sum = fma(sum, x, 0x1.484b142199b07p-2);
  sum = fma(sum, x, 0x1.a61762a75983cp-2);
  sum = fma(sum, x, 0x1.2776c50ef9d24p-1);
  return sum;
}

// x^(1/3). Error of the fit: 2^-13.6.
HELPER double cbrt_polynomial(double x) {
  double sum = 0x1.7b7cba5f84806p-6;
  sum = fma(sum, x, -0x1.4e408bcf4f8c7p-3);
  sum = fma(sum, x, 0x1.2cc5070f8b5d2p-1);
  sum = fma(sum, x, 0x1.1af8b07321d9bp-1);
  return sum;
}

// (sin(s) - s) / s^3, x = s^2, for |s| <= pi/2. Error of the fit: 2^-57.7.
HELPER double wide_sin_polynomial(double x) {
  double sum = 0x1.8835d85ecdd69p-49;
  sum = fma(sum, x, -0x1.ae43a14a2a12ap-41);
  sum = fma(sum, x, 0x1.6123cd6f43ac2p-33);
  sum = fma(sum, x, -0x1.ae6454d5ef8d5p-26);
  sum = fma(sum, x, 0x1.71de3a52a389cp-19);
  sum = fma(sum, x, -0x1.a01a01a014dc5p-13);
  sum = fma(sum, x, 0x1.11111111110c8p-7);
  sum = fma(sum, x, -0x1.5555555555555p-3);
  return sum;
}

// The same for |s| <= pi/4. Error of the fit: 2^-57.8.
HELPER double sin_polynomial(double x) {
  double sum = 0x1.5d8b29e1fe444p-33;
  sum = fma(sum, x, -0x1.ae5e4b0942ed4p-26);
  sum = fma(sum, x, 0x1.71de3554b6511p-19);
  sum = fma(sum, x, -0x1.a01a019be8cc1p-13);
  sum = fma(sum, x, 0x1.111111110f72fp-7);
  sum = fma(sum, x, -0x1.5555555555548p-3);
  return sum;
}

// (cos(s) - 1) / s^2, x = s^2. Error of the fit: 2^-59.1.
HELPER double cos_polynomial(double x) {
  double sum = -0x1.8fa2b4ae95552p-37;
  sum = fma(sum, x, 0x1.1ee9d41d51562p-29);
  sum = fma(sum, x, -0x1.27e4f7e595a0ap-22);
  sum = fma(sum, x, 0x1.a01a019c7d445p-16);
  sum = fma(sum, x, -0x1.6c16c16c14f4ap-10);
  sum = fma(sum, x, 0x1.555555555554bp-5);
  sum = fma(sum, x, -0x1p-1);
  return sum;
}

// (asin(s) - s) / s^3, x = s^2. Error of the fit: 2^-55.8.
HELPER double asin_polynomial(double x) {
  double sum = 0x1.055def1019152p-5;
  sum = fma(sum, x, -0x1.09a6653f7b97ep-6);
  sum = fma(sum, x, 0x1.3fd86eadd450dp-6);
  sum = fma(sum, x, 0x1.abf82b373883ap-8);
  sum = fma(sum, x, 0x1.8ebe5323e0b73p-7);
  sum = fma(sum, x, 0x1.c6fe752fb41b2p-7);
  sum = fma(sum, x, 0x1.1c6bd8ae647afp-6);
  sum = fma(sum, x, 0x1.6e89f4d654d19p-6);
  sum = fma(sum, x, 0x1.f1c72c32cc26dp-6);
  sum = fma(sum, x, 0x1.6db6db428d4a1p-5);
  sum = fma(sum, x, 0x1.333333336e63bp-4);
  sum = fma(sum, x, 0x1.5555555555391p-3);
  return sum;
}

// (atan(s) - s) / s^3, x = s^2. Error of the fit: 2^-55.7.
HELPER double atan_polynomial(double x) {
  double sum = 0x1.bc0a741597b83p-17;
  double next = -0x1.3f47b3d7fcb52p-13;
  const double square = x * x;
  sum = fma(sum, square, 0x1.b40e2e4007e3ap-11);
  sum = fma(sum, square, 0x1.d7c57cb4aa4cbp-8);
  sum = fma(sum, square, 0x1.684103ee5ede2p-6);
  sum = fma(sum, square, 0x1.2c2f56d76a702p-5);
  sum = fma(sum, square, 0x1.82db00aed7613p-5);
  sum = fma(sum, square, 0x1.e1bba8b4113c3p-5);
  sum = fma(sum, square, 0x1.3b13669eca4e4p-4);
  next = fma(next, square, -0x1.7a46d20de84b9p-9);
  next = fma(next, square, -0x1.c79824f67c3a8p-7);
  next = fma(next, square, -0x1.e9fd5375bfa6fp-6);
  next = fma(next, square, -0x1.59a472940329dp-5);
  next = fma(next, square, -0x1.ae5e7dead5c34p-5);
  next = fma(next, square, -0x1.110e5152bab91p-4);
  next = fma(next, square, -0x1.745d11aec82d5p-4);
  sum = fma(sum, x, next);
  sum = fma(sum, x, 0x1.c71c717fd302dp-4);
  sum = fma(sum, x, -0x1.249249237f618p-3);
  sum = fma(sum, x, 0x1.99999999955b5p-3);
  sum = fma(sum, x, -0x1.5555555555526p-2);
  return sum;
}

// erf(s) / s - 1, x = s^2. Error of the fit: 2^-54.3.
HELPER double erf_polynomial(double x) {
  double sum = -0x1.a07de1e6103fcp-31;
  sum = fma(sum, x, 0x1.d354d769b946p-27);
  sum = fma(sum, x, -0x1.5b7a99bd08624p-23);
  sum = fma(sum, x, 0x1.b968c113dbecfp-20);
  sum = fma(sum, x, -0x1.f4c7f453a0025p-17);
  sum = fma(sum, x, 0x1.f9a2936fb27aep-14);
  sum = fma(sum, x, -0x1.c02dae99e9788p-11);
  sum = fma(sum, x, 0x1.565bccee3ed76p-8);
  sum = fma(sum, x, -0x1.b82ce311a5ed5p-6);
  sum = fma(sum, x, 0x1.ce2f21a03f81fp-4);
  sum = fma(sum, x, -0x1.812746b03799dp-2);
  sum = fma(sum, x, 0x1.06eba8214db68p-3);
  return sum;
}

#define ERF_SATURATION 0x1.8p2

// log2(erfc(x + 1)). Error of the fit: 2^-51.1.
HELPER double log2_erfc_polynomial(double x) {
  double sum = -0x1.d8aead6aad619p-33;
  double next = 0x1.a4b7578e9447p-28;
  const double square = x * x;
  sum = fma(sum, square, -0x1.59115befbd045p-24);
  sum = fma(sum, square, -0x1.e7110f7384446p-19);
  sum = fma(sum, square, -0x1.4d73ee2a67effp-15);
  sum = fma(sum, square, 0x1.66e1fda7525d3p-12);
  next = fma(next, square, 0x1.5cc5f1d0c0fbp-21);
  next = fma(next, square, 0x1.e932f771d3f28p-17);
  next = fma(next, square, 0x1.40b8b14a1f9d6p-15);
  next = fma(next, square, -0x1.7602cd69ac1f8p-9);
  sum = fma(sum, x, next);
  sum = fma(sum, x, 0x1.da57590e15867p-7);
  sum = fma(sum, x, -0x1.eb313645ef39ep-5);
  sum = fma(sum, x, -0x1.37627e9b71db9p0);
  sum = fma(sum, x, -0x1.e75328fe78b23p1);
  sum = fma(sum, x, -0x1.558eada6637edp1);
  return sum;
}

#define ERFC_PIVOT 0x1p2
#define ERFC_UNDERFLOW 0x1.b8p4

// erfc(a) e^(a^2) (a + pivot), x = (a - pivot) / (a + pivot). Error of the fit: 2^-53.1.
HELPER double erfc_polynomial(double x) {
  double sum = -0x1.007bd9967a771p-28;
  double next = -0x1.0d4e9482f98d8p-26;
  const double square = x * x;
  sum = fma(sum, square, 0x1.97bcecdf87d95p-27);
  sum = fma(sum, square, -0x1.7d101eec4ba9bp-24);
  sum = fma(sum, square, 0x1.80a3fd48756ep-20);
  sum = fma(sum, square, -0x1.3c7dc14f779fdp-16);
  sum = fma(sum, square, 0x1.72ce1eca3d41ep-13);
  sum = fma(sum, square, -0x1.269b5b7a894bep-12);
  sum = fma(sum, square, -0x1.b00c05288105p-6);
  sum = fma(sum, square, -0x1.645fd8a4c36a6p-3);
  next = fma(next, square, 0x1.173c4f74f9fd2p-23);
  next = fma(next, square, -0x1.cb99d46af1684p-21);
  next = fma(next, square, 0x1.3b91fb33f1e5cp-18);
  next = fma(next, square, -0x1.e8671343d0fa2p-19);
  next = fma(next, square, -0x1.dd27fd9a4080bp-12);
  next = fma(next, square, 0x1.908f465dbf994p-8);
  next = fma(next, square, 0x1.38dbd2ca1f108p-4);
  next = fma(next, square, 0x1.52cac2370c114p-2);
  sum = fma(sum, x, next);
  sum = fma(sum, x, -0x1.14eacb1ad0239p-1);
  sum = fma(sum, x, 0x1.8be202d26c7a7p-1);
  sum = fma(sum, x, -0x1.f3fe31ecb49c2p-1);
  sum = fma(sum, x, 0x1.18932bf08e154p0);
  return sum;
}

// gamma(a) e^a / a^(a - 1/2), x = 1 / a, for a >= 8. Error of the fit: 2^-53.5.
HELPER double stirling_polynomial(double x) {
  double sum = 0x1.fd74d83e07b39p-11;
  sum = fma(sum, x, -0x1.c92db6ccbb98bp-10);
  sum = fma(sum, x, 0x1.b6600cbbe2ed9p-13);
  sum = fma(sum, x, 0x1.013e543b7e651p-9);
  sum = fma(sum, x, -0x1.2d817777ac609p-11);
  sum = fma(sum, x, -0x1.b8793dd6c3cc4p-8);
  sum = fma(sum, x, 0x1.1d32d733a09a4p-7);
  sum = fma(sum, x, 0x1.abcc42a9d6a81p-3);
  sum = fma(sum, x, 0x1.40d931ff62706p1);
  return sum;
}

// (1 / gamma(1 + x) - 1) / x. Error of the fit: 2^-55.3.
HELPER double gamma_polynomial(double x) {
  double sum = 0x1.54e54812b26cap-28;
  double next = 0x1.277360565aef3p-28;
  const double square = x * x;
  sum = fma(sum, square, -0x1.b961515815e17p-23);
  sum = fma(sum, square, -0x1.4fb080694f36bp-20);
  sum = fma(sum, square, 0x1.0c8a7a3715808p-13);
  sum = fma(sum, square, -0x1.317112d35724bp-10);
  sum = fma(sum, square, -0x1.3b4af2847a74cp-7);
  next = fma(next, square, 0x1.306c07af574bap-20);
  next = fma(next, square, -0x1.51cfc9fbd4a37p-16);
  next = fma(next, square, -0x1.c364f86cd9d0fp-13);
  next = fma(next, square, 0x1.d919c5241b321p-8);
  next = fma(next, square, -0x1.59af103c2f3c2p-5);
  sum = fma(sum, x, next);
  sum = fma(sum, x, 0x1.5512320b43f81p-3);
  sum = fma(sum, x, -0x1.5815e8fa2716ap-5);
  sum = fma(sum, x, -0x1.4fcf4026afa2ep-1);
  sum = fma(sum, x, 0x1.2788cfc6fb619p-1);
  return sum;
}
