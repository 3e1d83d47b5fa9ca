// The C library's doubles estimate every error, and MPFR judges those that might be a new worst.
#include "builtins/math/accuracy/sweep.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cfloat>
#include <cstring>
#include <mutex>
#include <thread>

#include "builtins/math/accuracy/reference.hpp"

namespace smyle::builtins {
namespace {

constexpr int block_size = 512;
constexpr uint32_t block_count = (1U << 31) / block_size;  // Each serves both signs.
// Errors this close to the worst so far are not worth a call to MPFR, unless that is the bound.
constexpr double resolution = 1e-3;

// The chip's code for a bounded function does the CPU's arithmetic, so one block in this many is
// enough to show that its branches agree.
constexpr uint32_t comparison_interval = 16;

using Block = std::array<double, block_size>;

// An upper estimate of error_of, written without branches so that it is vectorised.
double estimate_error(double result, double truth) {
  const double size =
      std::min(std::max(std::fabs(truth) * (1 - 0x1p-40), double{FLT_MIN}), 0x1p127);
  const uint64_t exponent = std::bit_cast<uint64_t>(size) >> 52;
  const double ulps_in_one = std::bit_cast<double>((2 * 1023 + 23 - exponent) << 52);
  const double error = std::fabs(result - truth) * ulps_in_one;
  const bool same_sign = std::signbit(result) == std::signbit(truth);
  const bool overflowed = (std::fabs(result) == INFINITY) && (std::fabs(truth) >= 0x1p128);
  const bool both_nan = std::isnan(result) && std::isnan(truth);
  const bool comparable = same_sign && !std::isnan(error) && ((truth != 0) || (result == 0));
  return both_nan || (overflowed && same_sign) ? 0 : comparable ? error : INFINITY;
}

// A cheap test for the inputs at which the half_ functions' freedoms excuse an error.
bool is_excused(bool angle, double x, double result, double truth) {
  if (angle && std::fabs(x) > reduced_range && std::isfinite(x)) return std::fabs(result) <= 1;
  return result == 0 && std::fabs(truth) < FLT_MIN / 2;
}

class Sweeper {
 public:
  explicit Sweeper(std::span<const Function* const> group) : group_(group), worst_(group.size()) {
    if (group[0]->rule != Rule::Exact) reference_ = &reference_named(group[0]->reference);
  }

  void visit(uint32_t block) {
    for (uint32_t i = 0; i < block_size; ++i) x_[i] = std::bit_cast<float>(block * block_size + i);
    find_truth();
    check_all();
    for (double& x : x_) x = -x;
    const Symmetry symmetry = reference_ ? reference_->symmetry : Symmetry::None;
    if (symmetry == Symmetry::None) find_truth();
    if (symmetry == Symmetry::Odd) std::ranges::transform(truth_, truth_.begin(), std::negate());
    check_all();
    ++visits_;
  }

  const std::vector<Worst>& worst() const { return worst_; }

 private:
  void run(Entry* entry, Block& results) {
    entry(x_.data(), x_.data(), x_.data(), results.data(), block_size);
  }

  void find_truth() {
    if (reference_) {
      std::ranges::transform(x_, truth_.begin(), reference_->quick);
    } else {
      run(group_[0]->exact, truth_);
    }
  }

  void check_all() {
    for (size_t i = 0; i < group_.size(); ++i) {
      const Function& function = *group_[i];
      run(function.on_cpu, on_cpu_);
      check(function, on_cpu_, worst_[i]);
      if (function.rule == Rule::Bounded && visits_ % comparison_interval != 0) continue;
      run(function.on_chip, on_chip_);
      const size_t different = first_difference();
      if (different == block_size) continue;
      if (function.same_on_both_devices()) {
        worst_[i].consider({INFINITY, {x_[different]}, on_chip_[different]});
      } else {
        check(function, on_chip_, worst_[i]);
      }
    }
  }

  size_t first_difference() const {
    int differences = 0;
    for (int i = 0; i < block_size; ++i) differences += !same_bits(on_chip_[i], on_cpu_[i]);
    if (differences == 0) return block_size;
    return std::ranges::mismatch(on_chip_, on_cpu_, same_bits).in1 - on_chip_.begin();
  }

  void check(const Function& function, const Block& results, Worst& worst) const {
    // Most blocks are tiny or saturated arguments, whose results are correctly rounded.
    if (function.rule == Rule::Exact || worst.error >= 0.5) {
      int inexact = 0;
      for (int i = 0; i < block_size; ++i) inexact += !same_bits(results[i], float(truth_[i]));
      if (inexact == 0) return;
    }

    // The margin is far more than the C library's own error.
    const double bound = function.allowed - (function.rule == Rule::Exact ? 0 : resolution);
    const auto threshold = [&] {
      const double next = worst.error * (1 + resolution) + resolution;
      return worst.error > function.allowed ? next : std::min(next, bound);
    };
    const double limit = threshold();
    int suspects = 0;
    for (int i = 0; i < block_size; ++i) suspects += estimate_error(results[i], truth_[i]) > limit;
    if (suspects == 0) return;

    const bool angle = takes_angle(function);
    for (int i = 0; i < block_size; ++i) {
      if (function.rule == Rule::Half && is_excused(angle, x_[i], results[i], truth_[i])) continue;
      if (estimate_error(results[i], truth_[i]) > threshold()) {
        worst.consider(function, {x_[i]}, results[i]);
      }
    }
  }

  std::span<const Function* const> group_;
  const Reference* reference_ = nullptr;
  std::vector<Worst> worst_;
  uint32_t visits_ = 0;
  Block x_{}, truth_{}, on_cpu_{}, on_chip_{};
};

}  // namespace

std::vector<Worst> sweep(std::span<const Function* const> group, unsigned threads,
                         unsigned stride) {
  std::vector<Worst> worst(group.size());
  std::atomic<uint64_t> next_block = 0;
  std::mutex mutex;
  const auto work = [&] {
    Sweeper sweeper(group);
    for (uint64_t block; (block = next_block.fetch_add(stride)) < block_count;)
      sweeper.visit(block);
    const std::scoped_lock lock(mutex);
    for (size_t i = 0; i < worst.size(); ++i) worst[i].consider(sweeper.worst()[i]);
  };
  std::vector<std::jthread> workers(threads);
  for (std::jthread& worker : workers) worker = std::jthread(work);
  workers.clear();
  return worst;
}

}  // namespace smyle::builtins
