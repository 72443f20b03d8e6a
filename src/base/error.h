#ifndef KNIT_BASE_ERROR_H
#define KNIT_BASE_ERROR_H

#include "tileknit/base.h"

#include <stdarg.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define KNIT_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define KNIT_PRINTF(text, first)
#endif

#define KNIT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

void knit_set_error(tkn_error *error, tkn_status status, const char *format, ...) KNIT_PRINTF(3, 4);

/* Fills the error and is false, so that a function can `return KNIT_FAIL(...)`. */
#define KNIT_FAIL(error, status, ...) (knit_set_error(error, status, __VA_ARGS__), false)
#define KNIT_BAD_INPUT(error, ...) KNIT_FAIL(error, TKN_ERROR_INPUT, __VA_ARGS__)
#define KNIT_BAD_ARGUMENT(error, ...) KNIT_FAIL(error, TKN_ERROR_ARGUMENT, __VA_ARGS__)
#define KNIT_NO_MEMORY(error) KNIT_FAIL(error, TKN_ERROR_MEMORY, "out of memory")

/* Puts a place and ": " in front of the message, as an error passes up to a caller who knows it. */
void knit_error_prefix(tkn_error *error, const char *format, ...) KNIT_PRINTF(2, 3);

/* Adds to the string in a buffer, cutting it at a whole character if it does not fit. */
void knit_append(char *buffer, size_t size, const char *format, ...) KNIT_PRINTF(3, 4);
void knit_append_list(char *buffer, size_t size, const char *format, va_list arguments)
    KNIT_PRINTF(3, 0);

/* Whether this release knows a caller's struct that begins with struct_size. It may be NULL. */
bool knit_check_size(const void *given, size_t size, const char *type, tkn_error *error);
/* Checks and copies one; NULL gives all defaults. */
bool knit_read_options(void *copy, size_t size, const void *given, const char *type,
                       tkn_error *error);

/* NULL gives malloc and free. */
bool knit_read_allocator(const tkn_allocator *given, tkn_allocator *copy, tkn_error *error);

#endif
