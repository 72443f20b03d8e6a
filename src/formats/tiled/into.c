/* Adds rules to a tileset that someone keeps in Tiled. A set of the same name is marked anew, with
 * its colours and their numbers kept, so that doing it twice changes nothing. */
#include "base/names.h"
#include "formats/tiled/tileset.h"

#include <string.h>

/* From the end of what comes before it, since each part is printed on a new line. */
static knit_span with_its_line(const knit_node *node)
{
    knit_span span = node->whole;
    while (strchr(" \t\r\n", node->document->text[span.start - 1])) {
        span.start--;
    }
    return span;
}

static bool update_symmetry(knit_writer *writer, const knit_tileset *tileset, const knit_node *root)
{
    knit_document *document = root->document;
    const knit_node *old = knit_child(root, "transformations");
    if (tileset->symmetry <= TKN_SYMMETRY_NONE) {
        return true;
    }
    if (old) {
        tkn_symmetry symmetry = tileset->symmetry;
        bool x = knit_is_set(old, "hflip");
        bool y = knit_is_set(old, "vflip");
        if (knit_symmetry_of_flags(x, y, knit_is_set(old, "rotate")) != symmetry) {
            knit_warn(writer->options->reporter,
                      "%s: its transformations are kept, though the rules have the symmetry %s",
                      document->path, tkn_symmetry_name(symmetry));
        }
        return true;
    }
    knit_splicing splicing;
    if (!knit_begin_splice(&splicing, writer->error)) {
        return false;
    }
    knit_print_transformations(&splicing.output, document->json, tileset);
    size_t at = document->json ? root->first->whole.end : root->inner.start;
    return knit_end_splice(document, (knit_span){at, at}, &splicing, true, writer->error);
}

/* What the tile has already stays as it was written, so an ellipse stays one. */
static bool drop_what_it_has(knit_writer *writer, const knit_stored_tileset *old,
                             const knit_node *node, knit_tile_note *note)
{
    knit_arena *arena = &writer->outputs.arena;
    tkn_tile_data had;
    if (!knit_read_tiled_data(arena, old, node, &had, &(size_t){0}, writer->error)) {
        return false;
    }
    if (knit_data_is_alike(
            &(tkn_tile_data){.polygons = had.polygons, .polygon_count = had.polygon_count},
            &(tkn_tile_data){.polygons = note->polygons, .polygon_count = note->polygon_count})) {
        note->polygon_count = 0;
    }
    tkn_property *ours = note->properties.items;
    size_t kept = 0;
    for (size_t i = 0; i < note->properties.count; i++) {
        bool has = false;
        tkn_property theirs;
        for (size_t j = 0; !has && knit_property_at(arena, &had, j, &theirs); j++) {
            has = (theirs.text || theirs.type != TKN_PROPERTY_TEXT) &&
                  knit_same_property(&ours[i], &theirs);
        }
        ours[kept] = ours[i];
        kept += !has;
    }
    note->properties.count = kept;
    return true;
}

static bool update_tiles(knit_writer *writer, const knit_tileset *tileset,
                         const knit_stored_tileset *old)
{
    knit_document *document = old->node->document;
    knit_adding adding = knit_add_to(old->node, "tiles", NULL);
    adding.before = document->json ? NULL : knit_child(old->node, "wangsets");
    bool ok = true;
    for (size_t i = 0; ok && i < tileset->notes.count; i++) {
        knit_tile_note *note = (knit_tile_note *)tileset->notes.items + i;
        const knit_node *node = knit_tile_node(old, note->id);
        ok = !node || drop_what_it_has(writer, old, node, note);
        if (!ok || knit_note_is_empty(note)) {
            continue;
        }
        knit_splicing own;
        ok =
            node ? knit_begin_splice(&own, writer->error) : knit_begin_item(&adding, writer->error);
        if (ok) {
            knit_print_tile(node ? &own.output : &adding.splicing.output, document->json, tileset,
                            note, node);
            ok = !node || knit_end_splice(document, with_its_line(node), &own, true, writer->error);
        }
    }
    return knit_end_adding(&adding, ok, writer->error);
}

/* The old colours come first. One without a name stands for ours of the same number. */
static bool renumber(knit_writer *writer, knit_brush *brush, const knit_wang_set *old)
{
    const knit_wang_color *known = old->colors.items;
    size_t count = old->old ? 0 : old->colors.count;
    size_t kept = count;
    tkn_terrain *colors = KNIT_NEW(&writer->outputs.arena, tkn_terrain, count + brush->color_count);
    uint8_t numbers[KNIT_MAX_WANG_COLORS + 1] = {0};
    if (!colors) {
        return KNIT_NO_MEMORY(writer->error);
    }
    for (size_t i = 0; i < brush->color_count; i++) {
        size_t at = 0;
        for (; at < kept; at++) {
            const char *name = knit_text(known[at].node, "name", "");
            if (*name ? knit_same_name(name, brush->colors[i].name) : at == i) {
                break;
            }
        }
        at = at < kept ? at : count++;
        colors[at] = brush->colors[i];
        numbers[i + 1] = (uint8_t)(at + 1);
    }
    for (size_t i = 0; i < brush->tile_count; i++) {
        knit_wang_id id = 0;
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            id |= (knit_wang_id)numbers[knit_wang_color_at(brush->tiles[i].id, direction)]
                  << 8 * direction;
        }
        brush->tiles[i].id = id;
    }
    brush->colors = colors;
    brush->color_count = count;
    return count < KNIT_MAX_WANG_COLORS ||
           KNIT_NODE_FAIL(old->node, writer->error, "\"%s\" would have too many colours",
                          old->name);
}

static const knit_wang_set *set_named(const knit_stored_tileset *tileset, const char *name)
{
    const knit_wang_set *sets = tileset->sets.items;
    for (size_t i = 0; i < tileset->sets.count; i++) {
        if (sets[i].node && strcmp(sets[i].name, name) == 0) {
            return &sets[i];
        }
    }
    return NULL;
}

static bool update_sets(knit_writer *writer, knit_tileset *tileset, const knit_stored_tileset *old)
{
    knit_document *document = old->node->document;
    knit_adding adding = knit_add_to(old->node, "wangsets", "wangsets");
    bool ok = true;
    for (size_t i = 0; ok && i < tileset->brushes.count; i++) {
        knit_brush *brush = (knit_brush *)tileset->brushes.items + i;
        const knit_wang_set *set = set_named(old, brush->name);
        knit_splicing own;
        ok = set ? renumber(writer, brush, set) && knit_begin_splice(&own, writer->error)
                 : knit_begin_item(&adding, writer->error);
        if (ok) {
            knit_print_brush(set ? &own.output : &adding.splicing.output, document->json, tileset,
                             brush, set ? set->node : NULL);
            ok = !set ||
                 knit_end_splice(document, with_its_line(set->node), &own, true, writer->error);
        }
    }
    return knit_end_adding(&adding, ok, writer->error);
}

bool knit_update_tileset(knit_writer *writer, knit_tileset *tileset, const knit_stored_tileset *old)
{
    const knit_node *tile = knit_first_item(old->node, "tiles", NULL, "tile");
    const knit_node *grid = knit_child(old->node, "grid");
    grid = strcmp(knit_text(grid, "orientation", ""), "isometric") == 0 ? grid : NULL;
    tileset->diamond = (tkn_xy){0, 0};
    return knit_get_number(grid, "width", 1, INT32_MAX, &tileset->diamond.x, writer->error) &&
           knit_get_number(grid, "height", 1, INT32_MAX, &tileset->diamond.y, writer->error) &&
           (!tile || knit_child(tile, "id") ||
            KNIT_NODE_FAIL(tile, writer->error,
                           "this tile has no id; if a Tiled before 1.2 saved it, save it again in "
                           "a newer one")) &&
           update_symmetry(writer, tileset, old->node) && update_tiles(writer, tileset, old) &&
           update_sets(writer, tileset, old);
}
