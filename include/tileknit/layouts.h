/* The built-in sheet layouts, and masks as text. What is returned here is static. */
#ifndef TILEKNIT_LAYOUTS_H
#define TILEKNIT_LAYOUTS_H

#include "tileknit/description.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t tkn_layout_form;
enum {
    TKN_FORM_CELLS = 0,     /* whole tiles in fixed places */
    TKN_FORM_ASCENDING = 1, /* whole tiles in mask order, at any width */
    TKN_FORM_QUARTERS = 2,  /* whole cells that are cut into quarters */
    TKN_FORM_SUBTILES = 3,  /* half-size cells */
    TKN_FORM_RULES = 4      /* whole tiles, chosen by `zones` */
};

typedef struct tkn_layout {
    const char *name;
    const char *aliases; /* separated by spaces */
    const char *summary;
    tkn_family family;
    tkn_layout_form form;
    int32_t columns, rows; /* for an ascending layout, its usual shape */
    tkn_symmetry symmetry; /* that a set with fewer tiles than masks relies on */
    const tkn_zone *zones; /* tried in list order */
    size_t zone_count;
    int32_t spacing;  /* the usual gap between cells, in pixels for a tile size of 16 */
    bool overlapping; /* its cells are twice the tile size, and centred on the map's */
} tkn_layout;

/* NULL past the last. */
const tkn_layout *tkn_layout_at(size_t index);

/* By name or alias, in any letter case. On failure the message suggests the nearest name. */
const tkn_layout *tkn_layout_find(const char *name, tkn_error *error);

/* A spacing in pixels: the layout's usual one for 0, and none for TKN_NONE. */
int32_t tkn_layout_spacing(const tkn_layout *layout, int32_t tile_width, int32_t spacing);

typedef struct tkn_layout_tile {
    int32_t mask; /* in the family's own numbering, or TKN_MASK_EMPTY */
    tkn_saddle saddle;
    tkn_cell quarters[4]; /* TL, TR, BL, BR: one cell four times for a whole tile */
} tkn_layout_tile;

#define TKN_MAX_LAYOUT_TILES 256

/* Lists a layout's tiles and returns how many there are. `bits` (NULL) and `columns` (0) shape
 * an ascending layout and may be left at those defaults. A layout of rules lists none. */
size_t tkn_layout_tiles(const tkn_layout *layout, const tkn_bit_values *bits, int32_t columns,
                        tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES]);

/* "blob", "corner" and so on; NULL if there is no such family. */
const char *tkn_family_name(tkn_family family);

/* Reads a numbering: "reading", "clockwise" (also "cr31"), or the family's directions from the
 * lowest bit up, such as "T,R,B,L" or "n e s w". A direction may state its value: "R=32". */
tkn_status tkn_parse_bits(const char *text, tkn_family family, tkn_shape shape,
                          tkn_bit_values *bits, tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
