/* tkn_check_art: picks the sets that can be checked, reports their seams and writes the pictures.
 */
#include "formats/inspect/art_check.h"

#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/io/png.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SCALE = 64, MAX_TILES = 4096 };

typedef struct checker {
    knit_writer writer;
    knit_renderer renderer;
    tkn_art_check_options options;
    const char *no_pixels; /* why nothing can be drawn, or NULL */
    knit_list shown;       /* knit_flat_set: those that the preview can draw */
    knit_list seams;
    tkn_art_summary summary;
} checker;

static tkn_set_id id_of(const checker *c, const knit_flat_set *set)
{
    const tkn_layer *layer = &c->writer.ruleset->description.layers[set->layer->layer];
    return (tkn_set_id){set->layer->layer, (uint32_t)(set->described - layer->sets), set->name,
                        set->family};
}

static bool has_arms(const tkn_zone *zones, size_t count)
{
    bool any = false;
    for (size_t z = 0; z < count; z++) {
        for (size_t i = 0; i < zones[z].rule_count; i++) {
            any |= zones[z].rules[i].column != TKN_COLUMN_ANY;
        }
    }
    return any;
}

static const char *why_not_drawn(const checker *c, const knit_flat_set *set)
{
    if (set->family == TKN_FAMILY_PATTERNS) {
        return "it is made of patterns";
    }
    if (set->shape != TKN_SHAPE_SQUARE) {
        return "its tiles are not rectangles";
    }
    const tkn_set *described = set->described;
    const tkn_layout *layout = described->layout ? tkn_layout_find(described->layout, NULL) : NULL;
    if (has_arms(described->zones, described->zone_count) ||
        (layout && has_arms(layout->zones, layout->zone_count))) {
        return "its tiles depend on the whole plant";
    }
    return set->tile_count == 0          ? "it has no tiles"
           : set->tile_count > MAX_TILES ? "it has more than 4096 tiles"
                                         : c->no_pixels;
}

static bool is_opaque(const knit_tile_art *art)
{
    bool opaque = true;
    for (int32_t y = 0; y < art->area.height; y++) {
        for (int32_t x = 0; x < art->area.width; x++) {
            opaque &= knit_pixel_at(art->image, art->area.x + x, art->area.y + y)->alpha != 0;
        }
    }
    return opaque;
}

static bool check_set(checker *c, const knit_flat_set *set)
{
    const char *why_not = why_not_drawn(c, set);
    const tkn_terrain *terrain = tkn_rules_terrain(c->writer.rules, set->terrain);
    /* A fill that stands on its own, such as a bush, or what lies under a slope. */
    bool thing = set->family == TKN_FAMILY_FILL && terrain && terrain->of;
    if (!why_not) {
        knit_flat_set *shown = KNIT_ADD(&c->writer.outputs.arena, &c->shown, knit_flat_set);
        if (!shown) {
            return KNIT_NO_MEMORY(c->writer.error);
        }
        *shown = *set;
    }
    knit_tile_art art;
    for (size_t i = 0; !why_not && i < set->tile_count; i++) {
        if (!knit_find_art(&c->renderer, set->tiles[i].tile, &art) ||
            art.area.width != c->renderer.grid.cell_width ||
            art.area.height != c->renderer.grid.cell_height) {
            why_not = "its tiles are not the size of its cells";
        } else {
            thing |= set->family == TKN_FAMILY_FILL && !is_opaque(&art);
        }
    }
    if (c->options.preview_only || set->described->skip_seams) {
        return true;
    }
    if (why_not) {
        c->summary.skipped_sets++;
        if (c->options.skip) {
            tkn_set_id id = id_of(c, set);
            c->options.skip(c->options.user, &id, why_not);
        }
    }
    return why_not || thing ||
           knit_find_seams(&c->writer, &c->renderer, set, &c->seams, &c->summary.pairs);
}

static int by_excess(const void *first, const void *second)
{
    const knit_seam *a = first;
    const knit_seam *b = second;
    return a->excess != b->excess ? (a->excess < b->excess) * 2 - 1
           : a->set != b->set     ? (a->set > b->set) * 2 - 1
           : a->tile != b->tile   ? (a->tile > b->tile) * 2 - 1
                                  : (int)a->side - (int)b->side;
}

/* A tile may serve several masks or sets, but has only four sides to mend. */
static void drop_repeats(knit_list *list)
{
    knit_seam *seams = list->items;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        bool known = false;
        for (size_t j = 0; !known && j < kept; j++) {
            known = seams[j].side == seams[i].side && seams[j].tile->tile == seams[i].tile->tile;
        }
        seams[kept] = seams[i];
        kept += !known;
    }
    list->count = kept;
}

/* By where its pixels are on the artist's sheet. */
static void append_tile(const tkn_rules *rules, tkn_tile tile, char *text, size_t size)
{
    tkn_tile_info info;
    tkn_tile_get_info(rules, tile, &info);
    const tkn_sheet_info *sheet =
        tkn_rules_sheet(rules, tkn_rules_sheet(rules, info.sheet)->source);
    knit_append(text, size, "the tile %s", info.piece_count > 1 ? "made from" : "at");
    for (uint32_t i = 0; i < info.piece_count; i++) {
        tkn_rect from = info.pieces[i].from;
        knit_append(text, size, " %d,%d",
                    (from.x - sheet->margin) / (sheet->tile_width + sheet->spacing),
                    (from.y - sheet->margin) / (sheet->tile_height + sheet->spacing));
    }
    knit_append(text, size, "%s", tile & ~TKN_TILE_NUMBER_BITS ? " (turned or flipped)" : "");
}

static void report_seam(const checker *c, const knit_seam *found)
{
    static const char *const names[] = {"left", "right", "top", "bottom"};
    static const int32_t directions[] = {TKN_LEFT, TKN_RIGHT, TKN_TOP, TKN_BOTTOM};
    tkn_seam seam = {.set = id_of(c, found->set),
                     .tile = found->tile->tile,
                     .other = found->other->tile,
                     .side = directions[found->side],
                     .bad_partners = found->bad_partners,
                     .partners = found->partners,
                     .excess = found->excess};
    char *text = seam.message;
    knit_append(text, sizeof seam.message, "the %s of ", names[found->side]);
    append_tile(c->writer.rules, seam.tile, text, sizeof seam.message);
    knit_append(text, sizeof seam.message,
                " does not line up with %u of the %u that can meet it, least of all with ",
                seam.bad_partners, seam.partners);
    append_tile(c->writer.rules, seam.other, text, sizeof seam.message);
    c->options.visit(c->options.user, &seam);
}

typedef struct enlargement {
    knit_image picture, row;
    int32_t scale;
} enlargement;

static const knit_pixel *enlarged_row(void *user, int32_t y, tkn_error *error)
{
    (void)error;
    enlargement *e = user;
    for (int32_t x = 0; x < e->row.width; x++) {
        e->row.pixels[x] = *knit_pixel_at(&e->picture, x / e->scale, y / e->scale);
    }
    return e->row.pixels;
}

static bool write_picture(checker *c, const char *path, bool of_seams)
{
    tkn_error *error = c->writer.error;
    if (!knit_has_extension(path, ".png")) {
        return KNIT_BAD_ARGUMENT(error, "%s: the picture's name must end in .png", path);
    }
    if (c->no_pixels) {
        return KNIT_BAD_INPUT(error, "%s: there is nothing to draw: %s", path, c->no_pixels);
    }
    if ((of_seams ? c->seams.count : c->shown.count) == 0) {
        return KNIT_BAD_INPUT(error, "%s: %s has no %s to show", path, c->writer.ruleset->path,
                              of_seams ? "pairs of rectangular tiles"
                                       : "sets of rectangular tiles");
    }
    int64_t size = knit_max(c->renderer.grid.cell_width, c->renderer.grid.cell_height);
    int32_t usual = of_seams ? (int32_t)knit_max(1, 64 / size) : 1;
    enlargement e = {.scale = c->options.scale ? c->options.scale : usual};
    bool ok =
        (of_seams ? knit_draw_seams(&c->renderer, c->seams.items, c->seams.count, &e.picture, error)
                  : knit_draw_preview(&c->writer, &c->renderer, c->shown.items, c->shown.count,
                                      &e.picture)) &&
        knit_image_new(&e.row, (int64_t)e.picture.width * e.scale, 1, error) &&
        knit_png_write_rows(&c->writer.outputs, path, KNIT_NAMED, e.row.width,
                            e.picture.height * e.scale, enlarged_row, &e, error);
    knit_image_free(&e.row);
    knit_image_free(&e.picture);
    return ok;
}

static bool check_all(checker *c)
{
    knit_writer *writer = &c->writer;
    knit_flat_set *sets = NULL;
    size_t count = 0;
    bool ok = knit_flatten(writer, writer->ruleset->path, KNIT_QUIETLY | KNIT_KEEPS_PATTERNS, &sets,
                           &count);
    for (size_t i = 0; ok && i < count; i++) {
        ok = knit_progress(c->options.reporter, "checking seams", (int64_t)i, (int64_t)count,
                           writer->error) &&
             check_set(c, &sets[i]);
    }
    const knit_seam *seams = c->seams.items;
    if (ok && seams) {
        qsort(c->seams.items, c->seams.count, sizeof *seams, by_excess);
        drop_repeats(&c->seams);
    }
    for (size_t i = 0; ok && seams && i < c->seams.count && seams[i].bad_partners > 0; i++) {
        c->summary.seams++;
        if (c->options.visit) {
            report_seam(c, &seams[i]);
        }
    }
    return ok && (!c->options.seams || write_picture(c, c->options.seams, true)) &&
           (!c->options.preview || write_picture(c, c->options.preview, false));
}

tkn_status tkn_check_art(const tkn_ruleset *ruleset, const tkn_art_check_options *options,
                         tkn_art_summary *summary, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    checker c = {0};
    if (!knit_read_options(&c.options, sizeof c.options, options, "tkn_art_check_options", error) ||
        !((ruleset && c.options.scale >= 0 && c.options.scale <= MAX_SCALE) ||
          KNIT_BAD_ARGUMENT(error, "checking art needs rules, and a scale from 1 to %d",
                            MAX_SCALE))) {
        return error->status;
    }
    tkn_write_options writing = {.reporter = c.options.reporter};
    bool ok = knit_open_writer(&c.writer, ruleset, NULL, &writing, error);
    /* Quarter tiles are checked as the whole tiles that they make up. */
    tkn_rules *whole = NULL;
    if (ok && ruleset->description.quarter_tiles) {
        tkn_description description = ruleset->description;
        description.quarter_tiles = false;
        c.writer.rules = whole = tkn_rules_compile(&description, NULL, error);
        ok = whole != NULL;
    }
    c.no_pixels = ruleset->grid.kind == TKN_GRID_CUBE ? "its tiles are models" : NULL;
    for (size_t i = 0; !c.no_pixels && i < ruleset->description.sheet_count; i++) {
        c.no_pixels = ruleset->art[i].missing;
    }
    ok = ok &&
         (c.no_pixels || knit_renderer_open(&c.renderer, c.writer.rules, ruleset->art, 0, error)) &&
         check_all(&c);
    knit_renderer_close(&c.renderer);
    tkn_rules_free(whole);
    if (summary) {
        *summary = c.summary;
    }
    return knit_close_writer(&c.writer, ok) ? TKN_OK : error->status;
}
