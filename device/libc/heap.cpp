// One heap for all cores. Blocks come in four sizes to each doubling, and a freed one waits for the
// next request of its size.
#include "device/libc/heap.hpp"

#include "device/hardware.hpp"
#include "device/include/string.h"
#include "device/mutex.hpp"

namespace smyle::device {
namespace {

struct alignas(16) Header {
  uint32_t size_class;
  Header* next_free;
};

constexpr uint32_t size_classes = 4 * 26;

Mutex heap_mutex;
uint32_t bytes_used;
Header* free_blocks[size_classes];

// With its header.
constexpr uint32_t block_bytes(uint32_t size_class) {
  return (4 + size_class % 4) * sizeof(Header) << size_class / 4;
}

Header* header_of(void* block) { return static_cast<Header*>(block) - 1; }
uint32_t room_in(uint32_t size_class) { return block_bytes(size_class) - sizeof(Header); }

Header* take(uint32_t size_class) {
  if (Header* block = free_blocks[size_class]) {
    free_blocks[size_class] = block->next_free;
    return block;
  }
  const LaunchBlock::BareMetal& program = launch_block().bare_metal;
  if (block_bytes(size_class) > program.heap_bytes - bytes_used) return nullptr;
  auto* block = reinterpret_cast<Header*>(program.heap + bytes_used);
  bytes_used += block_bytes(size_class);
  block->size_class = size_class;
  return block;
}

}  // namespace

uint32_t heap_bytes_used() { return bytes_used; }

extern "C" {

void* malloc(size_t size) {
  if (size > room_in(size_classes - 1)) return nullptr;
  uint32_t size_class = 0;
  while (room_in(size_class) < size) ++size_class;
  __smyle_mutex_lock(&heap_mutex);
  Header* block = take(size_class);
  __smyle_mutex_unlock(&heap_mutex);
  return block == nullptr ? nullptr : block + 1;
}

void free(void* block) {
  if (block == nullptr) return;
  __smyle_mutex_lock(&heap_mutex);
  Header* header = header_of(block);
  header->next_free = free_blocks[header->size_class % size_classes];
  free_blocks[header->size_class % size_classes] = header;
  __smyle_mutex_unlock(&heap_mutex);
}

void* calloc(size_t count, size_t size) {
  if (size != 0 && count > SIZE_MAX / size) return nullptr;
  void* block = malloc(count * size);
  return block == nullptr ? nullptr : memset(block, 0, count * size);
}

void* realloc(void* block, size_t size) {
  if (block == nullptr) return malloc(size);
  const uint32_t room = room_in(header_of(block)->size_class);
  if (size <= room) return block;
  void* larger = malloc(size);
  if (larger == nullptr) return nullptr;
  memcpy(larger, block, room);
  free(block);
  return larger;
}

char* strdup(const char* text) {
  const size_t size = strlen(text) + 1;
  void* copy = malloc(size);
  return static_cast<char*>(copy == nullptr ? nullptr : memcpy(copy, text, size));
}

}  // extern "C"
}  // namespace smyle::device
