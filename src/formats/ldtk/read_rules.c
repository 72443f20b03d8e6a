/* A project's auto-layers as a description. Each IntGrid layer is a plane, and a terrain's number
 * is its IntGrid value, so that a game can pass a level's values as they are. */
#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/ldtk/project.h"

#include <string.h>

typedef struct describing {
    const knit_ldtk_project *project;
    tkn_ruleset *ruleset;
    knit_arena *arena;
    const knit_ldtk_layer **sources;    /* of each plane */
    const knit_ldtk_tileset **tilesets; /* of each sheet */
    tkn_error *error;
} describing;

static uint32_t plane_for(describing *d, const knit_ldtk_layer *source)
{
    tkn_description *description = &d->ruleset->description;
    uint32_t plane = 0;
    while (plane < description->plane_count && d->sources[plane] != source) {
        plane++;
    }
    description->plane_count += plane == description->plane_count;
    d->sources[plane] = source;
    return plane;
}

/* It has the tiles that lie whole on the image, and grows to hold any others that rules use. */
static bool add_sheet(describing *d, const knit_ldtk_tileset *tileset, tkn_set *set)
{
    tkn_description *description = &d->ruleset->description;
    while (set->sheet < description->sheet_count && d->tilesets[set->sheet] != tileset) {
        set->sheet++;
    }
    tkn_sheet *sheet = &d->ruleset->sheets[set->sheet];
    if (set->sheet == description->sheet_count) {
        d->tilesets[description->sheet_count++] = tileset;
        int32_t size = tileset->tile_size;
        *sheet = (tkn_sheet){
            .name = knit_copy_string(d->arena, tileset->name),
            .image = tileset->image
                         ? knit_path_from_file(d->arena, d->project->file.path, tileset->image)
                         : NULL,
            .tile_width = size,
            .tile_height = size,
            .margin = tileset->padding,
            .spacing = tileset->spacing,
            .columns = knit_tiles_across(tileset->width, size, tileset->padding, tileset->spacing),
            .rows = knit_tiles_across(tileset->height, size, tileset->padding, tileset->spacing),
            .image_width = tileset->width,
            .image_height = tileset->height};
    }
    for (const tkn_pattern *pattern = set->patterns;
         pattern && pattern < set->patterns + set->pattern_count; pattern++) {
        for (size_t i = 0; i < pattern->drawing_count; i++) {
            for (size_t j = 0; j < pattern->drawings[i].part_count; j++) {
                tkn_cell cell = pattern->drawings[i].parts[j].cell;
                sheet->columns = (int32_t)knit_max(sheet->columns, cell.column + 1);
                sheet->rows = (int32_t)knit_max(sheet->rows, cell.row + 1);
            }
        }
    }
    return (sheet->name && (sheet->image || !tileset->image)) || KNIT_NO_MEMORY(d->error);
}

/* A rule may ask for a value that has since been deleted. */
static size_t highest_in(const tkn_set *set, size_t highest)
{
    for (size_t p = 0; p < set->pattern_count; p++) {
        for (size_t t = 0; t < set->patterns[p].test_count; t++) {
            tkn_terrain_list list = set->patterns[p].tests[t].terrains;
            highest = list.count && list.ids[0] != TKN_ANY_TERRAIN && list.ids[0] > highest
                          ? list.ids[0]
                          : highest;
        }
        highest =
            set->patterns[p].outside.terrain > highest ? set->patterns[p].outside.terrain : highest;
    }
    return highest;
}

/* Where planes give one value several names, it has them all, as "wall/water". */
static bool name_terrain(const describing *d, const knit_ldtk_value *value, tkn_terrain *terrain)
{
    if (value->color && !terrain->has_color) {
        terrain->has_color = knit_parse_color(value->color, &terrain->color, NULL);
    }
    if (!value->name || (terrain->name && strcmp(terrain->name, value->name) == 0)) {
        return true;
    }
    terrain->name = terrain->name ? knit_format(d->arena, "%s/%s", terrain->name, value->name)
                                  : knit_copy_string(d->arena, value->name);
    return terrain->name != NULL;
}

static bool add_terrains(const describing *d)
{
    static const char symbols[] = "123456789abcdefghijklmnopqrstuvwxyz";
    tkn_description *description = &d->ruleset->description;
    size_t count = 1;
    for (size_t i = 0; i < description->layer_count; i++) {
        const knit_ldtk_layer *source = d->sources[description->layers[i].plane];
        count = highest_in(description->layers[i].sets, count);
        for (size_t v = 0; v < source->value_count; v++) {
            count = (size_t)knit_max((int64_t)count, source->values[v].value);
        }
    }
    tkn_terrain *terrains = KNIT_NEW(d->arena, tkn_terrain, count);
    description->terrains = terrains;
    description->terrain_count = count;
    bool ok = terrains != NULL;
    for (size_t plane = 0; ok && plane < description->plane_count; plane++) {
        const knit_ldtk_layer *source = d->sources[plane];
        for (size_t v = 0; ok && v < source->value_count; v++) {
            ok = name_terrain(d, &source->values[v], &terrains[source->values[v].value - 1]);
        }
    }
    for (size_t i = 0; ok && i < count; i++) {
        const char *name = terrains[i].name;
        bool taken = !name;
        for (size_t earlier = 0; !taken && earlier < i; earlier++) {
            taken = strcmp(terrains[earlier].name, name) == 0;
        }
        terrains[i].name =
            taken ? knit_format(d->arena, "%s %zu", name ? name : "value", i + 1) : name;
        terrains[i].symbol =
            i < sizeof symbols - 1 ? knit_format(d->arena, "%c", symbols[i]) : NULL;
        ok = terrains[i].name && (terrains[i].symbol || i >= sizeof symbols - 1);
    }
    return ok || KNIT_NO_MEMORY(d->error);
}

static bool add_layer(describing *d, const knit_ldtk_instance *instance, tkn_layer *layer,
                      tkn_set *set)
{
    const knit_ldtk_layer *read = instance->layer;
    *layer = (tkn_layer){.name = knit_copy_string(d->arena, read->name),
                         .plane = plane_for(d, read->source),
                         .offset_x = read->offset_x + instance->offset_x,
                         .offset_y = read->offset_y + instance->offset_y,
                         .sets = set,
                         .set_count = 1};
    tkn_plane_description *plane = &d->ruleset->planes[layer->plane];
    int32_t cell_size = read->grid_size == d->ruleset->description.tile_width ? 0 : read->grid_size;
    if (plane->name && plane->cell_size != cell_size) {
        return knit_ldtk_in_layer(
            d->project, read,
            KNIT_BAD_INPUT(d->error,
                           "its grid size differs from that of another layer that reads \"%s\"; "
                           "take one at a time, with --set",
                           plane->name));
    }
    *plane = (tkn_plane_description){.name = knit_copy_string(d->arena, read->source->name),
                                     .cell_size = cell_size};
    return ((layer->name && plane->name) || KNIT_NO_MEMORY(d->error)) &&
           knit_ldtk_read_set(d->project, instance, d->arena, set) &&
           add_sheet(d, instance->tileset, set);
}

bool knit_ldtk_describe(const knit_ldtk_project *project, const knit_ldtk_instance *instances,
                        size_t count, tkn_ruleset *ruleset)
{
    knit_arena *arena = &ruleset->arena;
    describing d = {project,
                    ruleset,
                    arena,
                    KNIT_NEW(arena, const knit_ldtk_layer *, count),
                    KNIT_NEW(arena, const knit_ldtk_tileset *, count),
                    project->error};
    tkn_layer *layers = KNIT_NEW(arena, tkn_layer, count);
    tkn_set *sets = KNIT_NEW(arena, tkn_set, count);
    tkn_plane_description *planes = KNIT_NEW(arena, tkn_plane_description, count);
    if (!(d.sources && d.tilesets && layers && sets && planes
              ? knit_add_sheets(ruleset, count, d.error)
              : KNIT_NO_MEMORY(d.error))) {
        return false;
    }
    const knit_ldtk_layer *finest = instances->layer;
    for (size_t i = 1; i < count; i++) {
        finest = instances[i].layer->grid_size < finest->grid_size ? instances[i].layer : finest;
    }
    tkn_description *description = &ruleset->description;
    description->tile_width = description->tile_height = finest->grid_size;
    description->planes = ruleset->planes = planes;
    description->layers = layers;
    description->layer_count = count;
    description->plane_count = description->sheet_count = 0;
    plane_for(&d, finest->source);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_layer(&d, &instances[i], &layers[i], &sets[i]);
    }
    return ok && add_terrains(&d);
}

/* LDtk lets a tile hang over the edge of its image, and the part that does is clear. */
static bool load_art(tkn_ruleset *ruleset, size_t index, tkn_error *error)
{
    tkn_sheet *sheet = &ruleset->sheets[index];
    knit_image *image = &ruleset->art[index].image;
    tkn_sheet needed = *sheet;
    sheet->columns = sheet->rows = 0;
    bool ok = knit_try_sheet(ruleset, index, error);
    sheet->columns = needed.columns;
    sheet->rows = needed.rows;
    int64_t step = needed.tile_width + needed.spacing;
    int64_t width = knit_max(image->width, needed.margin + needed.columns * step - needed.spacing);
    int64_t height = knit_max(image->height, needed.margin + needed.rows * step - needed.spacing);
    if (!ok || !image->pixels || (width == image->width && height == image->height)) {
        return ok;
    }
    knit_image larger;
    if (!knit_image_new(&larger, width, height, error)) {
        knit_error_prefix(error, "%s: with the tiles that rules use beyond its edge", sheet->image);
        return false;
    }
    knit_draw_piece(&larger, 0, 0, image,
                    &(tkn_piece){.from = {0, 0, image->width, image->height}});
    knit_image_free(image);
    *image = larger;
    return true;
}

static bool has_rules(const knit_ldtk_layer *layer)
{
    knit_json groups = knit_json_key(&layer->node, "autoRuleGroups");
    bool any = false;
    for (size_t i = 0; knit_json_is(&groups, json_type_array) && i < knit_json_length(&groups);
         i++) {
        knit_json group = knit_json_item(&groups, i);
        knit_json rules = knit_json_key(&group, "rules");
        any |= knit_json_length(&rules) > 0;
    }
    /* A list of groups that is not one is for the reader to refuse. */
    return layer->source && layer->tileset &&
           (any || (groups.value && !knit_json_is(&groups, json_type_array)));
}

/* --set takes one layer's rules; so does --layer, or for an IntGrid layer all that read it. */
static bool choose_layers(knit_ldtk_project *project, const tkn_ruleset_options *options,
                          knit_list *chosen)
{
    /* With another editor's map, --level and --layer are about that. */
    bool is_map = options->map && knit_same_file(options->map, project->file.path);
    bool ours = is_map || !options->map || !knit_editor_of(options->map);
    const char *name = options->set ? options->set : ours ? options->layer : NULL;
    const knit_ldtk_layer *named = name ? knit_ldtk_find_layer(project, name) : NULL;
    bool has_level = is_map || (ours && options->level);
    const knit_ldtk_level *level =
        has_level && (named || !name) ? knit_ldtk_find_level(project, options->level) : NULL;
    bool ok = (named || !name) && (level || !has_level);
    for (size_t i = project->layer_count; ok && i-- > 0;) {
        const knit_ldtk_layer *layer = &project->layers[i];
        if (!has_rules(layer) ||
            (named && layer != named && (options->set || layer->source != named))) {
            continue;
        }
        knit_ldtk_instance *added = KNIT_ADD(&project->arena, chosen, knit_ldtk_instance);
        ok = (added || KNIT_NO_MEMORY(project->error)) &&
             knit_ldtk_read_instance(project, level, layer, added);
        /* No biome would draw too little and all of them too much, so the first level's stands in.
         */
        if (ok && !level && layer->biome_uid != KNIT_LDTK_NONE && project->level_count > 0) {
            added->level = knit_ldtk_find_level(project, NULL);
            ok = added->level != NULL;
        }
    }
    return ok &&
           (chosen->count > 0 ||
            KNIT_BAD_INPUT(
                project->error,
                "%s: %s%s has no auto-layer rules with a tileset; give other rules with --rules",
                project->file.path, named ? "the layer " : "the project",
                named ? named->name : ""));
}

bool knit_ldtk_read_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options,
                          tkn_error *error)
{
    knit_ldtk_project project;
    knit_list chosen = {0};
    bool ok = knit_ldtk_open(&project, ruleset->path, false, error) &&
              choose_layers(&project, options, &chosen) &&
              knit_ldtk_describe(&project, chosen.items, chosen.count, ruleset);
    for (size_t i = 0; ok && i < ruleset->description.sheet_count; i++) {
        ok = load_art(ruleset, i, error);
    }
    if (ok && options->outside) {
        knit_warn(
            options->reporter,
            "%s: --outside has no effect, since each LDtk rule has its own out-of-bounds value",
            ruleset->path);
    }
    if (ok && ruleset->sites) {
        ruleset->planes->sites = *ruleset->sites;
    }
    knit_ldtk_close(&project);
    return ok;
}
