/* PNG of any colour type and depth, as 8-bit RGBA with the values as stored. */
#ifndef KNIT_FORMATS_IO_PNG_H
#define KNIT_FORMATS_IO_PNG_H

#include "art/image.h"
#include "formats/io/outputs.h"

/* `first_color`, if not NULL, gets palette entry 0, or -1 for an image without a palette. */
bool knit_png_read(const char *path, knit_image *image, int32_t *first_color, tkn_error *error);

/* Gives only the size, and no pixels. */
bool knit_png_measure(const char *path, knit_image *image, tkn_error *error);

/* Gives the pixels of row y, which stay valid until the next call; NULL with the error set. */
typedef const knit_pixel *knit_row_source(void *user, int32_t y, tkn_error *error);

bool knit_png_write_rows(knit_outputs *outputs, const char *path, knit_output_kind kind,
                         int32_t width, int32_t height, knit_row_source *rows, void *user,
                         tkn_error *error);

bool knit_png_write(knit_outputs *outputs, const char *path, knit_output_kind kind,
                    const knit_image *image, tkn_error *error);

#endif
