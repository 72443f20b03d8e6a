/* libtileknit-tools: one set of tiles, drawn again in another layout. See docs/convert.md. */
#ifndef TILEKNIT_CONVERT_H
#define TILEKNIT_CONVERT_H

#include "tileknit/tools.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How corner tiles lie against tiles on cells. */
typedef int32_t tkn_corner_fit;
enum {
    TKN_CORNERS_BY_ART = 0, /* going by the art that is read, or the layout that is written */
    TKN_CORNERS_DUAL = 1,   /* half a tile off */
    TKN_CORNERS_BOX = 2     /* in place: a 3x3 box is nine cells of terrain */
};

/* A bare sheet that holds its layout several times. */
typedef struct tkn_repeats {
    int32_t count;
    tkn_cell step; /* from one to the next; default: frames side by side, variants downwards */
} tkn_repeats;

typedef struct tkn_convert_options {
    uint32_t struct_size;
    const tkn_ruleset_options *reading; /* its `set` may also name a ruleset's layer or terrain */
    const char *terrain;                /* where the rules draw several */
    tkn_repeats frames, variants;
    int32_t frame_milliseconds; /* of those frames; default 200 */

    const tkn_new_sheet *to;
    int32_t most_variants; /* copies of the layout to write; default: as many as are needed */
    int32_t cut_x, cut_y;  /* the size of the top left quarter; default: half the tile */
    tkn_corner_fit corners;
    bool filled; /* edge tiles show an area, not paths */

    /* The .png, and any rulesets or editors' tilesets for it. Its reporter hears everything. */
    const tkn_write_options *writing;
} tkn_convert_options;

/* Reads whatever tkn_ruleset_load does. Writes every file or none, and never one that it read. */
tkn_status tkn_convert_sheet(const char *path, const tkn_convert_options *options,
                             tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
