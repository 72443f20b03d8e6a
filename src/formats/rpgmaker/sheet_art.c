/* The images of a tileset. Nothing in it states their tile size, so that comes from their shape. */
#include "formats/rpgmaker/rpgmaker.h"

enum { USUAL_TILE_SIZE = 48 };

int32_t knit_rpg_tile_size(const knit_image *image, int slot)
{
    const knit_rpg_slot *sheet = &knit_rpg_slots[slot];
    int32_t size = image->width / sheet->columns;
    return image->width == size * sheet->columns && image->height == size * sheet->rows ? size : 0;
}

static bool load_image(tkn_ruleset *ruleset, const knit_rpg_plan *plan, size_t index,
                       tkn_error *error)
{
    ruleset->art[index].missing = plan->tileset.unknown;
    return plan->tileset.unknown ||
           (plan->sheet ? knit_load_sheet(ruleset, index, plan->sheet->color_key, error)
                        : knit_try_sheet(ruleset, index, error));
}

/* The game takes an image of any size, and draws nothing for what lies beyond it. */
static bool fit_image(tkn_ruleset *ruleset, const knit_rpg_plan *plan, size_t index, int slot,
                      tkn_error *error)
{
    tkn_sheet *sheet = &ruleset->sheets[index];
    knit_image *image = &ruleset->art[index].image;
    int32_t size = ruleset->description.tile_width;
    sheet->columns = knit_rpg_slots[slot].columns;
    sheet->rows = knit_rpg_slots[slot].rows;
    if (!image->pixels || knit_rpg_tile_size(image, slot) == size) {
        return true;
    }
    knit_image fitted;
    if (!knit_image_new(&fitted, (int64_t)sheet->columns * size, (int64_t)sheet->rows * size,
                        error)) {
        return false;
    }
    knit_warn(plan->reporter, "%s: it is %dx%d pixels, but at a tile size of %d sheet %s is %dx%d",
              sheet->image, image->width, image->height, size, sheet->name, fitted.width,
              fitted.height);
    knit_draw_piece(&fitted, 0, 0, image,
                    &(tkn_piece){.from = {0, 0, image->width, image->height}});
    knit_image_free(image);
    *image = fitted;
    return true;
}

bool knit_rpg_load_sheets(tkn_ruleset *ruleset, const knit_rpg_plan *plan,
                          const bool slots[KNIT_RPG_SLOTS], tkn_error *error)
{
    int listed[KNIT_RPG_SLOTS];
    size_t count = 0;
    for (int slot = 0; slot < KNIT_RPG_SLOTS; slot++) {
        if (slots[slot]) {
            listed[count++] = slot;
        }
    }
    tkn_description *description = &ruleset->description;
    int32_t size = plan->sheet ? plan->sheet->tile_width : 0;
    description->tile_width = description->tile_height = USUAL_TILE_SIZE;
    bool ok = knit_add_sheets(ruleset, count, error);
    for (size_t i = 0; ok && i < count; i++) {
        const knit_rpg_slot *slot = &knit_rpg_slots[listed[i]];
        const knit_image *image = &ruleset->art[i].image;
        ruleset->sheets[i] =
            (tkn_sheet){.name = slot->name, .image = plan->tileset.images[listed[i]]};
        ok = load_image(ruleset, plan, i, error);
        size = size ? size : knit_rpg_tile_size(image, listed[i]);
        if (ok && plan->sheet && size <= 0) {
            ok = KNIT_BAD_INPUT(error,
                                "%s: it is %dx%d pixels, but sheet %s is %dx%d square tiles; check "
                                "--layout, or give --tile-size",
                                ruleset->path, image->width, image->height, slot->name,
                                slot->columns, slot->rows);
        }
    }
    description->tile_width = description->tile_height = size ? size : USUAL_TILE_SIZE;
    for (size_t i = 0; ok && i < count; i++) {
        ok = fit_image(ruleset, plan, i, listed[i], error);
    }
    return ok;
}
