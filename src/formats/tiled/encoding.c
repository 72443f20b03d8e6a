#include "formats/tiled/encoding.h"

#include "formats/io/base64.h"
#include "formats/io/little_endian.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

/* What zlib adds to its window's size to mean a gzip header, or either header. */
enum { GZIP_HEADER = 16, EITHER_HEADER = 32, MEMORY_LEVEL = 8 };

const char *tkn_encoding_name(tkn_encoding encoding)
{
    static const char *const names[] = {"csv", "base64", "zlib", "gzip", "zstd"};
    return encoding >= 0 && (size_t)encoding < KNIT_COUNT(names) ? names[encoding] : NULL;
}

static bool expand(tkn_encoding encoding, uint8_t *from, size_t size, uint8_t *to, size_t wanted)
{
    if (encoding == TKN_ENCODING_BASE64) {
        return size == wanted && memcpy(to, from, size);
    }
    if (encoding == TKN_ENCODING_ZSTD) {
        return ZSTD_decompress(to, wanted, from, size) == wanted;
    }
    z_stream stream = {
        .next_in = from, .avail_in = (uInt)size, .next_out = to, .avail_out = (uInt)wanted};
    bool ok = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) == Z_OK &&
              inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return ok;
}

bool knit_decode_gids(const char *text, size_t length, tkn_encoding encoding, uint32_t *gids,
                      size_t count, tkn_error *error)
{
    char *digits = malloc(length + 1);
    if (!digits) {
        return KNIT_NO_MEMORY(error);
    }
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        digits[kept] = text[i];
        /* JSON may have a backslash before each slash. */
        kept += (unsigned char)text[i] > ' ' && text[i] != '\\';
    }
    size_t size = 0;
    uint8_t *bytes = (uint8_t *)gids;
    bool ok = (knit_base64_decode(digits, kept, (uint8_t *)digits, &size) == kept ||
               KNIT_BAD_INPUT(error, "its data is not base64")) &&
              (expand(encoding, (uint8_t *)digits, size, bytes, count * 4) ||
               KNIT_BAD_INPUT(error, "its %s data is damaged, or does not hold %zu cells",
                              tkn_encoding_name(encoding), count));
    for (size_t i = 0; ok && i < count; i++) {
        gids[i] = knit_load_little_endian(bytes + i * 4, 4);
    }
    free(digits);
    return ok;
}

/* Gives the size, or 0 for want of memory. */
static size_t squeeze(tkn_encoding encoding, uint8_t *from, size_t size, uint8_t *to, size_t room)
{
    if (encoding == TKN_ENCODING_ZSTD) {
        size_t result = ZSTD_compress(to, room, from, size, ZSTD_CLEVEL_DEFAULT);
        return ZSTD_isError(result) ? 0 : result;
    }
    z_stream stream = {
        .next_in = from, .avail_in = (uInt)size, .next_out = to, .avail_out = (uInt)room};
    int window = MAX_WBITS + (encoding == TKN_ENCODING_GZIP ? GZIP_HEADER : 0);
    bool ok = deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window, MEMORY_LEVEL,
                           Z_DEFAULT_STRATEGY) == Z_OK &&
              deflate(&stream, Z_FINISH) == Z_STREAM_END;
    deflateEnd(&stream);
    return ok ? room - stream.avail_out : 0;
}

bool knit_print_encoded(knit_output *output, tkn_encoding encoding, uint32_t *gids, size_t count,
                        tkn_error *error)
{
    uint8_t *bytes = (uint8_t *)gids;
    for (size_t i = 0; !knit_is_little_endian() && i < count; i++) {
        knit_store_little_endian(bytes + i * 4, gids[i]);
    }
    if (encoding == TKN_ENCODING_BASE64) {
        knit_print_whole_base64(output, bytes, count * 4);
        return true;
    }
    if (count > INT32_MAX / 4) {
        return KNIT_BAD_INPUT(error, "a layer of %zu tiles is too large to compress", count);
    }
    size_t room = ZSTD_compressBound(count * 4) + 64;
    uint8_t *packed = malloc(room);
    size_t size = packed ? squeeze(encoding, bytes, count * 4, packed, room) : 0;
    knit_print_whole_base64(output, packed, size);
    free(packed);
    return size > 0 || KNIT_NO_MEMORY(error);
}
