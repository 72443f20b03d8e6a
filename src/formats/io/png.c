#include "formats/io/png.h"

#include "base/rect.h"
#include "formats/io/files.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>

/* A chunk's length and name come before its data, and a checksum after. */
enum { SIGNATURE_SIZE = 8, CHUNK_FRAME = 12, DEFLATE_BEST_RATIO = 1032 };

/* Compressing is most of the time that a picture takes. For a large one, zlib's best quick level
 * halves that, and makes the file about 1.6 times the size. */
enum { LARGE_PIXELS = 1 << 22, QUICK_LEVEL = 3 };

/* Texts and colour profiles change no pixel here, and may be compressed from any size. */
static void drop_extra_chunks(knit_bytes *bytes)
{
    uint8_t *data = (uint8_t *)bytes->data;
    size_t kept = SIGNATURE_SIZE;
    for (size_t at = kept, size = 0; bytes->size - at >= CHUNK_FRAME; at += size) {
        const uint8_t *chunk = data + at;
        int64_t length = (int64_t)chunk[0] << 24 | chunk[1] << 16 | chunk[2] << 8 | chunk[3];
        size = (size_t)knit_min(length + CHUNK_FRAME, (int64_t)(bytes->size - at));
        if (chunk[4] < 'a' || memcmp(chunk + 4, "tRNS", 4) == 0) {
            memmove(data + kept, chunk, size);
            kept += size;
        }
    }
    bytes->size = kept;
}

static bool check_result(int result, tkn_error *error)
{
    return result == 0 ||
           (result == SPNG_EMEM
                ? KNIT_NO_MEMORY(error)
                : KNIT_BAD_INPUT(error, "the PNG is damaged or cut short (%s); export it again",
                                 spng_strerror(result)));
}

static bool read_header(spng_ctx *context, knit_bytes *bytes, struct spng_ihdr *header,
                        tkn_error *error)
{
    if (bytes->size < SIGNATURE_SIZE ||
        memcmp(bytes->data, "\x89PNG\r\n\x1A\n", SIGNATURE_SIZE) != 0) {
        return KNIT_BAD_INPUT(error, "this is not a PNG image; export it as PNG");
    }
    drop_extra_chunks(bytes);
    if (!check_result(spng_set_png_buffer(context, bytes->data, bytes->size), error) ||
        !check_result(spng_get_ihdr(context, header), error)) {
        return false;
    }
    int64_t pixels = (int64_t)header->width * header->height;
    if (pixels > KNIT_MAX_PIXELS) {
        return KNIT_BAD_INPUT(error, "the image is %ux%u; the limit is %d pixels", header->width,
                              header->height, KNIT_MAX_PIXELS);
    }
    return pixels * header->bit_depth / 8 / DEFLATE_BEST_RATIO <= (int64_t)bytes->size ||
           KNIT_BAD_INPUT(error,
                          "the PNG is cut short, too small for its %ux%u pixels; export it again",
                          header->width, header->height);
}

static bool decode(spng_ctx *context, const struct spng_ihdr *header, knit_image *image,
                   int32_t *first_color, tkn_error *error)
{
    size_t size = (size_t)header->width * header->height * sizeof(knit_pixel);
    if (!knit_image_new(image, header->width, header->height, error) ||
        !check_result(
            spng_decode_image(context, image->pixels, size, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS),
            error)) {
        return false;
    }
    struct spng_plte palette;
    if (first_color) {
        bool indexed =
            header->color_type == SPNG_COLOR_TYPE_INDEXED && spng_get_plte(context, &palette) == 0;
        const struct spng_plte_entry *first = &palette.entries[0];
        *first_color = indexed ? first->red << 16 | first->green << 8 | first->blue : -1;
    }
    return true;
}

static bool read_png(const char *path, bool with_pixels, knit_image *image, int32_t *first_color,
                     tkn_error *error)
{
    *image = (knit_image){0};
    knit_bytes bytes;
    if (!knit_read_file(path, KNIT_ANY_FILE, &bytes, error)) {
        return false;
    }
    spng_ctx *context = spng_ctx_new(0);
    struct spng_ihdr header = {0};
    bool ok = (context || KNIT_NO_MEMORY(error)) && read_header(context, &bytes, &header, error) &&
              (!with_pixels || decode(context, &header, image, first_color, error));
    image->width = (int32_t)header.width;
    image->height = (int32_t)header.height;
    spng_ctx_free(context);
    free(bytes.data);
    if (!ok) {
        knit_image_free(image);
        knit_error_prefix(error, "%s", path);
    }
    return ok;
}

bool knit_png_read(const char *path, knit_image *image, int32_t *first_color, tkn_error *error)
{
    return read_png(path, true, image, first_color, error);
}

bool knit_png_measure(const char *path, knit_image *image, tkn_error *error)
{
    return read_png(path, false, image, NULL, error);
}

static int write_bytes(spng_ctx *context, void *user, void *bytes, size_t size)
{
    (void)context;
    knit_output *output = user;
    knit_write(output, bytes, size);
    return output->failure ? SPNG_IO_ERROR : 0;
}

static int begin_encoding(spng_ctx *context, knit_output *output, knit_output_kind kind,
                          int32_t width, int32_t height)
{
    struct spng_ihdr header = {.width = (uint32_t)width,
                               .height = (uint32_t)height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    char generator[] = KNIT_GENERATOR;
    struct spng_text mark = {
        .keyword = "Software", .type = SPNG_TEXT, .length = strlen(generator), .text = generator};
    /* Tiles repeat exactly, and filtering would hide that from the compressor. */
    int result = spng_set_option(context, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    if (result == 0 && (int64_t)width * height > LARGE_PIXELS) {
        result = spng_set_option(context, SPNG_IMG_COMPRESSION_LEVEL, QUICK_LEVEL);
    }
    result = result ? result : spng_set_png_stream(context, write_bytes, output);
    result = result ? result : spng_set_ihdr(context, &header);
    result = result || kind == KNIT_NAMED ? result : spng_set_text(context, &mark, 1);
    return result ? result
                  : spng_encode_image(context, NULL, 0, SPNG_FMT_PNG,
                                      SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
}

bool knit_png_write_rows(knit_outputs *outputs, const char *path, knit_output_kind kind,
                         int32_t width, int32_t height, knit_row_source *rows, void *user,
                         tkn_error *error)
{
    knit_output output;
    if (!knit_output_open(outputs, path, kind, &output, error)) {
        return false;
    }
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    int result = context ? begin_encoding(context, &output, kind, width, height) : SPNG_EMEM;
    bool ok = true;
    for (int32_t y = 0; ok && result == 0 && y < height; y++) {
        const knit_pixel *row = rows(user, y, error);
        ok = row && knit_progress(outputs->reporter, path, y, height, error);
        result = ok ? spng_encode_row(context, row, (size_t)width * sizeof *row) : 0;
    }
    if (ok && result != SPNG_EOI) {
        ok = KNIT_FAIL(error, TKN_ERROR_FILE, "%s: cannot write it: %s", path,
                       spng_strerror(result));
    }
    spng_ctx_free(context);
    return knit_output_close(&output, ok, error);
}

static const knit_pixel *image_row(void *user, int32_t y, tkn_error *error)
{
    (void)error;
    return knit_pixel_at(user, 0, y);
}

bool knit_png_write(knit_outputs *outputs, const char *path, knit_output_kind kind,
                    const knit_image *image, tkn_error *error)
{
    knit_image view = *image;
    return knit_png_write_rows(outputs, path, kind, image->width, image->height, image_row, &view,
                               error);
}
