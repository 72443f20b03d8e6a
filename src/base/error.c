#include "base/error.h"

#include <stdio.h>
#include <string.h>

const char *tkn_version(void)
{
    return TKN_VERSION;
}

void knit_append_list(char *buffer, size_t size, const char *format, va_list arguments)
{
    size_t used = strlen(buffer);
    int wanted = vsnprintf(buffer + used, size - used, format, arguments);
    if (wanted < 0 || (size_t)wanted < size - used) {
        return;
    }
    size_t end = size - 1;
    while (end > used && ((unsigned char)buffer[end - 1] & 0xC0) == 0x80) {
        end--;
    }
    if (end > used && (unsigned char)buffer[end - 1] >= 0xC0) {
        buffer[end - 1] = '\0';
    }
}

void knit_append(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    knit_append_list(buffer, size, format, arguments);
    va_end(arguments);
}

void knit_set_error(tkn_error *error, tkn_status status, const char *format, ...)
{
    if (!error) {
        return;
    }
    error->status = status;
    error->message[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    knit_append_list(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void knit_error_prefix(tkn_error *error, const char *format, ...)
{
    if (!error) {
        return;
    }
    tkn_error placed = {.status = error->status};
    va_list arguments;
    va_start(arguments, format);
    knit_append_list(placed.message, sizeof placed.message, format, arguments);
    va_end(arguments);
    knit_append(placed.message, sizeof placed.message, ": %s", error->message);
    *error = placed;
}

bool knit_check_size(const void *given, size_t size, const char *type, tkn_error *error)
{
    uint32_t stated = 0;
    if (given) {
        memcpy(&stated, given, sizeof stated);
    }
    /* Every struct still has its first size. One that grows must accept that size here too. */
    return stated == 0 || stated == size ||
           KNIT_BAD_ARGUMENT(error,
                             "%s.struct_size is %lu where this library expects %lu; the struct "
                             "is uninitialised, or from a newer tileknit",
                             type, (unsigned long)stated, (unsigned long)size);
}

bool knit_read_options(void *copy, size_t size, const void *given, const char *type,
                       tkn_error *error)
{
    memset(copy, 0, size);
    if (!knit_check_size(given, size, type, error)) {
        return false;
    }
    if (given) {
        memcpy(copy, given, size);
    }
    return true;
}

bool knit_read_allocator(const tkn_allocator *given, tkn_allocator *copy, tkn_error *error)
{
    *copy = given ? *given : (tkn_allocator){0};
    return !copy->allocate == !copy->release ||
           KNIT_BAD_ARGUMENT(error, "an allocator needs both its functions");
}
