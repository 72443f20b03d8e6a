/* The numbers and strings inside a property's value. */
#include "formats/godot/document.h"

#include "formats/io/decimals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool is_letter(char letter)
{
    return (letter | ' ') >= 'a' && (letter | ' ') <= 'z';
}

bool knit_gd_next_number(const char **text, double *number)
{
    const char *at = *text;
    bool in_name = false; /* as the 2 of Vector2 is */
    for (; *at && (in_name || !is_digit(at[*at == '-'])); at++) {
        in_name = is_letter(*at) || (in_name && is_digit(*at));
    }
    *text = at;
    if (!*at) {
        return false;
    }
    char *end = NULL;
    *number = knit_parse_decimal(at, &end);
    *text = end;
    return true;
}

bool knit_gd_numbers(knit_gd *gd, const knit_gd_property *property, size_t count, double low,
                     double high, double *numbers)
{
    const char *at = property ? property->value : "";
    double number = 0;
    for (size_t i = 0; property && i < count; i++) {
        if (!knit_gd_next_number(&at, &number) || !(number >= low && number <= high)) {
            return knit_gd_refuse(gd, property,
                                  "it is %.60s, but needs %zu number%s from %.0f to %.0f",
                                  property->value, count, count == 1 ? "" : "s", low, high);
        }
        numbers[i] = number;
    }
    return property != NULL;
}

int32_t knit_gd_int(knit_gd *gd, const knit_gd_property *property, int32_t usual, int32_t low,
                    int32_t high)
{
    double number = usual;
    knit_gd_numbers(gd, property, 1, low, high, &number);
    return (int32_t)number;
}

tkn_point knit_gd_pair(knit_gd *gd, const knit_gd_property *property, int32_t usual, int32_t low,
                       int32_t high)
{
    double numbers[2] = {usual, usual};
    knit_gd_numbers(gd, property, 2, low, high, numbers);
    return (tkn_point){(int32_t)numbers[0], (int32_t)numbers[1], 0};
}

bool knit_gd_is(const knit_gd_property *property, const char *value)
{
    return property && strcmp(property->value, value) == 0;
}

const char *knit_gd_text(knit_gd *gd, const knit_gd_property *property)
{
    const char *value = property ? property->value : "";
    const char *at = strchr(value, '"');
    double number = 0;
    if (!at) {
        return knit_gd_next_number(&value, &number) ? knit_gd_format(gd, "%.0f", number) : "";
    }
    char *text = KNIT_GD_NEW(gd, char, strlen(at));
    for (char *next = text; text && *++at && *at != '"'; next++) {
        static const char escapes[] = "n\nt\tr\r";
        bool escaped = *at == '\\' && at[1];
        at += escaped;
        const char *known = escaped && is_letter(*at) ? strchr(escapes, *at) : NULL;
        *next = *(known ? known + 1 : at);
    }
    return text ? text : "";
}

const char *knit_gd_quote(knit_gd *gd, const char *text)
{
    char *quoted = KNIT_GD_NEW(gd, char, 2 * strlen(text) + 3);
    if (!quoted) {
        return "";
    }
    char *next = quoted;
    for (*next++ = '"'; *text; *next++ = *text++) {
        if (*text == '"' || *text == '\\') {
            *next++ = '\\';
        }
    }
    *next = '"';
    return quoted;
}

const char *knit_gd_real(knit_gd *gd, double number)
{
    long long millionths = llround(fabs(number) * 1e6);
    long long fraction = millionths % 1000000;
    int places = 6;
    for (; places > 1 && fraction % 10 == 0; places--) {
        fraction /= 10;
    }
    return knit_gd_format(gd, "%s%lld.%0*lld", number < 0 ? "-" : "", millionths / 1000000, places,
                          fraction);
}
