#include "host/printf.hpp"

#include <algorithm>
#include <bit>
#include <clocale>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <optional>

#include "compiler/program.hpp"
#include "host/process.hpp"

namespace smyle::host {
namespace {

// Widths and precisions are cut to this, so that a stray argument cannot ask for gigabytes.
constexpr int max_field = 1 << 16;

bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

bool is_integer(char letter) { return is_one_of(letter, "diouxX"); }
bool is_floating(char letter) { return is_one_of(letter, "fFeEgGaA"); }

// The C library's conversions follow the thread's locale and rounding mode.
class StandardNumbers {
 public:
  StandardNumbers() = default;
  StandardNumbers(const StandardNumbers&) = delete;
  StandardNumbers& operator=(const StandardNumbers&) = delete;
  ~StandardNumbers() { uselocale(locale_); }

 private:
  static locale_t c_locale() {
    static const locale_t locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return locale;
  }

  DefaultFloatModes float_modes_;
  locale_t locale_ = uselocale(c_locale());
};

class Formatter {
 public:
  Formatter(std::string_view format, PrintfArguments& arguments)
      : rest_(format), arguments_(arguments) {}

  std::string run() && {
    while (!rest_.empty()) {
      const std::string_view start = rest_;
      if (take("%%")) {
        text_ += '%';
      } else if (!take("%")) {
        text_ += rest_.front();
        rest_.remove_prefix(1);
      } else if (const auto conversion = parse(); conversion && arguments_.next(*conversion)) {
        for (uint32_t lane = 0; lane < conversion->lanes; ++lane) {
          if (lane > 0) text_ += ',';
          convert(*conversion, lane);
        }
      } else {
        text_ += start.substr(0, start.size() - rest_.size());
      }
    }
    return std::move(text_);
  }

 private:
  bool take(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  int take_digits() {
    int value = 0;
    for (; !rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9'; rest_.remove_prefix(1)) {
      value = std::min(value * 10 + (rest_.front() - '0'), max_field);
    }
    return value;
  }

  std::optional<int> take_field() {
    if (!take("*")) return take_digits();
    if (!arguments_.next({.letter = 'd'})) return std::nullopt;
    return std::clamp(static_cast<int>(arguments_.integer(0).bits), -max_field, max_field);
  }

  std::optional<Conversion> parse() {
    Conversion conversion;
    for (; !rest_.empty() && is_one_of(rest_.front(), "-+ #0"); rest_.remove_prefix(1)) {
      if (!is_one_of(rest_.front(), conversion.flags)) conversion.flags += rest_.front();
    }
    const auto width = take_field();
    const auto precision = take(".") ? take_field() : -1;
    if (!width || !precision) return std::nullopt;
    conversion.width = *width;
    conversion.precision = *precision;
    if (take("v")) conversion.lanes = take_digits();
    for (const std::string_view length : {"hh", "hl", "h", "ll", "l", "j", "z", "t", "L"}) {
      if (conversion.length.empty() && take(length)) conversion.length = length;
    }
    if (rest_.empty()) return std::nullopt;
    conversion.letter = rest_.front();
    rest_.remove_prefix(1);
    const bool is_number = is_integer(conversion.letter) || is_floating(conversion.letter);
    if (is_number && conversion.lanes >= 1) return conversion;
    if (is_one_of(conversion.letter, "csp") && conversion.lanes == 1) return conversion;
    return std::nullopt;
  }

  template <typename Value>
  void append(const Conversion& conversion, std::string_view type, Value value) {
    const std::string format = '%' + conversion.flags + "*.*" + std::string(type);
    const auto print = [&](char* to, size_t room) {
      return std::snprintf(to, room, format.c_str(), conversion.width, conversion.precision, value);
    };
    const size_t start = text_.size();
    const size_t size = std::max(print(nullptr, 0), 0);
    text_.resize(start + size);
    print(&text_[start], size + 1);
  }

  void append_integer(const Conversion& conversion, uint32_t lane) {
    auto [bits, bytes] = arguments_.integer(lane);
    if (conversion.length == "hh") bytes = 1;
    if (conversion.length == "h") bytes = std::min(bytes, 2u);
    const uint32_t unused = 64 - 8 * bytes;
    const std::string type = std::string("ll") + conversion.letter;
    if (is_one_of(conversion.letter, "di")) {
      append(conversion, type, static_cast<long long>(bits << unused) >> unused);
    } else {
      append(conversion, type, static_cast<unsigned long long>(bits << unused) >> unused);
    }
  }

  void convert(Conversion conversion, uint32_t lane) {
    if (is_integer(conversion.letter)) return append_integer(conversion, lane);
    if (is_floating(conversion.letter)) {
      // A NaN's sign differs between devices and means nothing.
      const double value = arguments_.floating(lane);
      return append(conversion, {&conversion.letter, 1},
                    std::isnan(value) ? std::fabs(value) : value);
    }
    if (conversion.letter == 's') return append(conversion, "s", arguments_.string().c_str());
    conversion.precision = -1;
    const uint64_t bits = arguments_.integer(lane).bits;
    if (conversion.letter == 'c') return append(conversion, "c", static_cast<int>(bits));
    conversion.flags += '#';
    append(conversion, "llx", static_cast<unsigned long long>(bits));
  }

  std::string_view rest_;
  PrintfArguments& arguments_;
  std::string text_;
  StandardNumbers standard_numbers_;
};

// A record lies in device memory, which a kernel can damage, so nothing in it is trusted.
class RecordArguments final : public PrintfArguments {
 public:
  RecordArguments(ByteView record, std::span<const std::string> strings)
      : rest_(record), strings_(strings) {}

  std::string format() {
    header_ = {Kind::string, sizeof(uint32_t), 1};
    return take_lanes() ? string() : std::string();
  }

  bool next(const Conversion& conversion) override {
    if (rest_.size() < sizeof header_) return false;
    std::memcpy(&header_, rest_.data(), sizeof header_);
    rest_ = rest_.subspan(sizeof header_);
    if (!take_lanes() || header_.lanes < conversion.lanes) return false;
    if (header_.lane_bytes == 0 || header_.lane_bytes > sizeof(uint64_t)) return false;
    if (conversion.letter == 's') return header_.kind == Kind::string;
    if (is_floating(conversion.letter)) {
      return header_.kind == Kind::floating && header_.lane_bytes >= sizeof(float);
    }
    return header_.kind != Kind::floating;
  }

  Integer integer(uint32_t lane) override {
    uint64_t bits = 0;
    std::memcpy(&bits, &lanes_[lane * header_.lane_bytes], header_.lane_bytes);
    return {bits, header_.lane_bytes};
  }

  double floating(uint32_t lane) override {
    const auto [bits, bytes] = integer(lane);
    if (bytes == sizeof(double)) return std::bit_cast<double>(bits);
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  }

  std::string string() override {
    const uint64_t index = integer(0).bits;
    return index < strings_.size() ? strings_[index] : "(null)";
  }

 private:
  using Kind = compiler::PrintfArgument::Kind;

  bool take_lanes() {
    const size_t size = size_t{header_.lanes} * header_.lane_bytes;
    lanes_ = rest_.first(std::min(size, rest_.size()));
    rest_ = rest_.subspan(lanes_.size());
    return lanes_.size() == size;
  }

  ByteView rest_;
  std::span<const std::string> strings_;
  compiler::PrintfArgument header_{};
  ByteView lanes_;
};

}  // namespace

std::string format_printf(std::string_view format, PrintfArguments& arguments) {
  return Formatter(format, arguments).run();
}

std::string format_printf(ByteView record, std::span<const std::string> strings) {
  RecordArguments arguments(record, strings);
  return format_printf(arguments.format(), arguments);
}

// One write for each call keeps its text whole.
int print_record(ByteView record, std::span<const std::string> strings) noexcept try {
  const std::string text = format_printf(record, strings);
  const bool written = std::fwrite(text.data(), 1, text.size(), stdout) == text.size();
  return written && std::fflush(stdout) == 0 ? 0 : -1;
} catch (const std::exception&) {
  return -1;
}

}  // namespace smyle::host
