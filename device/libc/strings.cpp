#include <stdint.h>

#include "device/include/string.h"

namespace {

size_t span(const char* text, const char* letters, bool are_inside) {
  size_t length = 0;
  while (text[length] != 0 && (strchr(letters, text[length]) != nullptr) == are_inside) ++length;
  return length;
}

}  // namespace

extern "C" {

int memcmp(const void* left, const void* right, size_t size) {
  const auto* first = static_cast<const uint8_t*>(left);
  const auto* second = static_cast<const uint8_t*>(right);
  for (; size != 0; --size, ++first, ++second) {
    if (*first != *second) return *first - *second;
  }
  return 0;
}

void* memchr(const void* bytes, int value, size_t size) {
  for (const auto* byte = static_cast<const uint8_t*>(bytes); size != 0; --size, ++byte) {
    if (*byte == uint8_t(value)) return const_cast<uint8_t*>(byte);
  }
  return nullptr;
}

size_t strnlen(const char* text, size_t limit) {
  size_t length = 0;
  while (length != limit && text[length] != 0) ++length;
  return length;
}

size_t strlen(const char* text) { return strnlen(text, SIZE_MAX); }

int strncmp(const char* left, const char* right, size_t limit) {
  for (; limit != 0; --limit, ++left, ++right) {
    if (*left != *right || *left == 0) return uint8_t(*left) - uint8_t(*right);
  }
  return 0;
}

int strcmp(const char* left, const char* right) { return strncmp(left, right, SIZE_MAX); }

char* strcpy(char* to, const char* from) {
  return static_cast<char*>(memcpy(to, from, strlen(from) + 1));
}

char* strncpy(char* to, const char* from, size_t size) {
  const size_t length = strnlen(from, size);
  memset(to + length, 0, size - length);
  return static_cast<char*>(memcpy(to, from, length));
}

char* strncat(char* to, const char* from, size_t limit) {
  char* const end = to + strlen(to);
  const size_t length = strnlen(from, limit);
  memcpy(end, from, length);
  end[length] = 0;
  return to;
}

char* strcat(char* to, const char* from) { return strncat(to, from, SIZE_MAX); }

char* strchr(const char* text, int letter) {
  for (; *text != char(letter); ++text) {
    if (*text == 0) return nullptr;
  }
  return const_cast<char*>(text);
}

char* strrchr(const char* text, int letter) {
  for (size_t index = strlen(text) + 1; index-- != 0;) {
    if (text[index] == char(letter)) return const_cast<char*>(text + index);
  }
  return nullptr;
}

char* strstr(const char* text, const char* part) {
  for (const size_t length = strlen(part); strncmp(text, part, length) != 0; ++text) {
    if (*text == 0) return nullptr;
  }
  return const_cast<char*>(text);
}

size_t strspn(const char* text, const char* letters) { return span(text, letters, true); }
size_t strcspn(const char* text, const char* letters) { return span(text, letters, false); }

int atoi(const char* text) {
  text += strspn(text, " \t\n\v\f\r");
  const bool is_negative = *text == '-';
  if (is_negative || *text == '+') ++text;
  uint32_t value = 0;
  for (; *text >= '0' && *text <= '9'; ++text) value = value * 10 + (*text - '0');
  return int(is_negative ? -value : value);
}

}  // extern "C"
