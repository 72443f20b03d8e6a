#include "formats/maps/maps.h"

#include "formats/io/paths.h"

typedef struct loaded_map {
    tkn_terrain_map map;
    knit_arena arena;
} loaded_map;

bool knit_begin_plane(knit_map_reader *reader, size_t width, size_t height)
{
    if (width == 0 || height == 0) {
        return KNIT_BAD_INPUT(reader->error, "%s: the map has no cells", reader->path);
    }
    if (width > KNIT_MAX_MAP_CELLS / height) {
        return KNIT_BAD_INPUT(reader->error, "%s: the map is %zux%zu; the limit is %d cells",
                              reader->path, width, height, KNIT_MAX_MAP_CELLS);
    }
    bool wide = reader->ruleset->description.terrain_count > UINT8_MAX;
    reader->values = knit_alloc(&reader->arena, width * height, wide ? 2 : 1);
    reader->plane = (tkn_plane){.values = wide ? NULL : reader->values,
                                .wide_values = wide ? reader->values : NULL,
                                .width = (int32_t)width,
                                .height = (int32_t)height};
    return reader->values || KNIT_NO_MEMORY(reader->error);
}

int32_t knit_terrain_of_symbol(const tkn_ruleset *ruleset, const char *symbol, size_t length)
{
    const tkn_description *description = &ruleset->description;
    for (size_t i = 0; i < description->terrain_count; i++) {
        const char *known = description->terrains[i].symbol;
        if (known && knit_same_symbol(symbol, length, known)) {
            return (int32_t)i + 1;
        }
    }
    if (length == 1 && (symbol[0] == '.' || symbol[0] == '0')) {
        return TKN_EMPTY;
    }
    if (ruleset->bare) {
        return 1;
    }
    int32_t digit = length == 1 && symbol[0] >= '1' && symbol[0] <= '9' ? symbol[0] - '0' : 0;
    bool unclaimed = digit > 0 && (size_t)digit <= description->terrain_count &&
                     !description->terrains[digit - 1].symbol;
    return unclaimed ? digit : -1;
}

static bool read_map(knit_map_reader *reader)
{
    const char *path = reader->path;
    if (knit_has_extension(path, ".csv") || knit_has_extension(path, ".tsv")) {
        return knit_read_csv_map(reader);
    }
    if (knit_has_extension(path, ".png")) {
        return knit_read_png_map(reader);
    }
    /* A pipe such as /dev/stdin has no extension. */
    if (knit_has_extension(path, ".txt") || knit_has_extension(path, "")) {
        return knit_read_text_map(reader);
    }
    return KNIT_BAD_INPUT(reader->error, "%s: a map must be .txt, .csv or .png", path);
}

tkn_terrain_map *tkn_terrain_map_load(const char *path, const tkn_ruleset *ruleset,
                                      const tkn_reporter *reporter, tkn_error *error)
{
    if (!path || !ruleset) {
        knit_set_error(error, TKN_ERROR_ARGUMENT, "loading a map needs a path and a ruleset");
        return NULL;
    }
    knit_map_reader reader = {.ruleset = ruleset, .reporter = reporter, .error = error};
    loaded_map *loaded = KNIT_NEW(&reader.arena, loaded_map, 1);
    reader.path = knit_copy_string(&reader.arena, path);
    if (!(loaded && reader.path ? read_map(&reader) : KNIT_NO_MEMORY(error))) {
        knit_arena_free(&reader.arena);
        return NULL;
    }
    *loaded = (loaded_map){{reader.plane, reader.path}, reader.arena};
    return &loaded->map;
}

void tkn_terrain_map_free(tkn_terrain_map *map)
{
    if (map) {
        knit_arena_free(&((loaded_map *)map)->arena);
    }
}
