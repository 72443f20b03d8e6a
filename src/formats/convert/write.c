/* Writes a new sheet together with the rules for it, as a ruleset of one set. */
#include "formats/convert/convert.h"

#include "formats/io/paths.h"
#include "formats/io/png.h"

#include <string.h>

static bool protect_source(tkn_ruleset *ruleset, const tkn_ruleset *source, tkn_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && source && i < source->inputs.count; i++) {
        ok = knit_add_input(ruleset, ((const char *const *)source->inputs.items)[i], error);
    }
    for (size_t i = 0; ok && source && i < source->description.sheet_count; i++) {
        ok = !source->sheets[i].image || knit_add_input(ruleset, source->sheets[i].image, error);
    }
    return ok;
}

static bool describe(tkn_ruleset *ruleset, knit_new_sheet *sheet, const knit_setting *setting,
                     tkn_error *error)
{
    static const tkn_terrain_id first = 1;
    knit_arena *arena = &ruleset->arena;
    tkn_terrain *terrain = knit_copy(arena, &setting->terrain, 1, sizeof *terrain);
    tkn_set *set = knit_copy(arena, &sheet->set, 1, sizeof *set);
    tkn_layer *layer = KNIT_NEW(arena, tkn_layer, 1);
    const char *file = knit_file_name(ruleset->path);
    const char *name = knit_format(arena, "%.*s", (int)(knit_extension(file) - file), file);
    if (!((terrain && set && layer && name) || KNIT_NO_MEMORY(error)) ||
        !knit_add_sheets(ruleset, 1, error)) {
        return false;
    }
    terrain->name = terrain->name ? terrain->name : "terrain";
    terrain->symbol = terrain->symbol ? terrain->symbol : "#";
    set->terrains = (tkn_terrain_list){&first, 1};
    *layer =
        (tkn_layer){.name = setting->layer ? setting->layer : "tiles", .sets = set, .set_count = 1};
    *ruleset->sheets = sheet->sheet;
    ruleset->sheets->name = *name ? name : "tiles";
    ruleset->art->image = sheet->image;
    sheet->image = (knit_image){0};
    knit_set_grid(ruleset, setting->grid);
    ruleset->planes->sites = setting->sites;
    tkn_description *description = &ruleset->description;
    description->tile_width = sheet->map_width;
    description->tile_height = sheet->map_height;
    description->coordinates = setting->coordinates;
    description->terrains = terrain;
    description->terrain_count = 1;
    description->layers = layer;
    description->layer_count = 1;
    return knit_measure_sheet(arena, &ruleset->art->image, ruleset->sheets, error);
}

static bool is_ruleset(const char *path, const tkn_write_options *options)
{
    return knit_has_extension(path, ".json") && (!options->format || strstr(path, ".knit.json"));
}

static bool write_files(knit_writer *writer, const char *bits)
{
    const tkn_write_options *options = writer->options;
    const tkn_ruleset *ruleset = writer->ruleset;
    bool ok = true;
    bool has_image = false;
    bool has_tileset = false;
    for (size_t i = 0; ok && i < options->path_count; i++) {
        const char *path = options->paths[i];
        if (knit_has_extension(path, ".png")) {
            ok = knit_png_write(&writer->outputs, path, KNIT_NAMED, &ruleset->art->image,
                                writer->error);
            has_image = true;
        } else if (is_ruleset(path, options)) {
            ok = knit_write_short_ruleset(writer, bits, path);
        } else {
            ok = knit_write_path(writer, path);
            has_tileset = true;
        }
    }
    return ok && (has_tileset || !options->into || knit_write_path(writer, options->into)) &&
           (has_image || knit_png_write(&writer->outputs, ruleset->path, KNIT_COMPANION,
                                        &ruleset->art->image, writer->error));
}

/* The first PNG among the paths, or else one that is named after the first of them. */
static const char *image_path(knit_arena *arena, const tkn_write_options *options)
{
    for (size_t i = 0; i < options->path_count; i++) {
        if (knit_has_extension(options->paths[i], ".png")) {
            return options->paths[i];
        }
    }
    const char *path = options->paths[0];
    const char *ending = strstr(knit_file_name(path), ".knit.json");
    return knit_format(arena, "%.*s.png", (int)((ending ? ending : knit_extension(path)) - path),
                       path);
}

bool knit_write_new_sheet(knit_new_sheet *sheet, const knit_setting *setting,
                          const tkn_write_options *options, tkn_error *error)
{
    knit_arena arena = {0};
    const char *image = image_path(&arena, options);
    tkn_ruleset *ruleset = image || KNIT_NO_MEMORY(error) ? knit_new_ruleset(image, error) : NULL;
    knit_arena_free(&arena);
    if (!ruleset) {
        return false;
    }
    /* A writer guards the files that its rules name, so the image is named only once it is open. */
    ruleset->inputs.count = 0;
    bool ok =
        protect_source(ruleset, setting->source, error) && describe(ruleset, sheet, setting, error);
    if (ok) {
        knit_writer writer;
        ok = knit_open_writer(&writer, ruleset, NULL, options, error);
        ruleset->sheets->image = ruleset->path;
        ok = ok && knit_compile_ruleset(ruleset, error);
        writer.rules = ruleset->rules;
        ok = knit_close_writer(&writer, ok && write_files(&writer, sheet->bits));
    }
    tkn_ruleset_free(ruleset);
    return ok;
}
