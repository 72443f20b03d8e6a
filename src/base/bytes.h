/* What packed rules and saved maps are written in: numbers of seven bits a byte, lowest first,
 * between a header and a checksum. */
#ifndef KNIT_BASE_BYTES_H
#define KNIT_BASE_BYTES_H

#include "base/arena.h"

typedef struct knit_file_kind {
    char magic[5];
    uint8_t version;
    const char *name; /* such as "packed rules" */
} knit_file_kind;

/* It counts every byte, and keeps those that fit. */
typedef struct knit_encoder {
    uint8_t *bytes;
    size_t capacity, size;
} knit_encoder;

knit_encoder knit_begin_encoding(const knit_file_kind *kind, void *bytes, size_t capacity);
void knit_encode(knit_encoder *encoder, uint64_t number);
void knit_encode_signed(knit_encoder *encoder, int64_t number);
/* NULL is told apart from "". */
void knit_encode_text(knit_encoder *encoder, const char *text);
/* Gives the size of the whole. */
size_t knit_finish_encoding(knit_encoder *encoder);

/* After its first failure it gives zeroes, so a run of reads needs one check. */
typedef struct knit_decoder {
    const uint8_t *bytes;
    size_t at, end;
    const knit_file_kind *kind;
    tkn_error *error;
    bool failed;
} knit_decoder;

/* Checks the header, the length and the checksum. */
bool knit_begin_decoding(knit_decoder *decoder, const knit_file_kind *kind, const void *bytes,
                         size_t size, tkn_error *error);
/* Fails with the place and a cause, unless it already has. Returns false. */
bool knit_refuse(knit_decoder *decoder, const char *cause);
uint64_t knit_decode(knit_decoder *decoder, uint64_t most);
int32_t knit_decode_signed(knit_decoder *decoder);
/* Of items that each take at least a byte, so it is safe to allocate for. */
size_t knit_decode_count(knit_decoder *decoder);
const char *knit_decode_text(knit_decoder *decoder, knit_arena *arena);
/* Zeroed; NULL after a failure. */
void *knit_decoder_alloc(knit_decoder *decoder, knit_arena *arena, size_t count, size_t size);
bool knit_finish_decoding(knit_decoder *decoder);

#endif
