#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace smyle::compiler::parallelizer {

// Over numbered atoms, and modulo 2^32, as the chip computes addresses.
class Polynomial {
 public:
  using Atoms = std::vector<unsigned>;  // A product, in rising order.
  struct ByDegree {
    bool operator()(const Atoms& left, const Atoms& right) const {
      return left.size() != right.size() ? left.size() < right.size() : left < right;
    }
  };
  using Terms = std::map<Atoms, int32_t, ByDegree>;  // No coefficient is zero.

  Polynomial() = default;
  explicit Polynomial(int64_t coefficient, Atoms atoms = {}) { add(std::move(atoms), coefficient); }

  const Terms& terms() const { return terms_; }
  size_t degree() const { return terms_.empty() ? 0 : terms_.rbegin()->first.size(); }
  int32_t leading_coefficient() const { return terms_.empty() ? 0 : terms_.rbegin()->second; }

  Polynomial operator+(const Polynomial& other) const;
  Polynomial operator-(const Polynomial& other) const { return *this + other * Polynomial(-1); }
  Polynomial operator*(const Polynomial& other) const;

  // The quotient and the remainder, in which no term is a multiple of the divisor's leading one.
  std::pair<Polynomial, Polynomial> divided_by(const Polynomial& divisor) const;

 private:
  void add(Atoms atoms, int64_t coefficient);

  Terms terms_;
};

}  // namespace smyle::compiler::parallelizer
