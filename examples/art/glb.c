/* Each model is one list of positions, and a list of triangles for each of its colours. */
#include "model.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { MAX_COLORS = 32, POSITION_SIZE = 12, MODELS_IN_A_ROW = 12 };

typedef struct swatches {
    int count;
    color colors[MAX_COLORS];
} swatches;

static swatches collect_colors(const model_kit *kit)
{
    swatches found = {0};
    for (const model *each = kit->models; each < kit->models + kit->count; each++) {
        for (int triangle = 0; triangle < each->triangle_count; triangle++) {
            int i = 0;
            while (i < found.count && found.colors[i] != each->colors[triangle]) {
                i++;
            }
            assert(i < MAX_COLORS);
            found.colors[i] = each->colors[triangle];
            found.count += i == found.count;
        }
    }
    return found;
}

static int count_indices(const model *source, color ink)
{
    int count = 0;
    for (int i = 0; i < source->triangle_count; i++) {
        count += source->colors[i] == ink ? 3 : 0;
    }
    return count;
}

static const char *comma(int index)
{
    return index ? "," : "";
}

/* Near enough to sRGB's curve, without pow. */
static double linear(color ink, int shift)
{
    double value = (ink >> shift & 255) / 255.0;
    return value * value * (0.75 + 0.25 * value);
}

static void write_materials(FILE *file, const swatches *used)
{
    fputs("\"materials\":[", file);
    for (int i = 0; i < used->count; i++) {
        color ink = used->colors[i];
        fprintf(file,
                "%s{\"pbrMetallicRoughness\":{\"baseColorFactor\":[%.3f,%.3f,%.3f,1],"
                "\"metallicFactor\":0}}",
                comma(i), linear(ink, 16), linear(ink, 8), linear(ink, 0));
    }
    fputs("],", file);
}

/* Spread out, so that the file can be browsed in a viewer. */
static void write_nodes(FILE *file, const model_kit *kit)
{
    fputs("\"scene\":0,\"scenes\":[{\"nodes\":[", file);
    for (int i = 0; i <= kit->count; i++) {
        fprintf(file, "%s%d", comma(i), i);
    }
    fputs("]}],\"nodes\":[", file);
    for (int i = 0; i < kit->count; i++) {
        fprintf(file, "%s{\"name\":\"%s\",\"translation\":[%d,0,%d]", comma(i), kit->models[i].name,
                i % MODELS_IN_A_ROW * 2, i / MODELS_IN_A_ROW * 2);
        fprintf(file, ",\"mesh\":%d}", i);
    }
    /* A node without a mesh, for the inside of a solid. */
    fputs(",{\"name\":\"inside\"}],", file);
}

/* The first accessors are the models' positions, and the lists of triangles follow. */
static void write_meshes(FILE *file, const model_kit *kit, const swatches *used)
{
    int accessor = kit->count;
    fputs("\"meshes\":[", file);
    for (int i = 0; i < kit->count; i++) {
        int first = accessor;
        fprintf(file, "%s{\"primitives\":[", comma(i));
        for (int material = 0; material < used->count; material++) {
            if (count_indices(&kit->models[i], used->colors[material])) {
                fprintf(file, "%s{\"attributes\":{\"POSITION\":%d},\"indices\":%d,\"material\":%d}",
                        comma(accessor - first), i, accessor, material);
                accessor++;
            }
        }
        fputs("]}", file);
    }
    fputs("],", file);
}

static void write_bounds(FILE *file, const model *source, const char *key, float sign)
{
    fprintf(file, ",\"%s\":[", key);
    for (int axis = 0; axis < 3; axis++) {
        float most = source->vertices[0][axis];
        for (int i = 1; i < source->vertex_count; i++) {
            most =
                sign * source->vertices[i][axis] > sign * most ? source->vertices[i][axis] : most;
        }
        fprintf(file, "%s%.10g", comma(axis), (double)most);
    }
    fputc(']', file);
}

static void write_accessors(FILE *file, const model_kit *kit, const swatches *used)
{
    int position_bytes = 0;
    int index_bytes = 0;
    fputs("\"accessors\":[", file);
    for (int i = 0; i < kit->count; i++) {
        fprintf(file,
                "%s{\"bufferView\":0,\"byteOffset\":%d,\"componentType\":5126,\"count\":%d,"
                "\"type\":\"VEC3\"",
                comma(i), position_bytes, kit->models[i].vertex_count);
        write_bounds(file, &kit->models[i], "min", -1);
        write_bounds(file, &kit->models[i], "max", 1);
        fputc('}', file);
        position_bytes += kit->models[i].vertex_count * POSITION_SIZE;
    }
    for (int i = 0; i < kit->count * used->count; i++) {
        int count = count_indices(&kit->models[i / used->count], used->colors[i % used->count]);
        if (count) {
            fprintf(file,
                    ",{\"bufferView\":1,\"byteOffset\":%d,\"componentType\":5121,\"count\":%d,"
                    "\"type\":\"SCALAR\"}",
                    index_bytes, count);
        }
        index_bytes += count;
    }
    fprintf(
        file,
        "],\"bufferViews\":[{\"buffer\":0,\"byteLength\":%d,\"byteStride\":%d,\"target\":34962},"
        "{\"buffer\":0,\"byteOffset\":%d,\"byteLength\":%d,\"target\":34963}],"
        "\"buffers\":[{\"byteLength\":%d}]",
        position_bytes, POSITION_SIZE, position_bytes, index_bytes, position_bytes + index_bytes);
}

static void write_word(FILE *file, uint32_t word)
{
    for (int shift = 0; shift < 32; shift += 8) {
        fputc((int)(word >> shift & 255), file);
    }
}

static void write_buffer(FILE *file, const model_kit *kit, const swatches *used)
{
    for (const model *each = kit->models; each < kit->models + kit->count; each++) {
        for (int i = 0; i < each->vertex_count * 3; i++) {
            uint32_t bits;
            memcpy(&bits, &each->vertices[i / 3][i % 3], sizeof bits);
            write_word(file, bits);
        }
    }
    for (int i = 0; i < kit->count * used->count; i++) {
        const model *each = &kit->models[i / used->count];
        for (int triangle = 0; triangle < each->triangle_count; triangle++) {
            if (each->colors[triangle] == used->colors[i % used->count]) {
                fwrite(each->triangles[triangle], 1, 3, file);
            }
        }
    }
}

/* Returns where the chunk ends. */
static long pad_chunk(FILE *file, int filler)
{
    for (long at = ftell(file); at % 4 > 0; at++) {
        fputc(filler, file);
    }
    return ftell(file);
}

static bool write_word_at(FILE *file, long offset, long word)
{
    bool ok = fseek(file, offset, SEEK_SET) == 0;
    write_word(file, (uint32_t)word);
    return ok;
}

bool save_glb(const model_kit *kit, const char *path)
{
    static const char header[] = "glTF\2\0\0\0sizesizeJSON";
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    swatches used = collect_colors(kit);
    fwrite(header, 1, sizeof header - 1, file);
    fputs("{\"asset\":{\"version\":\"2.0\"},", file);
    write_materials(file, &used);
    write_nodes(file, kit);
    write_meshes(file, kit, &used);
    write_accessors(file, kit, &used);
    fputc('}', file);
    long json_end = pad_chunk(file, ' ');
    fwrite("sizeBIN", 1, 8, file);
    write_buffer(file, kit, &used);
    long end = pad_chunk(file, 0);
    bool ok = write_word_at(file, 8, end) && write_word_at(file, 12, json_end - 20) &&
              write_word_at(file, json_end, end - json_end - 8) && !ferror(file);
    return fclose(file) == 0 && ok;
}
