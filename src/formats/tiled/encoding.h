/* A layer's cells as base64, compressed or not. */
#ifndef KNIT_FORMATS_TILED_ENCODING_H
#define KNIT_FORMATS_TILED_ENCODING_H

#include "formats/io/outputs.h"

/* Fails unless the text holds exactly `count` cells. */
bool knit_decode_gids(const char *text, size_t length, tkn_encoding encoding, uint32_t *gids,
                      size_t count, tkn_error *error);
/* On a big-endian machine the gids are spoiled. */
bool knit_print_encoded(knit_output *output, tkn_encoding encoding, uint32_t *gids, size_t count,
                        tkn_error *error);

#endif
