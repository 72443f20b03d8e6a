/* Terrain back into the files that people keep it in. */
#include "formats/io/paths.h"
#include "formats/io/png.h"
#include "formats/maps/maps.h"
#include "tileknit/editing.h"

#include <string.h>

typedef struct saving {
    const tkn_plane *plane;
    const tkn_ruleset *ruleset;
    const char *path;
    knit_outputs outputs;
    knit_pixel *row;
    tkn_error *error;
} saving;

static tkn_terrain_id value_at(const tkn_plane *plane, int32_t x, int64_t row)
{
    size_t index = (size_t)row * (plane->stride ? plane->stride : (size_t)plane->width) + (size_t)x;
    return plane->values ? plane->values[index] : plane->wide_values[index];
}

static const tkn_terrain *terrain_of(const saving *s, tkn_terrain_id id)
{
    static const tkn_terrain unnamed = {.name = "empty"};
    const tkn_terrain *terrain = tkn_rules_terrain(s->ruleset->rules, id);
    return terrain ? terrain : &unnamed;
}

/* The first of its possible symbols that reads back as this terrain. */
static const char *symbol_of(const saving *s, tkn_terrain_id id)
{
    static const char *const digits[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const char *tried[] = {terrain_of(s, id)->symbol, s->ruleset->bare ? "#" : NULL, ".",
                           id < KNIT_COUNT(digits) ? digits[id] : NULL};
    for (size_t i = 0; i < KNIT_COUNT(tried); i++) {
        if (tried[i] && knit_terrain_of_symbol(s->ruleset, tried[i], strlen(tried[i])) == id) {
            return tried[i];
        }
    }
    return NULL;
}

/* `separator` is 0 for symbols. */
static bool write_rows(saving *s, char separator)
{
    const tkn_plane *plane = s->plane;
    knit_output output;
    if (!knit_output_open(&s->outputs, s->path, KNIT_NAMED, &output, s->error)) {
        return false;
    }
    bool ok = true;
    int32_t last = -1;
    char field[64] = "";
    for (int64_t row = 0; ok && row < (int64_t)plane->height * (plane->depth ? plane->depth : 1);
         row++) {
        knit_write(&output, "\n", row > 0 && row % plane->height == 0);
        for (int32_t x = 0; ok && x < plane->width; x++) {
            tkn_terrain_id id = value_at(plane, x, row);
            if (id != last) {
                const char *symbol = separator ? "" : symbol_of(s, id);
                snprintf(field, sizeof field, separator ? "%s%u" : "%s", symbol ? symbol : "", id);
                ok = symbol || KNIT_BAD_INPUT(s->error,
                                              "%s: \"%s\" has no symbol to be written as; give it "
                                              "one, or save the map as .csv",
                                              s->path, terrain_of(s, id)->name);
                last = id;
            }
            knit_write(&output, &separator, separator && x > 0);
            knit_write(&output, field, strlen(field));
        }
        knit_write(&output, "\n", 1);
    }
    return knit_output_close(&output, ok, s->error);
}

static const knit_pixel *color_row(void *user, int32_t y, tkn_error *error)
{
    const saving *s = user;
    const knit_map_reader reader = {.ruleset = s->ruleset};
    for (int32_t x = 0; x < s->plane->width; x++) {
        tkn_terrain_id id = value_at(s->plane, x, y);
        uint32_t rgb = s->ruleset->bare ? 0xFFFFFF : terrain_of(s, id)->color;
        bool checked = x > 0 && id == value_at(s->plane, x - 1, y);
        if (id && !checked && !s->ruleset->bare &&
            knit_terrain_of_color(&reader, rgb, true) != id) {
            knit_set_error(error, TKN_ERROR_INPUT,
                           "%s: \"%s\" has no colour of its own to be written as; give it one, or "
                           "save the map as .csv",
                           s->path, terrain_of(s, id)->name);
            return NULL;
        }
        s->row[x] = id ? (knit_pixel){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255}
                       : (knit_pixel){0};
    }
    return s->row;
}

static bool write_terrain(saving *s)
{
    const char *path = s->path;
    if (knit_has_extension(path, ".png") && s->plane->depth <= 1) {
        s->row = KNIT_NEW(&s->outputs.arena, knit_pixel, (size_t)s->plane->width);
        return (s->row || KNIT_NO_MEMORY(s->error)) &&
               knit_png_write_rows(&s->outputs, path, KNIT_NAMED, s->plane->width, s->plane->height,
                                   color_row, s, s->error);
    }
    return knit_has_extension(path, ".txt")   ? write_rows(s, 0)
           : knit_has_extension(path, ".csv") ? write_rows(s, ',')
           : knit_has_extension(path, ".tsv")
               ? write_rows(s, '\t')
               : KNIT_BAD_ARGUMENT(s->error,
                                   "%s: terrain is written as .txt, .csv, .tsv or, if it is flat, "
                                   ".png",
                                   path);
}

tkn_status tkn_terrain_map_write(const tkn_terrain_map *map, const tkn_ruleset *ruleset,
                                 const char *path, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    saving s = {
        .plane = map ? &map->plane : NULL, .ruleset = ruleset, .path = path, .error = error};
    bool ok = ((map && ruleset && path) ||
               KNIT_BAD_ARGUMENT(error, "writing terrain needs a map, its ruleset and a path")) &&
              knit_check_size(map, sizeof *map, "tkn_terrain_map", error) &&
              (!map->mesh ||
               KNIT_BAD_ARGUMENT(error, "%s: a mesh has no rows; save it as .knitmap", path));
    for (size_t i = 0; ok && i < ruleset->description.sheet_count; i++) {
        const char *image = ruleset->sheets[i].image;
        ok = !image || knit_outputs_protect(&s.outputs, image, error);
    }
    return knit_outputs_finish(&s.outputs, ok && write_terrain(&s), error) ? TKN_OK : error->status;
}

tkn_status tkn_file_write(const char *path, const void *bytes, size_t size, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    knit_outputs outputs = {0};
    knit_output output;
    bool ok = ((path && bytes) || KNIT_BAD_ARGUMENT(error, "a file needs a path and bytes")) &&
              knit_output_open(&outputs, path, KNIT_NAMED, &output, error);
    if (ok) {
        knit_write(&output, bytes, size);
        ok = knit_output_close(&output, true, error);
    }
    return knit_outputs_finish(&outputs, ok, error) ? TKN_OK : error->status;
}
