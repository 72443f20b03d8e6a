#include "base/bytes.h"

#include "base/error.h"

#include <string.h>

enum { MAGIC_SIZE = 4, LENGTH_AT = MAGIC_SIZE + 1, HEADER_SIZE = LENGTH_AT + 8, CHECKSUM_SIZE = 4 };

/* The CRC-32 of zlib and PNG. */
static uint32_t checksum(const uint8_t *bytes, size_t size)
{
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) {
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320U : 0);
        }
    }
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        sum = sum >> 8 ^ table[(sum ^ bytes[i]) & 0xFF];
    }
    return ~sum;
}

static void put_byte(knit_encoder *encoder, uint64_t byte)
{
    if (encoder->size++ < encoder->capacity) {
        encoder->bytes[encoder->size - 1] = (uint8_t)byte;
    }
}

static void put_fixed(knit_encoder *encoder, uint64_t number, int size)
{
    for (int i = 0; i < size; i++) {
        put_byte(encoder, number >> 8 * i);
    }
}

static uint64_t get_fixed(const uint8_t *bytes, int size)
{
    uint64_t number = 0;
    for (int i = 0; i < size; i++) {
        number |= (uint64_t)bytes[i] << 8 * i;
    }
    return number;
}

knit_encoder knit_begin_encoding(const knit_file_kind *kind, void *bytes, size_t capacity)
{
    knit_encoder encoder = {bytes, bytes ? capacity : 0, 0};
    put_fixed(&encoder, get_fixed((const uint8_t *)kind->magic, MAGIC_SIZE), MAGIC_SIZE);
    put_byte(&encoder, kind->version);
    put_fixed(&encoder, 0, HEADER_SIZE - LENGTH_AT);
    return encoder;
}

void knit_encode(knit_encoder *encoder, uint64_t number)
{
    for (; number >= 0x80; number >>= 7) {
        put_byte(encoder, number | 0x80);
    }
    put_byte(encoder, number);
}

void knit_encode_signed(knit_encoder *encoder, int64_t number)
{
    knit_encode(encoder, number < 0 ? ~(uint64_t)number << 1 | 1 : (uint64_t)number << 1);
}

void knit_encode_text(knit_encoder *encoder, const char *text)
{
    knit_encode(encoder, text ? strlen(text) + 1 : 0);
    for (; text && *text; text++) {
        put_byte(encoder, (unsigned char)*text);
    }
}

size_t knit_finish_encoding(knit_encoder *encoder)
{
    size_t size = encoder->size + CHECKSUM_SIZE;
    if (size <= encoder->capacity) {
        put_fixed(&(knit_encoder){encoder->bytes, HEADER_SIZE, LENGTH_AT}, size,
                  HEADER_SIZE - LENGTH_AT);
        put_fixed(encoder, checksum(encoder->bytes, encoder->size), CHECKSUM_SIZE);
    }
    return size;
}

bool knit_begin_decoding(knit_decoder *decoder, const knit_file_kind *kind, const void *bytes,
                         size_t size, tkn_error *error)
{
    const uint8_t *all = bytes;
    *decoder = (knit_decoder){.bytes = all, .kind = kind, .error = error, .failed = true};
    if (!all || size < MAGIC_SIZE || memcmp(all, kind->magic, MAGIC_SIZE) != 0) {
        return KNIT_BAD_INPUT(error, "this is not a tileknit %s, which starts with \"%s\"",
                              kind->name, kind->magic);
    }
    if (size < HEADER_SIZE + CHECKSUM_SIZE) {
        return KNIT_BAD_INPUT(error, "the %s is cut short, after %zu bytes", kind->name, size);
    }
    if (all[MAGIC_SIZE] == 0 || all[MAGIC_SIZE] > kind->version) {
        return KNIT_BAD_INPUT(error,
                              "the %s is in format %d, and this tileknit reads up to %d; upgrade",
                              kind->name, all[MAGIC_SIZE], kind->version);
    }
    uint64_t length = get_fixed(all + LENGTH_AT, HEADER_SIZE - LENGTH_AT);
    if (length != size) {
        return KNIT_BAD_INPUT(error, "the %s %s: it has %zu bytes, and should have %llu",
                              kind->name, length > size ? "is cut short" : "runs on", size,
                              (unsigned long long)length);
    }
    if (get_fixed(all + size - CHECKSUM_SIZE, CHECKSUM_SIZE) !=
        checksum(all, size - CHECKSUM_SIZE)) {
        return KNIT_BAD_INPUT(error, "the %s is damaged: its checksum is wrong", kind->name);
    }
    decoder->at = HEADER_SIZE;
    decoder->end = size - CHECKSUM_SIZE;
    decoder->failed = false;
    return true;
}

bool knit_refuse(knit_decoder *decoder, const char *cause)
{
    if (!decoder->failed) {
        knit_set_error(decoder->error, TKN_ERROR_INPUT, "the %s is wrong at byte %zu: %s",
                       decoder->kind->name, decoder->at, cause);
    }
    decoder->failed = true;
    return false;
}

uint64_t knit_decode(knit_decoder *decoder, uint64_t most)
{
    uint64_t number = 0;
    for (int shift = 0; !decoder->failed; shift += 7) {
        if (decoder->at == decoder->end) {
            return knit_refuse(decoder, "it ends too soon");
        }
        uint8_t byte = decoder->bytes[decoder->at++];
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (number > most || (shift == 63 && byte > 1)) {
            return knit_refuse(decoder, "a number is out of range");
        }
        if (byte < 0x80) {
            return number;
        }
    }
    return 0;
}

int32_t knit_decode_signed(knit_decoder *decoder)
{
    int64_t number = (int64_t)knit_decode(decoder, UINT32_MAX);
    return (int32_t)(number & 1 ? -(number >> 1) - 1 : number >> 1);
}

size_t knit_decode_count(knit_decoder *decoder)
{
    return (size_t)knit_decode(decoder, decoder->end - decoder->at);
}

void *knit_decoder_alloc(knit_decoder *decoder, knit_arena *arena, size_t count, size_t size)
{
    void *memory = decoder->failed ? NULL : knit_alloc(arena, count, size);
    if (!memory && !decoder->failed) {
        decoder->failed = !KNIT_NO_MEMORY(decoder->error);
    }
    return memory;
}

const char *knit_decode_text(knit_decoder *decoder, knit_arena *arena)
{
    size_t size = knit_decode_count(decoder);
    if (size == 0) {
        return NULL;
    }
    const uint8_t *start = decoder->bytes + decoder->at;
    if (size - 1 > decoder->end - decoder->at || memchr(start, 0, size - 1)) {
        knit_refuse(decoder, "some text is malformed");
    }
    char *text = knit_decoder_alloc(decoder, arena, size, 1);
    decoder->at += text ? size - 1 : 0;
    return text ? memcpy(text, start, size - 1) : NULL;
}

bool knit_finish_decoding(knit_decoder *decoder)
{
    return decoder->at == decoder->end ? !decoder->failed
                                       : knit_refuse(decoder, "there is more after its end");
}
