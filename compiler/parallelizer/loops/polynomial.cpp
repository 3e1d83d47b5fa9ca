#include "compiler/parallelizer/loops/polynomial.hpp"

#include <algorithm>
#include <iterator>

namespace smyle::compiler::parallelizer {

void Polynomial::add(Atoms atoms, int64_t coefficient) {
  const auto term = terms_.try_emplace(std::move(atoms)).first;
  term->second = static_cast<int32_t>(term->second + coefficient);
  if (term->second == 0) terms_.erase(term);
}

Polynomial Polynomial::operator+(const Polynomial& other) const {
  Polynomial sum = *this;
  for (const auto& [atoms, coefficient] : other.terms_) sum.add(atoms, coefficient);
  return sum;
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
  Polynomial product;
  for (const auto& [left, factor] : terms_) {
    for (const auto& [right, coefficient] : other.terms_) {
      Atoms atoms;
      std::ranges::merge(left, right, std::back_inserter(atoms));
      product.add(std::move(atoms), int64_t{factor} * coefficient);
    }
  }
  return product;
}

// Each step removes the highest term that is left and adds only lower ones, so it ends.
std::pair<Polynomial, Polynomial> Polynomial::divided_by(const Polynomial& divisor) const {
  const auto& [leading, factor] = *divisor.terms_.rbegin();
  Polynomial quotient;
  Polynomial remainder;
  for (Polynomial rest = *this; !rest.terms_.empty();) {
    const auto [atoms, coefficient] = *rest.terms_.rbegin();
    if (std::ranges::includes(atoms, leading) && int64_t{coefficient} % factor == 0) {
      Atoms others;
      std::ranges::set_difference(atoms, leading, std::back_inserter(others));
      const Polynomial step(int64_t{coefficient} / factor, std::move(others));
      quotient = quotient + step;
      rest = rest - step * divisor;
    } else {
      remainder.add(atoms, coefficient);
      rest.terms_.erase(atoms);
    }
  }
  return {quotient, remainder};
}

}  // namespace smyle::compiler::parallelizer
