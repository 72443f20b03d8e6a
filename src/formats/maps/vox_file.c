#include "formats/maps/vox_file.h"

#include "formats/io/little_endian.h"

#include <stdlib.h>
#include <string.h>

enum { OLDEST_VERSION = 150, NEWEST_VERSION = 200, PALETTE_SIZE = 256, WORD = 4 };

/* Reads the bytes from `at` up to `end`, which are offsets in the file. */
typedef struct reader {
    const uint8_t *bytes;
    size_t at, end;
    size_t chunk; /* where the chunk being read begins */
    tkn_error *error;
} reader;

static bool take(reader *in, size_t count, size_t size, const uint8_t **taken)
{
    if (count > (in->end - in->at) / size) {
        return KNIT_VOX_FAIL(in->error, in->at,
                             "the file is cut short or corrupt: %llu bytes should follow, not %zu",
                             (unsigned long long)count * size, in->end - in->at);
    }
    *taken = in->bytes + in->at;
    in->at += count * size;
    return true;
}

static bool read_integer(reader *in, int32_t *value)
{
    const uint8_t *bytes = NULL;
    if (!take(in, 1, WORD, &bytes)) {
        return false;
    }
    *value = (int32_t)knit_load_little_endian(bytes, WORD);
    return true;
}

static bool read_count(reader *in, size_t *count)
{
    int32_t value = 0;
    if (!read_integer(in, &value)) {
        return false;
    }
    *count = (size_t)value;
    return value >= 0 || KNIT_VOX_FAIL(in->error, in->at - WORD, "a count cannot be %d", value);
}

/* Every string that matters here is short, so a longer one is given as "?". */
enum { MAX_STRING = 64 };

static bool read_string(reader *in, char text[MAX_STRING])
{
    size_t length = 0;
    const uint8_t *bytes = NULL;
    if (!read_count(in, &length) || !take(in, length, 1, &bytes)) {
        return false;
    }
    bool fits = length < MAX_STRING;
    memset(text, 0, MAX_STRING);
    memcpy(text, fits ? bytes : (const uint8_t *)"?", fits ? length : 1);
    return true;
}

static bool parse_integers(const char *text, int count, int64_t *values)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        values[i] = strtoll(text, &end, 10);
        if (end == text || values[i] < INT32_MIN || values[i] > INT32_MAX) {
            return false;
        }
        text = end;
    }
    return text[strspn(text, " ")] == '\0';
}

/* Two bits each give the axes of the first two rows, and three more the signs of all three. */
static bool parse_rotation(const char *text, knit_vox_transform *transform)
{
    int64_t value = 0;
    if (!parse_integers(text, 1, &value) || value < 0 || value > UINT8_MAX) {
        return false;
    }
    int first = (int)(value & 3);
    int second = (int)(value >> 2 & 3);
    const int axes[3] = {first, second, 3 - first - second};
    for (int row = 0; row < 3; row++) {
        transform->axis[row] = axes[row];
        transform->sign[row] = value >> (4 + row) & 1 ? -1 : 1;
    }
    return first < 3 && second < 3 && first != second;
}

/* Takes from a dictionary whatever it says about a node. */
static bool read_attributes(reader *in, knit_vox_node *node)
{
    size_t count = 0;
    bool ok = read_count(in, &count);
    for (size_t i = 0; ok && i < count; i++) {
        size_t offset = in->at;
        char key[MAX_STRING];
        char value[MAX_STRING];
        if (!read_string(in, key) || !read_string(in, value)) {
            return false;
        }
        if (strcmp(key, "_hidden") == 0) {
            node->hidden = strcmp(value, "1") == 0;
        } else if (strcmp(key, "_t") == 0) {
            ok = parse_integers(value, 3, node->transform.shift) ||
                 KNIT_VOX_FAIL(in->error, offset, "a translation should be three whole numbers");
        } else if (strcmp(key, "_r") == 0) {
            ok = parse_rotation(value, &node->transform) ||
                 KNIT_VOX_FAIL(in->error, offset, "a rotation is not one of the 48 that exist");
        }
    }
    return ok;
}

static bool read_size(reader *in, knit_vox_file *file)
{
    knit_vox_model *model = KNIT_ADD(&file->arena, &file->models, knit_vox_model);
    if (!model) {
        return KNIT_NO_MEMORY(in->error);
    }
    model->offset = in->chunk;
    for (int axis = 0; axis < 3; axis++) {
        if (!read_integer(in, &model->size[axis])) {
            return false;
        }
        if (model->size[axis] < 1) {
            return KNIT_VOX_FAIL(in->error, in->at - WORD, "a model's size cannot be %d",
                                 model->size[axis]);
        }
    }
    return true;
}

static bool read_voxels(reader *in, knit_vox_file *file)
{
    knit_vox_model *models = file->models.items;
    knit_vox_model *model = models ? &models[file->models.count - 1] : NULL;
    if (!model || model->voxels) {
        return KNIT_VOX_FAIL(in->error, in->chunk, "an XYZI chunk has no SIZE chunk before it");
    }
    if (!read_count(in, &model->voxel_count) ||
        !take(in, model->voxel_count, WORD, &model->voxels)) {
        return false;
    }
    const int32_t *size = model->size;
    for (size_t i = 0; i < model->voxel_count; i++) {
        const uint8_t *voxel = model->voxels + i * WORD;
        if (voxel[0] >= size[0] || voxel[1] >= size[1] || voxel[2] >= size[2]) {
            return KNIT_VOX_FAIL(in->error, voxel - in->bytes,
                                 "the voxel at %d,%d,%d is outside its model of %dx%dx%d", voxel[0],
                                 voxel[1], voxel[2], size[0], size[1], size[2]);
        }
    }
    return true;
}

static bool read_palette(reader *in, knit_vox_file *file)
{
    return take(in, PALETTE_SIZE, WORD, &file->palette);
}

/* Reads the id and attributes that every kind of node begins with. Gives NULL on failure. */
static knit_vox_node *begin_node(reader *in, knit_vox_file *file)
{
    knit_vox_node *node = KNIT_ADD(&file->arena, &file->nodes, knit_vox_node);
    if (!node) {
        (void)KNIT_NO_MEMORY(in->error);
        return NULL;
    }
    *node = (knit_vox_node){.offset = in->chunk, .layer = -1, .transform = KNIT_VOX_IDENTITY};
    return read_integer(in, &node->id) && read_attributes(in, node) ? node : NULL;
}

static bool read_transform(reader *in, knit_vox_file *file)
{
    knit_vox_node *node = begin_node(in, file);
    if (!node) {
        return false;
    }
    int32_t reserved = 0;
    size_t frame_count = 0;
    node->child_count = 1;
    return take(in, 1, WORD, &node->children) && read_integer(in, &reserved) &&
           read_integer(in, &node->layer) && read_count(in, &frame_count) &&
           (frame_count == 0 || read_attributes(in, node));
}

static bool read_group(reader *in, knit_vox_file *file)
{
    knit_vox_node *node = begin_node(in, file);
    return node && read_count(in, &node->child_count) &&
           take(in, node->child_count, WORD, &node->children);
}

static bool read_shape(reader *in, knit_vox_file *file)
{
    knit_vox_node *node = begin_node(in, file);
    size_t frame_count = 0;
    if (!node || !read_count(in, &frame_count)) {
        return false;
    }
    node->is_shape = frame_count > 0;
    return !node->is_shape || read_integer(in, &node->model);
}

static bool read_layer(reader *in, knit_vox_file *file)
{
    knit_vox_node layer = {0};
    if (!read_integer(in, &layer.id) || !read_attributes(in, &layer)) {
        return false;
    }
    if (layer.hidden && layer.id >= 0) {
        int32_t *id = KNIT_ADD(&file->arena, &file->hidden_layers, int32_t);
        if (!id) {
            return KNIT_NO_MEMORY(in->error);
        }
        *id = layer.id;
    }
    return true;
}

/* Steps over a chunk, and gives readers of its two parts. */
static bool take_chunk(reader *in, const uint8_t **name, reader *content, reader *children)
{
    size_t start = in->at;
    size_t content_size = 0;
    size_t children_size = 0;
    const uint8_t *body = NULL;
    if (!take(in, 1, WORD, name) || !read_count(in, &content_size) ||
        !read_count(in, &children_size) || !take(in, content_size + children_size, 1, &body)) {
        return false;
    }
    size_t split = in->at - children_size;
    *content = (reader){in->bytes, split - content_size, split, start, in->error};
    *children = (reader){in->bytes, split, in->at, start, in->error};
    return true;
}

static bool read_chunks(reader *in, knit_vox_file *file)
{
    static const struct {
        const char *name;
        bool (*read)(reader *in, knit_vox_file *file);
    } known[] = {{"SIZE", read_size},      {"XYZI", read_voxels}, {"RGBA", read_palette},
                 {"nTRN", read_transform}, {"nGRP", read_group},  {"nSHP", read_shape},
                 {"LAYR", read_layer}};
    while (in->at < in->end) {
        const uint8_t *name = NULL;
        reader content;
        reader children;
        if (!take_chunk(in, &name, &content, &children)) {
            return false;
        }
        for (size_t i = 0; i < KNIT_COUNT(known); i++) {
            if (memcmp(name, known[i].name, WORD) == 0 && !known[i].read(&content, file)) {
                return false;
            }
        }
    }
    const knit_vox_model *models = file->models.items;
    for (size_t i = 0; i < file->models.count; i++) {
        if (!models[i].voxels) {
            return KNIT_VOX_FAIL(in->error, models[i].offset,
                                 "a SIZE chunk has no XYZI chunk after it");
        }
    }
    return file->models.count > 0 || KNIT_VOX_FAIL(in->error, in->end, "the file has no model");
}

bool knit_vox_parse(const uint8_t *bytes, size_t size, knit_vox_file *file, tkn_error *error)
{
    if (size < WORD || memcmp(bytes, "VOX ", WORD) != 0) {
        return KNIT_VOX_FAIL(error, 0,
                             "this is not a MagicaVoxel file, which begins with \"VOX \"");
    }
    reader in = {.bytes = bytes, .at = WORD, .end = size, .error = error};
    int32_t version = 0;
    if (!read_integer(&in, &version)) {
        return false;
    }
    if (version < OLDEST_VERSION || version > NEWEST_VERSION) {
        return KNIT_VOX_FAIL(error, WORD, "this is version %d, and tileknit reads %d to %d",
                             version, OLDEST_VERSION, NEWEST_VERSION);
    }
    const uint8_t *name = NULL;
    reader content;
    reader children;
    if (!take_chunk(&in, &name, &content, &children)) {
        return false;
    }
    if (memcmp(name, "MAIN", WORD) != 0) {
        return KNIT_VOX_FAIL(error, content.chunk, "the first chunk should be MAIN");
    }
    return read_chunks(&children, file);
}
