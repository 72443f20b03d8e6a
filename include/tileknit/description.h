/* Rules as plain data: what code builds, what a ruleset file becomes, and what the compiler
 * reads. docs/rulesets.md explains each idea; most fields here are named as its keys are.
 * Nothing in a description needs to outlive tkn_rules_compile. */
#ifndef TILEKNIT_DESCRIPTION_H
#define TILEKNIT_DESCRIPTION_H

#include "tileknit/grid.h"
#include "tileknit/slope.h"
#include "tileknit/tile_data.h"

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
    tkn_slope slope;   /* the part of its cell that it fills, and so where it can join */
    tkn_terrain_id of; /* optional: the terrain that it counts as, as if they were a group */
} tkn_terrain;

/* Members count as one terrain when anything joins, but keep their own sets. */
typedef struct tkn_group {
    const char *name;
    tkn_terrain_list members;
} tkn_group;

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

/* Beyond a corner of the map a fixed terrain wins: that above or below, then that of the top or
 * bottom. Past the border of a mesh lies `top`. */
typedef struct tkn_outside {
    tkn_outside_side top, right, bottom, left;
    tkn_outside_side above, below; /* a map of cubes */
} tkn_outside;

/* One array of terrain that layers can read. */
typedef struct tkn_plane_description {
    const char *name;
    tkn_sites sites;
    tkn_outside outside;
    /* Pixels, for a plane of square cells that are larger than the description's. Only patterns can
     * read it, and its layers count in its own cells. */
    int32_t cell_size;
} tkn_plane_description;

typedef struct tkn_sheet {
    const char *name;
    const char *image;               /* kept for the caller; the core never opens it */
    int32_t tile_width, tile_height; /* default: the description's */
    int32_t margin, spacing;         /* pixels, as measured on the image */
    int32_t columns, rows;           /* default: just enough for the sets on it */
    int32_t offset_x, offset_y;      /* pixels to move its tiles by when drawing */
    bool subtiles;                   /* each cell is a quarter of a tile, half as wide and high */
    /* Optional, columns * rows flags: cells with nothing drawn. A layout's mask on such a cell
     * counts as having no art. */
    const uint8_t *blank;
    int32_t extra_top, extra_row_spacing; /* added to the margin and the spacing, downwards only */
    const tkn_cell_data *data;
    size_t data_count;
    /* The outlines of cells' art, for TKN_COLLISION_ALPHA. The tools trace them. */
    const tkn_cell_data *traced;
    size_t traced_count;

    /* The rest are kept for the caller. */
    int32_t image_width, image_height; /* default: just the tiles and their margin */
    uint32_t color_key;                /* 0xRRGGBB, to be drawn clear */
    bool has_color_key;
    const char *const *tile_names; /* optional, columns * rows of them: the modules of cubes */
} tkn_sheet;

/* Which neighbours choose a tile, and the value of each in a mask. Other shapes than squares and
 * diamonds number their corners or sides 1, 2, 4 and so on, in the order of the directions below,
 * and a triangle in its second pose adds 8. */
typedef int32_t tkn_family;
enum {
    TKN_FAMILY_OF_LAYOUT = 0,
    TKN_FAMILY_FILL = 1,       /* none */
    TKN_FAMILY_CORNER = 2,     /* TL=1 TR=2 BL=4 BR=8 */
    TKN_FAMILY_EDGE = 3,       /* T=2 L=8 R=16 B=64 */
    TKN_FAMILY_HORIZONTAL = 4, /* L=8 R=16 */
    TKN_FAMILY_BLOB = 5,       /* as FULL, but a diagonal counts only with both its sides */
    TKN_FAMILY_FULL = 6,       /* TL=1 T=2 TR=4 L=8 R=16 BL=32 B=64 BR=128 */
    /* The rest have no single mask. */
    TKN_FAMILY_RULES = 7,       /* `zones` */
    TKN_FAMILY_WANG_CORNER = 8, /* `tiles`, by their colours */
    TKN_FAMILY_WANG_EDGE = 9,
    TKN_FAMILY_WANG_MIXED = 10,
    TKN_FAMILY_COMPOUND = 11, /* `fields` */
    TKN_FAMILY_PATTERNS = 12  /* `patterns` */
};

/* Indexes of tkn_bit_values and of a tile's colours. A hex uses six and a triangle three. A cube's
 * corners are x + 2y + 4z, and its upper and lower faces are TKN_TOP_LEFT and TKN_BOTTOM_RIGHT. */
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

#define TKN_MASK_EMPTY (-1) /* the tile for places without the set's terrain */

/* One tile for one mask. Cells are counted from the set's origin. */
typedef struct tkn_art {
    int32_t mask;
    tkn_cell cell;
    const tkn_cell *quarters; /* or four cells, each giving its own quarter: TL, TR, BL, BR */
    double weight;            /* default 1, like every weight; or TKN_NONE */
    tkn_saddle saddle;        /* how this tile draws its saddle, if that is known */
    const tkn_frame *frames;  /* default: the set's */
    size_t frame_count;
    tkn_symmetry symmetry;
    /* In a Wang set these replace the mask. Elsewhere they only tell editors what is drawn. */
    tkn_terrain_id colors[TKN_DIRECTION_COUNT];
    int32_t pose;            /* which way a Wang set's triangle points */
    uint32_t other_sheet;    /* a sheet's index plus one; default: the set's sheet */
    tkn_transform transform; /* up to 7; the mask or the colours are those of the result */
} tkn_art;

typedef int32_t tkn_column_part;
enum {
    TKN_COLUMN_ANY = 0,
    TKN_COLUMN_TRUNK = 1, /* the cell stands over the foot of its plant */
    TKN_COLUMN_LEFT_ARM = 2,
    TKN_COLUMN_RIGHT_ARM = 3
};
#define TKN_MAX_COLUMN_HEIGHT 32

typedef struct tkn_rule {
    /* Nine marks in reading order, such as "?#? #@~ ?.?"; spaces and slashes are ignored.
     * # matches, ~ blends, . neither, + matches or blends, ! does not match, ? anything. */
    const char *when;
    const tkn_art *tiles; /* variants; their masks are not used, and none draws nothing */
    size_t tile_count;
    /* The sides on which a host joins this tile, such as "T L", or "none".
     * Default: those where the rule takes a blend but not an empty cell. */
    const char *open;
    const char *name;
    tkn_symmetry symmetry;
    tkn_column_part column;
} tkn_rule;

typedef int32_t tkn_blends_as;
enum { TKN_BLENDS_AS_BLEND = 0, TKN_BLENDS_AS_MATCH = 1, TKN_BLENDS_AS_NEITHER = 2 };

typedef struct tkn_zone {
    const char *name;
    int32_t priority; /* higher zones are tried first */
    tkn_blends_as blends_as;
    const tkn_rule *rules;
    size_t rule_count;
} tkn_zone;

/* In a Wang set, one terrain read as another. */
typedef struct tkn_alias {
    tkn_terrain_id terrain, as;
} tkn_alias;

/* One part of a compound tile number. Set one of the first three. */
typedef struct tkn_field {
    int32_t random_bits;
    tkn_terrain_list environments; /* which of these the cell is */
    tkn_family mask;               /* CORNER, EDGE, HORIZONTAL or FULL */
    tkn_terrain_list of;           /* what the mask's bits stand for; default: what the set joins */
    tkn_bit_values bits;           /* only their order counts */
} tkn_field;

/* The whole set drawn again elsewhere on the sheet, as variants. */
typedef struct tkn_copy {
    tkn_cell origin;
    double weight;
} tkn_copy;

#define TKN_PATTERN_RADIUS 4 /* patterns are up to 9x9 */
#define TKN_STAMP_RADIUS 8   /* cells from its own that an exclusive stamp can cover */
#define TKN_WITNESS_BLOCK 10
#define TKN_MAX_SWITCHES 256 /* in a set */

/* On a plane of vertices, 0,0 is the cell's top left vertex and 1,1 its bottom right. */
typedef struct tkn_pattern_test {
    int32_t dx, dy;
    tkn_terrain_list terrains;
    bool negate;
    uint32_t other_plane; /* a plane's index plus one; default: the layer's plane */
    /* The pattern's `outside` passes it only if the map has such terrain too, in one of the blocks
     * of TKN_WITNESS_BLOCK cells square that the pattern's square touches. */
    bool needs_witness;
} tkn_pattern_test;

typedef struct tkn_part {
    tkn_cell cell;
    int32_t dx, dy; /* pixels from where a tile of the matched cell would be */
} tkn_part;

/* A tile, a stack (lowest first) or a stamp. */
typedef struct tkn_drawing {
    const tkn_part *parts;
    size_t part_count;
    double weight;
    bool closes; /* the cell to later patterns, even with `keep_going`: it would hide them */
} tkn_drawing;

typedef int32_t tkn_stagger;
enum { TKN_STAGGER_NONE = 0, TKN_STAGGER_ROWS = 1, TKN_STAGGER_COLUMNS = 2 };

/* A smooth field from 0 to 1, shared by a layer's patterns that have the same size and seed. */
typedef struct tkn_noise_gate {
    int32_t size; /* cells across a hill; 0 for no gate */
    uint32_t seed;
    double above, below; /* `below` defaults to 1 */
    /* In place of those three: the cell passes where LDtk's Perlin noise is not negative. */
    int32_t octaves;
    double scale; /* of that noise: its units to a cell */
} tkn_noise_gate;

/* Where patterns get their random numbers. LDtk's dice give that editor's own tiles: they go by a
 * pattern's `id` and the seed alone, roll chances in hundredths, and take no weights. */
typedef int32_t tkn_dice;
enum {
    TKN_DICE_OWN = 0,
    TKN_DICE_LDTK = 1,
    TKN_DICE_LDTK_1_3 = 2, /* before 1.3.4, mirrors share their rolls */
    TKN_DICE_LDTK_0_5 = 3  /* before 0.6, noise also ignores the seed */
};

/* Turns some patterns on and off. A description gives its usual state; a tkn_context, another. */
typedef struct tkn_switch {
    const char *name;
    bool on;
} tkn_switch;

typedef struct tkn_pattern {
    const char *name; /* seeds its rolls; without one, its tests and first tile do */
    const tkn_pattern_test *tests;
    size_t test_count;
    bool flip_x, flip_y;      /* also try it mirrored, and mirror what it draws */
    tkn_outside_side outside; /* a fixed terrain beyond the map, for this pattern alone */
    bool inside_only;         /* or fail wherever a test falls off the map */

    double chance; /* default 1; or TKN_NONE */
    int32_t modulo_x, modulo_y, phase_x, phase_y;
    tkn_stagger stagger;
    tkn_noise_gate noise;

    const tkn_drawing *drawings; /* one is picked by weight; none draws nothing */
    size_t drawing_count;
    int32_t jitter_x, jitter_y; /* up to this many pixels either way */
    bool keep_going;            /* leave the cell open to its mirrors and to later patterns */
    bool exclusive;             /* never overlap another exclusive pattern, or leave the map */

    double opacity;               /* default 1; or TKN_NONE */
    int32_t scatter_x, scatter_y; /* up to this many pixels more than `jitter`, right and down */
    int32_t stagger_by;           /* cells; default: half a period */
    bool one_mirror;              /* with `keep_going`: only the first mirror that fits draws */
    uint32_t switch_number;       /* among the set's, from 1; default: always on */
    uint32_t id;                  /* seeds LDtk's dice */
} tkn_pattern;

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

    tkn_symmetry symmetry;
    bool turn_variants; /* turned tiles also join those that were drawn, as variants */
    tkn_shape shape;    /* on a mesh, the polygons that it draws; elsewhere the grid decides */

    const tkn_zone *zones; /* added to those of a layout made of rules */
    size_t zone_count;
    bool list_order;          /* the first rule that fits wins, however loose it is */
    tkn_terrain_list blends;  /* its hosts, which join it where its winning rule is open */
    tkn_terrain_list touches; /* these read as blends too, but are not told */

    const tkn_alias *aliases;
    size_t alias_count;
    const tkn_field *fields; /* highest bits first */
    size_t field_count;
    const tkn_pattern *patterns; /* the first has the first say, and is drawn on top */
    size_t pattern_count;

    tkn_saddle saddles; /* corner sets: the look wanted, composed if no tile is marked so */
    bool invert;        /* corner sets: the terrain is the sheet's other material */
    bool keep_blank;    /* cells in tkn_sheet.blank are meant to be blank */
    bool skip_seams;    /* its art is meant to stop at tiles' edges, so tkn_check_art lets it be */
    /* Edge sets: a wall, which joins sideways only a column that starts and ends with its own, or
     * one of what it `touches` that goes further both ways. */
    bool runs;
    tkn_tile_data data; /* for each of its tiles, but for that of empty places */

    /* The rest are for patterns. */
    double opacity; /* multiplies theirs */
    tkn_dice dice;
    const tkn_switch *switches;
    size_t switch_count;
} tkn_set;

/* How a vertex or an edge gets a terrain from the painted cells around it. */
typedef int32_t tkn_from_cells;
enum {
    TKN_FROM_CELLS_DUAL = 0, /* corner tiles move to the dual grid; edges take the lowest */
    TKN_FROM_CELLS_LOWEST = 1,
    TKN_FROM_CELLS_HIGHEST = 2
};

#define TKN_DERIVED_REACH 8 /* cells each way that the steps of a layer's terrain can add up to */

/* Gives a cell another terrain before any tile is chosen. Each step sees what those before it
 * made; the painted terrain is not changed. */
typedef struct tkn_derivation {
    const char *name;
    uint32_t plane;                /* of cells; a layer's own derivations are on its plane */
    const tkn_pattern_test *tests; /* all must pass; they cannot read another plane */
    size_t test_count;
    const tkn_pattern_test *nearby; /* and, if there are any, one of these */
    size_t nearby_count;
    bool flip_x, flip_y; /* also try it mirrored */
    tkn_terrain_id becomes;
    /* It sees the same terrain as the one before it, and gets only the cells that that leaves. */
    bool same_step;
} tkn_derivation;

typedef struct tkn_layer {
    const char *name; /* seeds the choice of variants; default "tiles" */
    uint32_t plane;
    int32_t offset_x, offset_y; /* pixels */
    const tkn_set *sets;        /* lowest first */
    size_t set_count;
    tkn_from_cells from_cells;
    const tkn_derivation *derivations; /* for it alone, after the description's */
    size_t derivation_count;
    bool painted; /* it does not see the description's derivations */
    bool y_sort;  /* see tkn_tile_layer */
} tkn_layer;

/* It grows whenever a struct inside it grows, so `struct_size` identifies them all. */
typedef struct tkn_description {
    uint32_t struct_size;
    int32_t tile_width, tile_height; /* one cell of the map in pixels; default 16, and square */
    tkn_grid_kind grid;              /* these three are as in tkn_grid */
    tkn_coordinates coordinates;
    int32_t hex_side;
    double cube_size[3]; /* kept for the caller: a cell in its modules' units; default 1 */
    bool quarter_tiles;  /* give four half-size tiles for each cell */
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
    const tkn_derivation *derivations; /* in order */
    size_t derivation_count;
} tkn_description;

#ifdef __cplusplus
}
#endif

#endif
