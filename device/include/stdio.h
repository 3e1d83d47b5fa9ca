// Output only. The host does the formatting, and keeps each call's text whole.
#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct __smyle_file FILE;
#define stdout ((FILE*)1)
#define stderr ((FILE*)2)
#define EOF (-1)

#define __smyle_format(text, first) __attribute__((format(printf, text, first)))

int printf(const char* format, ...) __smyle_format(1, 2);
int fprintf(FILE* stream, const char* format, ...) __smyle_format(2, 3);
int sprintf(char* buffer, const char* format, ...) __smyle_format(2, 3);
int snprintf(char* buffer, size_t size, const char* format, ...) __smyle_format(3, 4);
int vfprintf(FILE* stream, const char* format, va_list arguments);
int vsnprintf(char* buffer, size_t size, const char* format, va_list arguments);

static inline int vprintf(const char* format, va_list arguments) {
  return vfprintf(stdout, format, arguments);
}
static inline int puts(const char* text) { return printf("%s\n", text); }
static inline int fputs(const char* text, FILE* stream) { return fprintf(stream, "%s", text); }
static inline int fputc(int letter, FILE* stream) {
  fprintf(stream, "%c", letter);
  return (unsigned char)letter;
}
static inline int putchar(int letter) { return fputc(letter, stdout); }
static inline int fflush(FILE* stream __attribute__((unused))) {
  return 0;
}  // Nothing is held back.
