#include "formats/gltf/container.h"
#include "formats/gltf/gltf.h"
#include "formats/io/little_endian.h"

#include <string.h>

/* A vertex is its position and then its normal, in floats. */
enum { VECTOR_SIZE = 12, VERTEX_SIZE = 2 * VECTOR_SIZE };

static const double tile_pitch = 1.5;

/* The triangles of one colour in one tile. Primitive n has view n, and accessors 2n and 2n + 1. */
typedef struct primitive {
    size_t vertex_count;
    double low[3], high[3];
} primitive;

typedef struct template_writer {
    const knit_cube_template *cubes;
    knit_gltf_writer file;
    knit_list primitives;
    bool *has_mesh; /* for each tile */
} template_writer;

static void store_float(uint8_t *bytes, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    knit_store_little_endian(bytes, bits);
}

static void add_vertex(primitive *shape, uint8_t *bytes, const double position[3],
                       const double normal[3])
{
    uint8_t *vertex = bytes + shape->vertex_count * VERTEX_SIZE;
    for (int axis = 0; axis < 3; axis++) {
        float value = (float)position[knit_gltf_axis(axis)];
        store_float(vertex + 4 * axis, value);
        store_float(vertex + VECTOR_SIZE + 4 * axis, (float)normal[knit_gltf_axis(axis)]);
        if (shape->vertex_count == 0 || value < shape->low[axis]) {
            shape->low[axis] = value;
        }
        if (shape->vertex_count == 0 || value > shape->high[axis]) {
            shape->high[axis] = value;
        }
    }
    shape->vertex_count++;
}

static bool add_primitive(template_writer *writer, const knit_cube_mesh *mesh, size_t color,
                          size_t triangle_count)
{
    uint8_t *bytes = knit_alloc(&writer->file.arena, triangle_count * 3, VERTEX_SIZE);
    primitive *shape = KNIT_ADD(&writer->file.arena, &writer->primitives, primitive);
    if (!bytes || !shape) {
        return KNIT_NO_MEMORY(writer->file.error);
    }
    for (size_t i = 0; i < mesh->count; i++) {
        const knit_triangle *triangle = &mesh->triangles[i];
        /* Backwards, since swapping two axes turns a triangle over. */
        for (int corner = 2; triangle->color == color && corner >= 0; corner--) {
            add_vertex(shape, bytes, triangle->corners[corner], triangle->normal);
        }
    }
    return knit_gltf_add_view(&writer->file,
                              (knit_gltf_view){bytes, shape->vertex_count * VERTEX_SIZE,
                                               VERTEX_SIZE, KNIT_GL_ARRAY_BUFFER});
}

static bool print_mesh(template_writer *writer, const char *name, const knit_cube_mesh *mesh)
{
    knit_output *output = &writer->file.output;
    size_t triangle_counts[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < mesh->count; i++) {
        triangle_counts[mesh->triangles[i].color]++;
    }
    knit_print(output, "{\"name\":");
    knit_print_json_string(output, name);
    const char *separator = ",\"primitives\":[";
    for (size_t color = 1; color < KNIT_COUNT(triangle_counts); color++) {
        if (triangle_counts[color] == 0) {
            continue;
        }
        if (color >= writer->cubes->palette_count) {
            return KNIT_BAD_ARGUMENT(writer->file.error,
                                     "the tile %s has colour %zu, which is not in the palette",
                                     name, color);
        }
        size_t accessor = 2 * writer->primitives.count;
        knit_print(output, "%s{\"attributes\":{\"POSITION\":%zu,\"NORMAL\":%zu},\"material\":%zu}",
                   separator, accessor, accessor + 1, color - 1);
        separator = ",";
        if (!add_primitive(writer, mesh, color, triangle_counts[color])) {
            return false;
        }
    }
    knit_print(output, "]}");
    return true;
}

static bool print_meshes(template_writer *writer)
{
    const knit_cube_template *cubes = writer->cubes;
    size_t mesh_count = 0;
    for (size_t i = 0; i < cubes->tile_count; i++) {
        knit_cube_mesh mesh;
        if (cubes->faces) {
            knit_pipe_mesh(cubes->tiles[i].colors, cubes->lone_hub, &mesh);
        } else {
            knit_corner_mesh(cubes->tiles[i].colors, &mesh);
        }
        writer->has_mesh[i] = mesh.count > 0;
        if (mesh.count > 0) {
            knit_gltf_begin_item(&writer->file.output, "meshes", mesh_count++);
            if (!print_mesh(writer, cubes->tiles[i].name, &mesh)) {
                return false;
            }
        }
    }
    knit_gltf_end_items(&writer->file.output, mesh_count);
    return true;
}

static void print_accessors(template_writer *writer)
{
    knit_output *output = &writer->file.output;
    const primitive *shapes = writer->primitives.items;
    for (size_t i = 0; i < 2 * writer->primitives.count; i++) {
        const primitive *shape = &shapes[i / 2];
        bool positions = i % 2 == 0;
        knit_gltf_begin_item(output, "accessors", i);
        knit_print(output,
                   "{\"bufferView\":%zu,\"byteOffset\":%d,\"componentType\":%d,\"type\":\"VEC3\","
                   "\"count\":%zu",
                   i / 2, positions ? 0 : VECTOR_SIZE, KNIT_GL_FLOAT, shape->vertex_count);
        if (positions) {
            knit_print(output, ",\"min\":");
            knit_gltf_print_reals(output, shape->low, 3);
            knit_print(output, ",\"max\":");
            knit_gltf_print_reals(output, shape->high, 3);
        }
        knit_print(output, "}");
    }
    knit_gltf_end_items(output, writer->primitives.count);
}

static void print_materials(const knit_cube_template *cubes, knit_output *output)
{
    size_t count = 0;
    for (size_t color = 1; color < cubes->palette_count; color++) {
        uint32_t rgb = cubes->palette[color].rgb;
        double factors[4] = {knit_linear_light((uint8_t)(rgb >> 16)),
                             knit_linear_light((uint8_t)(rgb >> 8)),
                             knit_linear_light((uint8_t)rgb), 1};
        knit_gltf_begin_item(output, "materials", count++);
        knit_print(output, "{\"name\":");
        knit_print_json_string(output, cubes->palette[color].name);
        knit_print(output, ",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"baseColorFactor\":");
        knit_gltf_print_reals(output, factors, 4);
        knit_print(output, "}}");
    }
    knit_gltf_end_items(output, count);
}

static void print_nodes(template_writer *writer, uint32_t *roots)
{
    const knit_cube_template *cubes = writer->cubes;
    knit_output *output = &writer->file.output;
    size_t columns = 1;
    while (columns * columns < cubes->tile_count) {
        columns++;
    }
    size_t mesh_count = 0;
    for (size_t i = 0; i < cubes->tile_count; i++) {
        size_t row = i / columns;
        double translation[3] = {(double)(i % columns) * tile_pitch, 0, (double)row * tile_pitch};
        knit_gltf_begin_item(output, "nodes", i);
        knit_print(output, "{\"name\":");
        knit_print_json_string(output, cubes->tiles[i].name);
        if (writer->has_mesh[i]) {
            knit_print(output, ",\"mesh\":%zu", mesh_count++);
        }
        knit_print(output, ",\"translation\":");
        knit_gltf_print_reals(output, translation, 3);
        knit_print(output, "}");
        roots[i] = (uint32_t)i;
    }
    knit_gltf_end_items(output, cubes->tile_count);
    knit_gltf_print_scene(output, roots, cubes->tile_count);
}

bool knit_write_cube_template(knit_outputs *outputs, const char *path,
                              const knit_cube_template *cubes, tkn_error *error)
{
    template_writer writer = {.cubes = cubes};
    if (!knit_gltf_open(&writer.file, outputs, path, NULL, error)) {
        return false;
    }
    writer.has_mesh = KNIT_NEW(&writer.file.arena, bool, cubes->tile_count);
    uint32_t *roots = KNIT_NEW(&writer.file.arena, uint32_t, cubes->tile_count);
    bool ok = writer.has_mesh && roots ? print_meshes(&writer) : KNIT_NO_MEMORY(error);
    if (ok) {
        print_nodes(&writer, roots);
        print_materials(cubes, &writer.file.output);
        print_accessors(&writer);
    }
    return knit_gltf_close(&writer.file, ok);
}
