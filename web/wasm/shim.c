#include "shim.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

tkn_error failure;

static char *bytes;
static size_t used, room;

static void *run_out(void)
{
    failure = (tkn_error){TKN_ERROR_MEMORY, "out of memory"};
    return NULL;
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    return memory ? memory : run_out();
}

void *extend_answer(size_t size)
{
    if (!bytes || size > room - used) {
        size_t wanted = used + used / 2 + size + 1;
        char *larger = size < SIZE_MAX / 4 && used < SIZE_MAX / 4 ? realloc(bytes, wanted) : NULL;
        if (!larger) {
            return run_out();
        }
        bytes = larger;
        room = wanted;
    }
    used += size;
    return bytes + used - size;
}

void *answer(size_t count, size_t size)
{
    used = 0;
    return count > SIZE_MAX / size ? run_out() : extend_answer(count * size);
}

void shorten_answer(size_t count, size_t size)
{
    used = count * size;
}

static void put(const char *text, size_t length)
{
    char *to = extend_answer(length);
    for (size_t i = 0; to && i < length; i++) {
        to[i] = text[i];
    }
}

static void put_quoted(const char *text)
{
    put("\"", 1);
    for (; *text; text++) {
        char escape[8];
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
            put(escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", *text));
        } else {
            put(text, 1);
        }
    }
    put("\"", 1);
}

static void put_key(const char *key)
{
    if (used > 0 && bytes[used - 1] != '{' && bytes[used - 1] != '[') {
        put(",", 1);
    }
    if (key) {
        put_quoted(key);
        put(":", 1);
    }
}

void begin(const char *key, char bracket)
{
    put_key(key);
    put(&bracket, 1);
}

void end(char bracket)
{
    put(&bracket, 1);
}

void put_number(const char *key, double number)
{
    char digits[32];
    put_key(key);
    put(digits, (size_t)snprintf(digits, sizeof digits, "%.17g", number));
}

void put_flag(const char *key, bool flag)
{
    put_key(key);
    put(flag ? "true" : "false", flag ? 4 : 5);
}

void put_text(const char *key, const char *text)
{
    if (text) {
        put_key(key);
        put_quoted(text);
    }
}

static void put_coordinates(const char *key, tkn_point at)
{
    begin(key, '{');
    put_number("x", at.x);
    put_number("y", at.y);
    put_number("z", at.z);
}

void put_point(const char *key, tkn_point at)
{
    put_coordinates(key, at);
    end('}');
}

void put_box(const char *key, tkn_box box)
{
    put_coordinates(key, (tkn_point){box.x, box.y, box.z});
    put_number("width", box.width);
    put_number("height", box.height);
    put_number("depth", box.depth ? box.depth : 1);
    end('}');
}

tkn_box box_of(const int32_t *numbers)
{
    return numbers
               ? (tkn_box){numbers[0], numbers[1], numbers[3], numbers[4], numbers[2], numbers[5]}
               : (tkn_box){0};
}

void answer_box(tkn_box box)
{
    const int32_t numbers[] = {box.x, box.y, box.z, box.width, box.height, box.depth};
    put((const char *)numbers, sizeof numbers);
}

tkn_outside outside_of(const int32_t *numbers)
{
    tkn_outside_side sides[6] = {{0}};
    for (size_t i = 0; numbers && i < 6; i++) {
        sides[i] = (tkn_outside_side){numbers[2 * i], (tkn_terrain_id)numbers[2 * i + 1]};
    }
    return (tkn_outside){sides[0], sides[1], sides[2], sides[3], sides[4], sides[5]};
}

tkn_plane *planes_of(const int32_t *numbers, size_t count)
{
    tkn_plane *planes = allocate(count, sizeof *planes);
    for (size_t i = 0; planes && i < count; i++, numbers += 8) {
        tkn_box held = box_of(numbers);
        const void *values = (const void *)(uintptr_t)numbers[6]; // NOLINT(performance-*)
        planes[i] = (tkn_plane){.values = numbers[7] == 1 ? values : NULL,
                                .wide_values = numbers[7] == 1 ? NULL : values,
                                .x = held.x,
                                .y = held.y,
                                .z = held.z,
                                .width = held.width,
                                .height = held.height,
                                .depth = held.depth};
    }
    return planes;
}

void *EXPORT(allocate)(size_t size)
{
    return malloc(size ? size : 1);
}

void EXPORT(release)(void *memory)
{
    free(memory);
}

void EXPORT(reset)(void)
{
    failure.status = TKN_OK;
    used = 0;
}

/* Also makes the message the answer. */
tkn_status EXPORT(status)(void)
{
    tkn_status status = failure.status;
    if (status != TKN_OK) {
        used = 0;
        put(failure.message, strlen(failure.message));
    }
    return status;
}

const void *EXPORT(answer)(void)
{
    return bytes;
}

size_t EXPORT(answer_size)(void)
{
    return used;
}
