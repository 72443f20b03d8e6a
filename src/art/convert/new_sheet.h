/* A sheet in the making, and the steps that put a set of tiles on it. */
#ifndef KNIT_ART_CONVERT_NEW_SHEET_H
#define KNIT_ART_CONVERT_NEW_SHEET_H

#include "art/convert/tile_set.h"

/* It holds its layout in blocks: one across for each frame, and one down for each variant. */
typedef struct knit_new_sheet {
    const tkn_layout *layout;
    const char *bits;
    int32_t map_width, map_height;   /* of a cell of the map */
    int32_t cell_width, cell_height; /* of a cell of the sheet */
    int32_t columns, rows;           /* of a block */
    int32_t extrude;
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    size_t tile_count;

    knit_image image; /* the caller's to free */
    tkn_sheet sheet;  /* these two describe it */
    tkn_set set;
} knit_new_sheet;

/* new_sheet.c. `art` has the size and offset of the tiles, which need not be the map's. */
bool knit_plan_sheet(const tkn_new_sheet *asked, int32_t map_width, int32_t map_height,
                     const tkn_sheet *art, knit_new_sheet *sheet, tkn_error *error);
bool knit_open_sheet(knit_workshop *shop, knit_new_sheet *sheet, size_t frames, size_t copies);
/* Puts an area of a picture in the middle of a cell. */
void knit_put_cell(knit_new_sheet *sheet, tkn_cell cell, const knit_image *picture, tkn_rect area);
/* Whether its cells are cut up to make tiles. */
static inline bool knit_is_cut(const tkn_layout *layout)
{
    return layout->form == TKN_FORM_QUARTERS || layout->form == TKN_FORM_SUBTILES;
}

/* One cell of a block. */
typedef struct knit_cell_plan {
    knit_variants art;
    bool used;
    int32_t mask;           /* of a whole tile; TKN_MASK_EMPTY for the background */
    uint8_t blends;         /* in a layout of rules, the directions that are blends */
    tkn_saddle saddle;      /* if the layout says */
    size_t repeat, repeats; /* which this is of the cells for its tile */
} knit_cell_plan;

/* rule_cells.c: for a layout of rules, the neighbours that each cell is drawn for. False if matches
 * alone do not tell the cells apart. `cells` may be NULL. */
bool knit_plan_rule_cells(const tkn_layout *layout, knit_cell_plan *cells);

/* families.c: gives the set the layout's family, or blob for a layout of rules. */
bool knit_change_family(knit_workshop *shop, knit_tile_set *set, const knit_new_sheet *sheet,
                        tkn_corner_fit corners, bool filled);

/* subtiles.c */
bool knit_cut_subtiles(knit_workshop *shop, const knit_tile_set *set, const knit_new_sheet *sheet,
                       knit_cell_plan *cells);
/* Warns if tiles differ in a quarter that a sub-blob would keep once. */
void knit_check_sub_blob(const knit_workshop *shop, const knit_tile_set *set, const char *layout);
/* Makes the tiles that a blob lacks from quarters of the others. */
bool knit_complete_blob(knit_workshop *shop, knit_tile_set *set);

/* arrange.c: draws a set of the layout's family. `most_copies` is 0 for all that it needs. */
bool knit_arrange(knit_workshop *shop, const knit_tile_set *set, size_t most_copies,
                  knit_new_sheet *sheet);

/* A variant on the sheet, in the block of its first frame. */
typedef struct knit_placed {
    const knit_cell_plan *plan;
    const knit_variant *variant;
    tkn_cell cell;
} knit_placed;

/* describe.c: fills in the sheet's set, as briefly as its variants and frames allow. */
bool knit_describe_sheet(knit_workshop *shop, const knit_placed *placed, size_t count,
                         knit_new_sheet *sheet);

#endif
