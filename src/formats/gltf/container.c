#include "formats/gltf/container.h"

#include "formats/io/base64.h"
#include "formats/io/decimals.h"
#include "formats/io/little_endian.h"
#include "formats/io/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A multiple of 4, which accessors need, and of 3, so that each view is base64 on its own. */
enum { VIEW_ALIGNMENT = 12 };
enum { GLB_JSON_START = KNIT_GLB_HEADER_SIZE + KNIT_GLB_CHUNK_HEADER_SIZE };

static const uint8_t zeros[GLB_JSON_START];

static size_t padded_size(const knit_gltf_view *view)
{
    return (view->size + VIEW_ALIGNMENT - 1) / VIEW_ALIGNMENT * VIEW_ALIGNMENT;
}

void knit_gltf_begin_item(knit_output *output, const char *key, size_t index)
{
    if (index == 0) {
        knit_print(output, ",\n\"%s\":[\n", key);
    } else {
        knit_write(output, ",\n", 2);
    }
}

void knit_gltf_end_items(knit_output *output, size_t count)
{
    if (count > 0) {
        knit_write(output, "]", 1);
    }
}

void knit_gltf_print_scene(knit_output *output, const uint32_t *roots, size_t count)
{
    knit_print(output, ",\n\"scene\":0,\"scenes\":[{%s", count ? "\"nodes\":[" : "");
    knit_print_numbers(output, roots, count);
    knit_print(output, "%s}]", count ? "]" : "");
}

static void print_real(knit_output *output, double number)
{
    /* Nearly every number in a scene is a whole or a half, and printf is slow. */
    double halves = (number < 0 ? -number : number) * 2;
    if (halves < INT32_MAX && halves == (double)(uint32_t)halves) {
        uint32_t whole = (uint32_t)halves / 2;
        knit_write(output, "-", number < 0);
        knit_print_numbers(output, &whole, 1);
        knit_write(output, ".5", (uint32_t)halves % 2 * 2);
        return;
    }
    knit_print(output, "%s", knit_spell_decimal(number).text);
}

void knit_gltf_print_reals(knit_output *output, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        knit_write(output, i ? "," : "[", 1);
        print_real(output, numbers[i]);
    }
    knit_write(output, "]", 1);
}

bool knit_gltf_open(knit_gltf_writer *writer, knit_outputs *outputs, const char *path,
                    const char *copyright, tkn_error *error)
{
    *writer = (knit_gltf_writer){.binary = knit_has_extension(path, ".glb"), .error = error};
    knit_output *output = &writer->output;
    if (!knit_output_open(outputs, path, KNIT_NAMED, output, error)) {
        return false;
    }
    if (writer->binary) {
        /* Filled in on closing, when the lengths are known. */
        knit_write(output, zeros, GLB_JSON_START);
    }
    knit_print(output, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"tileknit\"");
    if (copyright) {
        knit_print(output, ",\"copyright\":");
        knit_print_json_string(output, copyright);
    }
    knit_print(output, "}");
    return true;
}

bool knit_gltf_add_view(knit_gltf_writer *writer, knit_gltf_view view)
{
    knit_gltf_view *added = KNIT_ADD(&writer->arena, &writer->views, knit_gltf_view);
    if (!added) {
        return KNIT_NO_MEMORY(writer->error);
    }
    *added = view;
    return true;
}

/* Gives the size of the one buffer that holds them all. */
static size_t print_views(knit_gltf_writer *writer)
{
    knit_output *output = &writer->output;
    const knit_gltf_view *views = writer->views.items;
    size_t offset = 0;
    for (size_t i = 0; i < writer->views.count; i++) {
        knit_gltf_begin_item(output, "bufferViews", i);
        knit_print(output, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu", offset,
                   views[i].size);
        if (views[i].stride) {
            knit_print(output, ",\"byteStride\":%d", views[i].stride);
        }
        if (views[i].target) {
            knit_print(output, ",\"target\":%d", views[i].target);
        }
        knit_print(output, "}");
        offset += padded_size(&views[i]);
    }
    knit_gltf_end_items(output, writer->views.count);
    return offset;
}

static void print_buffer(knit_gltf_writer *writer, size_t size)
{
    knit_output *output = &writer->output;
    knit_print(output, ",\n\"buffers\":[{\"byteLength\":%zu", size);
    if (!writer->binary) {
        const knit_gltf_view *views = writer->views.items;
        knit_print(output, ",\"uri\":\"data:application/octet-stream;base64,");
        for (size_t i = 0; i < writer->views.count; i++) {
            knit_print_base64(output, views[i].data, views[i].size, padded_size(&views[i]));
        }
        knit_print(output, "\"");
    }
    knit_print(output, "}]");
}

static void write_word(knit_output *output, uint32_t value)
{
    uint8_t bytes[4];
    knit_store_little_endian(bytes, value);
    knit_write(output, bytes, sizeof bytes);
}

static bool finish_glb(knit_gltf_writer *writer, size_t buffer_size)
{
    knit_output *output = &writer->output;
    int64_t text_end = ftello(output->file);
    if (text_end < 0) {
        output->failure = errno;
        return false;
    }
    uint64_t json_end = ((uint64_t)text_end + 3) / 4 * 4;
    uint64_t total = json_end + (buffer_size ? KNIT_GLB_CHUNK_HEADER_SIZE + buffer_size : 0);
    if (total > UINT32_MAX) {
        return KNIT_BAD_INPUT(writer->error,
                              "%s: a .glb holds at most 4 GB; write a .gltf or a smaller region",
                              output->path);
    }
    knit_write(output, "   ", (size_t)(json_end - (uint64_t)text_end));
    if (buffer_size) {
        write_word(output, (uint32_t)buffer_size);
        write_word(output, KNIT_GLB_BINARY);
    }
    const knit_gltf_view *views = writer->views.items;
    for (size_t i = 0; i < writer->views.count; i++) {
        knit_write(output, views[i].data, views[i].size);
        knit_write(output, zeros, padded_size(&views[i]) - views[i].size);
    }
    if (fseeko(output->file, 0, SEEK_SET) != 0) {
        output->failure = errno;
        return false;
    }
    write_word(output, KNIT_GLB_MAGIC);
    write_word(output, KNIT_GLB_VERSION);
    write_word(output, (uint32_t)total);
    write_word(output, (uint32_t)(json_end - GLB_JSON_START));
    write_word(output, KNIT_GLB_JSON);
    return true;
}

bool knit_gltf_close(knit_gltf_writer *writer, bool ok)
{
    if (ok) {
        size_t buffer_size = print_views(writer);
        if (buffer_size) {
            print_buffer(writer, buffer_size);
        }
        knit_print(&writer->output, "}\n");
        ok = !writer->binary || finish_glb(writer, buffer_size);
    }
    knit_arena_free(&writer->arena);
    return knit_output_close(&writer->output, ok, writer->error);
}
