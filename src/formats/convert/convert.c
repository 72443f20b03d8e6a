/* The steps of a conversion, from loading its rules to writing its files. */
#include "formats/convert/convert.h"

static bool check_shape(const knit_workshop *shop, const knit_source *source,
                        const knit_tile_set *set, const tkn_layout *layout)
{
    bool on_corners = set->family == TKN_FAMILY_CORNER;
    return source->flat->shape == TKN_SHAPE_SQUARE ||
           (!knit_is_cut(layout) && !layout->symmetry &&
            on_corners == (layout->family == TKN_FAMILY_CORNER)) ||
           KNIT_BAD_INPUT(shop->error,
                          "%s: its tiles are diamonds, which can be rearranged but not cut or "
                          "turned, as they would have to be for %s",
                          shop->path, layout->name);
}

static void warn_of_rules(const knit_workshop *shop, const knit_source *source)
{
    const tkn_layout *layout = knit_source_layout(source);
    const tkn_set *set = source->flat->described;
    if (set->blends.count + set->touches.count > 0 ||
        (layout && layout->form == TKN_FORM_RULES && !knit_plan_rule_cells(layout, NULL))) {
        knit_caution(shop, "its tiles for blends or arms have no masks, and are left out");
    }
}

bool knit_convert_source(knit_workshop *shop, const knit_source *source,
                         const tkn_convert_options *options, knit_new_sheet *sheet)
{
    const tkn_grid *grid = &tkn_rules_get_info(source->ruleset->rules)->grid;
    tkn_shape shape = source->flat->shape;
    tkn_sheet art = knit_source_art(source);
    knit_tile_set set;
    sheet->image = (knit_image){0};
    if (!knit_has_four_sides(shape)) {
        return KNIT_BAD_INPUT(shop->error,
                              "%s: layouts are for four-sided tiles, and each of these is a %s",
                              shop->path, tkn_shape_name(shape));
    }
    if (!knit_plan_sheet(options->to, grid->cell_width, grid->cell_height, &art, sheet,
                         shop->error)) {
        return false;
    }
    if (knit_keeps_layout(source, options, sheet)) {
        return knit_copy_blocks(shop, source, sheet);
    }
    warn_of_rules(shop, source);
    if (!knit_has_cell_data(source)) {
        sheet->set.data = source->flat->described->data;
    }
    return knit_read_tile_set(shop, source, options->cut_x, options->cut_y, &set) &&
           check_shape(shop, source, &set, sheet->layout) &&
           (set.family != TKN_FAMILY_BLOB || shape != TKN_SHAPE_SQUARE ||
            knit_complete_blob(shop, &set)) &&
           knit_change_family(shop, &set, sheet, options->corners, options->filled) &&
           knit_arrange(shop, &set, (size_t)options->most_variants, sheet);
}

static knit_setting setting_of(const knit_source *source, const tkn_layout *layout)
{
    const tkn_description *description = &source->ruleset->description;
    const tkn_tile_layer *layer = source->flat->layer;
    const tkn_terrain *terrain = tkn_rules_terrain(source->ruleset->rules, source->terrain);
    bool diamonds = layer->shape == TKN_SHAPE_DIAMOND;
    bool on_vertices =
        layout->family == TKN_FAMILY_CORNER && layer->terrain_sites == TKN_SITES_VERTICES;
    return (knit_setting){.terrain = terrain ? *terrain : (tkn_terrain){0},
                          .layer = description->layers[layer->layer].name,
                          .grid = diamonds ? description->grid : TKN_GRID_SQUARE,
                          .coordinates = diamonds ? description->coordinates : 0,
                          .sites = on_vertices ? TKN_SITES_VERTICES : TKN_SITES_CELLS,
                          .source = source->ruleset};
}

static bool convert(const tkn_ruleset *ruleset, const char *set, const tkn_convert_options *options,
                    const tkn_write_options *writing, tkn_error *error)
{
    knit_workshop shop = {.path = ruleset->path, .reporter = writing->reporter, .error = error};
    knit_writer listing = {
        .ruleset = ruleset, .rules = ruleset->rules, .options = writing, .error = error};
    knit_flat_set *sets = NULL;
    size_t count = 0;
    knit_source source;
    knit_new_sheet *sheet = KNIT_MAKE(&shop, knit_new_sheet, 1);
    bool ok = sheet && knit_flatten(&listing, ruleset->path, KNIT_QUIETLY, &sets, &count) &&
              knit_choose_source(&shop, ruleset, sets, count, set, options->terrain, &source) &&
              knit_convert_source(&shop, &source, options, sheet);
    if (ok) {
        knit_setting setting = setting_of(&source, sheet->layout);
        ok = knit_write_new_sheet(sheet, &setting, writing, error);
    }
    if (sheet) {
        knit_image_free(&sheet->image);
    }
    knit_arena_free(&listing.outputs.arena);
    knit_arena_free(&shop.arena);
    return ok;
}

tkn_status tkn_convert_sheet(const char *path, const tkn_convert_options *options, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    tkn_convert_options given;
    tkn_ruleset_options reading;
    tkn_write_options writing;
    if (!knit_read_options(&given, sizeof given, options, "tkn_convert_options", error) ||
        !knit_read_options(&reading, sizeof reading, given.reading, "tkn_ruleset_options", error) ||
        !knit_read_options(&writing, sizeof writing, given.writing, "tkn_write_options", error) ||
        !((path && given.to && writing.paths && writing.path_count > 0 &&
           given.most_variants >= 0 && given.frame_milliseconds >= 0 && given.corners >= 0 &&
           given.corners <= TKN_CORNERS_BOX) ||
          KNIT_BAD_ARGUMENT(error, "tkn_convert_sheet was given a wrong argument")) ||

        !tkn_layout_find(given.to->layout, error)) {
        return error->status;
    }
    /* An editor's reader picks among its own sets. */
    const char *set = tkn_editor_of(path) ? NULL : reading.set;
    reading.set = set ? NULL : reading.set;
    reading.reporter = writing.reporter;
    tkn_ruleset *ruleset = knit_load_for_converting(path, &given, reading, error);
    bool ok = ruleset && convert(ruleset, set, &given, &writing, error);
    tkn_ruleset_free(ruleset);
    return ok ? TKN_OK : error->status;
}
