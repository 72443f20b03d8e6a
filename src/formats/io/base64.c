#include "formats/io/base64.h"

#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

size_t knit_base64_decode(const char *text, size_t length, uint8_t *bytes, size_t *size)
{
    enum { NOT_A_DIGIT = 0xFF };
    uint8_t values[256];
    memset(values, NOT_A_DIGIT, sizeof values);
    for (uint8_t i = 0; digits[i]; i++) {
        values[(uint8_t)digits[i]] = i;
    }
    uint32_t bits = 0;
    int bit_count = 0;
    size_t at = 0;
    for (*size = 0; at < length && values[(uint8_t)text[at]] != NOT_A_DIGIT; at++) {
        bits = bits << 6 | values[(uint8_t)text[at]];
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> bit_count);
        }
    }
    while (at < length && text[at] == '=') {
        at++;
    }
    return at;
}

void knit_print_base64(knit_output *output, const uint8_t *bytes, size_t size, size_t padded_size)
{
    char text[4096];
    size_t used = 0;
    for (size_t at = 0; at < padded_size; at += 3) {
        uint8_t last[3] = {0};
        const uint8_t *three = at + 3 <= size ? bytes + at : last;
        if (three == last && at < size) {
            memcpy(last, bytes + at, size - at);
        }
        uint32_t bits = (uint32_t)three[0] << 16 | (uint32_t)three[1] << 8 | three[2];
        text[used++] = digits[bits >> 18];
        text[used++] = digits[bits >> 12 & 63];
        text[used++] = digits[bits >> 6 & 63];
        text[used++] = digits[bits & 63];
        if (used == sizeof text || at + 3 >= padded_size) {
            knit_write(output, text, used);
            used = 0;
        }
    }
}

void knit_print_whole_base64(knit_output *output, const uint8_t *bytes, size_t size)
{
    size_t whole = size - size % 3;
    knit_print_base64(output, bytes, whole, whole);
    if (whole < size) {
        bool two = size - whole == 2;
        uint32_t bits = (uint32_t)bytes[whole] << 10 | (two ? (uint32_t)bytes[whole + 1] << 2 : 0);
        knit_print(output, "%c%c%c=", digits[bits >> 12], digits[bits >> 6 & 63],
                   two ? digits[bits & 63] : '=');
    }
}
