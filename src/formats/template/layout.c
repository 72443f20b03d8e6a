/* The template of a built-in layout. */
#include "formats/template/template.h"

#include "art/convert/layout_guide.h"
#include "art/guide.h"
#include "formats/convert/convert.h"

static bool check_options(const tkn_template_options *options, tkn_error *error)
{
    if (options->grid || options->coordinates || options->family || options->terrain_count ||
        options->symmetry || options->sites || options->shape) {
        return KNIT_BAD_ARGUMENT(error, "a layout settles its own grid, family, terrains and "
                                        "symmetry; give a layout, or those");
    }
    return (options->tile_width >= 0 && options->tile_height >= 0) ||
           KNIT_BAD_ARGUMENT(error, "a tile's size cannot be negative");
}

bool knit_write_layout_template(const tkn_template_options *options, const char *art_path,
                                const char *rules_path, tkn_error *error)
{
    const tkn_layout *layout = tkn_layout_find(options->sheet->layout, error);
    if (!layout || !check_options(options, error)) {
        return false;
    }
    int32_t usual = layout->form == TKN_FORM_RULES ? 16 : 32;
    tkn_sheet art = {.tile_width = options->tile_width ? options->tile_width : usual};
    art.tile_height = options->tile_height ? options->tile_height : art.tile_width;
    const char *paths[] = {art_path, rules_path};
    tkn_write_options writing = {sizeof writing, paths, 2, .reporter = options->reporter};
    knit_setting setting = {.terrain = {.color = knit_guide_colors[1], .has_color = true}};
    knit_workshop shop = {.path = art_path, .reporter = options->reporter, .error = error};
    knit_new_sheet sheet = {0};
    bool ok =
        knit_plan_sheet(options->sheet, art.tile_width, art.tile_height, &art, &sheet, error) &&
        knit_draw_layout_guide(&shop, options, &sheet) &&
        knit_write_new_sheet(&sheet, &setting, &writing, error);
    knit_image_free(&sheet.image);
    knit_arena_free(&shop.arena);
    return ok;
}
