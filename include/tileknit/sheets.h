/* What a sheet's pixels tell: which layout it has, and whether its tiles line up. Part of
 * libtileknit-tools. */
#ifndef TILEKNIT_SHEETS_H
#define TILEKNIT_SHEETS_H

#include "tileknit/tools.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One way to read part of a sheet. The fields mean what they do in a tkn_bare_sheet. */
typedef struct tkn_reading {
    const tkn_layout *layout;
    int32_t tile_width, tile_height;
    int32_t margin, spacing;
    tkn_cell origin;
    int32_t columns;  /* of a layout in mask order; otherwise 0 */
    const char *bits; /* or NULL */
    /* How well the tiles that should meet do: 1 if exactly, 0 if no better than any two. */
    double fit;
    bool doubtful;     /* it fits poorly, or another reading fits about as well */
    char options[160]; /* all of that for the command line: "--layout box-5x3 --tile-size 16" */
} tkn_reading;

typedef struct tkn_identification {
    int32_t image_width, image_height;
    /* These share one grid and do not overlap. They are in reading order. */
    const tkn_reading *sets;
    size_t set_count;
    /* The likeliest first: what a doubtful set might be instead or, if no set was found, what has
     * the shape of the image. */
    const tkn_reading *others;
    size_t other_count;
} tkn_identification;

/* Finds the sets in a PNG by its pixels. Whatever `known`, which may be NULL, states of the layout,
 * the grid of cells and the origin is taken as true. Returns NULL on failure; to find nothing is
 * not one. */
tkn_identification *tkn_sheet_identify(const char *path, const tkn_bare_sheet *known,
                                       tkn_error *error);
void tkn_identification_free(tkn_identification *found);

typedef struct tkn_draft_options {
    uint32_t struct_size;
    bool replace; /* a file that is already there */
    const tkn_reporter *reporter;
} tkn_draft_options;

/* Writes a ruleset with a terrain for each of the sets. `options` may be NULL. */
tkn_status tkn_draft_ruleset(const tkn_identification *found, const char *path,
                             const tkn_draft_options *options, tkn_error *error);

/* A side of a tile that does not line up with some of those that can meet it there. */
typedef struct tkn_seam {
    tkn_set_id set;
    tkn_tile tile, other; /* `other` is the one that it meets worst */
    int32_t side;         /* of `tile`: TKN_LEFT, TKN_RIGHT, TKN_TOP or TKN_BOTTOM */
    uint32_t bad_partners, partners;
    double excess; /* their misfit, as a multiple of what would pass */
    char message[256];
} tkn_seam;

typedef struct tkn_art_check_options {
    uint32_t struct_size;
    void (*visit)(void *user, const tkn_seam *seam); /* the worst first */
    /* For each set that cannot be checked, with the reason. */
    void (*skip)(void *user, const tkn_set_id *set, const char *why);
    void *user;
    bool preview_only;   /* compare nothing */
    const char *seams;   /* a PNG to write: the worst seams, in the same order */
    const char *preview; /* another: a map that uses every tile */
    int32_t scale;       /* of those; by default, small tiles are enlarged in the first */
    const tkn_reporter *reporter;
} tkn_art_check_options;

typedef struct tkn_art_summary {
    uint64_t pairs; /* of tiles that were compared */
    uint64_t seams, skipped_sets;
} tkn_art_summary;

/* Compares the pixels of every two tiles of a set that can meet. `options` and `summary` may be
 * NULL. A seam is not a failure. */
tkn_status tkn_check_art(const tkn_ruleset *ruleset, const tkn_art_check_options *options,
                         tkn_art_summary *summary, tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
