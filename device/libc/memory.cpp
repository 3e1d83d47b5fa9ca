// The memory routines that compiled code calls.
#include <stdint.h>

#include "device/include/string.h"

namespace {

using Word [[gnu::may_alias]] = uint32_t;

bool is_aligned(const void* pointer) {
  return reinterpret_cast<uintptr_t>(pointer) % sizeof(Word) == 0;
}

// Moves the pointers past the whole words that it copies.
template <typename Source>
void copy_words(uint8_t*& to, const uint8_t*& from, const uint8_t* end) {
  const uint8_t* const words_end = end - size_t(end - to) % sizeof(Word);
  for (; to != words_end; to += sizeof(Word), from += sizeof(Word)) {
    *reinterpret_cast<Word*>(to) = *reinterpret_cast<const Source*>(from);
  }
}

}  // namespace

extern "C" {

// Copies upwards, which memmove relies on.
void* memcpy(void* destination, const void* source, size_t size) {
  auto* to = static_cast<uint8_t*>(destination);
  const auto* from = static_cast<const uint8_t*>(source);
  const uint8_t* const end = to + size;
  while (to != end && !is_aligned(to)) *to++ = *from++;
  if (is_aligned(from)) {
    copy_words<Word>(to, from, end);
  } else {
    struct [[gnu::packed, gnu::may_alias]] Unaligned {
      uint32_t value;
      operator uint32_t() const { return value; }
    };
    copy_words<Unaligned>(to, from, end);
  }
  while (to != end) *to++ = *from++;
  return destination;
}

void* memmove(void* destination, const void* source, size_t size) {
  if (reinterpret_cast<uintptr_t>(destination) - reinterpret_cast<uintptr_t>(source) >= size) {
    return memcpy(destination, source, size);
  }
  auto* to = static_cast<uint8_t*>(destination);
  const auto* from = static_cast<const uint8_t*>(source);
  while (size-- != 0) to[size] = from[size];
  return destination;
}

void* memset(void* destination, int value, size_t size) {
  auto* to = static_cast<uint8_t*>(destination);
  const uint8_t* const end = to + size;
  while (to != end && !is_aligned(to)) *to++ = value;
  const Word word = uint8_t(value) * 0x0101'0101U;
  const uint8_t* const words_end = end - size_t(end - to) % sizeof(Word);
  for (; to != words_end; to += sizeof(Word)) *reinterpret_cast<Word*>(to) = word;
  while (to != end) *to++ = value;
  return destination;
}

}  // extern "C"
