/* Gives every tile in the catalog its number. This comes last because a sheet's size, and how many
 * tiles are assembled from it, are known only then. */
#include "rules/compile/compiler.h"

#include <stdlib.h>
#include <string.h>

enum { ASSEMBLED_COLUMNS = 8, WIDE_ASSEMBLED_COLUMNS = 64 };

/* Gives a sheet the next run of numbers. */
static bool number_sheet(knit_compiler *compiler, tkn_sheet_info *info, int64_t count,
                         int64_t *next)
{
    if (*next + count >= TKN_TILE_NUMBER_BITS) {
        return KNIT_BAD_INPUT(compiler->error, "the sheets hold more than %u tiles",
                              TKN_TILE_NUMBER_BITS - 1);
    }
    info->first_tile = (int32_t)*next;
    info->tile_count = (int32_t)count;
    *next += count;
    return true;
}

static void describe_image(const tkn_sheet *drawn, tkn_sheet_info *info)
{
    int32_t shrink = drawn->subtiles ? 2 : 1;
    int32_t border = 2 * drawn->margin - drawn->spacing;
    int32_t width = border + drawn->columns * (drawn->tile_width / shrink + drawn->spacing);
    int32_t height = border + drawn->rows * (drawn->tile_height / shrink + drawn->spacing) +
                     drawn->extra_top + (drawn->rows - 1) * drawn->extra_row_spacing;
    info->image_width = drawn->image_width ? drawn->image_width : width > 0 ? width : 1;
    info->image_height = drawn->image_height ? drawn->image_height : height > 0 ? height : 1;
    info->color_key = drawn->color_key;
    info->has_color_key = drawn->has_color_key;
}

static bool number_drawn_sheets(knit_compiler *compiler, int64_t *next)
{
    for (uint32_t i = 0; i < compiler->description.sheet_count; i++) {
        knit_sheet *sheet = &compiler->rules->sheets[i];
        const tkn_sheet *drawn = &sheet->drawn;
        int32_t split = compiler->description.quarter_tiles && !drawn->subtiles ? 2 : 1;
        int32_t shrink = drawn->subtiles ? 2 : split;
        sheet->info = (tkn_sheet_info){
            .name = drawn->name,
            .image = drawn->image,
            .source = i,
            .regular = (split == 1 || drawn->spacing == 0) && !drawn->extra_top &&
                       !drawn->extra_row_spacing,
            .columns = drawn->columns * split,
            .rows = drawn->rows * split,
            .tile_width = drawn->tile_width / shrink,
            .tile_height = drawn->tile_height / shrink,
            .offset_x = drawn->offset_x,
            .offset_y = drawn->offset_y,
        };
        describe_image(drawn, &sheet->info);
        if (sheet->info.regular) {
            sheet->info.margin = drawn->margin;
            sheet->info.spacing = drawn->spacing;
        }
        int64_t count = (int64_t)sheet->info.columns * sheet->info.rows;
        if (!number_sheet(compiler, &sheet->info, count, next)) {
            return false;
        }
    }
    return true;
}

static tkn_tile tile_at(const tkn_sheet_info *info, int32_t column, int32_t row)
{
    return (tkn_tile)(info->first_tile + row * info->columns + column + 1);
}

/* Numbers the whole tiles of one sheet; those that are cut go on a new sheet after the rest. */
static bool number_whole_tiles(knit_compiler *compiler, uint32_t source, tkn_tile *tiles,
                               int64_t *next)
{
    tkn_rules *rules = compiler->rules;
    const knit_sheet *drawn = &rules->sheets[source];
    const knit_catalog_entry *entries = compiler->catalog->entries.items;
    knit_list cut = {0};
    for (size_t i = 0; i < compiler->catalog->entries.count; i++) {
        const knit_recipe *recipe = &entries[i].recipe;
        if (recipe->sheet == source && recipe->cut == KNIT_CUT_NONE) {
            tiles[i + 1] = tile_at(&drawn->info, recipe->cells[0].column, recipe->cells[0].row);
        } else if (recipe->sheet == source) {
            knit_recipe *added = KNIT_ADD(&compiler->scratch, &cut, knit_recipe);
            if (!added) {
                return KNIT_NO_MEMORY(compiler->error);
            }
            *added = *recipe;
            tiles[i + 1] = (tkn_tile)*next + (tkn_tile)cut.count;
        }
    }
    if (cut.count == 0) {
        return true;
    }
    int32_t columns = cut.count > 1024 ? WIDE_ASSEMBLED_COLUMNS : ASSEMBLED_COLUMNS;
    size_t name_size = strlen(drawn->info.name) + sizeof "-assembled";
    char *name = knit_alloc(&rules->arena, name_size, 1);
    knit_sheet *sheet = &rules->sheets[rules->info.sheet_count++];
    sheet->drawn = drawn->drawn;
    sheet->recipes = knit_copy(&rules->arena, cut.items, cut.count, sizeof(knit_recipe));
    if (!name || !sheet->recipes) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    knit_append(name, name_size, "%s-assembled", drawn->info.name);
    sheet->info = (tkn_sheet_info){
        .name = name,
        .image = drawn->info.image,
        .source = source,
        .assembled = true,
        .columns = columns,
        .rows = ((int32_t)cut.count + columns - 1) / columns,
        .tile_width = drawn->drawn.tile_width,
        .tile_height = drawn->drawn.tile_height,
        .offset_x = drawn->drawn.offset_x,
        .offset_y = drawn->drawn.offset_y,
    };
    describe_image(&drawn->drawn, &sheet->info);
    sheet->recipe_count = cut.count;
    /* Spare cells of the last row count too, as they would in any other tool. */
    return number_sheet(compiler, &sheet->info, (int64_t)columns * sheet->info.rows, next);
}

static void number_quarters(const knit_compiler *compiler, tkn_tile *tiles)
{
    const knit_catalog_entry *entries = compiler->catalog->entries.items;
    for (size_t i = 0; i < compiler->catalog->entries.count; i++) {
        const knit_recipe *recipe = &entries[i].recipe;
        const knit_sheet *sheet = &compiler->rules->sheets[recipe->sheet];
        for (int quarter = 0; quarter < 4; quarter++) {
            tkn_cell cell = recipe->cells[quarter];
            if (!sheet->drawn.subtiles) {
                int source = knit_move_quarter(
                    tkn_transform_invert(TKN_SHAPE_SQUARE, recipe->transforms[quarter]), quarter);
                cell = (tkn_cell){cell.column * 2 + source % 2, cell.row * 2 + source / 2};
            }
            if (!(recipe->missing >> quarter & 1)) {
                tiles[(i + 1) * 4 + (size_t)quarter] =
                    tile_at(&sheet->info, cell.column, cell.row) |
                    tkn_transform_bits(recipe->transforms[quarter]);
            }
        }
    }
}

static void replace_handle(tkn_tile *handle, const tkn_tile *tiles)
{
    *handle = tiles[*handle & TKN_TILE_NUMBER_BITS] | (*handle & ~TKN_TILE_NUMBER_BITS);
}

static void replace_handles(knit_pass *pass, const tkn_tile *tiles)
{
    for (size_t i = 0; i < pass->choice_count; i++) {
        replace_handle(&pass->choices[i].tile, tiles);
    }
    for (size_t i = 0; !pass->choices && i < pass->row_count * KNIT_KEY_COUNT; i++) {
        replace_handle(&pass->table.entries[i], tiles);
    }
    for (size_t i = 0; i < pass->patterns.pattern_count; i++) {
        const knit_pattern *pattern = &pass->patterns.patterns[i];
        for (size_t j = 0; j < pattern->drawing_count; j++) {
            for (size_t part = 0; part < pattern->drawings[j].part_count; part++) {
                replace_handle(&pattern->drawings[j].parts[part].tile, tiles);
            }
        }
    }
}

static int compare_animations(const void *a, const void *b)
{
    tkn_tile first = ((const knit_animation_entry *)a)->animation.tile;
    tkn_tile second = ((const knit_animation_entry *)b)->animation.tile;
    return (first > second) - (first < second);
}

static bool same_animation(const tkn_animation *a, const tkn_animation *b)
{
    return a->frame_count == b->frame_count &&
           memcmp(a->frames, b->frames, a->frame_count * sizeof *a->frames) == 0;
}

/* Keeps one animation for each tile, which is all that a map of tile numbers can express. */
static bool keep_animations(knit_compiler *compiler, knit_animation_entry *all, size_t count)
{
    tkn_rules *rules = compiler->rules;
    tkn_animation *kept = KNIT_NEW(&rules->arena, tkn_animation, count);
    if (!kept) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    qsort(all, count, sizeof *all, compare_animations);
    rules->animations = kept;
    for (size_t i = 0; i < count; i++) {
        tkn_animation animation = all[i].animation;
        if (i > 0 && all[i - 1].animation.tile == animation.tile) {
            if (same_animation(&all[i - 1].animation, &animation)) {
                continue;
            }
            return KNIT_BAD_INPUT(compiler->error,
                                  "layers[%u].sets[%u] and layers[%u].sets[%u] animate one tile "
                                  "differently; list the image a second time as another sheet",
                                  all[i - 1].set->layer, all[i - 1].set->set, all[i].set->layer,
                                  all[i].set->set);
        }
        animation.frames = knit_copy(&rules->arena, animation.frames, animation.frame_count,
                                     sizeof *animation.frames);
        if (!animation.frames) {
            return KNIT_NO_MEMORY(compiler->error);
        }
        kept[rules->animation_count++] = animation;
    }
    return true;
}

/* `tiles` has `parts` entries for each handle. */
static bool number_animations(knit_compiler *compiler, const tkn_tile *tiles, size_t parts)
{
    const knit_list *list = &compiler->catalog->animations;
    knit_animation_entry *all =
        KNIT_NEW(&compiler->scratch, knit_animation_entry, (list->count * parts));
    size_t count = 0;
    for (size_t i = 0; all && i < list->count * parts; i++) {
        knit_animation_entry item = ((const knit_animation_entry *)list->items)[i / parts];
        tkn_animation_frame *frames = knit_copy(&compiler->scratch, item.animation.frames,
                                                item.animation.frame_count, sizeof *frames);
        if (!frames) {
            return KNIT_NO_MEMORY(compiler->error);
        }
        for (size_t frame = 0; frame < item.animation.frame_count; frame++) {
            frames[frame].tile =
                tiles[frames[frame].tile * parts + i % parts] & TKN_TILE_NUMBER_BITS;
        }
        item.animation.tile = tiles[item.animation.tile * parts + i % parts] & TKN_TILE_NUMBER_BITS;
        item.animation.frames = frames;
        if (item.animation.tile != TKN_NO_TILE) {
            all[count++] = item;
        }
    }
    return all ? keep_animations(compiler, all, count) : KNIT_NO_MEMORY(compiler->error);
}

bool knit_number_tiles(knit_compiler *compiler)
{
    tkn_rules *rules = compiler->rules;
    bool split = compiler->description.quarter_tiles;
    size_t parts = split ? 4 : 1;
    tkn_tile *tiles = KNIT_NEW(split ? &rules->arena : &compiler->scratch, tkn_tile,
                               ((compiler->catalog->entries.count + 1) * parts));
    if (!tiles) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    int64_t next = 0;
    if (!number_drawn_sheets(compiler, &next)) {
        return false;
    }
    if (split) {
        number_quarters(compiler, tiles);
        rules->quarters = tiles;
    }
    for (uint32_t i = 0; !split && i < compiler->description.sheet_count; i++) {
        if (!number_whole_tiles(compiler, i, tiles, &next)) {
            return false;
        }
    }
    for (size_t i = 0; !split && i < rules->info.tile_layer_count; i++) {
        replace_handles(&rules->passes[i], tiles);
    }
    return number_animations(compiler, tiles, parts) &&
           (!compiler->has_data || knit_compile_tile_data(compiler, tiles, parts));
}
