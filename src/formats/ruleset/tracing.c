/* Traces the cells whose collision is "alpha". Only compiled rules tell which those are, and
 * whether they are used whole or in quarters. */
#include "art/trace.h"
#include "formats/ruleset/ruleset.h"
#include "rules/compiled.h"

enum { WHOLE = 1, IN_QUARTERS = 2 };

static bool asks_for_alpha(const tkn_description *description)
{
    bool asks = false;
    for (size_t i = 0; i < description->sheet_count; i++) {
        for (size_t j = 0; j < description->sheets[i].data_count; j++) {
            asks |= description->sheets[i].data[j].data.collision == TKN_COLLISION_ALPHA;
        }
    }
    for (size_t i = 0; i < description->layer_count; i++) {
        for (size_t j = 0; j < description->layers[i].set_count; j++) {
            asks |= description->layers[i].sets[j].data.collision == TKN_COLLISION_ALPHA;
        }
    }
    return asks;
}

/* The box of each cell that is wanted, in the image, and how it is used. */
typedef struct wanted_cell {
    tkn_rect box;
    int ways;
} wanted_cell;

static void find_wanted(const tkn_rules *rules, size_t index, wanted_cell *cells)
{
    const tkn_sheet *sheet = &rules->sheets[index].drawn;
    int32_t split = sheet->subtiles ? 2 : 1;
    tkn_tile tile = TKN_NO_TILE;
    for (size_t i = 0; (tile = tkn_rules_tile_with_data(rules, i)); i++) {
        tkn_tile_info info;
        tkn_tile_get_info(rules, tile, &info);
        bool wanted = tkn_rules_sheet(rules, info.sheet)->source == index &&
                      tkn_tile_get_data(rules, tile)->collision == TKN_COLLISION_ALPHA;
        for (uint32_t j = 0; wanted && j < info.piece_count; j++) {
            tkn_piece local = info.pieces[j];
            tkn_cell at = knit_cell_of_piece(sheet, &local);
            wanted_cell *cell = &cells[at.row * sheet->columns + at.column];
            cell->box = (tkn_rect){info.pieces[j].from.x - local.from.x,
                                   info.pieces[j].from.y - local.from.y, sheet->tile_width / split,
                                   sheet->tile_height / split};
            cell->ways |= local.from.width < cell->box.width ? IN_QUARTERS : WHOLE;
        }
    }
}

/* Quarters are traced apart, so that smoothing leaves no step where those of two cells meet. */
static tkn_tile_data trace_cell(knit_data_builder *builder, const knit_image *image,
                                wanted_cell cell)
{
    tkn_rect box = cell.box;
    int32_t x = cell.ways & IN_QUARTERS ? box.width / 2 : box.width;
    int32_t y = cell.ways & IN_QUARTERS ? box.height / 2 : box.height;
    for (int i = 0; i < (cell.ways & IN_QUARTERS ? 4 : 1); i++) {
        knit_trace_alpha(builder, image, box,
                         (tkn_rect){i & 1 ? x : 0, i & 2 ? y : 0, i & 1 ? box.width - x : x,
                                    i & 2 ? box.height - y : y});
    }
    return knit_take_data(builder);
}

static bool trace_sheet(tkn_ruleset *ruleset, const tkn_rules *rules, size_t index,
                        knit_data_builder *builder)
{
    const tkn_sheet *drawn = &rules->sheets[index].drawn;
    size_t count = (size_t)drawn->columns * (size_t)drawn->rows;
    knit_arena scratch = {0};
    wanted_cell *cells = KNIT_NEW(&scratch, wanted_cell, count);
    knit_list traced = {0};
    bool ok = cells != NULL;
    if (ok) {
        find_wanted(rules, index, cells);
    }
    const knit_image *image = &ruleset->art[index].image;
    for (int32_t i = 0; ok && i < (int32_t)count; i++) {
        tkn_rect box = cells[i].box;
        bool wanted = cells[i].ways && box.x + box.width <= image->width &&
                      box.y + box.height <= image->height;
        tkn_cell_data *added = wanted ? KNIT_ADD(&ruleset->arena, &traced, tkn_cell_data) : NULL;
        ok = added || !wanted;
        if (added) {
            *added = (tkn_cell_data){{i % drawn->columns, i / drawn->columns},
                                     .data = trace_cell(builder, image, cells[i])};
        }
    }
    knit_arena_free(&scratch);
    ruleset->sheets[index].traced = traced.items;
    ruleset->sheets[index].traced_count = traced.count;
    return ok && !builder->out_of_memory;
}

bool knit_trace_sheets(tkn_ruleset *ruleset, tkn_error *error)
{
    static const tkn_cell_data not_yet;
    if (!asks_for_alpha(&ruleset->description)) {
        return true;
    }
    /* Packed rules whose image is missing keep the outlines that they came with. */
    for (size_t i = 0; i < ruleset->description.sheet_count; i++) {
        if (ruleset->art[i].image.pixels) {
            ruleset->sheets[i].traced = &not_yet;
            ruleset->sheets[i].traced_count = 0;
        }
    }
    tkn_rules *rules = tkn_rules_compile(&ruleset->description, NULL, error);
    knit_data_builder builder = {.arena = &ruleset->arena};
    bool ok = rules != NULL;
    for (size_t i = 0; ok && i < ruleset->description.sheet_count; i++) {
        ok = !ruleset->art[i].image.pixels || trace_sheet(ruleset, rules, i, &builder) ||
             KNIT_NO_MEMORY(error);
    }
    knit_overlay_free(&builder.overlay);
    tkn_rules_free(rules);
    return ok;
}
