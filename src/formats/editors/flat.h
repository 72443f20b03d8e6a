/* Rules as editors keep them: lists of tiles, each marked with the terrain at its corners and
 * sides. Layouts, symmetry, quarters and saddles have all been worked out. */
#ifndef KNIT_FORMATS_EDITORS_FLAT_H
#define KNIT_FORMATS_EDITORS_FLAT_H

#include "formats/tilemap/tile_map.h"

typedef struct knit_flat_tile {
    tkn_tile tile; /* with its transform; it may be on an assembled sheet */
    /* The terrain of its own cell. TKN_EMPTY on corners, in a Wang set, and for the tile that a
     * set puts where its terrain is not. */
    tkn_terrain_id centre;
    /* In a set of masks, the set's terrain where it joins. TKN_EMPTY where the family reads none.
     */
    tkn_terrain_id colors[TKN_DIRECTION_COUNT];
    double weight; /* among tiles of the same colours, whose greatest is 1 */
} knit_flat_tile;

typedef struct knit_flat_set {
    const char *name;
    const tkn_tile_layer *layer; /* several sets of masks may share one */
    const tkn_set *described;
    /* FILL, CORNER, EDGE, HORIZONTAL, BLOB, FULL or a Wang family. A set of rules is FULL, or BLOB
     * if that says as much. PATTERNS has no tiles: see `described`. */
    tkn_family family;
    tkn_shape shape;
    uint8_t directions;          /* a bit for each that the family reads on that shape */
    tkn_terrain_id terrain;      /* of a set of masks; TKN_EMPTY for a Wang set */
    const knit_flat_tile *tiles; /* those with the same colours are together */
    size_t tile_count;
} knit_flat_set;

/* What an editor can say besides. It is then for its writer to do so, from `described`. */
enum { KNIT_KEEPS_JOINS = 1, KNIT_KEEPS_PATTERNS = 2, KNIT_QUIETLY = 4 /* warn of nothing */ };
/* The writer reads from the compiled tables which terrains are drawn, covered and read as others,
 * and wants the substitutes for masks with no art, and a fill on corners as corner tiles. */
enum { KNIT_KEEPS_TABLES = 1 << 8 };

/* Lowest first. A mask with no art has no tile, and triangles have only their first pose. Warns of
 * each thing that is lost on the way to `path`. The sets live in the writer's arena. */
bool knit_flatten(knit_writer *writer, const char *path, unsigned keeps, knit_flat_set **sets,
                  size_t *count);

/* The simplest family of cells that tells apart what each mask of eight neighbours gives. */
tkn_family knit_simplest_family(tkn_shape shape, const uint32_t results[256]);
/* A tile of a set of masks, but for its art and weight. */
knit_flat_tile knit_mark_mask(const knit_flat_set *set, int mask);
/* Scales the weights from `first` on so that the greatest is 1. */
void knit_scale_weights(knit_list *tiles, size_t first);

/* flat_patterns.c: fills in the family and the tiles, if any, that patterns give the set's terrain,
 * and flags the patterns that it used. False if memory runs out. */
struct knit_pass;
bool knit_masks_of_patterns(knit_arena *arena, const struct knit_pass *pass, knit_flat_set *set,
                            bool *used);

/* flat_colors.c, for an editor whose tiles can show several terrains. With this among `keeps`, sets
 * of masks that say what they are drawn over become one Wang set, whose tiles keep their centres.
 */
enum { KNIT_KEEPS_COLORS = 64 };
bool knit_names_its_colors(const knit_flat_set *set);
/* False if memory runs out. */
bool knit_merge_by_colors(knit_arena *arena, knit_flat_set **sets, size_t *count);

#endif
