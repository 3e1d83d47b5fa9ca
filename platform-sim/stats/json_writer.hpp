// Appends compact JSON to a string. Building a tree first would cost more than a small launch does.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <string>

#include "support/quoted.hpp"

namespace smyle::sim {

class JsonWriter {
 public:
  explicit JsonWriter(std::string& text) : text_(text) {}

  // Names are ours, and need no escapes.
  JsonWriter& key(std::string_view name) {
    separate();
    text_.append("\"").append(name).append("\":");
    return *this;
  }

  template <typename T>
  void value(const T& value) {
    separate();
    if constexpr (std::is_same_v<T, bool>) {
      text_ += value ? "true" : "false";
    } else if constexpr (std::is_arithmetic_v<T>) {
      std::array<char, 32> digits;
      text_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      text_ += json_quoted(value);
    } else {
      array([&] {
        for (const auto& element : value) this->value(element);
      });
    }
    needs_comma_ = true;
  }

  void field(std::string_view name, const auto& value) { key(name).value(value); }

  void object(std::invocable auto fill) { enclose('{', fill, '}'); }
  void array(std::invocable auto fill) { enclose('[', fill, ']'); }

  void new_line() {
    separate();
    text_ += '\n';
  }

 private:
  void separate() {
    if (needs_comma_) text_ += ',';
    needs_comma_ = false;
  }

  void enclose(char opening, auto fill, char closing) {
    separate();
    text_ += opening;
    fill();
    text_ += closing;
    needs_comma_ = true;
  }

  std::string& text_;
  bool needs_comma_ = false;
};

}  // namespace smyle::sim
