/* Rules as plain data: what code builds, what a ruleset file becomes, and what the compiler
 * reads. docs/rulesets.md explains each idea; the fields here carry the same names.
 * Nothing in a description needs to outlive tkn_rules_compile. */
#ifndef TILEKNIT_DESCRIPTION_H
#define TILEKNIT_DESCRIPTION_H

#include "tileknit/base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TKN_MAX_TERRAINS 65534
#define TKN_MAX_TILE_SIZE 4096

/* Terrains are numbered from 1 in list order. */
typedef uint16_t tkn_terrain_id;
#define TKN_EMPTY 0
#define TKN_ANY_TERRAIN 0xFFFF /* in a list: every value but 0, declared or not */

typedef struct tkn_terrain_list {
    const tkn_terrain_id *ids;
    size_t count;
} tkn_terrain_list;

typedef struct tkn_terrain {
    const char *name;
    const char *symbol; /* its character in a text map, or NULL */
    uint32_t color;     /* its pixel in a PNG map, 0xRRGGBB */
    bool has_color;
} tkn_terrain;

/* Members count as one terrain when anything joins, but keep their own sets. */
typedef struct tkn_group {
    const char *name;
    tkn_terrain_list members;
} tkn_group;

typedef int32_t tkn_sites;
enum { TKN_SITES_CELLS = 0, TKN_SITES_VERTICES = 1 };

typedef int32_t tkn_outside_mode;
enum {
    TKN_OUTSIDE_DEFAULT = 0, /* in a request, what the rules say; in rules, EXTEND */
    TKN_OUTSIDE_EXTEND = 1,  /* the nearest value repeats */
    TKN_OUTSIDE_WRAP = 2,    /* the opposite side of the map */
    TKN_OUTSIDE_TERRAIN = 3  /* `terrain`, which may be TKN_EMPTY */
};

typedef struct tkn_outside_side {
    tkn_outside_mode mode;
    tkn_terrain_id terrain;
} tkn_outside_side;

/* Beyond a corner of the map a fixed terrain wins, that of the top or bottom first. */
typedef struct tkn_outside {
    tkn_outside_side top, right, bottom, left;
} tkn_outside;

/* One array of terrain that layers can read. */
typedef struct tkn_plane_description {
    const char *name;
    tkn_sites sites;
    tkn_outside outside;
} tkn_plane_description;

typedef struct tkn_sheet {
    const char *name;
    const char *image;               /* kept for the caller; the core never opens it */
    int32_t tile_width, tile_height; /* default: the description's */
    int32_t margin, spacing;         /* pixels, as measured on the image */
    int32_t columns, rows;           /* default: just enough for the sets on it */
    bool subtiles;                   /* each cell is a quarter of a tile, half as wide and high */
    /* Optional, columns * rows flags: cells with nothing drawn. A layout's mask on such a cell
     * counts as having no art. */
    const uint8_t *blank;
} tkn_sheet;

/* Which neighbours choose a tile, and the value of each in a mask. */
typedef int32_t tkn_family;
enum {
    TKN_FAMILY_OF_LAYOUT = 0,
    TKN_FAMILY_FILL = 1,       /* none */
    TKN_FAMILY_CORNER = 2,     /* TL=1 TR=2 BL=4 BR=8 */
    TKN_FAMILY_EDGE = 3,       /* T=2 L=8 R=16 B=64 */
    TKN_FAMILY_HORIZONTAL = 4, /* L=8 R=16 */
    TKN_FAMILY_BLOB = 5,       /* as FULL, but a diagonal counts only with both its sides */
    TKN_FAMILY_FULL = 6        /* TL=1 T=2 TR=4 L=8 R=16 BL=32 B=64 BR=128 */
};

/* Indexes of tkn_bit_values. */
enum {
    TKN_TOP_LEFT,
    TKN_TOP,
    TKN_TOP_RIGHT,
    TKN_LEFT,
    TKN_RIGHT,
    TKN_BOTTOM_LEFT,
    TKN_BOTTOM,
    TKN_BOTTOM_RIGHT,
    TKN_DIRECTION_COUNT
};

/* Another numbering of a family's bits: a different power of two for each direction it reads. */
typedef struct tkn_bit_values {
    uint16_t of[TKN_DIRECTION_COUNT];
} tkn_bit_values;

/* How the two corner masks with opposite corners set are drawn. */
typedef int32_t tkn_saddle;
enum { TKN_SADDLE_AS_DRAWN = 0, TKN_SADDLE_JOINED = 1, TKN_SADDLE_APART = 2 };

/* The neighbours that a quarter of a tile joins. */
enum {
    TKN_QUARTER_OUTER,      /* neither side */
    TKN_QUARTER_HORIZONTAL, /* the one beside it */
    TKN_QUARTER_VERTICAL,   /* the one above or below it */
    TKN_QUARTER_INNER,      /* both, but not the diagonal */
    TKN_QUARTER_FULL,
    TKN_QUARTER_STATE_COUNT
};

/* The cell that supplies each quarter (TL, TR, BL, BR) in each state. */
typedef struct tkn_quarter_table {
    tkn_cell cells[TKN_QUARTER_STATE_COUNT][4];
} tkn_quarter_table;

typedef struct tkn_frame {
    tkn_cell offset; /* from the tile that is animated */
    uint32_t milliseconds;
} tkn_frame;

#define TKN_MASK_EMPTY (-1)     /* the tile for places without the set's terrain */
#define TKN_WEIGHT_NEVER (-1.0) /* a weight of zero, since 0 means the default of 1 */

/* One tile for one mask. Cells are counted from the set's origin. */
typedef struct tkn_art {
    int32_t mask;
    tkn_cell cell;
    const tkn_cell *quarters; /* or four cells, each giving its own quarter: TL, TR, BL, BR */
    double weight;
    tkn_saddle saddle;       /* how this tile draws its saddle, if that is known */
    const tkn_frame *frames; /* default: the set's */
    size_t frame_count;
} tkn_art;

/* The whole set drawn again elsewhere on the sheet, as variants. */
typedef struct tkn_copy {
    tkn_cell origin;
    double weight;
} tkn_copy;

typedef struct tkn_set {
    tkn_terrain_list terrains; /* what it draws; default: any terrain */
    tkn_terrain_list joins;    /* what else it connects to */
    tkn_terrain_list mutual;   /* the same, and their sets connect back */
    uint32_t sheet;
    tkn_cell origin;

    /* Where the tiles are: a layout, or a family with `quarters` or `tiles`. */
    const char *layout;
    tkn_family family;
    tkn_bit_values bits; /* numbers the masks below, and orders an ascending layout */
    int32_t columns;     /* of an ascending layout; default: to the sheet's right edge */
    const tkn_quarter_table *quarters;
    const tkn_art *tiles; /* these replace the layout's tiles for their masks */
    size_t tile_count;

    double weight;           /* of the tiles at `origin`, against copies and variants */
    const tkn_art *variants; /* these add to the tiles for their masks */
    size_t variant_count;
    const tkn_copy *copies;
    size_t copy_count;
    const tkn_frame *frames;
    size_t frame_count;

    tkn_saddle saddles; /* corner sets: the look wanted, composed if no tile is marked so */
    bool invert;        /* corner sets: the terrain is the sheet's other material */
    bool keep_blank;    /* cells in tkn_sheet.blank are meant to be blank */
} tkn_set;

typedef struct tkn_layer {
    const char *name; /* seeds the choice of variants; default "tiles" */
    uint32_t plane;
    int32_t offset_x, offset_y; /* pixels */
    const tkn_set *sets;        /* lowest first */
    size_t set_count;
} tkn_layer;

/* It grows whenever a struct inside it grows, so `struct_size` identifies them all. */
typedef struct tkn_description {
    uint32_t struct_size;
    int32_t tile_width, tile_height; /* one cell of the map in pixels; default 16, and square */
    bool quarter_tiles;              /* give four half-size tiles for each cell */
    const tkn_terrain *terrains;
    size_t terrain_count;
    const tkn_group *groups;
    size_t group_count;
    const tkn_plane_description *planes; /* default: one, of cells */
    size_t plane_count;
    const tkn_sheet *sheets; /* default: one, all defaults */
    size_t sheet_count;
    const tkn_layer *layers; /* lowest first */
    size_t layer_count;
} tkn_description;

#ifdef __cplusplus
}
#endif

#endif
