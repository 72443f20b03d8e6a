/* Every distinct tile and animation that the rules can draw. */
#include "base/hash.h"
#include "base/rect.h"
#include "rules/compile/compiler.h"

#include <string.h>

enum { MAX_RECIPES = 1 << 20 };

static bool check_on_sheet(knit_compiler *compiler, const knit_recipe *recipe)
{
    const tkn_sheet *described = &compiler->description.sheets[recipe->sheet];
    tkn_sheet *drawn = &compiler->rules->sheets[recipe->sheet].drawn;
    if (described->subtiles && recipe->cut != KNIT_CUT_QUARTERS) {
        return KNIT_BAD_INPUT(compiler->error,
                              "sheet \"%s\" holds subtiles, so it has no whole tile to give; list "
                              "the image a second time as another sheet",
                              described->name);
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        tkn_cell cell = recipe->cells[quarter];
        if (cell.column < 0 || cell.row < 0) {
            return KNIT_BAD_INPUT(compiler->error,
                                  "tile %d,%d is above or left of sheet \"%s\"; tiles are counted "
                                  "from the set's origin",
                                  cell.column, cell.row, described->name);
        }
        if ((described->columns && cell.column >= described->columns) ||
            (described->rows && cell.row >= described->rows)) {
            return KNIT_BAD_INPUT(compiler->error,
                                  "tile %d,%d is off sheet \"%s\", which has %d columns and %d "
                                  "rows; tiles are counted from 0, and from the set's origin",
                                  cell.column, cell.row, described->name, drawn->columns,
                                  drawn->rows);
        }
        drawn->columns = (int32_t)knit_max(drawn->columns, cell.column + 1);
        drawn->rows = (int32_t)knit_max(drawn->rows, cell.row + 1);
    }
    return true;
}

static bool add_recipe(knit_compiler *compiler, const knit_recipe *recipe, knit_handle *handle)
{
    knit_catalog *catalog = compiler->catalog;
    knit_handle *bucket =
        &catalog->buckets[knit_hash_bytes(recipe, sizeof *recipe) % KNIT_RECIPE_BUCKETS];
    const knit_catalog_entry *entries = catalog->entries.items;
    for (*handle = *bucket; *handle; *handle = entries[*handle - 1].next_in_bucket) {
        if (memcmp(&entries[*handle - 1].recipe, recipe, sizeof *recipe) == 0) {
            return true;
        }
    }
    if (catalog->entries.count == MAX_RECIPES) {
        return KNIT_BAD_INPUT(compiler->error, "rules can draw at most %d different tiles",
                              MAX_RECIPES);
    }
    knit_catalog_entry *added = KNIT_ADD(&compiler->scratch, &catalog->entries, knit_catalog_entry);
    if (!added) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    *added = (knit_catalog_entry){*recipe, *bucket};
    *handle = *bucket = (knit_handle)catalog->entries.count;
    return check_on_sheet(compiler, recipe);
}

bool knit_catalog_add(knit_compiler *compiler, knit_candidate *candidate)
{
    compiler->rules->info.transform_bits |= candidate->transform;
    /* Turning a cell of quarter tiles moves them as well as turning each. */
    if (compiler->description.quarter_tiles) {
        knit_bake_transform(candidate);
    }
    bool ok = add_recipe(compiler, &candidate->recipe, &candidate->handle);
    candidate->handle |= tkn_transform_bits(candidate->transform);
    return ok;
}

bool knit_catalog_use(knit_compiler *compiler, const knit_set *set, const knit_candidate *candidate)
{
    if (compiler->has_data) {
        knit_tile_use *use = KNIT_ADD(&compiler->scratch, &compiler->catalog->uses, knit_tile_use);
        if (!use) {
            return KNIT_NO_MEMORY(compiler->error);
        }
        *use = (knit_tile_use){.tile = candidate->handle, .set = set, .slot = candidate->slot};
    }
    if (candidate->frame_count == 0) {
        return true;
    }
    knit_arena *scratch = &compiler->scratch;
    tkn_animation_frame *frames = KNIT_NEW(scratch, tkn_animation_frame, candidate->frame_count);
    knit_animation_entry *added =
        KNIT_ADD(scratch, &compiler->catalog->animations, knit_animation_entry);
    if (!frames || !added) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    *added = (knit_animation_entry){
        {candidate->handle & TKN_TILE_NUMBER_BITS, (uint32_t)candidate->frame_count, frames},
        &set->compiled->id};
    for (size_t i = 0; i < candidate->frame_count; i++) {
        knit_recipe moved = candidate->recipe;
        for (int quarter = 0; quarter < 4; quarter++) {
            moved.cells[quarter].column += candidate->frames[i].offset.column;
            moved.cells[quarter].row += candidate->frames[i].offset.row;
        }
        frames[i].milliseconds = candidate->frames[i].milliseconds;
        if (!add_recipe(compiler, &moved, &frames[i].tile)) {
            knit_error_prefix(compiler->error, "frame %zu", i);
            return false;
        }
    }
    return true;
}
