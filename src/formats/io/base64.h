#ifndef KNIT_FORMATS_IO_BASE64_H
#define KNIT_FORMATS_IO_BASE64_H

#include "formats/io/outputs.h"

/* `bytes` needs room for three quarters of the text's length. Gives how many characters were good,
 * which is all of them on success. */
size_t knit_base64_decode(const char *text, size_t length, uint8_t *bytes, size_t *size);

/* Writes `size` bytes and then zeros up to `padded_size`, a multiple of 3, so that what is written
 * next carries on the same text. */
void knit_print_base64(knit_output *output, const uint8_t *bytes, size_t size, size_t padded_size);

/* With = to fill its last group. */
void knit_print_whole_base64(knit_output *output, const uint8_t *bytes, size_t size);

#endif
