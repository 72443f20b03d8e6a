/* A layer's cells as Godot packs them: three 32-bit words each. */
#include "formats/godot/scene.h"
#include "formats/io/base64.h"
#include "formats/io/little_endian.h"
#include "grid/transform.h"

#include <string.h>

/* A TileMapLayer's bytes start with two that give their version. */
enum { WORDS = 3, CELL_BYTES = 12, VERSION_BYTES = 2, LOW = 0xFFFF };

static const tkn_transform flags[] = {KNIT_FLIP_X, KNIT_FLIP_Y, KNIT_SWAP};

/* The word and the bit at which those flags start. */
static int flag_word(knit_gd_encoding encoding)
{
    return encoding == KNIT_GD_POOL ? 1 : 2;
}

static int flag_bit(knit_gd_encoding encoding)
{
    return encoding == KNIT_GD_POOL ? 29 : 28;
}

static knit_gd_cell unpack(const uint8_t *bytes, knit_gd_encoding encoding)
{
    uint32_t words[WORDS];
    for (size_t i = 0; i < WORDS; i++) {
        words[i] = knit_load_little_endian(bytes + 4 * i, 4);
    }
    knit_gd_cell cell = {.at = {(int16_t)words[0], (int16_t)(words[0] >> 16), 0}};
    for (int i = 0; i < 3; i++) {
        uint32_t bit = 1U << (flag_bit(encoding) + i);
        cell.transform |= words[flag_word(encoding)] & bit ? flags[i] : 0;
        words[flag_word(encoding)] &= ~bit;
    }
    int32_t low = (int32_t)(words[2] & LOW);
    int32_t high = (int32_t)(words[2] >> 16);
    cell.id = encoding == KNIT_GD_POOL
                  ? (knit_gd_id){(int32_t)words[1], low, high, 0}
                  : (knit_gd_id){(int32_t)(words[1] & LOW), (int32_t)(words[1] >> 16), low, high};
    return cell;
}

static void pack(const knit_gd_cell *cell, knit_gd_encoding encoding, uint8_t *bytes)
{
    knit_gd_id id = cell->id;
    uint32_t words[WORDS] = {((uint32_t)cell->at.x & LOW) | (uint32_t)cell->at.y << 16,
                             (uint32_t)id.source, (uint32_t)id.x | (uint32_t)id.y << 16};
    if (encoding != KNIT_GD_POOL) {
        words[1] |= (uint32_t)id.x << 16;
        words[2] = (uint32_t)id.y | (uint32_t)id.alternative << 16;
    }
    for (int i = 0; i < 3; i++) {
        words[flag_word(encoding)] |=
            cell->transform & flags[i] ? 1U << (flag_bit(encoding) + i) : 0;
    }
    for (size_t i = 0; i < WORDS; i++) {
        knit_store_little_endian(bytes + 4 * i, words[i]);
    }
}

static bool read_bytes(knit_gd *gd, knit_gd_layer *layer, uint8_t *bytes, size_t *size)
{
    const char *at = layer->data->value;
    const char *quote = layer->encoding == KNIT_GD_BYTES ? strchr(at, '"') : NULL;
    if (quote) {
        size_t length = strcspn(++quote, "\"");
        layer->encoding = KNIT_GD_BASE64;
        return knit_base64_decode(quote, length, bytes, size) == length ||
               knit_gd_refuse(gd, layer->data, "it is not base64");
    }
    bool wide = layer->encoding != KNIT_GD_BYTES;
    for (double number = 0; knit_gd_next_number(&at, &number); *size += wide ? 4 : 1) {
        if (!(number >= (wide ? INT32_MIN : 0) && number <= (wide ? UINT32_MAX : UINT8_MAX))) {
            return knit_gd_refuse(gd, layer->data, "%g is too large or too small for it", number);
        }
        knit_store_little_endian(bytes + *size, (uint32_t)(int64_t)number);
    }
    return true;
}

bool knit_gd_decode(knit_gd *gd, knit_gd_layer *layer)
{
    /* A number and its comma are two characters at the least. */
    uint8_t *bytes = KNIT_GD_NEW(gd, uint8_t, 2 * strlen(layer->data->value) + 8);
    size_t size = 0;
    if (!bytes || !read_bytes(gd, layer, bytes, &size)) {
        return false;
    }
    size_t start = size > 0 && layer->encoding <= KNIT_GD_BYTES ? VERSION_BYTES : 0;
    if (size % CELL_BYTES != start) {
        return knit_gd_refuse(gd, layer->data, "its %zu bytes end in the middle of a cell", size);
    }
    if (knit_load_little_endian(bytes, start) != 0) {
        return knit_gd_refuse(gd, layer->data, "its cells are in format %u, and only 0 is known",
                              knit_load_little_endian(bytes, start));
    }
    size_t count = size / CELL_BYTES;
    knit_gd_cell *cells = KNIT_GD_NEW(gd, knit_gd_cell, count);
    for (size_t i = 0; cells && i < count; i++) {
        cells[i] = unpack(bytes + start + i * CELL_BYTES, layer->encoding);
    }
    layer->cells = (knit_list){cells, count, count};
    return cells != NULL;
}

static void print_numbers(knit_output *output, const uint8_t *bytes, size_t size, size_t width)
{
    for (size_t at = 0; at < size; at += width) {
        knit_print(output, "%s%d", at ? ", " : "",
                   (int32_t)knit_load_little_endian(bytes + at, width));
    }
}

const char *knit_gd_encode(knit_gd *gd, const knit_list *cells, knit_gd_encoding encoding)
{
    static const char *const brackets[][2] = {{"PackedByteArray(\"", "\")"},
                                              {"PackedByteArray(", ")"},
                                              {"PackedInt32Array(", ")"},
                                              {"PoolIntArray( ", " )"}};
    size_t start = encoding <= KNIT_GD_BYTES ? VERSION_BYTES : 0;
    size_t size = start + cells->count * CELL_BYTES;
    size_t room = size * (encoding == KNIT_GD_BASE64 ? 2 : 5) + 32;
    uint8_t *bytes = KNIT_GD_NEW(gd, uint8_t, size);
    char *text = bytes ? KNIT_GD_NEW(gd, char, room) : NULL;
    knit_output output = {.file = text ? knit_gd_allocated(gd, fmemopen(text, room, "w")) : NULL};
    if (!output.file) {
        return "";
    }
    for (size_t i = 0; i < cells->count; i++) {
        pack((const knit_gd_cell *)cells->items + i, encoding, bytes + start + i * CELL_BYTES);
    }
    knit_print(&output, "%s", brackets[encoding][0]);
    if (encoding == KNIT_GD_BASE64) {
        knit_print_whole_base64(&output, bytes, size);
    } else {
        print_numbers(&output, bytes, size, start ? 1 : 4);
    }
    knit_print(&output, "%s", brackets[encoding][1]);
    fclose(output.file);
    return text;
}
