/* The cells of a map's layers, read from their text and put back in the same form. */
#include "base/rect.h"
#include "formats/tiled/encoding.h"
#include "formats/tiled/read.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

enum { CHUNK_SIZE = 16 };

static size_t count_of(tkn_rect area)
{
    return (size_t)area.width * (size_t)area.height;
}

static bool read_gid(const char **at, uint32_t *gid)
{
    const char *start = *at;
    uint64_t value = 0;
    for (; **at >= '0' && **at <= '9' && value <= UINT32_MAX; ++*at) {
        value = value * 10 + (uint64_t)(**at - '0');
    }
    *gid = (uint32_t)value;
    bool found = *at > start;
    const char *digits_end = *at;
    *at = knit_past_zero_fraction(digits_end);
    return found && value <= UINT32_MAX && (*at == digits_end || **at < '0' || **at > '9');
}

/* Counts the cells that there are, and keeps as many as fit. */
static bool read_list(const knit_node *data, uint32_t *gids, size_t room, size_t *count,
                      tkn_error *error)
{
    const char *text = data->document->text;
    const char *at = text + data->inner.start;
    for (at += strspn(at, BLANKS); at < text + data->inner.end; ++*count) {
        const char *start = at;
        if (!read_gid(&at, &gids[knit_min((int64_t)*count, (int64_t)room)])) {
            return KNIT_FAIL_AT(data->document, (size_t)(start - text), error,
                                "expected a tile's number, from 0 to %u", UINT32_MAX);
        }
        at += strspn(at, BLANKS);
        at += *at == ',';
        at += strspn(at, BLANKS);
    }
    return true;
}

static bool read_elements(const knit_node *data, uint32_t *gids, size_t room, size_t *count,
                          tkn_error *error)
{
    for (const knit_node *tile = knit_child(data, "tile"); tile; tile = knit_next_item(tile)) {
        double gid = 0;
        if (!knit_get_number(tile, "gid", 0, UINT32_MAX, &gid, error)) {
            return false;
        }
        gids[knit_min((int64_t)(*count)++, (int64_t)room)] = (uint32_t)gid;
    }
    return true;
}

/* `gids` has room for one more than `wanted`. */
static bool read_gids(const knit_stored_layer *layer, const knit_node *data, uint32_t *gids,
                      size_t wanted, tkn_error *error)
{
    if (layer->encoding > TKN_ENCODING_CSV) {
        bool ok = knit_decode_gids(data->document->text + data->inner.start,
                                   data->inner.end - data->inner.start, layer->encoding, gids,
                                   wanted, error);
        if (!ok) {
            knit_error_prefix(error, "layer \"%s\"", layer->full_name);
            knit_place_error(data->document, data->whole.start, error);
        }
        return ok;
    }
    size_t count = 0;
    return (layer->encoding == TKN_ENCODING_CSV ? read_list : read_elements)(data, gids, wanted,
                                                                             &count, error) &&
           (count == wanted ||
            KNIT_NODE_FAIL(data, error,
                           "layer \"%s\" has %zu cells here, but its size calls for %zu",
                           layer->full_name, count, wanted));
}

bool knit_decode_chunk(const knit_stored_map *map, knit_stored_layer *layer,
                       const knit_chunk *chunk, tkn_error *error)
{
    tkn_rect area = chunk->area;
    uint32_t *gids = calloc(count_of(area) + 1, sizeof *gids);
    bool ok =
        gids ? read_gids(layer, chunk->data, gids, count_of(area), error) : KNIT_NO_MEMORY(error);
    for (int32_t y = 0; ok && y < area.height; y++) {
        memcpy(layer->gids + knit_cell_index(map, area.x, area.y + y),
               gids + (size_t)y * (size_t)area.width, (size_t)area.width * sizeof *gids);
    }
    free(gids);
    return ok;
}

/* Gives whether any cell differs from what it was. */
static bool gather(const knit_stored_map *map, const knit_stored_layer *layer, const uint32_t *was,
                   tkn_rect area, uint32_t *gids)
{
    bool changed = false;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            bool inside = knit_box_holds(knit_slice_box(map->area, 0), (tkn_point){x, y, 0});
            size_t index = inside ? knit_cell_index(map, x, y) : 0;
            *gids++ = inside ? layer->gids[index] : 0;
            changed |= inside && layer->gids[index] != was[index];
        }
    }
    return changed;
}

/* What lies between the numbers is kept. */
static void reprint_list(knit_output *output, const knit_node *data, const uint32_t *gids)
{
    const char *at = data->document->text + data->inner.start;
    const char *end = data->document->text + data->inner.end;
    const char *printed = at;
    for (at += strspn(at, "," BLANKS); at < end; at += strspn(at, "," BLANKS), gids++) {
        const char *start = at;
        uint32_t gid = 0;
        if (read_gid(&at, &gid) && gid != *gids) {
            knit_write(output, printed, (size_t)(start - printed));
            knit_print(output, "%u", *gids);
            printed = at;
        }
    }
    knit_write(output, printed, (size_t)(end - printed));
}

static void print_element(knit_output *output, uint32_t gid)
{
    if (gid) {
        knit_print(output, "<tile gid=\"%u\"/>", gid);
    } else {
        knit_print(output, "<tile/>");
    }
}

static void reprint_elements(knit_output *output, const knit_node *data, const uint32_t *gids)
{
    knit_span rest = data->inner;
    for (const knit_node *tile = knit_child(data, "tile"); tile;
         tile = knit_next_item(tile), gids++) {
        if (strtoul(knit_text(tile, "gid", "0"), NULL, 10) != *gids) {
            knit_print_span(output, data->document, (knit_span){rest.start, tile->whole.start});
            print_element(output, *gids);
            rest.start = tile->whole.end;
        }
    }
    knit_print_span(output, data->document, rest);
}

static knit_span trimmed(const knit_document *document, knit_span span)
{
    while (span.end > span.start && strchr(BLANKS, document->text[span.end - 1])) {
        span.end--;
    }
    span.start += span.end > span.start ? strspn(document->text + span.start, BLANKS) : 0;
    return span;
}

static bool store_chunk(const knit_stored_map *map, const knit_stored_layer *layer,
                        const knit_chunk *chunk, uint32_t *gids, tkn_error *error)
{
    knit_splicing splicing;
    if (!knit_begin_splice(&splicing, error)) {
        return false;
    }
    knit_span span = chunk->data->inner;
    bool ok = true;
    if (layer->encoding > TKN_ENCODING_CSV) {
        span = trimmed(map->document, span);
        ok = knit_print_encoded(&splicing.output, layer->encoding, gids, count_of(chunk->area),
                                error);
    } else {
        (layer->encoding == TKN_ENCODING_CSV ? reprint_list : reprint_elements)(&splicing.output,
                                                                                chunk->data, gids);
    }
    return knit_end_splice(map->document, span, &splicing, ok, error);
}

static bool print_chunk(knit_output *output, const knit_stored_layer *layer, tkn_rect area,
                        uint32_t *gids, tkn_error *error)
{
    bool json = layer->node->document->json;
    bool encoded = layer->encoding > TKN_ENCODING_CSV;
    knit_print(output,
               json ? "\n   {\"x\":%d, \"y\":%d, \"width\":%d, \"height\":%d, \"data\":%s"
                    : "\n   <chunk x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">%s",
               area.x, area.y, area.width, area.height,
               !json     ? "\n"
               : encoded ? "\""
                         : "[");
    for (size_t i = 0; layer->encoding == KNIT_ENCODING_XML && i < count_of(area); i++) {
        print_element(output, gids[i]);
    }
    for (int32_t y = 0; layer->encoding == TKN_ENCODING_CSV && y < area.height; y++) {
        knit_print(output, "%s", y ? ",\n" : "");
        knit_print_numbers(output, gids + y * area.width, (size_t)area.width);
    }
    bool ok = !encoded || knit_print_encoded(output, layer->encoding, gids, count_of(area), error);
    knit_print(output, "%s", !json ? "\n</chunk>" : encoded ? "\"}" : "]}");
    return ok;
}

/* For the cells of an infinite map that still differ from `stored`. */
static bool add_chunks(const knit_stored_map *map, const knit_stored_layer *layer,
                       const uint32_t *stored, tkn_error *error)
{
    knit_adding adding = knit_add_to(layer->node, "chunks", "data");
    bool ok = true;
    tkn_rect all = map->area;
    int32_t left = (int32_t)knit_floor_divide(all.x, CHUNK_SIZE) * CHUNK_SIZE;
    int32_t top = (int32_t)knit_floor_divide(all.y, CHUNK_SIZE) * CHUNK_SIZE;
    for (int32_t y = top; ok && y < all.y + all.height; y += CHUNK_SIZE) {
        for (int32_t x = left; ok && x < all.x + all.width; x += CHUNK_SIZE) {
            uint32_t gids[CHUNK_SIZE * CHUNK_SIZE];
            tkn_rect area = {x, y, CHUNK_SIZE, CHUNK_SIZE};
            ok = !gather(map, layer, stored, area, gids) ||
                 (knit_begin_item(&adding, error) &&
                  print_chunk(&adding.splicing.output, layer, area, gids, error));
        }
    }
    return knit_end_adding(&adding, ok, error);
}

bool knit_store_layer(const knit_stored_map *map, const knit_stored_layer *layer, uint32_t *was,
                      tkn_error *error)
{
    const knit_chunk *chunks = layer->chunks.items;
    bool ok = true;
    for (size_t i = 0; ok && i < layer->chunks.count; i++) {
        uint32_t *gids = calloc(count_of(chunks[i].area) + 1, sizeof *gids);
        ok = gids ? !gather(map, layer, was, chunks[i].area, gids) ||
                        store_chunk(map, layer, &chunks[i], gids, error)
                  : KNIT_NO_MEMORY(error);
        free(gids);
    }
    for (size_t i = 0; i < layer->chunks.count; i++) {
        tkn_rect area = chunks[i].area;
        for (int32_t y = area.y; y < area.y + area.height; y++) {
            size_t index = knit_cell_index(map, area.x, y);
            memcpy(was + index, layer->gids + index, (size_t)area.width * sizeof *was);
        }
    }
    return ok && (!map->infinite || add_chunks(map, layer, was, error));
}
